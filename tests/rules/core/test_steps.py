"""What every kind of step must keep to, so that none can be forgotten."""

import dataclasses
import typing

import pytest

from companion.rules import engine
from companion.rules.core.events import Event
from companion.rules.core.kinds import FILLED
from companion.rules.core.state import Step
from companion.rules.integrity.stack import field_types
from tests.rules.play import Play
from tests.soak.games import Mode, Playthrough


def undescribed(kind):
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Annotated:
        return undescribed(inner[0]) if inner[1] == FILLED else []
    if origin is typing.Literal or kind in (bool, type(None), Event, Step):
        return []
    if dataclasses.is_dataclass(kind):
        inner = field_types(kind).values()
    elif not origin:
        return [kind]
    return [plain for each in inner for plain in undescribed(each)]


def test_every_field_of_every_step_says_what_it_holds():
    assert {name: found for name, kind in Step.kinds.items() if (found := undescribed(kind))} == {}


def test_a_plain_field_would_be_noticed():
    class Careless(Step):
        areas: list[str]

    assert undescribed(Careless) == [str]


def test_a_step_with_no_stored_name_fails_as_soon_as_it_is_played():
    class Nameless(Step):
        pass

    with pytest.raises(AssertionError, match="Nameless has no stored name"):
        Play().game.then(Nameless())


@pytest.mark.parametrize("quick", [False, True])
def test_asking_for_the_prompts_changes_nothing(monkeypatch, quick):
    def watched(game, real=engine.open_prompts):
        before, prompts = engine.clone(game), real(game)
        assert game == before
        return prompts

    monkeypatch.setattr(engine, "open_prompts", watched)
    assert Playthrough(Mode(6, ("leaders", "wildling-cards"), quick), 1).play() == ""
