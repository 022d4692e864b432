"""How each event of the dice game changes the table, and what other topics' events do to its rolls."""

from events.types import entries, rolls, story
from events.types.base import CharacterId, RollId, roll_id
from projections.table.folding import folds
from projections.table.state import Table
from projections.topics.dice.state import ASPECT_BONUS, ASSIST_BONUS, Modifier, Roll, Side, rolls_of


@folds
def _(event: rolls.RollMade, table: Table) -> None:
    sides = []
    for roller in event.sides:
        modifiers = [Modifier("aspect", ASPECT_BONUS, table.aspects_of(roller.who)[each]) for each in roller.aspects]
        if roller.bonus:
            modifiers.append(Modifier("bonus", roller.bonus))
        sides.append(Side(roller.who, [roller.dice], modifiers))
        rolls_of(table).untold[roller.who] = event.roll
    rolls_of(table).kept[event.roll] = Roll(event.roll, sides, event.difficulty)
    rolls_of(table).latest = event.roll
    rolls_of(table).forget()


@folds
def _(event: rolls.GroupRolled, table: Table) -> None:
    for roller in event.sides:
        id = rolls_of(table).untold[roller.who] = rolls_of(table).latest = roll_id(table.move, roller.who)
        rolls_of(table).kept[id] = Roll(id, [Side(roller.who, [roller.dice], [])], event.difficulty)
    rolls_of(table).forget()


@folds
def _(event: rolls.RollAssisted, table: Table) -> None:
    side = _side(table, event.roll, event.roller)
    side.helpers += (event.who,)
    side.modifiers.append(Modifier("assisted", ASSIST_BONUS, table.name(event.who)))


@folds
def _(event: rolls.AspectInvoked, table: Table) -> None:
    side = _side(table, event.roll, event.who)
    if event.dice:
        side.throws.append(event.dice)
    side.modifiers.append(Modifier("invoked", event.bonus, table.aspect_name(event.aspect)))


@folds
def _(event: rolls.AspectCompelled, table: Table) -> None:
    if event.roll is not None:
        modifier = Modifier("compelled", -event.penalty, table.aspect_name(event.aspect))
        _side(table, event.roll, event.who).modifiers.append(modifier)


@folds
def _(event: rolls.OutcomeTold, table: Table) -> None:
    _tell(table, rolls_of(table)[event.roll], event.who)


@folds
def _(event: rolls.OutcomesTold, table: Table) -> None:
    for id in event.rolls:
        _tell(table, rolls_of(table)[id], None)


@folds
def _(event: rolls.RollClosed, table: Table) -> None:
    rolls_of(table)[event.roll].open = False


@folds
def _(event: rolls.PointsTransferred, table: Table) -> None:
    for holder, change in ((event.source, -event.points), (event.target, event.points)):
        if holder == "pool":
            table.pool += change
        elif isinstance(holder, int) and (character := table.entry(holder)).is_present:
            table.characters[holder] = character._replace(points=character.points + change)


@folds
def _(event: story.SceneSet | story.SessionStarted | story.SessionEnded, table: Table) -> None:
    """A roll does not outlast its scene, and a cliffhanger keeps the scene."""
    if isinstance(event, story.SessionEnded) and event.cliffhanger:
        return
    if isinstance(event, story.SessionStarted) and table.cliffhanger:
        return
    waiting = rolls_of(table)
    waiting.untold = {}
    if isinstance(event, story.SessionStarted):
        waiting.latest = None
    waiting.forget()


@folds
def _(event: entries.EntryRetired, table: Table) -> None:
    rolls_of(table).untold.pop(event.who, None)


def _side(table: Table, roll: RollId, who: CharacterId) -> Side:
    if (side := rolls_of(table)[roll].side_with(who)) is None:
        raise KeyError(who)
    return side


def _tell(table: Table, roll: Roll, teller: CharacterId | None) -> None:
    """Closes the roll with an outcome. In a tie, only the side that told it stops waiting."""
    done = [teller] if teller and roll.result == "tie" else [side.who for side in roll.sides]
    rolls_of(table).untold = {who: id for who, id in rolls_of(table).untold.items() if id != roll.id or who not in done}
    roll.open, roll.told = False, True
