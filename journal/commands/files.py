"""The commands that copy and check a journal: `export`, `import`, `backup` and `verify`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path

import click

from events.errors import Damaged, Invalid, Refusal, Unreadable
from events.store import jsonl
from events.store.codec import Move
from events.store.files import is_export
from events.store.record import Record
from events.store.store import Store
from events.types.corrections import Correction
from events.types.dilemma import CardMove, DilemmaPosed
from journal.commands.documents import document, not_replaced
from journal.commands.inputs import numbered_lines
from journal.commands.options import encoding_option, force_option, output_option
from journal.engine import verify as checks
from journal.engine.call import Call
from journal.engine.tools import NAMED_FILE, PATH, Section
from journal.engine.verify import Counts, rebuild
from journal.replies.screen import Reply, said
from journal.syntax.values import move_number
from projections.game.seats import OWNER_ONLY
from projections.game.state import Table
from projections.phrases import count
from projections.reports import board
from projections.reports.accounts import account
from projections.timeline import audience
from projections.timeline.audience import Frame, Viewer
from projections.timeline.timeline import Timeline

section = Section("Files")


@section.command("export [--output FILE] [--force] [--until M]", "export --output campaign.jsonl", OWNER_ONLY)
@output_option
@force_option
@click.option("--until", type=move_number, metavar="M", help="Stop after move M, to rescue a damaged file.")
def export(call: Call, output: Path | None, force: bool, until: int | None) -> Reply:
    """Write the whole log as JSON Lines, secrets included.

    Without --force, it replaces only an earlier export that it continues.
    """
    if output is None and call.request.channel != "shell":
        raise Invalid("Here, an export needs a file.", "Add --output FILE.")
    store = call.store(salvage=True)
    if until is not None:
        # In a damaged file, the last move's number may be unreadable.
        with suppress(Unreadable):
            Timeline(store, 0).require_made(until)
    # A progress bar would break into an export that is going to the screen.
    lines = _exported(store, store.records() if output is None else call.records(store), until)
    if output is not None:
        return document(
            call, lines, output, force, like=call.request.path, guard=partial(_require_continued, store, until)
        )
    streamed = call.streamed(lines)
    # It is JSON already, one record to a line.
    return Reply(dict, lambda screen: screen.write(streamed), is_document=True, chunks=lambda: streamed)


@section.command("import FILE [--encoding E]", "--file copy.db import campaign.jsonl", OWNER_ONLY)
@click.argument("source", type=NAMED_FILE, metavar="FILE")
@encoding_option
def import_(call: Call, source: str, encoding: str) -> Reply:
    """Check an export, and make a new journal of it."""
    path = call.request.path
    with closing(Store.draft(path)) as draft, numbered_lines(call, source, encoding, "import") as lines:
        with draft.writing():
            counts, missing = load(draft, lines, call.records)
        draft.copy_to(path, like=Path(source) if Path(source).is_file() else None)
    if missing:
        call.notices.append(f"The export was cut short, and lacks its last {count(missing, 'record')}.")
    return _counted(counts, f"are now in {path}")


@section.command("backup FILE", "backup safe.db", OWNER_ONLY)
@click.argument("target", type=PATH, metavar="FILE")
def backup(call: Call, target: Path) -> Reply:
    """Copy the journal safely, even during play."""
    # Checking a private copy holds up no writer, and tells exactly what the backup holds.
    with closing(Store.draft(target)) as draft:
        draft.fill_from(call.timeline().store)
        counts = checks.verify(draft, call.records(draft))
        draft.copy_to(target, like=call.request.path)
    return _counted(counts, f"are copied to {target}")


@section.command("verify", "verify", OWNER_ONLY)
@click.option("--rebuild", is_flag=True, help="Make the snapshots, a cache, anew.")
def verify(call: Call, rebuild: bool) -> Reply:
    """Check the file, every checksum and a full replay."""
    store = call.store(salvage=True)
    if rebuild:
        with call.writing() as campaign:
            campaign.store.upgrade()
            checks.rebuild(campaign.store, call.records(campaign.store))
    return _counted(checks.verify(store, call.records(store)), "are sound")


def _require_continued(store: Store, until: int | None, path: Path) -> None:
    if not continues(store, until, path):
        what = "an export that this one does not continue" if is_export(path) else "not an export"
        raise not_replaced(f"{path} is {what}.")


def _counted(counts: checks.Counts, verdict: str) -> Reply:
    return said(f"{count(counts.moves, 'move')} and {count(counts.events, 'event')} {verdict}.", **counts._asdict())


def _exported(store: Store, records: Iterable[Record], until: int | None) -> Iterator[str]:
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
    """Returns the number of records to export, or None for all that can be read."""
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
    """Fills a draft from numbered lines and checks it. Returns its counts, and how many records the export lacks."""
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
    """Raises if a view could not show the move. The fold alone may overlook a missing character, roll or layer."""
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
