from events import rolls
from events.base import CharacterId, RollId
from events.handlers import Handlers
from projections.table.state import Modifier, Roll, Side, Table

FOLDS = Handlers[None]()


@FOLDS.on
def roll_made(table: Table, event: rolls.RollMade) -> None:
    sides = []
    for roller in event.sides:
        own = table.characters[roller.who].aspects
        modifiers = [Modifier("aspect", 1, own[aspect]) for aspect in roller.aspects]
        if roller.bonus:
            modifiers.append(Modifier("bonus", roller.bonus))
        sides.append(Side(roller.who, [roller.dice], modifiers))
    table.rolls = {id: roll for id, roll in table.rolls.items() if roll.open}
    table.rolls[event.roll] = Roll(event.roll, sides, event.difficulty)
    table.latest_roll = event.roll


@FOLDS.on
def aspect_invoked(table: Table, event: rolls.AspectInvoked) -> None:
    side = _side(table, event.roll, event.who)
    if event.dice:
        side.throws.append(event.dice)
    side.modifiers.append(Modifier("invoked", event.bonus, table.aspect_name(event.aspect)))


@FOLDS.on
def aspect_compelled(table: Table, event: rolls.AspectCompelled) -> None:
    if event.roll is not None:
        modifier = Modifier("compelled", -event.penalty, table.aspect_name(event.aspect))
        _side(table, event.roll, event.who).modifiers.append(modifier)


@FOLDS.on
def outcome_told(table: Table, event: rolls.OutcomeTold) -> None:
    table.rolls[event.roll].open = False


@FOLDS.on
def roll_closed(table: Table, event: rolls.RollClosed) -> None:
    table.rolls[event.roll].open = False


@FOLDS.on
def points_transferred(table: Table, event: rolls.PointsTransferred) -> None:
    for holder, change in ((event.source, -event.points), (event.target, event.points)):
        if holder == "pool":
            table.pool += change
        elif isinstance(holder, int) and holder not in table.retired:
            table.characters[holder].points += change


def _side(table: Table, roll: RollId, who: CharacterId) -> Side:
    return {side.who: side for side in table.rolls[roll].sides}[who]
