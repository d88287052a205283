"""Quick mode's stand-ins for counting and moving pieces: the table does it and tells the app."""

from dataclasses import dataclass, replace

from companion.rules.box.components import Box
from companion.rules.core.events import Event
from companion.rules.core.forms import Form, Sheet
from companion.rules.core.kinds import HouseId
from companion.rules.core.prompts import Answer, Prompt
from companion.rules.core.state import Counted, Game, Step
from companion.rules.core.steps import Ask, Question, Together
from companion.rules.position import leaders

DEADLY_TASKS = ("task-lose-points", "task-lose-in-stronghold", "task-demote", "task-demote-all")


def tally_limits(box: Box) -> dict[str, int]:
    return {"castles": 20, "barrels": box.max_supply, "crowns": 27, "tokens": box.power_tokens}


class QuickOnly(Step):
    def fits(self, game: Game) -> bool:
        return game.quick


@dataclass
class CountForm(Form[int]):
    """One house's counter. It is public, so a shared device shows its houses' together."""


class Recount(Together, QuickOnly, stored_as="Recount"):
    """Houses adjust a prefilled counter, all at once."""

    what: Counted
    houses: list[HouseId]

    def _form(self, game: Game, house: str) -> CountForm:
        limit = tally_limits(game.box)[self.what]
        now = min(getattr(game.houses[house].tally, self.what), limit)
        notes = [Event("count-ports-too")] if self.what == "crowns" and game.options.ports else []
        question = Event(f"count-{self.what}", house)
        return CountForm(question, [], lambda sheet: sheet.number(self.what, range(limit + 1), now), notes=notes)

    def questions(self, game: Game) -> list[Prompt]:
        return [self._form(game, house) for house in self.houses]

    def unseal(self, game: Game, answers: dict[str, Answer]) -> None:
        counts = {house: self._form(game, house).read(answer) for house, answer in answers.items()}
        for house, count in counts.items():
            game.houses[house].tally = replace(game.houses[house].tally, **{self.what: count})
        game.log("counted", what=self.what, amounts=counts)


class OnBoard(Question, QuickOnly, stored_as="OnBoard"):
    """Says who does what on the board, and waits for one tap."""

    tasks: list[Event]

    def fits(self, game: Game) -> bool:
        return super().fits(game) and all(task.house in game.houses for task in self.tasks)

    def prompt(self, game: Game) -> Form[list[str]]:
        hit = [task.house for task in self.tasks if task.kind in DEADLY_TASKS]
        at_risk = [leader for house in hit for leader in leaders.at_large(game, house)]

        def fill(sheet: Sheet) -> list[str]:
            return sheet.many("leaders-lost", at_risk)

        return Form(Event("on-board"), [], fill, notes=self.tasks)

    def resolve(self, game: Game, answer: Answer) -> None:
        game.log("done-on-board")
        for leader in self.prompt(game).read(answer):
            leaders.kill(game, leader)


class Chore(Ask):
    """A question about pieces. In quick mode a run of chores becomes one list of tasks."""

    def task(self, game: Game) -> Event:
        raise NotImplementedError

    def without_board(self, game: Game) -> list[Step]:
        tasks = [self.task(game)]
        while isinstance(following := game.steps[-2], Chore):
            tasks.append(following.task(game))
            del game.steps[-2]
        return [OnBoard(tasks)]
