"""The commands that copy and check a journal: `export`, `import`, `backup` and `verify`."""

from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import click

from events.errors import Invalid, Unreadable
from events.store.files import is_export
from events.store.store import Store
from journal.commands.documents import document, not_replaced
from journal.commands.exports import continues, exported, load
from journal.commands.inputs import numbered_lines
from journal.commands.options import encoding_option, force_option, output_option
from journal.engine import verify as checks
from journal.engine.call import Call
from journal.engine.tools import NAMED_FILE, PATH, Section
from journal.replies.screen import Reply, said
from journal.syntax.values import move_number
from projections.game.seats import OWNER_ONLY
from projections.phrases import count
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
    lines = exported(store, store.records() if output is None else call.records(store), until)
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
    with closing(Store.draft(path)) as draft, numbered_lines(call, source, encoding, "import", streamed=True) as lines:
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
