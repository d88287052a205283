"""All the games on this host."""

import secrets
import threading
import time
from collections.abc import Callable

from companion.hosting.table import Table
from companion.rules.events import Illegal
from companion.rules.setup import new_game
from companion.rules.state import Options
from companion.store import Action, GameRecord, Store

# No vowels, so no words; nothing that is easily misread.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 5
MOST_GAMES = 1000
LONGEST_NAME = 60
IDLE_SECONDS = 15 * 60


class Hall:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store, self.clock = store, clock
        self._lock = threading.RLock()
        self._open: dict[str, Table] = {}

    def table(self, code: str) -> Table | None:
        with self._lock:
            if code not in self._open:
                if not (record := self.store.record(code)):
                    return None
                self._open[code] = Table(self.store, record, self.clock)
            self._open[code].watched = self.clock()
            return self._open[code]

    def open_tables(self) -> list[Table]:
        with self._lock:
            return list(self._open.values())

    def new_code(self) -> str:
        taken = {record.code for record in self.store.records()}
        if len(taken) >= MOST_GAMES:
            raise Illegal("too-many-games", count=MOST_GAMES)
        while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))) in taken:
            pass
        return code

    def create(self, options: Options, host: str = "", name: str = "", seed: str = "") -> Table:
        if len(name) > LONGEST_NAME:
            raise Illegal("name-too-long", count=LONGEST_NAME)
        game, now = new_game(options, seed or secrets.token_hex(16)), self.clock()
        with self._lock:
            code = self.new_code()
            with self.store.saving():
                self.store.add_record(GameRecord(code, name, host, now, now, houses=list(game.houses)))
                self.store.add_action(code, Action(0, 0, now, now, "", False, 1, "set-up", [], []), game)
            table = self.table(code)
        assert table
        return table

    def delete(self, code: str) -> None:
        with self._lock:
            with self.store.saving():
                self.store.delete(code)
            if table := self._open.pop(code, None):
                table.close()

    def forget_idle(self) -> None:
        """Frees the memory of games that no device has looked at for a while."""
        with self._lock:
            self._open = {code: t for code, t in self._open.items() if self.clock() - t.watched < IDLE_SECONDS}

    def close(self) -> None:
        for table in self.open_tables():
            table.close()
