"""Quick mode's stand-ins for counting and moving pieces: the table does it and tells the app."""

from dataclasses import replace

from companion.rules.box.components import MAX_SUPPLY
from companion.rules.core.events import Event
from companion.rules.core.forms import Form, Sheet
from companion.rules.core.prompts import Answer, Prompt
from companion.rules.core.state import Game, Step
from companion.rules.core.steps import Ask, Together
from companion.rules.position import leaders

TALLY_LIMITS = {"castles": 20, "barrels": MAX_SUPPLY, "crowns": 27, "tokens": 20}
DEADLY_TASKS = ("task-lose-points", "task-lose-in-stronghold", "task-demote", "task-demote-all")


class Recount(Together):
    """Houses adjust a prefilled counter, all at once."""

    what: str
    houses: list[str]

    def _form(self, game: Game, house: str) -> Form[int]:
        limit = TALLY_LIMITS[self.what]
        now = min(getattr(game.houses[house].tally, self.what), limit)
        notes = [Event("count-ports-too")] if self.what == "crowns" and game.options.ports else []
        question = Event(f"count-{self.what}", house)
        return Form(question, [], lambda sheet: sheet.number(self.what, range(limit + 1), now), notes=notes)

    def questions(self, game: Game) -> list[Prompt]:
        return [self._form(game, house) for house in self.houses]

    def unseal(self, game: Game, answers: dict[str, Answer]) -> None:
        counts = {house: self._form(game, house).read(answer) for house, answer in answers.items()}
        for house, count in counts.items():
            game.houses[house].tally = replace(game.houses[house].tally, **{self.what: count})
        game.log("counted", what=self.what, amounts=counts)


class OnBoard(Ask):
    """Says who does what on the board, and waits for one tap."""

    tasks: list[Event]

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
        return [OnBoard("", tasks)]
