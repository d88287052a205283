"""One game in progress. Every change is saved before the snapshot that shows it is published."""

import heapq
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain, takewhile

from companion.automatic.parley import reply
from companion.drafts import Draft, encode
from companion.live_games import sealed
from companion.live_games.announcements import announced
from companion.live_games.cardboard import answered, corrected, moved
from companion.live_games.covers import Cover, Covers
from companion.live_games.snapshot import RECENT, Snapshot, read_snapshot, rewind_of, westeros_after
from companion.rules import engine
from companion.rules.core.events import Event, Illegal, Late, Malformed
from companion.rules.core.pacts import PactKind
from companion.rules.core.prompts import Answer
from companion.rules.core.state import Game
from companion.rules.core.steps import sealers
from companion.rules.corrections.changes import Change
from companion.rules.instructions import Difference, Layout
from companion.rules.saving import converter
from companion.rules.secrecy import looks_kept, shown_by_undo
from companion.store import AUTOMATIC, Action, GameRecord, Notice, Store, Unreadable
from companion.store.connection import decoding
from companion.store.database import PAGE
from companion.store.export import write_export
from companion.store.records import MOST_CHANGES, ActionKind


@dataclass(frozen=True)
class Private:
    """What one device's screen needs beyond the snapshot."""

    drafts: dict[str, Draft]
    cover: Cover
    # For each house whose uncommitted change a reveal overtook, the version at which it did.
    overtaken: dict[str, int]


class Table:
    def __init__(self, store: Store, record: GameRecord, clock: Callable[[], float] = time.time) -> None:
        self.store, self.code, self.clock = store, record.code, clock
        # Held across a check and the change that depends on it.
        self.lock = threading.RLock()
        self._changed = threading.Condition()
        self.now = read_snapshot(store, record)
        self.drafts: dict[str, Draft] = {}
        # A draft is not worth a game.
        with suppress(Unreadable), decoding():
            self.drafts = {house: converter.structure(draft, Draft) for house, draft in store.drafts(self.code).items()}
        self.covers = Covers()
        self.overtaken: dict[str, int] = {}
        # What there was to move at each of the latest versions, since a page's Done may be for an older one.
        self._listed: dict[int, Difference] = {}
        self.watched = clock()
        self.closed = False

    def seen_by(self, device: str) -> tuple[Snapshot, Private]:
        """One moment's seats and drafts, so that a moved seat's old device never sees the new one's draft."""
        with self.lock:
            return self.now, Private(dict(self.drafts), self.covers.of(device), dict(self.overtaken))

    def _publish(self, snapshot: Snapshot) -> None:
        self._listed = dict([*self._listed.items(), (self.now.record.version, self.now.to_move)][-RECENT:])
        with self._changed:
            self.now = snapshot
            self._changed.notify_all()

    def wait_for_change(self, stamp: str, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.closed or self.now.stamp != stamp, seconds)

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()

    def reload(self) -> None:
        """Takes up what another process, such as an export from the command line, has written."""
        with self.lock, self.store.reading():
            self._catch_up()

    def _catch_up(self) -> bool:
        """False if the game has been deleted."""
        if (record := self.store.record(self.code)) and record.version != self.now.record.version:
            self._publish(read_snapshot(self.store, record, self.now))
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
            return list(self.history_in_pages())

    def history_in_pages(self) -> Iterator[Action | Notice]:
        """Holds only a few actions in memory at once. Keep the lock while reading it."""
        head = self.now.record.head
        pages = (self.store.actions(self.code, at, min(head, at + PAGE - 1)) for at in range(0, head + 1, PAGE))
        return heapq.merge(chain.from_iterable(pages), self.store.notices(self.code), key=lambda entry: entry.version)

    def answer(
        self,
        house: str,
        prompt_id: str,
        answer: Answer,
        automatic: bool = False,
        scribe: str = "",
        reason: Event | None = None,
    ) -> None:
        """`scribe` is the house, or "table", that entered the answer on another's behalf. Automatic ones say why."""
        with self.lock:
            result = engine.answer(self.now.game, house, prompt_id, answer)
            if result.events:
                if scribe:
                    result.events.insert(1, Event("scribed", scribe, house))
                if reason:
                    result.events.insert(len([*takewhile(lambda event: event.house == house, result.events)]), reason)
                # A sealed answer lives only in the state, where moving the seat can discard it.
                shown = [] if house in sealers(result.game) else map(encode, answer)
                self._record("answer", house, [prompt_id, *shown], result, automatic)
            else:
                self._amend(lambda game: engine.answer(game, house, prompt_id, answer).game, result.game)

    def parley(self, asker: str, house: str, kind: PactKind, turn: int) -> None:
        with self.lock:
            result = engine.parley(self.now.game, reply(self.now.game, house, asker, kind, turn))
            self._record("parley", asker, [house, kind, str(turn)], result)

    def correct(self, by: str, subject: str, *changes: Change) -> None:
        with self.lock:
            result = engine.correct(self.now.game, by, subject, *changes)
            self._record("correction", by, [subject, *chain(*changes)], result)

    def move_pieces(self, by: str, origin: str, to: str, pieces: list[str]) -> None:
        with self.lock:
            result = engine.move_pieces(self.now.game, by, origin, to, pieces)
            self._record("correction", by, [origin, to, *pieces], result)

    def skip(self, by: str, step_id: int) -> None:
        with self.lock:
            self._record("skip", by, [], engine.skip(self.now.game, by, step_id))

    def drop_to_quick(self, by: str, orders_on_board: bool) -> None:
        with self.lock:
            if orders_on_board and self.now.game.automatic:
                raise Illegal("automatic-needs-orders")
            self._record("quick-mode", by, [], engine.drop_to_quick(self.now.game, by, orders_on_board))

    def call_last_turn(self, by: str) -> None:
        with self.lock:
            self._record("correction", by, [], engine.call_last_turn(self.now.game, by))

    def score_now(self, by: str) -> None:
        with self.lock:
            self._record("correction", by, [], engine.score_now(self.now.game, by))

    def _record(
        self, kind: ActionKind, actor: str, request: list[str], result: engine.Result, automatic: bool = False
    ) -> None:
        head, game = self.now.record.head + 1, result.game
        with self._saving():
            self._check_length()
            now, record = self.now, self._next_record(head, game)
            at = record.updated
            since = now.since if game.steps[-1].id == now.game.steps[-1].id else at
            action = Action(
                seq=head,
                version=record.version,
                at=at,
                since=since,
                actor=actor,
                automatic=automatic,
                turn=game.turn,
                kind=kind,
                request=request,
                events=result.events,
            )
            if now.redo:
                self.store.drop_actions_after(self.code, now.record.head)
            self.store.add_action(self.code, action, game)
            if kind == "correction":
                cardboard = corrected(now.cardboard, now.game, game)
            else:
                cardboard = answered(
                    now.cardboard, now.game, result, actor if kind == "answer" and not automatic else ""
                )
            self.store.set_cardboard(self.code, list(cardboard.elements()))
            self.store.update_record(record)
        undo = now.undo and now.undo.including([action]) if automatic else rewind_of([action])
        if game.steps[-1].id != now.game.steps[-1].id:
            self.overtaken |= dict.fromkeys(self._changing_their_minds(), record.version)
        recent = (*now.recent, action)[-RECENT:]
        now = replace(now, pace=now.pace.after(at, game.turn, starts_game=now.game.phase == "set-up" != game.phase))
        now = replace(now, announcements=announced([*now.announcements, action], in_lobby=False))
        now = replace(now, cardboard=cardboard, westeros=westeros_after(now.westeros, action))
        self._publish(replace(now, record=record, game=game, recent=recent, since=since, undo=undo, redo=None))

    def mark_moved(self, version: int) -> None:
        """Somebody has done the list, or laid the board out from the sheet, as it stood at this version."""
        with self.lock:
            listed = (self._listed | {self.now.record.version: self.now.to_move}).get(version)
            if listed is None:
                raise Late("question-closed")
            if (cardboard := moved(self.now.cardboard, listed)) != self.now.cardboard:
                self.touch(cardboard)

    def touch(self, cardboard: Layout | None = None) -> None:
        """Makes a version with nothing for the log, since screens are brought up to date only for a new one."""
        with self.lock:
            with self._saving():
                self._check_length()
                cardboard = cardboard or self.now.cardboard
                self.store.set_cardboard(self.code, list(cardboard.elements()))
                self.store.update_record(record := self._next_record(self.now.record.head, self.now.game))
            self._publish(replace(self.now, record=record, cardboard=cardboard))

    def _changing_their_minds(self) -> Iterator[str]:
        if not sealers(self.now.game):
            return
        for prompt in self.now.prompts:
            draft, committed = self.drafts.get(prompt.house), prompt.committed
            editing = draft and draft.prompt == prompt.id and committed is not None
            if draft and editing and sorted(draft.choices) != sorted(committed or []):
                yield prompt.house

    def _check_length(self) -> None:
        if self.now.record.version >= MOST_CHANGES:
            raise Illegal("game-too-long", limit=MOST_CHANGES)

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

    def _amend(self, change: Callable[[Game], Game], game: Game) -> None:
        """A changed secret replaces the old one where it is saved, with no new action, so that nobody else can tell."""
        with self._saving():
            now = self.now
            record = self._next_record(now.record.head, game) if now.redo else now.record
            sealed.amend(self.store, self.code, record.head, change)
            self.store.drop_actions_after(self.code, record.head)
            self.store.update_record(record)
        self._publish(replace(now, record=record, game=game, redo=None))

    @contextmanager
    def announcing(self, events: list[Event], head: int | None = None) -> Iterator[None]:
        """Saves a notice along with whatever the block writes, and moves to another action if `head` is given."""
        with self._saving():
            if events[0].kind != "exported":
                self._check_length()
            if head is None:
                record = self._next_record(self.now.record.head, self.now.game)
            else:
                now, game = self.now, self.store.state(self.code, head)
                record = self._next_record(head, game, epoch=1)
                low, high = sorted((head, now.record.head))
                # Taking a correction back is one too.
                correcting = high == low + 1 and self.store.actions(self.code, high, high)[0].kind == "correction"
                cardboard = corrected(now.cardboard, now.game, game) if correcting else now.cardboard
                self.store.set_cardboard(self.code, list(cardboard.elements()))
            yield
            self.store.add_notice(self.code, Notice(record.version, record.updated, events))
            self.store.update_record(record)
            snapshot = read_snapshot(self.store, record, self.now)
        self._publish(snapshot)

    def export(self, by: str, *, whole: bool = False) -> bytes:
        """The game as a gzipped file, made once the table has been told. Only a `whole` one holds secrets."""
        with self.lock:
            # Past the limit nothing else can happen, so the last announcement still stands.
            if self.now.record.version <= MOST_CHANGES:
                with self.announcing([Event("exported", by), *[Event("export-holds-secrets")] * whole]):
                    pass
        return write_export(self.store, self.code, whole=whole)

    def undo(self, by: str) -> None:
        with self.lock:
            if not (undo := self.now.undo):
                raise Illegal("nothing-to-undo")
            told, seen, earlier = [Event("undid", by), undo.label], {}, self.store.state(self.code, undo.first - 1)
            if undo.seen:
                told += [undo.warning, *undo.seen, *shown_by_undo(earlier, self.now.game)]
                seen = sealed.seen_answers(self.store, self.code, undo.first, self.now.game)
            people = {house: answer for house, answer in seen.items() if not self.now.is_automatic(house)}
            if people:
                told.append(Event("may-choose-again", houses=list(people)))
            with self.announcing(told, undo.first - 1):
                seed = f"{earlier.seed}/undo/{self.now.record.epoch}"
                if (amended := looks_kept(earlier, self.now.game, seed)) != earlier:
                    self.store.amend_state(self.code, undo.first - 1, amended)
                kept = self._reopen(undo.first - 1, people) if seen else {}
            self.drafts |= kept
            self.covers.close_all()

    def _reopen(self, seq: int, answers: dict[str, Answer]) -> dict[str, Draft]:
        """Nobody may commit against a choice that has been seen, so each goes back to its owner as a draft."""
        sealed.unseal_all(self.store, self.code, seq)
        prompts = engine.open_prompts(self.store.state(self.code, seq))
        kept = {p.house: Draft(p.id, answers[p.house]) for p in prompts if p.secret and p.house in answers}
        for house, draft in kept.items():
            self.store.set_draft(self.code, house, converter.unstructure(draft))
        return kept

    def redo(self, by: str) -> None:
        with self.lock:
            if not (redo := self.now.redo):
                raise Illegal("nothing-to-redo")
            with self.announcing([Event("redid", by), redo.label], redo.last):
                self.covers.close_all()

    def seat(self, house: str, device: str, player: str | None = None) -> None:
        """Gives a seat to a device, to `AUTOMATIC`, or with "" to nobody. Its pending secrets are discarded.

        With no `player` it keeps its name, since the same person may come back, unless it is freed in the lobby.
        """
        with self.lock:
            if house not in self.now.game.houses:
                raise Malformed("no-such-house")
            holder = self.now.seats.get(house, "")
            if holder == device:
                raise Late("nothing-changed")
            if device == AUTOMATIC and self.now.game.options.orders_on_board:
                raise Illegal("automatic-needs-orders")
            # Whoever had a seat on either device before, or has one after, may not be the one holding it.
            shared = [each for each in (holder, device) if set(self.now.houses_of(each)) - {house}]
            with self.announcing(_seat_news(house, holder, device, house in sealers(self.now.game))):
                self.store.set_seat(self.code, house, device)
                if player is not None:
                    self.store.set_player(self.code, house, player, device)
                elif not device and self.now.game.phase == "set-up":
                    self.store.set_player(self.code, house, "")
                if holder:
                    sealed.discard(self.store, self.code, self.now.record.head, house)
            self.drafts = {key: draft for key, draft in self.drafts.items() if key.partition("/")[0] != house}
            self.covers.close_all()
            if self.now.game.phase != "set-up":
                for each in shared:
                    self.covers.lend(each)

    def keep_draft(self, house: str, draft: Draft) -> None:
        """Under a house's id, or under that with a slash and what the draft is for."""
        with self.lock:
            with self._saving():
                self.store.set_draft(self.code, house, converter.unstructure(draft))
            self.drafts[house] = draft


def _seat_news(house: str, holder: str, device: str, has_sealed: bool) -> list[Event]:
    # Only an import leaves a sealed answer at a vacant seat.
    arrival = "seat-moved" if holder else "seat-inherited" if has_sealed else "seat-taken"
    news = [Event({"": "seat-freed", AUTOMATIC: "seat-automatic"}.get(device, arrival), house)]
    return [*news, Event("choose-again", house, variant="seat")] if holder and has_sealed else news
