"""Laying a new game out."""

from dataclasses import replace

from companion.rules.box.components import Box
from companion.rules.boxes import standard_box
from companion.rules.core.events import Illegal
from companion.rules.core.state import Force, Game, House, Options, Tally
from companion.rules.position.control import barrels, castles, crowns, tokens_on_board
from companion.rules.turn import SetUp
from companion.rules.westeros.decks import decks_in_play, shuffle


def check_options(box: Box, options: Options) -> None:
    houses, board = set(options.houses), box.boards.get(options.board or box.board_for(options.houses))
    if len(houses) < 3 or len(houses) < len(options.houses) or not board or not houses <= board.starts.keys():
        raise Illegal("three-to-six-houses")
    if len(houses) < board.fewest_houses:
        raise Illegal("martell-needs-six")
    if options.orders_on_board and not options.quick:
        raise Illegal("board-orders-need-quick-mode")


def new_game(options: Options, seed: str, box: Box | None = None) -> Game:
    """`seed` decides every shuffle, so it is as secret as the decks."""
    box = box or standard_box()
    check_options(box, options)
    quick, options = options.quick, replace(options, quick=False, board=options.board or box.board_for(options.houses))
    board, playing = box.boards[options.board], [house for house in box.houses if house in options.houses]
    tracks = {track: [house for house in order if house in playing] for track, order in board.tracks.items()}
    houses = {house: House(box.power, board.starts[house].supply, box.cards_of(house)) for house in playing}
    game = Game(box, options, seed, houses, tracks, {track: order[0] for track, order in tracks.items()})
    for house in houses:
        for area, units in board.starts[house].units.items():
            at_home = options.leaders and game.board[area].home == house
            game.place(area, Force(house, list(units), leaders=box.leaders_of(house) if at_home else []))
    game.neutrals = {area: strength for area, strength in board.neutrals.items() if area not in game.forces}
    for deck in decks_in_play(options):
        shuffle(game, deck)
    if quick:
        leave_the_board(game)
    game.then(SetUp())
    return game


def leave_the_board(game: Game) -> None:
    """Turns a mirrored game into a quick one, keeping what the board said as the counters' starting values."""
    for name, house in game.houses.items():
        house.tally = Tally(castles(game, name), barrels(game, name), crowns(game, name), tokens_on_board(game, name))
        house.last_areas = list(game.forces_of(name))
    game.options.quick = True
    game.forces, game.tokens, game.neutrals = {}, {}, {}
