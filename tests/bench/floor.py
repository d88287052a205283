"""The least that could do the job: bare Flask, one durable commit, notify and refetch, and a 60-row template."""

import logging
import sqlite3
import sys
import threading
from pathlib import Path

from flask import Flask, Response, request
from waitress.server import create_server

from companion.files import STATIC
from companion.web.site import THREADS

PAGE = """<table id="game" data-stamp="{{ version }}">
{% for row in rows %}<tr><th>{{ row.name }}</th><td>{{ row.house }}</td><td>{{ row.count }}</td></tr>
{% endfor %}</table>"""
# It shows its version, so that a tap leaves something to paint.
WITH_HTMX = """<!doctype html><meta name="viewport" content="width=device-width"><script src="/htmx.min.js"></script>
<style>#game::before { content: attr(data-stamp) }</style>
<button hx-post="/g/FLOOR/play" hx-vals='{"tap": "order"}' hx-target="#screen" hx-swap="innerMorph">Order</button>
<div id="screen">%s</div>"""


def create_app(folder):
    app, changed = Flask(__name__, "", STATIC / "vendor"), threading.Condition()
    template = app.jinja_env.from_string(PAGE)
    rows = [{"name": f"Area {number}", "house": "Stark", "count": number} for number in range(60)]
    db, writing = sqlite3.connect(folder / "floor.sqlite3", check_same_thread=False), threading.Lock()
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE actions (tap TEXT)")
    version = 0

    @app.route("/g/<code>/<screen>", methods=["GET", "POST"])
    def screen(code, screen):
        nonlocal version
        if request.method == "POST":
            with writing, db:
                db.execute("INSERT INTO actions VALUES (?)", [request.form["tap"]])
            with changed:
                version += 1
                changed.notify_all()
        return template.render(version=version, rows=rows)

    @app.get("/")
    def page():
        return WITH_HTMX % template.render(version=version, rows=rows)

    @app.get("/g/<code>/live")
    def live(code):
        gone = request.environ["waitress.client_disconnected"]

        def versions():
            sent = -1
            while not gone():
                if version != sent:
                    sent = version
                    yield f"data: {sent}\n\n"
                with changed:
                    if version == sent:
                        changed.wait(1)

        return Response(versions(), mimetype="text/event-stream")

    return app


if __name__ == "__main__":
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    settings = {"threads": THREADS, "connection_limit": 300, "channel_request_lookahead": 1, "log_socket_errors": False}
    server = create_server(create_app(Path(sys.argv[1])), host="127.0.0.1", port=0, **settings)
    print(f"The floor is at http://127.0.0.1:{server.effective_port}", flush=True)
    server.run()
