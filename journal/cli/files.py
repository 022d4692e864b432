from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from events.errors import Invalid, Unreadable
from journal.cli.app import App
from journal.cli.command import Section
from journal.cli.options import PATH, move_number, output_option
from journal.views.screen import Reply, said

if TYPE_CHECKING:
    from events.record import Record
    from events.store import Store
    from journal.verify import Counts

section = Section("Files")


@section.command("export [--output FILE] [--until M]", "export --output campaign.jsonl")
@output_option
@click.option("--until", type=move_number, metavar="M", help="Stop after move M, to rescue a damaged file.")
def export(app: App, output: Path | None, until: int | None) -> Reply | None:
    """Write the whole log as JSON Lines, secrets included."""
    from journal.transfer import export

    if output is None and app.place != "shell":
        raise Invalid("Here, an export needs a file.", "Add --output FILE.")
    timeline = app.timeline(salvage=True)
    store = timeline.store
    if until is not None:
        # In a damaged file, the last move may be past telling.
        with suppress(Unreadable):
            timeline.at(until)
    # A bar would break into an export that is going to the screen.
    lines = export(store.records() if output is None and app.screen.is_terminal else _records(app, store), until)
    if output is not None:
        return document(lines, output)
    app.screen.write(lines)
    return None


@section.command("import FILE", "--file copy.db import campaign.jsonl")
@click.argument("source", type=click.Path(readable=False, allow_dash=True), metavar="FILE")
def import_(app: App, source: str) -> Reply:
    """Check an export, and make a new journal of it."""
    from events.store import Store
    from journal.transfer import load

    with closing(Store.draft(app.path)) as draft, app.lines_of(source) as lines:
        with draft.writing():
            counts = load(draft, lines, lambda store: _records(app, store))
        draft.copy_to(app.path)
    return _counted(counts, f"are now in {app.path}")


@section.command("backup FILE", "backup safe.db")
@click.argument("target", type=PATH, metavar="FILE")
def backup(app: App, target: Path) -> Reply:
    """Copy the journal safely, even during play."""
    from events.store import Store
    from journal.verify import verify

    # Checking a private copy holds up no writer, and tells exactly what the backup holds.
    with closing(Store.draft(target)) as draft:
        draft.fill_from(app.timeline().store)
        counts = verify(draft, _records(app, draft))
        draft.copy_to(target)
    return _counted(counts, f"are copied to {target}")


@section.command("verify", "verify")
@click.option("--rebuild", is_flag=True, help="Make the snapshots, a cache, anew.")
def verify(app: App, rebuild: bool) -> Reply:
    """Check the file, every checksum and a full replay."""
    from journal import verify

    store = app.timeline(salvage=True).store
    if rebuild:
        with app.writing() as campaign:
            verify.rebuild(campaign.store, _records(app, campaign.store))
    return _counted(verify.verify(store, _records(app, store)), "are sound")


def document(chunks: Iterable[str], output: Path | None) -> Reply:
    """Text for the screen or, with --output, for a file."""
    from events.files import write_text

    if output is None or str(output) == "-":
        return Reply(lambda: {"text": "".join(chunks)}, lambda screen: screen.write(chunks))
    write_text(output, chunks)
    return said(f"Wrote {output}.", output=str(output))


def _records(app: App, store: "Store") -> Iterable["Record"]:
    return app.progress.track(store.records(), store.size())


def _counted(counts: "Counts", verdict: str) -> Reply:
    from projections.phrases import count

    return said(f"{count(counts.moves, 'move')} and {count(counts.events, 'event')} {verdict}.", **counts._asdict())
