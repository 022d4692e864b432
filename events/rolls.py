"""The dice game: rolls and fate points."""

from typing import Annotated, Literal

from pydantic import Field

from events.base import AspectId, CharacterId, Event, Number, RollId, Value, Worded
from events.dice import Dice

# `session` deals the allowances and takes back what is left.
Holder = CharacterId | Literal["pool", "gm", "session"]
Reason = Literal["allowance", "reset", "retire", "invoke", "compel", "give"]


class Roller(Value):
    who: CharacterId
    dice: Dice
    aspects: tuple[AspectId, ...] = ()
    bonus: Number = 0


class RollMade(Worded):
    """One side against a difficulty, or two against each other."""

    command = "roll"

    type: Literal["roll_made"] = "roll_made"
    roll: RollId
    sides: Annotated[tuple[Roller, ...], Field(min_length=1, max_length=2)]
    difficulty: Number | None = None


class AspectInvoked(Worded):
    """Adds `bonus` to the total or, with `dice`, rerolls."""

    command = "invoke"

    type: Literal["aspect_invoked"] = "aspect_invoked"
    roll: RollId
    who: CharacterId
    aspect: AspectId
    bonus: Number = 0
    dice: Dice | None = None


class AspectCompelled(Worded):
    """`roll` is null in a compel of the story."""

    command = "compel"

    type: Literal["aspect_compelled"] = "aspect_compelled"
    roll: RollId | None
    who: CharacterId
    aspect: AspectId
    accepted: bool = True
    penalty: Number = 0


class OutcomeTold(Worded):
    command = "outcome"

    type: Literal["outcome_told"] = "outcome_told"
    roll: RollId


class RollClosed(Event):
    """A roll was closed as it stood, without an outcome."""

    type: Literal["roll_closed"] = "roll_closed"
    roll: RollId


class PointsGiven(Worded):
    command = "give"

    type: Literal["points_given"] = "points_given"
    source: Holder
    target: Holder
    points: Number


class PointsTransferred(Event):
    """The only event that changes a balance."""

    type: Literal["points_transferred"] = "points_transferred"
    source: Holder
    target: Holder
    points: int
    reason: Reason
