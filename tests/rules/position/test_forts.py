"""Forts in mirrored mode."""

import pytest

from companion.rules.position.control import castles
from tests.rules.play import action, battle, refused, westeros

BLANKS = ("catelyn-stark", "vargo-hoat")
NORTH = "karhold castle-black stony-shore widows-watch white-harbor moat-cailin greywater-watch flints-finger fingers"


def test_consolidate_power_builds_a_fort_instead_of_gaining_power():
    play = action({"twins": "stark F consolidate"}, forts=True).pick("build-fort")
    assert (play.at("twins"), play["stark"].power) == ("stark F fort", 5)
    play = action({"twins": "stark F consolidate"}, forts=True).pick("collect")
    assert (play.at("twins"), play["stark"].power) == ("stark F", 7)


@pytest.mark.parametrize(
    ("area", "force", "options", "power"),
    [
        ("twins", "stark F", {}, 7),
        ("twins", "stark F fort", {}, 7),
        ("port-of-winterfell", "stark S", {"forts": True, "ports": True}, 6),
    ],
    ids=["option off", "one an area", "port"],
)
def test_where_none_can_be_built_the_order_gains_power(area, force, options, power):
    assert action({area: f"{force} consolidate"}, **options)["stark"].power == power


def test_all_houses_share_nine():
    board = dict.fromkeys(NORTH.split()[:8], "greyjoy F fort")
    play = action(board | {"twins": "stark F consolidate", "reach": "tyrell F consolidate"}).pick("build-fort")
    assert (len(play.game.forts), play.at("reach"), play["tyrell"].power) == (9, "tyrell F", 6)


def test_a_fort_that_is_lost_can_be_built_again():
    board = dict.fromkeys(NORTH.split(), "greyjoy F fort") | {"karhold": "greyjoy F fort march"}
    play = action(board | {"twins": "stark F consolidate"}).march("karhold", castle_black="F")
    assert play.pick("build-fort").at("twins") == "stark F fort"


def test_building_opens_no_talks_and_activates_no_leader():
    play = action({"twins": "stark F eddard consolidate"}, forts=True, prison={"lannister": ["robb"]})
    assert play.offered == {"collect", "build-fort", "eddard"}
    assert play.pick("build-fort").game.turn == 2 and not play.told("leader-activated")


def test_the_defender_adds_one_and_each_attacking_knight_counts_one_less():
    assert battle("stark FKK", "lannister K fort").cards(*BLANKS).totals == (1 + 1 + 1, 2 + 1)


def test_robbs_knights_count_two_against_a_fort():
    assert battle("stark KK", "lannister F fort").cards("robb-stark", "vargo-hoat").totals == (2 + 2 + 2, 1 + 1)


def test_supporting_knights_are_unchanged():
    play = battle("stark F", "lannister F fort", {"reach": "stark K support", "harrenhal": "lannister K support"})
    assert play.cards(*BLANKS).totals == (1 + 2, 1 + 2 + 1)


def test_a_fort_adds_nothing_to_support_and_is_no_defence_order():
    assert battle("stark F", "lannister F", {"reach": "lannister F fort support"}).cards(*BLANKS).totals == (1, 2)
    assert battle("lannister K", "stark F fort").cards(*BLANKS).totals == (1, 1 + 1)
    assert battle("tyrell F", "lannister F fort").cards("brienne-of-tarth", "vargo-hoat").totals == (1, 1 + 1)


def test_a_fort_is_no_castle_for_tactics():
    play = battle(
        "stark F", "lannister F fort", tactics={"stark": ["control-westeros"], "lannister": ["hold-territory"]}
    )
    assert play.cards(*BLANKS).totals == (1, 1 + 1 + 1)


def test_a_fort_is_no_castle_for_winning_or_mustering():
    play = westeros("mustering", board={"twins": "baratheon F fort"})
    assert castles(play.game, "baratheon") == 1
    with refused("not-offered"):
        play.muster("twins", "footman")


def test_a_fort_stands_while_a_unit_stays_and_a_token_does_not_keep_it():
    board = {"twins": "stark FF fort march"}
    assert action(board).march("twins", seagard="F").at("twins") == "stark F fort"
    assert not action(board).march("twins", seagard="FF", tokens=["twins"]).game.forts


def test_a_routed_unit_keeps_a_fort():
    assert action({"twins": "stark Ff fort march"}).march("twins", seagard="F").game.forts == {"twins": "stark"}


def test_a_fort_is_held_by_winning_and_never_captured():
    assert battle("stark F", "lannister F fort").cards(*BLANKS).at("blackwater") == "lannister F fort"
    play = battle("stark FFF", "lannister F fort").cards(*BLANKS).pick("reach").decline()
    assert (play.at("blackwater"), play.game.forts) == ("stark FFF", {})


def test_a_fort_is_lost_by_marching_out_even_if_the_attack_is_beaten_back():
    play = action({"stoney-sept": "stark F fort march", "blackwater": "lannister K"}).march(
        "stoney-sept", blackwater="F"
    )
    assert not play.cards(*BLANKS).game.forts and "stoney-sept" in play.game.forces


def test_a_fort_falls_when_card_text_takes_its_last_unit():
    play = battle("martell F", "lannister K fort").cards("arianne-martell", "vargo-hoat").pick("knight")
    assert (play.victor, play.game.forts) == ("lannister", {})


def test_a_fort_falls_when_the_wildlings_take_its_last_unit():
    play = westeros("wildling-attack", board={"twins": "stark F fort"}, wildlings=12)
    assert not play.bids(stark=1, lannister=1, baratheon=1, tyrell=1).game.forts


def test_a_fort_falls_when_a_correction_takes_its_last_unit():
    play = action({"twins": "stark F fort", "karhold": "stark F march"})
    assert not play.correct("twins", "footmen", 0).game.forts
