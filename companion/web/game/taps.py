"""What each button on a game's screens does. A form names one of these in its `do` field."""

from collections.abc import Callable, Mapping

from companion import drafts
from companion.hosting.table import Table
from companion.rules import engine
from companion.rules.core.events import Illegal, Late, Malformed
from companion.rules.core.prompts import Prompt
from companion.rules.core.steps import sealers
from companion.store import AUTOMATIC
from companion.views.editor import fingerprint, read_changes
from companion.views.seat import actor, draft_owner, is_shared, needs_confirming, open_counts
from companion.web.site import on_host_machine

Fields = Mapping[str, str]
# Every change is kept, so without an end to them a guest could fill the host's disk.
GUESTS_CHANGES = 50_000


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
    if verb in ("answer", "commit", "forgo"):
        if verb == "commit" and not prompt.problem(draft.choices):
            drafts.check_nothing_forgone(prompt, draft)
        choices = [] if verb == "answer" else draft.choices
        table.answer(house, prompt.id, [*choices, drafts.decode(choice)] if choice else choices)
        if not prompt.optional:
            table.covers.close(device)
    elif verb in ("pass", "cover", "uncover"):
        if prompt.committed is not None:
            table.keep_draft(owner, drafts.resume(prompt, None))
        _move_cover(table, device, prompt, verb)
    else:
        cover = table.covers.of(device)
        if prompt.secret and is_shared(houses, cover) and not (cover.open and cover.prompt == prompt.id):
            raise Late("secret-covered")
        table.keep_draft(owner, drafts.tap(prompt, draft, tap, list(now.game.board)))
        if prompt.secret or not cover.lent:
            table.covers.open(device, prompt.id)


def _move_cover(table: Table, device: str, prompt: Prompt, verb: str) -> None:
    if verb == "uncover":
        table.covers.open(device, prompt.id)
    elif verb == "pass":
        table.covers.turn_to(device, prompt.id)
    elif prompt.awaited:
        others = [house for house in table.now.houses_of(device) if house != prompt.house]
        following = next((each for each in table.now.prompts if each.house in others and each.awaited), prompt)
        table.covers.turn_to(device, following.id, unsent=prompt.house)
    else:
        table.covers.close(device)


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
    speaker = _speaker(table, device)
    subject, _, shown = _current(table, form.get("ticket", "")).partition(".")
    if shown != fingerprint(table.now.game, subject):
        raise Late("correction-outdated")
    table.correct(speaker, subject, *read_changes(form.get("changes", "")))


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


def _free_seats(table: Table) -> list[str]:
    if not (free := [house for house in table.now.game.houses if house not in table.now.seats]):
        raise Late("question-closed")
    return free


def _check_seat(table: Table, house: str, form: Fields) -> None:
    """A seat that a person holds must be asked for deliberately, from a sheet that showed it as it is."""
    now = table.now
    if form.get("ticket", now.seat_ticket(house)) != now.seat_ticket(house):
        raise Late("seat-changed")
    if now.seats.get(house, AUTOMATIC) != AUTOMATIC and "sure" not in form:
        raise Late("seat-just-taken", house)


def sit(table: Table, device: str, form: Fields) -> None:
    """Anybody with the code may take a seat."""
    house, now = form.get("house", ""), table.now
    if now.seats.get(house) == device:
        return
    if house == "all-free":
        wanted = _free_seats(table)
    else:
        _check_seat(table, house, form)
        wanted = list(dict.fromkeys([house, *(now.houses_of(now.seats.get(house, "")) if "along" in form else [])]))
    for each in wanted:
        if each not in now.seats and each in sealers(now.game) and ("sure" not in form or each != house):
            raise Late("seat-holds-secret", each)
    for each in wanted:
        table.seat(each, device)
    if form.get("instead") in now.houses_of(device):
        table.seat(form["instead"], "")


def vacate(table: Table, device: str, form: Fields) -> None:
    """Open to any table screen: whoever has the code could take the seat over anyway."""
    if (house := form.get("house", "")) == "all-free":
        for each in _free_seats(table):
            table.seat(each, AUTOMATIC)
    else:
        _check_seat(table, house, form)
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
        if table.now.record.version >= GUESTS_CHANGES and not on_host_machine():
            raise Illegal("game-too-long", count=GUESTS_CHANGES)
        action(table, device, form)
