"""Answers that are not answers, and saves that are not saves."""

import json

import pytest
from cattrs import BaseValidationError

from companion.rules.core.prompts import Choice
from companion.rules.saving import dump_events, dump_game, load_events
from tests.rules.play import Play, action, battle, planning, refused, westeros
from tests.rules.standard import load_game

FROM = Choice("from", "twins")


@pytest.mark.parametrize("answer", [[], [Choice("number"), Choice("number", count=1)]])
def test_a_pick_takes_exactly_one_option(answer):
    with refused("pick-one"):
        westeros("clash-of-kings").answer(*answer)


def test_a_house_cannot_lose_units_that_it_does_not_have():
    with refused("not-offered"):
        battle("stark FK", "lannister KK").cards("catelyn-stark", "kevan-lannister").units("S")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ([], "march-one-area"),
        ([FROM, Choice("from", "karhold")], "march-one-area"),
        ([FROM, Choice("footman", "karhold", "winterfell")], "march-one-area"),
        ([Choice("from", "pyke")], "not-offered"),
        ([FROM, Choice("footman", "twins", "essos")], "not-offered"),
        ([FROM, Choice("knight", "twins", "fingers")], "not-that-many-units"),
        ([FROM, *[Choice("token", "twins", "twins")] * 2], "not-offered"),
        ([FROM, Choice("cross", "twins", "fingers")], "nobody-crosses"),
        ([Choice("from", "karhold"), Choice("footman", "karhold", "winterfell")], "routed-cannot-march"),
    ],
)
def test_a_malformed_march_is_refused(answer, reason):
    with refused(reason):
        action({"twins": "stark F forced-march", "karhold": "stark f march"}, one_time_orders=True).answer(*answer)


def test_a_refused_order_does_not_keep_earlier_refusals_alive():
    play = planning()
    for _ in range(20):
        with refused("no-consolidating-at-sea"):
            play.orders("stark", shivering_sea="consolidate")
    frames, trace = 0, play.prompt("stark").closed[Choice("consolidate", "shivering-sea")].__traceback__
    while trace:
        frames, trace = frames + 1, trace.tb_next
    assert frames < 20


def test_a_game_saved_in_the_middle_of_a_battle_plays_on_and_its_events_survive_too():
    play = battle("stark K robb", "lannister F").cards("eddard-stark")
    play.game = load_game(json.loads(json.dumps(dump_game(play.game))))
    assert play.cards("vargo-hoat").totals == (6, 1)
    assert load_events(json.loads(json.dumps(dump_events(play.events)))) == play.events


@pytest.mark.parametrize("change", [{"turn": "2"}, {"blade_used": 1}, {"bans": "rains"}, {"bans": [1]}, {"dragons": 3}])
def test_a_save_is_never_coerced(change):
    saved = dump_game(Play().game)
    saved["game"] |= change
    with pytest.raises(BaseValidationError):
        load_game(saved)


def test_a_save_in_another_format_is_refused():
    with pytest.raises(ValueError, match="format"):
        load_game(dump_game(Play().game) | {"format": 99})
