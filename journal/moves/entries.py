from typing import Literal

from events.errors import Illegal, Invalid
from events.types import entries
from events.types.base import Ask, AspectId, CharacterId
from events.types.secrets import SecretRevealed
from journal.rules.secrets import disclosing
from journal.syntax import values
from journal.syntax.command import Section, move_number, option, secret_option
from journal.syntax.lexer import Word
from journal.syntax.lookups import characters, entry_named, named
from journal.syntax.names import Names
from journal.syntax.reading import Typed
from projections.game.seats import GM_ONLY, PLAYERS
from projections.game.secrets import Unveiled

section = Section("Things to remember")


@section.move("place NAME [--secret][: WORDS]", "place Sallow Reach: The last landing before the weir.", PLAYERS)
@secret_option()
def place(typed: Typed) -> Ask:
    """Remember a place. The words are its first fact."""
    return _made(typed, "place")


@section.move("item NAME [--with WHO] [--secret][: WORDS]", "item Brass Key --with wren: It is always warm.", PLAYERS)
@option("--with", "holder", metavar="WHO", help="Who holds it.")
@secret_option()
def item(typed: Typed, holder: str | None) -> Ask:
    """Remember an item, and who holds it."""
    held = holder is not None and holder.lower() != "scene"
    return _made(typed, "item", characters(typed.table).one([Word(holder)]) if held else None)


@section.move("thread NAME [--secret][: WORDS]", "thread A pane for the Keeper: Due at new moon.", PLAYERS)
@secret_option()
def thread(typed: Typed) -> Ask:
    """Remember a promise, debt, mystery or quest."""
    return _made(typed, "thread")


@section.move("about NAME [--secret]: TEXT", "about keeper: He has a daughter.", PLAYERS)
@secret_option()
def about(typed: Typed) -> Ask:
    """Add a fact to a character, place, item or thread."""
    words = typed.arguments or typed.missing("The name is")
    who = entry_named(typed.table.entries(), words, "character, place, item or thread")
    return entries.FactNoted(who=who, words=typed.story(required=True))


@section.move("resolve THREAD[: WORDS]", "resolve pane: Delivered, a day late.", PLAYERS)
@secret_option()
def resolve(typed: Typed) -> Ask:
    """Close a thread."""
    threads = [each for each in typed.changeable() if each.kind == "thread"]
    who = entry_named(threads, typed.arguments or typed.missing("The thread is"), "thread")
    return entries.ThreadResolved(who=who, words=typed.story())


@section.move(
    "reveal NAME [ASPECT][: WORDS]  |  reveal M[: WORDS]", "reveal 12: She reads it aloud.", GM_ONLY, hidden=True
)
def reveal(typed: Typed) -> Ask:
    """Show the table a secret entry or aspect, or what move M added.

    An entry brings the aspects and words that it was created with. What later --secret moves added
    stays secret until it is revealed too. M may also be a note.
    """
    assert typed.timeline and typed.secret
    words = typed.arguments or typed.missing("The secret is")
    if len(words) == 1 and words[0].lstrip("#").isdecimal() and not words[0].quoted:
        typed.timeline.require_made(number := move_number(words[0]))
        aspect = None
    else:
        number, aspect = _secret_named(typed, typed.secret, words)
    move = typed.timeline.move(number)
    ask = move.events[0] if move and isinstance(move.events[0], Ask) else None
    return disclosing(SecretRevealed(secret=number, aspect=aspect, words=typed.story()), ask)


def _made(typed: Typed, kind: Literal["place", "item", "thread"], holder: CharacterId | None = None) -> Ask:
    name = values.title(typed.arguments) or typed.missing("The name is")
    return entries.EntryMade(kind=kind, name=name, holder=holder, words=typed.story())


def _secret_named(typed: Typed, secret: Unveiled, words: list[Word]) -> tuple[int, AspectId | None]:
    """The move that prepared it, and the aspect if one is meant."""
    table = typed.table
    hidden = named(
        (each for each in typed.changeable() if each.is_present or each.status == "resolved"),
        "secret",
        "There is none.",
    )
    if hidden.found(words):
        return hidden.one(words), None
    if not words[0].means("scene") and not characters(table).longest(words)[0]:
        return hidden.one(words), None
    who, rest = (None, words[1:]) if words[0].means("scene") else typed.who(words)
    if who in secret.entries and rest:
        raise Illegal("Whoever has that aspect is still secret.", "Reveal them first, with `reveal NAME`.")
    owner = "the scene" if who is None else table.name(who)
    if not rest:
        raise Invalid(f"The table already knows {owner}.", "For a secret aspect, type `reveal NAME ASPECT`.")
    own = {id: name for id, name in table.aspects_of(who).items() if id in secret.aspects}
    aspect = Names(own, f"secret aspect of {owner}", "There is none.").one(rest)
    return int(aspect.partition(".")[0]), aspect
