"""Replays every record of a log, abandoned branches included, and checks each one."""

from collections import deque
from collections.abc import Callable, Container, Iterable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from events.errors import Damaged, StorageError, Unreadable
from events.store import codec
from events.store.cache import Cache
from events.store.codec import Move
from events.store.index import block_start
from events.store.pictures import pictures_in
from events.store.record import BEGINNING, STEPS, Record
from events.store.store import Store
from events.types.base import Ask, Worded
from events.types.corrections import Correction, MovesEdited
from events.types.secrets import unwrapped
from events.types.story import CampaignBegun
from projections.table.folding import apply
from projections.table.secrets import MAKERS
from projections.table.state import Table
from projections.timeline import snapshots
from projections.timeline.ancestry import Ancestry
from projections.timeline.timeline import Timeline

# Called after each move is replayed, with the table. After a correction of more than words, with the timeline too.
Visit = Callable[[Move, Table, Timeline | None], None]
_FORKS_KEPT = 20
_REBUILD = "That is only a cache: `verify --rebuild` makes it anew."
_LAST = 2**62  # above any move


class Counts(NamedTuple):
    moves: int
    events: int


def verify(store: Store, records: Iterable[Record]) -> Counts:
    remaining = iter(records)
    try:
        cached = store.cache.moves(snapshots.VERSION)
        # The replay keeps snapshots of its own, since those in the file are what it checks.
        with closing(Store.scratch(store.path)) as scratch:
            counts = _Replay(store, scratch.cache, _gone_back_to(store)).play(
                remaining, partial(_compare, store, cached)
            )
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
    if cached and store.cache.has_damaged_page():
        raise StorageError("A page of the snapshots is wrong. The moves themselves are sound.", _REBUILD)
    if (block := store.index.first_damaged()) is not None:
        raise StorageError(
            f"The index is wrong for the moves from {block_start(block)} on. The moves themselves are sound.",
            _REBUILD,
        )
    return counts


def rebuild(store: Store, records: Iterable[Record], visit: Visit | None = None) -> Counts:
    """Replays the log and makes its snapshots and its index anew, in the caller's transaction."""
    from projections.memory import index

    store.cache.clear()
    store.index.clear()
    counts = _Replay(store, store.cache).play(records, visit)
    index.refresh(Timeline(store, store.last().head))
    return counts


def _gone_back_to(store: Store) -> set[int]:
    """Returns the snapshots from which a replay would go on after an undo or a correction."""
    points = [parent for _, parent in store.forks(1, _LAST)]
    points += [record.corrects - 1 for record in store.corrections(1, _LAST) if isinstance(record.corrects, int)]
    return {point - point % snapshots.INTERVAL for point in points if isinstance(point, int)}


class _Replay:
    def __init__(self, store: Store, cache: Cache, wanted: Container[int] | None = None) -> None:
        """It keeps the snapshots of the `wanted` moves, by default all that a journal keeps."""
        self._store, self._wanted = store, wanted
        self._cache = cache
        self._forks = {parent for _, parent in store.forks(1, _LAST)}
        self._timeline = Timeline(store, 0, cache=cache)
        self._table = Table()
        self._at_fork: dict[int, Table] = {}
        self._sound: set[str] = set()  # pictures

    def play(self, records: Iterable[Record], visit: Visit | None) -> Counts:
        moves = events = last_move = 0
        previous = BEGINNING
        for record in records:
            if record.follows != previous.checksum:
                raise record.damaged("it comes from another copy of this journal")
            if record.move is None:
                _check_step(self._store, record, previous, last_move)
            else:
                move = codec.decode(record)
                _check_move(record, move, previous, last_move)
                self._check_pictures(record)
                moves, events, last_move = moves + 1, events + len(move.events), record.move
                try:
                    refolded = self._apply(record, move)
                    if visit:
                        visit(move, self._table, self._timeline if refolded else None)
                except Damaged as damaged:
                    raise record.damaged(damaged.why) from None
                except LookupError:
                    raise record.damaged("it does not fit the moves before it") from None
            previous = record
        if not moves:
            raise StorageError("There are no moves in it.", "Go back to a backup.")
        return Counts(moves, events)

    def _check_pictures(self, record: Record) -> None:
        for id in set(pictures_in(record.events)) - self._sound:
            if self._store.pictures.find(id) is None:
                raise record.picture_damaged()
            self._sound.add(id)

    def _apply(self, record: Record, move: Move) -> bool:
        """Applies the move to the replay's table. True if earlier moves had to be folded again."""
        if (parent := record.parent or 0) != self._timeline.head:
            self._timeline = Timeline(self._store, parent, cache=self._cache)
            self._table = self._at_fork[parent].copy() if parent in self._at_fork else self._timeline.table()
        refolded = record.corrects is not None and self._correct(record, move.all(Correction)[0])
        if not refolded:
            self._timeline.ancestry.extend(record)
            apply(self._table, move)
        if snapshots.is_kept(move) and (self._wanted is None or refolded or move.number in self._wanted):
            snapshots.save(self._cache, self._table, for_good=True)
        if move.number in self._forks:
            # Play nearly always goes back only a little, and an older fork can start from a snapshot.
            self._at_fork = dict(list(self._at_fork.items())[-_FORKS_KEPT:]) | {move.number: self._table.copy()}
        return refolded

    def _correct(self, record: Record, correction: Correction) -> bool:
        timeline, first, settled = self._timeline, record.corrects or 0, correction.settled
        if not _is_aimed_well(timeline.ancestry, record, correction):
            raise record.damaged("it corrects a move that it cannot")
        if _changes_only_words(timeline, correction):
            return False
        before = snapshots.dump(timeline.table_before(settled)) if settled else None
        timeline.ancestry.extend(record)
        table = timeline.table_before(settled or record.head + 1, snapshot_by=first - 1)
        if settled and snapshots.dump(table) != before:
            raise record.damaged("its effect does not end where it says")
        self._table = self._table if settled else table
        self._table.move = record.head
        return True


def _changes_only_words(timeline: Timeline, correction: Correction) -> bool:
    """True if only one move's words changed; the table then needs no rebuild."""
    if correction.strikes or correction.insertions or len(correction.revisions) != 1:
        return False
    ask, *rest = correction.revisions[0].events
    was = timeline.move(correction.revisions[0].move)
    if was is None or not isinstance(ask, Worded) or ask.is_on_sheet:
        return False
    return [ask.model_copy(update={"words": getattr(was.events[0], "words", "")}), *rest] == list(was.events)


def _compare(store: Store, cached: set[int], move: Move, table: Table, _: Timeline | None) -> None:
    if move.number in cached and snapshots.is_wrong(store.cache, table):
        if flaw := store.flaw():
            raise Unreadable(flaw)
        raise StorageError(
            f"The snapshot at move {move.number} is wrong. The moves before it are sound.",
            _REBUILD,
        )


def _check_move(record: Record, move: Move, previous: Record, last_move: int) -> None:
    first, number = move.events[0], last_move + 1
    if isinstance(first, Correction):
        inserted = [each.move for each in first.insertions]
        if inserted != list(range(number, number + len(inserted))):
            raise record.damaged("it numbers its moves wrongly")
        number += len(inserted) if isinstance(first, MovesEdited) else 0
    elif not isinstance(first, Ask) or (type(first) is CampaignBegun) != (number == 1):
        raise record.damaged("it does not begin as such a move must")
    elif isinstance(made := unwrapped(first), MAKERS) and made.who != number:
        raise record.damaged("what it makes has another move's number")
    numbered = record.kind == "move" and record.move == record.head == record.tip == number
    if not numbered or record.parent != (previous.head or None):
        raise record.damaged("it does not follow the record before it")


def _is_aimed_well(ancestry: Ancestry, record: Record, correction: Correction) -> bool:
    """True if all that the correction changes is on its branch, between its first slot and where it settles."""
    slots: dict[int, int | None] = {}

    def slot_of(move: int) -> int | None:
        return slots[move] if move in slots else ancestry.slot_of(move) if 1 <= move <= ancestry.head else None

    for each in correction.insertions:
        slots[each.move] = each.slot if each.slot == slot_of(each.after) else None
    revised = {revision.move for revision in correction.revisions}
    reach = range(record.corrects or 0, correction.settled or record.head)
    return (
        slot_of(correction.target) == record.corrects
        and reach.stop <= record.head
        and slots.keys() <= revised
        and 1 not in correction.strikes
        and all(slot_of(move) in reach for move in (correction.target, *revised, *correction.strikes))
        and all(isinstance(revision.events[0], Ask) for revision in correction.revisions)
    )


def _check_step(store: Store, record: Record, previous: Record, last_move: int) -> None:
    sound = record.kind in STEPS and record.events == "[]" and 1 <= record.head <= record.tip <= last_move
    if sound and record.kind == "restore":
        sound = record.head == record.tip == store.record_of(record.head).move
    elif sound and record.kind == "merge":
        sound = (record.head, record.tip) == (previous.head, previous.tip)
    elif sound:
        sound = record.tip == previous.tip and record.head == next(
            each.head for each in store.branch(record.tip) if each.head <= record.head
        )
    if not sound:
        raise Damaged(record.seq, f"The record after move {last_move}", "it leads to no move")
