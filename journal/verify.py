"""Replay every record of a log, abandoned lines included, and check it as it goes."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from events import codec
from events.base import Ask
from events.codec import Move
from events.corrections import Correction
from events.errors import Damaged, StorageError, Unreadable
from events.record import BEGINNING, STEPS, Record
from events.store import Store
from events.story import CampaignBegun
from projections import snapshots
from projections.table.fold import apply
from projections.table.state import Table
from projections.timeline import Timeline


class Counts(NamedTuple):
    moves: int
    events: int


def verify(store: Store, records: Iterable[Record]) -> Counts:
    remaining = iter(records)
    try:
        counts = replay(store, remaining, partial(_compare, store, store.cache.moves(1, 2**62, snapshots.VERSION)))
        flaw = store.flaw()
    except Unreadable:
        # The damage may be in an index or a snapshot. Reading on names the first damaged move, if there is one.
        deque(remaining, maxlen=0)
        flaw = "part of it cannot be read"
    if flaw:
        raise StorageError(
            f"Every move's checksum holds, but the file is damaged: {flaw}.",
            "Copy the moves to a new journal with `export`, then `import`.",
        )
    return counts


def rebuild(store: Store, records: Iterable[Record], also: Callable[[Move, Table], object] | None = None) -> Counts:
    """Replay the log and make its snapshots anew, in the caller's transaction."""
    store.cache.clear()

    def save(move: Move, table: Table) -> None:
        if also:
            also(move, table)
        if snapshots.is_kept(move):
            snapshots.save(store, table)

    return replay(store, records, save)


def replay(store: Store, records: Iterable[Record], visit: Callable[[Move, Table], None]) -> Counts:
    """A correction starts from a snapshot, so `visit` must have checked or saved the earlier ones."""
    forks = store.fork_points()
    saved: dict[int | None, str] = {}
    table = Table()
    moves = events = 0
    previous = BEGINNING
    for record in records:
        if record.follows != previous.checksum:
            raise record.damaged("it comes from another copy of this journal")
        if record.move is None:
            _check_step(store, record, previous, moves)
        else:
            moves += 1
            move = codec.decode(record)
            events += len(move.events)
            _check_move(record, move, previous, moves)
            try:
                if record.corrects is not None:
                    table = _corrected(store, move)
                else:
                    if previous.head != table.move:
                        state = saved.get(record.parent)
                        table = snapshots.parse(state) if state else Timeline(store, previous.head).table()
                    apply(table, move)
                visit(move, table)
            except Damaged as damaged:
                raise record.damaged(damaged.why) from None
            except LookupError:
                raise record.damaged("it does not fit the moves before it") from None
            if moves in forks:
                saved[moves] = snapshots.dump(table)
        previous = record
    if not moves:
        raise StorageError("There are no moves in it.", "Go back to a backup.")
    return Counts(moves, events)


def _compare(store: Store, cached: set[int], move: Move, table: Table) -> None:
    if move.number in cached:
        state = snapshots.dump(table)
        if store.cache.get(move.number) not in (None, (state, snapshots.seal(move.number, state))):
            if flaw := store.flaw():
                raise Unreadable(flaw)
            raise StorageError(
                f"The snapshot at move {move.number} is wrong. The moves before it are sound.",
                "Snapshots are only a cache: `verify --rebuild` makes them anew.",
            )


def _check_move(record: Record, move: Move, previous: Record, number: int) -> None:
    numbered = record.kind == "move" and record.move == record.head == record.tip == number
    if not numbered or record.parent != (previous.head or None):
        raise record.damaged("it does not follow the record before it")
    first = move.events[0]
    if record.corrects is None:
        if not isinstance(first, Ask) or (type(first) is CampaignBegun) != (number == 1):
            raise record.damaged("it does not begin as such a move must")
        return
    (correction,) = move.all(Correction)
    revised = [correction.target, *(revision.move for revision in correction.revisions)]
    if correction.target != record.corrects or not all(correction.target <= each < number for each in revised):
        raise record.damaged("it corrects a move that it cannot")


def _check_step(store: Store, record: Record, previous: Record, moves: int) -> None:
    sound = record.kind in STEPS and record.events == "[]" and 1 <= record.head <= record.tip <= moves
    if sound and record.kind == "restore":
        sound = record.head == record.tip
    elif sound:
        reached = next(each.head for each in store.line(record.tip) if each.head <= record.head)
        sound = record.tip == previous.tip and reached == record.head
    if not sound:
        raise Damaged(record.seq, f"The record after move {moves}", "it leads to no move", moves)


def _corrected(store: Store, move: Move) -> Table:
    # Starting just before the move leaves out its own snapshot, which is yet to be checked.
    table, moves = Timeline(store, move.number).split(move.number)
    for each in moves:
        apply(table, each)
    return table
