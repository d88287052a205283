"""What a table does besides answering: corrections, skips, changed seats and dropping to quick mode."""

from companion.rules import engine, leaders
from companion.rules.box import TRACKS
from companion.rules.dials import dials_for


def random_meddling(game, rng):
    """An engine function, and its arguments after the game."""
    house, roll = rng.choice(list(game.houses)), rng.random()
    if roll < 0.15:
        return engine.skip, (house, game.steps[-1].id)
    if roll < 0.2:
        return engine.unseal, (house,)
    if roll < 0.205:
        return engine.drop_to_quick, (house, rng.random() < 0.5)
    subject = rng.choice(rng.choice([group for group in _subjects(game) if group]))
    dials = dials_for(game, subject)
    if not dials:
        return engine.correct, (house, subject, "order", "none")
    field = rng.choice(dials).field
    options = field.options
    if field.key in ("turn", "castles"):
        # Small steps, or most games would end early.
        at = options.index(field.values[0])
        options = options[max(0, at - 1) : at + 2]
    return engine.correct, (house, subject, field.key, rng.choice(options))


def _subjects(game):
    """Groups that are equally likely, so that the places where play is going on are often hit."""
    groups = [["game", *TRACKS], list(game.houses), leaders.in_play(game), list(game.board)]
    groups += [list(game.forces), list(game.orders)]
    if battle := game.battle:
        near = [area for area in (battle.area, battle.origin, battle.refuge, battle.crossed) if area]
        groups += [["battle"], ["battle"], near, near, [battle.attacker.house, battle.defender.house]]
    return groups
