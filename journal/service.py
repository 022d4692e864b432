"""Load, decide, append. The caller holds the transaction."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from events import codec, jsonl, limits
from events.base import Ask, Event
from events.codec import Move
from events.corrections import Correction, MoveAmended, MoveStruck, Revision
from events.errors import Illegal, Invalid
from events.record import BEGINNING, Record
from events.store import Store
from journal.rules.chance import Chance
from journal.rules.corrections import Change, rejudge
from journal.rules.decide import decide
from projections import snapshots
from projections.phrases import count
from projections.table.fold import apply
from projections.table.state import Table
from projections.timeline import Timeline, Track


class Step(NamedTuple):
    """An undo, redo or restore: the head before and after, and the moves that it passed, oldest first."""

    before: int
    after: int
    passed: list[int]


class Campaign:
    def __init__(self, store: Store, chance: Chance, track: Track | None = None, *, fresh: bool = False) -> None:
        self._track = track
        self.store = store
        self.chance = chance
        self._last = BEGINNING if fresh else store.last()
        self.first_head = self.head
        self.has_appended = False
        self.next_number = store.last_move() + 1
        self._table: Table | None = None
        self._first_number = self.next_number

    @property
    def head(self) -> int:
        return self._last.head

    @property
    def timeline(self) -> Timeline:
        return Timeline(self.store, self.head, self._track)

    @property
    def table(self) -> Table:
        if self._table is None:
            self._table = self.timeline.table()
        return self._table

    def make(self, ask: Ask) -> Move:
        table = self.table
        move = self._append_move(decide(table, ask, self.chance))
        apply(table, move)
        if snapshots.is_kept(move):
            snapshots.save(self.store, table)
        return move

    def finish(self) -> None:
        """Before the commit: cache the table for the next move."""
        if self.next_number > self._first_number:
            snapshots.save(self.store, self.table)
            first, last = self._first_number - snapshots.RECENT, self.next_number - 1 - snapshots.RECENT
            self.store.cache.thin(first, last, snapshots.INTERVAL)

    def undo(self, steps: int) -> Step:
        line = [record.head for record in islice(self.store.line(self.head), steps + 1)]
        if len(line) <= steps:
            standing = (
                f"Only {count(len(line) - 1, 'move')} can be undone." if line[1:] else "There is nothing to undo."
            )
            raise Illegal(standing, "Move 1 always stays; `amend 1` changes it.")
        return self._step("undo", line[-1], self._last.tip, line[:-1][::-1])

    def redo(self, steps: int) -> Step:
        line = (record.head for record in self.store.line(self._last.tip))
        undone = list(takewhile(lambda number: number != self.head, line))[::-1]
        if len(undone) < steps:
            problem = f"Only {count(len(undone), 'move')} can be redone." if undone else "There is nothing to redo."
            raise Illegal(problem, "`log --undone` lists older lines, and `restore M` returns to one.")
        return self._step("redo", undone[steps - 1], self._last.tip, undone[:steps])

    def restore(self, number: int) -> Step:
        return self._step("restore", self.timeline.at(number).head, number, [number])

    def reword(self, number: int, reworded: Callable[[Ask], Ask]) -> None:
        """Words and titles decide nothing, so no later move needs judging."""
        _, target, ask, _ = self._standing(number)
        self._correct(MoveAmended, number, [Move(number, [reworded(ask), *target.events[1:]])])

    def retype(self, number: int, read: Callable[[Table, Ask], Ask]) -> list[Change]:
        table, target, ask, later = self._standing(number)
        revised, changes = rejudge(table, target, read(table, ask), later, self.chance)
        self._correct(MoveAmended, number, revised)
        return changes

    def strike(self, number: int) -> list[Change]:
        if number == 1:
            raise Illegal("Move 1 cannot be struck.", "Change it with `amend 1`.")
        table, target, _, later = self._standing(number)
        revised, changes = rejudge(table, target, None, later, self.chance)
        self._correct(MoveStruck, number, revised)
        return changes

    def _standing(self, number: int) -> tuple[Table, Move, Ask, Iterator[Move]]:
        """The table before a standing move, the move, its ask, and the moves after it."""
        self.timeline.at(number)
        table, moves = self.timeline.split(number)
        target = next(moves, None)
        if target is None or target.number != number:
            raise Illegal(f"Move {number} does not stand: it was undone or struck.", "`log` lists the moves that do.")
        ask = target.events[0]
        if not isinstance(ask, Ask):
            raise Illegal(f"Move {number} is itself a correction.", "Correct the original move again, or `undo`.")
        return table, target, ask, moves

    def _correct(self, kind: type[Correction], target: int, revised: list[Move]) -> None:
        revisions = tuple(Revision.model_validate({"move": number, "events": events}) for number, events in revised)
        self._append_move([kind(target=target, revisions=revisions)], corrects=target)
        self._table = None
        snapshots.save(self.store, self.table)

    def _append_move(self, events: Sequence[Event], corrects: int | None = None) -> Move:
        number = self.next_number
        self._append("move", number, number, codec.encode(events), move=number, corrects=corrects)
        self.next_number += 1
        return Move(number, events)

    def _step(self, kind: str, head: int, tip: int, passed: list[int]) -> Step:
        step = Step(self.head, head, passed)
        self._append(kind, head, tip, "[]")
        self._table = None
        return step

    def _append(
        self, kind: str, head: int, tip: int, events: str, move: int | None = None, corrects: int | None = None
    ) -> None:
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
        last, parent = self._last, self.head if move and self.head else None
        record = Record(last.seq + 1, now, kind, move, parent, corrects, head, tip, events, last.checksum).sealed()
        # Only a correction can be this long, and an export that holds it could never be imported.
        if corrects and len(jsonl.to_line(record).encode()) > limits.LINE_BYTES:
            raise Invalid("That would revise more than one record holds (1 MB).", "Make the change as a new move.")
        self.store.append(record)
        self._last, self.has_appended = record, True
