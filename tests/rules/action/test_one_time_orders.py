from functools import partial

import pytest

from companion.rules.position.control import controller
from tests.rules import play as plain
from tests.rules.play import refused

action, planning, westeros = (
    partial(begin, one_time_orders=True) for begin in (plain.action, plain.planning, plain.westeros)
)
ONE_TIME = ["forced-march", "recruit", "supply-caravan"]


@pytest.mark.parametrize("token", ONE_TIME)
def test_they_exist_only_with_their_option(token):
    with refused("not-offered"):
        plain.planning().orders("stark", winterfell=token)


@pytest.mark.parametrize("token", ONE_TIME)
def test_each_is_unstarred_and_placed_once_a_game(token):
    play = planning({"highgarden": "tyrell F"}).orders("tyrell", highgarden=token)
    while play.game.turn == 1:
        play.skip()
    with refused("order-spent"):
        play.orders("tyrell", highgarden=token)


@pytest.mark.parametrize("token", ONE_TIME)
def test_bans_do_not_touch_them(token):
    play = westeros("feast-for-crows", "dance-of-swords", board={"winterfell": "stark F"}).orders(
        "stark", winterfell=token
    )
    assert play["stark"].spent_orders == [token]


@pytest.mark.parametrize("token", ONE_TIME)
def test_they_cannot_be_raided(token):
    play = action({"winterfell": f"stark F {token}", "karhold": "tyrell F raid", "castle-black": "stark F support"})
    with refused("cannot-be-raided"):
        play.pick("winterfell")


def test_the_raven_swaps_them_in_or_out_and_only_one_still_placed_is_spent():
    play = planning({"lannisport": "lannister F"}).orders("lannister", lannisport="recruit").pick("forced-march")
    assert play["lannister"].spent_orders == ["forced-march"]


def test_none_activates_a_leader_or_opens_talks():
    with refused("not-offered"):
        action({"reach": "baratheon F stannis forced-march"}).march("reach", activate="stannis")
    play = action(
        {"winterfell": "stark F eddard recruit", "karhold": "stark F supply-caravan"}, prison={"stark": ["jaime"]}
    )
    assert play.offered == {"recruit", "supply-caravan"} and play.pick("recruit").answer().game.turn == 2


def test_a_forced_march_crosses_one_area_without_taking_it():
    play = action({"twins": "stark FK forced-march"})
    with refused("not-offered"):
        play.march("twins", cross="seagard", riverrun="FK", tokens=["seagard"])
    play.march("twins", cross="seagard", riverrun="FK")
    assert (play.at("riverrun"), controller(play.game, "seagard")) == ("stark FK", "")


def test_a_forced_march_crosses_one_area_only():
    with refused("cross-one-area"):
        action({"twins": "stark FK forced-march"}).march("twins", cross="seagard", riverrun="F", eyrie="K")


@pytest.mark.parametrize("given", [{"tokens": {"seagard": "tyrell"}}, {"board": {"seagard": "tyrell F"}}])
def test_a_forced_march_does_not_cross_an_opponents_area(given):
    play = action({"twins": "stark F forced-march"} | given.get("board", {}), tokens=given.get("tokens", {}))
    with refused("out-of-reach"):
        play.march("twins", riverrun="F", cross="seagard")


def test_ships_on_a_forced_march_move_as_usual():
    assert action({"bay-of-ice": "stark S forced-march"}).prompt().routes["bay-of-ice"].destinations == ["sunset-sea"]


def test_a_forced_march_attacks_at_plus_nought_and_the_defender_cannot_retreat_into_the_area_crossed():
    play = action({"twins": "stark K forced-march", "riverrun": "lannister F"}).march(
        "twins", cross="seagard", riverrun="K"
    )
    assert play.cards("catelyn-stark", "vargo-hoat").totals == (2, 1)
    with refused("retreat-into-attack"):
        play.pick("seagard")


def test_the_area_crossed_is_closed_to_retreat_even_when_the_attackers_had_a_shorter_way():
    play = action({"twins": "stark K forced-march", "moat-cailin": "lannister F"})
    play.march("twins", cross="seagard", moat_cailin="K").cards("catelyn-stark", "vargo-hoat")
    with refused("retreat-into-attack"):
        play.pick("seagard")


def test_a_beaten_forced_march_returns_to_where_it_began():
    play = action({"twins": "stark F forced-march", "riverrun": "lannister K"}).march(
        "twins", cross="seagard", riverrun="F"
    )
    assert play.cards("catelyn-stark", "vargo-hoat").at("twins") == "stark F"


def test_a_forced_march_never_shares_a_turn_with_manage_troops():
    play = planning(leaders=True)
    with refused("forced-march-and-manage-troops"):
        play.orders("stark", "manage-troops", winterfell="forced-march")
    play.orders("stark", "careful-planning", winterfell="forced-march")
    play.orders("lannister", "manage-troops", lannisport="march").reveal().decline()
    with refused("forced-march-and-manage-troops"):
        play.pick("manage-troops")
    with refused("forced-march-and-manage-troops"):
        play.pick("gain-two").pick("forced-march")


def test_recruit_musters_in_its_own_castle_even_under_feast_for_crows():
    play = action({"white-harbor": "stark F recruit"}, bans=["feast-for-crows"])
    assert play.prompt().points == {"white-harbor": 1}
    assert play.muster("white-harbor", "footman").at("white-harbor") == "stark FF"


def test_recruit_needs_a_castle():
    with refused("recruit-needs-castle"):
        planning({"karhold": "stark F"}).orders("stark", karhold="recruit")


def test_a_supply_caravan_recounts_its_own_house_and_removes_units_if_it_must():
    play = action({"karhold": "stark FFFF supply-caravan"}, bans=["feast-for-crows"])
    assert (play["stark"].supply, play["tyrell"].supply, play.at("karhold")) == (1, 6, "stark FFF")
