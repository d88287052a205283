"""The Termux installer, with stand-ins for Termux's commands and for Python. Each notes how it was called."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STAND_INS = {
    "termux-wake-lock": "",
    "termux-wake-unlock": "",
    "pkg": 'cp "$HOME/python" "$PREFIX/bin"',
    "python": """case "$2 $3" in
        "venv --clear") mkdir -p "$4/bin" && cp "$0" "$4/bin";;
        "pip install") cp "$HOME/agot-companion" "${0%/*}";;
    esac""",
    "agot-companion": 'echo "in $BROWSER" >>"$HOME/calls"; [ "$1" != --fail ]',
}


class Termux:
    def __init__(self, home):
        self.home, self.bin = home, home / "usr" / "bin"
        self.bin.mkdir(parents=True)
        for tool in ("sh", "cat", "chmod", "cp", "dirname", "ln", "mkdir"):
            (self.bin / tool).symlink_to(shutil.which(tool))
        for name, work in STAND_INS.items():
            path = (home if name in ("python", "agot-companion") else self.bin) / name
            path.write_text(f'#!/bin/sh\necho {name} "$@" >>"$HOME/calls"\n{work}\n')
            path.chmod(0o755)

    def run(self, *command):
        (calls := self.home / "calls").write_text("")
        environment = {"HOME": self.home, "PREFIX": self.bin.parent, "PATH": str(self.bin)}
        self.ended = subprocess.run(command, cwd=self.home, env=environment, capture_output=True, text=True)
        return self.ended.returncode, calls.read_text().splitlines()

    def install(self):
        return self.run("sh", ROOT / "install" / "termux.sh")


@pytest.fixture
def termux(tmp_path):
    return Termux(tmp_path)


def test_one_line_installs_and_starts_it_and_the_shortcut_starts_it_again(termux):
    evening = ["termux-wake-lock", "agot-companion", "in termux-open-url", "termux-wake-unlock"]
    status, (package, environment, install, *rest) = termux.install()
    assert (status, package, rest) == (0, "pkg install -y python", evening)
    assert "-m venv" in environment and install.endswith(f" {ROOT}")
    assert termux.run(termux.home / ".shortcuts" / "Westeros") == (0, evening)
    assert termux.install() == (0, ["python -m pip --version", install, *evening])


def test_a_refused_second_start_leaves_the_phone_awake(termux):
    termux.install()
    status, calls = termux.run(termux.home / ".shortcuts" / "Westeros", "--fail")
    assert status == 1 and "termux-wake-unlock" not in calls


def test_outside_termux_it_says_so_and_installs_nothing(termux):
    (termux.bin / "termux-wake-lock").unlink()
    assert termux.install() == (1, []) and "for Termux" in termux.ended.stderr
