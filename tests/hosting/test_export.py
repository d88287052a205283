import gzip
import io
import json
import random
from dataclasses import replace
from functools import cache

import pytest

from companion.drafts import Draft
from companion.rules.events import Event, Malformed
from companion.store import AUTOMATIC, export
from companion.store.export import read_export
from companion.web import games
from tests.hosting.mutations import Mutator, meddled_export, refused_or_playable
from tests.hosting.playing import at_auction, bid, browser, on_disk, said, sealed, started, unpacked
from tests.soak.games import Mode

ALL = ("leaders", "wildling-cards", "ports", "one-time-orders")
MODES = [Mode(6, ALL, meddle=True), Mode(4, ALL, quick=True, meddle=True)]
meddled = cache(meddled_export)


@pytest.fixture
def table(hall):
    """Stark has bid 3, and Lannister's bid of 2 has been undone."""
    table = at_auction(hall)
    table.seat("baratheon", AUTOMATIC)
    bid(table, "stark", 3)
    bid(table, "lannister", 2)
    table.undo("lannister")
    table.keep_draft("lannister", Draft("half-made"))
    return table


def upload(client, file):
    return client.post("/import", data={"file": (io.BytesIO(file), "game.json.gz")})


def test_a_game_moves_with_its_history_secrets_and_undone_actions(table, elsewhere):
    moved = elsewhere.table(elsewhere.admit(read_export(table.export("stark")), "new-host"))
    assert (moved.now.game, moved.history()) == (table.now.game, table.history())
    assert moved.now.record == replace(table.now.record, host="new-host", epoch=table.now.record.epoch + 1)
    assert (moved.now.seats, moved.drafts) == ({"baratheon": AUTOMATIC}, {})
    moved.seat("stark", "new-phone")
    moved.redo("stark")
    assert sealed(moved.now.game) == {"stark": [3], "lannister": [2]}


def test_an_export_holds_no_device_and_no_draft(table):
    text = gzip.decompress(table.export("")).decode()
    assert [word for word in ("-phone", "laptop", "half-made") if word in text] == []


def test_only_an_export_with_secrets_in_it_is_announced(hall, table):
    finished = started(hall)
    for each in (table, finished):
        each.drop_to_quick("", False)
        each.correct("", "stark", "castles", "7")
        assert each.now.game.winners
        each.export("lannister")
    assert table.now.recent[-1].events == [Event("exported", "lannister")]
    assert finished.now.recent[-1].events[0].kind == "corrected"


def test_a_code_that_is_taken_or_impossible_is_replaced(hall, table):
    file, before = table.export(""), table.now
    odd = json.dumps(unpacked(file) | {"code": "../x"}).encode()
    codes = [hall.admit(read_export(each)) for each in (file, odd)]
    assert len({table.code, *codes}) == 3 and all(code.isalpha() for code in codes)
    assert hall.store.record(table.code) == before.record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_was_unpacked_and_saved_again_still_imports(table, encoding):
    file = table.export("")
    text = json.dumps(unpacked(file), indent=2).replace("\n", "\r\n")
    assert read_export(text.encode(encoding)) == read_export(file)


def edited(change):
    def edit(file):
        data = unpacked(file)
        change(data, data["actions"][data["head"]]["state"]["game"])
        return json.dumps(data).encode()

    return edit


BAD = {
    "empty": (lambda file: b"", "not a game exported"),
    "picture": (lambda file: b"\x89PNG\r\n\x1a\n\x00\xff", "not a game exported"),
    "other JSON": (lambda file: b'{"format": 1}', "not a game exported"),
    "deep JSON": (lambda file: b"[" * 200_000, "not a game exported"),
    "cut gzip": (lambda file: file[:-40], "cut short"),
    "cut JSON": (lambda file: gzip.decompress(file)[:-40], "cut short"),
    "newer file": (edited(lambda data, game: data.update(format=2, more=1)), "newer release"),
    "newer state": (edited(lambda data, game: data["actions"][1]["state"].update(format=99)), "newer release"),
    "unpacks too large": (lambda file: gzip.compress(b" " * (export.LARGEST_FILE + 1), 1), "at most 64 MB"),
    "too many actions": (edited(lambda data, game: data["actions"].extend([0] * 10_000)), "10000 actions"),
    "lost action": (edited(lambda data, game: data["actions"].pop(2)), "action 2, out of order"),
    "head": (edited(lambda data, game: data.update(head=99)), "actions are missing"),
    "name": (edited(lambda data, game: data.update(name="\ud800")), "name is not text"),
    "area": (edited(lambda data, game: game.update(tokens={"essos": "stark"})), "unknown land: 'essos'"),
    "type": (edited(lambda data, game: game["houses"]["stark"].update(power="5")), "power"),
    "bid": (edited(lambda data, game: game["houses"]["stark"].update(power=2)), "illegal sealed answer: stark"),
    "step": (edited(lambda data, game: game["steps"].insert(1, ["Decide", {"id": 1}])), "has no battle"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_with_its_cause(table, fault):
    spoil, cause = BAD[fault]
    with pytest.raises(Malformed) as refusal:
        read_export(spoil(table.export("")))
    assert cause in said(refusal)


@pytest.mark.parametrize("mode", MODES, ids=["mirrored", "quick"])
def test_whatever_a_meddling_table_reaches_can_be_imported_unchanged(elsewhere, mode):
    file = meddled(mode, 1)
    code = elsewhere.admit(read_export(file))
    assert unpacked(export.write_export(elsewhere.store, code))["actions"] == unpacked(file)["actions"]


@pytest.mark.parametrize("mode", MODES, ids=["mirrored", "quick"])
def test_a_mutated_export_is_refused_or_else_shows_and_plays(elsewhere, mode):
    mutator, client = Mutator(meddled(mode, 1), 1), browser(elsewhere)
    accepted = [refused_or_playable(elsewhere, client, mutator.mutated(), random.Random(seed)) for seed in range(50)]
    assert 5 < sum(accepted) < 45


def test_a_player_downloads_an_export_and_the_table_is_told_who(hall, table):
    phone = browser(hall, "192.168.1.20")
    version = table.now.record.version
    assert phone.post(f"/g/{table.code}/export").status_code == 403
    assert phone.get(f"/g/{table.code}/export").status_code == 405
    assert table.now.record.version == version
    phone.post(f"/g/{table.code}/play", data={"do": "sit", "house": "lannister", "sure": "yes"})
    response = phone.post(f"/g/{table.code}/export")
    assert response.headers["Content-Disposition"] == f'attachment; filename="agot-{table.code}.json.gz"'
    assert read_export(response.data).record.version == table.now.record.version
    assert "Lannister exported this game" in browser(hall).get(f"/g/{table.code}/table").text


def test_the_host_machine_exports_without_a_seat_and_hosts_what_it_imports(hall, table, elsewhere):
    file = gzip.decompress(browser(hall).post(f"/g/{table.code}/export").data)
    host = browser(elsewhere)
    assert upload(host, file + b" " * 100_000).location == f"/g/{table.code}/table"
    # Only the game's host may do this from another address and with no seat.
    assert host.post(f"/g/{table.code}/export", environ_base={"REMOTE_ADDR": "192.168.1.20"}).status_code == 200
    assert host.post(f"/g/{table.code}/table", data={"do": "x" * 100_000}).status_code == 413


def test_a_refused_upload_says_why_and_changes_nothing(hall, table, path, monkeypatch):
    file, host = table.export(""), browser(hall)
    before = on_disk(path)
    assert upload(browser(hall, "192.168.1.20"), file).status_code == 403
    monkeypatch.setattr(games, "LARGEST_UPLOAD", 100_000)
    for response, status, cause in (
        (upload(host, file[:-9]), 400, "cut short"),
        (host.post("/import"), 400, "not a game exported"),
        (upload(host, b" " * 100_001), 413, "at most 64 MB"),
    ):
        assert (response.status_code, cause in response.text) == (status, True)
    assert on_disk(path) == before
