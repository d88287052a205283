"""What follows a change of control: ports change hands, and somebody may have won."""

from companion.rules.control import castles, controller, spare_pieces
from companion.rules.events import Event
from companion.rules.prompts import Answer, Choice, Pick, Prompt
from companion.rules.state import Force, Game, Step
from companion.rules.steps import Ask
from companion.rules.supply import room_for


def drop_abandoned_orders(game: Game) -> None:
    for area, order in list(game.orders.items()):
        contested = game.battle and area == game.battle.area
        if not contested and (area not in game.forces or game.forces[area].house != order.house):
            del game.orders[area]
            game.log("order-lost", order.house, area=area, what=order.token)


class ControlChanged(Step):
    def run(self, game: Game) -> None:
        game.then(CheckVictory())
        if game.quick:
            return
        for port, ships in list(game.forces.items()):
            if game.board[port].kind == "port" and (owner := controller(game, port)) != ships.house:
                del game.forces[port]
                game.log("port-lost", ships.house, area=port, items=ships.units + ships.routed)
                if owner:
                    game.then(TakePort(owner, port, ships.size))
        drop_abandoned_orders(game)


class TakePort(Ask):
    area: str
    ships: int

    def prompt(self, game: Game) -> Prompt | None:
        if game.quick or self.area in game.forces:
            return None
        most = room_for(game, self.house, self.area, min(self.ships, spare_pieces(game, self.house, "ship")))
        options = [Choice("number", count=count) for count in range(most + 1)]
        return Pick(Event("take-port", self.house, area=self.area), options)

    def resolve(self, game: Game, answer: Answer) -> None:
        game.place(self.area, Force(self.house, ["ship"] * answer[0].count))
        game.log("port-taken", self.house, area=self.area, count=answer[0].count)


def standing(game: Game, house: str) -> tuple[int, int, int]:
    return castles(game, house), game.houses[house].supply, game.houses[house].power


def crown(game: Game) -> None:
    def claim(house: str) -> tuple[int, int, int]:
        """Houses that reach the target together are tied, however far past it each went."""
        held, supply, power = standing(game, house)
        return min(held, game.options.target), supply, power

    best = max(map(claim, game.houses))
    game.winners = [house for house in game.turn_order if claim(house) == best]
    game.log("game-won", items=list(game.winners), count=castles(game, game.winners[0]))


class CheckVictory(Step):
    def run(self, game: Game) -> None:
        if any(castles(game, house) >= game.options.target for house in game.houses):
            crown(game)
