"""A game at a real table, which also corrects, skips, moves seats, drops to quick mode, undoes and redoes."""

from companion.hosting.hall import Hall
from companion.rules import engine, leaders
from companion.rules.box import TRACKS
from companion.rules.dials import dials_for
from companion.rules.events import Refused
from companion.rules.steps import Together
from companion.rules.warnings import broken_rules
from companion.store import Store
from tests.soak import checks
from tests.soak.games import Playthrough


class MeddledPlaythrough(Playthrough):
    def _begin(self, options, seed):
        self.store = Store(None)
        self.table = Hall(self.store).create(options, seed=seed)
        for house in options.houses:
            self.table.seat(house, "first-phone")
        # The game as it was after each action, by that action's number.
        self.states = {0: self.table.now.game}
        # Secrets that were changed or discarded, which undo must not bring back: (step, house).
        self.amended = set()
        return self.table.now.game

    def play(self):
        try:
            return super().play()
        finally:
            self.store.close()

    def _act(self):
        # A finished game can still be corrected.
        if self.rng.random() >= (0.5 if self.game.winners else 0.1):
            return super()._act()
        house, roll = self.rng.choice(list(self.game.houses)), self.rng.random()
        if roll < 0.1:
            back = self.rng.choice([1, 1, 2, 5])
            for action in ["undo"] * back + ["redo"] * self.rng.randrange(back + 2):
                self._meddle(action, house)
        elif roll < 0.15:
            self._meddle("seat", house, f"phone-{self.table.now.record.version}")
        elif roll < 0.155:
            self._meddle("drop_to_quick", house, self.rng.random() < 0.5)
        elif roll < 0.3:
            self._meddle("skip", house, self.game.steps[-1].id)
        else:
            self._meddle("correct", house, *random_correction(self.game, self.rng))
        return True

    def _meddle(self, action, *arguments):
        self.legal &= action not in ("correct", "skip")
        try:
            self._checked(action, *arguments)
        except Refused:
            checks.check_untouched(self.table.now.game, self.copy)
        else:
            self.counts["Meddling", action] += 1
            broken_rules(self.game)  # every screen asks for these, whatever the position

    def _apply(self, action, *arguments):
        before = self.table.now.record.head
        getattr(self.table, action)(*arguments)
        now = self.table.now
        head, events = now.record.head, []
        if action in ("undo", "redo"):
            checks.require(head == before + (1 if action == "redo" else -1), f"{action} did not move one action")
            restored = self._but_for_amended(now.game) == self._but_for_amended(self.states[head])
            checks.require(restored, f"{action} did not restore the exact state")
        elif head == before:
            self.amended |= {(step.id, arguments[0]) for step in now.game.steps if isinstance(step, Together)}
        else:
            events = now.recent[-1].events
        self.states[head] = now.game
        return engine.Result(now.game, events)

    def _but_for_amended(self, game):
        game = engine.clone(game)
        for step in game.steps:
            if isinstance(step, Together):
                step.sealed = {h: answer for h, answer in step.sealed.items() if (step.id, h) not in self.amended}
        return game

    def _reloaded(self):
        return self.store.state(self.table.code, self.table.now.record.head)


def random_correction(game, rng):
    """A subject, the key of one of its dials, and one of that dial's options."""
    dials = []
    while not dials:
        subject = rng.choice(rng.choice([group for group in _subjects(game) if group]))
        dials = dials_for(game, subject)
    field = rng.choice(dials).field
    options = field.options
    if field.key in ("turn", "castles"):
        # Small steps, or most games would end early.
        at = options.index(field.values[0])
        options = options[max(0, at - 1) : at + 2]
    return subject, field.key, rng.choice(options)


def _subjects(game):
    """Groups that are equally likely, so that the places where play is going on are often hit."""
    groups = [["game", *TRACKS], list(game.houses), leaders.in_play(game), list(game.board)]
    groups += [list(game.forces), list(game.orders)]
    if battle := game.battle:
        near = [area for area in (battle.area, battle.origin, battle.refuge, battle.crossed) if area]
        groups += [["battle"], ["battle"], near, near, [battle.attacker.house, battle.defender.house]]
    return groups
