"""Live updates. They carry only the game's stamp; the page then fetches itself again."""

import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, request

from companion.hosting.table import Table
from companion.web.guards import table_for
from companion.web.site import MOST_STREAMS, MOST_STREAMS_A_GUEST, caller, on_host_machine, site

blueprint = Blueprint("live", __name__)
HEARTBEAT_SECONDS = 8
# Ending a stream now and then frees the thread of a phone that vanished without a word.
STREAM_SECONDS = 240


def _stamps(table: Table, gone: Callable[[], bool]) -> Iterator[bytes]:
    started = time.monotonic()
    sent, sent_at = "", started

    def news() -> bool:
        return table.now.stamp != sent or table.closed

    while not table.closed and not gone() and (now := time.monotonic()) - started < STREAM_SECONDS:
        table.watched = table.clock()
        if (stamp := table.now.stamp) != sent or now - sent_at > HEARTBEAT_SECONDS:
            sent, sent_at = stamp, now
            yield f"data: {stamp}\n\n".encode()
        with table.changed:
            # A changed secret wakes this too, and must not bring a heartbeat forward.
            table.changed.wait_for(news, 1)


@blueprint.get("/g/<code>/live")
def stream(code: str) -> Response:
    table, streams, who = table_for(code), site().streams, caller()
    if not streams.acquire(who, MOST_STREAMS if on_host_machine() else MOST_STREAMS_A_GUEST):
        return Response("Too many live pages; ask /version instead.\n", 503, mimetype="text/plain")
    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    response = Response(_stamps(table, gone), mimetype="text/event-stream")
    response.call_on_close(lambda: streams.release(who))
    return response


@blueprint.get("/g/<code>/version")
def version(code: str) -> Response:
    return Response(table_for(code).now.stamp, mimetype="text/plain")
