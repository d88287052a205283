"""What is in the box: houses, pieces, cards and tokens, read from the data files."""

from dataclasses import dataclass
from typing import Literal, TypeVar

from companion.files import read_data
from companion.rules.box.converter import strict_converter
from companion.rules.box.vocabulary import ActionStep, OrderKind

T = TypeVar("T")


@dataclass(frozen=True)
class HouseCard:
    name: str
    house: str
    strength: int
    swords: int = 0
    fortifications: int = 0
    text: str = ""


@dataclass(frozen=True)
class Leader:
    name: str
    house: str
    resting: int
    trigger: ActionStep
    activated: int
    icon: Literal["sword", "power"]
    card: str


@dataclass(frozen=True)
class OrderType:
    name: str
    kind: OrderKind
    copies: int
    step: Literal["", ActionStep] = ""
    modifier: int = 0
    star: bool = False
    banned_by: str = ""


@dataclass(frozen=True)
class Tactic:
    name: str
    lasting: str
    now: str = ""


@dataclass(frozen=True)
class WesterosCard:
    name: str
    text: str


@dataclass(frozen=True)
class WildlingCard:
    name: str
    highest: str
    lowest: str
    others: str


_converter = strict_converter()


def _table(entries: dict[str, object], kind: type[T]) -> dict[str, T]:
    return {key: _converter.structure(entry, kind) for key, entry in entries.items()}


CARDS = _table(read_data("cards"), HouseCard)
LEADERS = _table(read_data("leaders"), Leader)
ORDERS = _table(read_data("orders"), OrderType)
TACTICS = _table(read_data("tactics"), Tactic)
WESTEROS_CARDS = _table(read_data("westeros")["cards"], WesterosCard)
WILDLING_CARDS = _table(read_data("wildlings"), WildlingCard)

_setup = read_data("setup")
HOUSES: list[str] = list(_setup["houses"])
PIECES: dict[str, int] = _setup["pieces"]
POWER_TOKENS: int = _setup["power_tokens"]
LAST_TURN: int = _setup["turns"]
STARS: list[int] = _setup["stars"]
ARMIES: list[list[int]] = _setup["armies"]

MAX_SUPPLY = len(ARMIES) - 1
MAX_WILDLINGS = 12
PORT_BERTHS = 3
BASE_HOUSES = HOUSES[:5]
CASTLE_TARGETS = range(5, 11)
PLANNING_MINUTES = [0, 1, 2, 3, 5, 10]
# A unit's strength in battle is also its price in mustering points.
WORTH = {"footman": 1, "knight": 2, "ship": 1}
WESTEROS_DECKS = ["I", "II", "III"]
BANS = ["feast-for-crows", "storm-of-swords", "sea-of-storms", "rains-of-autumn", "dance-of-swords"]


def cards_of(house: str) -> list[str]:
    return [card for card, facts in CARDS.items() if facts.house == house]


def leaders_of(house: str) -> list[str]:
    return [leader for leader, facts in LEADERS.items() if facts.house == house]
