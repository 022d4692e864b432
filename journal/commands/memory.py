"""The commands that look back: `who`, `previously` and `search`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import click

from events.errors import Invalid
from events.store.codec import ask_in
from events.text import simplified
from journal.commands import listings
from journal.commands.listings import by_scene
from journal.commands.options import gm_option, session_option
from journal.engine.call import Call
from journal.engine.tools import Section
from journal.replies.screen import Reply, Screen
from journal.syntax.activities import Activity
from journal.syntax.arguments import ENTRY, AnyEntry
from journal.syntax.lexer import Word, require_unicode
from journal.syntax.lookups import entry_named, named
from journal.syntax.names import Names
from journal.syntax.values import story_words, whole_number
from projections.memory.search import hits_for
from projections.memory.who import Detail, Memory, Profile
from projections.reports.board import trait_in_words
from projections.table.accounts import Account
from projections.table.notebook import Entry
from projections.table.permissions import ANYONE
from projections.table.topic import Listed, marked
from projections.table.traits import traits_of
from projections.table.wording import segments
from projections.text.phrases import Phrase, Row, Span, command, emphasis, joined, quiet, strong
from projections.timeline.sessions import Which
from projections.timeline.timeline import Timeline
from projections.topics import TOPICS

section = Section(Activity.LOOKING_BACK)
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
    campaign = call.stretch("all", gm)
    known = Memory(campaign)
    lists = {heading: things for topic in TOPICS for heading, things in topic.listed(campaign.today).items()}
    if not name:
        return _with_lists(index(known.profiles(known.entries)), lists, None)
    lists = {heading: _fitting(things, name) for heading, things in lists.items()}
    is_only_listed = any(lists.values()) and not named(known.entries, ENTRY).found(name)
    meant = [] if is_only_listed else _meant(known.entries, name)
    # A program gets them all.
    latest = None if call.request.json else _LATEST_APPEARANCES
    found = profiles(known.profiles(meant), known.appearances(meant, latest) if meant else [])
    return _with_lists(found, lists, campaign.timeline)


def _fitting(things: list[Listed], name: Sequence[Word]) -> list[Listed]:
    return [things[at] for at in Names({at: each.name for at, each in enumerate(things)}, "").found(name)]


def _with_lists(entries: Reply, lists: Mapping[str, list[Listed]], timeline: Timeline | None) -> Reply:
    """Adds what the topics remember. Given the timeline, each thing has its details."""

    def words_of(move: int) -> str:
        ask = ask_in(timeline.standing(move).events) if timeline else None
        return (ask and ask.story) or "(untold)"

    # Read now, since the journal is closed by the time that the reply is shown.
    every = (thing for things in lists.values() for thing in things if timeline)
    words = {move: words_of(move) for thing in every for moves in thing.moves.values() for move in moves}

    def told_of(thing: Listed) -> dict[str, list[str]]:
        return {label: [words[move] for move in moves] for label, moves in thing.moves.items() if timeline}

    def rows() -> Iterator[Row]:
        for heading, things in lists.items():
            yield from [Row([strong(heading)])] if things else []
            for thing in things:
                yield Row([thing.name, ": ", *thing.summary], _INDENT)
                told: dict[str, list[Phrase]] = {
                    label: [[text] for text in texts] for label, texts in told_of(thing).items()
                }
                for label, items in (thing.details | told).items() if timeline else ():
                    yield from [Row([quiet(f"{label}: "), *joined(" · ", items)], _INDENT * 2)] if items else []

    def data() -> dict[str, object]:
        return entries.data() | {
            heading.lower(): [
                each.data | {label.lower(): texts for label, texts in told_of(each).items()} for each in things
            ]
            for heading, things in lists.items()
        }

    def draw(screen: Screen) -> None:
        entries.draw(screen)
        screen.rows(rows())

    return Reply(data, draw)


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
    "scene": "Staged scenes",
}
_KINDS = {
    "pc": "a PC",
    "npc": "an NPC",
    "place": "a place",
    "item": "an item",
    "thread": "a thread",
    "clock": "a clock",
    "scene": "a staged scene",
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
        yield from [Row([quiet("Latest appearances")])] if appearances else []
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
