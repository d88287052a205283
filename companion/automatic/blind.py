"""The copy of a game that an automatic seat is given."""

from collections import Counter
from dataclasses import replace
from random import Random

from companion.rules import engine
from companion.rules.core.state import Deck, Game
from companion.rules.core.steps import Together


def as_seen_by(game: Game, house: str, seed: str) -> Game:
    """No rival has chosen anything in it yet, and its dice and the order of its decks come from `seed`."""
    dice = Random(seed)
    decks = {name: _made_up(deck, dice) for name, deck in sorted(game.decks.items())}
    seen = engine.clone(replace(game, seed=seed, rolls={}, decks=decks))
    for step in seen.steps:
        if isinstance(step, Together):
            step.sealed = {house: step.sealed[house]} if house in step.sealed else {}
    return seen


def _made_up(deck: Deck, dice: Random) -> Deck:
    cards = Counter(sorted(deck.cards))
    unseen = cards - Counter(deck.seen)
    return Deck([*dice.sample(list(unseen.elements()), unseen.total()), *(cards - unseen).elements()], deck.seen)
