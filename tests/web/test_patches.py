"""An open page is sent only the parts that it lacks."""

import json
import zlib
from contextlib import closing

import pytest

from companion.web.game import live, patches
from companion.web.game.patches import PAGES_KEPT, Window
from tests.bench.device import Window as Script
from tests.web.moments import SECRETS, choose_secretly, position
from tests.web.test_secrecy import parallel

AS_THE_SCRIPT = {"HX-Request": "true"}


class OpenPage:
    def __init__(self, device, party, screen="play"):
        self.device, self.party, self.url, self.script = device, party, party.url(screen), Script("one")

    def fetch(self):
        holding = f"{self.script.name}.{self.script.held}"
        return self.device.get(self.url, Holding=holding, **AS_THE_SCRIPT).html

    def listen(self, **headers):
        return closing(self.device.get(self.party.url(f"live?window={self.script.name}"), **headers).response)

    def apply(self, message):
        return self.script.patched(json.loads(message[message.index("{") :]))

    @property
    def afresh(self):
        return self.device.get(self.url, **AS_THE_SCRIPT).html


@pytest.mark.parametrize("screen", ["play", "table", "houses?show=stark"])
def test_the_streams_patch_makes_the_page_that_a_fresh_load_gives_in_its_language(lan, screen):
    party = lan.party(game=position("auction"))
    party.phones["lannister"].client.set_cookie("language", "ja")
    page = OpenPage(party.phones["lannister"], party, screen)
    assert page.apply(whole := page.fetch()) == page.afresh
    with page.listen(**{"Accept-Encoding": "gzip"}) as stream:
        messages = map(bytes.decode, map(zlib.decompressobj(31).decompress, stream.iter_encoded()))
        assert next(messages) == f"data: {party.now.stamp}\n\n"
        party.send("stark", "answer:number~~~3")
        assert page.apply(update := next(messages)) == page.afresh
        assert len(update) < len(whole) / 2 and "スターク" in page.afresh


def test_a_window_that_the_host_has_forgotten_gets_its_whole_page(lan, monkeypatch):
    monkeypatch.setattr(patches, "MOST_WINDOWS", 1)
    party = lan.party(3)
    page = OpenPage(party.phones["stark"], party)
    page.apply(page.fetch())
    assert json.loads(page.fetch())["from"] == page.script.held
    OpenPage(lan.guest(), party).fetch()
    assert json.loads(again := page.fetch())["from"] == "" and page.apply(again) == page.afresh


def test_a_patch_can_start_from_any_of_the_last_few_pages():
    window = Window()
    names = [json.loads(window.patch(["<main>same", f"<form>{n}"], ""))["to"] for n in range(PAGES_KEPT + 1)]
    assert json.loads(window.patch(["<main>same", "<form>new"], names[1]))["parts"] == [[0, 1], "<form>new"]
    assert json.loads(window.patch(["<main>same", "<form>new"], names[0]))["parts"] == ["<main>same", "<form>new"]


def test_another_device_learns_nothing_by_naming_a_window_and_its_page(lan):
    party = lan.party(game=position(SECRETS["bid"].phase))
    choose_secretly(party, SECRETS["bid"].one, sealed=False)
    own, rival = (OpenPage(party.phones[house], party) for house in ("stark", "lannister"))
    own.apply(own.fetch())
    rival.script.held = own.script.held
    assert json.loads(patch := rival.fetch())["from"] == "" and rival.apply(patch) == rival.afresh


@pytest.mark.parametrize("kind", SECRETS)
def test_a_secret_changes_no_byte_of_a_rivals_patches(kind):
    received = []
    for party in parallel(SECRETS[kind], sealed=True):
        page = OpenPage(party.phones["lannister"], party)
        first = page.fetch()
        with page.listen() as stream:
            messages = stream.iter_encoded()
            next(messages)
            party.table.correct("", "game", ("wildlings", "12"))
            received.append([first, next(messages)])
    assert received[0] == received[1] and b'"parts"' in received[0][1]


def test_a_tap_draws_the_others_updates_and_one_that_fails_holds_nobody_up(lan, monkeypatch):
    party, woken = lan.party(game=position("auction")), []
    page = OpenPage(party.phones["lannister"], party)
    page.apply(page.fetch())
    with page.listen() as stream:
        messages = stream.iter_encoded()
        next(messages)
        party.send("stark", "answer:number~~~3")
        monkeypatch.setattr(live, "update_for", lambda *_: 1 / 0)
        assert page.apply(next(messages).decode()) == page.afresh
        monkeypatch.setattr(party.table, "wake", lambda: woken.append(party.now.stamp))
        with pytest.raises(ZeroDivisionError):
            party.send("baratheon", "answer:number~~~2")
        assert woken == [party.now.stamp]
