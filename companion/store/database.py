"""Reads and writes games."""

import json
import threading
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from companion.rules.components.box import Box
from companion.rules.core.events import Event
from companion.rules.core.state import Game
from companion.rules.load_box import dump_box, format_1_box, load_box
from companion.rules.position.control import castles
from companion.rules.position.places import places
from companion.rules.saving import FORMAT, dump_events, dump_game, load_events, load_game
from companion.store.connection import DAMAGE, Connection, as_json, decoding
from companion.store.errors import SaveFailed, Unreadable
from companion.store.records import AUTOMATIC, Action, BoxRecord, GameRecord, Notice, Restoration
from companion.store.results import Placing, Result, Results

ACTION_COLUMNS = "seq, version, at, since, actor, automatic, turn, kind, request, events"
PAGE = 50


def pack(game: Game) -> bytes:
    return zlib.compress(as_json(dump_game(game)).encode())


@lru_cache(maxsize=16)
def _unpack_box(packed: bytes) -> Box:
    return load_box(json.loads(zlib.decompress(packed)))


def unpack(packed: bytes, box: Box) -> Game | None:
    """None if it is damaged."""
    with suppress(*DAMAGE):
        if is_newer(state := json.loads(zlib.decompress(packed))):
            raise Unreadable("game-newer")
        return load_game(state, box)
    return None


def is_newer(state: Any) -> bool:
    """Whether a saved state says that its format is later than any that this release knows."""
    return isinstance(state, dict) and type(state.get("format")) is int and state["format"] > FORMAT


def _record(row: dict[str, Any]) -> GameRecord:
    try:
        lists = {"houses": json.loads(row["houses"]), "winners": json.loads(row["winners"])}
    except ValueError:
        # They only decorate the list of games, which one bad row must not hide.
        lists = {"houses": [], "winners": []}
    row["practice"] = bool(row["practice"])
    return GameRecord(**row | lists)


def _events(stored: str) -> list[Event]:
    try:
        return load_events(json.loads(stored))
    except DAMAGE:
        return [Event("entry-lost")]


def _action(row: dict[str, Any]) -> Action:
    request = ["lost"]
    with suppress(*DAMAGE):
        request = json.loads(row["request"])
    events = _events(row["events"]) if row["seq"] else []
    row |= {"automatic": bool(row["automatic"]), "request": request, "events": events}
    return Action(**row)


class Store(Connection):
    def __init__(self, path: Path | None) -> None:
        super().__init__(path)
        self.results = Results(self)
        # Tells whoever makes the backups that one is due.
        self.turn_ended = threading.Event()
        for row in self.rows("SELECT games.* FROM games JOIN results ON game = games.code WHERE placings = '[]'"):
            with suppress(Unreadable, SaveFailed), self.saving():
                self._settle(_record(row))

    def records(self, device: str | None = None, first: int = 0, most: int = -1) -> list[GameRecord]:
        """The last one played first: every game, or those that a device made or sits in."""
        sql = """SELECT * FROM games WHERE ? IS NULL OR host = ? OR code IN (SELECT game FROM seats WHERE device = ?)
            ORDER BY updated DESC, code LIMIT ? OFFSET ?"""
        return [_record(row) for row in self.rows(sql, device, device, device, most, first)]

    def count(self) -> int:
        return int(self.value("SELECT count(*) FROM games"))

    def seated_in(self, device: str) -> set[str]:
        return {row["game"] for row in self.rows("SELECT game FROM seats WHERE device = ?", device)}

    def record(self, code: str) -> GameRecord | None:
        return next(map(_record, self.rows("SELECT * FROM games WHERE code = ?", code)), None)

    def add_record(self, record: GameRecord) -> None:
        lists = {"houses": as_json(record.houses), "winners": as_json(record.winners)}
        self.put("games", vars(record) | lists, "INSERT")

    def update_record(self, record: GameRecord) -> None:
        """A game's result comes and goes with its win."""
        before = self.record(record.code)
        self.db.execute(
            """UPDATE games SET updated = :updated, head = :head, version = :version, epoch = :epoch, turn = :turn,
                winners = :winners WHERE code = :code""",
            vars(record) | {"winners": as_json(record.winners)},
        )
        if before and before.head != record.head and (before.winners or record.winners):
            self._settle(record)

    def _settle(self, record: GameRecord) -> None:
        if old := self.results.find(game=record.code):
            self.results.remove(old)
        if not record.winners or record.practice:
            return
        if not (game := self.state(record.code, record.head)).winners:
            raise Unreadable("game-damaged")
        players, seats = self.players(record.code), self.seats(record.code)
        placings = (
            Placing(house=house, place=place, automatic=True, castles=castles(game, house))
            if seats.get(house) == AUTOMATIC
            else Placing(house=house, place=place, player=players.get(house, ""), castles=castles(game, house))
            for house, place in places(game).items()
        )
        self.results.put(
            Result(
                code=record.code,
                game=record.code,
                origin=record.origin,
                title=record.name,
                played=record.created,
                edition=game.box.edition,
                turns=game.turn,
                target=game.target,
                placings=tuple(placings),
            )
        )

    def adopt_result(self, record: GameRecord) -> None:
        """For an imported game. A result that is here already stands, since the host may have corrected it."""
        if not (known := self.results.find(origin=record.origin)) or not known.placings:
            self._settle(record)
        elif record.winners and not known.game:
            self.results.put(replace(known, game=record.code))

    def delete(self, code: str) -> None:
        self.db.execute("DELETE FROM games WHERE code = ?", [code])

    def add_box(self, code: str, box: Box) -> None:
        self.put("boxes", {"game": code, "box": zlib.compress(as_json(dump_box(box)).encode())}, "INSERT")

    def box(self, code: str) -> Box:
        with decoding():
            packed = self.value("SELECT box FROM boxes WHERE game = ?", code)
            return format_1_box() if packed is None else _unpack_box(packed)

    def add_action(self, code: str, action: Action, game: Game) -> None:
        self.add_packed_action(code, action, pack(game))
        if game.phase == "turn-end" or game.winners:
            self.turn_ended.set()

    def add_packed_action(self, code: str, action: Action, state: bytes) -> None:
        encoded = {"request": as_json(action.request), "events": as_json(dump_events(action.events)), "state": state}
        self.put("actions", {"game": code} | vars(action) | encoded, "INSERT")

    def drop_actions_after(self, code: str, seq: int) -> None:
        self.db.execute("DELETE FROM actions WHERE game = ? AND seq > ?", [code, seq])

    def actions(self, code: str, first: int, last: int) -> list[Action]:
        sql = f"SELECT {ACTION_COLUMNS} FROM actions WHERE game = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        return [_action(row) for row in self.rows(sql, code, first, last)]

    def moments(self, code: str, last: int, turns: range) -> list[tuple[float, int, bool]]:
        """When each action was taken, in which turn, and whether it started the game.

        They run from the last one before these turns up to `last`.
        """
        before = """SELECT seq FROM actions WHERE game = ? AND seq <= ? AND turn NOT BETWEEN ? AND ?
            ORDER BY seq DESC LIMIT 1"""
        since = """SELECT at, turn, instr(events, ?) AS starts FROM actions
            WHERE game = ? AND seq BETWEEN ? AND ? ORDER BY seq"""
        first = self.value(before, code, last, turns[0], turns[-1]) or 0
        rows = self.rows(since, '"game-started"', code, first, last)
        return [(row["at"], row["turn"], bool(row["starts"])) for row in rows]

    def last_by_a_person(self, code: str, seq: int) -> int:
        """The latest such action up to `seq`; 0, the set-up, if there is none."""
        sql = "SELECT seq FROM actions WHERE game = ? AND seq <= ? AND NOT automatic ORDER BY seq DESC LIMIT 1"
        return int(self.value(sql, code, seq))

    def last_telling(self, code: str, seq: int, kind: str) -> int:
        """The latest action of this turn, up to `seq`, with an event of this kind. If there is none, -1."""
        sql = """SELECT seq, instr(events, ?) AS found FROM actions WHERE game = ? AND seq <= ?
            AND (instr(events, ?) OR instr(events, '"kind":"turn-began"')) ORDER BY seq DESC LIMIT 1"""
        rows = self.rows(sql, f'"kind":"{kind}"', code, seq, f'"kind":"{kind}"')
        return int(rows[0]["seq"]) if rows and rows[0]["found"] else -1

    def last_before_next_person(self, code: str, seq: int) -> int:
        """The end of the run of automatic actions that follows `seq`."""
        sql = "SELECT seq FROM actions WHERE game = ? AND seq > ? AND NOT automatic ORDER BY seq LIMIT 1"
        if following := self.rows(sql, code, seq):
            return int(following[0]["seq"]) - 1
        return int(self.value("SELECT max(seq) FROM actions WHERE game = ?", code))

    def nearest_state(self, code: str, seq: int) -> tuple[int, Game]:
        """An action's state. If that is damaged, the last readable one before it, or else the first after it."""
        box = self.box(code)
        for sign, order, step in (("<=", "DESC", -1), (">=", "ASC", 1)):
            sql = f"SELECT seq, state FROM actions WHERE game = ? AND seq {sign} ? ORDER BY seq {order} LIMIT 1"
            at = seq
            while rows := self.rows(sql, code, at):
                if game := unpack(rows[0]["state"], box):
                    return rows[0]["seq"], game
                at = rows[0]["seq"] + step
        raise Unreadable("game-damaged")

    def state(self, code: str, seq: int) -> Game:
        return self.nearest_state(code, seq)[1]

    def packed_actions(self, code: str) -> Iterator[tuple[Action, bytes]]:
        """Every action with its state, undone ones included. Use it inside `reading`."""
        sql = f"SELECT {ACTION_COLUMNS}, state FROM actions WHERE game = ? AND seq > ? ORDER BY seq LIMIT {PAGE}"
        last = -1
        while rows := self.rows(sql, code, last):
            for row in rows:
                last, state = row["seq"], row.pop("state")
                yield _action(row), state

    def amend_state(self, code: str, seq: int, game: Game) -> None:
        self.db.execute("UPDATE actions SET state = ? WHERE game = ? AND seq = ?", [pack(game), code, seq])

    def add_notice(self, code: str, notice: Notice) -> None:
        self.put("notices", {"game": code} | vars(notice) | {"events": as_json(dump_events(notice.events))}, "INSERT")

    def notices(self, code: str, limit: int = -1) -> list[Notice]:
        """The latest ones, oldest first."""
        sql = "SELECT version, at, events FROM notices WHERE game = ? ORDER BY version DESC LIMIT ?"
        rows = reversed(self.rows(sql, code, limit))
        return [Notice(row["version"], row["at"], _events(row["events"])) for row in rows]

    def seats(self, code: str) -> dict[str, str]:
        return {row["house"]: row["device"] for row in self.rows("SELECT * FROM seats WHERE game = ?", code)}

    def set_seat(self, code: str, house: str, device: str) -> None:
        """With no device, the seat is free. Its drafts go either way."""
        for table in ("seats", "drafts"):
            self.db.execute(f"DELETE FROM {table} WHERE game = ? AND house || '/' LIKE ?", [code, f"{house}/%"])
        if device:
            self.put("seats", {"game": code, "house": house, "device": device})

    def players(self, code: str) -> dict[str, str]:
        """The name of each house's player, where one was given."""
        rows = self.rows("SELECT house, name FROM players WHERE game = ? AND name != ''", code)
        return {row["house"]: row["name"] for row in rows}

    def set_player(self, code: str, house: str, name: str, device: str = "") -> None:
        """`device` will offer this name next time, even an empty one."""
        if name != self.players(code).get(house, "") and (result := self.results.find(game=code)):
            self.results.rename(result, lambda each: each.house == house and not each.automatic, name)
        self.put("players", {"game": code, "house": house, "name": name})
        if device:
            self.put("names", {"device": device, "name": name})

    def last_name_on(self, device: str) -> str:
        return self.value("SELECT name FROM names WHERE device = ?", device) or ""

    def rename_player(self, wrong: str, right: str) -> None:
        """Everywhere, and in any case of letters."""
        for table in ("players", "names"):
            for row in self.rows(f"SELECT DISTINCT name FROM {table}"):
                if row["name"].casefold() == wrong.casefold():
                    self.db.execute(f"UPDATE {table} SET name = ? WHERE name = ?", [right, row["name"]])
        for result in self.results.all():
            self.results.rename(result, lambda each: each.player.casefold() == wrong.casefold(), right)

    def sequel(self, code: str) -> str:
        """The game that Play again made from this one."""
        return self.value("SELECT sequel FROM sequels WHERE game = ?", code) or ""

    def set_sequel(self, code: str, sequel: str) -> None:
        self.put("sequels", {"game": code, "sequel": sequel})

    def drafts(self, code: str) -> dict[str, Any]:
        rows = self.rows("SELECT * FROM drafts WHERE game = ?", code)
        with decoding():
            return {row["house"]: json.loads(row["draft"]) for row in rows}

    def set_draft(self, code: str, house: str, draft: Any) -> None:
        self.put("drafts", {"game": code, "house": house, "draft": as_json(draft)})

    def cardboard(self, code: str) -> list[tuple[str, str, str]] | int:
        rows = self.rows("SELECT shown FROM cardboard WHERE game = ?", code)
        with decoding():
            shown = json.loads(rows[0]["shown"]) if rows else []
            return shown if isinstance(shown, int) else [(owner, place, what) for owner, place, what in shown]

    def set_cardboard(self, code: str, shown: list[tuple[str, str, str]]) -> None:
        self.put("cardboard", {"game": code, "shown": as_json(shown)})

    def own_boxes(self) -> list[BoxRecord]:
        """The last one used first."""
        return [BoxRecord(**row) for row in self.rows("SELECT * FROM own_boxes ORDER BY used DESC, id DESC")]

    def add_own_box(self, name: str, file: str, used: float) -> int:
        return self.put("own_boxes", {"name": name, "file": file, "used": used}, "INSERT")

    def set_own_box(self, record: BoxRecord) -> None:
        self.put("own_boxes", dict(vars(record)))

    def delete_own_box(self, number: int) -> None:
        self.db.execute("DELETE FROM own_boxes WHERE id = ?", [number])

    def restorations(self) -> list[Restoration]:
        """Those that the host has yet to dismiss."""
        rows = self.rows("SELECT * FROM restorations")
        return [Restoration(**row | {"missing": json.loads(row["missing"])}) for row in rows]

    def add_restoration(self, restoration: Restoration) -> None:
        self.put("restorations", vars(restoration) | {"missing": as_json(restoration.missing)})

    def dismiss_restorations(self) -> None:
        self.db.execute("DELETE FROM restorations")
