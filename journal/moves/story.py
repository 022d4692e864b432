"""Sessions, scenes and the table's own words."""

import re
from collections.abc import Iterable, Sequence

from events import limits
from events.errors import Ambiguous, Illegal, Invalid, suggest
from events.store.codec import Move
from events.types import story
from events.types.base import Ask, Event, Worded
from events.types.rolls import RollClosed
from journal.moves import points
from journal.moves.cast import NEW_NPC, NEWCOMER, newcomer
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.requirements import character, require_free_name
from journal.syntax import values, wishes, writing
from journal.syntax.arguments import Argument, Character, Fields, NewName, Parts, Prose, Sample, Title, Words
from journal.syntax.controls import MOVE, Control, Values, character_control
from journal.syntax.lookups import is_newcomer, move_meant, newcomer_in
from journal.syntax.options import ChoiceOption, DateOption, Flag, NameOption, NumberOption
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.audience import seen
from projections.table.permissions import GM, GM_ONLY, PLAYERS, Seats
from projections.table.rule_sets import RULE_SETS
from projections.table.seats import SCREEN
from projections.table.state import Table
from projections.topics.dice import rolls_of

section = Section("Sessions and story")

_NUMBERED = r"#?([0-9]{1,7})[:.,]?"
_POINTS = NumberOption(
    "--points",
    "Each PC's fate points per session, or their refresh: 3 at first, 0 for none.",
    0,
    limits.NUMBER,
    what="The fate point allowance",
)
_DICE = ChoiceOption("--dice", "With typed, a roll without dice is refused.", {"rolled": "rolled", "typed": "typed"})


class RulesOption(ChoiceOption):
    """A move that is being retyped keeps its rules."""

    def read(self, reading: Reading) -> Fields:
        earlier = reading.earlier if isinstance(reading.earlier, reading.kinds) else None
        return super().read(reading) or ({self.field: getattr(earlier, self.field)} if earlier else {})


_RULES = RulesOption(
    "--rules", "Which game the dice are for: light at first, or one of Fate's.", {name: name for name in RULE_SETS}
)


@section.move(
    "new",
    story.CampaignBegun,
    title=NewName(),
    gm=NameOption("--gm", "The GM, if there is one.").labelled("GM"),
    rules=_RULES,
    points=_POINTS,
    dice=_DICE,
    date=DateOption(),
    label="The campaign",
    seats=Seats("the file's owner, and the GM to amend it", ("gm",)),
    example="new The Glass Ferry --gm Ada",
)
def begin(table: Table, ask: story.CampaignBegun, chance: Chance) -> list[Event]:
    """Create the journal and open session 1."""
    if table.move:
        raise Illegal("This journal has already begun.", "For another campaign, name another file with --file.")
    return [ask, story.SessionStarted(date=ask.date)]


class Heading(Title):
    """The title of a session or a scene."""

    def check(self, reading: Reading) -> None:
        if not reading.secret and wishes.bare_label(reading.left, is_title=True):
            raise wishes.Wish(can_be_secret="--secret" in reading.line.accepted().options, is_name=True)


class SessionTitle(Heading):
    """A title, after the session's number if that is the next."""

    def read(self, reading: Reading) -> Fields:
        table, words, fields = reading.table, reading.left, {}
        found = words and not words[0].quoted and re.fullmatch(_NUMBERED, words[0])
        given, upcoming = reading.line.option("--number"), _number(table, None, _replaces(table))
        # An empty session is replaced under its own number, but people count on from it all the same.
        if found and int(found[1]) in ([values.as_number(given)] if given else (upcoming, table.session.number + 1)):
            fields = {} if int(found[1]) == upcoming else {"wanted": int(found[1])}
            reading.left = words[2:] if len(words) > 1 and words[1].means("-", "–", "—") else words[1:]
        return super().read(reading) | fields

    def write(self, ask: story.SessionStarted, writer: Writer) -> Parts:
        is_numbered = ask.title and re.fullmatch(_NUMBERED, ask.title.split()[0])
        return [writing.braced(ask.title)] if ask.title and is_numbered else super().write(ask, writer)


@section.move(
    "session",
    story.SessionStarted,
    title=SessionTitle(required=False),
    date=DateOption(),
    wanted=NumberOption("--number", "Its number, if not the next.", 0, limits.SESSION),
    rules=_RULES,
    points=_POINTS,
    dice=_DICE,
    label="New session",
    seats=GM,
    example="session --date 2026-03-14: The Crossing",
)
def start_session(table: Table, ask: story.SessionStarted, chance: Chance) -> list[Event]:
    """Start the next session, and reset the fate points.

    An open session with no story, dice or card move yet is replaced instead. --rules, --points and --dice
    hold until changed.
    """
    replacing = _replaces(table)
    started = ask.model_copy(update={"number": _number(table, ask.wanted, replacing), "replaces": replacing})
    return [started, *([] if table.cliffhanger else _close_rolls(table)), *points.for_session(table, started)]


@section.move(
    "end",
    story.SessionEnded,
    cliffhanger=Flag("--cliffhanger", "Keep the scene, its conflict and its open rolls for the next session."),
    words=Words().labelled("Closing words"),
    label="End the session",
    seats=GM,
    example="end: The ferry slips into the fog.",
)
def end_session(table: Table, ask: story.SessionEnded, chance: Chance) -> list[Event]:
    """End the open session."""
    if not table.session.open:
        raise Illegal(
            f"Session {table.session.number} has already ended.", suggest("session", "Type {} to start the next.")
        )
    return [ask] if ask.cliffhanger else [ask, *_close_rolls(table), *points.paying_what_is_owed(table)]


class SceneTitle(Heading):
    def check(self, reading: Reading) -> None:
        super().check(reading)
        if reading.left and not reading.left[0].quoted and _begins_as_aspect(reading.left[0]):
            raise Ambiguous("That could be a scene's title, or its aspect.", "Put a title like that in quotes.")

    def read(self, reading: Reading) -> Fields:
        if not reading.left and (staged := reading.was(story.SceneStaged)):
            return self.filled({self.field: staged.name}, reading)
        return self.filled(super().read(reading), reading)

    def filled(self, given: Values, reading: Reading) -> Fields:
        return {"type": story.SceneStaged, "name": given[self.field]} if reading.line.has("--secret") else given

    def values(self, ask: story.SceneSet | story.SceneStaged) -> Values:
        return {self.field: ask.name if isinstance(ask, story.SceneStaged) else ask.title}

    def write(self, ask: story.SceneSet | story.SceneStaged, writer: Writer) -> Parts:
        title = self.values(ask)[self.field]
        return [writing.braced(title) if _begins_as_aspect(title) else writing.new_name(title, colons=True)]


def _begins_as_aspect(title: str) -> bool:
    return bool(re.match(r"aspect:?(?: |$)", title))


@section.move(
    "scene",
    story.SceneSet,
    story.SceneStaged,
    title=SceneTitle(),
    can_be_secret=True,
    label="New scene",
    seats=GM,
    example="scene Act 1: The Landing",
)
def set_scene(table: Table, ask: story.SceneSet, chance: Chance) -> list[Event]:
    """Start a scene. Open rolls close, and the old scene's aspects go.

    With --secret it is only staged. `aspect`, `about` and `picture --of` then add to it with --secret, and
    `reveal TITLE` starts it, with its aspects.
    """
    return [ask, *_close_rolls(table), *points.for_scene(table)]


@section.rule(story.SceneStaged)
def stage_scene(table: Table, ask: story.SceneStaged, chance: Chance) -> list[Event]:
    require_free_name(table, ask.name, character=False, scene=True)
    return [ask]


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


def require_session(table: Table) -> None:
    if not table.session.open:
        raise Illegal(
            f"Session {table.session.number} has ended.",
            suggest("session", "Type {} to start the next, which resets the fate points."),
            suggest("undo", "If it ended too soon, type {}."),
        )


def _replaces(table: Table) -> bool:
    return table.session.open and not table.session.played


def _number(table: Table, wanted: int | None, replacing: bool) -> int:
    if wanted is None:
        return table.session.number + (not replacing)
    if wanted < (lowest := lowest_number(table)):
        raise Illegal(f"Session {lowest - 1} came before, so --number must be above that.", "Or leave it out.")
    return wanted


def lowest_number(table: Table) -> int:
    """Returns the lowest number that the next session can have."""
    earlier = list(table.sessions)[:-1] if _replaces(table) else list(table.sessions)
    return earlier[-1] + 1 if earlier else 0


def _close_rolls(table: Table) -> list[Event]:
    return [RollClosed(roll=roll.id) for roll in rolls_of(table).open]


def _has_story(move: Move) -> bool:
    ask = seen(move, SCREEN).events[0]
    return isinstance(ask, Worded) and bool(ask.words) and not isinstance(ask, story.TableTalked)
