import asyncio

from tests.bench import measures
from tests.bench.script import write_script
from tests.bench.stock import stock


def test_the_bench_plays_on_real_servers_and_notices_a_lost_action(tmp_path):
    script = write_script(tmp_path / "script.sqlite3", "smoke", most_moves=10)
    figures = asyncio.run(measures.whole_game(tmp_path / "game", script, ["en"]))
    assert figures["first_load_kb"][0] > figures["update_kb"][0] > 0
    assert "9 actions" in figures["fanout_ratio"][1]

    errors, detail = asyncio.run(measures.club(tmp_path / "club", script, ["en"], games=2))["club_errors"]
    assert (errors, detail.partition(",")[0]) == (0, "18 actions")

    (code,) = stock(tmp_path / "short", script, [(7, 0)])
    assert measures.count_lost(script, tmp_path / "short", code, 1, 10) == 3
