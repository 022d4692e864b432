from events import rolls
from events.base import CharacterId, RollId
from events.handlers import Handlers
from projections.table.state import Modifier, Roll, Side, Table

FOLDS = Handlers[None]()
ASPECT_BONUS = 1


@FOLDS.on
def roll_made(table: Table, event: rolls.RollMade) -> None:
    sides = []
    for roller in event.sides:
        modifiers = [Modifier("aspect", ASPECT_BONUS, table.aspects_of(roller.who)[each]) for each in roller.aspects]
        if roller.bonus:
            modifiers.append(Modifier("bonus", roller.bonus))
        sides.append(Side(roller.who, [roller.dice], modifiers))
        table.untold[roller.who] = event.roll
    table.rolls[event.roll] = Roll(event.roll, sides, event.difficulty)
    table.latest_roll = event.roll
    forget_rolls(table)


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
    table.untold = {who: roll for who, roll in table.untold.items() if roll != event.roll}
    table.rolls[event.roll].open = False


@FOLDS.on
def roll_closed(table: Table, event: rolls.RollClosed) -> None:
    table.rolls[event.roll].open = False


@FOLDS.on
def points_transferred(table: Table, event: rolls.PointsTransferred) -> None:
    for holder, change in ((event.source, -event.points), (event.target, event.points)):
        if holder == "pool":
            table.pool += change
        elif isinstance(holder, int) and (character := table.entry(holder)).is_present:
            table.characters[holder] = character._replace(points=character.points + change)


def forget_rolls(table: Table) -> None:
    """Drop those that nothing can reach or show any more."""
    kept = {table.latest_roll, *table.untold.values()}
    table.rolls = {id: roll for id, roll in table.rolls.items() if roll.open or id in kept}


def _side(table: Table, roll: RollId, who: CharacterId) -> Side:
    return {side.who: side for side in table.rolls[roll].sides}[who]
