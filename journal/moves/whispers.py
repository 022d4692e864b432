"""Whispers."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile

from events.errors import Ambiguous, Illegal, Invalid
from events.text import spelling
from events.types.base import Event
from events.types.story import Whispered
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.syntax import writing
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.controls import Control, Values
from journal.syntax.lexer import Word
from journal.syntax.lookups import characters, readers
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import PLAYERS
from projections.table.seats import Seat
from projections.table.state import Table
from projections.text.phrases import names

section = Section(Activity.TELLING)


class Readers(Argument):
    """PCs, players or the GM. A refusal repeats nothing that was typed, since that may be the whisper itself."""

    usage = "WHO [/ WHO]..."

    def read(self, reading: Reading) -> Fields:
        known, rest, named = readers(reading.table), reading.take_all(), []
        if not rest:
            reading.missing("Whom it is for is", "That is a PC, a player or `gm`.")
        while rest:
            rest = rest[1:] if rest[0].means("the") and len(rest) > 1 and rest[1].means("gm", "dm") else rest
            size, hits = known.longest(rest)
            named.append(_one_reader(reading.table, rest[:1], hits))
            rest = list(dropwhile(lambda word: word.means("/", "and", "&", ","), rest[size:]))
        return _addressed(reading, named)

    def write(self, ask: Whispered, writer: Writer) -> Parts:
        return [" / ".join(map(writing.braced, ask.to))]

    def choices(self, cursor: Cursor) -> list[Choice]:
        known = readers(cursor.table)
        return cursor.names(known, {key for key in known.names if key[0] and key[0] != "gm"}) + cursor.keywords("gm")

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample("gm", {"to": ("gm",)})]

    def controls(self) -> Sequence[Control]:
        return [Control("to", "readers", "To", True, "The GM can read every whisper.")]

    def filled(self, given: Values, reading: Reading) -> Fields:
        known = readers(reading.table)
        words = (Word.of(name, braced=True) for name in given["to"])
        return _addressed(reading, [_one_reader(reading.table, [word], known.found([word])) for word in words])

    def values(self, ask: Whispered) -> Values:
        return {"to": list(ask.to)}


def _one_reader(table: Table, words: list[Word], hits: list[tuple[str | None, str]]) -> tuple[str, str]:
    """Returns the seat that is to read it, and the name that it was given by."""
    if len({spelling(seat or f"\0{name}") for seat, name in hits}) > 1:
        raise Ambiguous(f"One of those could be {names((name for _, name in hits), 'or')}.", "Type more of the name.")
    if not hits and characters(table).found(words):
        raise Illegal(
            "One of those is an NPC, and only people can read a whisper.", "For the GM, type `whisper gm: WORDS`."
        )
    if not hits:
        known = names(list(readers(table).names.values())[-12:], "or")
        raise Invalid("One of those is no PC or player.", f"Choose from {known}. The words go after a colon.")
    seat, name = hits[0]
    if seat is None:
        raise Illegal(f"{name} has no player, so nobody would read it.", "Say who plays them with `player WHO NAME`.")
    return seat, name


def _addressed(reading: Reading, named: Sequence[tuple[str, str]]) -> Fields:
    if reading.today and not reading.is_latest and not reading.was(Whispered):
        for seat, name in named:
            if any(pc.name == name and spelling(pc.player or "") != spelling(seat) for pc in reading.today.pcs):
                raise Ambiguous(f"{name} has changed hands since then.", "Name the player who is to read it.")
    seats = {spelling(seat): seat for seat, _ in named if Seat.named(seat).kind == "player"}
    return {
        "to": tuple(dict.fromkeys(name for _, name in named)),
        "readers": tuple(seats.values()),
        "sender": reading.seat.name,
    }


@section.move(
    "whisper",
    Whispered,
    to=Readers(),
    words=Words(required=True).labelled("Words"),
    may_begin_name=True,
    seats=PLAYERS,
    example="whisper wren: The keeper knows your face.",
)
def whisper(table: Table, ask: Whispered, chance: Chance) -> list[Event]:
    """Send words that only you, those named and the GM can read.

    WHO is a PC, a player or `gm`. To everyone else it is a note. The GM's `reveal M` shows it to the table.
    """
    return [ask]
