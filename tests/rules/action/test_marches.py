from itertools import permutations

import pytest

from companion.rules.core.prompts import Choice
from companion.rules.position.control import controller
from tests.rules.play import action, battle, refused

ARMY = {"winterfell": "stark FFK march"}


def test_a_march_splits_freely():
    play = action(ARMY).march("winterfell", karhold="F", moat_cailin="K")
    assert [play.at(area) for area in ("winterfell", "karhold", "moat-cailin")] == ["stark F", "stark F", "stark K"]


def test_a_march_may_move_nothing():
    play = action(ARMY).march("winterfell")
    assert play.at("winterfell") == "stark FFK" and play.game.turn == 2


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ({"twins": "F"}, "out-of-reach"),
        ({"bay_of_ice": "F"}, "stay-on-land"),
        ({"karhold": "KK"}, "not-that-many-units"),
        ({"moat_cailin": "F", "white_harbor": "K"}, "one-battle-a-march"),
    ],
)
def test_an_impossible_march_is_refused_with_its_reason(moves, reason):
    with refused(reason):
        action(ARMY | {"moat-cailin": "greyjoy F", "white-harbor": "tyrell F"}).march("winterfell", **moves)


def test_a_neutral_force_counts_as_the_marchs_one_battle():
    with refused("one-battle-a-march"):
        action({"blackwater": "stark FKKK march", "reach": "tyrell F"}).march(
            "blackwater", kings_landing="KKK", reach="F"
        )


def test_ships_stay_at_sea_and_move_one_area():
    play = action({"bay-of-ice": "stark S march", "sunset-sea": "stark S"})
    with refused("stay-at-sea"):
        play.march("bay-of-ice", winterfell="S")
    with refused("not-adjacent"):
        play.march("bay-of-ice", golden_sound="S")
    assert play.march("bay-of-ice", sunset_sea="S").at("sunset-sea") == "stark SS"


def test_routed_units_cannot_march():
    play = action({"winterfell": "stark Fk march"})
    with refused("not-that-many-units"):
        play.march("winterfell", karhold="K")


@pytest.mark.parametrize("ship", ["stark S", "stark s"])
def test_land_units_cross_a_chain_of_their_own_ships_routed_or_not(ship):
    play = action(ARMY | {"shivering-sea": "stark S", "narrow-sea": ship})
    assert play.march("winterfell", crackclaw_point="K").at("crackclaw-point") == "stark K"


@pytest.mark.parametrize("link", [{}, {"shivering-sea": "tyrell S"}])
def test_a_chain_needs_the_houses_own_ship_in_every_sea(link):
    with refused("out-of-reach"):
        action(ARMY | {"narrow-sea": "stark S"} | link).march("winterfell", crackclaw_point="K")


def test_a_march_cannot_break_supply_and_routed_units_count():
    with refused("over-supply"):
        action({"winterfell": "stark F march", "karhold": "stark ff"}, supply={"stark": 0}).march(
            "winterfell", karhold="F"
        )


def test_attackers_count_as_one_army():
    board = {"winterfell": "stark FFFF march", "twins": "stark FFF", "fingers": "stark KK", "arbor": "stark KK"}
    with refused("over-supply"):
        action(board | {"karhold": "tyrell F"}, supply={"stark": 5}).march("winterfell", karhold="FF")


def test_supply_is_judged_on_the_final_position_in_whatever_order_it_was_entered():
    # Moving one footman first would make a third army.
    board = {"winterfell": "stark FFK march", "karhold": "stark F", "twins": "stark FF"}
    moves = [Choice("footman", "winterfell", "karhold"), Choice("knight", "winterfell", "moat-cailin")]
    for answer in permutations([*moves, Choice("from", "winterfell")]):
        assert action(board, supply={"stark": 1}).answer(*answer).at("karhold") == "stark FF"
    with refused("over-supply"):
        action(board, supply={"stark": 1}).march("winterfell", karhold="F")


def test_units_that_arrive_on_another_march_order_may_move_again():
    play = action({"karhold": "stark K march", "winterfell": "stark F march-minus"}).march("karhold", winterfell="K")
    assert play.march("winterfell", moat_cailin="FK").at("moat-cailin") == "stark FK"


def test_peaceful_moves_strengthen_a_supporting_area_before_the_battle():
    play = action({"stoney-sept": "stark FK march", "harrenhal": "stark F support", "blackwater": "lannister F"})
    play.march("stoney-sept", harrenhal="K", blackwater="F").cards("catelyn-stark", "vargo-hoat")
    assert play.totals == (1 + 3, 1)


def test_the_last_unit_out_may_leave_a_control_token():
    play = action({"karhold": "stark F march"}).march("karhold", winterfell="F", tokens=["karhold"])
    assert controller(play.game, "karhold") == "stark" and play["stark"].power == 4


def test_an_area_left_without_a_token_is_lost():
    assert controller(action({"karhold": "stark F march"}).march("karhold", winterfell="F").game, "karhold") == ""


@pytest.mark.parametrize(
    ("units", "power", "reason"), [("FF", 5, "token-needs-empty-area"), ("F", 0, "not-enough-power")]
)
def test_a_token_needs_an_emptied_area_and_power(units, power, reason):
    with refused(reason):
        action({"karhold": f"stark {units} march"}, power={"stark": power}).march(
            "karhold", winterfell="F", tokens=["karhold"]
        )


def test_no_token_is_left_at_sea():
    with refused("not-offered"):
        action({"bay-of-ice": "stark S march"}).march("bay-of-ice", sunset_sea="S", tokens=["bay-of-ice"])


def test_attackers_leave_a_token_only_after_winning_and_keep_the_area_until_then():
    with refused("token-after-winning"):
        action({"twins": "stark F march", "fingers": "tyrell F"}).march("twins", fingers="F", tokens=["twins"])
    play = battle("stark KK", "lannister F")
    assert controller(play.game, "stoney-sept") == "stark"
    play.cards("greatjon-umber", "vargo-hoat").pick("token")
    assert play.game.tokens == {"stoney-sept": "stark"} and play["stark"].power == 4


def test_attackers_that_are_wiped_out_leave_no_token():
    play = battle("stark F", "lannister KK").cards("catelyn-stark", "tywin-lannister")
    assert play.asked == ["stark: march"] and controller(play.game, "stoney-sept") == ""


def test_an_enemy_token_goes_to_its_owners_pool_without_a_battle():
    play = action(ARMY, tokens={"karhold": "tyrell"}).march("winterfell", karhold="F")
    assert (play.game.tokens, play["tyrell"].power, play.at("karhold")) == ({}, 5, "stark F")


def test_a_neutral_force_falls_for_good_to_equal_strength_with_no_cards_or_losses():
    play = action({"blackwater": "greyjoy FFKK march-minus"}).march("blackwater", kings_landing="FFKK").decline()
    assert play.at("kings-landing") == "greyjoy FFKK" and "kings-landing" not in play.game.neutrals
    assert play.totals == (5, 5) and len(play["greyjoy"].hand) == 7


def test_a_march_that_falls_short_of_a_neutral_force_cannot_be_made_and_the_blade_is_no_help():
    with refused("neutral-too-strong"):
        action({"blackwater": "greyjoy KK march"}).march("blackwater", kings_landing="KK")


def test_arrivals_in_a_supporting_area_and_march_plus_one_count_against_a_neutral_force():
    play = action({"blackwater": "stark FK march-star", "reach": "stark F support"})
    play.march("blackwater", reach="K", kings_landing="F")
    assert play.totals == (1 + 1 + 3, 5) and play.at("kings-landing") == "stark F"


def needing_help():
    play = action({"blackwater": "stark FKK march", "reach": "tyrell F support"})
    return play.march("blackwater", kings_landing="KK", harrenhal="F")


def test_another_house_may_support_against_a_neutral_force_before_the_march_is_final():
    play = needing_help()
    assert play.asked == ["tyrell: declare-support"] and play.at("blackwater") == "stark FKK"
    assert play.pick("stark").at("kings-landing") == "stark KK"


def test_without_that_support_the_whole_march_is_taken_back_and_cannot_try_that_force_again():
    play = needing_help().decline()
    assert (play.at("blackwater"), play.at("harrenhal"), play.asked) == ("stark FKK", "", ["stark: march"])
    with refused("neutral-already-tried"):
        play.march("blackwater", kings_landing="FKK")
