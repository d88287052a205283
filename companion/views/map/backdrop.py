"""The unchanging part of the map: shapes, names and printed icons."""

from dataclasses import dataclass

from companion.rules.core.state import Game
from companion.text import Words
from companion.views.map.labels import Line, centre, name_lines, placed_icons
from companion.views.map.outlines import HEIGHT, WIDTH, outlines

PORT_RADIUS = 36


@dataclass(kw_only=True)
class Region:
    id: str
    kind: str
    path: str
    x: int
    y: int
    lines: list[Line]
    icons: list[tuple[str, int, int]]
    shade: int
    closed: bool


def regions(game: Game, words: Words) -> list[Region]:
    printed = game.printed_board
    drawn: dict[str, Region] = {}
    for area, facts in game.board.items():
        x, y = centre(printed, area)
        if facts.kind == "port":
            r = PORT_RADIUS
            path, lines = f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0-{2 * r} 0z", list[Line]()
        else:
            path, lines = outlines(printed.drawing).get(area, ""), name_lines(printed, area, facts, words.name(area))
        icons = placed_icons(printed, area, facts)
        taken = {drawn[other].shade for other in facts.neighbours if other in drawn and drawn[other].kind == facts.kind}
        shade = min(set(range(20)) - taken) % 5
        drawn[area] = Region(
            id=area,
            kind=facts.kind,
            path=path,
            x=x,
            y=y,
            lines=lines,
            icons=icons,
            shade=shade,
            closed=printed.is_closed(area),
        )
    return list(drawn.values())


def backdrop_view(game: Game, words: Words) -> dict[str, object]:
    river = outlines(game.printed_board.drawing)["river"]
    return {"regions": regions(game, words), "river": river, "width": WIDTH, "height": HEIGHT}
