"""What every request must pass, and what every response carries."""

import gzip
import threading
import time
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, g, request
from werkzeug.exceptions import HTTPException

from companion.hosting.table import Table
from companion.web.rendering import page
from companion.web.site import DEVICE_COOKIE, device, hall, site

LARGEST_REQUEST = 64 * 1024
WRONG_CODES_A_MINUTE = 10
YEAR = 365 * 24 * 3600
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Throttle:
    """Counts each caller's different tries over the last minute."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._lock = threading.Lock()
        self._tries: dict[str, dict[str, float]] = {}

    def blocked(self, caller: str) -> bool:
        recent = time.monotonic() - 60
        with self._lock:
            return sum(at > recent for at in self._tries.get(caller, {}).values()) >= self.limit

    def count(self, caller: str, attempt: str) -> None:
        now = time.monotonic()
        with self._lock:
            kept = {who: {a: at for a, at in own.items() if at > now - 60} for who, own in self._tries.items()}
            self._tries = {who: own for who, own in kept.items() if own}
            self._tries.setdefault(caller, {})[attempt] = now


def table_for(code: str) -> Table:
    """The game with this code. A caller that keeps guessing learns nothing more, even from a right guess."""
    throttle: Throttle = current_app.extensions["guesses"]
    caller, code = request.remote_addr or "", code.upper()[:20]
    table = hall().table(code)
    if throttle.blocked(caller) and not (table and table.now.speaks_for_table(device())):
        abort(429)
    if not table:
        throttle.count(caller, code)
        g.missing_game = True
        abort(404)
    return table


def _check_request() -> None:
    if not site().answers_to(request.host):
        abort(421)
    if request.method == "POST":
        source = request.headers.get("Origin") or request.headers.get("Referer")
        try:
            foreign = source is not None and urlsplit(source).netloc.lower() != request.host.lower()
        except ValueError:
            foreign = True
        if foreign or request.headers.get("Sec-Fetch-Site", "same-origin") not in ("same-origin", "none"):
            abort(403)


def _finish(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if "new_token" in g:
        response.set_cookie(DEVICE_COOKIE, g.new_token, max_age=YEAR, httponly=True, samesite="Lax")
    if response.mimetype == "text/html" and "gzip" in request.headers.get("Accept-Encoding", ""):
        if len(body := response.get_data()) > 400:
            response.set_data(gzip.compress(body, 5, mtime=0))
            response.headers["Content-Encoding"] = "gzip"
        response.headers["Vary"] = "Accept-Encoding"
    return response


def _error_page(error: HTTPException) -> tuple[str, int]:
    status = error.code or 500
    return page("error.html", status=status, missing_game="missing_game" in g), status


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.extensions["guesses"] = Throttle(WRONG_CODES_A_MINUTE)
    app.before_request(_check_request)
    app.after_request(_finish)
    app.register_error_handler(HTTPException, _error_page)
