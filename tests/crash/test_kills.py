import sqlite3
from contextlib import closing

import pytest

from tests.crash.kills import survive


def test_every_acknowledged_action_outlives_a_killed_server_and_none_counts_twice(tmp_path):
    counts = survive(tmp_path, kills=3, seed=1)
    assert counts["kills in play"] == 3 and counts["acknowledged actions"] and counts["acknowledged drafts"]


def test_a_lost_action_would_be_noticed(tmp_path):
    def lose_the_game(_counts):
        with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as connection:
            connection.executescript("DELETE FROM actions WHERE seq; UPDATE games SET head = 0")

    with pytest.raises(AssertionError, match="acknowledged and lost"):
        survive(tmp_path, kills=1, seed=1, report=lose_the_game)
