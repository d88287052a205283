"""A battle as a value, with no board in it, and what comes of it."""

from dataclasses import dataclass, field
from typing import Literal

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

    footmen: int = 0
    knights: int = 0
    ships: int = 0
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
    fiefdoms: int = 0
    card: str = ""
    footmen: int = 0
    knights: int = 0
    ships: int = 0
    routed: int = 0
    order: int = 0
    blade: bool = False
    support: list[Backing] = field(default_factory=list)
    leaders: list[str] = field(default_factory=list)
    activated: str = ""
    tactics: list[str] = field(default_factory=list)
    allies: int = 0
    knight_free: bool = True
    adjustment: Adjustment = field(default_factory=Adjustment)

    @property
    def standing(self) -> int:
        return self.footmen + self.knights + self.ships


@dataclass
class Fight:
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
    # What card text did to this side before the totals: "cancelled", "slain", "knighted" or "undefended".
    suffered: list[str] = field(default_factory=list)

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
