"""A battle as a value, with no board in it, and what comes of it."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from companion.rules.box.components import Box
from companion.rules.box.vocabulary import Ground, Role

MARCH_MODIFIERS = [-1, 0, 1]
DEFENCE_MODIFIERS = [0, 1, 2]
SUPPORT_MODIFIERS = [-1, 0, 1]


# "fiefdoms" settles a tie, and "wiped-out" is when card text left a side no unit.
DecidedBy = Literal["strength", "fiefdoms", "wiped-out"]


def opposite(role: Role) -> Role:
    return "defender" if role == "attacker" else "attacker"


@dataclass
class Backing:
    """What one supporting area holds."""

    units: dict[str, int] = field(default_factory=dict)
    _: KW_ONLY
    leaders: list[str] = field(default_factory=list)
    order: int = 0
    area: str = ""
    house: str = ""


@dataclass
class Adjustment:
    """What the table adds to a side when it reads a card differently."""

    strength: int = 0
    swords: int = 0
    fortifications: int = 0


@dataclass
class Side:
    house: str
    _: KW_ONLY
    fiefdoms: int = 0
    card: str = ""
    # How many of each kind are standing.
    units: dict[str, int] = field(default_factory=dict)
    routed: int = 0
    order: int = 0
    blade: bool = False
    support: list[Backing] = field(default_factory=list)
    leaders: list[str] = field(default_factory=list)
    activated: str = ""
    tactics: list[str] = field(default_factory=list)
    allies: int = 0
    # The kinds of unit of which its house has no piece to spare.
    used_up: list[str] = field(default_factory=list)
    adjustment: Adjustment = field(default_factory=Adjustment)

    @property
    def standing(self) -> int:
        return sum(self.units.values())


@dataclass
class Fight:
    box: Box
    attacker: Side
    # A number is the strength of a neutral force.
    defender: Side | int
    ground: Ground = "land"
    rains_of_autumn: bool = False


@dataclass
class Term:
    kind: str
    value: int
    what: str = ""
    count: int = 0


@dataclass
class Total:
    house: str = ""
    card: str = ""
    terms: list[Term] = field(default_factory=list)
    swords: int = 0
    fortifications: int = 0
    # Whether its card's text was cancelled, and whether that text did something before the totals.
    cancelled: bool = False
    acted: bool = False

    @property
    def strength(self) -> int:
        return sum(term.value for term in self.terms)


@dataclass
class Outcome:
    attacker: Total
    defender: Total
    winner: Role
    casualties: int = 0
    decided_by: DecidedBy = "strength"

    def of(self, role: Role) -> Total:
        return self.attacker if role == "attacker" else self.defender
