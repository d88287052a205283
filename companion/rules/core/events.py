"""Things to tell the table: what happened, what is asked, and why an answer is refused."""

from dataclasses import KW_ONLY, dataclass, field
from typing import TypedDict, Unpack

from companion.rules.combat.values import Outcome


@dataclass
class Event:
    """A sentence before it has a language. `kind` names a phrase in data/phrases.toml; the rest fills it in."""

    kind: str
    house: str = ""
    other: str = ""
    _: KW_ONLY
    area: str = ""
    to: str = ""
    what: str = ""
    count: int = 0
    total: int = 0
    items: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    amounts: dict[str, int] = field(default_factory=dict)
    outcome: Outcome | None = None


class Details(TypedDict, total=False):
    other: str
    area: str
    to: str
    what: str
    count: int
    total: int
    items: list[str]
    before: list[str]
    amounts: dict[str, int]
    outcome: Outcome


class Refused(Exception):
    """The request changes nothing, for a reason that a player can read."""

    def __init__(self, kind: str, house: str = "", **details: Unpack[Details]) -> None:
        super().__init__(kind, house, details)
        self.reason = Event(kind, house, **details)


class Illegal(Refused):
    """A well-formed answer that the rules forbid."""


class Malformed(Refused):
    """Not an answer to this question at all."""


class Late(Refused):
    """An answer to a question that is no longer open."""
