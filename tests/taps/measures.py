"""Each measure gives its figure and a line of detail."""

import random
from dataclasses import replace

from companion.automatic import choose
from companion.rules.core.prompts import DECLINE, Choice
from companion.rules.core.steps import Together
from companion.rules.upcoming import kind_of_move, upcoming, upcoming_prompt
from tests.rules.play import Play
from tests.rules.standard import BOX, HOUSES
from tests.taps.table import Table
from tests.web.lan import EVERY_OPTION

# The others put questions of their own to their players.
QUIET_TACTICS = ("control-westeros", "hold-territory")


def _wish(game, prompt):
    """Manage Troops may be best left unused, which takes no preparing."""
    return choose(game, replace(prompt, options=[DECLINE]) if prompt.kind == "regroup" else prompt)


def _prepare_all(table, ready):
    """Each waiting house prepares as soon as it can, and looks again only when its phone says that it must."""
    busy = {prompt.house for prompt in table.awaited}
    for house in table.game.houses if "" not in busy else []:
        for kind in upcoming(table.game, house) if house not in busy else []:
            key, prompt = (table.game.turn, house, kind), upcoming_prompt(table.game, house, kind)
            if key not in ready or table.is_spoilt(house, kind):
                ready[key] = _wish(table.game, prompt)
                table.prepare(house, kind, ready[key])


def _mirrored_game(seed, turns):
    """The same answers at two tables, of which one prepares. Gives each one's waited taps, and the turns played."""
    tables = [Table(seed=f"taps-{seed}", **EVERY_OPTION) for _ in range(2)]
    preparing, ready, waited = tables[0], {}, [0, 0]
    while not preparing.game.winners and preparing.game.turn <= turns:
        _prepare_all(preparing, ready)
        game, prompt = preparing.game, preparing.awaited[0]
        answer = ready.pop((game.turn, prompt.house, kind_of_move(prompt)), None)
        if answer is None or prompt.problem(answer):
            answer = choose(game, prompt)
        for at, table in enumerate(tables):
            taps = table.answer(table.awaited[0], answer)
            waited[at] += 0 if isinstance(game.steps[-1], Together) else taps
    return *waited, min(turns, preparing.game.turn)


def waited_ratio(seeds, turns):
    prepared, plain, played = map(sum, zip(*(_mirrored_game(seed, turns) for seed in seeds), strict=True))
    return prepared / plain, f"{prepared / played:.1f} a turn over {plain / played:.1f}, in {played} turns"


def _quick_action_phase(rng):
    play = Play(
        houses=6, seed=str(rng.random()), quick=True, orders_on_board=True, stops_between_turns=True, **EVERY_OPTION
    )
    play.pick("start")
    for house in HOUSES:
        play.orders(house, rng.choice(QUIET_TACTICS))
    return play


def _quick_turn(seed):
    rng = random.Random(seed)
    play = _quick_action_phase(rng).pick("end-turn").counts()
    third = rng.choice(["feast-for-crows", "storm-of-swords", "sea-of-storms", "rains-of-autumn"])
    for deck, card in {"I": "supply", "II": "game-of-thrones", "III": third}.items():
        cards = play.game.decks[deck].cards
        cards.sort(key=lambda each, card=card: each.card != card)
    table, taps = Table(game=play.game), 0
    while not taps or table.awaited[0].kind != "turn-over":
        prompt = table.awaited[0]
        answer = [Choice(prompt.last_tactic)] if prompt.kind == "get-ready" else choose(table.game, prompt)
        taps += table.answer(prompt, answer)
    assert {"supply", "game-of-thrones"} <= {each.card for each in table.game.drawn.values()}
    return taps


def quick_turn_taps(seeds):
    counts = [_quick_turn(seed) for seed in seeds]
    return max(counts), f"the most in {len(counts)} turns"


def _quick_battle(seed):
    rng = random.Random(seed)
    table, (attacker, defender) = Table(game=_quick_action_phase(rng).game), rng.sample(HOUSES, 2)
    taps = table.answer(table.party.prompt(attacker), [Choice("declare-battle")])
    # Totals that take support to reach.
    entered = {"defender": defender, "ground": rng.choice(["land", "city", "sea"])}
    entered |= {"attacker-total": rng.randint(5, 12), "defender-total": rng.randint(3, 10)}
    taps += table.answer(table.awaited[0], [Choice(key, to=str(value)) for key, value in entered.items()])
    while table.game.battle and not table.game.battle.winner:
        prompt = table.awaited[0]
        plain = [[c] for c in prompt.options if c.what in BOX.cards and not BOX.cards[c.what].ability]
        taps += table.answer(prompt, rng.choice(plain) if plain else choose(table.game, prompt))
    return taps


def quick_battle_taps(seeds):
    counts = [_quick_battle(seed) for seed in seeds]
    spread = ", ".join(f"{counts.count(taps)} took {taps}" for taps in sorted(set(counts)))
    return max(counts), f"the most in {len(counts)} battles: {spread}"
