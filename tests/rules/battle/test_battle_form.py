"""The battle form as the calculator uses it, with no game behind it."""

from companion.rules.battle.form import fill_fight, vet_fight
from companion.rules.combat.settle import settle
from companion.rules.core.events import Event
from companion.rules.core.forms import Form
from tests.rules.play import refused
from tests.rules.standard import Known

FORM = Form(Event("describe-battle"), [], lambda sheet: fill_fight(sheet, Known())[0], vet_fight)


def tapped(*taps):
    answer = []
    for tap in ("attacker=stark", "defender=lannister", *taps):
        answer = FORM.tap(answer, *tap.split("="))
    FORM.check(answer)
    return settle(FORM.read(answer))


def totals(*taps):
    outcome = tapped(*taps)
    return outcome.attacker.strength, outcome.defender.strength


def test_the_form_takes_cards_the_blade_tactics_and_allies():
    taps = ["ground=city", "attacker.knights=1", "attacker.card=robb-stark", "defender.card=tyrion-lannister"]
    taps += ["blade-wielder=lannister", "defender.tactics=hold-territory", "attacker.allies=2"]
    assert totals(*taps) == (1 + 3 + 2 + 2, 1 + 2 + 1 + 2)


def test_the_form_asks_who_wins_ties():
    assert (tapped().winner, tapped("higher-on-fiefdoms=lannister").winner) == ("attacker", "defender")


def test_the_form_takes_rains_of_autumn():
    assert totals("attacker.supports=1", "attacker.1.knights=1", "rains-of-autumn=yes") == (1 + 2, 1)


def test_an_activated_leader_replaces_the_march_order():
    taps = ["attacker.march-order=1", "attacker.leaders=eddard"]
    assert (totals(*taps), totals(*taps, "attacker.activated=eddard")) == ((1 + 1 + 1, 1), (1 + 2, 1))


def test_a_card_is_forgotten_when_its_house_or_the_opponent_no_longer_allows_it():
    assert totals("attacker.card=eddard-stark", "attacker=tyrell") == (1, 1)
    assert totals("attacker.card=eddard-stark", "defender=neutral") == (1, 5)


def test_both_sides_need_a_unit_but_a_routed_one_will_do():
    with refused("side-needs-units"):
        tapped("defender.footmen=0")
    assert totals("defender.footmen=0", "defender.routed=1") == (1, 0)
