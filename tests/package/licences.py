"""The licences of everything inside the one file, as one text."""

import platform
import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from companion.files import STATIC

# The app uses none of these. Each would bring a library with terms of its own, and readline's are the GPL.
UNWANTED = ("readline", "curses", "_curses", "ssl", "_ssl", "_hashlib", "_lzma", "_bz2", "_uuid", "tkinter")
# Python's own notices cover these, but for SQLite, which is in the public domain.
COVERED = re.compile(r"(lib)?(python|ffi|z\b|zlib|expat|mpdec|sqlite3|vcruntime|ucrtbase|api-ms-win)", re.IGNORECASE)


def licences(modules, binaries):
    """Takes PyInstaller's lists of name, path and kind. A part whose licence is not known stops the build."""
    if unknown := [name for name, _, kind in binaries if kind == "BINARY" and not COVERED.match(Path(name).name)]:
        sys.exit(f"No licence is known for {', '.join(unknown)}; see tests/package/licences.py")
    owners = metadata.packages_distributions()
    packages = {re.split(r"[./\\]", name)[0] for name, _, _ in [*modules, *binaries]} - {"companion"}
    names = {"pyinstaller", *(owner for package in packages for owner in owners.get(package, []))}
    parts = {
        f"Python {platform.python_version()}": _python(),
        "Software inside Python": _read(Path(__file__).with_name("python-LICENSES.txt")),
        "SQLite": "SQLite is in the public domain.",
        **{f"{name} {metadata.version(name)}": _distribution(name) for name in sorted(names, key=str.lower)},
        **{path.name.rpartition("-")[0]: _read(path) for path in sorted(STATIC.glob("vendor/*-LICENSE.txt"))},
    }
    sections = (f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}\n" for title, text in parts.items())
    return "\n\n".join([f"This program includes: {', '.join(parts)}.\n", *sections])


def _read(path):
    return path.read_text(encoding="utf-8", errors="replace")


def _python():
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(folder, "LICENSE.txt")).is_file():
            return _read(path)
    sys.exit("This Python has no LICENSE.txt; build with another")


def _distribution(name):
    files = [each for each in metadata.files(name) if each.parts[0].endswith(".dist-info")]
    texts = [_read(each.locate()) for each in files if re.match(r"(?i)licen[cs]e|copying|notice", each.name)]
    if not texts:
        sys.exit(f"{name} came with no licence; see tests/package/licences.py")
    return "\n\n".join(texts)
