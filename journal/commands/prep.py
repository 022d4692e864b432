"""`prep`, the GM's briefing."""

from collections.abc import Iterator, Sequence

import click

from journal.engine.call import Call
from journal.engine.tools import Section
from journal.replies.screen import Reply
from journal.syntax.activities import Activity
from journal.syntax.arguments import ENTRY, AnyEntry
from journal.syntax.lexer import Word, require_unicode
from journal.syntax.lookups import entry_named, named
from journal.syntax.names import Names
from projections.memory.prep import Group, Unrevealed, grouped, unrevealed
from projections.table.notebook import Entry
from projections.table.permissions import GM_ONLY
from projections.table.secrets import Unveiled, secrets_of, unveiled
from projections.table.topic import marked
from projections.table.wording import segments
from projections.text.phrases import Phrase, Row, command, count, plain, quiet, strong
from projections.topics.tallies import clocks_data

section = Section(Activity.TELLING)
_LATEST_THREADS = 20
_INDENT = "  "


@section.command("prep [NAME] [--all]", "prep", GM_ONLY, completes=AnyEntry())
@click.argument("name", nargs=-1, type=click.UNPROCESSED)
@click.option("--all", "every", is_flag=True, help="Show the older secrets too, and those about what is gone.")
def prep(call: Call, name: tuple[Word, ...], every: bool) -> Reply:
    """Brief the GM: staged scenes, new secrets, clocks and open threads.

    With a name, it gives every secret about that. `resolve M` takes one off the briefing. It shows secrets
    without --gm, so at a prompt that the table can see, it asks first.
    """
    require_unicode("".join(name))
    campaign = call.stretch("all", gm=True)
    secrets, known, done = list(unrevealed(campaign))[::-1], unveiled(campaign.today), secrets_of(campaign.today).done
    if name:
        secrets = _about(name, secrets, known)
    shown = secrets if name or every else [each for each in secrets if each.is_for_tonight]
    clocks = [each for each in known.table.clocks if each.id not in done]
    threads = [
        each for each in known.table.notebook if each.kind == "thread" and each.is_present and each.id not in done
    ]

    def rows() -> Iterator[Row]:
        for group in grouped(shown):
            yield _heading(group, known)
            yield from (_row(each, known) for each in group.secrets)
        if not shown:
            yield Row(
                [f"No {'new ' if secrets else ''}note or secret{' about that' if name else ''} waits to be revealed."]
            )
        if not name:
            yield from _left_out(secrets, shown)
            yield from _running("Clocks", clocks, known)
            yield from _running("Open threads", threads, known, None if every else _LATEST_THREADS)

    def data() -> dict[str, object]:
        return {
            "secrets": [
                {"move": each.move, "text": plain(each.phrase), "reveal": each.reveal, "about": each.subject}
                for each in secrets
            ],
            "clocks": [
                data for clock, data in zip(known.table.clocks, clocks_data(known), strict=True) if clock in clocks
            ],
            "threads": [{"name": each.name, "secret": each.id in known.entries} for each in threads],
        }

    return Reply(data, lambda screen: screen.rows(rows()))


def _about(name: Sequence[Word], secrets: list[Unrevealed], known: Unveiled) -> list[Unrevealed]:
    """A scene that has started is no entry, and is known by its title. An entry of the same name shares its secrets."""
    entries = list(known.table.entries())
    scenes = Names({each.scene: each.scene for each in secrets if each.scene}, "scene")
    if scenes.found(name) and not named(entries, "").found(name):
        title = scenes.one(name)
        return [each for each in secrets if each.scene == title]
    ids = named(entries, "").whole(name) or [entry_named(entries, name, f"scene, {ENTRY}")]
    return [each for each in secrets if (each.about.id in ids if each.about else each.scene in scenes.found(name))]


def _heading(group: Group, known: Unveiled) -> Row:
    entry = group.entry
    if entry is None:
        return Row([strong(group.title), quiet("  a scene" if group.secrets[0].scene else "")])
    kind = {"scene": "staged scene", "npc": "NPC", "pc": "PC"}.get(entry.kind, entry.kind)
    about = ["secret " if entry.id in known.entries and entry.kind != "scene" else "", kind]
    about += [] if entry.is_present else [f", {entry.status}"]
    return Row([strong(group.title), quiet(f"  {''.join(about)}")])


def _row(secret: Unrevealed, known: Unveiled) -> Row:
    line: Phrase = [] if secret.waits(known) else ["  ", command(secret.reveal)]
    return Row([*secret.phrase, *line], f"{secret.move:>3}  ")


def _left_out(secrets: Sequence[Unrevealed], shown: Sequence[Unrevealed]) -> Iterator[Row]:
    if len(shown) == len(secrets):
        return
    gone = sum(not each.about.is_present for each in secrets if each.about)
    numbers = {"older": len(secrets) - len(shown) - gone, "about what is gone": gone}
    counts = " and ".join(f"{number:,} {what}" for what, number in numbers.items() if number)
    yield Row([f"Not shown: {counts}. Type ", command("prep NAME"), " or ", command("prep --all"), "."])


def _running(title: str, entries: Sequence[Entry], known: Unveiled, most: int | None = None) -> Iterator[Row]:
    if entries:
        yield Row([strong(title)])
    for each in entries[-most:] if most else entries:
        name = marked([each.name], is_secret=each.id in known.entries)
        yield Row([*name, f" {segments(each)}" if each.size else ""], _INDENT)
    if most and len(entries) > most:
        yield Row([quiet(f"and {count(len(entries) - most, 'older one')}")], _INDENT)
