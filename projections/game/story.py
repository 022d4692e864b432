"""Sessions, scenes and narration: how each event changes the table, and how it is worded."""

import datetime
import re

from events.types import story
from projections.game.effects import fold, sentence
from projections.game.rolls import forget_rolls
from projections.game.state import Scene, Session, Table
from projections.phrases import Phrase, Span, count, emphasis, spelled, stop, strong


@fold.register
def _(event: story.CampaignBegun, table: Table) -> None:
    table.title, table.gm, table.allowance, table.dice = event.title, event.gm, event.points, event.dice


@sentence.register
def _(event: story.CampaignBegun, table: Table) -> Phrase:
    return [strong(event.title), " begins, with ", f"{event.gm} as GM." if event.gm else "no GM."]


@fold.register
def _(event: story.SessionStarted, table: Table) -> None:
    first_move = table.move
    if event.replaces or event.number == table.session.number:
        first_move = table.sessions.pop(table.session.number, first_move)
    table.sessions[event.number] = first_move
    table.session = Session(event.number, event.title, event.date, open=True)
    if not table.cliffhanger:
        table.latest_roll = None
        _change_scene(table, None)
    table.dice = event.dice or table.dice
    if event.points is not None:
        table.allowance = event.points


@sentence.register
def _(event: story.SessionStarted, table: Table) -> Phrase:
    points = f"{count(table.allowance, 'fate point')} each" if table.allowance else "No fate points"
    dice = "; dice are typed" if table.dice == "typed" else ""
    return [strong(session_name(table.session)), f", {long_date(event.date)}. {points}{dice}."]


@fold.register
def _(event: story.SessionEnded, table: Table) -> None:
    table.session, table.cliffhanger = table.session._replace(open=False), event.cliffhanger
    if not event.cliffhanger:
        _change_scene(table, None)


@sentence.register
def _(event: story.SessionEnded, table: Table) -> Phrase:
    return [f"Session {table.session.number} ends{' on a cliffhanger' if event.cliffhanger else ''}."]


@fold.register
def _(event: story.SceneSet, table: Table) -> None:
    _change_scene(table, Scene(table.move, event.title, {}))


@sentence.register
def _(event: story.SceneSet, table: Table) -> Phrase:
    return ["Scene: ", strong(event.title), stop(event.title)]


@sentence.register
def _(event: story.CharacterSpoke, table: Table) -> Phrase:
    return [Span("strong", table.name(event.who), event.who), strong(":")]


@sentence.register
def _(event: story.NoteMade, table: Table) -> Phrase:
    return [emphasis("GM's note:")] if event.words else ["The GM makes a note."]


@sentence.register
def _(event: story.TableTalked, table: Table) -> Phrase:
    return [emphasis("Out of character:")]


@sentence.register
def _(event: story.MoveStarred, table: Table) -> Phrase:
    return [f"Move {event.starred} is {'no longer ' if event.drop else ''}starred."]


def _change_scene(table: Table, scene: Scene | None) -> None:
    table.scene, table.untold = scene, {}
    forget_rolls(table)


def long_date(date: datetime.date) -> str:
    return f"{date.day} {date:%B} {date.year}"


def session_name(session: Session) -> str:
    title = session_title(session)
    return f"Session {session.number}" + (f": {title}" if title else "")


def session_title(session: Session) -> str:
    """Returns the session's title, without any start that only repeats its number."""
    if not session.title:
        return ""
    repeat = rf"(?:session ?)?#?(?:0*{session.number}|{spelled(session.number or -1)})(?:\.?$|(?::| [-–—]) )"
    found = re.match(repeat, session.title, re.IGNORECASE)
    return session.title[found.end() :] if found else session.title
