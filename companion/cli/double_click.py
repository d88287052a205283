"""Keeps a fatal message readable where a double click started the program, and its window would go with it."""

import os
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from companion.cli.browser import open_page
from companion.files import ONE_FILE

BROWSER_SECONDS = 60


def keep_readable(message: str, page_opened: bool = False) -> None:
    """`message` has been printed already."""
    with suppress(EOFError, KeyboardInterrupt, OSError):
        if sys.stdin and sys.stdin.isatty():
            if _window_may_close():
                print("Press Enter to close.", file=sys.stderr, flush=True)
                input()
        elif ONE_FILE and not page_opened and _on_a_desktop():
            _show_in_browser(message)


def _window_may_close() -> bool:
    # A terminal closes with the first program that it ran, which is otherwise a shell.
    return ONE_FILE or sys.platform == "win32" or os.getsid(0) == os.getpid()


def _on_a_desktop() -> bool:
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _show_in_browser(message: str) -> None:
    """Linux's file managers give a program no window. It is served, since a sandboxed browser may not read a file."""
    shown = threading.Event()

    class Page(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = f"The Westeros Companion could not run.\n\n{message}\n".encode(errors="replace")
            self.send_response(200)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
            shown.set()

        def log_message(self, *_: object) -> None:
            """The message is to be the only thing printed."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        open_page(f"http://127.0.0.1:{server.server_port}")
        shown.wait(BROWSER_SECONDS)
        server.shutdown()
