"""The commands that copy and check a journal: `export`, `import`, `backup` and `verify`."""

from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import click

from events.errors import Invalid, StorageError, Unreadable
from events.store.files import is_export, require_vacant
from events.store.header import header_of
from events.store.layout import check_header, is_newer
from events.store.remains import Remains
from events.store.store import Store
from journal.commands.documents import document, not_replaced, require_private_place
from journal.commands.exports import continues, exported, load
from journal.commands.inputs import encoding_advice, numbered_lines
from journal.commands.options import encoding_option, force_option, output_option
from journal.commands.rescue import Rescue
from journal.engine import verify as checks
from journal.engine.call import Call
from journal.engine.tools import NAMED_FILE, PATH, Section
from journal.replies.screen import Reply, said
from journal.syntax.activities import Activity
from journal.syntax.lookups import move_meant
from journal.syntax.values import MoveOrLast, move_or_last
from projections.table.permissions import OWNER_ONLY
from projections.table.seats import GM_SEAT
from projections.text.phrases import count, names
from projections.timeline.timeline import Timeline

section = Section(Activity.MENDING)


@section.command(
    "export [--output FILE] [--force] [--until M] [--rescue]", "export --output campaign.jsonl", OWNER_ONLY
)
@output_option
@force_option
@click.option("--until", type=move_or_last, metavar="M", help="Stop after move M.")
@click.option("--rescue", is_flag=True, help="Save all that is sound in a damaged journal, and list what is not.")
def export(call: Call, output: Path | None, force: bool, until: MoveOrLast | None, rescue: bool) -> Reply:
    """Write the whole log as JSON Lines, secrets included.

    Without --force, it replaces only an earlier export that it continues.
    """
    if output is None and call.request.channel != "shell":
        raise Invalid("Here, an export needs a file.", "Add --output FILE.")
    store, lost = _rescued(call) if rescue else (call.store(salvage=True), {})
    last = move_meant(until, Timeline(store, store.last().head), call.seat) if until == "last" else until
    if last is not None:
        # In a damaged file, the last move's number may be unreadable.
        with suppress(Unreadable):
            Timeline(store, 0).require_made(last)
    # A progress bar would break into an export that is going to the screen.
    lines = exported(store, store.records() if output is None else call.records(store), last)
    if output is not None:
        wrote = document(call, lines, output, force, GM_SEAT, guard=partial(_require_continued, store, last))
        return wrote._replace(data=lambda: wrote.data() | ({"lost": sorted(lost)} if rescue else {}))
    streamed = call.streamed(lines)
    # It is JSON already, one record to a line.
    return Reply(dict, lambda screen: screen.write(streamed), is_document=True, chunks=lambda: streamed)


def _rescued(call: Call) -> tuple[Store, dict[int, str]]:
    """Returns a sound draft of all that can be saved, and why each move that is now a note was lost."""
    path = call.request.path
    if not path.is_file():
        check_header(path, b"")
    try:
        # This finishes what a crash left, and keeps writers out while the file is read.
        with call.store().reading():
            remains = Remains.of(header_of(path, path.stat().st_size))
    except StorageError as refusal:
        remains = Remains.of(header_of(path, path.stat().st_size))
        if is_newer(header_of(path)) or not (remains.sound or isinstance(refusal, Unreadable)):
            raise refusal from None
    draft = call.keep(Store.draft(path))
    with draft.writing():
        (rescue := Rescue(remains, draft, call.request.track)).make()
    checks.verify(draft, call.records(draft))
    for why in dict.fromkeys(rescue.lost.values()):
        moves = [str(number) for number in sorted(rescue.lost) if rescue.lost[number] == why]
        which = f"Move {moves[0]}" if len(moves) == 1 else f"Each of moves {names(moves)}"
        call.notices.append(f"{which} {why}. A note for the GM stands in its place, with what was left of its words.")
    if rescue.lost:
        call.notices.append(
            "Later rolls, counters and fate points are worked out without what a lost move did to them."
        )
    call.notices += rescue.notices
    return draft, rescue.lost


@section.command("import FILE [--encoding E]", "--file copy.db import campaign.jsonl", OWNER_ONLY)
@click.argument("source", type=NAMED_FILE, metavar="FILE")
@encoding_option
def import_(call: Call, source: str, encoding: str) -> Reply:
    """Check an export, and make a new journal of it."""
    path = call.request.path
    require_vacant(path)
    require_private_place(path)
    with (
        closing(Store.draft(path)) as draft,
        numbered_lines(call, source, encoding, encoding_advice("import --encoding {}"), streamed=True) as lines,
    ):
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
    require_vacant(target)
    require_private_place(target)
    # Checking a private copy holds up no writer, and tells exactly what the backup holds.
    with closing(Store.draft(target)) as draft:
        draft.fill_from(call.timeline().store)
        counts = checks.verify(draft, call.records(draft))
        draft.copy_to(target, like=call.request.path)
    return _counted(counts, f"are copied to {target}")


@section.command("verify", "verify", OWNER_ONLY)
@click.option("--rebuild", is_flag=True, help="Make the snapshots and the index, which are caches, anew.")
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
