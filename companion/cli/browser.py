"""Opens a page in the host's own browser."""

import os
import sys
import threading
import webbrowser

from companion.files import ONE_FILE


def _restore_library_path() -> None:
    """The one-file program points this at its own libraries, with which a browser may fail to start."""
    if ONE_FILE and sys.platform == "linux":
        if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
            os.environ["LD_LIBRARY_PATH"] = original
        else:
            os.environ.pop("LD_LIBRARY_PATH", None)


def open_page(url: str) -> threading.Thread:
    """In a thread, since some browsers return only when they are closed."""
    _restore_library_path()
    thread = threading.Thread(target=webbrowser.open, args=[url], daemon=True)
    thread.start()
    return thread
