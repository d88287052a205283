"""How wide words are drawn. Text is given this width outright, so it is the same in whatever font a device has."""

import textwrap
import unicodedata

# How far a line reaches above and below its baseline, in ems.
ASCENT, DESCENT = 0.93, 0.25


def _letter(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter in " '’-·›Ifijlrt":
        return 0.33
    return 0.88 if letter in "MWmw" else 0.7 if letter.isupper() else 0.54


def ems(text: str) -> float:
    return sum(map(_letter, text))


def in_two_lines(name: str) -> list[str]:
    """As even as its spaces allow. A single word stays whole."""
    breakable = name.replace("・", "・ ")
    wraps = (textwrap.wrap(breakable, width, break_long_words=False) for width in range(1, len(breakable) + 1))
    return [line.replace("・ ", "・") for line in next((wrap for wrap in wraps if len(wrap) <= 2), [name])]
