"""What has been turned face up: the battle being fought, or the latest reveal."""

from dataclasses import dataclass, field

from companion.rules.events import Event
from companion.rules.fight import settle
from companion.rules.fight_values import Outcome
from companion.rules.state import Game
from companion.rules.support import current_fight


@dataclass
class BattleView:
    outcome: Outcome
    area: str = ""
    decided: bool = True
    # The houses whose card lies face down, and those still choosing.
    face_down: list[str] = field(default_factory=list)
    choosing: list[str] = field(default_factory=list)


def battle_view(game: Game, awaited: list[str], asked: list[str]) -> BattleView | None:
    """`asked` are the houses being asked for a card, and `awaited` those that have not answered."""
    if game.battle and not game.battle.winner:
        done, choosing = [house for house in asked if house not in awaited], [h for h in asked if h in awaited]
        return BattleView(settle(current_fight(game)), game.battle.area, False, done, choosing)
    if game.stage and game.stage.outcome:
        return BattleView(game.stage.outcome, game.stage.area)
    return None


def verdict(game: Game, events: list[Event]) -> list[Event]:
    """What came of the bids on show, from the events since."""
    kinds = ("wall-held", "wall-fell", "highest-bidder", "lowest-bidder")
    if not game.stage or game.stage.kind != "bids" or game.stage.what != "wildlings":
        return []
    latest = max((index for index, event in enumerate(events) if event.kind == "bids"), default=len(events))
    return [event for event in events[latest:] if event.kind in kinds]
