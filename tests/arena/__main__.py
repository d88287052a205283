"""Measures the strong automatic player: alone among gentle ones, and in games with no other kind."""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.arena.figures import figures
from tests.arena.games import play


def _positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def _parse(arguments):
    parser = argparse.ArgumentParser(prog="tests/run arena", description=__doc__)
    parser.add_argument("--games", type=_positive, default=60, help="of each kind; every 60 rotate the seats evenly")
    parser.add_argument("--seed", type=int, default=1, help="runs with different seeds share no game")
    parser.add_argument("--processes", type=_positive, default=1, help="changes no result")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    return parser.parse_args(arguments)


def _counted(games, count, label):
    for done, game in enumerate(games, 1):
        print(f"\r{label}: {done} of {count}", end="\n" * (done == count), file=sys.stderr, flush=True)
        yield game


def main(arguments):
    given = _parse(arguments)
    with ProcessPoolExecutor(given.processes) as pool:
        each = map if given.processes == 1 else pool.map
        played = [
            list(_counted(each(partial(play, given.seed, alone=alone), range(given.games)), given.games, label))
            for label, alone in (("One strong house", True), ("All strong", False))
        ]
    found = {"games": given.games, "seed": given.seed, **figures(*played)}
    print(json.dumps(found, indent=2) if given.json else "\n".join(f"{key:24}{each}" for key, each in found.items()))


if __name__ == "__main__":
    main(sys.argv[1:])
