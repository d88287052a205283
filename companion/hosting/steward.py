"""The one background thread: it moves for automatic seats at a pace that people can follow."""

import logging
import threading

from companion.automatic import choose
from companion.hosting.hall import Hall
from companion.hosting.snapshot import Snapshot
from companion.hosting.table import Table
from companion.rules.prompts import Prompt
from companion.store import SaveFailed

# Seconds before an automatic move: a secret one shows nothing, and a reveal needs reading.
SECRET_PAUSE, MOVE_PAUSE, REVEAL_PAUSE = 0.3, 1.4, 3.5
UNWATCHED_SECONDS = 30
log = logging.getLogger(__name__)


def automatic_prompt(now: Snapshot) -> Prompt | None:
    awaited = [prompt for prompt in now.prompts if prompt.awaited]
    nobody_here = all(now.is_automatic(house) for house in now.game.houses)
    own = [prompt for prompt in awaited if now.is_automatic(prompt.house) or nobody_here]
    # Moving would throw the redo away, so after an undo the people go first.
    return own[0] if own and not (now.redo and len(own) < len(awaited)) else None


def _pause(now: Snapshot, prompt: Prompt, others_wait: bool) -> float:
    if now.recent and now.game.stage in now.recent[-1].events:
        return REVEAL_PAUSE if not others_wait else MOVE_PAUSE
    return SECRET_PAUSE if prompt.secret else MOVE_PAUSE


class Steward(threading.Thread):
    def __init__(self, hall: Hall, pace: float = 1) -> None:
        """`pace` scales the pauses."""
        super().__init__(name="steward", daemon=True)
        self.hall, self.pace = hall, pace
        self.stopping = threading.Event()
        self._failed: dict[str, int] = {}

    def run(self) -> None:
        while not self.stopping.wait(0 if self.tick() else 0.1):
            pass

    def tick(self) -> bool:
        """Makes the moves that are due, and says whether there were any."""
        self.hall.forget_idle()
        return any([self._move(table) for table in self.hall.open_tables()])  # noqa: C419  (every table gets its turn)

    def _move(self, table: Table) -> bool:
        with table.lock:
            now, time = table.now, self.hall.clock()
            if time - table.watched > UNWATCHED_SECONDS or self._failed.get(table.code) == now.record.version:
                return False
            if not (prompt := automatic_prompt(now)):
                return False
            others_wait = sum(each.awaited for each in now.prompts) > 1
            if 0 <= time - now.record.updated < self.pace * _pause(now, prompt, others_wait):
                return False
            try:
                table.answer(prompt.house, prompt.id, choose(now.game, prompt), automatic=True)
            except SaveFailed:
                return False
            except Exception:
                # The other games go on, and this table can skip the step or take the seat.
                log.exception("The automatic player could not answer %s", prompt.kind)
                self._failed[table.code] = now.record.version
                return False
            return True
