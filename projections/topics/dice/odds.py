"""A roll's exact chances."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import product

from events.types.dice import CURVE, THROWS, Total
from projections.table.odds import Odds
from projections.text.phrases import percent
from projections.topics.dice.state import INVOKE_BONUS, Roll, Side, result_of


def roll_odds(margin: int, throws: Iterable[int], *, can_tie: bool) -> Odds:
    """Returns a roll's odds.

    `margin` is the first side's lead before the throws still to come, which are +1 for its own and -1 for the other's.
    """
    signs = list(throws)
    results: Counter[str] = Counter()
    for totals in product(CURVE, repeat=len(signs)):
        ways, lead = 1, margin
        for sign, total in zip(signs, totals, strict=True):
            ways, lead = ways * CURVE[total], lead + sign * total
        results[result_of(lead, can_tie=can_tie)] += ways
    every = THROWS ** len(signs)
    return Odds(Fraction(results["success"], every), tie=Fraction(results["tie"], every))


def prospects(roll: Roll, side: Side) -> str:
    can_tie, lead = roll.can_tie, roll.lead_of(side)
    short = can_tie - lead
    if short <= INVOKE_BONUS:
        bonus = "+2 would turn it"
    else:
        bonus = "+2 would tie it" if can_tie and lead + INVOKE_BONUS == 0 else "+2 would not be enough"
    if isinstance(side.throws[-1], Total):
        return bonus
    chance = roll_odds(lead - side.throws[-1].total, [1], can_tie=can_tie).chance
    return f"{bonus}; " + (f"a reroll's chance is {percent(float(chance))}" if chance else "a reroll cannot turn it")
