import datetime

from events import limits
from events.errors import Illegal, Invalid
from events.store.codec import Move
from events.types import story
from events.types.base import Ask, Worded
from journal.syntax import newcomers, values
from journal.syntax.command import Section, choice, move_number, option, whole_number
from journal.syntax.dates import read_date
from journal.syntax.reading import Typed
from projections.game.seats import GM, GM_ONLY, OWNER_ONLY, PLAYERS, Seats
from projections.timeline.audience import Viewer, seen

section = Section("Sessions and story")
_date = option("--date", metavar="DATE", help="Such as 2026-03-14, 14 Mar or friday. Default: today.")
_points = option("--points", metavar="N", help="Each PC's fate points per session: 3 at first, 0 for none.")
_dice = option("--dice", type=choice("rolled", "typed"), help="With typed, a roll without dice is refused.")
_SPEAKER = Seats(
    "the GM, and a player for their own PC",
    allows=lambda player, ask: player.stands_in if ask.newcomer else player.acts_for(ask.who),
)


@section.move(
    "new TITLE [--gm NAME] [--points N] [--dice rolled|typed]", "new The Glass Ferry --gm Ada", OWNER_ONLY, "title"
)
@option("--gm", metavar="NAME", help="The GM, if there is one.")
@_points
@_dice
@_date
def new(typed: Typed, gm: str | None, points: str | None, dice: story.DiceMode | None, date: str | None) -> Ask:
    """Create the journal and open session 1."""
    allowance = _allowance(points)
    return story.CampaignBegun(
        title=typed.title(story.CampaignBegun) or typed.missing("The title is"),
        date=_day(date, typed.was(story.CampaignBegun)),
        gm=None if gm is None else values.name(gm),
        points=3 if allowance is None else allowance,
        dice=dice or "rolled",
    )


@section.move(
    "session [TITLE] [--date DATE] [--number N] [--points N] [--dice rolled|typed]",
    "session --date 2026-03-14: The Crossing",
    GM,
    "title",
)
@_date
@option("--number", type=whole_number("--number", 0, limits.SESSION), metavar="N", help="Its number, if not the next.")
@_points
@_dice
def session(typed: Typed, date: str | None, number: int | None, points: str | None, dice: story.DiceMode | None) -> Ask:
    """Start the next session, and reset the fate points.

    An open session with no story, dice or card move yet is replaced instead. --points and --dice hold
    until changed.
    """
    return story.SessionStarted(
        title=typed.title(story.SessionStarted),
        date=_day(date, typed.was(story.SessionStarted)),
        wanted=number,
        points=_allowance(points),
        dice=dice,
    )


@section.move("end [--cliffhanger][: WORDS]", "end: The ferry slips into the fog.", GM)
@option("--cliffhanger", is_flag=True, help="Keep the scene and the open rolls for the next session.")
def end(typed: Typed, cliffhanger: bool) -> Ask:
    """End the open session."""
    typed.nothing_more(typed.arguments)
    return story.SessionEnded(words=typed.story(), cliffhanger=cliffhanger)


@section.move("scene TITLE", "scene Act 1: The Landing", GM, "title")
def scene(typed: Typed) -> Ask:
    """Start a scene. Open rolls close, and the old scene's aspects go."""
    return story.SceneSet(title=typed.title(story.SceneSet) or typed.missing("The title is"))


@section.move("tell WORDS", "tell The tide turns.", PLAYERS, "prose")
def tell(typed: Typed) -> Ask:
    """Narrate. In a script or at the prompt, `>` is short for it.

    In the shell, `tell -` reads the words from standard input.
    """
    return story.StoryTold(words=typed.story(required=True))


@section.move("say WHO: WORDS", "say wren: Nobody rides for free.", _SPEAKER)
def say(typed: Typed) -> Ask:
    """Give a character a line. `NAME: WORDS` is short for it.

    `@Name` adds an NPC who speaks.
    """
    called = newcomers.is_called_in(typed.table, typed.arguments) and typed.words is not None
    who = newcomers.called_in(typed.table, typed.arguments) if called else typed.only_who()
    words = typed.story(required=True)
    return (
        story.LineSpoken(newcomer=who, words=words) if isinstance(who, str) else story.LineSpoken(who=who, words=words)
    )


@section.move("note WORDS", "note The ferryman is her brother.", GM_ONLY, "prose", hidden=True)
def note(typed: Typed) -> Ask:
    """Make a note whose words only the GM's views show."""
    return story.NoteMade(words=typed.story(required=True))


@section.move("ooc TEXT", "ooc Pizza is here.", PLAYERS, "prose")
def ooc(typed: Typed) -> Ask:
    """Log table talk, which only the full recap shows."""
    return story.TableTalked(words=typed.story(required=True))


@section.move("star [M] [--drop]", "star 12", PLAYERS, "title")
@option("--drop", is_flag=True, help="Take the star away.")
def star(typed: Typed, drop: bool) -> Ask:
    """Mark a move, by default the latest with words, as a highlight."""
    assert typed.timeline
    typed.nothing_more(typed.arguments[1:])
    if not typed.arguments:
        here = typed.timeline.head if typed.is_latest else typed.timeline.ancestry.slot_of(typed.table.move)
        earlier = (move for move in typed.timeline.backwards() if move.slot <= (here or typed.table.move))
        latest = next(filter(_has_story, earlier), None)
        if latest is None:
            raise Illegal("No move has words yet.", "Name one by its number: `star M`.")
        return story.MoveStarred(starred=latest.number, drop=drop)
    typed.timeline.require_made(number := move_number(typed.arguments[0]))
    move = typed.timeline.move(number)
    if move is None:
        raise Illegal(f"Move {number} does not stand: it was undone or struck.", "`log` lists the moves that do.")
    ask = seen(move, Viewer.TABLE).events[0]
    if not isinstance(ask, Ask) or isinstance(ask, story.NoteMade | story.MoveStarred):
        raise Invalid(f"Move {number} is no part of the story.", "`log` lists the moves that are.")
    return story.MoveStarred(starred=number, drop=drop)


def _has_story(move: Move) -> bool:
    ask = seen(move, Viewer.TABLE).events[0]
    return isinstance(ask, Worded) and bool(ask.words) and not isinstance(ask, story.TableTalked)


def _allowance(points: str | None) -> int | None:
    return None if points is None else values.number(points, "The fate point allowance", lowest=0)


def _day(text: str | None, earlier: story.CampaignBegun | story.SessionStarted | None) -> datetime.date:
    if text is not None:
        return read_date(text, datetime.date.today())
    return earlier.date if earlier else datetime.date.today()
