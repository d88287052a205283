"""The small tests that the checks are made of."""

import re
from collections.abc import Collection, Iterable

_ID = re.compile(r"[\w.~+-]{0,120}", re.ASCII)
# Far above anything that a table reaches, and small enough to count up to.
PLENTY = 999


class Unsound(Exception):
    """No play and no correction could have led to this."""


def require(holds: object, fault: str, subject: object = None) -> None:
    if not holds:
        raise Unsound(fault if subject is None else f"{fault}: {subject}")


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def known(kind: str, values: Iterable[object], allowed: Collection[object]) -> None:
    for value in values:
        require(value in allowed, f"unknown {kind}", repr(value))


def distinct(kind: str, values: Collection[object], allowed: Collection[object]) -> None:
    known(kind, values, allowed)
    require(len(set(values)) == len(values), f"the same {kind} twice")


def within(kind: str, values: Iterable[int], least: int = 0, most: int = PLENTY) -> None:
    require(all(least <= value <= most for value in values), f"{kind} out of range")
