from companion.rules import engine
from companion.rules.core.prompts import Choice
from tests.rules.play import refused, westeros


def clash(**given):
    return westeros("clash-of-kings", houses=3, **given)


def test_the_three_tracks_are_auctioned_in_order_and_ordered_by_bid():
    play = clash().bids(stark=2, lannister=1).bids(baratheon=2, stark=1).bids(baratheon=3, lannister=2, stark=1)
    assert play.game.tracks == {
        "throne": ["stark", "lannister", "baratheon"],
        "fiefdoms": ["baratheon", "stark", "lannister"],
        "court": ["baratheon", "lannister", "stark"],
    }
    assert play.game.holders == {"throne": "stark", "fiefdoms": "baratheon", "court": "baratheon"}


def test_every_bid_is_spent_but_only_when_all_are_revealed():
    play = clash().bid("stark", 3).bid("lannister", 1)
    assert play["stark"].power == 5 and not play.told("bids")
    play.bid("baratheon", 0)
    assert [house.power for house in play.game.houses.values()] == [5, 4, 2]


def test_a_house_cannot_bid_more_than_it_has():
    with refused("not-enough-power"):
        clash().bid("stark", 6)


def test_a_bid_can_be_changed_until_the_last_house_commits_and_nobody_is_told():
    play = clash().bid("stark", 4)
    told = len(play.events)
    assert len(play.bid("stark", 2).events) == told
    assert play.bids(lannister=1)["stark"].power == 3


def test_a_repeated_bid_is_recognised():
    with refused("already-answered"):
        clash().bid("stark", 4).bid("stark", 4)


def test_a_late_bid_is_not_read_as_one_for_the_next_track():
    play = clash()
    old = play.prompt("stark").id
    play.bids(stark=2, lannister=1)
    with refused("question-closed"):
        play.do(engine.answer, "stark", old, [Choice("number", count=1)])


def test_a_house_cannot_bid_for_another():
    play = clash()
    with refused("not-your-question"):
        play.do(engine.answer, "lannister", play.prompt("stark").id, [Choice("number", count=1)])


def test_the_old_holder_orders_ties_for_the_throne():
    play = clash().bids(stark=1, lannister=1)
    assert play.asked == ["baratheon: order-tie"] and play.offered == {"stark", "lannister"}
    with refused("arrange-all"):
        play.answer(Choice("stark"))
    assert play.answer(Choice("stark"), Choice("lannister")).game.turn_order == ["stark", "lannister", "baratheon"]


def test_a_house_that_spends_everything_on_the_throne_has_no_old_bid_and_decides_the_next_ties():
    play = clash().bids(stark=5, lannister=1)
    assert play.asked == ["lannister: bid", "baratheon: bid"] and play.prompt("lannister").committed is None
    play.bids()
    assert play.told("bids")[-1].amounts == {"stark": 0, "lannister": 0, "baratheon": 0}
    assert play.asked == ["stark: order-tie"]


def test_an_auction_returns_a_token_to_first_place_even_if_first_place_stays():
    play = clash().correct("throne", "holder", "stark").bids(baratheon=2, lannister=1)
    assert play.game.holders["throne"] == "baratheon"
