"""Named so that plain `tests/run` does not collect it: `tests/run engines` does."""

import time

import pytest

from companion.automatic import choose
from companion.rules.core.prompts import Choice
from tests.browser import answering
from tests.browser.devices import REFUSAL
from tests.browser.host import Host
from tests.browser.room import Room
from tests.engines.drivers import ENGINES
from tests.engines.phone import Phone
from tests.rules.play import westeros

PATIENCE_SECONDS = 120


@pytest.fixture
def room(tmp_path):
    host = Host(tmp_path)
    host.start()
    yield Room(None, host)
    host.stop()


@pytest.fixture(params=ENGINES)
def phone(request, room, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    driver = ENGINES[request.param](room.host.port)
    try:
        phone = Phone(driver, room.host.url).open("/")
        assert phone.has("#old-browser[hidden]") and not driver.execute_script("return isSecureContext")
        yield phone
        assert phone.errors == []
    finally:
        driver.quit()


def test_a_practice_turn_is_played_by_tapping(room, phone):
    phone.follow('[action="/practice"] button')
    phone.follow('[name=edition][value="1"]')
    room.code = phone.attribute("#game", "data-game").rpartition("/")[2]
    deadline = time.monotonic() + PATIENCE_SECONDS
    while room.game.turn == 1:
        assert time.monotonic() < deadline, f"the turn is stuck on {room.asked}"
        now = room.table.now
        phone.run("reached", now.record.version)
        if phone.has("#result"):
            phone.tap("#result button.primary")
        elif prompt := next((each for each in now.prompts if each.house in ("stark", "") and each.awaited), None):
            answering.enter(phone, prompt, choose(now.game, prompt))
            assert not phone.has(REFUSAL)
            phone.tap('nav [href="map"]').tap('nav [href="play"]')
    assert phone.map_taps and any(event.house == "stark" for event in room.told("marched"))


def test_a_shared_phone_bids_for_three_houses_and_hands_over_between_them(room, phone):
    room.stage(westeros("last-days-of-summer", "clash-of-kings", houses=3))
    phone.open(f"/g/{room.code}").tap('button[value="all-free"]')
    bids = {"baratheon": 1, "lannister": 3, "stark": 2}
    for house, bid in bids.items():
        assert phone.has(f"#hand-over[data-house={house}]") and not phone.has("#prompt")
        answering.enter(phone, room.prompt(house), [Choice("number", count=bid)])
        phone.tap_again()
    assert room.told("bids")[0].amounts == bids
