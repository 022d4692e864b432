"""An exact chance, in either game."""

from fractions import Fraction
from typing import NamedTuple


class Odds(NamedTuple):
    chance: Fraction | None
    exact: bool = True
    tie: Fraction = Fraction(0)
    style: Fraction | None = None  # of a success with style, where the rules have that
