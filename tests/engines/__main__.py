"""Plays a practice turn and a shared-phone bid in WebKit and in Firefox. It fails if either is missing."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from tests.engines.drivers import Missing, find, install


def main():
    parser = argparse.ArgumentParser(prog="tests/run engines", description=__doc__)
    parser.add_argument("--install", action="store_true", help="first install what is missing, as root on Debian")
    given, for_pytest = parser.parse_known_args()
    try:
        if given.install:
            install()
        for program in ("firefox", "geckodriver", "MiniBrowser", "WebKitWebDriver", "xvfb-run"):
            find(program)
    except Missing as missing:
        sys.exit(f"tests/run engines: {missing}")
    # WebKit has no headless mode.
    pytest = [sys.executable, "-m", "pytest", str(Path(__file__).with_name("playing.py")), *for_pytest]
    os.execv(shutil.which("xvfb-run"), ["xvfb-run", "--auto-servernum", *pytest])


if __name__ == "__main__":
    main()
