from events import story
from events.base import Event
from events.errors import Illegal
from events.handlers import Handlers
from events.rolls import PointsTransferred, RollClosed
from journal.rules.cast import character
from journal.rules.chance import Chance
from projections.table.state import Table

RULES = Handlers[list[Event]]()


@RULES.on
def begin(table: Table, event: story.CampaignBegun, chance: Chance) -> list[Event]:
    if table.move:
        raise Illegal("This journal has already begun.", "For another campaign, name another file with --file.")
    return [event, story.SessionStarted(date=event.date)]


@RULES.on
def start_session(table: Table, event: story.SessionStarted, chance: Chance) -> list[Event]:
    replacing = table.session.open and not table.session.played
    allowance = table.allowance if event.points is None else event.points
    events = [event.model_copy(update={"number": table.session.number + (not replacing)}), *_close_rolls(table)]
    if table.pool:
        events.append(PointsTransferred(source="pool", target="session", points=table.pool, reason="reset"))
    for pc in table.pcs:
        if replacing and pc.points == allowance:
            continue
        if pc.points:
            events.append(PointsTransferred(source=pc.id, target="session", points=pc.points, reason="reset"))
        if allowance:
            events.append(PointsTransferred(source="session", target=pc.id, points=allowance, reason="allowance"))
    return events


@RULES.on
def end_session(table: Table, event: story.SessionEnded, chance: Chance) -> list[Event]:
    if not table.session.open:
        raise Illegal(f"Session {table.session.number} has already ended.", "Type `session` to start the next.")
    return [event, *_close_rolls(table)]


@RULES.on
def set_scene(table: Table, event: story.SceneSet, chance: Chance) -> list[Event]:
    return [event, *_close_rolls(table)]


@RULES.on
def tell(table: Table, event: story.StoryTold, chance: Chance) -> list[Event]:
    return [event]


@RULES.on
def say(table: Table, event: story.LineSpoken, chance: Chance) -> list[Event]:
    character(table, event.who)
    return [event]


@RULES.on
def note(table: Table, event: story.NoteMade, chance: Chance) -> list[Event]:
    return [event]


def _close_rolls(table: Table) -> list[Event]:
    return [RollClosed(roll=roll.id) for roll in table.open_rolls]
