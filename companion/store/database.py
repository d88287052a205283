"""Reads and writes games through one connection behind one lock."""

import json
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from companion.rules.events import Refused
from companion.rules.saving import dump_events, dump_game, load_events, load_game
from companion.rules.state import Game
from companion.store.records import Action, GameRecord, Notice
from companion.store.schema import migrations

ACTION_COLUMNS = "seq, version, at, since, actor, automatic, turn, kind, request, events"


class StoreError(Exception):
    """The database cannot be used. The message is one line for the host."""


class SaveFailed(Refused):
    def __init__(self) -> None:
        super().__init__("save-failed")


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _pack(game: Game) -> bytes:
    return zlib.compress(_json(dump_game(game)).encode())


def _record(row: dict[str, Any]) -> GameRecord:
    return GameRecord(**row | {"houses": json.loads(row["houses"]), "winners": json.loads(row["winners"])})


def _action(row: dict[str, Any]) -> Action:
    row["events"], row["request"] = load_events(json.loads(row["events"])), json.loads(row["request"])
    row["automatic"] = bool(row["automatic"])
    return Action(**row)


class Store:
    def __init__(self, path: Path | None) -> None:
        """With no path, the games live only in memory."""
        self._lock = threading.RLock()
        try:
            self.db = Database(sqlite3.connect(path or ":memory:", check_same_thread=False), execute_plugins=False)
            self._refuse_newer(path)
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
                self.db.execute(f"PRAGMA {pragma}")
            migrations.apply(self.db)
        except sqlite3.Error as error:
            raise StoreError(f"cannot use {path}: {error}") from error

    def _refuse_newer(self, path: Path | None) -> None:
        ours = len(migrations.pending(Database(memory=True)))
        if len(migrations.applied(self.db)) > ours:
            raise StoreError(f"{path} was written by a newer release of agot-companion; upgrade to open it")

    def close(self) -> None:
        with self._lock:
            self.db.close()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Everything written inside is on disk when this ends, or else none of it is."""
        try:
            with self._lock, self.db.atomic():
                yield
        except sqlite3.Error as error:
            raise SaveFailed from error

    def _rows(self, sql: str, *values: object) -> list[dict[str, Any]]:
        with self._lock:
            return list(self.db.query(sql, values))

    def _put(self, table: str, row: dict[str, object], replace: bool = True) -> None:
        marks = ", ".join("?" * len(row))
        verb = "REPLACE" if replace else "INSERT"
        self.db.execute(f"{verb} INTO {table} ({', '.join(row)}) VALUES ({marks})", list(row.values()))

    def records(self) -> list[GameRecord]:
        return [_record(row) for row in self._rows("SELECT * FROM games ORDER BY updated DESC")]

    def records_for(self, device: str) -> list[tuple[GameRecord, bool]]:
        """Every game, with whether this device has a seat in it."""
        seated = {row["game"] for row in self._rows("SELECT game FROM seats WHERE device = ?", device)}
        return [(record, record.code in seated) for record in self.records()]

    def record(self, code: str) -> GameRecord | None:
        return next(map(_record, self._rows("SELECT * FROM games WHERE code = ?", code)), None)

    def add_record(self, record: GameRecord) -> None:
        lists = {"houses": _json(record.houses), "winners": _json(record.winners)}
        self._put("games", vars(record) | lists, replace=False)

    def update_record(self, record: GameRecord) -> None:
        self.db.execute(
            "UPDATE games SET updated = ?, head = ?, version = ?, epoch = ?, turn = ?, winners = ? WHERE code = ?",
            [
                record.updated,
                record.head,
                record.version,
                record.epoch,
                record.turn,
                _json(record.winners),
                record.code,
            ],
        )

    def delete(self, code: str) -> None:
        self.db.execute("DELETE FROM games WHERE code = ?", [code])

    def add_action(self, code: str, action: Action, game: Game) -> None:
        encoded = {"request": _json(action.request), "events": _json(dump_events(action.events)), "state": _pack(game)}
        self._put("actions", {"game": code} | vars(action) | encoded, replace=False)

    def drop_actions_after(self, code: str, seq: int) -> None:
        self.db.execute("DELETE FROM actions WHERE game = ? AND seq > ?", [code, seq])

    def actions(self, code: str, first: int, last: int) -> list[Action]:
        sql = f"SELECT {ACTION_COLUMNS} FROM actions WHERE game = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        return [_action(row) for row in self._rows(sql, code, first, last)]

    def last_by_a_person(self, code: str, seq: int) -> int:
        """The latest such action up to `seq`; 0, the set-up, if there is none."""
        sql = "SELECT seq FROM actions WHERE game = ? AND seq <= ? AND NOT automatic ORDER BY seq DESC LIMIT 1"
        return int(self._rows(sql, code, seq)[0]["seq"])

    def last_before_next_person(self, code: str, seq: int) -> int:
        """The end of the run of automatic actions that follows `seq`."""
        sql = "SELECT seq FROM actions WHERE game = ? AND seq > ? AND NOT automatic ORDER BY seq LIMIT 1"
        if following := self._rows(sql, code, seq):
            return int(following[0]["seq"]) - 1
        return int(self._rows("SELECT max(seq) AS seq FROM actions WHERE game = ?", code)[0]["seq"])

    def state(self, code: str, seq: int) -> Game:
        (row,) = self._rows("SELECT state FROM actions WHERE game = ? AND seq = ?", code, seq)
        return load_game(json.loads(zlib.decompress(row["state"])))

    def amend_state(self, code: str, seq: int, game: Game) -> None:
        self.db.execute("UPDATE actions SET state = ? WHERE game = ? AND seq = ?", [_pack(game), code, seq])

    def add_notice(self, code: str, notice: Notice) -> None:
        self._put("notices", {"game": code} | vars(notice) | {"events": _json(dump_events(notice.events))}, False)

    def notices(self, code: str, limit: int = -1) -> list[Notice]:
        """The latest ones, oldest first."""
        sql = "SELECT version, at, events FROM notices WHERE game = ? ORDER BY version DESC LIMIT ?"
        rows = reversed(self._rows(sql, code, limit))
        return [Notice(row["version"], row["at"], load_events(json.loads(row["events"]))) for row in rows]

    def seats(self, code: str) -> dict[str, str]:
        return {row["house"]: row["device"] for row in self._rows("SELECT * FROM seats WHERE game = ?", code)}

    def set_seat(self, code: str, house: str, device: str) -> None:
        """With no device, the seat is free. Its draft goes either way."""
        for table in ("seats", "drafts"):
            self.db.execute(f"DELETE FROM {table} WHERE game = ? AND house = ?", [code, house])
        if device:
            self._put("seats", {"game": code, "house": house, "device": device})

    def drafts(self, code: str) -> dict[str, Any]:
        rows = self._rows("SELECT * FROM drafts WHERE game = ?", code)
        return {row["house"]: json.loads(row["draft"]) for row in rows}

    def set_draft(self, code: str, house: str, draft: Any) -> None:
        self._put("drafts", {"game": code, "house": house, "draft": _json(draft)})
