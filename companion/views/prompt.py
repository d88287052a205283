"""One prompt as its own house sees it, with that house's draft."""

from dataclasses import dataclass, field

from companion.drafts import Draft, encode, forgone
from companion.rules.battle.outlook import Prospect
from companion.rules.combat.values import Outcome
from companion.rules.core.events import Event, Refused
from companion.rules.core.forms import Field
from companion.rules.core.prompts import Choice, Prompt
from companion.views.board import Overlay


@dataclass
class Button:
    tap: str
    choice: Choice
    on: bool = False
    # Why not. The button can still be tapped, to be told so.
    reason: Event | None = None
    # Copies left, points left, or whatever else its template counts.
    count: int = 0
    leaders: list[str] = field(default_factory=list)
    # Two quick taps on it count as two.
    counter: bool = False


def button(verb: str, choice: Choice, on: bool = False, refusal: Refused | None = None) -> Button:
    return Button(f"{verb}:{encode(choice)}", choice, on, refusal.reason if refusal else None)


@dataclass
class PromptView:
    ticket: str
    house: str
    question: Event
    notes: list[Event]
    secret: bool
    committed: bool
    template: str = "pick"
    focus: str = ""
    chosen: list[Choice] = field(default_factory=list)
    # Whether the draft is what was committed.
    unchanged: bool = False
    # Why the draft cannot be committed yet.
    problem: Event | None = None
    # What committing it would throw away.
    forgone: Event | None = None
    # Everybody saw the committed answer before an undo.
    exposed: bool = False
    # Rows of buttons, by the names that the prompt's template knows.
    rows: dict[str, list[Button]] = field(default_factory=dict)
    # Other ways to commit, and a way to pass.
    extras: list[Button] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    figures: dict[str, int] = field(default_factory=dict)
    map: Overlay | None = None
    preview: Outcome | None = None
    # Support that could still join a previewed battle: house, area and strength.
    could_join: list[tuple[str, str, int]] = field(default_factory=list)
    outlook: dict[str, list[Prospect]] = field(default_factory=dict)


def ticket_for(prompt: Prompt, epoch: int) -> str:
    return f"{epoch}.{prompt.id}"


def blank_view(prompt: Prompt, epoch: int, draft: Draft | None = None) -> PromptView:
    sealed = prompt.committed is not None
    view = PromptView(ticket_for(prompt, epoch), prompt.house, prompt.question, prompt.notes, prompt.secret, sealed)
    if draft:
        view.template, view.focus, view.chosen = prompt.shape, draft.focus, draft.choices
        view.problem = prompt.problem(draft.choices)
        view.forgone = thrown.reason if (thrown := forgone(prompt, draft)) else None
        view.unchanged = prompt.committed is not None and sorted(prompt.committed) == sorted(draft.choices)
    return view
