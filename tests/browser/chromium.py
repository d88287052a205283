"""Finds or installs Chromium, and starts it."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from playwright.sync_api import sync_playwright

# Browsers trust "localhost" as they never would a LAN address, so the tests reach loopback under this name.
NAME = "table.test"
# The shell comes first, since it has no windows to draw and so takes less of the processor.
COMMANDS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "${ProgramFiles}/Google/Chrome/Application/chrome.exe",
    "${LocalAppData}/Google/Chrome/Application/chrome.exe",
    "${LocalAppData}/Chromium/Application/chrome.exe",
    "${ProgramFiles(x86)}/Microsoft/Edge/Application/msedge.exe",
)
FLAGS = [
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    # Each window would otherwise draw an address bar that nobody sees, at more cost than the page itself.
    # The flag replaces Playwright's own list, so the second line repeats what matters of that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,MediaRouter,OptimizationHints,Translate",
]


class NoChromium(Exception):
    pass


def find(playwrights_own):
    if given := os.environ.get("CHROMIUM"):
        if not (found := shutil.which(given)):
            raise NoChromium(f"CHROMIUM is set to {given}, which is not a program")
        return found
    return next(filter(None, map(shutil.which, [*COMMANDS, *map(os.path.expandvars, PLACES), playwrights_own])), None)


def installers():
    """Each is a list of commands."""
    ways = [[[sys.executable, "-m", "playwright", "install", "chromium"]]]
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        # First, since it brings the system libraries too and works behind a package mirror.
        ways.insert(0, [["apt-get", "update"], ["apt-get", "install", "--yes", COMMANDS[0], "fonts-noto-cjk"]])
    return ways


def find_or_install(playwrights_own, lock):
    """The lock keeps parallel workers from installing at once, or from starting a half-installed browser."""
    with FileLock(lock):
        if found := find(playwrights_own):
            return found
        said = []
        for commands in installers():
            for command in commands:
                quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
                done = subprocess.run(command, capture_output=True, text=True, errors="replace", env=quiet)
                said.append(f"$ {' '.join(command)}\n{(done.stdout + done.stderr)[-600:]}")
            if found := find(playwrights_own):
                return found
    raise NoChromium("\n".join([*said, "The browser tests need Chromium. Install it, or set CHROMIUM to its path."]))


@contextmanager
def running(lock):
    with sync_playwright() as playwright:
        path = find_or_install(playwright.chromium.executable_path, lock)
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()
