"""The table's own words: narration, speech, notes, talk and stars."""

from collections.abc import Iterable, Sequence

from events.errors import Illegal, Invalid
from events.store.codec import Move
from events.types import story
from events.types.base import Ask, Event, Worded
from journal.moves.cast import NEW_NPC, NEWCOMER, newcomer
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.requirements import character
from journal.syntax import values
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument, Character, Fields, Parts, Prose, Sample, Words
from journal.syntax.controls import MOVE, Control, Values, character_control
from journal.syntax.lookups import is_newcomer, move_meant, newcomer_in
from journal.syntax.options import Flag
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.audience import seen
from projections.table.permissions import GM_ONLY, PLAYERS, Seats
from projections.table.seats import SCREEN
from projections.table.state import Table

section = Section(Activity.TELLING)


@section.move("tell", story.StoryTold, words=Prose(), label="Narrate", seats=PLAYERS, example="tell The tide turns.")
def tell(table: Table, ask: story.StoryTold, chance: Chance) -> list[Event]:
    """Narrate. In a script or at the prompt, `>` is short for it.

    In the shell, `tell -` reads the words from standard input.
    """
    return [ask]


class Speaker(Character):
    """A character who is present, or `@Name` for a new NPC."""

    def read(self, reading: Reading) -> Fields:
        if not is_newcomer(reading.table, reading.left) or reading.line.story is None:
            return super().read(reading)
        who = newcomer_in(reading.table, reading.take_all())
        return {"newcomer" if isinstance(who, str) else self.field: who}

    def write(self, ask: story.CharacterSpoke, writer: Writer) -> Parts:
        return [writer.newcomer(ask.newcomer)] if ask.newcomer else super().write(ask, writer)

    def controls(self) -> Sequence[Control]:
        return [
            character_control(self.field, "Who speaks", offered=True, choices=[NEW_NPC], for_gm=["new"]),
            NEWCOMER._replace(when=(self.field, ["new"])),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        return {"newcomer": given["newcomer"]} if given["newcomer"] else {self.field: given[self.field]}

    def values(self, ask: story.CharacterSpoke) -> Values:
        return {self.field: "new" if ask.newcomer else ask.who, "newcomer": ask.newcomer}


_SPEAKER = Seats(
    "the GM, and a player for their own PC",
    allows=lambda player, ask: player.stands_in if ask.newcomer else player.acts_for(ask.who),
)


@section.move(
    "say",
    story.CharacterSpoke,
    who=Speaker(),
    words=Words(required=True).labelled("Words"),
    label="Speak",
    seats=_SPEAKER,
    example="say wren: Nobody rides for free.",
)
def say(table: Table, ask: story.CharacterSpoke, chance: Chance) -> list[Event]:
    """Give a character a line. `NAME: WORDS` is short for it.

    `@Name` adds an NPC who speaks.
    """
    if not ask.newcomer:
        character(table, ask.who)
    return [ask, *newcomer(table, ask.who, ask.newcomer, chance)]


@section.move(
    "note",
    story.NoteMade,
    words=Prose(),
    label="Make a note",
    seats=GM_ONLY,
    example="note The ferryman is her brother.",
)
def note(table: Table, ask: story.NoteMade, chance: Chance) -> list[Event]:
    """Make a note whose words only the GM's views show."""
    return [ask]


@section.move(
    "ooc", story.TableTalked, words=Prose("TEXT"), label="Table talk", seats=PLAYERS, example="ooc Pizza is here."
)
def talk(table: Table, ask: story.TableTalked, chance: Chance) -> list[Event]:
    """Log table talk, which only the full recap shows."""
    return [ask]


class StoryMove(Argument):
    """The number of a standing move of the story, by default the latest with words."""

    usage, is_required = "[M]", False

    def read(self, reading: Reading) -> Fields:
        timeline, words = reading.timeline, reading.take_all()
        assert timeline
        reading.nothing_more(words[1:])
        if not words:
            here = timeline.head if reading.is_latest else timeline.ancestry.slot_of(reading.table.move)
            earlier = (move for move in timeline.backwards() if move.slot <= (here or reading.table.move))
            if (latest := next(filter(_has_story, earlier), None)) is None:
                raise Illegal("No move has words yet.", "Name one by its number: `star M`.")
            return {self.field: latest.number}
        return self.filled({self.field: move_meant(values.move_or_last(words[0]), timeline, reading.seat)}, reading)

    def controls(self) -> Sequence[Control]:
        return [MOVE._replace(name=self.field)]

    def filled(self, given: Values, reading: Reading) -> Fields:
        assert reading.timeline
        move = reading.timeline.standing(given[self.field])
        ask = seen(move, SCREEN).events[0]
        if not isinstance(ask, Ask) or isinstance(ask, story.NoteMade | story.MoveStarred):
            raise Invalid(f"Move {move.number} is no part of the story.", "`log` lists the moves that are.")
        return {self.field: move.number}

    def write(self, ask: Ask, writer: Writer) -> Parts:
        return [str(getattr(ask, self.field))]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample("M", {self.field: table.move})]


@section.move(
    "star",
    story.MoveStarred,
    starred=StoryMove(),
    drop=Flag("--drop", "Take the star away."),
    label="Star a move",
    seats=PLAYERS,
    example="star 12",
)
def star(table: Table, ask: story.MoveStarred, chance: Chance) -> list[Event]:
    """Mark a move, by default the latest with words, as a highlight."""
    # A star on a move that is later struck marks nothing, and stops no correction.
    return [ask]


def _has_story(move: Move) -> bool:
    ask = seen(move, SCREEN).events[0]
    return isinstance(ask, Worded) and bool(ask.words) and not isinstance(ask, story.TableTalked)
