"""One device that holds several seats."""

import pytest

from companion.rules.core.events import Event
from tests.web.moments import position

LIVE = {"HX-Request": "true"}


@pytest.mark.parametrize(
    ("screen", "headers", "stays"), [("play", LIVE, True), ("map", LIVE, False), ("play", {}, False)]
)
def test_an_open_secret_survives_an_update_but_not_another_tab_or_a_reload(lan, screen, headers, stays):
    party = lan.party(game=position("auction"), shared=True)
    phone = party.phones["stark"]
    party.send("stark", "uncover")
    party.send("stark", "add:number~~~3")
    phone.get(party.url(screen), **headers)
    assert ('aria-pressed="true">3<' in phone.get(party.url(), **LIVE).html) == stays


def test_a_stray_tap_cannot_open_a_covered_secret(lan):
    page = lan.party(game=position("auction"), shared=True).send("stark", "add:number~~~3")
    assert page.says(Event("secret-covered")) and 'id="prompt"' not in page.html


def test_without_scripts_a_secret_opens_for_its_player_and_a_reload_covers_it(lan):
    party = lan.party(game=position("auction"), shared=True)
    phone = party.phones["stark"]
    tap = phone.get(party.url()).button(tap="uncover")
    address = phone.open("POST", tap.url, data=tap.fields).response.location
    assert ['id="prompt"' in phone.get(address).html for _ in range(2)] == [True, False]


def test_a_new_device_takes_all_of_the_old_ones_seats_at_once(lan):
    party, new = lan.party(game=position("auction"), shared=True), lan.guest()
    party.table.seat("baratheon", lan.guest().id)
    assert new.tap(new.get(party.url("play?seat=stark")).button(along="yes")).status == 200
    assert party.now.houses_of(new.id) == ["lannister", "stark"]


@pytest.fixture
def counting(lan):
    party = lan.party(game=position("quick-action"), shared=True)
    phone = party.phones["stark"]
    phone.tap(phone.get(party.url()).button(tap="answer:end-turn"))
    return party


def test_all_its_houses_count_on_one_screen_and_confirm_once(counting):
    phone, stark = counting.phones["stark"], counting.ticket(counting.prompt("stark"))
    page = phone.tap(phone.get(counting.url()).button(ticket=stark, tap="field:castles:3"))
    confirm = page.button(do="counts")
    assert phone.tap(confirm).status == 200
    assert {name: house.tally.castles for name, house in counting.game.houses.items()} == {
        "baratheon": 1,
        "lannister": 1,
        "stark": 3,
    }
    assert phone.tap(confirm).says(Event("question-closed"))


def test_no_other_device_confirms_its_counts(counting):
    confirm = counting.phones["stark"].get(counting.url()).button(do="counts")
    before = counting.lan.saved()
    assert [device.tap(confirm).status for device in (counting.creator, counting.lan.guest())] == [409, 422]
    assert counting.lan.saved() == before
