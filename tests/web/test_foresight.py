"""The answers that a phone is sent before its player taps an order token."""

import json
import re
from copy import copy

import pytest

from tests.rules.play import planning
from tests.web.lan import Lan
from tests.web.moments import SECRETS, choose_secretly, position
from tests.web.test_patches import OpenPage

OPEN_TOKEN = re.compile(r'value="(add:[\w-]+~[\w-]+)"(?![^>]*data-closed)')
POSITIONS = {
    "the first area": (lambda: position("planning"), []),
    "a token used up": (lambda: position("planning"), ["add:march~winterfell"]),
    "the last area": (lambda: planning({"winterfell": "stark F robb"}, houses=3, leaders=True).game, []),
    "changing a sealed order": (
        lambda: position("planning"),
        ["add:hold-territory", "forgo", "uncover", "area:winterfell"],
    ),
    "quick mode": (lambda: position("quick-planning"), ["area:karhold"]),
}


def foresight(party, house="stark"):
    return json.loads(party.phones[house].get(party.url("foresight")).html)


@pytest.mark.parametrize("shared", [False, True], ids=["own phone", "shared phone"])
@pytest.mark.parametrize("moment", POSITIONS)
def test_each_open_token_is_foreseen_to_give_the_page_that_tapping_it_gives(moment, shared):
    game, taps = POSITIONS[moment]

    def drafting():
        party = Lan().party(game=game(), shared=shared)
        party.phones["stark"].client.set_cookie("language", "fr")
        choose_secretly(party, taps, sealed=False)
        return party

    page = OpenPage((party := drafting()).phones["stark"], party)
    offered, before = OPEN_TOKEN.findall(page.apply(page.fetch())), party.lan.saved()
    foreseen = foresight(party)
    assert party.lan.saved() == before
    assert foreseen["from"] == page.script.held and list(foreseen["taps"]) == offered and len(offered) > 5
    for tap, parts in foreseen["taps"].items():
        assert copy(page.script).patched({"to": "", "parts": parts}) == drafting().send("stark", tap).html, tap


def test_nothing_is_foreseen_of_orders_that_are_covered(lan):
    party = lan.party(game=position("planning"))
    choose_secretly(party, SECRETS["orders"].one, sealed=True)
    assert foresight(party)["taps"] == {}


def test_nothing_is_foreseen_on_a_shared_phone_until_its_player_opens_the_orders(lan):
    party = lan.party(game=position("planning"), shared=True)
    assert foresight(party)["taps"] == {}
    party.send("stark", "uncover")
    assert "add:raid~winterfell" in foresight(party)["taps"]


@pytest.mark.parametrize("phase", ["set-up", "auction", "march", "quick-ready", "over"])
def test_nothing_is_foreseen_without_order_tokens(lan, phase):
    assert foresight(lan.party(game=position(phase)))["taps"] == {}
