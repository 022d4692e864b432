"""Which records lie on the branch from move 1 to a head, and what its corrections changed. Read back only as needed."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from events.store.codec import Move, decode
from events.store.record import Record
from events.store.store import Store
from events.types.base import Event
from events.types.corrections import Correction


class Ancestry:
    def __init__(self, store: Store, head: int) -> None:
        self._store = store
        self.head = head
        self._known_from = self._forks_from = head + 1
        # The branch as unbroken ranges of moves, oldest first. The first starts at 0 until older history is loaded.
        self._runs = [(0, head)]
        self._corrections: dict[int, Move] = {}  # the corrections themselves
        self._revised: dict[int, tuple[int, Sequence[Event]]] = {}
        self._struck: set[int] = set()
        self._inserted: dict[int, Move] = {}  # without their events, which are among the revised
        self._followers: dict[int, list[int]] = {}
        # By each correction: from its first slot, up to the move where the table is the same again.
        self._spans: dict[int, tuple[int, int]] = {}

    def extend(self, record: Record) -> None:
        """Moves the head on to a child of it, keeping what is known."""
        first, last = self._runs[-1]
        self._runs[-1:] = [(first, record.head)] if record.head == last + 1 else [(first, last), (record.head,) * 2]
        self.head = record.head
        if record.corrects:
            self._add(record)

    def reach_back(self, move: int) -> None:
        """Loads the forks and corrections from that move on."""
        if move >= self._known_from:
            return
        # Doubling keeps a walk backwards to a few queries.
        first, last = max(1, min(move, 2 * self._known_from - self.head - 2)), self._known_from - 1
        self._load_forks(first)
        self._known_from = first
        for record in self._store.corrections(first, last):
            if self._on_branch(record.move or 0):
                self._add(record.checked())

    def slot_of(self, number: int) -> int | None:
        """Returns the slot in which the move stands or stood, or None if it was undone."""
        self.reach_back(number)
        if number in self._inserted:
            return self._inserted[number].slot
        return number if self._on_branch(number) else None

    def slots_written_by(self, number: int) -> set[int]:
        """Returns the slots that a move's record has events for: its own, and those of the moves that it revised."""
        self.reach_back(number)
        correcting = self._corrections.get(number)
        revised = (
            (each.move for correction in correcting.all(Correction) for each in correction.revisions)
            if correcting
            else ()
        )
        return {slot for move in (number, *revised) if (slot := self.slot_of(move))}

    def is_struck(self, number: int) -> bool:
        self.reach_back(number)
        return number in self._struck

    def corrections(self, first: int) -> list[Move]:
        """Returns the corrections on the branch from that move on, oldest first."""
        self.reach_back(first)
        return [self._corrections[number] for number in sorted(self._corrections) if number >= first]

    def amended(self, first: int) -> set[int]:
        """Returns the moves that were amended by corrections from that move on."""
        return {
            move
            for correcting in self.corrections(first)
            for each in correcting.all(Correction)
            for move in each.amendments
        }

    def snapshot_limit(self, move: int) -> int:
        """Returns the move if its snapshot holds on this branch, or else the latest before it whose snapshot might."""
        self.reach_back(move + 1)
        if not self._on_branch(move):
            return self._runs[bisect_left(self._runs, move, key=_last) - 1][1]
        return min([move, *(slot - 1 for slot, settled in self._spans.values() if slot <= move < settled)])

    def last_to_affect(self, size: int) -> list[int]:
        """Returns, for each block of that many slots, the latest move on the branch that bears on how it reads.

        That is its own last move or a later correction. Two branches that agree on it agree on all of the block.
        """
        self._load_forks(1)
        found = [0] * -(-self.head // size)
        for start, end in self._runs:
            for block in range(max(0, start - 1) // size, (end - 1) // size + 1):
                found[block] = min(end, (block + 1) * size)
        for number, slot, settled in (span for span in self._store.spans() if self._on_branch(span[0])):
            last_changed = settled - 1
            for block in range((slot - 1) // size, (last_changed - 1) // size + 1):
                found[block] = max(found[block], number)
        return found

    def runs(self, first: int, *, with_corrections: bool = True) -> Iterator[tuple[int, int]]:
        """Yields the branch from `first` on as ranges. Corrections at a range's end may be left off."""
        self.reach_back(first)
        for start, end in self._runs[bisect_left(self._runs, first, key=_last) :]:
            start = max(start, first)
            if not with_corrections:
                end = next((move for move in range(end, start - 1, -1) if move not in self._corrections), 0)
            if start <= end:
                yield start, end

    def is_plain(self, move: int) -> bool:
        """True if the move's record is all that stands in its slot, and stands as it was written."""
        return not (
            move in self._revised or move in self._struck or move in self._followers or move in self._corrections
        )

    def standing(self, record: Record) -> Iterator[Move]:
        """Yields what stands in the slot of a record on the branch: its move, then those inserted after it."""
        number = record.head
        if number in self._corrections:
            # An insertion is shown where its move stands, not where it was typed.
            yield from () if number in self._inserted else (self._corrections[number],)
            return
        if number in self._revised and number not in self._struck:
            yield Move(number, self._revised[number][1], record.author, number)
        elif number not in self._struck:
            yield decode(record)
        # The latest insertion after a move comes straight after it.
        waiting = sorted(self._followers.get(number, ()))
        while waiting:
            number = waiting.pop()
            waiting += sorted(self._followers.get(number, ()))
            if number not in self._struck:
                yield self._inserted[number]._replace(events=self._revised[number][1])

    def _load_forks(self, first: int) -> None:
        for fork, parent in self._store.forks(first, self._forks_from - 1):
            end = self._runs[0][1]
            if fork <= end:
                self._runs[:1] = [(0, parent), (fork, end)]
        self._forks_from = min(first, self._forks_from)

    def _on_branch(self, move: int) -> bool:
        index = bisect_left(self._runs, move, key=_last)
        return index < len(self._runs) and self._runs[index][0] <= move

    def _add(self, record: Record) -> None:
        correcting = self._corrections[record.head] = decode(record)
        (correction,) = correcting.all(Correction)
        for revision in correction.revisions:
            if self._revised.get(revision.move, (0,))[0] < correcting.number:
                self._revised[revision.move] = correcting.number, revision.events
        self._struck.update(correction.strikes)
        for each in correction.insertions:
            self._inserted[each.move] = Move(each.move, (), each.author or record.author, each.slot)
            self._followers.setdefault(each.after, []).append(each.move)
        self._spans[record.head] = record.corrects or 0, correction.settled or record.head


def _last(run: tuple[int, int]) -> int:
    return run[1]
