"""Laying a new game out."""

from dataclasses import replace

from companion.files import read_data
from companion.rules.box.components import HOUSES, cards_of, leaders_of
from companion.rules.core.events import Illegal
from companion.rules.core.state import Force, Game, House, Options, Tally
from companion.rules.position.control import barrels, castles, crowns, tokens_on_board
from companion.rules.turn import SetUp
from companion.rules.westeros.decks import decks_in_play, shuffle


def check_options(options: Options) -> None:
    houses = set(options.houses)
    if len(houses) < 3 or len(houses) < len(options.houses) or not houses <= set(HOUSES):
        raise Illegal("three-to-six-houses")
    if options.six and len(houses) < 6:
        raise Illegal("martell-needs-six")
    if options.orders_on_board and not options.quick:
        raise Illegal("board-orders-need-quick-mode")


def new_game(options: Options, seed: str) -> Game:
    """`seed` decides every shuffle, so it is as secret as the decks."""
    check_options(options)
    setup, board = read_data("setup"), read_data("board")
    starts = board["overlay"]["start"] if options.six else board["start"]
    printed = setup["tracks"]["six" if options.six else "five"]
    tracks = {track: [house for house in order if house in options.houses] for track, order in printed.items()}
    houses = {h: House(setup["power"], starts[h]["supply"], cards_of(h)) for h in HOUSES if h in options.houses}
    quick, options = options.quick, replace(options, quick=False)
    game = Game(options, seed, houses, tracks, {track: order[0] for track, order in tracks.items()})
    for house in houses:
        for area, units in starts[house]["units"].items():
            at_home = options.leaders and game.board[area].home == house
            game.place(area, Force(house, list(units), leaders=leaders_of(house) if at_home else []))
    game.neutrals = {area: strength for area, strength in board["neutral"].items() if area not in game.forces}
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
