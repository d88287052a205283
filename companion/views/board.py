"""The pieces on the map, and the part of it that a phone zooms to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import atan2, cos, dist, sin

from companion.rules.core.events import Event
from companion.rules.core.state import Force, Game
from companion.rules.position.control import controllers
from companion.views.backdrop import centre
from companion.views.outlines import HEIGHT, WIDTH

WHOLE_MAP = f"0 0 {WIDTH} {HEIGHT}"
SIGIL_WIDTH, UNIT_WIDTH, ORDER_WIDTH = 46, 35, 58
PIECES_BELOW = 32
BARB = 26


@dataclass
class Marker:
    """One row of pieces. `x` is its left end."""

    area: str
    x: int
    y: int
    width: int
    house: str = ""
    # Each is a kind of unit, how many, and whether they are routed.
    units: list[tuple[str, int, bool]] = field(default_factory=list)
    # The same units one by one, to put into words.
    standing: list[str] = field(default_factory=list)
    routed: list[str] = field(default_factory=list)
    leaders: list[str] = field(default_factory=list)
    order: str = ""
    neutral: int = 0
    attacking: bool = False
    # A port has little room, so its row is drawn at three quarters of the size.
    small: bool = False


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
    # Drafted orders: the token, and where it goes.
    orders: list[tuple[str, int, int]] = field(default_factory=list)


def _units(force: Force) -> list[tuple[str, int, bool]]:
    piles = [(force.units, False), (force.routed, True)]
    if force.size <= 3:
        return [(unit, 1, routed) for pile, routed in piles for unit in pile]
    return [(unit, pile.count(unit), routed) for pile, routed in piles for unit in dict.fromkeys(pile)]


def _marker(game: Game, area: str, force: Force | None, order: str = "", room_for_order: bool = False) -> Marker:
    units = _units(force) if force else []
    width = SIGIL_WIDTH + UNIT_WIDTH * len(units) + 6 * bool(units)
    port = game.board[area].kind == "port"
    whole = (width + ORDER_WIDTH * (bool(order) or room_for_order)) * (3 if port else 4) // 4
    x, y = centre(game, area)
    # A port's row hangs out to sea, clear of its land's name.
    seaward = (whole // 4) * (1 if x > centre(game, game.board[area].land)[0] else -1) if port else 0
    left = max(4, min(WIDTH - whole - 4, x + seaward - whole // 2))
    marker = Marker(area, left, y + PIECES_BELOW * (not port), width, order=order, small=port)
    marker.units = units
    if force:
        marker.house, marker.leaders = force.house, list(force.leaders)
        marker.standing, marker.routed = list(force.units), list(force.routed)
    return marker


def markers(game: Game) -> list[Marker]:
    forces, battle = dict(game.forces), game.battle
    if battle and battle.area:
        forces[battle.area] = battle.defender.force
    held = {} if game.quick else controllers(game)
    found = []
    for area, facts in game.board.items():
        order = game.orders.get(area)
        owner = order.house if order else held.get(area, "") if facts.kind == "land" else ""
        if area in game.neutrals:
            found.append(_marker(game, area, None))
            found[-1].neutral = game.neutrals[area]
        elif area in forces or owner:
            planning = game.phase == "planning" and area in forces
            found.append(_marker(game, area, forces.get(area, Force(owner)), order.type if order else "", planning))
    if battle and battle.area:
        found.append(_marker(game, battle.area, battle.attacker.force))
        found[-1].y -= 62
        found[-1].attacking = True
    return found


def tints(game: Game) -> dict[str, str]:
    """Every area with its controller, or "". Ports come last, so that they lie on top."""
    held = {area: order.house for area, order in game.orders.items()} if game.quick else controllers(game)
    board = game.board
    areas = sorted(board, key=lambda area: board[area].kind == "port")
    return {area: held.get(area, "") if board[area].kind == "land" else "" for area in areas}


def order_spot(game: Game, area: str) -> tuple[int, int]:
    marker = _marker(game, area, game.forces.get(area), room_for_order=True)
    width = marker.width * (3 if marker.small else 4) // 4
    return marker.x + (width if area in game.forces else SIGIL_WIDTH // 2), marker.y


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
