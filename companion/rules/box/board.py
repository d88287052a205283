"""The printed board: areas, icons and borders."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from companion.files import read_data
from companion.rules.box.vocabulary import AreaKind, Castle, Ground


@dataclass(frozen=True)
class Area:
    kind: AreaKind
    neighbours: list[str]
    castle: Castle = ""
    barrels: int = 0
    crowns: int = 0
    home: str = ""
    # Only a port has these: the land that owns it and the sea that it opens on.
    land: str = ""
    sea: str = ""

    @property
    def mustering_points(self) -> int:
        return {"stronghold": 2, "city": 1, "": 0}[self.castle]

    @property
    def ground(self) -> Ground:
        return self.castle or ("land" if self.kind == "land" else "sea")


Board = dict[str, Area]


@cache
def printed_areas(six: bool) -> dict[str, dict[str, Any]]:
    """The data file's entries, with names and label positions."""
    data = read_data("board")
    if not six:
        return dict(data["areas"])
    kept = {key: area for key, area in data["areas"].items() if key not in data["overlay"]["removes"]}
    return kept | dict(data["overlay"]["areas"])


def north_to_south(six: bool, areas: Iterable[str]) -> list[str]:
    return sorted(areas, key=lambda area: printed_areas(six)[area]["at"][::-1])


@cache
def printed_board(six: bool, ports: bool) -> Board:
    entries = {key: area for key, area in printed_areas(six).items() if ports or area["kind"] != "port"}
    return {
        key: Area(
            **{fact: value for fact, value in area.items() if fact not in ("name", "at", "room", "neighbours")},
            neighbours=[other for other in area["neighbours"] if other in entries],
        )
        for key, area in sorted(entries.items())
    }
