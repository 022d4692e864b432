"""Which moves stand: the branch from move 1 to a head, with its corrections applied, in the story's order."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, dropwhile, takewhile

from events.errors import Illegal, Invalid
from events.store.cache import Cache
from events.store.codec import Move
from events.store.record import Record
from events.store.store import Store
from projections.table.folding import apply
from projections.table.state import Table
from projections.timeline import snapshots
from projections.timeline.ancestry import Ancestry

# Passes records through, given how many there are, so that a caller can show progress.
Track = Callable[[Iterable[Record], int], Iterable[Record]]


class Timeline:
    def __init__(self, store: Store, head: int, track: Track | None = None, cache: Cache | None = None) -> None:
        self.store = store
        self.ancestry = Ancestry(store, head)
        self._track = track
        self._cache = cache or store.cache

    @property
    def head(self) -> int:
        return self.ancestry.head

    def at(self, move: int) -> "Timeline":
        """Returns the timeline whose head is that move, which may be any move ever made."""
        self.require_made(move)
        return Timeline(self.store, self.store.record_of(move).head, self._track, self._cache)

    def standing(self, number: int) -> Move:
        """Returns that move, and refuses a number whose move does not stand."""
        self.require_made(number)
        if (move := self.move(number)) is None:
            raise Illegal(f"Move {number} does not stand: it was undone or struck.", "`log` lists the moves that do.")
        return move

    def require_made(self, move: int) -> None:
        last = self.store.last_move()
        if not 1 <= move <= last:
            raise Invalid(f"There is no move {move}.", f"Moves run from 1 to {last}; `log --undone` lists them.")

    def table(self) -> Table:
        return self.table_before(self.head + 1)

    def table_before(self, slot: int, *, snapshot_by: int | None = None) -> Table:
        """Returns the table after all earlier slots, built from a snapshot no later than `snapshot_by`."""
        table = self._snapshot(slot - 1 if snapshot_by is None else snapshot_by)
        for move in self._moves(table.move + 1, slot - 1, with_corrections=False):
            apply(table, move)
        table.move = slot - 1
        return table

    def split(self, first: int, *, with_corrections: bool = True) -> tuple[Table, Iterator[Move]]:
        """Returns the table just before a standing move, and the standing moves from that one on.

        Without `with_corrections`, the corrections themselves may be left out: they change no table where they stand.
        """
        slot = self.ancestry.slot_of(first) or first
        table, moves = self.table_before(slot), self._moves(slot, with_corrections=with_corrections)
        for move in moves:
            if move.number == first or move.slot > slot:
                return table, chain([move], moves)
            apply(table, move)
        return table, iter(())

    def since(self, slot: int) -> tuple[Table, Iterator[Move]]:
        """Returns the table before a slot, and the standing moves from that slot on."""
        return self.table_before(slot), self._moves(slot, with_corrections=False)

    def between(self, first: int, last: int) -> Iterator[Move]:
        """Returns the standing moves in the slots from `first` to `last`."""
        return self._moves(first, min(last, self.head), tracked=False)

    def moves(self, first: int = 1) -> Iterator[Move]:
        """Returns the standing moves from `first` on, without building a table."""
        slot = self.ancestry.slot_of(first) or first
        return dropwhile(lambda move: move.number != first and move.slot == slot, self._moves(slot))

    def move(self, number: int) -> Move | None:
        """Returns that move, or None if it does not stand."""
        slot = self.ancestry.slot_of(number) if 1 <= number <= self.head else None
        return next((move for move in self._moves(slot, slot) if move.number == number), None) if slot else None

    def position(self, number: int) -> tuple[int, int]:
        """Returns a key that sorts standing moves into the story's order."""
        slot = self.ancestry.slot_of(number) or number
        return slot, 0 if slot == number else 1 + [move.number for move in self.in_slot(slot)].index(number)

    def backwards(self) -> Iterator[Move]:
        """Yields the standing moves, from the story's end to its start."""
        for record in self.store.branch(self.head):
            self.ancestry.reach_back(record.head)
            yield from reversed(list(self.ancestry.standing(record)))

    def in_slot(self, slot: int) -> list[Move]:
        """Returns the standing moves in a slot of this branch."""
        self.ancestry.reach_back(slot)
        return list(self.ancestry.standing(self.store.record_of(slot)))

    def _moves(
        self, first: int, last: int | None = None, *, with_corrections: bool = True, tracked: bool = True
    ) -> Iterator[Move]:
        until = self.head if last is None else last
        if first > until:
            return
        runs = self.ancestry.runs(first, with_corrections=with_corrections)
        records: Iterable[Record] = (
            record
            for start, end in takewhile(lambda run: run[0] <= until, runs)
            for record in self.store.run_of(start, min(end, until))
        )
        for record in self._track(records, until - first + 1) if self._track and tracked else records:
            yield from self.ancestry.standing(record)

    def _snapshot(self, latest: int) -> Table:
        """Returns the latest snapshot up to `latest` that holds on this branch, or else the empty table."""
        while latest > 0 and (move := self._cache.latest(latest, snapshots.VERSION)):
            latest = self.ancestry.snapshot_limit(move)
            if latest == move:
                if table := snapshots.load(self._cache, move):
                    return table
                latest -= 1
        return Table()
