"""The parts of a page that are the same for everybody, each drawn once a version and language."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from companion.hosting.snapshot import Snapshot
from companion.views.holdings import census
from companion.views.instructions import moves, ringed
from companion.views.map import overlay
from companion.views.map.markers import markers
from companion.views.public import deck_odds, public_view
from companion.web.assets import map_url
from companion.web.rendering import language, render


def _map(now: Snapshot) -> dict[str, Any]:
    current = now.shown_instructions.current
    raids = [(event.area, event.to) for event in now.recent[-1].events if event.kind == "raided"]
    return {"trails": overlay.arrows_for(now.game, raids or moves(current)), "rings": ringed(current)}


# What a panel needs beyond the public view.
PANEL_VIEWS: dict[str, Callable[[Snapshot], dict[str, Any]]] = {
    "ground": lambda now: {"tints": overlay.tints(now.game)},
    "pieces": lambda now: {"markers": markers(now.game)},
    "areas": lambda now: {"markers": markers(now.game), "areas": list(now.game.board)},
    "map": _map,
    "census": lambda now: {"census": census(now.game)},
    "odds": lambda now: {"odds": deck_odds(now.game)},
}


class Panels:
    """Templates call this with the name of a file in templates/panels."""

    def __init__(self, now: Snapshot) -> None:
        self._now, self._language = now, language()
        self.public = now.once("public", lambda: public_view(now))
        self.map_url = now.once(
            ("map url", self._language), lambda: map_url(now.record.code, now.record.created, now.game)
        )

    def __call__(self, name: str) -> Markup:
        return self._now.once((name, self._language), lambda: self._draw(name))

    def _draw(self, name: str) -> Markup:
        more = self._now.once(name, lambda: PANEL_VIEWS[name](self._now)) if name in PANEL_VIEWS else {}
        return render(f"panels/{name}.html", self._now.game.box, game=self.public, panel=self, url=self.map_url, **more)
