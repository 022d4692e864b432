"""What a correction, an edit or a merge must keep of the dice game."""

from events.store.codec import Move
from events.types import rolls
from events.types.base import Ask, roll_parts
from events.types.dice import Throw, Unthrown
from journal.moves.dice.rollers import group_sides
from journal.moves.hooks import Invariant, invariant, stake, with_chance_of
from journal.syntax.dice import as_typed
from projections.table.state import Table
from projections.topics.dice import rolls_of


@stake.register
def _(event: rolls.PointsTransferred) -> object:
    """What a session deals and takes back follows from the rest, as does the payment of what is owed."""
    return None if "session" in (event.source, event.target) or event.reason == "owed" else event


@invariant.register
def _(ask: rolls.OutcomeTold | rolls.OutcomesTold, move: Move, table: Table) -> Invariant | None:
    if not ask.words:
        return None
    ids = ask.rolls if isinstance(ask, rolls.OutcomesTold) else (ask.roll,)
    told = ask.words, [rolls_of(table)[id].result for id in ids]
    return Invariant(
        told, roll_parts(ids[0])[0], "The outcome's words were told of another result than the roll would have."
    )


@with_chance_of.register
def _(ask: rolls.RollMade, earlier: Ask, *, keeps_dice: bool = False) -> Ask:
    if not isinstance(earlier, rolls.RollMade):
        return ask
    old, sides = [side.dice for side in earlier.sides], []
    for at, side in enumerate(ask.sides):
        is_new_side = at >= len(old) and isinstance(side.dice, Unthrown)
        # Its own side's dice come first, in case both sides threw the same.
        dice = side.dice if is_new_side else _as_thrown(side.dice, [*old[at:], *old[:at]], keeps_dice)
        sides.append(side.model_copy(update={"dice": dice}))
    return ask.model_copy(update={"sides": tuple(sides)})


@with_chance_of.register
def _(ask: rolls.GroupRolled, earlier: Ask, *, keeps_dice: bool = False) -> Ask:
    if not isinstance(earlier, rolls.GroupRolled):
        return ask
    return ask.model_copy(update={"sides": group_sides(ask.sides, earlier, everyone=ask.everyone)})


@with_chance_of.register
def _(ask: rolls.AspectInvoked, earlier: Ask, *, keeps_dice: bool = False) -> Ask:
    if not (isinstance(earlier, rolls.AspectInvoked) and earlier.dice and ask.dice):
        return ask
    return ask.model_copy(update={"dice": _as_thrown(ask.dice, [earlier.dice], keeps_dice)})


def _as_thrown(dice: Throw, thrown: list[Throw], keeps_dice: bool) -> Throw:
    if isinstance(dice, Unthrown):
        return thrown[0] if keeps_dice and not dice.asked else dice
    return next((each for each in thrown if as_typed(each) == as_typed(dice)), dice)
