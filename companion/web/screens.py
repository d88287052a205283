"""A game's screens. Each takes its own taps, and answers with itself as it then stands."""

from typing import Any

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from companion.hosting.snapshot import Snapshot
from companion.hosting.table import Table
from companion.rules.events import Event, Refused
from companion.views.editor import editor_view
from companion.views.public import PublicView, log_lines
from companion.views.reference import options_on, passages
from companion.views.seat import seat_view
from companion.web.guards import status_of, table_for
from companion.web.invite import invite
from companion.web.panels import Panels
from companion.web.rendering import page
from companion.web.site import device
from companion.web.taps import perform

blueprint = Blueprint("screens", __name__)
SCREEN = "/g/<code>/<any(play, map, houses, log, more, seats, table):screen>"


@blueprint.get("/g/<code>")
def invitation(code: str) -> ResponseReturnValue:
    return redirect(f"/g/{table_for(code).code}/play")


@blueprint.get(SCREEN)
def show(code: str, screen: str) -> ResponseReturnValue:
    table = table_for(code)
    # Whoever picks the device up next must not find a secret lying open.
    reloaded = "HX-Request" not in request.headers and len(table.now.houses_of(device())) > 1
    if screen not in ("play", "table") or (screen == "play" and reloaded):
        table.uncovered.pop(device(), None)
    return _screen(table, screen)


@blueprint.post(SCREEN)
def tap(code: str, screen: str) -> ResponseReturnValue:
    table = table_for(code)
    try:
        perform(table, device(), request.form)
    except Refused as refusal:
        return _screen(table, screen, refusal.reason), status_of(refusal)
    return _screen(table, screen) if "HX-Request" in request.headers else redirect(request.full_path, 303)


def _screen(table: Table, screen: str, refusal: Event | None = None) -> str:
    # One moment's seats and drafts, so that a moved seat's old device never sees the new one's draft.
    with table.lock:
        now, drafts, uncovered = table.now, dict(table.drafts), table.uncovered.get(device(), "")
    panel = Panels(now)
    public = panel.public
    return page(
        f"screens/{screen}.html",
        screen=screen,
        game=public,
        seat=seat_view(now, device(), drafts, uncovered, public_only=screen == "table"),
        panel=panel,
        refusal=refusal,
        sheet=_sheet(now, public),
        invite=lambda: invite(table.code),
        whole_log=log_lines(table.history()) if screen == "log" and "all" in request.args else None,
        map_url=panel.map_url,
        options_on=options_on(public.options),
    )


def _sheet(now: Snapshot, public: PublicView) -> dict[str, Any] | None:
    asked = request.args
    if "edit" in asked:
        try:
            return {"template": "editor", "editor": editor_view(now.game, asked["edit"])}
        except Refused:
            return None
    if "rule" in asked:
        found = [passage for passage in passages(options_on(public.options)) if passage.id == asked["rule"]]
        return {"template": "rule", "passages": found, "card": asked.get("card", "")}
    if house := next((house for house in public.houses if house.id == asked.get("seat")), None):
        return {"template": "seat", "house": house}
    question = asked.get("ask", "")
    possible = {"undo": public.undo, "redo": public.redo, "skip": public.waiting_on, "quick": not public.options.quick}
    if possible.get(question) or question in ("invite", "export", "odds", "menu", "houses"):
        return {"template": "rewind" if question in ("undo", "redo") else question, "question": question}
    return None
