"""How each event of the dice game changes the table, and what other topics' events do to its rolls."""

from events.types import entries, rolls, sheets, story
from events.types.base import CharacterId, RollId, roll_id
from projections.table.folding import folds
from projections.table.state import SceneBreak, Table, ends_scene
from projections.topics.dice.state import ASSIST_BONUS, Modifier, Roll, Side, rolls_of, side_of


@folds
def _(event: rolls.RollMade, table: Table) -> None:
    sides = [side_of(roller, table) for roller in event.sides]
    rolls_of(table).add(Roll(event.roll, sides, event.difficulty, table.rule_set.is_fate))
    rolls_of(table).forget()


@folds
def _(event: rolls.GroupRolled, table: Table) -> None:
    for roller in event.sides:
        id = roll_id(table.move, roller.who)
        rolls_of(table).add(Roll(id, [side_of(roller, table)], event.difficulty, table.rule_set.is_fate))
    rolls_of(table).forget()


@folds
def _(event: rolls.RollAssisted, table: Table) -> None:
    side = _side(table, event.roll, event.roller)
    side.helpers += (event.who,)
    side.modifiers.append(Modifier("assisted", ASSIST_BONUS, table.name(event.who)))


@folds
def _(event: rolls.AspectInvoked, table: Table) -> None:
    roll, name = rolls_of(table)[event.roll], event.boost or table.aspect_name(event.aspect)
    is_counted = roll.counts_shifts and not event.free
    modifier = Modifier("invoked", event.bonus, name, event.aspect if is_counted else None)
    if (side := roll.gaining(event)) is None:
        roll.difficulty, roll.raised_by = (roll.difficulty or 0) + event.bonus, (*roll.raised_by, modifier)
        return
    if event.dice:
        side.throws.append(event.dice)
    side.modifiers.append(modifier)


@folds
def _(event: sheets.HitTaken, table: Table) -> None:
    if event.roll:
        rolls_of(table)[event.roll].is_hit = True


@folds
def _(event: rolls.AspectCompelled, table: Table) -> None:
    if event.roll is not None:
        modifier = Modifier("compelled", -event.penalty, table.aspect_name(event.aspect))
        _side(table, event.roll, event.who).modifiers.append(modifier)


@folds
def _(event: rolls.OutcomeTold, table: Table) -> None:
    roll = rolls_of(table)[event.roll]
    if event.cost:
        roll.at_a_cost = event.who or roll.sides[0].who
    _tell(table, roll, event.who)


@folds
def _(event: rolls.OutcomesTold, table: Table) -> None:
    for id in event.rolls:
        _tell(table, rolls_of(table)[id], None)


@folds
def _(event: rolls.PointsGiven, table: Table) -> None:
    """Its transfer moves the points. This look-up refuses an imported gift that names nobody."""
    for holder in (event.source, event.target):
        if isinstance(holder, int):
            table.entry(holder)


@folds
def _(event: rolls.RollClosed, table: Table) -> None:
    rolls_of(table)[event.roll].open = False


@folds
def _(event: SceneBreak, table: Table) -> None:
    """A roll does not outlast its scene."""
    if not ends_scene(event, table):
        return
    waiting = rolls_of(table)
    waiting.untold, waiting.last = {}, {}
    if isinstance(event, story.SessionStarted):
        waiting.latest = None
    waiting.forget()


@folds
def _(event: entries.EntryRetired, table: Table) -> None:
    rolls_of(table).untold.pop(event.who, None)
    rolls_of(table).last.pop(event.who, None)


def _side(table: Table, roll: RollId, who: CharacterId) -> Side:
    if (side := rolls_of(table)[roll].side_with(who)) is None:
        raise KeyError(who)
    return side


def _tell(table: Table, roll: Roll, teller: CharacterId | None) -> None:
    """Closes the roll with an outcome. In a tie, only the side that told it stops waiting."""
    done = [teller] if teller and roll.result == "tie" else [side.who for side in roll.sides]
    rolls_of(table).untold = {who: id for who, id in rolls_of(table).untold.items() if id != roll.id or who not in done}
    roll.open, roll.told = False, True
