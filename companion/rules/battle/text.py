"""House card text that waits for a battle's result. Each card is one small step."""

from collections.abc import Callable

from companion.rules.box.vocabulary import REGALIA
from companion.rules.combat.values import Outcome
from companion.rules.core.events import Event
from companion.rules.core.kinds import CardId, HouseId
from companion.rules.core.prompts import DECLINE, Answer, Choice, Pick, Prompt
from companion.rules.core.state import Game, Step
from companion.rules.core.steps import Ask
from companion.rules.position.control import award_power, spare_pieces
from companion.rules.position.hands import RecoverCard, discard
from companion.rules.position.tracks import hand_regalia, place_on


def _kinds(units: list[str]) -> list[Choice]:
    return [*map(Choice, sorted(set(units))), DECLINE]


class Jaime(Step, stored_as="Jaime", place="after-result"):
    house: HouseId

    def run(self, game: Game) -> None:
        award_power(game, self.house, 2, "ser-jaime-lannister")


class Renly(Step, stored_as="Renly", place="after-result"):
    house: HouseId

    def run(self, game: Game) -> None:
        force = game.fighting.victor.force
        if "footman" in force.units and (game.quick or spare_pieces(game, self.house, "knight")):
            force.exchange("footman", "knight")
            game.log("text-knighted", self.house, what="renly-baratheon")


class Melisandre(Ask, stored_as="Melisandre", place="after-result"):
    def prompt(self, game: Game) -> Prompt | None:
        loser = game.fighting.loser.house
        question = Event("burn-card", self.house, loser, what="melisandre-of-asshai")
        return (
            Pick(question, [*map(Choice, game.houses[loser].hand), DECLINE]) if game.houses[self.house].power else None
        )

    def resolve(self, game: Game, answer: Answer) -> None:
        loser = game.fighting.loser.house
        game.houses[self.house].power -= 1
        discard(game, loser, answer[0].what)
        game.log("card-burned", self.house, other=loser, what=answer[0].what)


class Cersei(Ask, stored_as="Cersei", place="after-result"):
    def prompt(self, game: Game) -> Prompt:
        loser = game.fighting.loser
        return Pick(Event("destroy-unit", self.house, loser.house, what="cersei-lannister"), _kinds(loser.force.routed))

    def resolve(self, game: Game, answer: Answer) -> None:
        loser = game.fighting.loser
        loser.force.lose(answer[0].what)
        game.log("text-destroyed", loser.house, what="cersei-lannister", items=[answer[0].what])


class Arianne(Ask, stored_as="Arianne", place="after-result"):
    def prompt(self, game: Game) -> Prompt:
        victor = game.fighting.victor
        return Pick(Event("destroy-unit", self.house, victor.house, what="arianne-martell"), _kinds(victor.force.units))

    def resolve(self, game: Game, answer: Answer) -> None:
        victor = game.fighting.victor
        victor.force.units.remove(answer[0].what)
        game.log("text-destroyed", victor.house, what="arianne-martell", items=[answer[0].what])


class RemoveOrder(Ask, stored_as="RemoveOrder", place="after-result"):
    """Asha, and Cersei where the table's card reads that way."""

    card: CardId

    def _targets(self, game: Game) -> list[str]:
        battle = game.fighting
        if self.card == "cersei-lannister":
            return [area for area, order in game.orders.items() if order.house == battle.loser.house]
        near = game.board[battle.area].neighbours if battle.area else game.board
        others = {area: order for area, order in game.orders.items() if area in near and order.house != self.house}
        return [area for area, order in others.items() if order.facts.kind in ("support", "consolidate")]

    def prompt(self, game: Game) -> Prompt:
        options = [Choice(game.orders[area].type, to=area) for area in sorted(self._targets(game))]
        return Pick(Event("remove-order", self.house, what=self.card), [*options, DECLINE])

    def resolve(self, game: Game, answer: Answer) -> None:
        order = game.orders.pop(answer[0].to)
        game.log("text-removed-order", order.house, what=self.card, area=answer[0].to, items=[order.type])

    def declined(self, game: Game) -> None:
        if game.options.orders_on_board:
            game.log("text-on-board", self.house, what=self.card)


class Doran(Ask, stored_as="Doran", place="after-result"):
    def prompt(self, game: Game) -> Prompt:
        loser = game.fighting.loser.house
        held = [Choice(REGALIA[track]) for track, holder in game.holders.items() if holder == loser]
        return Pick(Event("take-token", self.house, loser, what="doran-martell"), [*held, DECLINE])

    def resolve(self, game: Game, answer: Answer) -> None:
        hand_regalia(game, next(track for track, token in REGALIA.items() if token == answer[0].what), self.house)


Text = Callable[[Game, str], Step]
ON_WIN: dict[str, Text] = {
    "maester-luwin": lambda game, house: RecoverCard(house, "maester-luwin"),
    "ser-jaime-lannister": lambda game, house: Jaime(house),
    "cersei-lannister": lambda game, house: (
        RemoveOrder(house, "cersei-lannister") if game.options.cersei_removes_order else Cersei(house)
    ),
    "renly-baratheon": lambda game, house: Renly(house),
    "melisandre-of-asshai": lambda game, house: Melisandre(house),
    "asha-greyjoy": lambda game, house: RemoveOrder(house, "asha-greyjoy"),
    "doran-martell": lambda game, house: Doran(house),
}
ON_LOSS: dict[str, Text] = {"arianne-martell": lambda game, house: Arianne(house)}


def result_text(game: Game, outcome: Outcome) -> list[Step]:
    """The win and loss text that applies, in Fiefdoms order."""
    steps = []
    for total in sorted((outcome.attacker, outcome.defender), key=lambda t: place_on(game, "fiefdoms", t.house)):
        timing = ON_WIN if total is outcome.of(outcome.winner) else ON_LOSS
        if total.card in timing and "cancelled" not in total.suffered:
            steps.append(timing[total.card](game, total.house))
    return steps
