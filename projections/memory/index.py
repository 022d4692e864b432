"""The index: a row for each standing move in each of `columns.py`, a block of moves at a time.

Writers store the blocks that are full. A reader works out any that is missing, stale or damaged from the log, by the
same code, so the index changes no answer. What only the GM may see is stored apart, where no other viewer reads, and
so are whispers, each with its readers.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from events.store.codec import Move
from events.store.index import BLOCK, block_of, block_start
from events.types.story import Whispered
from projections.memory.columns import COLUMNS, NUMBERS, Column
from projections.table.audience import Frame, played
from projections.table.folding import apply
from projections.table.seats import GM_SEAT, SCREEN, Seat
from projections.table.state import Table
from projections.timeline import snapshots
from projections.timeline.sessions import Stretch
from projections.timeline.timeline import Timeline

# Raise this when a column, or the wording of a move, changes: other versions are then ignored.
VERSION = 4

Place = tuple[int, int]  # of a move: its block, and its row there. Places sort in the story's order


class Index:
    """The rows of one stretch, as its viewer may see them."""

    def __init__(self, stretch: Stretch, *columns: Column) -> None:
        self._stretch, self._timeline = stretch, stretch.timeline
        self._digests, self._columns = stretch.timeline.store.index, tuple(dict.fromkeys((NUMBERS, *columns)))
        self._bases = bases_of(stretch.timeline)
        self._rows: dict[tuple[int, str], list[Any]] = {}
        slot_of = stretch.timeline.ancestry.slot_of
        last = (slot_of(stretch.until) if stretch.until else None) or stretch.timeline.head
        # To ask for move 1's slot would load every correction.
        first = (slot_of(stretch.first) if stretch.first > 1 else None) or 1
        self.blocks = range(block_of(first), block_of(last) + 1)

    def rows(self, block: int, column: Column) -> list[Any]:
        """Returns the column's value for each of the block's moves that is in the stretch."""
        rows, stretch = self._whole(block, column), self._stretch
        if block not in (self.blocks[0], self.blocks[-1]):
            return rows
        numbers = self._whole(block, NUMBERS)
        start = numbers.index(stretch.first) if stretch.first in numbers else 0
        return rows[start : numbers.index(stretch.until) if stretch.until in numbers else None]

    def holding(self, column: Column, words: Sequence[str]) -> list[int]:
        """Returns the blocks in which one move's text may hold all the words, which are only letters and digits."""
        found = self._digests.holding(self._names(column), words) if words and len(self.blocks) > 1 else None
        # A digest that is stale or damaged proves nothing by lacking a word.
        return [block for block in self.blocks if found is None or block in found or not self._sound(block, column)]

    def _names(self, column: Column) -> list[str]:
        public, for_gm, for_readers = _names_of(column)
        return [public, *{"gm": [for_gm], "player": [for_readers]}.get(self._stretch.viewer.kind, [])]

    def _sound(self, block: int, column: Column) -> list[bytes]:
        """Returns the viewer's digests of the block, or none unless they are all there and up to date."""
        digests = [self._digests.get(block, name, self._bases[block]) for name in self._names(column)]
        return [] if None in digests else list(filter(None, digests))

    def _whole(self, block: int, column: Column) -> list[Any]:
        if (block, column.name) not in self._rows:
            if (rows := self._read(block, column)) is None:
                self._work_out(block)
            else:
                self._rows[block, column.name] = rows
        return self._rows[block, column.name]

    def _read(self, block: int, column: Column) -> list[Any] | None:
        if not (digests := self._sound(block, column)):
            return None
        rows, *differences = (_decoded(data, column) for data in digests)
        for place, value, *readers in chain(*differences):
            if not readers or any(map(self._stretch.viewer.is_called, readers)):
                rows[place] = value
        return rows

    def _work_out(self, wanted: int) -> None:
        """Works out that block from the log. Without snapshots, each would start from move 1, so it does all."""
        has_snapshots = self._timeline.store.cache.latest(block_start(wanted), snapshots.VERSION) or not wanted
        for block, moves, table in _played(self._timeline, [wanted] if has_snapshots else self.blocks):
            frames = played(table, moves, self._stretch.viewer)
            values = [[column.of(frame) for column in self._columns] for frame in frames]
            for place, column in enumerate(self._columns):
                # Through JSON, so that the rows are just what a stored block would give.
                self._rows[block, column.name] = json.loads(json.dumps([row[place] for row in values]))


def refresh(timeline: Timeline, most: int | None = None) -> None:
    """Stores the full blocks that are missing or stale: all of them, or the latest `most`. Call it while writing."""
    digests, bases = timeline.store.index, bases_of(timeline)
    stored, names = digests.bases(), [name for column in COLUMNS for name in _names_of(column)]
    full = range(timeline.head // BLOCK)
    stale = [block for block in full if any(stored.get((block, name)) != bases[block] for name in names)]
    for block, moves, table in _played(timeline, stale[-most:] if most else stale):
        digests.put(block, bases[block], _digests_of(moves, table))


def bases_of(timeline: Timeline) -> list[str]:
    """Returns what each block is made from. A record's checksum covers every record before it."""
    moves = timeline.ancestry.last_to_affect(BLOCK)
    return [f"{VERSION} {move and timeline.store.record_of(move).checksum}" for move in moves]


def _played(timeline: Timeline, blocks: Iterable[int]) -> Iterator[tuple[int, Iterator[Move], Table]]:
    """Yields each block with its moves and the table before them, into which the caller must fold them all."""
    table, following = Table(), 0
    for block in blocks:
        if block != following:
            table = timeline.table_before(block_start(block))
        following = block + 1
        yield block, timeline.between(block_start(block), block_start(following) - 1), table


def _digests_of(moves: Iterable[Move], table: Table) -> dict[str, bytes]:
    public: list[list[Any]] = []
    private: dict[int, list[Any]] = {}
    whispered: dict[int, tuple[list[Any], list[str]]] = {}
    for move in moves:
        apply(table, move)
        if isinstance(whisper := move.events[0], Whispered) and (readers := whisper.seats):
            read = Frame(move, table, Seat("player", readers[0]))
            whispered[len(public)] = [column.of(read) for column in COLUMNS], readers
        frame, gms = Frame(move, table, SCREEN), Frame(move, table, GM_SEAT)
        if gms.move != frame.move:
            private[len(public)] = [column.of(gms) for column in COLUMNS]
        public.append([column.of(frame) for column in COLUMNS])
    digests: dict[str, bytes] = {}
    for at, column in enumerate(COLUMNS):
        differences = [[place, row[at]] for place, row in private.items() if row[at] != public[place][at]]
        whispers = [[place, row[at], *readers] for place, (row, readers) in whispered.items()]
        stored = [row[at] for row in public], differences, whispers
        digests |= {name: _encoded(rows, column) for name, rows in zip(_names_of(column), stored, strict=True)}
    return digests


def _names_of(column: Column) -> tuple[str, str, str]:
    return column.name, f"{column.name} for the gm", f"{column.name} of whispers"


def _encoded(rows: list[Any], column: Column) -> bytes:
    data = json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode()
    return data if column.is_searched else zlib.compress(data)


def _decoded(data: bytes, column: Column) -> list[Any]:
    rows: list[Any] = json.loads(data if column.is_searched else zlib.decompress(data))
    return rows
