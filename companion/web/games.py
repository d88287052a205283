"""Whole games: exporting, importing and deleting one, and reporting one that cannot be read."""

from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from companion.rules.events import Refused
from companion.store import Unreadable
from companion.store.export import LARGEST_FILE, file_name, read_export, too_large
from companion.views.seat import actor
from companion.web.guards import status_of, table_for
from companion.web.home import home_page
from companion.web.rendering import page
from companion.web.site import device, hall, on_host_machine

blueprint = Blueprint("games", __name__)
# A file, and the form around it.
LARGEST_UPLOAD = LARGEST_FILE + 64 * 1024


@blueprint.app_errorhandler(Unreadable)
def _refused(refusal: Refused) -> ResponseReturnValue:
    return home_page(refusal.reason), status_of(refusal)


@blueprint.post("/g/<code>/export")
def export(code: str) -> ResponseReturnValue:
    table = table_for(code)
    now = table.now
    if not (now.speaks_for_table(device()) or on_host_machine()):
        abort(403)
    try:
        file = table.export(actor(now.houses_of(device())))
    except Refused as refusal:
        return _refused(refusal)
    headers = {"Content-Disposition": f'attachment; filename="{file_name(table.code)}"'}
    return Response(file, mimetype="application/gzip", headers=headers)


@blueprint.post("/import")
def import_game() -> ResponseReturnValue:
    if not on_host_machine():
        abort(403)
    request.max_content_length = LARGEST_UPLOAD
    try:
        file = request.files.get("file")
        code = hall().admit(read_export(file.read() if file else b""), device())
    except RequestEntityTooLarge:
        return home_page(too_large().reason), 413
    except Refused as refusal:
        return _refused(refusal)
    return redirect(f"/g/{code}/table", 303)


@blueprint.route("/g/<code>/delete", methods=["GET", "POST"])
def delete(code: str) -> ResponseReturnValue:
    # The host does not open the game, so that an unreadable one can be deleted too.
    record = (on_host_machine() and hall().store.record(code.upper())) or table_for(code).now.record
    if not on_host_machine():
        abort(403)
    if request.method != "POST":
        return page("delete.html", code=record.code, title=record.name, turn=record.turn, houses=record.houses)
    try:
        hall().delete(record.code)
    except Refused as refusal:
        return _refused(refusal)
    return redirect("/", 303)
