import gc
import weakref

import pytest

from companion.drafts import Draft
from companion.hosting import hall as halls
from companion.rules.events import Illegal, Late
from companion.rules.state import Options
from tests.hosting.playing import THREE, browser, move, on_disk, started


def test_an_idle_game_is_freed_and_opens_again_as_it_was(hall, clock):
    table = started(hall)
    code, before, held = table.code, table.now, weakref.ref(table)
    del table
    clock.time += halls.IDLE_SECONDS - 1
    hall.forget_idle()
    gc.collect()
    assert held()
    clock.time += 2
    hall.forget_idle()
    gc.collect()
    assert (held(), hall.open_tables()) == (None, [])
    assert hall.table(code).now == before


def test_a_game_never_has_two_tables(hall, clock):
    # As when a laptop sleeps with a stream open.
    streaming = started(hall)
    clock.time += 10 * halls.IDLE_SECONDS
    hall.forget_idle()
    assert hall.open_tables() == [streaming]
    assert hall.table(streaming.code) is streaming


def test_every_game_has_its_own_code_and_shuffle(hall):
    tables = [hall.create(Options(list(THREE))) for _ in range(5)]
    assert len({table.code for table in tables}) == len({table.now.game.seed for table in tables}) == 5


def test_the_number_of_games_and_the_length_of_a_name_are_limited(hall, monkeypatch):
    monkeypatch.setattr(halls, "MOST_GAMES", 1)
    with pytest.raises(Illegal, match="name-too-long"):
        hall.create(Options(list(THREE)), name="x" * 61)
    hall.create(Options(list(THREE)), name="x" * 60)
    with pytest.raises(Illegal, match="too-many-games"):
        hall.create(Options(list(THREE)))
    assert len(hall.store.records()) == 1


def test_deleting_a_game_removes_all_of_it_and_nothing_else(hall, path):
    started(hall)
    before, table = on_disk(path), started(hall)
    table.keep_draft("stark", Draft("any"))
    hall.delete(table.code)
    assert (on_disk(path), hall.table(table.code), table.closed) == (before, None, True)


def test_an_answer_on_its_way_to_a_deleted_game_is_late(hall):
    table = started(hall)
    hall.delete(table.code)
    with pytest.raises(Late):
        move(table)


def test_a_game_is_deleted_only_from_the_host_machine_and_after_confirmation(hall):
    code, host, guest = started(hall).code, browser(hall), browser(hall, "192.168.1.20")
    assert guest.post(f"/g/{code}/delete").status_code == 403
    assert "Delete this game?" in host.get(f"/g/{code}/delete").text
    assert hall.table(code)
    assert host.post(f"/g/{code}/delete").location == "/"
    assert host.get(f"/g/{code}/table").status_code == host.post(f"/g/{code}/delete").status_code == 404
