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


def test_every_device_adjusts_one_grid_of_counts_and_any_of_them_confirms_it_once(lan):
    party = lan.party(game=position("quick-action"))
    stark, lannister = party.phones["stark"], party.phones["lannister"]
    stark.tap(stark.get(party.url()).button(tap="answer:end-turn"))
    # Both pages are drawn before either tap.
    taps = {stark: "answer:count~~stark~3", lannister: "answer:count~~lannister~2"}
    for phone, tap in [(phone, phone.get(party.url()).button(tap=tap)) for phone, tap in taps.items()]:
        assert phone.tap(tap).status == 200
    confirm = party.creator.get(party.url("table")).button(tap="answer:confirm")
    assert lan.guest().tap(confirm).says(Event("not-seated")) and party.creator.tap(confirm).status == 200
    assert [house.tally.castles for house in party.game.houses.values()] == [1, 2, 3]
    assert stark.tap(confirm).says(Event("question-closed"))
