"""The order of the action phase, raids, and Consolidate Power."""

import pytest

from tests.rules.play import action, refused

WAITING = {"castle-black": "tyrell F march"}


def raid(target, token="raid", **more):
    return action({"stoney-sept": f"baratheon F {token}", "harrenhal": f"stark F {target}"} | WAITING | more)


def test_raids_come_first_then_marches_then_consolidate_power():
    play = raid("support", karhold="baratheon F consolidate")
    assert play.asked == ["baratheon: resolve-raid"]
    assert play.pick("no-raid").asked == ["tyrell: march"] and play["baratheon"].power == 5
    assert play.march("castle-black")["baratheon"].power == 7


def test_houses_resolve_one_order_at_a_time_round_and_round():
    play = action({"karhold": "stark F march", "twins": "stark F march-minus", "reach": "greyjoy F march"})
    assert play.march("twins").asked == ["greyjoy: march"]
    assert play.march("reach").asked == ["stark: march"]


def test_all_orders_leave_the_board_at_the_turns_end():
    play = action({"karhold": "stark F defence", "twins": "stark F support"})
    assert (play.game.turn, play.game.orders) == (2, {})


@pytest.mark.parametrize("target", ["raid", "raid-star", "support", "support-star", "consolidate", "consolidate-star"])
def test_a_raid_removes_an_adjacent_raid_support_or_consolidate_power(target):
    play = raid(target).pick("harrenhal")
    assert list(play.game.orders) == ["castle-black"]
    assert (play["baratheon"].power, play["stark"].power) == (5 + target.startswith("consolidate"), 5)


@pytest.mark.parametrize("target", ["march", "defence"])
def test_not_even_the_starred_raid_removes_a_march_or_defence(target):
    with refused("cannot-be-raided"):
        raid(target, "raid-star", blackwater="stark F support").pick("harrenhal")


def test_a_raid_may_remove_nothing():
    assert raid("support").pick("no-raid").order("harrenhal") == "support"


def test_a_raid_reaches_neither_its_own_house_nor_across_ships():
    board = {"winterfell": "stark F raid", "karhold": "stark F support", "shivering-sea": "stark S"}
    play = action(board | {"widows-watch": "greyjoy F support", "moat-cailin": "greyjoy F support"})
    assert play.offered == {"moat-cailin", "no-raid"}


def test_sea_raids_land_and_sea():
    play = action({"bay-of-ice": "stark S raid", "sunset-sea": "tyrell S support", "stony-shore": "tyrell F support"})
    assert play.offered == {"sunset-sea", "stony-shore", "no-raid"}


def test_land_never_raids_sea():
    play = action({"winterfell": "stark F raid", "bay-of-ice": "tyrell S support", "karhold": "tyrell F support"})
    with refused("land-cannot-raid-sea"):
        play.pick("bay-of-ice")


def test_the_starred_raid_removes_up_to_two_orders():
    more = {"blackwater": "stark F consolidate", "riverrun": "stark F support"}
    play = raid("consolidate", "raid-star", **more).pick("harrenhal").pick("blackwater")
    assert play.asked == ["tyrell: march"] and play["baratheon"].power == 7 and play.order("riverrun") == "support"
    assert raid("support", "raid-star", **more).pick("harrenhal").decline().order("blackwater") == "consolidate"


def test_a_plain_raid_removes_one():
    assert raid("support", blackwater="stark F support").pick("harrenhal").asked == ["tyrell: march"]


@pytest.mark.parametrize("token", ["consolidate", "consolidate-star"])
@pytest.mark.parametrize(("area", "power"), [("blackwater", 1), ("karhold", 2), ("kings-landing", 3)])
def test_consolidate_power_gives_one_and_the_crowns_of_that_area_alone(token, area, power):
    play = action({area: f"stark F {token}", "twins": "stark F"})
    assert play["stark"].power == 5 + power and play.at(area) == "stark F"
