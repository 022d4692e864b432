"""Maps, handouts and portraits."""

import re
from collections.abc import Iterable, Sequence

from events.errors import Illegal
from events.types.base import EntryId, Event
from events.types.pictures import PictureId, PictureShown
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.syntax.activities import Activity
from journal.syntax.arguments import ENTRY, Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.command import Option
from journal.syntax.controls import Control, Values
from journal.syntax.lexer import Word
from journal.syntax.lookups import entry_at, named
from journal.syntax.options import OptionArgument
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import Player, Seats
from projections.table.state import Table

section = Section(Activity.TELLING)


def picture_named(words: Sequence[Word]) -> PictureId | None:
    """Returns the id in `{#id}`, by which exact mode names a picture that has no file."""
    is_id = len(words) == 1 and words[0].braced and re.fullmatch("#[0-9a-f]{32}", words[0])
    return words[0][1:] if is_id else None


class File(Argument):
    """The engine has read the file by now. A move that is being retyped keeps its picture unless it names another."""

    usage = "FILE"

    def read(self, reading: Reading) -> Fields:
        reading.take_all()
        earlier = reading.was(PictureShown)
        return {self.field: reading.picture or (earlier.picture if earlier else reading.missing("The file is"))}

    def write(self, ask: PictureShown, writer: Writer) -> Parts:
        return [f"{{#{ask.picture}}}"]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample(self.usage, {self.field: ""})]

    def controls(self) -> Sequence[Control]:
        return [Control(self.field, "picture", "Picture", True)]

    def filled(self, given: Values, reading: Reading) -> Fields:
        return self.read(reading)


class Sitter(OptionArgument):
    """Whose portrait it is. A portrait that is being retyped stays one."""

    def read(self, reading: Reading) -> Fields:
        earlier = reading.was(PictureShown)
        return super().read(reading) or {self.field: earlier.who if earlier else None}

    def controls(self) -> Sequence[Control]:
        return [Control(self.field, "entry", "Portrait of", hint="Leave it empty to put the picture in the story.")]

    def value(self, reading: Reading, word: Word) -> EntryId:
        return entry_at(reading.table, [word], ENTRY, characters_first=True)

    def text(self, value: EntryId, writer: Writer) -> str:
        return writer.entry(value)

    def choices(self, cursor: Cursor) -> list[Choice]:
        return cursor.names(named(cursor.table.entries(), ""))


def _may_show(player: Player, ask: PictureShown) -> bool:
    return ask.who is None or player.acts_for(ask.who) or player.table.entry(ask.who).kind in ("place", "item")


@section.move(
    "picture",
    PictureShown,
    picture=File(),
    who=Sitter(Option("--of", "Make it that entry's portrait, in place of any earlier one.", "NAME", "phrase")),
    words=Words("CAPTION").labelled("Caption"),
    can_be_secret=True,
    label="Add a picture",
    seats=Seats("the GM, and a player for the story, their own PC, a place or an item", allows=_may_show),
    example="picture map.jpg: The river, as Wren drew it.",
)
def show(table: Table, ask: PictureShown, chance: Chance) -> list[Event]:
    """Put a map, a handout or a photo in the story.

    It takes JPEG, PNG, WebP and GIF, and keeps a small copy in the journal, without the camera's data.
    """
    if ask.who is not None and not table.has(ask.who):
        raise Illegal("What it is a portrait of is not in the story.")
    return [ask]
