"""What is drawn over the map, and the part of it that a phone zooms to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import atan2, cos, dist, sin

from companion.rules.core.events import Event
from companion.rules.core.state import Game
from companion.rules.position.control import controllers
from companion.views.map.backdrop import centre
from companion.views.map.outlines import HEIGHT, WIDTH

WHOLE_MAP = f"0 0 {WIDTH} {HEIGHT}"
BARB = 26


@dataclass
class Overlay:
    """What one player's prompt adds to the map."""

    box: str = WHOLE_MAP
    lit: list[str] = field(default_factory=list)
    hostile: list[str] = field(default_factory=list)
    chosen: list[str] = field(default_factory=list)
    arrows: list[str] = field(default_factory=list)
    # Whether everything that is not lit is darkened.
    dims: bool = True
    # Drafted orders: the order, and where it goes.
    orders: list[tuple[str, int, int]] = field(default_factory=list)


def tints(game: Game) -> dict[str, str]:
    """Every area with its controller, or "". Ports come last, so that they lie on top."""
    held = {area: order.house for area, order in game.orders.items()} if game.quick else controllers(game)
    board = game.board
    areas = sorted(board, key=lambda area: board[area].kind == "port")
    return {area: held.get(area, "") if board[area].kind == "land" else "" for area in areas}


def arrow(game: Game, start: str, end: str) -> str:
    """A path between two areas, stopping short of the pieces in each."""
    (x1, y1), (x2, y2) = centre(game, start), centre(game, end)
    gap = min(0.25, 45 / max(1, dist((x1, y1), (x2, y2))))
    across, down = round((x2 - x1) * gap), round((y2 - y1) * gap)
    x1, y1, x2, y2 = x1 + across, y1 + down + 20, x2 - across, y2 - down + 20
    # Its head is part of the path: an SVG marker would need an id, which a morph can carry into another map.
    heading = atan2(y2 - y1, x2 - x1)
    barbs = [f"{x2 - BARB * cos(heading + turn):.0f} {y2 - BARB * sin(heading + turn):.0f}" for turn in (-0.5, 0.5)]
    return f"M{x1} {y1}L{x2} {y2}L{barbs[0]} {barbs[1]} {x2} {y2}"


def trails(game: Game, events: list[Event]) -> list[str]:
    """The latest action's marches and raids, for whoever must copy them onto the board."""
    return [arrow(game, event.area, event.to) for event in events if event.kind in ("marched", "raided")]


def zoom(game: Game, areas: Iterable[str], fallback: Iterable[str] = ()) -> str:
    """A 5:4 view box around some areas, or around `fallback` when they lie too far apart to read."""
    points = [centre(game, area) for area in areas]
    if not points:
        return WHOLE_MAP
    xs, ys = [x for x, _ in points], [y for _, y in points]
    width = max(760, max(xs) - min(xs) + 280, (max(ys) - min(ys) + 190) * 5 // 4)
    if width > 1150 and (fallback := list(fallback)):
        return zoom(game, fallback)
    height = width * 4 // 5

    def start(middle: int, span: int, limit: int) -> int:
        return (limit - span) // 2 if span > limit else max(0, min(limit - span, middle - span // 2))

    left, top = start((min(xs) + max(xs)) // 2, width, WIDTH), start((min(ys) + max(ys)) // 2 + 10, height, HEIGHT)
    return f"{left} {top} {width} {height}"
