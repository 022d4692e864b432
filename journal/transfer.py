"""A whole log out to JSON Lines, and back into a new journal."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from events import jsonl
from events.codec import Move
from events.corrections import Correction
from events.dilemma import CardMove, DilemmaPosed
from events.errors import Damaged, Invalid, Refusal
from events.record import Record
from events.store import Store
from journal.verify import Counts, rebuild
from projections import audience, board
from projections.audience import Frame, Viewer
from projections.history.accounts import account
from projections.table.state import Table
from projections.timeline import Timeline


def export(store: Store, records: Iterable[Record], until: int | None) -> Iterator[str]:
    """Yields an export's lines. Moves that are made meanwhile are left out, so that the first line's count holds."""
    total = _total(store, until)
    for record in islice(records, total):
        yield jsonl.to_line(record, total if record.seq == 1 else None)


def continues(store: Store, until: int | None, earlier: Path) -> bool:
    """True if the file holds nothing but the first records of the export that would be written now."""
    records = islice(store.records(), _total(store, until))
    with earlier.open(encoding="utf-8-sig", errors="replace") as file:
        return all(_is_line_of(next(records, None), line) for line in file if line.strip())


def _total(store: Store, until: int | None) -> int | None:
    """The number of records to export, or None for all that can be read."""
    if until is None:
        # With no size, the end of the log is damaged, and reading on will say where.
        return store.size() or None
    return next((record.seq for record in store.records() if (record.move or 0) >= until), None)


def _is_line_of(record: Record | None, line: str) -> bool:
    if record is None:
        return False
    # Quicker than parsing, and also accepts a last line that was cut short.
    if jsonl.to_line(record).startswith(line):
        return True
    try:
        return jsonl.from_line(line)[0].checksum == record.checksum
    except Refusal:
        return False


def load(
    draft: Store, lines: Iterable[tuple[int, str]], track: Callable[[Store], Iterable[Record]]
) -> tuple[Counts, int]:
    """Fill a draft from numbered lines and check all of it. Also returns how many records the export lacks."""
    line_of_record: list[int] = []
    stated = last_move = 0
    remaining = ((number, line) for number, line in lines if line.strip())
    for number, line in remaining:
        try:
            record, total = jsonl.from_line(line)
            if record.seq != len(line_of_record) + 1 or (record.move is not None and record.move <= last_move):
                raise Invalid("It is out of order, or a line before it is missing.", "Import a whole export.")
        except Refusal as refusal:
            if isinstance(refusal, jsonl.NotJson) and stated > len(line_of_record) and next(remaining, None) is None:
                break
            raise refusal.within(f"Line {number}") from None
        stated, last_move = stated or total or 0, record.move or last_move
        line_of_record.append(number)
        draft.append(record)
    if not line_of_record:
        raise Invalid("There is nothing to import: the file is empty.", "Import takes a file written by `export`.")
    try:
        return rebuild(draft, track(draft), _require_readable), max(0, stated - len(line_of_record))
    except Damaged as damaged:
        raise Invalid(
            f"Line {line_of_record[damaged.seq - 1]}: {damaged.problem}", "Import an unedited export."
        ) from None


def _require_readable(move: Move, table: Table, timeline: Timeline | None) -> None:
    """The fold checks little, so a missing character, roll or layer may come to light only in a view."""
    if not isinstance(correction := move.events[0], Correction):
        _read(Frame(move, table, Viewer.GM))
    elif timeline and (unread := {revision.move for revision in correction.revisions}):
        for frame in audience.frames(timeline, correction.target, Viewer.GM):
            _read(frame)
            unread.discard(frame.number)
            if not unread:
                break


def _read(frame: Frame) -> None:
    account(frame)
    if isinstance(frame.event, DilemmaPosed | CardMove):
        list(board.cards(frame.table))
