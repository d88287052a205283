"""What has been turned face up: the battle being fought, or the latest reveal."""

from dataclasses import dataclass, field

from companion.rules.battle.support import current_fight
from companion.rules.combat.settle import settle
from companion.rules.combat.values import Outcome
from companion.rules.core.events import Event
from companion.rules.core.state import Game

MOVING_ON = (
    *("marched", "marched-nowhere", "marched-on-board", "raided", "consolidated", "order-unused", "leader-called"),
    *("mustered", "mustered-nothing", "done-on-board", "action-phase-over", "talks-opened", "tapped"),
)
VERDICTS = {
    "bids": ("wall-held", "wall-fell", "highest-bidder", "lowest-bidder"),
    "battle-won": ("hostage-taken", "stranded-taken", "castle-taken"),
    "neutral-overcome": ("castle-taken",),
}


@dataclass
class BattleView:
    outcome: Outcome
    area: str = ""
    decided: bool = True
    # The houses whose card lies face down, and those still choosing.
    face_down: list[str] = field(default_factory=list)
    choosing: list[str] = field(default_factory=list)


def on_show(game: Game, actions: list[list[Event]]) -> Event | None:
    """The latest reveal, until a later action has moved play on. Revealed orders and tactics stay all turn."""
    reveal = game.last_reveal
    if not reveal or game.battle or not (reveal.outcome or reveal.kind == "bids"):
        return reveal
    for events in reversed(actions):
        if any(event.kind == reveal.kind for event in events):
            return reveal
        if events and events[0].kind in MOVING_ON:
            break
    return None


def battle_view(game: Game, reveal: Event | None, awaited: list[str], asked: list[str]) -> BattleView | None:
    """`asked` are the houses being asked for a card, and `awaited` those that have not answered."""
    if game.battle and not game.battle.winner:
        done, choosing = [house for house in asked if house not in awaited], [h for h in asked if h in awaited]
        return BattleView(settle(current_fight(game)), game.battle.area, False, done, choosing)
    return BattleView(reveal.outcome, reveal.area) if reveal and reveal.outcome else None


def verdict(reveal: Event | None, events: list[Event]) -> list[Event]:
    """What came of the bids or the battle on show, from the events since."""
    if not reveal:
        return []
    latest = max((index for index, event in enumerate(events) if event.kind == reveal.kind), default=len(events))
    return [event for event in events[latest:] if event.kind in VERDICTS.get(reveal.kind, ())]
