"""Which moves stand: the line from move 1 to a head, with its corrections applied."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from events.base import Event
from events.codec import Move, decode
from events.corrections import Correction, MoveStruck
from events.errors import Invalid
from events.record import Record
from events.store import Store
from projections import snapshots
from projections.table.fold import apply
from projections.table.state import Table

_LOOK_BACK = 500
# Passes records through, given how many there are, so that a caller can show progress.
Track = Callable[[Iterable[Record], int], Iterable[Record]]


class Timeline:
    def __init__(self, store: Store, head: int, track: Track | None = None) -> None:
        self.store = store
        self.head = head
        self._track = track

    def at(self, move: int) -> "Timeline":
        """The line that ends at any move ever made."""
        last = self.store.last_move()
        if not 1 <= move <= last:
            raise Invalid(f"There is no move {move}.", f"Moves run from 1 to {last}; `log --undone` lists them.")
        return Timeline(self.store, move, self._track)

    def table(self) -> Table:
        table, records = self._nearest_snapshot(self.head)
        for move in _standing(records, self._track):
            apply(table, move)
        return table

    def split(self, first: int) -> tuple[Table, Iterator[Move]]:
        """The table just before move `first`, and the standing moves from there on."""
        table, records = self._nearest_snapshot(first - 1)
        moves = _standing(records, self._track)

        for move in moves:
            if move.number >= first:
                return table, chain([move], moves)
            apply(table, move)
        return table, iter(())

    def _nearest_snapshot(self, latest: int) -> tuple[Table, list[Record]]:
        """A table from no later than move `latest`, and the records after it, oldest first."""
        records: list[Record] = []
        cached: set[int] = set()
        looked_back_to = latest + 1
        for record in self.store.line(self.head):
            move = record.head
            if move <= latest:
                if move < looked_back_to:
                    looked_back_to = move - _LOOK_BACK
                    cached = self.store.cache.moves(looked_back_to, move, snapshots.VERSION)
                if move in cached and (table := snapshots.load(self.store, move)):
                    return table, records[::-1]
            records.append(record)
            if record.corrects:
                # A snapshot from between a move and its correction shows it uncorrected.
                latest = min(latest, record.corrects - 1)
        return Table(), records[::-1]


def _standing(records: list[Record], track: Track | None) -> Iterator[Move]:
    revised: dict[int, Sequence[Event]] = {}
    struck: set[int] = set()
    for record in records:
        if record.corrects:
            (correction,) = decode(record).all(Correction)
            revised |= {revision.move: revision.events for revision in correction.revisions}
            if isinstance(correction, MoveStruck):
                struck.add(correction.target)
    for record in track(records, len(records)) if track else records:
        if record.head not in struck:
            yield Move(record.head, revised[record.head]) if record.head in revised else decode(record)
