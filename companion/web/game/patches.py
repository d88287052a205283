"""Sends an open page only the parts that it lacks. Its script joins them to the rest, and has the whole page again."""

import json
import re
import threading
from collections import OrderedDict
from dataclasses import dataclass, field

# A page is cut around each panel, and before each section, form, row and marker.
CUT = re.compile(r"<(?=section|form|main|nav|li|g class)")
# A tap may cross an update on the way, so a window can be a little behind what it was last sent.
PAGES_KEPT = 3
MOST_WINDOWS = 200


def cut(html: str) -> list[str]:
    first, *others = CUT.split(html)
    return [first] * bool(first) + ["<" + part for part in others]


@dataclass
class Window:
    """One open page in one browser."""

    # Held while a page is drawn for it, so that its pages are sent in order.
    lock: threading.Lock = field(default_factory=threading.Lock)
    # What it was last sent.
    screen: str = ""
    query: dict[str, str] = field(default_factory=dict)
    stamp: str = ""
    # By name, oldest first: where in each page a part with a given hash stands.
    _pages: dict[str, dict[int, int]] = field(default_factory=dict)

    @property
    def latest(self) -> str:
        return next(reversed(self._pages), "")

    def patch(self, parts: list[str], held: str) -> str:
        """JSON in which each part is new text, or a range of the parts of the page named `held`."""
        hashes, known = tuple(map(hash, parts)), self._pages.get(held, {})
        sent: list[str | list[int]] = []
        for part, place in zip(parts, map(known.get, hashes), strict=True):
            if place is None:
                sent.append(part)
            elif sent and isinstance(run := sent[-1], list) and run[1] == place:
                run[1] += 1
            else:
                sent.append([place, place + 1])
        name = f"{hash(hashes) % 2**48:x}"
        self._pages.pop(name, None)
        self._pages[name] = dict(zip(hashes, range(len(parts)), strict=True))
        if len(self._pages) > PAGES_KEPT:
            del self._pages[next(iter(self._pages))]
        patch = {"from": held if known else "", "to": name, "parts": sent}
        return json.dumps(patch, ensure_ascii=False, separators=(",", ":"))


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
