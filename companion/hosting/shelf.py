"""The boxes that this host's tables have made. A game takes a copy, so nothing here changes one."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count

from companion.own_box.building import build
from companion.own_box.description import BOARDS, NONE, Description, describe, set_borders
from companion.own_box.file import read_file, write_file
from companion.own_box.limits import LONGEST_NAME
from companion.own_box.reading import read_description
from companion.rules.box.components import Box
from companion.rules.boxes import standard_box
from companion.rules.core.events import Illegal, Late
from companion.rules.core.state import Game
from companion.store import Store
from companion.store.records import BoxRecord

MOST_BOXES = 100


@lru_cache(maxsize=4)
def _opened(file: str) -> Box:
    return read_file(file.encode())


class Shelf:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store, self.clock = store, clock

    def records(self) -> list[BoxRecord]:
        return self.store.own_boxes()

    def record(self, number: int) -> BoxRecord:
        if not (found := next((each for each in self.records() if each.id == number), None)):
            raise Late("box-gone")
        return found

    def named(self, name: str) -> BoxRecord | None:
        return next((each for each in self.records() if each.name.casefold() == name.strip().casefold()), None)

    def box(self, number: int) -> Box:
        return _opened(self.record(number).file)

    def usual(self) -> int:
        """The box that New game offers first, or 0 if the last game was played with ours."""
        played = max((game.created for game in self.store.records() if not game.practice), default=0)
        return next((each.id for each in self.records()[:1] if each.used >= played), 0)

    def add(self, box: Box) -> int:
        """A name that is taken gets a number, unless the two boxes are the same."""
        with self.store.saving():
            for name in chain([box.name], (f"{box.name[: LONGEST_NAME - 6]} ({number})" for number in count(2))):
                file = write_file(replace(box, name=name))
                if not (taken := self.named(name)):
                    break
                if taken.file == file:
                    return taken.id
            if len(self.records()) >= MOST_BOXES:
                raise Illegal("too-many-boxes", count=MOST_BOXES)
            return self.store.add_own_box(name, file, self.clock())

    def save(self, number: int, box: Box) -> None:
        with self.store.saving():
            if (taken := self.named(box.name)) and taken.id != number:
                raise Illegal("box-name-taken")
            self.store.set_own_box(replace(self.record(number), name=box.name, file=write_file(box)))

    def mark_used(self, number: int, at: float) -> None:
        with self.store.saving():
            self.store.set_own_box(replace(self.record(number), used=at))

    def delete(self, number: int) -> None:
        with self.store.saving():
            self.store.delete_own_box(number)

    def with_corrections(self, game: Game, unnamed: str) -> Box:
        """The game's box as it is on the shelf, if it still is, with what the table has corrected of its printing."""
        name = game.printed_box.name or unnamed
        description = describe(self.box(record.id)) if (record := self.named(name)) else _own_copy(game)
        areas = description["boards"][next(key for key, board in BOARDS.items() if board == game.options.board)][
            "areas"
        ]
        for area, facts in game.corrected_areas.items():
            printed = game.printed_board.with_ports[area]
            changed = (key for key in ("castle", "barrels", "crowns") if getattr(facts, key) != getattr(printed, key))
            areas[area] |= {key: getattr(facts, key) or (NONE if key == "castle" else 0) for key in changed}
            added, removed = (
                set(facts.neighbours) - set(printed.neighbours),
                set(printed.neighbours) - set(facts.neighbours),
            )
            set_borders(areas, area, sorted((set(areas[area]["borders"]) | added) - removed))
        return build(read_description(description | {"name": name}))

    def keep(self, box: Box) -> int:
        """In place of the box of that name, if there is one."""
        with self.store.saving():
            if not (record := self.named(box.name)):
                return self.add(box)
            self.save(record.id, box)
            return record.id


def _own_copy(game: Game) -> Description:
    """A game may come from a host whose box this one lacks, or from before boxes had names."""
    return describe(game.printed_box if game.printed_box.name else standard_box())
