"""One whole game, checked after every action."""

import random
import traceback
from collections import Counter
from dataclasses import dataclass

from companion.rules import engine
from companion.rules.box import HOUSES
from companion.rules.events import Refused
from companion.rules.setup import new_game
from companion.rules.state import Options
from companion.rules.warnings import broken_rules
from tests.soak import checks, counts
from tests.soak.meddling import random_meddling
from tests.soak.player import random_answer

MOST_ACTIONS = 10_000


@dataclass(frozen=True)
class Mode:
    houses: int
    options: tuple[str, ...] = ()
    quick: bool = False
    meddle: bool = False


def random_options(mode, rng):
    return Options(
        list(HOUSES) if mode.houses == 6 else rng.sample(HOUSES[:5], mode.houses),
        **{option.replace("-", "_"): True for option in mode.options},
        quick=mode.quick,
        orders_on_board=mode.quick and rng.random() < 0.5,
        physical_decks=rng.random() < 0.25,
        castles_to_win=rng.choice([0, 0, 0, 6, 7, 8]),
        last_card_stays=rng.random() < 0.5,
        cersei_removes_order=rng.random() < 0.5,
        swap_all_tracks=rng.random() < 0.5,
    )


class Playthrough:
    def __init__(self, mode, seed):
        self.mode, self.rng, self.meddled = mode, random.Random(seed), False
        self.game = new_game(random_options(mode, self.rng), f"soak-{seed}")
        self.counts = Counter(dict.fromkeys(counts.expected(self.game.options), 0))
        self.doing = "setting up"

    def play(self):
        self._inspect()
        for _ in range(MOST_ACTIONS):
            # A finished game can still be corrected.
            if self.mode.meddle and self.rng.random() < (0.5 if self.game.winners else 0.1):
                self._meddle()
            elif self.game.winners:
                self.counts["Totals", "games"] += 1
                return
            else:
                self._answer()
        raise checks.Fault("the game does not end")

    def _next_prompt(self):
        """Mostly one that play waits for; sometimes an optional one, or a sealed answer to change."""
        others = [prompt for prompt in self.prompts if not prompt.awaited]
        # With orders on the board, the whole action phase is optional taps.
        eagerness = 0.9 if self.prompts[0].kind == "play-on-board" and self.game.options.orders_on_board else 0.1
        if others and self.rng.random() < eagerness:
            return self.rng.choice(others)
        return self.rng.choice([prompt for prompt in self.prompts if prompt.awaited])

    def _answer(self):
        prompt = self._next_prompt()
        self.doing = f"choosing an answer to {prompt.question}"
        answer = random_answer(self.game, prompt, self.rng)
        if prompt.committed is not None and sorted(answer) == sorted(prompt.committed):
            return
        self.counts["Prompts", prompt.kind] += 1
        self.counts["Totals", "changed-answers"] += prompt.committed is not None
        before, house = self.game, prompt.house or self.rng.choice(list(self.game.houses))
        events = self._apply(engine.answer, (house, prompt.id, answer))
        checks.check_accounts(before, self.game, events)

    def _meddle(self):
        self.meddled = True
        action, arguments = random_meddling(self.game, self.rng)
        try:
            self._apply(action, arguments)
        except Refused:
            checks.check_untouched(self.game, self.copy)
        else:
            self.counts["Meddling", action.__name__] += 1
            broken_rules(self.game)  # every screen asks for these, whatever the position

    def _apply(self, action, arguments):
        self.doing = f"{action.__name__}{arguments}"
        result = action(self.game, *arguments)
        checks.check_untouched(self.game, self.copy)
        self.game = result.game
        self.counts.update(counts.sightings(result.events))
        self.counts["Totals", "actions"] += 1
        self._inspect()
        return result.events

    def _inspect(self):
        self.copy = checks.check_saving(self.game)
        self.prompts = engine.open_prompts(self.game)
        checks.check_playable(self.game, self.prompts)
        checks.check_sound(self.game)
        if not self.meddled:
            checks.check_legal(self.game)
            if self.counts["Totals", "actions"] % 10 == 0:
                checks.check_no_warning(self.game)


def play_game(mode, seed):
    """What came up, and a description of the fault if there was one."""
    run = Playthrough(mode, seed)
    try:
        run.play()
    except Exception:
        return run.counts, f"turn {run.game.turn}, {run.doing}\n{traceback.format_exc(-4)}"
    return run.counts, ""
