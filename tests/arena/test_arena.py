import json
from collections import Counter

from tests.arena.__main__ import main
from tests.arena.figures import figures, median_interval, wilson
from tests.arena.games import Played, seating


def test_sixty_games_give_each_house_of_each_table_its_share_of_the_seats():
    seats = Counter((len(options.houses), house) for options, house in map(seating, range(60)))
    assert Counter((size, count) for (size, _), count in seats.items()) == {(5, 6): 5, (6, 5): 6}


def test_the_intervals_are_the_textbook_ones():
    assert wilson(50, 100) == [0.404, 0.596] and wilson(0, 100) == [0, 0.037]
    assert median_interval(range(1, 101)) == [40, 61]


def test_a_shared_victory_counts_as_its_share_and_turn_four_is_an_early_end():
    games = [Played(5, ("stark",), ("stark", "tyrell"), 4, 0), Played(6, ("stark",), ("tyrell",), 5, 0)]
    found = figures(games, games)
    assert (found["win_rate"], found["early_ends"], found["median_turns"]) == (0.25, 0.5, 4.5)


def test_the_command_prints_its_figures_as_json(capsys):
    main(["--games", "1", "--seed", "7", "--json"])
    assert json.loads(capsys.readouterr().out).keys() >= {"win_rate", "median_turns", "early_ends"}
