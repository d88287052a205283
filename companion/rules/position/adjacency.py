"""Where units can go, and what an area can raid or support."""

from companion.rules.core.events import Illegal
from companion.rules.core.state import Game
from companion.rules.position.control import controller, has_enemy


def reach(game: Game, house: str, origin: str) -> list[str]:
    """The areas one move away, counting a chain of the house's ships as one move."""
    board = game.board
    if board[origin].kind != "land":
        return [area for area in board[origin].neighbours if board[area].kind == "sea" or _own_port(game, house, area)]
    found: set[str] = set()
    seen, frontier = {origin}, [origin]
    while frontier:
        for area in board[frontier.pop()].neighbours:
            if board[area].kind == "land":
                found.add(area)
            elif (
                board[area].kind == "sea"
                and area not in seen
                and area in game.forces
                and not has_enemy(game, area, house)
            ):
                seen.add(area)
                frontier.append(area)
    return sorted(found - {origin})


def _own_port(game: Game, house: str, area: str) -> bool:
    return game.board[area].kind == "port" and controller(game, area) == house and not has_enemy(game, area, house)


def why_out_of_reach(game: Game, origin: str, area: str) -> Illegal:
    if game.printed_board.is_closed(area):
        return Illegal("area-closed", area=area)
    start, end = game.board[origin], game.board[area]
    if start.kind == "land":
        return Illegal("out-of-reach" if end.kind == "land" else "stay-on-land", area=origin, to=area)
    if end.kind == "land":
        return Illegal("stay-at-sea")
    return Illegal("not-your-port" if area in start.neighbours else "not-adjacent", area=origin, to=area)


def acts_on(game: Game, source: str, target: str) -> bool:
    """Whether an order in `source` can raid or support `target`."""
    board = game.board
    kind = board[source].kind
    reaches = {"land": ("land",), "port": ("sea",), "sea": ("land", "sea", "port")}[kind]
    return target in board[source].neighbours and board[target].kind in reaches
