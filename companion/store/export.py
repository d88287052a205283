"""A whole game as one file. docs/storage.md describes it."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from cattrs import BaseValidationError, transform_error

from companion import __version__
from companion.rules.events import Event, Malformed
from companion.rules.integrity import Unsound, check_events, check_game, check_same_box, check_standings, is_id, require
from companion.rules.saving import dump_events, load_game
from companion.rules.state import Game
from companion.rules.strict import strict_converter
from companion.store.database import Store, decoding, is_newer, pack
from companion.store.records import AUTOMATIC, LONGEST_NAME, Action, GameRecord, Notice

APP = "agot-companion"
# Of the file's own layout. Each state inside it has a format of its own.
EXPORT_FORMAT = 1
MEGABYTES = 64
LARGEST_FILE = MEGABYTES * 1024 * 1024
MOST_ACTIONS = 10_000
MOST_VERSIONS = 1_000_000_000
LATEST_TIME = 32_000_000_000
KINDS = ("answer", "correction", "skip", "quick-mode")


@dataclass
class Heading:
    app: str
    format: int
    release: str
    code: str
    name: str
    created: float
    head: int
    version: int
    epoch: int
    automatic: list[str]
    notices: list[Notice]


@dataclass
class Imported:
    record: GameRecord
    # Each with its packed state.
    actions: list[tuple[Action, bytes]]
    notices: list[Notice]
    automatic: list[str]


def _time(value: Any, _: type) -> float:
    if type(value) not in (int, float) or not 0 <= value < LATEST_TIME:
        raise ValueError("not a time")
    return float(value)


_converter = strict_converter()
_converter.register_structure_hook(float, _time)


def file_name(code: str) -> str:
    return f"agot-{code}.json.gz"


def too_large() -> Malformed:
    return Malformed("import-too-large", count=MEGABYTES, total=MOST_ACTIONS)


def _unclosed(value: dict[str, Any]) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode().removesuffix(b"}")


def write_export(store: Store, code: str) -> bytes:
    """Gzipped JSON with an action a line. States are copied as they are stored, one at a time, to spare memory."""
    with store.reading():
        if not (record := store.record(code)):
            raise Malformed("question-closed")
        states, notices, seats = store.packed_states(code), store.notices(code), store.seats(code)
        actions = store.actions(code, 0, len(states))
    automatic = [house for house, device in seats.items() if device == AUTOMATIC]
    counters = record.head, record.version, record.epoch
    heading = Heading(APP, EXPORT_FORMAT, __version__, code, record.name, record.created, *counters, automatic, notices)
    packed = io.BytesIO()
    with decoding(), gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        file.write(_unclosed(_converter.unstructure(heading)) + b',"actions":[')
        for action, state in zip(actions, states, strict=True):
            fields = _unclosed(vars(action) | {"events": dump_events(action.events)})
            file.write(b"," * bool(action.seq) + b"\n" + fields + b',"state":' + zlib.decompress(state) + b"}")
        file.write(b"\n]}\n")
    return packed.getvalue()


def _parse(file: bytes) -> dict[str, Any]:
    try:
        if file.startswith(b"\x1f\x8b") and len(file) <= LARGEST_FILE:
            with gzip.GzipFile(fileobj=io.BytesIO(file)) as packed:
                file = packed.read(LARGEST_FILE + 1)
    except (OSError, EOFError, zlib.error):
        raise Malformed("import-incomplete") from None
    if len(file) > LARGEST_FILE:
        raise too_large()
    try:
        data = json.loads(file)
    except (ValueError, RecursionError):
        raise Malformed("import-incomplete" if APP.encode() in file[:100] else "import-not-a-game") from None
    if not isinstance(data, dict) or data.get("app") != APP:
        raise Malformed("import-not-a-game")
    if type(data.get("format")) is int and data["format"] > EXPORT_FORMAT:
        raise Malformed("import-newer")
    return data


@contextmanager
def _checking(place: str) -> Iterator[None]:
    try:
        yield
    except (Unsound, BaseValidationError, LookupError, TypeError, ValueError, RecursionError) as error:
        cause = str(error) if isinstance(error, Unsound) else transform_error(error)[0].removesuffix(" @ $")
        # It may quote the file.
        shown = ascii(cause.replace("@ $.", "at "))[1:-1][:160]
        raise Malformed("import-damaged", what=f"{place}, {shown}") from None


def _check_action(action: Action, seq: int, game: Game, earlier_version: int) -> None:
    require(action.seq == seq and action.version > earlier_version, "out of order")
    require(action.actor in ("", *game.houses), "unknown house", action.actor)
    require(action.turn == game.turn and all(map(is_id, action.request)), "does not match its state")
    if seq:
        require(action.kind in KINDS and action.events, "no kind or no events")
        require(action.request or action.kind != "answer", "an answer to no question")
    else:
        require(action.kind == "set-up" and not action.automatic and not action.events, "not the set-up")
    check_events(game, action.events)


def _check_heading(heading: Heading, versions: list[int], game: Game) -> None:
    require(len(heading.name) <= LONGEST_NAME, "the name is too long")
    require(heading.name.encode(errors="replace").decode() == heading.name, "the name is not text")
    require(set(heading.automatic) <= set(game.houses), "unknown automatic house")
    versions = versions + [notice.version for notice in heading.notices]
    require(len(set(versions)) == len(versions) and min(versions) >= 0, "a version is used twice")
    require(max(versions) <= heading.version < MOST_VERSIONS, "bad version")
    require(0 <= heading.epoch < MOST_VERSIONS, "bad epoch")
    events: list[list[Event]] = [notice.events for notice in heading.notices]
    require(all(events), "an empty notice")
    check_events(game, [event for each in events for event in each])


def read_export(file: bytes) -> Imported:
    """Raises `Malformed` with the cause, unless every moment of the game can be shown and played on from."""
    data = _parse(file)
    with _checking("heading"):
        rows = data.pop("actions", None)
        heading = _converter.structure(data, Heading)
        require(heading.format == EXPORT_FORMAT, "unknown format")
        require(isinstance(rows, list) and 0 <= heading.head < len(rows), "actions are missing")
    if max(len(rows), len(heading.notices)) > MOST_ACTIONS:
        raise too_large()
    actions: list[tuple[Action, bytes]] = []
    standings: set[str] = set()
    for seq, row in enumerate(rows):
        with _checking(f"action {seq}"):
            require(isinstance(row, dict) and isinstance(row.get("state"), dict), "no state")
            if is_newer(state := row.pop("state")):
                raise Malformed("import-newer")
            action, game = _converter.structure(row, Action), load_game(state)
            if not seq:
                first = game
            check_same_box(first, game)
            check_game(game)
            _check_action(action, seq, game, actions[-1][0].version if actions else -1)
            check_standings(game, action.events, standings)
        actions.append((action, pack(game)))
        if seq == heading.head:
            now = game
    with _checking("heading"):
        _check_heading(heading, [action.version for action, _ in actions], now)
    # A new epoch, since a page from the old host may be ahead of the file.
    counters, listing = (heading.head, heading.version, heading.epoch + 1), (now.turn, list(now.houses), now.winners)
    record = GameRecord(heading.code, heading.name, "", heading.created, heading.created, *counters, *listing)
    return Imported(record, actions, heading.notices, heading.automatic)
