"""How each card in hand would fare against each that the opponent holds. Hands are public, so this tells no secret."""

from dataclasses import dataclass

from companion.rules.battle.details import unknowns
from companion.rules.battle.sequence import blade_role
from companion.rules.battle.support import current_fight
from companion.rules.combat.settle import settle
from companion.rules.combat.values import Side, opposite
from companion.rules.core.state import Game


@dataclass
class Prospect:
    against: str
    # Both assume that the Blade's holder uses it whenever that turns the battle.
    wins: bool
    casualties: int
    by_blade: bool
    # In a battle declared by its totals, a card's text may turn on what the app has not been told.
    in_doubt: bool = False


def card_outlook(game: Game, house: str) -> dict[str, list[Prospect]]:
    battle, fight = game.fighting, current_fight(game)
    assert isinstance(fight.defender, Side)
    role, sides = battle.role_of(house), {"attacker": fight.attacker, "defender": fight.defender}
    own, enemy, wielder = sides[role], sides[opposite(role)], blade_role(game)

    def prospect(card: str, against: str) -> Prospect:
        own.card, enemy.card = card, against
        plain = outcome = settle(fight)
        if wielder and plain.winner != wielder and abs(plain.attacker.strength - plain.defender.strength) <= 1:
            sides[wielder].blade = True
            outcome = settle(fight)
            sides[wielder].blade = False
        doubt = own.counted is not None and bool(unknowns(game, fight, plain, decided=False))
        return Prospect(against, outcome.winner == role, outcome.casualties, outcome.winner != plain.winner, doubt)

    hand, enemy_hand = game.houses[house].hand, game.houses[enemy.house].hand
    return {card: [prospect(card, against) for against in enemy_hand] for card in hand}
