from collections.abc import Sequence

import click

from events.errors import Invalid
from events.text import fold
from journal.call import Call
from journal.command import Section, option, whole_number
from journal.commands.options import gm_option, session_option
from journal.language.lookups import entry_named, named
from journal.language.splitter import Word, require_unicode
from journal.language.values import story_words
from journal.seats import ANYONE
from journal.views import listings, memory
from journal.views.screen import Reply
from projections.memory.previously import LIMIT
from projections.memory.previously import previously as look_back
from projections.memory.search import Search
from projections.memory.who import Memory
from projections.sessions import Which
from projections.table.notebook import Entry

section = Section("Looking back")
_LATEST_APPEARANCES = 8


@section.command("who [NAME]", "who keeper", ANYONE)
@click.argument("name", nargs=-1, type=click.UNPROCESSED)
@gm_option
def who(call: Call, name: tuple[Word, ...], gm: bool) -> Reply:
    """List the characters, places, items and threads, or show one.

    With a name, a former one too: its aspects, facts and items, and its latest appearances.
    """
    require_unicode("".join(name))
    known = Memory(call.stretch("all", gm))
    if not name:
        return memory.index(known.profiles(known.entries))
    meant = _meant(known.entries, name)
    # A program gets them all, as it does from `search`.
    latest = None if call.request.json else _LATEST_APPEARANCES
    return memory.profiles(known.profiles(meant), known.appearances(meant, latest))


@section.command("previously [--limit N]", "previously --limit 500", ANYONE)
@option("--limit", type=whole_number("--limit"), default=LIMIT, metavar="N", help="In characters. Default: 2,000.")
@option("--gm", is_flag=True, help="Changes nothing: this is for reading aloud, so it never holds a secret.")
def previously(call: Call, limit: int, gm: bool) -> Reply:
    """Tell the last session in short, to read aloud.

    It covers the latest session that has ended. When it must cut, stars and closing words go last.
    """
    return memory.previously(look_back(call.timeline(), limit))


@section.command("search TEXT", "search the far bank", ANYONE)
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@session_option("all")
@gm_option
def search(call: Call, words: tuple[str, ...], session: Which, gm: bool) -> Reply:
    """Find moves by their text, whatever its case or accents.

    If no move holds the text as typed, it finds those that hold all of its words, in any order.
    A former name also finds the moves made under the new one.
    """
    require_unicode(text := story_words(" ".join(words)))
    if not fold(text).strip():
        raise Invalid("There is no text to search for.", "Type `search TEXT`.")
    return listings.hits(Search(call.stretch(session, gm), text).hits())


def _meant(entries: Sequence[Entry], name: Sequence[Word]) -> list[Entry]:
    """All who have that whole name, since nothing more could be typed to tell them apart; else the one that it fits."""
    what = "character, place, item or thread"
    ids = named(entries, what).whole(name)
    if not ids:
        # Even one who has left comes before a thread or an item that is named after them.
        called = named((each for each in entries if each.is_character), what).called(name)
        ids = [entry_named([each for each in entries if each.id in called] or entries, name, what)]
    return [each for each in entries if each.id in ids]
