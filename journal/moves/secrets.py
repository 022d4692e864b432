"""Secrets. One is judged by its usual rule on the GM's table, and again on the public one when it is revealed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from events.errors import Ambiguous, Illegal, Invalid
from events.store.codec import ask_in
from events.types import cast, entries, rolls, story
from events.types.base import Ask, AspectId, AspectOwner, Event, Worded, maker_of
from events.types.ids import entries_in
from events.types.pictures import PictureShown
from events.types.secrets import SecretPrepared, SecretResolved, SecretRevealed, unwrapped
from journal.moves.aspects import owner_or_aspect
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.requirements import require_free_name
from journal.moves.rules import RULES
from journal.moves.story import require_session
from journal.syntax import values
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.controls import MOVE, Control, Values
from journal.syntax.lexer import Word
from journal.syntax.lookups import characters, means_game, move_meant, named, require_one_kind
from journal.syntax.names import Names
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.notebook import Entry
from projections.table.permissions import GM_ONLY
from projections.table.seats import BLANK
from projections.table.secrets import MAKERS, Pending, Unveiled, is_character, secrets_of, unveiled
from projections.table.state import Table
from projections.topics.story import whisper_heading

section = Section(Activity.TELLING)

_MOST_TRIED = 50
_NOT_SECRET = "The table would see any change to it. To keep this from them, make a `note`."


@section.rule(SecretPrepared)
def prepare(table: Table, ask: SecretPrepared, chance: Chance) -> list[Event]:
    known, inner = unveiled(table), ask.ask
    if isinstance(inner, cast.CharacterJoined) and not inner.npc:
        raise Illegal("A PC cannot be secret.")
    if isinstance(inner, cast.AspectDropped | cast.AspectRenamed):
        if inner.aspect not in known.aspects:
            raise Illegal("That aspect is not secret.", _NOT_SECRET)
    elif inner.changes_secret and entries_in(inner)[0] not in known.entries:
        raise Illegal("That is not secret.", _NOT_SECRET)
    return [SecretPrepared.model_construct(ask=next(iter(RULES[type(inner)](known.table, inner, chance))))]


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
        owner = writer.table.owner_of(ask.aspect) if writer.table.aspect_in_play(ask.aspect) else None
        return [writer.holder(owner, before_name=True), writer.aspect(ask.aspect, owner)]

    def choices(self, cursor: Cursor) -> list[Choice]:
        if cursor.words:
            return owner_or_aspect(cursor)
        return cursor.names(named(cursor.secrets.entries.values(), ""))

    def samples(self, table: Table) -> Iterable[Sample]:
        """Returns the latest secret moves that wait. The table holds no notes."""
        waiting = islice(reversed(secrets_of(table).pending), _MOST_TRIED)
        return (Sample("M", {self.field: pending.move, "disclosed": BLANK}) for pending in waiting)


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

    An entry brings the aspects and words that it was created with, and its sheet. All else that --secret
    moves added stays secret until it is revealed too. M may also be a note, a whisper, a picture or a throw.
    """
    secrets, move = secrets_of(table), ask.secret
    if (pending := secrets.pending.get(move)) and (ask.aspect is None or ask.aspect in _added_by(pending)):
        shown = _as_it_comes_out(pending, ask, table)
        if isinstance(shown, story.SceneSet):
            require_session(table)
        again = chance.repeating([shown])
        return [ask, *RULES[type(shown)](table, shown, again), *_coming_with(move, table)]
    if move in secrets.revealed:
        raise Illegal(f"Move {move} was revealed by move {secrets.revealed.get(move)}.")
    if ask.of_note:
        return [ask, story.StoryTold(words=ask.disclosed, formatting=ask.formatting)]
    raise Illegal(f"Move {move} holds nothing that is still secret.")


def disclosing(reveal: SecretRevealed, secret: Ask | None) -> SecretRevealed:
    """Returns the reveal with the words that its secret move has."""
    if secret is None or not secret.is_hidden or isinstance(secret, SecretResolved):
        raise Illegal(f"Move {reveal.secret} is no note or secret, so there is nothing to reveal.")
    throw = inner if isinstance(inner := unwrapped(secret), rolls.DiceThrown) else None
    note = secret if isinstance(secret, story.NoteMade) else None
    whispered = whisper_heading(secret) if isinstance(secret, story.Whispered) else ""
    shown: Fields = {"of_note": bool(note or whispered), "whispered": whispered, "disclosed": secret.story}
    shown |= {
        "formatting": note and note.formatting,
        "throw": throw,
        "starts_scene": isinstance(inner, story.SceneStaged),
    }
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
    if hits := hidden.found(words):
        require_one_kind(list(map(table.entry, hits)))
        return hidden.one(words), None
    who: AspectOwner
    if words[0].means("scene") or means_game(table, words[0]):
        who, rest = None if words[0].means("scene") else "game", words[1:]
    elif characters(table).longest(words)[0]:
        who, rest = reading.who(words)
    else:
        ready = (id for id in secret.aspects if table.aspect_in_play(id) and table.owner_of(id) not in secret.entries)
        aspects = Names({id: table.aspect_name(id) for id in ready}, "secret aspect")
        if not aspects.found(words):
            return hidden.one(words), None
        return maker_of(aspect := aspects.one(words)), aspect
    if who in secret.entries and rest:
        raise Illegal("Whoever has that aspect is still secret.", "Reveal them first, with `reveal NAME`.")
    owner = table.name(who) if isinstance(who, int) else f"the {who or 'scene'}"
    if not rest:
        raise Invalid(f"The table already knows {owner}.", "For a secret aspect, type `reveal NAME ASPECT`.")
    own = {id: name for id, name in table.aspects_of(who).items() if id in secret.aspects}
    aspect = Names(own, f"secret aspect of {owner}", "There is none.").one(rest)
    return maker_of(aspect), aspect


def _added_by(pending: Pending) -> list[AspectId]:
    return [aspect.id for aspect in pending.ask.aspects] if isinstance(pending.ask, cast.AspectAdded) else []


def _as_it_comes_out(pending: Pending, reveal: SecretRevealed, table: Table) -> Ask:
    """Returns the waiting ask with its words, and with what later secrets have changed in it."""
    ask = pending.ask
    if isinstance(ask, story.SceneStaged):
        return story.SceneSet(title=_still_there(secrets_of(table).entries[ask.who]).name)
    for who in pending.about:
        _require_public(table, who)
    if ask.needs_text and not reveal.disclosed:
        raise Illegal(f"Move {pending.move} has no words to reveal.")
    if isinstance(ask, cast.AspectAdded):
        fitting = unveiled(table).aspects
        aspects = [aspect for aspect in ask.aspects if aspect.id in fitting and reveal.aspect in (None, aspect.id)]
        if not aspects:
            raise Illegal("That secret has lapsed: it no longer fits the table.")
        return ask.with_aspects(aspects)
    fields = _as_it_is_now(secrets_of(table).entries[ask.who], table) if isinstance(ask, MAKERS) else {}
    return ask.model_copy(update=fields | ({"words": reveal.disclosed} if isinstance(ask, Worded) else {}))


def _still_there(entry: Entry) -> Entry:
    if not entry.is_present and entry.status != "resolved":
        raise Illegal("That secret was retired, so there is nothing to reveal.")
    return entry


def _as_it_is_now(entry: Entry, table: Table) -> Fields:
    """Returns the fields that later secrets may have changed in the ask that makes the entry."""
    _still_there(entry)
    try:
        require_free_name(table, entry.name, character=entry.is_character)
    except Illegal as taken:
        raise Illegal(taken.problem, "Rename the secret first: `rename NAME --secret --to NEW`.") from None
    if entry.is_character:
        return {"name": entry.name}
    holder = entry.holder if is_character(table, entry.holder) else None
    return {"name": entry.name, "holder": holder, "filled": entry.filled}


def _coming_with(move: int, table: Table) -> Iterator[Event]:
    """Yields what a secret entry brings with it: its sheet or aspects, its being resolved, and revealed items."""
    secrets = secrets_of(table)
    is_scene, unfit = isinstance(secrets.ask_that_makes(move), story.SceneStaged), unveiled(table).unfit
    for pending in secrets.coming_with(move):
        if pending.move not in unfit:
            yield pending.ask.model_copy(update={"who": None}) if is_scene else pending.ask
    if isinstance(secrets.ask_that_makes(move), entries.EntryMade) and secrets.entries[move].status == "resolved":
        yield entries.ThreadResolved(who=move)
    for item, holder in secrets.holders.items():
        if holder == move:
            yield entries.ItemGiven(item=item, source=None, target=move)


def _require_public(table: Table, who: int) -> None:
    if secrets_of(table).ask_that_makes(who):
        raise Illegal("What that belongs to is still secret.", "Reveal it first, with `reveal NAME`.")
    if not table.has(who):
        raise Illegal("That secret has lapsed: what it was about is gone.")
