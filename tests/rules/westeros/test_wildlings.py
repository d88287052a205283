import pytest

from tests.rules.play import refused, westeros

DISCARDS = {"stark": ["eddard-stark", "robb-stark"], "lannister": ["tywin-lannister"]}


def attack(board, card="", strength=4, **given):
    return westeros("wildling-attack", board=board, wildling_card=card, houses=3, wildlings=strength, **given)


def held(board=None, card="", **given):
    """Stark is the highest bidder."""
    return attack(board or {}, card, **given).bids(stark=3, lannister=1)


def fallen(board=None, card="", **given):
    """Stark is the lowest bidder."""
    return attack(board or {}, card, **given).bids(baratheon=2, lannister=1)


def test_a_total_equal_to_the_wildlings_holds_the_wall_and_all_bids_are_spent():
    play = held({"karhold": "stark F"})
    assert play.told("wall-held") and play.at("karhold") == "stark F"
    assert (play["stark"].power, play["lannister"].power, play.game.wildlings) == (2, 4, 0)


def test_the_wildlings_return_to_zero_after_winning_too():
    play = fallen()
    assert play.told("wall-fell") and play.game.wildlings == 0


def test_this_turns_mammoths_count_in_the_attack():
    play = westeros("last-days-of-summer*", "last-days-of-summer", "wildling-attack", board={}).bids(stark=1)
    assert play.told("wall-fell")


@pytest.mark.parametrize("card", ["", "wildlings-1"])
def test_the_highest_bidder_may_take_back_one_discarded_card(card):
    play = held(card=card, discards=DISCARDS)
    assert play.offered == {"eddard-stark", "robb-stark", "decline"}
    assert play.pick("robb-stark")["stark"].discards == ["eddard-stark"] and "robb-stark" in play["stark"].hand


def test_the_throne_settles_a_tie_for_highest():
    play = attack({}, discards=DISCARDS).bids(stark=2, lannister=2)
    assert play.asked == ["baratheon: pick-highest"] and play.offered == {"stark", "lannister"}
    assert play.pick("lannister").asked == ["lannister: recover-card"]


def test_the_throne_settles_a_tie_for_lowest_before_the_card_is_turned():
    play = attack({}, "wildlings-4").bids(baratheon=1)
    assert play.asked == ["baratheon: pick-lowest"] and "wildling-deck" not in play.game.drawn
    play.pick("lannister")
    assert (
        play.game.tracks["court"][-1] == "lannister"
        and play.game.decks["wildling-deck"].cards[-1].card == "wildlings-4"
    )


@pytest.mark.parametrize("card", ["", "wildlings-1"])
def test_the_lowest_bidder_loses_four_points_and_the_others_two_in_turn_order(card):
    play = fallen({"karhold": "stark FFKK", "reach": "lannister FFK"}, card)
    assert play.asked == ["lannister: lose-points"]
    play.units(reach="K").units(karhold="FFK")
    assert (play.at("reach"), play.at("karhold")) == ("lannister FF", "stark K")


@pytest.mark.parametrize(("units", "reason"), [("F", "points-still-owed"), ("FK", "more-than-owed")])
def test_a_house_pays_the_amount_and_removes_no_unit_that_it_could_have_kept(units, reason):
    with refused(reason):
        fallen({"reach": "lannister FFK"}).units(reach=units)


def test_a_knight_is_not_downgraded_so_a_house_may_have_to_overpay():
    assert fallen({"karhold": "stark FKK"}).at("karhold") == "stark F"
    assert fallen({"karhold": "stark FK", "bay-of-ice": "stark S"}).game.forces == {}


def test_a_house_that_cannot_pay_loses_all_it_has_and_leaves_no_token():
    play = fallen({"karhold": "stark FK"})
    assert play.game.forces == {} and play.game.tokens == {}


def test_card_two_lets_the_highest_bidder_muster_in_one_castle():
    play = held({"white-harbor": "stark F"}, "wildlings-2")
    both = [choice for choice in play.prompt().options if choice.what == "footman"]
    with refused("muster-one-area"):
        play.answer(*both)
    assert play.muster("winterfell", "knight").at("winterfell") == "stark K"


def test_card_two_takes_two_points_from_a_stronghold_that_can_pay_in_full():
    play = fallen({"winterfell": "stark F", "seagard": "stark FF", "karhold": "stark K"}, "wildlings-2")
    assert list(play.game.forces_of("stark")) == ["karhold", "winterfell"]


def test_card_two_takes_from_one_stronghold_only():
    with refused("one-stronghold-only"):
        fallen({"winterfell": "stark FF", "seagard": "stark FF"}, "wildlings-2").units(winterfell="F", seagard="F")


def test_card_two_takes_what_is_there_when_no_stronghold_can_pay():
    play = fallen({"winterfell": "stark F", "seagard": "stark F", "karhold": "stark K"}, "wildlings-2")
    assert list(play.units(seagard="F").game.forces) == ["winterfell", "karhold"]


def test_card_two_takes_from_anywhere_without_units_in_a_stronghold_and_from_the_others():
    play = fallen({"white-harbor": "stark FFF", "lannisport": "lannister K", "reach": "lannister K"}, "wildlings-2")
    assert play.units(reach="K").at("white-harbor") == "stark F"


@pytest.mark.parametrize(("chosen", "result"), [("FF", "FKK"), ("F", "FFK"), ("", "FFF")])
def test_card_three_knights_up_to_two_footmen(chosen, result):
    assert held({"karhold": "stark FFF"}, "wildlings-3").units(karhold=chosen).at("karhold") == f"stark {result}"


@pytest.mark.parametrize(("knights", "chosen"), [("K", "FFF"), ("KKK", "FF")])
def test_card_three_knights_no_more_than_two_or_than_there_are_pieces(knights, chosen):
    with refused("too-many-units"):
        held({"karhold": "stark FFF", "twins": f"stark {knights}"}, "wildlings-3").units(karhold=chosen)


def test_card_three_unhorses_all_the_lowest_bidders_knights_and_two_of_each_others():
    play = fallen({"karhold": "stark KKK", "reach": "lannister KKK"}, "wildlings-3")
    assert (play.at("karhold"), play.at("reach")) == ("stark FFF", "lannister FFK")


def test_card_three_kills_a_knight_when_no_footman_piece_is_free():
    board = {
        "karhold": "stark FFFF",
        "twins": "stark FFF",
        "fingers": "stark FF",
        "reach": "stark K",
        "arbor": "stark K",
    }
    play = fallen(board, "wildlings-3").units(arbor="K")
    assert (play.at("arbor"), play.at("reach")) == ("", "stark F")


def test_card_four_moves_the_highest_bidder_to_first_on_one_track():
    play = held(card="wildlings-4").pick("throne")
    assert play.game.turn_order == ["stark", "baratheon", "lannister"] and play.game.holders["throne"] == "stark"


def test_card_four_moves_the_lowest_bidder_to_last_on_every_track():
    play = fallen({"karhold": "stark F"}, "wildlings-4")
    assert all(order[-1] == "stark" for order in play.game.tracks.values())
    assert play.game.holders["fiefdoms"] == "baratheon"


def test_card_four_bans_only_the_others_stars_and_for_one_turn():
    play = fallen({"karhold": "stark F", "reach": "lannister F"}, "wildlings-4")
    with refused("too-many-stars"):
        play.orders("lannister", reach="defence-star")
    play.orders("stark", karhold="defence-star").reveal()
    assert play.game.turn == 3 and play.prompt("lannister").stars[""] == 3


def test_card_five_gives_the_highest_bidder_nothing():
    play = held({"karhold": "stark F"}, "wildlings-5", discards=DISCARDS)
    assert play.game.phase == "planning" and play["stark"].discards == DISCARDS["stark"]


def test_card_five_takes_the_lowest_bidders_strongest_card_and_one_at_random_from_the_others():
    play = fallen(card="wildlings-5")
    assert play["stark"].discards == ["eddard-stark"]
    assert len(play["lannister"].discards) == len(play["baratheon"].discards) == 1


def test_card_five_lets_the_lowest_bidder_choose_among_equals():
    play = fallen(card="wildlings-5", discards={"stark": ["eddard-stark"]})
    assert play.offered == {"robb-stark", "greatjon-umber"}
    assert play.pick("robb-stark")["stark"].discards == ["eddard-stark", "robb-stark"]


def test_card_five_leaves_a_last_card_in_hand():
    play = fallen(card="wildlings-5", hand={"stark": ["robb-stark"], "lannister": ["vargo-hoat"]})
    assert (play["stark"].hand, play["lannister"].hand) == (["robb-stark"], ["vargo-hoat"])
