"""Forts, which stand for as long as their house has a unit with them."""

from companion.rules.core.state import Game
from companion.rules.position.pieces import standing

FORT = "fort"


def may_build(game: Game, area: str) -> bool:
    """In quick mode the table sees to it that a fort is free, and that none is there already."""
    free = area not in game.forts and len(game.forts) < game.box.forts
    return game.options.forts and game.board[area].kind == "land" and free


def build(game: Game, house: str, area: str) -> None:
    if not game.quick:
        game.forts[area] = house
    game.log("fort-built", house, area=area)


def raze(game: Game, area: str) -> None:
    if area in game.forts:
        game.log("fort-lost", game.forts.pop(area), area=area)


def raze_abandoned(game: Game) -> None:
    manned = {(area, force.house) for area, force in standing(game) if force.size} if game.forts else set()
    for area, house in list(game.forts.items()):
        if (area, house) not in manned:
            raze(game, area)


def fortified(game: Game, area: str) -> bool:
    """Whether siege engines count against it."""
    return bool(game.board[area].castle) or area in game.forts
