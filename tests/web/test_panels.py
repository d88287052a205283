"""A panel is drawn again when what it shows changes, and only then."""

import pytest
from jinja2 import Template

from companion.automatic import choose
from companion.web.game import panels
from tests.web.moments import position

SCREENS = ("play", "table", "map", "houses", "log", "more?ask=odds", "more?ask=census")


def check_fresh(party):
    """Every screen, from the panels that were kept and from none."""
    phone = party.phones["stark"]
    kept = [phone.get(party.url(screen)).html for screen in SCREENS]
    del panels._latest[party.table]
    party.now._kept.clear()
    assert kept == [phone.get(party.url(screen)).html for screen in SCREENS]


@pytest.mark.parametrize("quick", [False, True])
def test_kept_panels_are_as_fresh_ones_through_a_game(lan, quick):
    party = lan.party(3, leaders=True, ports=True, wildling_cards=True, quick=quick)
    for move in range(50):
        prompt = next(each for each in party.now.prompts if each.awaited)
        party.table.answer(prompt.house, prompt.id, choose(party.game, prompt))
        check_fresh(party)
        for rewind in (party.table.undo, party.table.redo) if move % 20 == 19 else ():
            rewind("stark")
            check_fresh(party)
    assert party.game.turn > 1


def test_bids_are_shown_in_their_new_order_once_a_tie_is_broken(lan):
    party = lan.party(game=position("auction"))
    for house in party.game.houses:
        party.send(house, "answer:number~~~1")
    check_fresh(party)
    before, tie = list(party.game.last_reveal.amounts), party.now.prompts[0]
    party.table.answer(tie.house, tie.id, sorted(tie.options, key=lambda each: -before.index(each.what)))
    assert list(party.game.last_reveal.amounts) == before[::-1]
    check_fresh(party)


def test_a_correction_draws_only_the_panels_that_it_changes(lan, monkeypatch):
    party, drawn, render = lan.party(game=position("march")), [], Template.render
    phone = party.phones["lannister"]
    assert 'class="pieces"' in phone.get(party.url()).html
    monkeypatch.setattr(Template, "render", lambda self, *a, **k: drawn.append(self.name) or render(self, *a, **k))
    party.table.correct("", "game", ("wildlings", "12"))
    phone.get(party.url())
    assert sorted(drawn) == ["panels/announcement.html", "panels/latest.html", "panels/turn.html", "screens/play.html"]


def test_a_panel_that_is_kept_in_one_language_is_drawn_for_the_next(lan):
    party = lan.party(game=position("march"))
    english, french = party.phones["stark"], party.phones["lannister"]
    french.client.set_cookie("language", "fr")
    assert "Tour 1/" in french.get(party.url()).html
    party.table.correct("", "game", ("turn", "4"))
    assert "Turn 4 of" in english.get(party.url()).html
    party.table.touch()
    assert "Tour 4/" in french.get(party.url()).html


def test_a_panel_that_does_not_exist_is_named():
    with pytest.raises(LookupError, match="has no hams"):
        panels.slot("hams")


def test_a_typed_name_cannot_call_up_a_panel(lan):
    party = lan.party(3, name="\0<panel hands>\0")
    assert "&lt;panel hands&gt;" in (html := party.creator.get(party.url("table")).html) and "holdings" not in html
