import pytest

from companion.hosting import steward as stewards
from companion.hosting.steward import MOVE_PAUSE, REVEAL_PAUSE, SECRET_PAUSE, UNWATCHED_SECONDS, Steward
from companion.rules.events import Event
from companion.rules.prompts import Choice
from companion.rules.state import Options
from companion.store import AUTOMATIC
from tests.hosting.playing import THREE, awaited, move, started


def leave(table, *houses):
    for house in houses:
        table.seat(house, AUTOMATIC)
    return table


def waits(steward, clock, seconds):
    """Whether the next move comes after just that long."""
    clock.time += seconds - 0.05
    early = steward.tick()
    clock.time += 0.1
    return not early and steward.tick()


def test_secrets_come_quickly_and_a_reveal_is_left_to_be_read(hall, clock):
    table, steward = leave(started(hall), *THREE), Steward(hall)
    assert all(waits(steward, clock, SECRET_PAUSE) for _ in THREE)
    assert table.now.game.orders
    assert waits(steward, clock, REVEAL_PAUSE)
    assert waits(steward, clock, MOVE_PAUSE)


def test_the_pace_scales_every_pause(hall, clock):
    leave(started(hall), "stark")
    assert waits(Steward(hall, pace=10), clock, 10 * SECRET_PAUSE)


def test_a_clock_set_back_does_not_stall_the_game(hall, clock):
    leave(started(hall), "stark")
    clock.time -= 3600
    assert Steward(hall).tick()


def test_the_steward_never_answers_for_a_person(hall):
    table, steward = leave(started(hall), "lannister", "baratheon"), Steward(hall, pace=0)
    assert [steward.tick() for _ in range(3)] == [True, True, False]
    assert [prompt.house for prompt in awaited(table)] == ["stark"]


def test_a_question_for_anybody_is_left_to_people_while_there_are_any(hall):
    table = hall.create(Options(list(THREE), physical_decks=True))
    table.correct("", "game", ("turn", "2"))
    table.answer("", table.now.prompts[0].id, [Choice("start-westeros")])
    table, steward = leave(table, "lannister", "baratheon"), Steward(hall, pace=0)
    assert not steward.tick()
    leave(table, "stark")
    assert steward.tick()


def test_automatic_players_never_start_a_game(hall):
    table = leave(hall.create(Options(list(THREE))), *THREE)
    assert not Steward(hall, pace=0).tick() and table.now.game.phase == "set-up"


def test_a_game_that_nobody_watches_stands_still(hall, clock):
    table, steward = leave(started(hall), *THREE), Steward(hall)
    clock.time += UNWATCHED_SECONDS + 1
    assert not steward.tick()
    hall.table(table.code)
    assert steward.tick()


def test_after_an_undo_people_go_first_so_that_redo_stays_possible(hall):
    table, steward = leave(started(hall), "lannister"), Steward(hall, pace=0)
    move(table, "stark")
    assert steward.tick()
    table.undo("stark")
    assert not steward.tick()
    move(table, "stark")
    assert steward.tick()


def test_a_fault_in_one_game_is_logged_once_and_stops_no_other(hall, monkeypatch, caplog):
    stuck, other = leave(started(hall, seed="stuck"), "stark"), leave(started(hall), "stark")
    choose, steward = stewards.choose, Steward(hall, pace=0)
    monkeypatch.setattr(
        stewards, "choose", lambda game, prompt: 1 / 0 if game.seed == "stuck" else choose(game, prompt)
    )
    assert [steward.tick() for _ in range(3)] == [True, False, False]
    assert (len(awaited(stuck)), len(awaited(other)), len(caplog.records)) == (3, 2, 1)


def test_a_move_that_could_not_be_saved_is_tried_again(hall, clock):
    leave(started(hall), "stark")
    steward = Steward(hall, pace=0)
    hall.store.db.execute("PRAGMA query_only = ON")
    assert not steward.tick()
    hall.store.db.execute("PRAGMA query_only = OFF")
    assert waits(steward, clock, stewards.RETRY_SECONDS)


@pytest.mark.parametrize("ticks_before", [0, 1])
def test_an_export_by_another_process_reaches_the_table_unasked(hall, connect, ticks_before):
    table, steward = started(hall), Steward(hall)
    for _ in range(ticks_before):
        steward.tick()
    connect().table(table.code).export("")
    steward.tick()
    assert table.now.recent[-1].events == [Event("exported")]
