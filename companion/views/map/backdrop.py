"""The unchanging part of the map: shapes, names and printed icons."""

import textwrap
import unicodedata
from dataclasses import dataclass

from companion.rules.core.state import Game
from companion.text import Words
from companion.views.map.outlines import CELL_HEIGHT, CELL_WIDTH, HEIGHT, WIDTH, outlines

PORT_RADIUS = 36
NAME_SIZE = 28


@dataclass(kw_only=True)
class Region:
    id: str
    kind: str
    path: str
    x: int
    y: int
    lines: list[str]
    size: int
    icons: list[str]
    shade: int

    @property
    def placed_lines(self) -> list[tuple[str, int]]:
        """The name sits on its icons, and a second line pushes both down a little."""
        last = self.y - (26 if self.icons else 4) + (6 if len(self.lines) > 1 else 0)
        return [(line, last - (len(self.lines) - at) * (self.size - 3)) for at, line in enumerate(self.lines, 1)]

    @property
    def placed_icons(self) -> list[tuple[str, int, int]]:
        xs = [self.x + 28 * at - 14 * (len(self.icons) - 1) for at in range(len(self.icons))]
        if len(xs) > 1 and self.icons[0] == "stronghold":  # it is wider than the rest
            xs = [xs[0] - 1, *(x + 9 for x in xs[1:])]
        y = self.y - (4 if len(self.lines) > 1 else 7)
        return [(icon, x, y) for icon, x in zip(self.icons, xs, strict=True)]


def centre(game: Game, area: str) -> tuple[int, int]:
    x, y = game.printed_board.labels[area].at
    # Pieces stand below a name, so the southern seas keep theirs off the edge.
    return x * CELL_WIDTH // 2, min(y * CELL_HEIGHT // 2, HEIGHT - 66)


def _ems(text: str) -> float:
    return sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.56 for letter in text)


def _fit(name: str, room: float) -> tuple[list[str], int]:
    lines = [name]
    if _ems(name) * (NAME_SIZE - 3) > room:
        breakable = name.replace("・", "・ ")
        wraps = (textwrap.wrap(breakable, width, break_long_words=False) for width in range(1, len(breakable) + 1))
        lines = [line.replace("・ ", "・") for line in next(wrap for wrap in wraps if len(wrap) <= 2)]
    return lines, int(max(19, min(NAME_SIZE, room / max(map(_ems, lines)))))


def regions(game: Game, words: Words) -> list[Region]:
    printed = game.printed_board
    drawn: dict[str, Region] = {}
    for area, facts in game.board.items():
        x, y = centre(game, area)
        if facts.kind == "port":
            r = PORT_RADIUS
            path, lines, size = f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0-{2 * r} 0z", list[str](), 0
        else:
            path = outlines(printed.drawing).get(area, "")
            lines, size = _fit(words.name(area), printed.labels[area].room[0] * CELL_WIDTH / 2 - 6)
        icons = ([facts.castle] if facts.castle else []) + ["barrel"] * facts.barrels + ["crown"] * facts.crowns
        taken = {drawn[other].shade for other in facts.neighbours if other in drawn and drawn[other].kind == facts.kind}
        shade = min(set(range(20)) - taken) % 5
        drawn[area] = Region(
            id=area, kind=facts.kind, path=path, x=x, y=y, lines=lines, size=size, icons=icons, shade=shade
        )
    return list(drawn.values())


def backdrop_view(game: Game, words: Words) -> dict[str, object]:
    river = outlines(game.printed_board.drawing)["river"]
    return {"regions": regions(game, words), "river": river, "width": WIDTH, "height": HEIGHT}
