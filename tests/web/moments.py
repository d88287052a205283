"""A game in each phase, and each kind of secret that Stark can have in one."""

from dataclasses import dataclass
from functools import cache

from companion.rules import engine
from tests.rules.play import Play, action, battle, planning, westeros

CLASH = ("last-days-of-summer", "clash-of-kings")
_POSITIONS = {
    "set-up": lambda: Play(houses=3),
    "planning": lambda: planning(houses=3, leaders=True),
    "quick-planning": lambda: planning(houses=3, quick=True),
    "quick-ready": lambda: planning(houses=3, quick=True, orders_on_board=True, leaders=True),
    "auction": lambda: westeros(*CLASH, houses=3),
    "wildlings": lambda: westeros(CLASH[0], CLASH[0], "wildling-attack", houses=3, wildlings=4),
    "march": lambda: action({"winterfell": "stark FK march", "lannisport": "lannister F support"}, houses=3),
    "battle": lambda: battle("stark FK", "lannister FF", houses=3),
    "quick-action": lambda: planning(houses=3, quick=True, orders_on_board=True).reveal(),
    "over": lambda: action({"winterfell": "stark F march"}, houses=3).correct("game", "turn", 10).skip(),
}
PHASES = list(_POSITIONS)


@cache
def _position(phase):
    return _POSITIONS[phase]().game


def position(phase):
    return engine.clone(_position(phase))


@dataclass
class Secret:
    phase: str
    # Two ways for Stark to choose, as taps.
    one: list[str]
    other: list[str]


SECRETS = {
    "bid": Secret("auction", ["add:number"], ["add:number~~~5"]),
    "wildling bid": Secret("wildlings", ["add:number~~~1"], ["add:number~~~4"]),
    "house card": Secret("battle", ["add:eddard-stark"], ["add:catelyn-stark"]),
    "orders": Secret(
        "planning",
        ["add:hold-territory", "add:raid~winterfell"],
        ["add:hold-territory", "add:march-star~winterfell", "add:support~white-harbor"],
    ),
    "tactic": Secret("planning", ["add:hold-territory"], ["add:careful-planning"]),
    "quick orders": Secret("quick-planning", ["add:raid~winterfell"], ["add:march~winterfell", "add:raid~karhold"]),
    "quick tactic": Secret("quick-ready", ["add:hold-territory"], ["add:control-westeros"]),
}


def choose_secretly(party, taps, sealed):
    # It sends the draft whether or not that leaves areas empty.
    for tap in ["uncover", *taps, *["forgo"] * sealed]:
        assert party.send("stark", tap).status == 200, tap
