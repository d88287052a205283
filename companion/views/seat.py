"""What one device sees beyond the public view: the prompts of the seats that it holds."""

from dataclasses import dataclass, field

from companion.drafts import Draft, resume
from companion.hosting.snapshot import Rewind, Snapshot
from companion.rules.forms import Form
from companion.rules.prompts import Prompt
from companion.views.prompt import PromptView, blank_view
from companion.views.shapes import prompt_view

# Where the draft of a device with no seat is kept.
TABLE = "table"


@dataclass
class SeatView:
    houses: list[str]
    may_act: bool
    # Names the question that waits for this device, if one does.
    turn: str = ""
    # The house that the screen belongs to just now.
    house: str = ""
    prompt: PromptView | None = None
    # Closed prompts, holding no secret. The first is next.
    covers: list[PromptView] = field(default_factory=list)
    # Things that it may do meanwhile, with one tap.
    asides: list[PromptView] = field(default_factory=list)
    # On a shared device, its houses' public counts, all on one screen.
    counts: list[PromptView] = field(default_factory=list)
    confirm_undo: bool = False
    confirm_redo: bool = False


def actor(houses: list[str]) -> str:
    """Who the log names. A device that several share acts as the table."""
    return houses[0] if len(houses) == 1 else ""


def draft_owner(prompt: Prompt, houses: list[str]) -> str:
    return prompt.house or next(iter(houses), TABLE)


def needs_confirming(rewind: Rewind | None, houses: list[str]) -> bool:
    return bool(rewind and (rewind.seen or rewind.actors - {actor(houses)}))


def open_counts(now: Snapshot, device: str) -> list[Prompt]:
    houses = now.houses_of(device)
    counts = [p for p in now.prompts if p.kind.startswith("count-") and p.house in houses and p.awaited]
    return counts if len(houses) > 1 else []


def seat_view(now: Snapshot, device: str, drafts: dict[str, Draft], uncovered: str, public_only: bool) -> SeatView:
    """With `public_only`, for the table screen, it leaves out every prompt that belongs to a house."""
    houses, game, epoch = now.houses_of(device), now.game, now.record.epoch
    view = SeatView(houses, now.speaks_for_table(device))
    view.confirm_undo, view.confirm_redo = needs_confirming(now.undo, houses), needs_confirming(now.redo, houses)
    if not public_only and (counts := open_counts(now, device)):
        view.counts = [prompt_view(game, each, resume(each, drafts.get(each.house)), epoch) for each in counts]
        view.turn = counts[0].id
        return view
    asked = ([] if public_only else houses) + [""] * view.may_act
    own = [prompt for prompt in now.prompts if prompt.house in asked]
    main = sorted((p for p in own if not p.optional or isinstance(p, Form)), key=lambda prompt: not prompt.awaited)
    shown = next((prompt for prompt in main if prompt.id == uncovered), None)
    if not shown and main and main[0].committed is None and not (main[0].secret and len(houses) > 1):
        shown = main[0]
    if shown:
        view.prompt = prompt_view(game, shown, resume(shown, drafts.get(draft_owner(shown, houses))), epoch)
    view.covers = [blank_view(prompt, epoch) for prompt in main if prompt is not shown]
    for prompt in own:
        if prompt not in main and (not shown or not shown.secret or shown.house == prompt.house):
            view.asides.append(prompt_view(game, prompt, Draft(prompt.id), epoch))
    view.turn = next((prompt.id for prompt in main if prompt.awaited and prompt.house), "")
    view.house = (shown.house if shown else main[0].house if main and main[0].awaited else "") or actor(houses)
    return view
