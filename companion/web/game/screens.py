"""A game's screens. Each takes its own taps, and answers with itself as it then stands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from flask import Blueprint, Response, after_this_request, current_app, redirect, request
from flask.typing import ResponseReturnValue

from companion.hosting.covers import Cover
from companion.hosting.snapshot import Snapshot
from companion.hosting.table import Table
from companion.rules.core.events import Late, Refused
from companion.store import Action
from companion.views.holdings import holdings
from companion.views.public import log_lines
from companion.views.reference import options_on
from companion.views.seat import seat_view
from companion.views.set_up import set_up_view
from companion.web.game import sheets
from companion.web.game.invite import invite
from companion.web.game.keeping import corrections_to_keep
from companion.web.game.panels import Panels, slot
from companion.web.game.patches import Window, Windows
from companion.web.game.streams import update_all
from companion.web.game.taps import perform
from companion.web.guards import status_of, table_for
from companion.web.rendering import page, render
from companion.web.site import device, on_host_machine

blueprint = Blueprint("screens", __name__)
blueprint.record_once(lambda state: state.app.extensions.update(windows=Windows()))
# After so long the board has probably been packed away.
BREAK_SECONDS = 6 * 3600
SCREEN = "/g/<code>/<any(play, map, houses, log, more, seats, table):screen>"


@dataclass(frozen=True)
class Drawn:
    parts: list[str]
    screen: str
    # The query that would draw it again.
    query: dict[str, str]
    stamp: str
    status: int

    @property
    def html(self) -> str:
        return "".join(self.parts)


@blueprint.get("/g/<code>")
def invitation(code: str) -> ResponseReturnValue:
    return redirect(f"/g/{table_for(code).code}/play")


@blueprint.get("/g/<code>/set-up")
def set_up(code: str) -> ResponseReturnValue:
    now = (table := table_for(code)).now
    public, houses = Panels(table, now).public, now.houses_of(device())
    return page("pages/set_up.html", now.game.box, game=public, sheet=set_up_view(now), own=houses)


@blueprint.get(SCREEN)
def show(code: str, screen: str) -> ResponseReturnValue:
    table, whole = table_for(code), "HX-Request" not in request.headers
    if whole and screen == "play" and len(table.now.houses_of(device())) > 1:
        with table.lock:
            table.covers.page_loaded(device())
    return _reply(table, lambda: _look(table, screen, request.args, whole))


@blueprint.post(SCREEN)
def tap(code: str, screen: str) -> ResponseReturnValue:
    table = table_for(code)
    # An editor stays open only to say why its changes were refused.
    asked = {} if {"edit", "move"} & request.args.keys() else request.args.to_dict()

    @after_this_request
    def then_the_others(response: Response) -> Response:
        response.call_on_close(lambda: update_all(table))
        return response

    def refused(whole: bool) -> Drawn | None:
        try:
            perform(table, device(), request.form)
        except Refused as refusal:
            return _draw(table, screen, request.args, whole, refusal)
        return None

    if "HX-Request" in request.headers:
        return _reply(table, lambda: refused(whole=False) or _draw(table, screen, asked))
    if drawn := refused(whole=True):
        return drawn.html, drawn.status
    with table.lock:
        table.covers.expect_page_load(device())
    return redirect(_address(table, screen, asked), 303)


def window_named(table: Table, name: str) -> Window:
    windows: Windows = current_app.extensions["windows"]
    return windows.get(device(), table.code, name)


def update_for(table: Table, window: Window) -> str:
    """A patch that brings a window up to date, unless it is already or has not yet said what it shows."""
    with window.lock:
        if window.stamp in ("", table.now.stamp):
            return ""
        return _patch(window, _look(table, window.screen, window.query), window.latest)


def _patch(window: Window, drawn: Drawn, held: str) -> str:
    window.screen, window.query, window.stamp = drawn.screen, drawn.query, drawn.stamp
    return window.patch(drawn.parts, held)


def _reply(table: Table, draw: Callable[[], Drawn]) -> ResponseReturnValue:
    """The page's script names its window and the page that it holds, and gets a patch."""
    name, _, held = request.headers.get("Holding", "").partition(".")
    if not name:
        drawn = draw()
        return drawn.html, drawn.status
    window = window_named(table, name)
    with window.lock:
        drawn = draw()
        return Response(_patch(window, drawn, held), drawn.status, mimetype="application/json")


def _address(table: Table, screen: str, query: Mapping[str, str]) -> str:
    return f"/g/{table.code}/{screen}?{urlencode(query)}".removesuffix("?")


def _after_a_break(now: Snapshot, time: float) -> bool:
    played = next((entry.at for entry in reversed(now.recent) if isinstance(entry, Action)), time)
    return time - played > BREAK_SECONDS and not now.game.winners


def _look(table: Table, screen: str, asked: Mapping[str, str], whole: bool = False) -> Drawn:
    if screen not in ("play", "table"):
        # Whoever picks the device up next must not find a secret lying open.
        with table.lock:
            table.covers.close(device())
    return _draw(table, screen, asked, whole)


def _draw(
    table: Table, screen: str, asked: Mapping[str, str], whole: bool = False, refusal: Refused | None = None
) -> Drawn:
    now, private = table.seen_by(viewer := device())
    panels = Panels(table, now)
    public = panels.public
    sheet = sheets.open_sheet(now, public, asked)
    if sheet and sheet.template == "seat":
        # A phone is handed to somebody else to take a seat, and a sheet hides only part of the page.
        private = replace(private, cover=Cover(lent=True))
    seat = seat_view(now, viewer, private, screen == "table", asked if screen in ("play", "table") else {})
    query = {key: value for key, value in asked.items() if key not in (*sheets.KEYS, "prepare", "scribe")}
    query |= seat.opened | (sheet.query if sheet else {})
    html = render(
        f"screens/{screen}.html",
        now.game.box,
        layout=f"layouts/{'page' if whole else 'part'}.html",
        screen=screen,
        address=_address(table, screen, query),
        game=public,
        seat=seat,
        # Working it out is slow, so a template asks only just after a correction and in the menu.
        box_to_keep=lambda: corrections_to_keep(now.game),
        resumed=_after_a_break(now, table.clock()),
        own_pieces=lambda: [each for each in holdings(now.game) if each.house in seat.houses],
        host=on_host_machine(),
        usual_name=lambda: table.store.last_name_on(viewer),
        panel=slot,
        refusal=refusal and refusal.reason,
        late=isinstance(refusal, Late),
        sheet=sheet and {"template": sheet.template, **sheet.view},
        invite=lambda: invite(table.code, asked.get("via", "")),
        whole_log=log_lines(table.history()) if screen == "log" and "all" in asked else None,
        map_url=panels.map_url,
        rules_query=now.once("rules query", lambda: f"with={','.join(options_on(public.options))}&game={table.code}"),
    )
    return Drawn(panels.fill(html), screen, query, now.stamp, status_of(refusal) if refusal else 200)
