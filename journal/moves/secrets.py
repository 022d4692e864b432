"""Secrets. One is judged by its usual rule on the table as the GM knows it, and a reveal on the public table."""

from collections.abc import Iterable, Sequence
from itertools import chain

from events.errors import Ambiguous, Illegal, Invalid
from events.store.codec import ask_in
from events.types import cast, entries, rolls, story, tallies
from events.types.base import Ask, AspectId, Event
from events.types.pictures import PictureShown
from events.types.secrets import SecretPrepared, SecretRevealed, unwrapped
from journal.moves import cast as cast_moves
from journal.moves import entries as entry_moves
from journal.moves import pictures as picture_moves
from journal.moves import renaming, throws
from journal.moves import tallies as tally_moves
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.syntax import values
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.controls import MOVE, Control, Values
from journal.syntax.lexer import Word
from journal.syntax.lookups import characters, move_meant, named
from journal.syntax.names import Names
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.game.notebook import Entry
from projections.game.seats import BLANK, GM_ONLY
from projections.game.secrets import Unveiled, is_character, unveiled
from projections.game.state import Table

section = Section("Secrets")

_TOPICS = (cast_moves, entry_moves, renaming, tally_moves, throws, picture_moves)
_PUBLIC = {kind: rule for topic in _TOPICS for kind, rule in topic.section.rules.items()}
_NOT_SECRET = "The table would see any change to it. To keep this from them, make a `note`."


@section.rule(SecretPrepared)
def prepare(table: Table, ask: SecretPrepared, chance: Chance) -> list[Event]:
    whole = unveiled(table)
    match inner := ask.ask:
        case cast.CharacterJoined(npc=False):
            raise Illegal("A PC cannot be secret.")
        case cast.AspectDropped() | cast.AspectRenamed() if inner.aspect not in whole.aspects:
            raise Illegal("That aspect is not secret.", _NOT_SECRET)
        case entries.EntryRenamed() | entries.EntryRetired() | entries.ThreadResolved() | tallies.ClockTicked() if (
            inner.who not in whole.entries
        ):
            raise Illegal("That is not secret.", _NOT_SECRET)
    return [SecretPrepared.model_construct(ask=next(iter(_PUBLIC[type(inner)](whole.table, inner, chance))))]


class Secret(Argument):
    """The number of a note or a secret move, a secret entry, or an owner and a secret aspect."""

    usage = "M|NAME [ASPECT]"

    def read(self, reading: Reading) -> Fields:
        assert reading.timeline and reading.secret
        words = reading.take_all() or reading.missing("The secret is")
        if len(words) == 1 and words[0].lstrip("#").isdecimal() and not words[0].quoted:
            reading.timeline.require_made(number := values.move_number(words[0]))
            aspect = None
        elif len(words) == 1 and words[0].means("last"):
            if named(reading.changeable(), "").found(words):
                raise Ambiguous(
                    "That could be the last move, or a secret's name.", "Type its number, or more of the name."
                )
            number, aspect = move_meant("last", reading.timeline, reading.seat), None
        else:
            number, aspect = _secret_named(reading, reading.secret, words)
        return self.filled({"secret": number, "aspect": aspect}, reading)

    def controls(self) -> Sequence[Control]:
        return [MOVE._replace(name="secret"), Control("aspect", "aspect", "Only this aspect")]

    def filled(self, given: Values, reading: Reading) -> Fields:
        assert reading.timeline
        move = reading.timeline.move(given["secret"])
        reveal = disclosing(SecretRevealed.model_validate(given), ask_in(move and move.events))
        return {name: value for name, value in reveal if name != "type"}

    def write(self, ask: SecretRevealed, writer: Writer) -> Parts:
        if ask.aspect is None:
            return [str(ask.secret)]
        owner = next((each.id for each in writer.table.characters.values() if ask.aspect in each.aspects), None)
        return [writer.holder(owner, before_name=True), writer.aspect(ask.aspect, owner)]

    def choices(self, cursor: Cursor) -> list[Choice]:
        if cursor.words:
            return cast_moves.owner_or_aspect(cursor)
        return cursor.names(named(cursor.secrets.entries.values(), ""))

    def samples(self, table: Table) -> Iterable[Sample]:
        """Returns each secret move that the table holds. It holds no notes."""
        secrets = table.secrets
        moves = chain(secrets.entries, secrets.facts, (each.move for each in secrets.aspects.values()))
        return (Sample("M", {self.field: move, "disclosed": BLANK}) for move in moves)


@section.move(
    "reveal",
    SecretRevealed,
    secret=Secret(),
    words=Words().labelled("How it comes out"),
    names_secrets=True,
    seats=GM_ONLY,
    example="reveal 12: She reads it aloud.",
)
def reveal(table: Table, ask: SecretRevealed, chance: Chance) -> list[Event]:
    """Show the table a secret entry or aspect, or what move M added.

    An entry brings the aspects and words that it was created with. What later --secret moves added
    stays secret until it is revealed too. M may also be a note, a picture or a throw of dice.
    """
    secrets, move = table.secrets, ask.secret
    if aspects := [id for id, each in secrets.aspects.items() if each.move == move and ask.aspect in (None, id)]:
        return [ask, *_aspects(table, aspects, chance)]
    if ask.aspect is None and move in secrets.entries:
        return [ask, *_entry(table, secrets.entries[move], ask.disclosed, chance)]
    if ask.aspect is None and move in secrets.facts:
        _require_public(table, secrets.facts[move])
        if not ask.disclosed:
            raise Illegal(f"Move {move} has no words to reveal.")
        return [ask, entries.FactNoted(who=secrets.facts[move], words=ask.disclosed)]
    if ask.of_note and move not in secrets.revealed:
        return [ask, story.StoryTold(words=ask.disclosed, formatting=ask.formatting)]
    if ask.throw and move not in secrets.revealed:
        return [ask, ask.throw]
    if ask.shown and move not in secrets.revealed:
        if ask.shown.who is not None:
            _require_public(table, ask.shown.who)
        return [ask, ask.shown]
    if move in secrets.revealed:
        raise Illegal(f"Move {move} was revealed by move {secrets.revealed[move]}.")
    raise Illegal(f"Move {move} holds nothing that is still secret.")


def disclosing(reveal: SecretRevealed, secret: Ask | None) -> SecretRevealed:
    """Returns the reveal with the words that its secret move has."""
    if secret is None or not secret.is_hidden:
        raise Illegal(f"Move {reveal.secret} is no note or secret, so there is nothing to reveal.")
    throw = inner if isinstance(inner := unwrapped(secret), rolls.DiceThrown) else None
    note = secret if isinstance(secret, story.NoteMade) else None
    shown = {"of_note": bool(note), "disclosed": secret.story, "formatting": note and note.formatting, "throw": throw}
    return reveal.model_copy(update=shown | {"shown": inner if isinstance(inner, PictureShown) else None})


def stays_secret(number: int) -> Illegal:
    return Illegal(
        f"Move {number} is a note or a secret, and that would make it public.",
        "Only `reveal M` shows it to the table. To take it out, use `strike`.",
    )


def _secret_named(reading: Reading, secret: Unveiled, words: list[Word]) -> tuple[int, AspectId | None]:
    """Returns the move that prepared the secret, and the aspect if one is meant."""
    table = reading.table
    hidden = named(
        (each for each in reading.changeable() if each.is_present or each.status == "resolved"),
        "secret",
        "There is none.",
    )
    if hidden.found(words):
        return hidden.one(words), None
    if not words[0].means("scene") and not characters(table).longest(words)[0]:
        return hidden.one(words), None
    who, rest = (None, words[1:]) if words[0].means("scene") else reading.who(words)
    if who in secret.entries and rest:
        raise Illegal("Whoever has that aspect is still secret.", "Reveal them first, with `reveal NAME`.")
    owner = "the scene" if who is None else table.name(who)
    if not rest:
        raise Invalid(f"The table already knows {owner}.", "For a secret aspect, type `reveal NAME ASPECT`.")
    own = {id: name for id, name in table.aspects_of(who).items() if id in secret.aspects}
    aspect = Names(own, f"secret aspect of {owner}", "There is none.").one(rest)
    return int(aspect.partition(".")[0]), aspect


def _entry(table: Table, entry: Entry, words: str, chance: Chance) -> list[Event]:
    if not entry.is_present and entry.status != "resolved":
        raise Illegal("That secret was retired, so there is nothing to reveal.")
    try:
        cast_moves.require_free_name(table, entry.name, character=entry.is_character)
    except Illegal as taken:
        raise Illegal(taken.problem, "Rename the secret first: `rename NAME --secret --to NEW`.") from None
    if entry.is_character:
        aspects = tuple(cast.Aspect(id=id, name=name) for id, name in entry.aspects.items())
        joined = cast.CharacterJoined(who=entry.id, name=entry.name, npc=True, aspects=aspects)
        held = [item for item, holder in table.secrets.holders.items() if holder == entry.id]
        return [
            *cast_moves.join(table, joined, chance),
            *(entries.ItemGiven(item=item, source=None, target=entry.id) for item in held),
        ]
    holder = entry.holder if is_character(table, entry.holder) else None
    made = {"who": entry.id, "kind": entry.kind, "name": entry.name, "holder": holder, "words": words}
    made |= {"size": entry.size, "filled": entry.filled}
    resolved = [entries.ThreadResolved(who=entry.id)] if entry.status == "resolved" else []
    return [entries.EntryMade.model_validate(made), *resolved]


def _aspects(table: Table, ids: list[AspectId], chance: Chance) -> list[Event]:
    hidden = table.secrets.aspects
    who = hidden[ids[0]].who
    if who is not None:
        _require_public(table, who)
    fitting = unveiled(table).aspects
    aspects = [cast.Aspect(id=id, name=hidden[id].name) for id in ids if id in fitting]
    if not aspects:
        raise Illegal("That secret has lapsed: it no longer fits the table.")
    return cast_moves.add_aspect(table, cast.AspectAdded.of(who, aspects), chance)


def _require_public(table: Table, who: int) -> None:
    if who in table.secrets.entries:
        raise Illegal("What that belongs to is still secret.", "Reveal it first, with `reveal NAME`.")
    if not table.has(who):
        raise Illegal("That secret has lapsed: what it was about is gone.")
