from collections import Counter
from fractions import Fraction

import pytest

from companion.rules.core.prompts import Choice
from companion.rules.core.state import DeckCard, Options
from tests.rules.play import NOTHING, Play, refused, westeros
from tests.rules.standard import odds

WINTER = "winter-is-coming"
BASE = Options(["stark", "lannister", "baratheon"])
SHARED = {
    "I": {"supply": 4, "mustering": 4, WINTER: 1},
    "II": {"clash-of-kings": 4, "game-of-thrones": 3, "game-of-thrones*": 1, WINTER: 1},
    "III": {"wildling-attack": 3, WINTER: 1, "feast-for-crows": 1}
    | {"rains-of-autumn*": 1, "storm-of-swords*": 1, "sea-of-storms*": 1},
}


def contents(play, deck):
    return Counter(each.card + "*" * each.mammoth for each in play.game.decks[deck].cards)


def second_turn(**given):
    return Play(**given).correct("game", "turn", 2).pick("start-westeros")


@pytest.mark.parametrize(("deck", "summers"), [("I", 1), ("II", 1), ("III", 2)])
def test_each_deck_has_its_ten_cards(deck, summers):
    assert contents(Play(), deck) == SHARED[deck] | {f"{NOTHING}*": summers}


@pytest.mark.parametrize(
    ("deck", "new"),
    [
        ("I", ["a-throne-of-blades*"]),
        ("II", ["dark-wings-dark-words*"]),
        ("III", ["punish-the-guilty*", "dance-of-swords*"]),
    ],
)
def test_with_leaders_new_cards_with_mammoths_replace_last_days_of_summer(deck, new):
    assert contents(Play(leaders=True), deck) == SHARED[deck] | dict.fromkeys(new, 1)


def test_the_wildling_deck_has_five_cards_and_exists_only_with_its_option():
    assert contents(Play(wildling_cards=True), "wildling-deck") == {f"wildlings-{n}": 1 for n in range(1, 6)}
    assert "wildling-deck" not in Play().game.decks


def test_the_seed_decides_the_shuffle():
    assert Play(seed="a").game.decks == Play(seed="a").game.decks != Play(seed="b").game.decks


def test_a_drawn_card_goes_under_its_deck():
    assert westeros("supply").game.decks["I"].cards[-1] == DeckCard("supply")


def test_each_mammoth_moves_the_wildlings_one_step():
    assert westeros(f"{NOTHING}*", NOTHING, "rains-of-autumn*", wildlings=2).game.wildlings == 6


def test_the_wildlings_stop_at_twelve_and_do_not_attack():
    play = westeros(f"{NOTHING}*", f"{NOTHING}*", wildlings=10)
    assert play.game.wildlings == 12 and play.game.phase == "planning"


def test_winter_is_coming_shuffles_the_whole_deck_and_reveals_a_replacement():
    play = westeros(WINTER)
    replacement = play.game.drawn["I"]
    assert replacement.card != WINTER and play.game.decks["I"].seen == [replacement]
    assert contents(play, "I") == SHARED["I"] | {f"{NOTHING}*": 1}


def test_winter_is_replaced_again_if_it_comes_up_again_and_the_replacements_mammoth_counts():
    play = second_turn(physical_decks=True).pick(WINTER).pick(WINTER)
    play.answer(Choice(NOTHING, count=1)).pick(NOTHING).pick(NOTHING)
    assert play.game.wildlings == 2 and play.game.drawn["I"].card == NOTHING


def test_going_back_across_a_reshuffle_draws_the_same_card_whatever_is_played_in_between():
    def replacement(seed, detour):
        play = Play(seed=seed).correct("game", "turn", 2)
        play.stack("I", WINTER if detour else NOTHING)
        play.stack("II", WINTER)
        return play.pick("start-westeros").game.drawn["II"]

    drawn = [replacement(seed, False) for seed in "abcdefgh"]
    assert drawn == [replacement(seed, True) for seed in "abcdefgh"] and len(set(drawn)) > 1


def test_with_physical_decks_the_table_names_all_three_cards_before_any_resolves():
    play = second_turn(physical_decks=True)
    assert play.asked == ["anybody: draw-card"] and play.offered == {"supply", "mustering", WINTER, NOTHING}
    play.pick("mustering").pick("game-of-thrones")
    assert play.asked == ["anybody: draw-card"]
    assert play.pick("feast-for-crows").asked == ["baratheon: muster"]


def test_a_physical_card_may_show_a_mammoth_where_our_copy_has_none():
    play = second_turn(physical_decks=True).answer(Choice("supply", count=1)).pick(NOTHING).pick(NOTHING)
    assert play.game.wildlings == 2


def test_a_card_of_another_deck_cannot_be_named():
    with refused("not-offered"):
        second_turn(physical_decks=True).pick("clash-of-kings")


def test_a_physical_wildling_card_is_named_after_the_bids():
    play = second_turn(physical_decks=True, wildling_cards=True).pick(NOTHING).pick(NOTHING).pick("wildling-attack")
    assert play.bids(stark=1).asked == ["anybody: draw-card"]
    assert play.pick("wildlings-4").asked == ["stark: rise-on-track"]


def test_a_fresh_decks_odds_share_winter_among_the_other_cards():
    assert odds(BASE, "I", []) == {"supply": Fraction(4, 9), "mustering": Fraction(4, 9), NOTHING: Fraction(1, 9)}


def test_a_card_that_is_under_the_deck_can_come_only_through_winter():
    # Six cards are left: four Mustering, Last Days and Winter.
    assert odds(BASE, "I", [DeckCard("supply")] * 4) == {
        "supply": Fraction(1, 6) * Fraction(4, 9),
        "mustering": Fraction(4, 6) + Fraction(1, 6) * Fraction(4, 9),
        NOTHING: Fraction(1, 6) + Fraction(1, 6) * Fraction(1, 9),
    }


def test_the_wildling_deck_comes_round_in_the_order_seen():
    seen = [DeckCard(f"wildlings-{n}") for n in (3, 1, 5, 2, 4, 3)]
    assert odds(BASE, "wildling-deck", seen[:3])["wildlings-2"] == Fraction(1, 2)
    assert odds(BASE, "wildling-deck", seen[:5])["wildlings-3"] == 1
    assert odds(BASE, "wildling-deck", seen)["wildlings-1"] == 1
