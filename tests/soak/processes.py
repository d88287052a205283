"""Shares games out between processes. One that is not forked, as on macOS, cannot find a function in `__main__`."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.soak.games import Playthrough
from tests.soak.meddling import MeddledPlaythrough


def play_game(mode, seed):
    run = (MeddledPlaythrough if mode.meddle else Playthrough)(mode, seed)
    return run.counts, run.play()


def results(mode, seeds, processes):
    if processes == 1 or len(seeds) == 1:
        yield from map(partial(play_game, mode), seeds)
        return
    with ProcessPoolExecutor(processes) as pool:
        yield from pool.map(partial(play_game, mode), seeds)
