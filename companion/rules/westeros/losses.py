"""Units lost or changed outside battle: to supply, and to the wildlings."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from companion.rules.box.components import ARMIES, WORTH
from companion.rules.core.events import Event, Illegal
from companion.rules.core.kinds import FILLED, Count, Positive
from companion.rules.core.prompts import Answer, Choice, Prompt, Units
from companion.rules.core.state import Game
from companion.rules.position import leaders
from companion.rules.position.control import spare_pieces
from companion.rules.position.quick_steps import Chore
from companion.rules.position.supply import excess, stacks


def units_of(game: Game, house: str) -> list[Choice]:
    return [Choice(unit, area) for area, force in game.forces_of(house).items() for unit in force.units + force.routed]


def _standing(game: Game, house: str, unit: str) -> list[Choice]:
    forces = game.forces_of(house)
    return [Choice(unit, area) for area, force in forces.items() for _ in range(force.units.count(unit))]


def _worth(units: Answer) -> int:
    return sum(WORTH[unit.what] for unit in units)


def remove_units(game: Game, house: str, units: Answer, cause: str) -> None:
    for area in sorted({unit.area for unit in units}):
        force, lost = game.forces[area], [unit.what for unit in units if unit.area == area]
        for unit in lost:
            force.lose(unit)
        game.log("units-lost", house, area=area, items=lost, what=cause)
        if not force.size:
            for leader in game.forces.pop(area).leaders:
                leaders.kill(game, leader)


@dataclass
class SupplyLosses(Units):
    stacks: Counter[str]
    level: int

    def check_partial(self, answer: Answer) -> None:
        left = self.stacks - Counter(unit.area for unit in answer)
        if excess(left.values(), self.level) != self.most - len(answer):
            raise Illegal("more-than-supply-needs", count=self.most)


class FitSupply(Chore, stored_as="FitSupply"):
    def _limits(self, game: Game, kind: str) -> Event:
        level = game.houses[self.house].supply
        return Event(kind, self.house, count=level, items=[str(size) for size in ARMIES[level]])

    def prompt(self, game: Game) -> Prompt | None:
        sizes, level = stacks(game, self.house), game.houses[self.house].supply
        if not (over := excess(sizes.values(), level)):
            return None
        in_armies = [unit for unit in units_of(game, self.house) if sizes[unit.area] > 1]
        return SupplyLosses(self._limits(game, "fit-supply"), in_armies, over, over, sizes, level)

    def resolve(self, game: Game, answer: Answer) -> None:
        remove_units(game, self.house, answer, "supply")

    def task(self, game: Game) -> Event:
        return self._limits(game, "task-fit-supply")


@dataclass
class PointLosses(Units):
    points: int
    one_area: bool

    def _due(self, answer: Answer) -> int:
        payable = [unit for unit in self.options if not (self.one_area and answer) or unit.area == answer[0].area]
        return min(self.points, _worth(payable))

    def check_partial(self, answer: Answer) -> None:
        if self.one_area and len({unit.area for unit in answer}) > 1:
            raise Illegal("one-stronghold-only")
        if any(_worth(answer) - WORTH[unit.what] >= self._due(answer) for unit in answer):
            raise Illegal("more-than-owed", count=self._due(answer))

    def check_enough(self, answer: Answer) -> None:
        if _worth(answer) < self._due(answer):
            raise Illegal("points-still-owed", count=self._due(answer) - _worth(answer))


class LosePoints(Chore, stored_as="LosePoints"):
    points: Positive
    from_stronghold: bool = False

    def prompt(self, game: Game) -> Prompt | None:
        units = units_of(game, self.house)
        besieged = [u for u in units if self.from_stronghold and game.board[u.area].castle == "stronghold"]
        in_full = [u for u in besieged if _worth([v for v in besieged if v.area == u.area]) >= self.points]
        if not units:
            return None
        question = Event("lose-in-stronghold" if besieged else "lose-points", self.house, count=self.points)
        return PointLosses(question, in_full or besieged or units, 1, self.points, self.points, bool(besieged))

    def resolve(self, game: Game, answer: Answer) -> None:
        remove_units(game, self.house, answer, "wildlings")

    def task(self, game: Game) -> Event:
        kind = "task-lose-in-stronghold" if self.from_stronghold else "task-lose-points"
        return Event(kind, self.house, count=self.points)


class Promote(Chore, stored_as="Promote"):
    def prompt(self, game: Game) -> Prompt | None:
        footmen = _standing(game, self.house, "footman")
        most = min(2, len(footmen), spare_pieces(game, self.house, "knight"))
        return Units(Event("promote", self.house, count=most), footmen, 0, most) if most else None

    def resolve(self, game: Game, answer: Answer) -> None:
        for footman in answer:
            game.forces[footman.area].exchange("footman", "knight")
            game.log("knighted", self.house, area=footman.area)

    def task(self, game: Game) -> Event:
        return Event("task-promote", self.house)


class Demote(Chore, stored_as="Demote"):
    # None is every knight.
    count: Count | None

    def prompt(self, game: Game) -> Prompt | None:
        knights = _standing(game, self.house, "knight")
        count = min(self.count or len(knights), len(knights))
        return Units(Event("demote", self.house, count=count), knights, count, count) if count else None

    def resolve(self, game: Game, answer: Answer) -> None:
        game.log("knights-fall", self.house, count=len(answer))
        game.then(Unhorse(self.house, answer))

    def task(self, game: Game) -> Event:
        return Event("task-demote" if self.count else "task-demote-all", self.house)


class Unhorse(Chore, stored_as="Unhorse"):
    """The chosen knights become footmen. Where pieces run out, the house picks which die instead."""

    knights: Annotated[list[Choice], FILLED]

    def _knights(self, game: Game) -> Answer:
        return list((Counter(self.knights) & Counter(_standing(game, self.house, "knight"))).elements())

    def prompt(self, game: Game) -> Prompt:
        knights = self._knights(game)
        dying = max(0, len(knights) - spare_pieces(game, self.house, "footman"))
        return Units(Event("knights-die", self.house, count=dying), knights, dying, dying)

    def resolve(self, game: Game, answer: Answer) -> None:
        for knight in (Counter(self._knights(game)) - Counter(answer)).elements():
            game.forces[knight.area].exchange("knight", "footman")
            game.log("unhorsed", self.house, area=knight.area)
        remove_units(game, self.house, answer, "wildlings")

    def task(self, game: Game) -> Event:
        return Event("task-demote" if len(self.knights) <= 2 else "task-demote-all", self.house)
