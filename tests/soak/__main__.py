"""Plays whole games of random legal answers and checks the rules after every action."""

import argparse
import gc
import sys
from collections import Counter

from tests.soak.counts import report
from tests.soak.games import Mode
from tests.soak.meddling import never_achieved
from tests.soak.processes import results

OPTIONS = ("leaders", "wildling-cards", "ports", "one-time-orders")
ALL = (*OPTIONS, "storm-cards", "siege-engines", "forts")


def _options(text):
    chosen = ALL if text == "all" else tuple(text.split(","))
    if not set(chosen) <= set(ALL):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(ALL)}, or all")
    return chosen


def _positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def _parse(arguments):
    parser = argparse.ArgumentParser(prog="tests/run soak", description=__doc__)
    parser.add_argument("--houses", type=int, choices=range(3, 7), default=5)
    parser.add_argument("--games", type=_positive, default=20)
    parser.add_argument("--seed", type=int, default=1, help="the first game's seed; each further game adds 1")
    parser.add_argument("--options", type=_options, default=(), help=f"all, or any of {','.join(ALL)}")
    parser.add_argument("--quick", action="store_true", help="quick mode, where the app does not follow the pieces")
    parser.add_argument("--meddle", action="store_true", help="mix in corrections, skips, undo and redo")
    parser.add_argument("--random-box", action="store_true", help="play each game with a random box of its own")
    parser.add_argument("--processes", type=int, choices=(1, 2), default=2)
    return parser.parse_args(arguments)


def command(mode, seed):
    given = {
        f"--options {','.join(mode.options)}": mode.options,
        "--quick": mode.quick,
        "--meddle": mode.meddle,
        "--random-box": mode.random_box,
    }
    return " ".join([f"tests/run soak --houses {mode.houses} --games 1 --seed {seed}", *filter(given.get, given)])


def main(arguments):
    given = _parse(arguments)
    mode = Mode(given.houses, given.options, given.quick, given.meddle, given.random_box)
    seeds, totals, faults = range(given.seed, given.seed + given.games), Counter(), 0
    for seed, (counts, fault) in zip(seeds, results(mode, seeds, given.processes), strict=True):
        totals.update(counts)
        if fault:
            faults += 1
            print(f"FAULT in: {command(mode, seed)}\n{fault}", flush=True)
    for kind in never_achieved(totals, mode, given.games):
        faults += 1
        print(f"FAULT: meddling never succeeded in this way: {kind}")
    print(report(totals))
    print(f"Faults: {faults} in {given.games} games")
    return 1 if faults else 0


if __name__ == "__main__":
    gc.set_threshold(50_000)  # copying games makes much garbage and few cycles
    sys.exit(main(sys.argv[1:]))
