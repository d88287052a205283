"""Games played through the pages. Each starts late, to stay quick; `tests.web.evening` plays them from turn 1."""

import pytest

from tests.rules.standard import BOX
from tests.web import wording
from tests.web.evening import MODES, Evening
from tests.web.lan import EVERY_OPTION


@pytest.mark.parametrize("mode", MODES)
def test_a_game_is_played_to_its_end_by_tapping_what_the_pages_offer(lan, mode):
    evening = Evening(lan, "quick", looking=0.15, first_turn=BOX.turns - 1, **MODES[mode]).play()
    assert evening.party.game.winners
    assert not evening.faults
    assert ("meddling" in MODES[mode]) == bool(evening.seen["correct"])


def _reachable(party, device):
    """Every page that links lead to from a game's screens, but for the editors of most areas."""
    alike = {party.url(f"map?edit={area}") for area in party.game.board if area not in ("pyke", "port-of-pyke")}
    pending, seen = [*party.views(), party.url("chronicle")], set()
    while pending:
        url = pending.pop()
        # A sheet is the same over any screen.
        key = url.partition("?")[2] or url
        if key not in seen and url not in alike:
            seen.add(key)
            yield (page := device.get(url))
            pending += [link for link in page.links if link.startswith((party.url(""), "/rules?with="))]


@pytest.mark.parametrize("option", [*EVERY_OPTION, "six", "any"])
def test_a_game_without_an_option_shows_no_trace_of_it(lan, option):
    options = {each: option not in (each, "any") for each in EVERY_OPTION}
    party = lan.party(5 if option in ("six", "any") else 6, **options)
    party.creator.tap(party.creator.get(party.url("table")).button(tap="answer:start"))
    rules = [f"more?rule={passage}" for passage in wording.PASSAGES]
    pages = [*_reachable(party, party.phones["stark"]), *(party.creator.get(party.url(each)) for each in rules)]
    assert {fault: page.url for page in pages for fault in wording.faults(page, party.game.options)} == {}


def test_the_check_for_traces_finds_each_option_where_it_is_on(lan):
    party = lan.party(6, **EVERY_OPTION)
    text = " ".join(
        party.creator.get(party.url(each)).text for each in ("houses", "map", "more?edit=stark", "more?ask=odds")
    )
    assert [option for option, trace in wording.TRACES.items() if not trace.search(text)] == []


@pytest.mark.parametrize("url", ["/", "/new", "/rules", "/calculator", "/nowhere", "/g/ZZZZZ"])
def test_pages_without_a_game_show_no_raw_id(lan, url):
    lan.party()
    assert wording.faults(lan.host().get(url)) == []
