"""Load, decide, append. The caller holds the transaction."""

import datetime
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from events import limits
from events.errors import Illegal, Invalid
from events.store import codec
from events.store.codec import Move
from events.store.index import BLOCK
from events.store.pictures import pictures_in
from events.store.record import BEGINNING, Record
from events.store.store import Store
from events.types.base import Ask, Event
from events.types.corrections import Applied, Correction, MoveAmended, MoveInserted, MovesEdited, MoveStruck, Revision
from journal.engine.attachments import Attachments
from journal.engine.judge import Change, Judge, Judgement
from journal.moves.catalog import decide
from journal.moves.chance import Chance
from projections.table.folding import apply
from projections.table.secrets import secrets_of
from projections.table.state import Table
from projections.text.phrases import count
from projections.timeline import snapshots
from projections.timeline.timeline import Timeline, Track

_BLOCKS_MADE_UP = 2


class Stamp(NamedTuple):
    """What a record says of where it came from."""

    author: str | None = None
    token: str | None = None
    origin: str | None = None
    at: str = ""  # by default, now


class Step(NamedTuple):
    """An undo, redo or restore that could be taken, and the records that it passes, oldest first."""

    kind: str
    before: int
    after: int
    tip: int
    passed: list[Record]


class Campaign:
    def __init__(
        self, store: Store, chance: Chance, attachments: Attachments, track: Track | None = None, *, fresh: bool = False
    ) -> None:
        self.store = store
        self.chance = chance
        self.first = self.last = BEGINNING if fresh else store.last()
        self.timeline = Timeline(store, self.head, track)
        self.next_number = store.last_move() + 1
        self._attachments = attachments
        self._track = track
        self._table: Table | None = None
        self._first_number = self.next_number
        self._snapshot_at = 0
        self._has_corrected_a_block = False  # of the index, which holds only full ones
        # What is saved together has one time, which is fine enough to tell a script from quick typing.
        self._now = datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")

    @property
    def head(self) -> int:
        return self.last.head

    @property
    def table(self) -> Table:
        if self._table is None:
            self._table = self.timeline.table()
        return self._table

    def make(self, ask: Ask, stamp: Stamp, recorded: Sequence[Event] = ()) -> Move:
        """`recorded` gives the dice and shuffles of a move that was first played elsewhere."""
        return self.add(decide(self.table, ask, self.next_number, self.chance.repeating(recorded)), stamp)

    def add(self, events: Sequence[Event], stamp: Stamp) -> Move:
        """Append a move that has been decided."""
        table, number = self.table, self.next_number
        move = Move(number, events, stamp.author, number)
        self._append_move(number, move.events, stamp)
        apply(table, move)
        if snapshots.is_kept(move):
            self._keep_snapshot(table)
        return move

    def finish(self) -> None:
        """Before the commit: caches the table for the next move, and indexes what is new."""
        if self.next_number == self._first_number:
            return
        if self._snapshot_at != self.head and self.head >= self._first_number:
            snapshots.save(self.store.cache, self.table, for_good=False)
        first, last = self._first_number - snapshots.RECENT, self.next_number - 1 - snapshots.RECENT
        self.store.cache.thin(first, last, snapshots.INTERVAL)
        filled = (self.next_number - 1) // BLOCK - (self._first_number - 1) // BLOCK
        if filled or self._has_corrected_a_block:
            # Few moves get here, and the rest need not import it.
            from projections.memory import index

            # What an undo left stale is made up a little at a time, so that no one move waits for it all.
            index.refresh(self.timeline, None if self._has_corrected_a_block else filled + _BLOCKS_MADE_UP)

    def undoing(self, steps: int) -> Step:
        branch = list(islice(self.store.branch(self.head), steps + 1))
        if len(branch) <= steps:
            standing = (
                f"Only {count(len(branch) - 1, 'move')} can be undone."
                if len(branch) > 1
                else "There is nothing to undo."
            )
            raise Illegal(standing, "Move 1 always stays; `amend 1: TITLE` changes it.")
        return Step("undo", self.head, branch[-1].head, self.last.tip, branch[:-1][::-1])

    def redoing(self, steps: int) -> Step:
        undone = list(takewhile(lambda record: record.head != self.head, self.store.branch(self.last.tip)))[::-1]
        if len(undone) < steps:
            problem = f"Only {count(len(undone), 'move')} can be redone." if undone else "There is nothing to redo."
            raise Illegal(problem, "`log --undone` lists older branches, and `restore M` returns to one.")
        return Step("redo", self.head, undone[steps - 1].head, self.last.tip, undone[:steps])

    def restoring(self, number: int) -> Step:
        self.timeline.require_made(number)
        record = self.store.record_of(number)
        return Step("restore", self.head, record.head, record.head, [record])

    def take(self, step: Step, stamp: Stamp) -> None:
        self._append(step.kind, step.after, step.tip, "[]", stamp)
        self.timeline, self._table = Timeline(self.store, self.head, self._track), None

    def remember(self, text: str, stamp: Stamp) -> None:
        """Append what a merge must remember. It is no move, so nothing changes at the table."""
        self._append("merge", self.head, self.last.tip, "[]", stamp._replace(origin=text))

    def correctable(self, number: int) -> tuple[Move, Ask]:
        move = self.timeline.standing(number)
        if not isinstance(ask := move.events[0], Ask):
            raise Illegal(f"Move {number} is itself a correction.", "Correct the original move again, or undo it.")
        return move, ask

    def judged(self, changes: Sequence[Change]) -> Judgement:
        """Returns what the changes, which are in the story's order, would do. Nothing is appended."""
        for number in dict.fromkeys(change.move for change in changes):
            self.correctable(number)
        if any(change.kind == "strike" and change.move == 1 for change in changes):
            raise Illegal("Move 1 cannot be struck.", "Change it with `amend 1: TITLE`.")
        # An older file has no snapshots to start from until then.
        self._upgrade()
        revealed = secrets_of(self.table).revealed
        table, moves = self.timeline.split(changes[0].move, with_corrections=False)
        return Judge(table, self.next_number, self.chance, revealed).judge(moves, changes)

    def correct(self, changes: Sequence[Change], stamp: Stamp, applied: Applied | None = None) -> Judgement:
        """Make the changes as one move."""
        found = self.judged(changes)
        first, today = self.timeline.standing(changes[0].move), self.table
        correction = _correction(changes, found, applied)
        number = self.next_number + (len(found.insertions) if isinstance(correction, MovesEdited) else 0)
        self._append_move(number, [correction], stamp, corrects=first.slot)
        self._table = found.table or today
        self._table.move = number
        self._keep_snapshot(self._table)
        self._has_corrected_a_block |= first.slot <= number // BLOCK * BLOCK
        return found

    def _keep_snapshot(self, table: Table) -> None:
        snapshots.save(self.store.cache, table, for_good=True)
        self._snapshot_at = table.move

    def _append_move(self, number: int, events: Sequence[Event], stamp: Stamp, corrects: int | None = None) -> None:
        self._append("move", number, number, codec.encode(events), stamp, corrects)
        self.timeline.ancestry.extend(self.last)
        self.next_number = number + 1

    def _append(self, kind: str, head: int, tip: int, events: str, stamp: Stamp, corrects: int | None = None) -> None:
        self._upgrade()
        at = stamp.at or self._now
        move, parent = (head, self.head or None) if kind == "move" else (None, None)
        record = Record(
            *(self.last.seq + 1, at, kind, move, parent, corrects, head, tip, events, self.last.checksum),
            author=stamp.author,
            token=stamp.token,
            origin=stamp.origin,
        ).sealed()
        # Only a correction can be this long, and an export that holds it could never be imported.
        if corrects and len(record.events.encode()) > limits.LINE_BYTES:
            raise Invalid("That would revise more than one record holds (1 MB).", "Make the change as a new move.")
        for picture in pictures_in(events):
            self._attachments.store(picture, self.store.pictures)
        self.store.append(record)
        self.last = record

    def _upgrade(self) -> None:
        if self.last is not self.first:
            return
        self.store.upgrade()
        if self.head and not self.store.cache.latest(self.next_number, snapshots.VERSION):
            # Only the first write to an old file pays for importing this.
            from journal.engine import verify

            records = self.store.records()
            verify.rebuild(self.store, self._track(records, self.last.seq) if self._track else records)


def _correction(changes: Sequence[Change], found: Judgement, applied: Applied | None) -> Correction:
    revisions = tuple(
        Revision.model_validate({"move": move, "events": events}) for move, events in found.revised.items()
    )
    shared: dict[str, object] = {
        "target": changes[0].move,
        "revisions": revisions,
        "settled": found.settled,
        "applied": applied,
    }
    shared["is_private"] = found.is_private
    match [change.kind for change in changes]:
        case ["amend" | "reword"]:
            return MoveAmended.model_validate(shared)
        case ["strike"]:
            return MoveStruck.model_validate(shared)
        case ["insert"]:
            return MoveInserted.model_validate(shared | {"inserted": found.insertions[0]})
    parts = {
        "amended": [change.move for change in changes if change.kind in ("amend", "reword")],
        "struck": [change.move for change in changes if change.kind == "strike"],
        "inserted": found.insertions,
    }
    return MovesEdited.model_validate(shared | parts)
