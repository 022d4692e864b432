from typing import TYPE_CHECKING

import click

from journal.cli.command import Section
from journal.cli.options import choice

if TYPE_CHECKING:
    from events.base import Ask
    from events.story import DiceMode
    from journal.language.typed import Typed

section = Section("Sessions and story")
_date = click.option("--date", metavar="DATE", help="Such as 2026-03-14 or 14 Mar 2026. Default: today.")
_points = click.option("--points", metavar="N", help="Each PC's fate points per session: 3 at first, 0 for none.")
_dice = click.option("--dice", type=choice("rolled", "typed"), help="With typed, a roll without dice is refused.")


@section.move("new TITLE [--gm NAME] [--points N] [--dice rolled|typed]", "new The Glass Ferry --gm Ada", "title")
@click.option("--gm", metavar="NAME", help="The GM, if there is one.")
@_points
@_dice
@_date
def new(typed: "Typed", gm: str | None, points: str | None, dice: "DiceMode | None", date: str | None) -> "Ask":
    """Create the journal and open session 1."""
    from journal.language import story

    return story.new(typed, gm, points, dice, date)


@section.move(
    "session [TITLE] [--date DATE] [--points N] [--dice rolled|typed]",
    "session --date 2026-03-14: The Crossing",
    "title",
)
@_date
@_points
@_dice
def session(typed: "Typed", date: str | None, points: str | None, dice: "DiceMode | None") -> "Ask":
    """Start the next session, and reset the fate points.

    An open session with no story, dice or card move yet is replaced instead. --points and --dice hold
    until changed.
    """
    from journal.language import story

    return story.session(typed, date, points, dice)


@section.move("end[: WORDS]", "end: The ferry slips into the fog.")
def end(typed: "Typed") -> "Ask":
    """End the open session."""
    from journal.language import story

    return story.end(typed)


@section.move("scene TITLE", "scene Act 1: The Landing", "title")
def scene(typed: "Typed") -> "Ask":
    """Start a scene. Open rolls close, and the old scene's aspects go."""
    from journal.language import story

    return story.scene(typed)


@section.move("tell WORDS", "tell The tide turns.", "prose")
def tell(typed: "Typed") -> "Ask":
    """Narrate. In a script or at the prompt, `>` is short for it."""
    from journal.language import story

    return story.tell(typed)


@section.move("say WHO: WORDS", "say wren: Nobody rides for free.")
def say(typed: "Typed") -> "Ask":
    """Give a character a line."""
    from journal.language import story

    return story.say(typed)


@section.move("note WORDS", "note The ferryman is her brother.", "prose")
def note(typed: "Typed") -> "Ask":
    """Make a note whose words only views with --gm show."""
    from journal.language import story

    return story.note(typed)
