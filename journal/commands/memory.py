import click

from events.errors import Invalid
from events.text import fold
from journal.call import Call
from journal.command import Section
from journal.commands.options import gm_option, session_option
from journal.language.splitter import require_unicode
from journal.language.values import story_words
from journal.seats import ANYONE
from journal.views import listings
from journal.views.screen import Reply
from projections.search import search as find
from projections.sessions import Which

section = Section("Looking back")


@section.command("search TEXT", "search the far bank", ANYONE)
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@session_option("all")
@gm_option
def search(call: Call, words: tuple[str, ...], session: Which, gm: bool) -> Reply:
    """Find moves by their text, whatever its case or accents."""
    require_unicode(text := story_words(" ".join(words)))
    if not fold(text).strip():
        raise Invalid("There is no text to search for.", "Type `search TEXT`.")
    return listings.hits(list(find(call.stretch(session, gm), text)))
