"""What the guards count, in bounded memory."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from companion.web.site import site, tables

MOST_VISITORS = 2000
REPEAT_SECONDS = 10


class Throttle:
    """Counts each caller's different tries over the last minute."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._lock = threading.Lock()
        # Both levels are oldest first, so that forgetting looks at nothing that stays.
        self._tries: OrderedDict[str, OrderedDict[Hashable, float]] = OrderedDict()

    def _recent(self, caller: str) -> OrderedDict[Hashable, float]:
        expired = site().clock() - 60
        while self._tries and next(reversed(next(iter(self._tries.values())).values())) <= expired:
            self._tries.popitem(last=False)
        own = self._tries.get(caller, OrderedDict())
        while own and next(iter(own.values())) <= expired:
            own.popitem(last=False)
        return own

    def blocked(self, caller: str) -> bool:
        with self._lock:
            return len(self._recent(caller)) >= self.limit

    def count(self, caller: str, attempt: Hashable = None) -> None:
        """With no `attempt`, it is like no other."""
        attempt = object() if attempt is None else attempt
        with self._lock:
            own = self._tries[caller] = self._recent(caller)
            own[attempt] = site().clock()
            own.move_to_end(attempt)
            self._tries.move_to_end(caller)


class Visitors:
    """The devices that have lately given a right code, each with that code."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._seen: OrderedDict[tuple[str, str], None] = OrderedDict()

    def __contains__(self, visit: tuple[str, str]) -> bool:
        return visit in self._seen

    def add(self, visit: tuple[str, str]) -> None:
        with self._lock:
            self._seen[visit] = None
            self._seen.move_to_end(visit)
            if len(self._seen) > MOST_VISITORS:
                self._seen.popitem(last=False)


class Repeats:
    """The games just added, so that a double click adds one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._made: dict[Hashable, tuple[float, str]] = {}

    def once(self, asked: Hashable, make: Callable[[], str]) -> str:
        with self._lock:
            self._made = {key: made for key, made in self._made.items() if site().clock() - made[0] < REPEAT_SECONDS}
            if asked not in self._made or not tables().store.record(self._made[asked][1]):
                code = make()
                self._made[asked] = site().clock(), code
            return self._made[asked][1]
