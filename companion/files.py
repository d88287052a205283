"""Finds the folders that ship with the package."""

import sys
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# A wheel holds these folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
# Whether this is the program that `tests/run package` builds.
ONE_FILE: bool = getattr(sys, "frozen", False)


def parse_data(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


# For a file that is looked at again and again.
read_data = cache(parse_data)
