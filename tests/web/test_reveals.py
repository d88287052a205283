"""What stays face up, and for how long."""

from companion.rules import engine
from companion.rules.core.prompts import Choice
from tests.rules.play import battle


def answer(party, house, *choices):
    party.table.answer(house, party.prompt(house).id, list(choices))


def after_tywin(lan):
    play = battle("stark FF robb", "lannister KK", houses=3, leaders=True).cards("catelyn-stark")
    party = lan.party(game=engine.clone(play.game))
    answer(party, "lannister", Choice("tywin-lannister"))
    return party


def table_screen(party):
    return " ".join(party.creator.get(party.url("table")).text.split())


def test_a_hostage_taken_comes_off_the_casualties_shown(lan):
    party = after_tywin(lan)
    assert "Casualties: 2." in table_screen(party)
    answer(party, "lannister", Choice("robb"))
    assert "Casualties: 1. Lannister takes Robb hostage." in table_screen(party)


def test_a_battle_stays_on_show_until_the_next_march(lan):
    party = after_tywin(lan)
    answer(party, "lannister", Choice("robb"))
    assert "Battle in Blackwater" in table_screen(party)
    answer(party, "stark", Choice("from", "castle-black"))
    assert "Battle in Blackwater" not in table_screen(party)


def test_a_correction_is_announced_with_its_side_effects(lan):
    party = lan.party(3, leaders=True)
    party.table.correct("stark", "winterfell", ("occupant", "none"))
    announcement = party.creator.get(party.url("table")).html.split("data-announced")[1].split("</div>")[0]
    assert "Eddard, Robb → White Harbor" in announcement
