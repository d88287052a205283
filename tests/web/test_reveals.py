"""What stays face up, and for how long."""

import re

from companion.rules import engine
from companion.rules.core.prompts import DECLINE, Choice
from tests.rules.play import Play, action, battle, by_totals, planning, storm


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
    assert "Stark must lose 2 units." in table_screen(party)
    answer(party, "lannister", Choice("robb"))
    assert "Lannister takes Robb hostage. Stark loses 1 footman to swords." in table_screen(party)


def test_a_battle_stays_on_show_until_the_next_march(lan):
    party = after_tywin(lan)
    answer(party, "lannister", Choice("robb"))
    assert "Battle in Blackwater" in table_screen(party)
    answer(party, "stark", Choice("from", "castle-black"))
    assert "Battle in Blackwater" not in table_screen(party)


def test_a_march_that_activates_a_leader_takes_the_last_battle_off_the_screens(lan):
    board = {"kingswood": "baratheon F stannis march", "reach": "tyrell F", "dragonstone": "baratheon F march"}
    play = action(board | {"blackwater": "lannister KK march"}, leaders=True)
    play.game.blade_used = True
    party = lan.party(game=play.game)
    answer(party, "baratheon", Choice("from", "dragonstone"))
    answer(party, "lannister", Choice("from", "blackwater"), *[Choice("knight", "blackwater", "reach")] * 2)
    answer(party, "lannister", Choice("tywin-lannister"))
    answer(party, "tyrell", Choice("margaery-tyrell"))
    answer(party, "lannister", DECLINE)
    assert "Battle in The Reach" in table_screen(party)
    sent = (Choice(piece, "kingswood", "storms-end") for piece in ("footman", "stannis"))
    answer(party, "baratheon", Choice("from", "kingswood"), Choice("activate", "kingswood", "stannis"), *sent)
    assert "Battle in The Reach" not in table_screen(party)


def test_a_correction_is_announced_with_its_side_effects(lan):
    party = lan.party(3, leaders=True)
    party.table.correct("stark", "winterfell", ("occupant", "none"))
    announcement = party.creator.get(party.url("table")).html.split("data-announced")[1].split("</div>")[0]
    assert "Eddard, Robb → White Harbor" in announcement


def fought(lan, play, house, card):
    party = lan.party(game=engine.clone(play.game))
    answer(party, house, Choice(card))
    return party


def test_a_result_names_units_lost_to_text_to_routing_and_to_having_nowhere_to_go(lan):
    board = {"oldtown": "tyrell KK march", "arbor": "lannister FFf", "redwyne-straits": "tyrell S"}
    party = lan.party(game=Play(board).game)
    answer(party, "", Choice("start-action"))
    for tap in ("area:arbor", "commit", "answer:ser-loras-tyrell"):
        party.send("tyrell", tap)
    answer(party, "lannister", Choice("vargo-hoat"))
    losses = [
        "Ser Loras Tyrell: Lannister loses 1 footman.",
        "Lannister loses 1 footman, already routed.",
        "Lannister has nowhere to retreat to and loses 1 footman.",
    ]
    assert " ".join(losses) in table_screen(party) and "No unit is lost" not in table_screen(party)
    chronicle = party.creator.get(party.url("chronicle")).text
    assert all(each in chronicle for each in [*losses, "Units lost: 3.", "At once, destroy one enemy footman"])


def test_a_result_with_no_loss_says_so_and_where_the_losers_go(lan):
    party = fought(lan, battle("stark F", "lannister K").cards("catelyn-stark"), "lannister", "vargo-hoat")
    assert re.search("No unit is lost.* 1 footman, laid down Blackwater → Stoney Sept", table_screen(party))


def test_the_calculator_names_the_losses_and_shows_the_cards_text(lan):
    facts = ["attacker:tyrell", "attacker.knights:2", "attacker.card:ser-loras-tyrell", "defender.footmen:2"]
    text = lan.guest().get("/calculator?v=" + "&v=".join([*facts, "defender.routed:1"])).text
    assert "At once, destroy one enemy footman" in text and "Ser Loras Tyrell: Baratheon loses 1 footman." in text
    assert "Baratheon loses 1 routed unit, already routed." in text and "Baratheon retreats 1 footman" in text


def test_power_taken_in_quick_mode_leaves_the_battle_on_every_screen(lan):
    play = planning(quick=True, orders_on_board=True).reveal().pick("declare-battle", house="stark")
    play.fill({"defender": "tyrell", "attacker-total": 9, "defender-total": 1, "ground": "land"}).cards("eddard-stark")
    party = fought(lan, play, "tyrell", "house-tyrell-captain")
    assert party.send("stark", "answer:gain-power").status == 200
    assert "Stark wins." in table_screen(party) and "Stark wins." in party.phones["greyjoy"].get(party.url()).text


def test_the_blade_is_offered_for_balons_gain_with_the_cards_on_show(lan):
    play = storm("stark F", "greyjoy K", blade=True).storm("balon-greyjoy", "eddard-stark")
    party = lan.party(game=engine.clone(play.game))
    text = " ".join(party.phones["greyjoy"].get(party.url()).text.split())
    assert "changes by 1 what Balon Greyjoy gains" in text and "Eddard Stark" in text


def test_the_loser_of_a_battle_by_totals_is_told_about_its_engines(lan):
    play = by_totals(9, 1, siege_engines=True).cards("eddard-stark")
    party = fought(lan, play, "lannister", "vargo-hoat")
    assert "Any siege engines that Lannister has in the battle are destroyed" in table_screen(party)
