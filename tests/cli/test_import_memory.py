"""Whatever the file, importing it fits in 400 MB of address space."""

import gzip
import io
import json
import os
import subprocess
import sys
import tracemalloc

import ijson
import pytest

from companion.live_games.tables import Tables
from companion.store import Store
from companion.store.json_stream import JsonStream
from tests.live_games.playing import started, unpacked

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400_000_000, 400_000_000))
from companion.cli import main
sys.exit(main(sys.argv[1:]))
"""
OPENING = b'{"app":"agot-companion","format":1,'
BOMBS = {
    "tiny actions": (b'"actions":[', b"{},", "action 0, no state"),
    "tiny notices": (b'"notices":[', b"{},", "notice 0"),
    "one endless action": (b'"actions":[[', b"[],", "larger than any game"),
    "one endless name": (b'"name":"', b"a,b", "larger than any game"),
    "one endless number": (b'"head":', b"123", "larger than any game"),
    "endless nesting": (b'"box":', b"[0,[", "larger than any game"),
    "endless keys": (b"", b'"a":1,"b":1,', "larger than any game"),
}


def imported(tmp_path, chunks, backend=ijson.backend):
    with gzip.open(file := tmp_path / "game.json.gz", "wb", 1) as packed:
        packed.writelines(chunks)
    command = [sys.executable, "-c", CAPPED, "import", str(file), "--data-dir", str(tmp_path)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"IJSON_BACKEND": backend})


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_small_file_that_unpacks_to_millions_of_things_is_refused_in_one_line(tmp_path, bomb):
    start, thing, cause = BOMBS[bomb]
    done = imported(tmp_path, [OPENING, start, *[thing * 1_000_000] * 13, b"0]}"], "python")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and cause in done.stderr


def test_a_game_three_times_the_usual_length_is_taken(tmp_path):
    table = started(Tables(Store(None)))
    table.correct("", "stark", ("power", "9"))
    data = unpacked(table.export(""))
    first, last = data["version"] + 1, data["actions"][-1]
    data["actions"] += [last | {"seq": last["seq"] + 1 + n, "version": first + n} for n in range(2000)]
    data |= {"head": len(data["actions"]) - 1, "version": first + 2000}
    done = imported(tmp_path, [json.dumps(data).encode()])
    assert (done.returncode, done.stdout) == (0, f"Imported as {table.code}\n")


@pytest.mark.parametrize("backend", [ijson.backend, "python"])
def test_what_has_been_read_is_not_held_on_to(backend, monkeypatch):
    monkeypatch.setattr(ijson, "basic_parse_coro", ijson.get_backend(backend).basic_parse_coro)
    file = io.BytesIO(gzip.compress(json.dumps({"a": ["x," * 50_000] * 100}).encode(), 1))
    tracemalloc.start()
    try:
        stream = JsonStream(file)
        assert [sum(map(len, stream.items())) for _ in stream.keys()] == [10_000_000]  # noqa: SIM118
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()
