"""The pieces on the map: one marker for each area that has any."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from companion.rules.core.state import Force, Game
from companion.rules.position.control import controllers
from companion.text import Words
from companion.views.map.backdrop import centre
from companion.views.map.outlines import WIDTH
from companion.views.map.sprite import kind_icon

SIGIL_WIDTH, UNIT_WIDTH, ORDER_WIDTH, LEADER_WIDTH = 46, 35, 58, 110
PIECES_BELOW, ATTACKERS_ABOVE = 32, 62
# Up to this many units are drawn one by one, and more as a pile of each kind.
MOST_SINGLY = 3


class Pile(NamedTuple):
    unit: str
    size: int
    routed: bool
    x: int


@dataclass(frozen=True, kw_only=True)
class Plate:
    """A leader with its strengths, and the order that triggers it."""

    text: str
    icon: str
    x: int
    y: int
    width: int


@dataclass(frozen=True, kw_only=True)
class Marker:
    """One row of pieces. `x` is its left end, and what it holds is placed from there."""

    area: str
    x: int
    y: int
    width: int
    house: str = ""
    piles: tuple[Pile, ...] = ()
    leaders: tuple[str, ...] = ()
    order: str = ""
    neutral: int = 0
    attacking: bool = False
    # A port has little room, so its row is drawn at three quarters of the size.
    small: bool = False

    @property
    def leaders_at(self) -> tuple[int, int]:
        furthest = WIDTH - self.x - LEADER_WIDTH // 2 * len(self.leaders)
        return min(self.width // 2, furthest), -29 if self.attacking else 44


@lru_cache(maxsize=256)
def _piles(standing: tuple[str, ...], fallen: tuple[str, ...]) -> tuple[Pile, ...]:
    both = [(standing, False), (fallen, True)]
    if len(standing) + len(fallen) <= MOST_SINGLY:
        counted = [(unit, 1, routed) for units, routed in both for unit in units]
    else:
        counted = [(unit, units.count(unit), routed) for units, routed in both for unit in dict.fromkeys(units)]
    return tuple(Pile(*pile, x=SIGIL_WIDTH - 1 + UNIT_WIDTH * place) for place, pile in enumerate(counted))


def _scaled(length: int, small: bool) -> int:
    return length * 3 // 4 if small else length


def _marker(game: Game, area: str, force: Force | None, order: str = "", room_for_order: bool = False) -> Marker:
    piles = _piles(tuple(force.units), tuple(force.routed)) if force else ()
    width = SIGIL_WIDTH + UNIT_WIDTH * len(piles) + 6 if piles else SIGIL_WIDTH
    port = game.board[area].kind == "port"
    whole = _scaled(width + ORDER_WIDTH if order or room_for_order else width, port)
    x, y = centre(game, area)
    if port:
        # Its row hangs out to sea, clear of its land's name.
        x += whole // 4 if x > centre(game, game.board[area].land)[0] else -(whole // 4)
    return Marker(
        area=area,
        x=max(4, min(WIDTH - whole - 4, x - whole // 2)),
        y=y if port else y + PIECES_BELOW,
        width=width,
        house=force.house if force else "",
        piles=piles,
        leaders=tuple(force.leaders) if force else (),
        order=order,
        small=port,
    )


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
            found.append(replace(_marker(game, area, None), neutral=game.neutrals[area]))
        elif area in forces or owner:
            planning = game.phase == "planning" and area in forces
            found.append(_marker(game, area, forces.get(area, Force(owner)), order.type if order else "", planning))
    if battle and battle.area:
        attackers = _marker(game, battle.area, battle.attacker.force)
        found.append(replace(attackers, y=attackers.y - ATTACKERS_ABOVE, attacking=True))
    return found


def order_spot(game: Game, area: str) -> tuple[int, int]:
    marker = _marker(game, area, game.forces.get(area), room_for_order=True)
    return marker.x + (_scaled(marker.width, marker.small) if area in game.forces else SIGIL_WIDTH // 2), marker.y


def leader_plates(words: Words, marker: Marker) -> list[Plate]:
    letter = 19 if words.language == "ja" else 10.5
    widths = [int(70 + letter * len(words.name(leader))) for leader in marker.leaders]
    x = max(-marker.x, min((marker.width - sum(widths)) // 2 + 20, WIDTH - marker.x - sum(widths)))
    plates = []
    for leader, width in zip(marker.leaders, widths, strict=True):
        facts, y = words.box.leaders[leader], -48 if marker.attacking else 24
        text = f"{words.name(leader)} {facts.resting}›{facts.activated}"
        plates.append(Plate(text=text, icon=kind_icon(facts.trigger), x=x, y=y, width=width - 3))
        x += width
    return plates


def in_words(words: Words, marker: Marker) -> str:
    if marker.neutral:
        return f"{words.name('neutral')} {marker.neutral}"
    parts = [words.name(marker.house)]
    for routed in (False, True):
        if units := [pile.unit for pile in marker.piles if pile.routed == routed for _ in range(pile.size)]:
            parts.append(words.listing(units) + (" " + words.gettext("(routed)") if routed else ""))
    return ", ".join(parts + [words.name(each) for each in [*marker.leaders, marker.order] if each])
