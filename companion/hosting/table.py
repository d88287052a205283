"""One game in progress. Every change is saved before the snapshot that shows it is published."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from companion.drafts import Draft, encode
from companion.hosting.snapshot import RECENT, Snapshot, in_order, read_snapshot, rewind_of
from companion.rules import engine
from companion.rules.events import Event, Illegal, Late, Malformed, Refused
from companion.rules.prompts import Answer
from companion.rules.saving import converter
from companion.rules.state import Game
from companion.rules.steps import Together
from companion.store import AUTOMATIC, Action, GameRecord, Notice, Store, Unreadable
from companion.store.database import decoding
from companion.store.export import write_export


class Table:
    def __init__(self, store: Store, record: GameRecord, clock: Callable[[], float] = time.time) -> None:
        self.store, self.code, self.clock = store, record.code, clock
        # Held across a check and the change that depends on it.
        self.lock = threading.RLock()
        self.changed = threading.Condition()
        self.now = read_snapshot(store, record)
        self.drafts: dict[str, Draft] = {}
        # A draft is not worth a game.
        with suppress(Unreadable), decoding():
            self.drafts = {house: converter.structure(draft, Draft) for house, draft in store.drafts(self.code).items()}
        # For each device, the secret prompt that it has uncovered. A restart covers them all again.
        self.uncovered: dict[str, str] = {}
        self.watched = clock()
        self.closed = False

    def _publish(self, snapshot: Snapshot) -> None:
        with self.changed:
            self.now = snapshot
            self.changed.notify_all()

    def close(self) -> None:
        self.closed = True
        self._publish(self.now)

    def reload(self) -> None:
        """Takes up what another process, such as an export from the command line, has written."""
        with self.lock, self.store.reading():
            self._catch_up()

    def _catch_up(self) -> bool:
        """False if the game has been deleted."""
        if (record := self.store.record(self.code)) and record.version != self.now.record.version:
            self._publish(read_snapshot(self.store, record))
        return record is not None

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Inside, `now` is what is on disk, so no version is given out twice."""
        with self.store.saving():
            if not self._catch_up():
                raise Late("question-closed")
            yield

    def history(self) -> list[Action | Notice]:
        with self.lock:
            return in_order([*self.store.actions(self.code, 0, self.now.record.head), *self.store.notices(self.code)])

    def answer(self, house: str, prompt_id: str, answer: Answer, automatic: bool = False) -> None:
        with self.lock:
            result = engine.answer(self.now.game, house, prompt_id, answer)
            if result.events:
                # A sealed answer lives only in the state, where moving the seat can discard it.
                shown = [] if result.events[0].kind == "sealed" else map(encode, answer)
                self._record("answer", house, [prompt_id, *shown], result, automatic)
            else:
                self._amend(lambda game: engine.answer(game, house, prompt_id, answer).game, result.game)

    def correct(self, by: str, subject: str, key: str, option: str) -> None:
        with self.lock:
            result = engine.correct(self.now.game, by, subject, key, option)
            self._record("correction", by, [subject, key, option], result)

    def skip(self, by: str, step_id: int) -> None:
        with self.lock:
            self._record("skip", by, [], engine.skip(self.now.game, by, step_id))

    def drop_to_quick(self, by: str, orders_on_board: bool) -> None:
        with self.lock:
            self._record("quick-mode", by, [], engine.drop_to_quick(self.now.game, by, orders_on_board))

    def _record(
        self, kind: str, actor: str, request: list[str], result: engine.Result, automatic: bool = False
    ) -> None:
        head, game = self.now.record.head + 1, result.game
        with self._saving():
            now, record = self.now, self._next_record(head, game)
            at = record.updated
            since = now.since if game.steps[-1].id == now.game.steps[-1].id else at
            action = Action(head, record.version, at, since, actor, automatic, game.turn, kind, request, result.events)
            if now.redo:
                self.store.drop_actions_after(self.code, now.record.head)
            self.store.add_action(self.code, action, game)
            self.store.update_record(record)
        undo = now.undo and now.undo.including([action]) if automatic else rewind_of([action])
        self._publish(Snapshot(record, game, now.seats, (*now.recent, action)[-RECENT:], since, undo, None))

    def _next_record(self, head: int, game: Game, epoch: int = 0) -> GameRecord:
        record = self.now.record
        return replace(
            record,
            head=head,
            version=record.version + 1,
            epoch=record.epoch + epoch,
            updated=self.clock(),
            turn=game.turn,
            winners=game.winners,
        )

    def _sealed_rows(self, last: int) -> Iterator[tuple[int, Game]]:
        """The saved states, latest first, since the secret choice that was open after action `last` began."""
        waiting = [step.id for step in self.store.state(self.code, last).steps if isinstance(step, Together)][-1:]
        for seq in range(last, 0, -1):
            game = self.store.state(self.code, seq)
            if not any(step.id in waiting and isinstance(step, Together) for step in game.steps):
                return
            if game.steps[-1].id not in waiting and not game.winners:
                return
            yield seq, game

    def _amend(self, change: Callable[[Game], Game], game: Game) -> None:
        """A changed secret replaces the old one where it is saved, with no new action, so that nobody else can tell."""
        with self._saving():
            now = self.now
            record = self._next_record(now.record.head, game) if now.redo else now.record
            for seq, earlier in self._sealed_rows(record.head):
                try:
                    amended = change(earlier)
                except Refused:
                    break
                if _sealers(amended) != _sealers(earlier):
                    break
                self.store.amend_state(self.code, seq, amended)
            self.store.drop_actions_after(self.code, record.head)
            self.store.update_record(record)
        self._publish(replace(now, record=record, game=game, redo=None))

    @contextmanager
    def _announcing(self, events: list[Event], head: int | None = None) -> Iterator[None]:
        """Saves a notice along with whatever the block writes, and moves to another action if `head` is given."""
        with self._saving():
            if head is None:
                record = self._next_record(self.now.record.head, self.now.game)
            else:
                record = self._next_record(head, self.store.state(self.code, head), epoch=1)
            yield
            self.store.add_notice(self.code, Notice(record.version, record.updated, events))
            self.store.update_record(record)
            snapshot = read_snapshot(self.store, record)
        self._publish(snapshot)

    def announce(self, event: Event) -> None:
        with self.lock, self._announcing([event]):
            pass

    def export(self, by: str) -> bytes:
        """The whole game as a gzipped file. If it holds secrets, it is not made until the table has been told."""
        with self.lock:
            # A correction can end a game in the middle of a secret choice, and undo can resume it.
            if not self.now.game.winners or _sealers(self.now.game):
                self.announce(Event("exported", by))
        return write_export(self.store, self.code)

    def undo(self, by: str) -> None:
        with self.lock:
            if not (undo := self.now.undo):
                raise Illegal("nothing-to-undo")
            with self._announcing([Event("undid", by), undo.label], undo.first - 1):
                self.uncovered.clear()

    def redo(self, by: str) -> None:
        with self.lock:
            if not (redo := self.now.redo):
                raise Illegal("nothing-to-redo")
            with self._announcing([Event("redid", by), redo.label], redo.last):
                self.uncovered.clear()

    def seat(self, house: str, device: str) -> None:
        """Gives a seat to a device, to `AUTOMATIC`, or with "" to nobody. Its pending secrets are discarded."""
        with self.lock:
            if house not in self.now.game.houses:
                raise Malformed("no-such-house")
            holder = self.now.seats.get(house, "")
            if holder == device:
                raise Late("nothing-changed")
            kinds = {"": "seat-freed", AUTOMATIC: "seat-automatic"}
            with self._announcing([Event(kinds.get(device, "seat-moved" if holder else "seat-taken"), house)]):
                self.store.set_seat(self.code, house, device)
                if holder:
                    self._scrub(house)
            self.drafts.pop(house, None)

    def _scrub(self, house: str) -> None:
        """Undo and redo must not bring back a secret that was never revealed, a withdrawn one included."""
        head, withdrawal = self.now.record.head, Event("choose-again", house)
        self.store.drop_actions_after(self.code, head)
        withdrawn = [action.seq - 1 for action in self.store.actions(self.code, 1, head) if withdrawal in action.events]
        for last in (head, *withdrawn):
            for seq, game in self._sealed_rows(last):
                self.store.amend_state(self.code, seq, engine.unseal(game, house).game)

    def keep_draft(self, house: str, draft: Draft) -> None:
        with self.lock:
            with self._saving():
                self.store.set_draft(self.code, house, converter.unstructure(draft))
            self.drafts[house] = draft


def _sealers(game: Game) -> list[str]:
    return [house for step in game.steps if isinstance(step, Together) for house in step.sealed]
