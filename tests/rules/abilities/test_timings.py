"""Each hook of a card's text, shown with a made-up ability that only that hook could carry."""

from dataclasses import replace

import pytest

from companion.rules.battle.text import Text
from companion.rules.core.prompts import Choice
from companion.rules.position.hands import discard, take_from_hand
from tests.rules.play import battle
from tests.rules.standard import BOX

OWN, ENEMY = "catelyn-stark", "kevan-lannister"


def giving(**abilities):
    cards = {card.replace("_", "-"): ability for card, ability in abilities.items()}
    return replace(BOX, cards=BOX.cards | {card: replace(BOX.cards[card], ability=cards[card]) for card in cards})


def fight(ability, attacker="stark KK", defender="lannister FF", enemy=ENEMY):
    return battle(attacker, defender, box=giving(catelyn_stark=ability)).cards(OWN, enemy)


class Replaces(Text):
    timings = ("replacing", "on-win")

    def ask(self, use):
        return use.offer("choose-card", [*map(Choice, use.game.houses[use.house].hand)])

    def act(self, use, answer):
        use.game.houses[use.house].hand.append(use.card)
        discard(use.game, use.house, use.card)
        take_from_hand(use.game, use.house, answer[0].what)
        use.own.card = answer[0].what


def test_a_replaced_card_does_nothing_more_and_the_new_one_acts():
    play = fight(Replaces()).pick("robb-stark")
    assert play.totals == (8, 3) and play["stark"].discards == [OWN]
    assert play.asked == ["lannister: retreat"]


class Spy(Text):
    """Notes what the battle looks like at each timing."""

    timings = ("replacing", "at-once", "before-casualties", "before-retreat", "on-win", "on-loss", "win-or-lose")
    seen: list

    def happens(self, use):
        loser = use.game.fighting.loser.force if use.game.fighting.winner else None
        self.seen.append((use.timing, loser and (len(loser.units), len(loser.routed))))


def test_each_timing_comes_at_its_step_of_a_lost_battle():
    fight(spy := Spy([]), "stark FF", "lannister KK")
    early = [("replacing", None), ("at-once", None)]
    late = [("before-casualties", (2, 0)), ("before-retreat", (1, 0)), ("on-loss", (0, 1)), ("win-or-lose", (0, 1))]
    assert spy.seen == early + late


def test_a_winner_gets_no_text_for_a_loss():
    fight(spy := Spy([])).pick("harrenhal")
    assert [timing for timing, _ in spy.seen][-2:] == ["on-win", "win-or-lose"]


def test_cancelled_text_has_no_timing_at_all():
    box = giving(catelyn_stark=(spy := Spy([])), kevan_lannister=BOX.cards["queen-of-thorns"].ability)
    battle("stark FF", "lannister KK", box=box).cards(OWN, ENEMY)
    assert spy.seen == []


class StrongAttacking(Text):
    def card_strength(self, own, printed):
        return 3 if own.attacking else printed


def test_a_changed_card_strength_is_what_other_text_sees():
    assert fight(StrongAttacking()).totals == (7, 3)
    void = next(card.ability for card in BOX.cards.values() if card.ability and "strength 0" in card.ability.wording)
    box = giving(catelyn_stark=StrongAttacking(), kevan_lannister=void)
    assert battle("stark KK", "lannister FF", box=box).cards(OWN, ENEMY).totals == (4, 3)


class Casualties(Text):
    winning: int
    losing: int

    def casualties(self, count, won):
        return self.winning if won else self.losing


@pytest.mark.parametrize(("attacker", "defender", "expected"), [("KK", "FF", 2), ("FF", "KK", 0)])
def test_text_may_change_the_casualties(attacker, defender, expected):
    assert fight(Casualties(2, 0), f"stark {attacker}", f"lannister {defender}").outcome.casualties == expected
