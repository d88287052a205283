"""Counts a six-house table's taps in seeded games, through the buttons of the real screens."""

import argparse
import json
import sys

from tests.taps import measures

TARGETS = {"waited_ratio": 0.6, "quick_turn_taps": 15, "quick_battle_taps": 11}
QUICK_RUNS_A_GAME = 10


def main(arguments):
    parser = argparse.ArgumentParser(prog="tests/run taps", description=__doc__)
    parser.add_argument("--games", type=int, choices=range(1, 101), default=6, metavar="K")
    parser.add_argument(
        "--turns", type=int, choices=range(1, 11), default=10, metavar="N", help="of each mirrored game"
    )
    parser.add_argument("--seed", type=int, default=1, help="the first game's seed; each further game adds 1")
    parser.add_argument("--json", action="store_true", help="print only the figures, as one object")
    given = parser.parse_args(arguments)
    quick = range(given.seed, given.seed + given.games * QUICK_RUNS_A_GAME)
    found = {
        "waited_ratio": measures.waited_ratio(range(given.seed, given.seed + given.games), given.turns),
        "quick_turn_taps": measures.quick_turn_taps(quick),
        "quick_battle_taps": measures.quick_battle_taps(quick),
    }
    if given.json:
        print(json.dumps({key: round(figure, 3) for key, (figure, _) in found.items()}))
    for key, (figure, detail) in found.items() if not given.json else []:
        verdict = "met" if figure <= TARGETS[key] else "MISSED"
        print(f"{key:<18} {figure:>5.3g}  target {TARGETS[key]:<4} {verdict:<6} {detail}")


if __name__ == "__main__":
    main(sys.argv[1:])
