"""Boxes to test with."""

import re
from functools import cache
from pathlib import Path

import tomli_w

from companion.own_box.file import read_file

MANUAL = (Path(__file__).parents[2] / "docs" / "boxes.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
# Each would go wrong somewhere if it were taken for markup or a format.
NAME, CARD, TEXT = '<u>Box</u> {0} %s "&amp;', "<u>Nan</u> {house} %(x)s \\1", "<u>Gain</u> {power} 100% {{ 7*7 }}"


@cache
def example():
    return read_file(EXAMPLE.encode())


def box(**keys):
    return read_file(tomli_w.dumps({"format": 1} | keys).encode(), "Ours")


@cache
def awkward():
    return box(name=NAME, cards={"eddard-stark": {"name": CARD, "text": TEXT}})
