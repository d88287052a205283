"""Sends an open page only the parts that it lacks. Its script joins them to the rest, and has the whole page again."""

import json
import threading
from collections import OrderedDict
from dataclasses import dataclass, field

# A tap may cross an update on the way, so a window can be a little behind what it was last sent.
PAGES_KEPT = 3
MOST_WINDOWS = 200
# Where in a page the part with a given hash stands.
Places = dict[int, int]
as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Page:
    def __init__(self, parts: list[str]) -> None:
        self._parts, self._hashes = parts, tuple(map(hash, parts))
        self.name = f"{hash(self._hashes) % 2**48:x}"

    @property
    def places(self) -> Places:
        return dict(zip(self._hashes, range(len(self._parts)), strict=True))

    def made_from(self, known: Places) -> list[str | list[int]]:
        """Each entry is new text, or a range of the known page's parts."""
        sent: list[str | list[int]] = []
        run = [-1, -1]
        for part, place in zip(self._parts, map(known.get, self._hashes), strict=True):
            if place == run[1]:
                run[1] += 1
            elif place is None:
                sent.append(part)
                run = [-1, -1]
            else:
                sent.append(run := [place, place + 1])
        return sent


@dataclass
class Window:
    """One open page in one browser."""

    # Held while a page is drawn for it, so that its pages are sent in order.
    lock: threading.Lock = field(default_factory=threading.Lock)
    # What it was last sent.
    screen: str = ""
    query: dict[str, str] = field(default_factory=dict)
    stamp: str = ""
    # By name, oldest first.
    _pages: dict[str, Places] = field(default_factory=dict)

    @property
    def latest(self) -> str:
        return next(reversed(self._pages), "")

    def patch(self, parts: list[str], held: str) -> str:
        """JSON that makes these parts out of the page named `held`."""
        page, known = Page(parts), self._pages.get(held, {})
        self._pages.pop(page.name, None)
        self._pages[page.name] = page.places
        if len(self._pages) > PAGES_KEPT:
            del self._pages[next(iter(self._pages))]
        return as_json({"from": held if known else "", "to": page.name, "parts": page.made_from(known)})


class Windows:
    """One that has been forgotten is simply sent its whole page."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: OrderedDict[tuple[str, str, str], Window] = OrderedDict()

    def get(self, device: str, code: str, name: str) -> Window:
        key = device, code, name[:20]
        with self._lock:
            if key not in self._open:
                self._open[key] = Window()
            self._open.move_to_end(key)
            if len(self._open) > MOST_WINDOWS:
                self._open.popitem(last=False)
            return self._open[key]
