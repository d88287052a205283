"""The instructions that the table is being shown, and those that each house has yet to see."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from companion.rules.core.events import Event
from companion.rules.core.state import Game
from companion.rules.engine import Result
from companion.rules.instructions import instructions, layout

# Past this many unseen, a house is better off checking its pieces against the set-up sheet.
MOST_UNSEEN = 12
# Once one of these is told, the table has caught up with all that came before.
FRESH_STARTS = ("westeros-drawn", "orders-revealed", "turn-orders-over")
# After these the board is laid out from the set-up page, which already shows all that a phone might have kept.
LAID_OUT = ("game-started", "stopped")
# The board may already show what a correction or an undo asks for.
Cause = Literal["", "correction", "undo"]


@dataclass(frozen=True)
class Instruction:
    event: Event
    # Of the game, when it was given.
    version: int
    cause: Cause = ""


@dataclass(frozen=True, kw_only=True)
class Instructions:
    current: list[Instruction] = field(default_factory=list)
    earlier: list[Instruction] = field(default_factory=list)
    unseen: dict[str, list[Instruction]] = field(default_factory=dict)

    def given(self, new: list[Instruction], going_on: bool) -> "Instructions":
        """With `going_on`, the new ones join the current ones, as all those of one battle's result do."""
        if going_on or not new:
            return replace(self, current=[*self.current, *new])
        return replace(self, current=new, earlier=self.current or self.earlier)

    def kept_for(self, houses: Collection[str], new: list[Instruction]) -> "Instructions":
        unseen = dict(self.unseen)
        for each in new:
            if (house := each.event.house) in houses:
                own = [*unseen.get(house, []), each]
                overflow = Instruction(Event("do-check", house), each.version)
                unseen[house] = own if len(own) <= MOST_UNSEEN and own[0].event != overflow.event else [overflow]
        return replace(self, unseen=unseen)

    def seen(self, house: str, version: int) -> "Instructions":
        left = [each for each in self.unseen.get(house, []) if each.version > version]
        return replace(self, unseen=self.unseen | {house: left})


def after_action(
    old: Instructions, before: Game, result: Result, version: int, *, by: str, cause: Cause, keepers: Collection[str]
) -> Instructions:
    """`by` is the house that entered the action on its own device, and `keepers` those whose phones keep a list."""
    stages = pairwise([layout(before), result.entered, layout(result.game)])
    entered, followed = ([Instruction(e, version, cause) for e in instructions(result.game, *each)] for each in stages)
    kinds = {event.kind for event in result.events}
    if kinds.intersection(LAID_OUT):
        old = Instructions()
    elif kinds.intersection(FRESH_STARTS):
        old = Instructions(unseen=old.unseen)
    elif old.current and "battle-won" in kinds:
        # The attackers moved in before the cards were chosen.
        old = replace(old, current=[], earlier=old.current)
    going_on = bool(before.battle and before.battle.winner and not cause)
    news = [each for each in entered if each.event.house != by] + followed
    return old.given(entered + followed, going_on).kept_for(keepers, news)


def after_rewind(old: Instructions, before: Game, after: Game, version: int, keepers: Collection[str]) -> Instructions:
    new = [Instruction(event, version, "undo") for event in instructions(after, layout(before), layout(after))]
    return Instructions(current=new, unseen=old.unseen).kept_for(keepers, new)
