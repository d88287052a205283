"""Whole games: deleting one."""

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from companion.rules.events import Refused
from companion.web.guards import table_for
from companion.web.home import home_page
from companion.web.rendering import page
from companion.web.screens import status_of
from companion.web.site import hall, on_host_machine

blueprint = Blueprint("games", __name__)


@blueprint.route("/g/<code>/delete", methods=["GET", "POST"])
def delete(code: str) -> ResponseReturnValue:
    record = table_for(code).now.record
    if not on_host_machine():
        abort(403)
    if request.method != "POST":
        return page("delete.html", code=record.code, title=record.name, turn=record.turn, houses=record.houses)
    try:
        hall().delete(record.code)
    except Refused as refusal:
        return home_page(refusal.reason), status_of(refusal)
    return redirect("/", 303)
