"""A game's open streams. After a tap, one thread draws all their updates, which is quicker than a thread each."""

import threading
import time
from collections.abc import Callable, Iterator
from weakref import WeakKeyDictionary

from companion.hosting.table import Table

HEARTBEAT_SECONDS = 8
# Ending a stream now and then frees the thread of a phone that vanished without a word.
STREAM_SECONDS = 240


class Stream:
    def __init__(self, table: Table, draw: Callable[[str], bytes]) -> None:
        """`draw` makes the message for a stamp, and may be called in any thread."""
        self._table, self._draw, self._lock = table, draw, threading.Lock()
        self._stamp, self._drawn_at, self._unsent = "", 0.0, b""

    def prepare(self, heartbeat: bool = False) -> bool:
        """Draws what is new, unless the last message has yet to go out. Says whether there is one to send."""
        with self._lock:
            if not self._unsent and ((stamp := self._table.now.stamp) != self._stamp or heartbeat):
                self._unsent = self._draw(stamp)
                self._stamp, self._drawn_at = stamp, time.monotonic()
            return bool(self._unsent)

    def messages(self, gone: Callable[[], bool]) -> Iterator[bytes]:
        table, started = self._table, time.monotonic()
        (streams := _open.setdefault(table, set())).add(self)
        try:
            while not table.closed and not gone() and (now := time.monotonic()) - started < STREAM_SECONDS:
                table.watched = table.clock()
                # A changed secret wakes this too, and must not bring a heartbeat forward.
                if self.prepare(heartbeat=now - self._drawn_at > HEARTBEAT_SECONDS):
                    message, self._unsent = self._unsent, b""
                    yield message
                with table.changed:
                    table.changed.wait_for(lambda: self._unsent or table.now.stamp != self._stamp or table.closed, 1)
        finally:
            streams.discard(self)


_open: WeakKeyDictionary[Table, set[Stream]] = WeakKeyDictionary()


def update_all(table: Table) -> None:
    """Follows changes that were made under `Table.hushed`."""
    news = True
    try:
        news = sum(stream.prepare() for stream in list(_open.get(table, ()))) > 0
    finally:
        # If one cannot be drawn, the others still draw their own.
        if news:
            table.wake()
