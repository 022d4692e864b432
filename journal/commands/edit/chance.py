"""The dice and decks that a move keeps although its line cannot show them."""

from events.types import dilemma, rolls
from events.types.base import Ask
from events.types.dice import Dice, Unthrown
from journal.moves.rollers import group_sides


def with_chance_of(earlier: Ask, ask: Ask, *, keeps_dice: bool = False) -> Ask:
    """Returns the ask with what its line cannot say: that fatelog rolled these dice, and how the decks were stacked.

    With `keeps_dice`, dice that the line leaves out stay as they fell.
    """

    def same(dice: Dice, thrown: list[Dice]) -> Dice:
        if isinstance(dice, Unthrown):
            return thrown[0] if keeps_dice and not dice.asked else dice
        return next((each for each in thrown if (each.faces, each.total) == (dice.faces, dice.total)), dice)

    match earlier, ask:
        case rolls.RollMade(sides=old), rolls.RollMade(sides=new) as roll:
            # Its own side's dice come first, in case both sides threw the same.
            thrown = [[each.dice for each in (*old[at:], *old[:at])] for at in range(len(new))]
            sides = (
                side
                if at >= len(old) and isinstance(side.dice, Unthrown)
                else side.model_copy(update={"dice": same(side.dice, thrown[at])})
                for at, side in enumerate(new)
            )
            return roll.model_copy(update={"sides": tuple(sides)})
        case rolls.GroupRolled() as was_group, rolls.GroupRolled() as group:
            return group.model_copy(update={"sides": group_sides(group.sides, was_group, everyone=group.everyone)})
        case rolls.AspectInvoked(dice=Dice() as was), rolls.AspectInvoked(dice=Dice() as now):
            return ask.model_copy(update={"dice": same(now, [was])})
        case dilemma.DilemmaPosed() as posed, dilemma.DilemmaPosed(physical=False) as again if posed.suit == again.suit:
            return again.model_copy(
                update={"deck": again.deck or posed.deck, "gm_deck": again.gm_deck or posed.gm_deck}
            )
    return ask
