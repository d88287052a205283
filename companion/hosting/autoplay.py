"""The one background thread: it moves for automatic seats at a pace that people can follow."""

import logging
import math
import threading
from contextlib import suppress

from companion.automatic import choose
from companion.hosting.snapshot import Snapshot
from companion.hosting.table import Table
from companion.hosting.tables import Tables
from companion.rules.core.prompts import Prompt
from companion.store import SaveFailed, Unreadable

# Seconds before an automatic move: a secret one shows nothing, and a reveal needs reading.
SECRET_PAUSE, MOVE_PAUSE, REVEAL_PAUSE = 0.3, 1.4, 3.5
UNWATCHED_SECONDS = 30
RETRY_SECONDS = 2
log = logging.getLogger(__name__)


def automatic_prompt(now: Snapshot) -> Prompt | None:
    awaited = [prompt for prompt in now.prompts if prompt.awaited]
    # Only a person starts a game.
    nobody_here = all(now.is_automatic(house) for house in now.game.houses) and now.game.phase != "set-up"
    own = [prompt for prompt in awaited if now.is_automatic(prompt.house) or nobody_here]
    # Moving would throw the redo away, so after an undo the people go first.
    return own[0] if own and not (now.redo and len(own) < len(awaited)) else None


def _pause(now: Snapshot, prompt: Prompt, others_wait: bool) -> float:
    if now.recent and now.game.last_reveal in now.recent[-1].events:
        return REVEAL_PAUSE if not others_wait else MOVE_PAUSE
    return SECRET_PAUSE if prompt.secret else MOVE_PAUSE


class Autoplay(threading.Thread):
    def __init__(self, tables: Tables, pace: float = 1) -> None:
        """`pace` scales the pauses."""
        super().__init__(name="autoplay", daemon=True)
        self.tables, self.pace = tables, pace
        self.stopping = threading.Event()
        # For each game, the version at which a move failed and when to try it again.
        self._failed: dict[str, tuple[int, float]] = {}

    def run(self) -> None:
        while not self.stopping.wait(0 if self.tick() else 0.1):
            pass

    def tick(self) -> bool:
        """Makes the moves that are due, and says whether there were any."""
        self.tables.forget_idle()
        self._take_up_outside_changes()
        return any([self._move(table) for table in self.tables.open_tables()])  # noqa: C419  (every table gets its turn)

    def _take_up_outside_changes(self) -> None:
        # Damage is reported to whoever next asks for that game. This thread must outlive it.
        with suppress(Unreadable):
            for table in self.tables.open_tables() if self.tables.store.changed_elsewhere() else []:
                with suppress(Unreadable):
                    table.reload()

    def _move(self, table: Table) -> bool:
        with table.lock:
            version, time = table.now.record.version, self.tables.clock()
            failed_version, retry_at = self._failed.get(table.code, (-1, 0))
            if time - table.watched > UNWATCHED_SECONDS or (version == failed_version and time < retry_at):
                return False
            try:
                return self._answer_if_due(table, time)
            except SaveFailed:
                self._failed[table.code] = version, time + RETRY_SECONDS
            except Exception:
                # The other games go on, and this table can skip the step or take the seat.
                log.exception("The automatic player could not move")
                self._failed[table.code] = version, math.inf
            return False

    def _answer_if_due(self, table: Table, time: float) -> bool:
        now = table.now
        if not (prompt := automatic_prompt(now)):
            return False
        others_wait = sum(each.awaited for each in now.prompts) > 1
        if 0 <= time - now.record.updated < self.pace * _pause(now, prompt, others_wait):
            return False
        table.answer(prompt.house, prompt.id, choose(now.game, prompt), automatic=True)
        return True
