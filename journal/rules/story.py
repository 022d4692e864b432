from events.errors import Illegal
from events.handlers import Handlers
from events.types import story
from events.types.base import Event
from events.types.rolls import PointsTransferred, RollClosed
from journal.moves.chance import Chance
from journal.rules.cast import character, newcomer
from projections.game.state import Table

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
    started = event.model_copy(update={"number": _number(table, event.wanted, replacing), "replaces": replacing})
    events = [started, *([] if table.cliffhanger else _close_rolls(table))]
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
    return [event] if event.cliffhanger else [event, *_close_rolls(table)]


@RULES.on
def set_scene(table: Table, event: story.SceneSet, chance: Chance) -> list[Event]:
    return [event, *_close_rolls(table)]


@RULES.on
def tell(table: Table, event: story.StoryTold, chance: Chance) -> list[Event]:
    return [event]


@RULES.on
def say(table: Table, event: story.LineSpoken, chance: Chance) -> list[Event]:
    if not event.newcomer:
        character(table, event.who)
    return [event, *newcomer(table, event.who, event.newcomer, chance)]


@RULES.on
def note(table: Table, event: story.NoteMade, chance: Chance) -> list[Event]:
    return [event]


@RULES.on
def talk(table: Table, event: story.TableTalked, chance: Chance) -> list[Event]:
    return [event]


@RULES.on
def star(table: Table, event: story.MoveStarred, chance: Chance) -> list[Event]:
    """A star on a move that is later struck marks nothing, and stops no correction."""
    return [event]


def _number(table: Table, wanted: int | None, replacing: bool) -> int:
    if wanted is None:
        return table.session.number + (not replacing)
    earlier = list(table.sessions)[:-1] if replacing else list(table.sessions)
    if earlier and wanted <= earlier[-1]:
        raise Illegal(f"Session {earlier[-1]} came before, so --number must be above that.", "Or leave it out.")
    return wanted


def _close_rolls(table: Table) -> list[Event]:
    return [RollClosed(roll=roll.id) for roll in table.open_rolls]
