"""The lines of an export: writing them, knowing an earlier one, and loading one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from events import limits
from events.errors import Damaged, Invalid, Refusal
from events.store import jsonl
from events.store.codec import Move
from events.store.pictures import pictures_in
from events.store.record import Record
from events.store.store import Store
from events.types.corrections import Correction
from journal.engine.verify import Counts, rebuild
from projections.table.accounts import account
from projections.table.audience import Frame
from projections.table.folding import has_fold
from projections.table.seats import GM_SEAT
from projections.table.secrets import Unveiled
from projections.table.state import Table
from projections.timeline.frames import frames
from projections.timeline.timeline import Timeline
from projections.topics import TOPIC_OF


def exported(store: Store, records: Iterable[Record], until: int | None) -> Iterator[str]:
    """Yields an export's lines. Moves that are made meanwhile are left out, so that the first line's count holds.

    A picture goes just before the first record that names it, so any start of an export is whole.
    """
    total, written = _total(store, until), set[str]()
    for record in islice(records, total):
        for id in (each for each in pictures_in(record.events) if each not in written):
            if (picture := store.pictures.find(id)) is None:
                raise record.picture_damaged()
            written.add(id)
            yield jsonl.picture_line(picture)
        yield jsonl.to_line(record, total if record.seq == 1 else None)


def continues(store: Store, until: int | None, earlier: Path) -> bool:
    """True if the file holds nothing but the first lines of the export that would be written now."""
    lines = exported(store, store.records(), until)
    with earlier.open(encoding="utf-8-sig", errors="replace") as file:
        return all(_is_same(next(lines, ""), line) for line in file if line.strip())


def _total(store: Store, until: int | None) -> int | None:
    """Returns the number of records to export, or None for all that can be read."""
    if until is None:
        # With no size, the end of the log is damaged, and reading on will say where.
        return store.size() or None
    return next((record.seq for record in store.records() if (record.move or 0) >= until), None)


def _is_same(ours: str, line: str) -> bool:
    # Quicker than parsing, and also accepts a last line that was cut short.
    if ours.startswith(line):
        return True
    try:
        return _content(line) == _content(ours)
    except Refusal:
        return False


def _content(line: str) -> object:
    return jsonl.picture_in(line) or jsonl.from_line(line)[0].checksum


def load(
    draft: Store, lines: Iterable[tuple[int, str]], track: Callable[[Store], Iterable[Record]]
) -> tuple[Counts, int]:
    """Fills a draft from numbered lines and checks it. Returns its counts, and how many records the export lacks."""
    line_of_record: list[int] = []
    stated = last_move = size = 0
    remaining = iter(lines)
    for number, line in remaining:
        try:
            if (picture := jsonl.picture_in(line)) and not draft.pictures.has(picture.id):
                draft.pictures.put(picture)
                continue
            if (size := size + len(line.encode()) + 1) > limits.FILE_BYTES:
                raise Invalid(
                    "An import is at most 256 MB, apart from its pictures.", "Copy the journal with `backup`."
                )
            if not line.strip():
                continue
            record, total = jsonl.from_line(line)
            if record.seq != len(line_of_record) + 1 or (record.move is not None and record.move <= last_move):
                raise Invalid("It is out of order, or a line before it is missing.", "Import a whole export.")
        except Refusal as refusal:
            if (
                isinstance(refusal, jsonl.NotJson)
                and stated > len(line_of_record)
                and not any(rest.strip() for _, rest in remaining)
            ):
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
    """Raises if a view could not show the move. The fold alone may overlook a missing character, roll or layer."""
    if not isinstance(correction := move.events[0], Correction):
        _read(Frame(move, table, GM_SEAT))
    elif timeline and (unread := {revision.move for revision in correction.revisions}):
        for frame in frames(timeline, correction.target, GM_SEAT):
            _read(frame)
            unread.discard(frame.number)
            if not unread:
                break


def _read(frame: Frame) -> None:
    account(frame)
    if has_fold(kind := type(frame.event)) and (topic := TOPIC_OF.get(kind)):
        list(topic.rows(Unveiled(frame.table, frame.table)))
