import datetime
import re

from events import story
from events.handlers import Handlers
from projections.phrases import Phrase, Span, count, emphasis, spelled, stop, strong
from projections.table.state import Session, Table

SENTENCES = Handlers[Phrase]()


def long_date(date: datetime.date) -> str:
    return f"{date.day} {date:%B} {date.year}"


def session_name(session: Session) -> str:
    title = session_title(session)
    return f"Session {session.number}" + (f": {title}" if title else "")


def session_title(session: Session) -> str:
    """Without any start that only repeats the session's number."""
    if not session.title:
        return ""
    repeat = rf"(?:session ?)?#?(?:0*{session.number}|{spelled(session.number or -1)})(?:\.?$|(?::| [-–—]) )"
    found = re.match(repeat, session.title, re.IGNORECASE)
    return session.title[found.end() :] if found else session.title


@SENTENCES.on
def campaign_begun(table: Table, event: story.CampaignBegun) -> Phrase:
    return [strong(event.title), " begins, with ", f"{event.gm} as GM." if event.gm else "no GM."]


@SENTENCES.on
def session_started(table: Table, event: story.SessionStarted) -> Phrase:
    points = f"{count(table.allowance, 'fate point')} each" if table.allowance else "No fate points"
    dice = "; dice are typed" if table.dice == "typed" else ""
    return [strong(session_name(table.session)), f", {long_date(event.date)}. {points}{dice}."]


@SENTENCES.on
def session_ended(table: Table, event: story.SessionEnded) -> Phrase:
    return [f"Session {table.session.number} ends{' on a cliffhanger' if event.cliffhanger else ''}."]


@SENTENCES.on
def scene_set(table: Table, event: story.SceneSet) -> Phrase:
    return ["Scene: ", strong(event.title), stop(event.title)]


@SENTENCES.on
def line_spoken(table: Table, event: story.LineSpoken) -> Phrase:
    return [Span("strong", table.name(event.who), event.who), strong(":")]


@SENTENCES.on
def note_made(table: Table, event: story.NoteMade) -> Phrase:
    return [emphasis("GM's note:")] if event.words else ["The GM makes a note."]


@SENTENCES.on
def table_talked(table: Table, event: story.TableTalked) -> Phrase:
    return [emphasis("Out of character:")]


@SENTENCES.on
def move_starred(table: Table, event: story.MoveStarred) -> Phrase:
    return [f"Move {event.starred} is {'no longer ' if event.drop else ''}starred."]
