"""The parts of a page that are the same for everybody. Each is drawn again only when what it shows changes."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from markupsafe import Markup

from companion.hosting.snapshot import Snapshot
from companion.hosting.table import Table
from companion.views.holdings import census
from companion.views.instructions import moves, ringed
from companion.views.map import overlay
from companion.views.map.markers import markers
from companion.views.public import PublicView, deck_odds, public_view
from companion.web.assets import map_url
from companion.web.game.patches import cut
from companion.web.rendering import environment, language

# Typed text cannot match this, as its brackets are escaped.
SLOT = re.compile(r"<panel (\w+)>")
# Runs of parts, each with the name of the panel that follows it, or "".
Frame = list[tuple[list[str], str]]


def _map(now: Snapshot) -> dict[str, Any]:
    current = now.shown_instructions.current
    raids = [(event.area, event.to) for event in now.recent[-1].events if event.kind == "raided"]
    return {"trails": overlay.arrows_for(now.game, raids or moves(current)), "rings": ringed(current)}


# What a panel needs beyond the public view. Equal dictionaries may differ in order, so what is sorted is a list.
PANEL_VIEWS: dict[str, Callable[[Snapshot], dict[str, Any]]] = {
    "ground": lambda now: {"tints": overlay.tints(now.game)},
    "pieces": lambda now: {"markers": markers(now.game)},
    "areas": lambda now: {"markers": markers(now.game), "areas": list(now.game.board)},
    "map": _map,
    "census": lambda now: {"census": list(census(now.game).items())},
    "odds": lambda now: {"odds": list(deck_odds(now.game).items())},
}


class Reader:
    """Stands for the public view in a panel's template, and keeps whatever the template reads."""

    __slots__ = ("__dict__", "_view")

    def __init__(self, view: PublicView) -> None:
        self._view = view

    def __getattr__(self, field: str) -> Any:
        return vars(self).setdefault(field, getattr(self._view, field))


class Panel(NamedTuple):
    # All that it was drawn from: the box, the map's address and its own view, and what it read of the public view.
    given: tuple[Any, ...]
    read: dict[str, Any]
    frame: Frame


_latest: WeakKeyDictionary[Table, dict[tuple[str, str], Panel]] = WeakKeyDictionary()


def slot(name: str) -> Markup:
    """Templates call this as `panel`, with the name of a file in templates/panels."""
    return Markup(f"<panel {name}>")


def _frame(html: str) -> Frame:
    pieces = SLOT.split(html)
    return list(zip(map(cut, pieces[::2]), [*pieces[1::2], ""], strict=True))


class Panels:
    """At one moment and in one language."""

    def __init__(self, table: Table, now: Snapshot) -> None:
        self._now, self._language, self._latest = now, language(), _latest.setdefault(table, {})
        self.public = now.once("public", lambda: public_view(now))
        self.map_url = now.once(
            ("map url", self._language), lambda: map_url(now.record.code, now.record.created, now.game)
        )
        self._parts: dict[str, list[str]] = now.once(("panels", self._language), dict)

    def fill(self, html: str) -> list[str]:
        """A page's parts, with its panels in their slots."""
        return self._filled(_frame(html))

    def _filled(self, frame: Frame) -> list[str]:
        parts = []
        for own, name in frame:
            parts += own
            if name:
                if name not in self._parts:
                    self._parts[name] = self._filled(self._current(name).frame)
                parts += self._parts[name]
        return parts

    def _current(self, name: str) -> Panel:
        now, public, box = self._now, self.public, self._now.game.box
        view = now.once(name, lambda: PANEL_VIEWS[name](now)) if name in PANEL_VIEWS else {}
        given, last = (box, self.map_url, view), self._latest.get((name, self._language))
        if last and last.given == given and last.read == {field: getattr(public, field) for field in last.read}:
            return last
        template, game = environment(self._language, box).get_template(f"panels/{name}.html"), Reader(public)
        html = template.render(view, game=game, panel=slot, url=self.map_url)
        self._latest[name, self._language] = panel = Panel(given, vars(game), _frame(html))
        return panel
