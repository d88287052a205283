"""What each button on a game's screens does. A form names one of these in its `do` field."""

from collections.abc import Callable, Mapping

from companion import drafts
from companion.hosting.table import Table
from companion.rules import engine
from companion.rules.dials import dials_for
from companion.rules.events import Illegal, Late, Malformed
from companion.store import AUTOMATIC
from companion.views.seat import actor, draft_owner, needs_confirming, open_counts
from companion.web.site import on_host_machine

Fields = Mapping[str, str]
# Every change is kept, so without an end to them a guest could fill the host's disk.
MOST_CHANGES = 50_000


def _current(table: Table, ticket: str) -> str:
    """The rest of a ticket, once it is known to come from a page drawn since the last undo."""
    epoch, _, rest = ticket.partition(".")
    if epoch != str(table.now.record.epoch):
        raise Late("page-before-undo" if rest else "question-closed")
    return rest


def _speaker(table: Table, device: str) -> str:
    if not table.now.speaks_for_table(device):
        raise Illegal("not-seated")
    return actor(table.now.houses_of(device))


def answer(table: Table, device: str, form: Fields) -> None:
    speaker, now = _speaker(table, device), table.now
    houses, prompt_id = now.houses_of(device), _current(table, form.get("ticket", ""))
    asked = next((prompt.house for prompt in now.prompts if prompt.id == prompt_id), "")
    house = asked if asked in houses else speaker
    prompt = engine.find_prompt(now.prompts, house, prompt_id)
    owner, tap = draft_owner(prompt, houses), form.get("tap", "")
    draft = drafts.resume(prompt, table.drafts.get(owner))
    verb, _, choice = tap.partition(":")
    if verb in ("answer", "commit"):
        choices = (draft.choices if verb == "commit" else []) + [drafts.decode(choice)] * bool(choice)
        table.answer(house, prompt.id, choices)
        if not prompt.optional:
            table.uncovered.pop(device, None)
    elif verb == "cover":
        if prompt.committed is not None:
            table.keep_draft(owner, drafts.resume(prompt, None))
        table.uncovered.pop(device, None)
    else:
        if verb != "uncover":
            table.keep_draft(owner, drafts.tap(prompt, draft, tap, list(now.game.board)))
        elif prompt.committed is not None:
            table.keep_draft(owner, drafts.resume(prompt, None))
        table.uncovered[device] = prompt.id


def confirm_counts(table: Table, device: str, form: Fields) -> None:
    """A shared device sends all its houses' counts with one tap."""
    _speaker(table, device)
    now = table.now
    counts = open_counts(now, device)
    if not counts or _current(table, form.get("ticket", "")) != counts[0].id:
        raise Late("question-closed")
    for prompt in counts:
        table.answer(prompt.house, prompt.id, drafts.resume(prompt, table.drafts.get(prompt.house)).choices)


def correct(table: Table, device: str, form: Fields) -> None:
    speaker, subject = _speaker(table, device), _current(table, form.get("ticket", ""))
    verb, _, rest = form.get("tap", "").partition(":")
    key, _, option = rest.partition(":")
    # The button says which way it switches, so that a second tap does not switch it back.
    values = next((d.field.values for d in dials_for(table.now.game, subject) if d.field.key == key), None)
    if values is not None and (option in values) != (verb == "unset"):
        raise Late("nothing-changed")
    table.correct(speaker, subject, key, option)


def _rewind(table: Table, device: str, form: Fields, forward: bool) -> None:
    speaker, now = _speaker(table, device), table.now
    rewind, first = now.redo if forward else now.undo, _current(table, form.get("ticket", ""))
    unconfirmed = needs_confirming(rewind, now.houses_of(device)) and "sure" not in form
    if rewind and (first != str(rewind.first) or unconfirmed):
        raise Late("question-closed")
    (table.redo if forward else table.undo)(speaker)


def skip(table: Table, device: str, form: Fields) -> None:
    speaker, step = _speaker(table, device), table.now.game.steps[-1].id
    if _current(table, form.get("ticket", "")) != str(step):
        raise Late("question-closed")
    table.skip(speaker, step)


def drop_to_quick(table: Table, device: str, form: Fields) -> None:
    speaker = _speaker(table, device)
    _current(table, form.get("ticket", ""))
    table.drop_to_quick(speaker, form.get("orders") == "on-board")


def _fill_free_seats(table: Table, device: str) -> None:
    if not (free := [house for house in table.now.game.houses if house not in table.now.seats]):
        raise Late("question-closed")
    for house in free:
        table.seat(house, device)


def sit(table: Table, device: str, form: Fields) -> None:
    """Anybody with the code may take a seat, but one that a person holds must be asked for deliberately."""
    house, now = form.get("house", ""), table.now
    if house == "all-free":
        _fill_free_seats(table, device)
        return
    if now.seats.get(house, device) not in (device, AUTOMATIC) and "sure" not in form:
        raise Late("seat-just-taken", house)
    others = now.houses_of(now.seats.get(house, "")) if "along" in form else []
    for each in dict.fromkeys([house, *others]):
        table.seat(each, device)


def vacate(table: Table, device: str, form: Fields) -> None:
    """Open to any table screen: whoever has the code could take the seat over anyway."""
    house, now = form.get("house", ""), table.now
    if house == "all-free":
        _fill_free_seats(table, AUTOMATIC)
        return
    if now.seats.get(house, AUTOMATIC) != AUTOMATIC and "sure" not in form:
        raise Late("seat-just-taken", house)
    table.seat(house, AUTOMATIC if form.get("to") == AUTOMATIC else "")


ACTIONS: dict[str, Callable[[Table, str, Fields], None]] = {
    "answer": answer,
    "counts": confirm_counts,
    "correct": correct,
    "undo": lambda table, device, form: _rewind(table, device, form, forward=False),
    "redo": lambda table, device, form: _rewind(table, device, form, forward=True),
    "skip": skip,
    "quick": drop_to_quick,
    "sit": sit,
    "vacate": vacate,
}


def perform(table: Table, device: str, form: Fields) -> None:
    if (action := ACTIONS.get(form.get("do", ""))) is None:
        raise Malformed("not-offered")
    with table.lock:
        if table.now.record.version >= MOST_CHANGES and not on_host_machine():
            raise Illegal("game-too-long", count=MOST_CHANGES)
        action(table, device, form)
