"""Sessions and scenes."""

import re

from events import limits
from events.errors import Ambiguous, Illegal, suggest
from events.types import story
from events.types.base import Event
from events.types.rolls import RollClosed
from journal.moves import points
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.hooks import advice_on
from journal.moves.requirements import require_free_name
from journal.syntax import values, wishes, writing
from journal.syntax.activities import Activity
from journal.syntax.arguments import Fields, NewName, Parts, Title, Words
from journal.syntax.controls import Values
from journal.syntax.options import ChoiceOption, DateOption, Flag, NameOption, NumberOption
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import GM, Seats
from projections.table.rule_sets import RULE_SETS
from projections.table.state import Table
from projections.topics.dice import rolls_of

section = Section(Activity.SETTING_UP)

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


class BetweenSessions(Illegal):
    """The move needs an open session."""


def require_session(table: Table) -> None:
    if not table.session.open:
        raise BetweenSessions(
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


@advice_on.register
def _(ask: story.SceneSet) -> str:
    if " / " not in ask.title:
        return ""
    return "The slashes are part of the title. For aspects, `undo`, and after the scene type `aspect scene A / B`."
