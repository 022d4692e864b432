"""One copy of a journal as a merge sees it: its moves, their versions, and what earlier merges noted."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from events.store.codec import Move, ask_in, decode
from events.store.marks import marks_of
from events.store.record import Record
from events.store.store import Store
from events.types.base import Ask, Event
from events.types.corrections import Correction
from projections.timeline.timeline import Timeline

# Few enough for a record to fit in one line of an export.
_NOTES_TO_A_RECORD = 10_000


@dataclass
class Remembered:
    # A move's mark, with the mark of the correction that was skipped, or "" if the move itself was.
    skipped: set[tuple[str, str]] = field(default_factory=set)
    struck: dict[str, str] = field(default_factory=dict)  # from a move's mark to its strike's
    joined: set[tuple[str, str]] = field(default_factory=set)  # the marks of two moves that made one entry
    # The marks of a change to a tally that was undone, and of the next change to it.
    retyped: set[tuple[str, str]] = field(default_factory=set)

    @classmethod
    def read(cls, log: Iterable[Record], branch: Container[int]) -> "Remembered":
        """Returns the log's notes. A join holds only while the first move of its merge is in `branch`."""
        found = cls()
        for note in (note for record in log if record.kind == "merge" for note in (record.origin or "").split()):
            match note.split(":"):
                case ["skipped", move, correction]:
                    found.skipped.add((move, correction))
                case ["struck", move, strike]:
                    found.struck[move] = strike
                case ["retyped", undone, following]:
                    found.retyped.add((undone, following))
                case ["joined", one, other, first] if first.isdecimal() and int(first) in branch:
                    found.joined.add((one, other))
        return found

    def texts(self, first: int | None) -> Iterator[str]:
        """Yields the `origin` of each record to append. `first` is the merge's first move, if it made any."""
        notes = [
            *(f"skipped:{move}:{correction}" for move, correction in sorted(self.skipped)),
            *(f"struck:{move}:{strike}" for move, strike in self.struck.items()),
            *(f"retyped:{undone}:{following}" for undone, following in sorted(self.retyped)),
            *(f"joined:{one}:{other}:{first}" for one, other in sorted(self.joined) if first),
        ]
        for start in range(0, len(notes), _NOTES_TO_A_RECORD):
            yield " ".join(notes[start : start + _NOTES_TO_A_RECORD])


class Version(NamedTuple):
    """A move as one record left it."""

    record: Record
    corrections: tuple[str, ...]  # the marks of the corrections that led to it
    events: Sequence[Event]  # none, if it was struck

    @property
    def ask(self) -> Ask | None:
        return ask_in(self.events)

    @property
    def is_strike(self) -> bool:
        return not self.events and bool(self.corrections)


class Copy:
    def __init__(self, store: Store, records: Iterable[Record]) -> None:
        self.log = list(records)
        self.timeline = Timeline(store, self.log[-1].head)
        self.timeline.ancestry.reach_back(1)
        self._records = {record.move: record for record in self.log if record.move}
        self.branch = self.branch_to(self.timeline.head)
        # These hold only for the branch: its moves' marks, struck ones included, and all that it has taken in.
        self.marks: dict[int, str] = {}
        self.known: set[str] = set()
        self._inserted: dict[int, Version] = {}
        self._corrected: dict[int, list[Version]] = {}
        for record in self.branch:
            self._learn(record)
        self.numbers = {mark: number for number, mark in self.marks.items()}
        self.remembered = Remembered.read(self.log, {record.head for record in self.branch})

    def branch_to(self, head: int | None) -> list[Record]:
        branch = []
        while head:
            branch.append(self._records[head])
            head = branch[-1].parent
        return branch[::-1]

    @cached_property
    def story(self) -> list[int]:
        """The numbers of the standing moves in the story's order, without the corrections."""
        return [number for record in self.branch for number in self._in_slot(record)]

    @cached_property
    def places(self) -> dict[int, int]:
        """Each standing move's index in the story."""
        return {number: place for place, number in enumerate(self.story)}

    @cached_property
    def off_branch(self) -> list[Record]:
        """The moves that were undone."""
        branch = {record.seq for record in self.branch}
        return [record for record in self._records.values() if record.seq not in branch]

    @cached_property
    def undone(self) -> set[str]:
        """The marks that were on the branch once, and are not now."""
        return {mark for record in self.off_branch for mark in marks_of(record)} - self.known

    def strikes(self) -> dict[str, str]:
        """Returns the mark of each move that is known here to be struck, with the mark of its strike."""
        last = {number: versions[-1] for number, versions in self._corrected.items()}
        own = {self.marks[number]: each.corrections[-1] for number, each in last.items() if each.is_strike}
        passed_on = {move: strike for move, strike in self.remembered.struck.items() if move not in self.numbers}
        return passed_on | own

    def ask(self, number: int) -> Ask:
        """Returns a standing move's ask."""
        ask = ask_in(self.standing(number).events)
        assert ask
        return ask

    def standing(self, number: int) -> Move:
        return self._in_corrected_slots.get(number) or decode(self._records[number])

    @cached_property
    def _in_corrected_slots(self) -> dict[int, Move]:
        """Read all at once, since finding one move in a slot takes as long as finding them all."""
        ancestry = self.timeline.ancestry
        records = (record for record in self.branch if not ancestry.is_plain(record.head))
        return {move.number: move for record in records for move in ancestry.standing(record)}

    def is_inserted(self, number: int) -> bool:
        return number in self._inserted

    def may_be_corrected(self, number: int) -> bool:
        """True if the move was corrected here, or was merged in and so may have been corrected before."""
        return number in self._corrected or self._maker(number).origin is not None

    def versions(self, number: int) -> list[Version]:
        """Returns the move as it was made, and then as each correction left it."""
        record = self._maker(number)
        first = self._inserted.get(number) or Version(record, tuple(marks_of(record)[1:]), decode(record).events)
        return [first, *self._corrected.get(number, ())]

    def _in_slot(self, record: Record) -> Iterator[int]:
        if self.timeline.ancestry.is_plain(record.head):
            yield record.head
        else:
            yield from (move.number for move in self.timeline.ancestry.standing(record) if ask_in(move.events))

    def _maker(self, number: int) -> Record:
        return self._inserted[number].record if number in self._inserted else self._records[number]

    def _learn(self, record: Record) -> None:
        marks = marks_of(record)
        self.known.update(marks)
        if record.corrects is None:
            self.marks[record.head] = marks[0]
            return
        (correction,) = decode(record).all(Correction)
        events = {revision.move: revision.events for revision in correction.revisions}
        carried = tuple(marks[len(correction.insertions) :])
        for each, mark in zip(correction.insertions, marks, strict=False):
            self.marks[each.move] = mark
            self._inserted[each.move] = Version(record, carried if record.origin else (), events[each.move])
        for number in (*correction.amendments, *correction.strikes):
            left = () if number in correction.strikes else events.get(number)
            if left is not None:
                self._corrected.setdefault(number, []).append(Version(record, carried, left))
