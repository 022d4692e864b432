"""The commands that look back: `who`, `previously` and `search`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import click

from events.errors import Invalid
from events.text import simplified
from journal.commands import listings
from journal.commands.listings import by_scene
from journal.commands.options import gm_option, session_option
from journal.engine.call import Call
from journal.engine.tools import Section
from journal.replies.screen import Reply
from journal.syntax.arguments import ENTRY, AnyEntry
from journal.syntax.lexer import Word, require_unicode
from journal.syntax.lookups import entry_named, named
from journal.syntax.values import story_words, whole_number
from projections.memory.prep import unrevealed
from projections.memory.search import hits_for
from projections.memory.who import Detail, Memory, Profile
from projections.reports.board import trait_in_words
from projections.table.accounts import Account
from projections.table.notebook import Entry
from projections.table.permissions import ANYONE, GM_ONLY
from projections.table.secrets import unveiled
from projections.table.topic import marked
from projections.table.traits import traits_of
from projections.table.wording import segments
from projections.text.phrases import Phrase, Row, Span, command, emphasis, joined, plain, quiet, strong
from projections.timeline.sessions import Which
from projections.topics.tallies import clocks_data

section = Section("Looking back")
_LATEST_APPEARANCES = 8
_LATEST_HITS = 50


@section.command("who [NAME]", "who keeper", ANYONE, completes=AnyEntry())
@click.argument("name", nargs=-1, type=click.UNPROCESSED)
@gm_option
def who(call: Call, name: tuple[Word, ...], gm: bool) -> Reply:
    """List the characters, places, items, threads and clocks, or one.

    With a name, a former one too: its aspects, facts and items, and its latest appearances.
    """
    require_unicode("".join(name))
    known = Memory(call.stretch("all", gm))
    if not name:
        return index(known.profiles(known.entries))
    meant = _meant(known.entries, name)
    # A program gets them all.
    latest = None if call.request.json else _LATEST_APPEARANCES
    return profiles(known.profiles(meant), known.appearances(meant, latest))


@section.command("previously [--limit N]", "previously --limit 500", ANYONE)
@click.option(
    "--limit", type=whole_number("--limit"), default=1_000, metavar="N", help="In characters. Default: 1,000."
)
@click.option("--gm", is_flag=True, help="Changes nothing: this is for reading aloud, so it never holds a secret.")
def previously(call: Call, limit: int, gm: bool) -> Reply:
    """Tell the last session in short, to read aloud.

    It covers the latest session that has ended. When it must cut, stars and closing words go last.
    """
    # `who` and `search` have no use for the teller.
    from projections.recap.previously import previously as look_back

    told = look_back(call.timeline(), limit)
    return Reply(told._asdict, lambda screen: screen.rows(Row([line]) for line in told.text.split("\n")))


@section.command("prep", "prep", GM_ONLY)
def prep(call: Call) -> Reply:
    """Brief the GM: unrevealed secrets, clocks and open threads.

    It shows secrets without --gm, so at a prompt that the table can see, it asks first.
    """
    campaign = call.stretch("all", gm=True)
    secrets, known = list(unrevealed(campaign))[::-1], unveiled(campaign.today)
    clocks = [(each, each.id in known.entries) for each in known.table.clocks]
    threads = [each for each in known.table.notebook if each.kind == "thread" and each.is_present]

    def rows() -> Iterator[Row]:
        yield Row([strong("Not yet revealed") if secrets else "No note or secret waits to be revealed."])
        yield from (Row([*each.phrase, "  ", command(each.reveal)], f"{each.move:>3}  ") for each in secrets)
        yield from [Row([strong("Clocks")])] if clocks else []
        for clock, secret in clocks:
            yield Row([*_marked(clock.name, secret=secret), f" {segments(clock)}"], _INDENT)
        yield from [Row([strong("Open threads")])] if threads else []
        yield from (Row(_marked(each.name, secret=each.id in known.entries), _INDENT) for each in threads)

    def data() -> dict[str, object]:
        return {
            "secrets": [{"move": each.move, "text": plain(each.phrase), "reveal": each.reveal} for each in secrets],
            "clocks": clocks_data(known),
            "threads": [{"name": each.name, "secret": each.id in known.entries} for each in threads],
        }

    return Reply(data, lambda screen: screen.rows(rows()))


@section.command("search TEXT [--all]", "search the far bank", ANYONE)
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@click.option("--all", "every", is_flag=True, help=f"List every move found, not only the latest {_LATEST_HITS}.")
@session_option("all")
@gm_option
def search(call: Call, words: tuple[str, ...], every: bool, session: Which, gm: bool) -> Reply:
    """Find moves by their text, whatever its case or accents.

    If no move holds the text as typed, it finds those that hold all of its words, in any order.
    A former name also finds the moves made under the new one.
    """
    require_unicode(text := story_words(" ".join(words)))
    if not simplified(text).strip():
        raise Invalid("There is no text to search for.", "Type `search TEXT`.")
    stretch = call.stretch(session, gm)
    if every or call.request.json:
        return listings.hits(hits_for(stretch, text))
    latest = hits_for(stretch, text, _LATEST_HITS + 1)
    return listings.hits(latest[-_LATEST_HITS:], has_more=len(latest) > _LATEST_HITS)


def _meant(entries: Sequence[Entry], name: Sequence[Word]) -> list[Entry]:
    """All who have that whole name, since nothing more could be typed to tell them apart; else the one that it fits."""
    ids = named(entries, ENTRY).whole(name)
    if not ids:
        # Even one who has left comes before a thread or an item that is named after them.
        called = named((each for each in entries if each.is_character), ENTRY).called(name)
        ids = [entry_named([each for each in entries if each.id in called] or entries, name, ENTRY)]
    return [each for each in entries if each.id in ids]


_HEADINGS = {
    "pc": "Player characters",
    "npc": "NPCs",
    "place": "Places",
    "item": "Items",
    "thread": "Open threads",
    "clock": "Clocks",
}
_KINDS = {
    "pc": "a PC",
    "npc": "an NPC",
    "place": "a place",
    "item": "an item",
    "thread": "a thread",
    "clock": "a clock",
}
_INDENT = "  "


def index(profiles: Sequence[Profile]) -> Reply:
    def rows() -> Iterator[Row]:
        for heading, group in groupby(profiles, _heading):
            yield Row([strong(heading)])
            for each in group:
                kind = [] if each.entry.is_present or each.entry.kind == "thread" else [_KINDS[each.entry.kind]]
                about = joined(", ", [kind, *_standing(each)])
                name = _marked(each.entry.name, secret=each.secret)
                yield Row([*joined(": ", [name, about]), quiet(f" · {_sessions(each)}")], _INDENT)
        if not profiles:
            adders = joined(", ", ([command(name)] for name in ("pc", "npc", "place", "item")))
            yield Row(["Nobody and nothing yet. Add one with ", *adders, " or ", command("thread"), "."])

    return Reply(lambda: {"entries": [each.data() for each in profiles]}, lambda screen: screen.rows(rows()))


def profiles(found: Sequence[Profile], appearances: Sequence[Account]) -> Reply:
    def rows() -> Iterator[Row]:
        for each in found:
            yield from _profile(each)
            yield Row([])
        yield Row([quiet("Latest appearances")])
        yield from by_scene(appearances)

    return Reply(
        lambda: {"entries": [each.data() for each in found], "moves": [each.data() for each in appearances]},
        lambda screen: screen.rows(rows()),
    )


def _profile(profile: Profile) -> Iterator[Row]:
    entry = profile.entry
    about = joined(", ", [[_KINDS[entry.kind]], *_standing(profile), ["open"] if entry.status == "open" else []])
    yield Row([*_marked(strong(entry.name), secret=profile.secret), ": ", *about])
    rows: dict[str, Phrase] = {
        "Called": joined(", ", ([name] for name in entry.aliases)),
        "Formerly": joined(", ", ([name] for name in entry.formerly)),
        "Aspects": joined(" · ", (_marked(emphasis(each.text), secret=each.secret) for each in profile.aspects)),
        **{trait.label: trait_in_words(trait, entry, profile.known) for trait in traits_of(entry)},
        "Holds": joined(", ", map(_detail, profile.items)),
        "Picture": ["in the recap's page and the vault"] if entry.picture else [],
        "Seen": [f"first in session {profile.first_session}, last in session {profile.last_session}"],
    }
    yield from (Row([quiet(f"{label}: "), *row], _INDENT) for label, row in rows.items() if row)
    yield from (Row(_detail(fact), f"{_INDENT}- ") for fact in profile.facts)


def _heading(profile: Profile) -> str:
    entry = profile.entry
    if entry.is_present:
        return _HEADINGS[entry.kind]
    return "Closed threads" if entry.kind == "thread" else "Gone"


def _standing(profile: Profile) -> list[Phrase]:
    entry = profile.entry
    return [
        [segments(entry)] if entry.size else [],
        [f"played by {entry.player}"] if entry.player else [],
        ["held by ", *_detail(profile.holder)] if profile.holder else [],
        [] if entry.is_present else [entry.status],
    ]


def _sessions(profile: Profile) -> str:
    first, last = profile.first_session, profile.last_session
    return f"session {first}" if first == last else f"sessions {first}–{last}"


def _detail(detail: Detail) -> Phrase:
    return _marked(detail.text, secret=detail.secret)


def _marked(text: Span | str, *, secret: bool) -> Phrase:
    return marked([text], is_secret=secret)
