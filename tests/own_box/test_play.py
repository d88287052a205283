"""A game follows its box."""

import pytest

from companion.own_box.options import set_up_form
from companion.rules.core.state import DeckCard
from tests.own_box.boxes import awkward, box, example
from tests.rules.play import Play, action, battle, refused


def on_five(**keys):
    return box(boards={"five": keys})


def test_the_manuals_example_is_played_as_it_says():
    play = Play(box=example())
    deck = play.game.decks["I"].cards
    assert (deck.count(DeckCard("supply")), deck.count(DeckCard("supply", True))) == (2, 1)
    assert (play["lannister"].power, play.at("golden-sound")) == (7, "lannister SS")
    assert (play.game.board["stoney-sept"].barrels, play.game.box.turns) == (2, 8)


def test_each_board_and_each_set_of_decks_is_changed_alone():
    assert Play(box=example(), houses=6)["lannister"].power == 5
    assert Play(box=example(), leaders=True).game.decks["I"] == Play(leaders=True).game.decks["I"]


def test_a_cards_figures_and_ability_count_in_a_battle():
    card = {"strength": 7, "swords": 1, "ability": {"name": "gain-power", "power": 4}}
    play = battle("stark F", "lannister F", box=box(cards={"catelyn-stark": card}))
    play.cards("catelyn-stark", "kevan-lannister")
    assert (play.totals, play["stark"].power, play.outcome.attacker.swords) == ((8, 2), 9, 1)


def test_the_start_has_the_boxs_leaders_supply_tracks_and_neutral_forces():
    order = ["tyrell", "greyjoy", "stark", "lannister", "baratheon"]
    start = {"stark": {"supply": 4, "leaders": {"robb": "white-harbor"}}}
    areas = {"twins": {"neutral": 3}, "eyrie": {"neutral": 0}}
    play = Play(box=on_five(start=start, tracks={"throne": order}, areas=areas), leaders=True)
    assert (play.at("white-harbor"), play["stark"].supply) == ("stark F robb", 4)
    assert (play.game.tracks["throne"], play.game.holders["throne"]) == (order, "tyrell")
    assert (play.game.neutrals["twins"], "eyrie" in play.game.neutrals) == (3, False)


@pytest.mark.parametrize(("houses", "swapped"), [(5, True), (4, False), (6, False)])
def test_tyrell_and_greyjoy_swap_at_court_only_with_five_houses(houses, swapped):
    usual, tracks = (Play(houses=houses, court_swap=wanted).game.tracks for wanted in (False, True))
    assert tracks == usual | ({"court": ["lannister", "stark", "baratheon", "tyrell", "greyjoy"]} if swapped else {})


def test_nothing_marches_or_retreats_into_a_closed_area():
    closed = on_five(areas={"harrenhal": {"closed": True}, "kings-landing": {"closed": True}})
    play = action({"blackwater": "stark F march"}, box=closed)
    assert "kings-landing" not in play.game.neutrals
    with refused("area-closed"):
        play.march("blackwater", harrenhal="F")
    play = battle("stark KK", "lannister F", box=closed).cards("eddard-stark", "kevan-lannister")
    assert play.offered == {"crackclaw-point", "reach", "searoad-marches"}


def test_new_game_leaves_out_a_house_whose_home_is_closed():
    closed = on_five(areas={"highgarden": {"closed": True}})
    form = set_up_form(closed)
    assert set(form.read([]).options.houses) == {"baratheon", "lannister", "stark", "greyjoy"}
    assert form.problem(form.tap([], "players", "5")).kind == "start-is-closed"


def revealed():
    return battle("stark F", "lannister FF", box=awkward()).cards("eddard-stark", "kevan-lannister")


def test_typed_text_waits_for_the_table_whose_change_decides_the_battle():
    assert revealed().fill().victor == "stark"
    play = revealed()
    assert (play.asked, play.told("battle-won")) == (["anybody: apply-text"], [])
    play.correct("battle", "defender.extra-strength", 2).fill()
    assert (play.totals, play.victor) == ((4, 5), "lannister")


def test_typed_text_can_be_put_off_until_after_the_result():
    play = revealed().fill({"after-result": "yes"})
    while play.asked != ["anybody: apply-text"]:
        play.answer(play.prompt().options[0])
    assert play.victor == "stark"
    assert len(play.fill().told("text-applied")) == 1
