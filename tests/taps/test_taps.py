import json

from tests.taps.__main__ import TARGETS, main


def test_a_short_run_counts_every_figure_and_preparing_saves_taps(capsys, monkeypatch):
    monkeypatch.setattr("tests.taps.__main__.QUICK_RUNS_A_GAME", 3)
    main(["--games", "1", "--turns", "1", "--json"])
    figures = json.loads(capsys.readouterr().out)
    assert figures.keys() == TARGETS.keys() and 0 < figures["waited_ratio"] < 0.8
    # Draw, two grids of counts, one list of tasks, six houses ready, the turn's end, and its count of castles.
    assert figures["quick_turn_taps"] == 12
    assert 9 <= figures["quick_battle_taps"] <= 11
