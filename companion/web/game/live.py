"""Live updates. Each carries the game's stamp and, for a window whose page is known, a patch to that page."""

import zlib
from collections.abc import Iterator
from contextvars import copy_context

from flask import Blueprint, Response, request

from companion.hosting.table import Table
from companion.web.game.screens import update_for, window_named
from companion.web.game.streams import Stream
from companion.web.guards import table_for
from companion.web.site import MOST_STREAMS, MOST_STREAMS_A_GUEST, caller, on_host_machine, site

blueprint = Blueprint("live", __name__)


def _messages(table: Table, window: str) -> Iterator[bytes]:
    # Pages are drawn for this request's device and language long after its view has returned.
    within_request = copy_context().run

    def message(stamp: str) -> bytes:
        patch = update_for(table, window_named(table, window)) if window else ""
        return f"data: {stamp}{patch}\n\n".encode()

    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    return Stream(table, lambda stamp: within_request(message, stamp)).messages(gone)


def _compressed(messages: Iterator[bytes]) -> Iterator[bytes]:
    """As one gzip file, so that each message can lean on the ones before. These sizes take 100 kB a stream."""
    packer = zlib.compressobj(3, wbits=16 + 14, memLevel=6)
    for message in messages:
        yield packer.compress(message) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()


@blueprint.get("/g/<code>/live")
def stream(code: str) -> Response:
    table, streams, who = table_for(code), site().streams, caller()
    if not streams.acquire(who, MOST_STREAMS if on_host_machine() else MOST_STREAMS_A_GUEST):
        return Response("Too many live pages; ask /version instead.\n", 503, mimetype="text/plain")
    messages, headers = _messages(table, request.args.get("window", "")), {}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        messages, headers = _compressed(messages), {"Content-Encoding": "gzip"}
    response = Response(messages, mimetype="text/event-stream", headers=headers)
    response.call_on_close(lambda: streams.release(who))
    return response


@blueprint.get("/g/<code>/version")
def version(code: str) -> Response:
    return Response(table_for(code).now.stamp, mimetype="text/plain")
