"""The dice game: rolls and fate points."""

from typing import Annotated, Literal

from pydantic import Field

from events.types.base import UNDECIDED, AspectId, CharacterId, Event, Name, Number, RollId, Value, Worded
from events.types.dice import Dice, Handful

# `session` deals the allowances and takes back what is left.
Holder = CharacterId | Literal["pool", "gm", "session"]
Reason = Literal["allowance", "reset", "retire", "return", "invoke", "compel", "give"]


class Roller(Value):
    who: CharacterId = UNDECIDED
    dice: Dice
    aspects: tuple[AspectId, ...] = ()
    bonus: Number = 0


class RollMade(Worded):
    """One side against a difficulty, or two against each other. A `newcomer` is an NPC who joins as the second."""

    public = True
    type: Literal["roll_made"] = "roll_made"
    roll: RollId = UNDECIDED
    sides: Annotated[tuple[Roller, ...], Field(min_length=1, max_length=2)]
    difficulty: Number | None = None
    newcomer: Name | None = None


class GroupRolled(Worded):
    """A roll against one difficulty for each of the `sides`. `everyone` says that they were every PC present."""

    public = True
    type: Literal["group_rolled"] = "group_rolled"
    sides: Annotated[tuple[Roller, ...], Field(min_length=1)]
    everyone: bool = True
    difficulty: Number


class RollAssisted(Worded):
    """`who` adds 1 to the side of `roller`."""

    public = True
    type: Literal["roll_assisted"] = "roll_assisted"
    roll: RollId = UNDECIDED
    who: CharacterId
    roller: CharacterId


class AspectInvoked(Worded):
    """Adds `bonus` to the total or, with `dice`, rerolls."""

    public = True
    type: Literal["aspect_invoked"] = "aspect_invoked"
    roll: RollId = UNDECIDED
    who: CharacterId
    aspect: AspectId
    bonus: Number = 0
    dice: Dice | None = None
    free: bool = False


class AspectCompelled(Worded):
    """`roll` is null in a compel of the story."""

    public = True
    type: Literal["aspect_compelled"] = "aspect_compelled"
    roll: RollId | None = UNDECIDED
    who: CharacterId
    aspect: AspectId
    accepted: bool = True
    penalty: Number = 0


class OutcomeTold(Worded):
    """In a tie, `who` is the side that tells it, and the other may still tell theirs. Null is both."""

    public = True
    type: Literal["outcome_told"] = "outcome_told"
    roll: RollId = UNDECIDED
    who: CharacterId | None = None


class OutcomesTold(Worded):
    """One passage for all the rolls that were open."""

    public = True
    type: Literal["outcomes_told"] = "outcomes_told"
    rolls: Annotated[tuple[RollId, ...], Field(min_length=1)]


class RollClosed(Event):
    """A roll was closed as it stood, without an outcome."""

    public = True
    type: Literal["roll_closed"] = "roll_closed"
    roll: RollId


class PointsGiven(Worded):
    public = True
    type: Literal["points_given"] = "points_given"
    source: Holder
    target: Holder
    points: Number


class PointsTransferred(Event):
    """The only event that changes a balance."""

    public = True
    type: Literal["points_transferred"] = "points_transferred"
    source: Holder
    target: Holder
    points: int
    reason: Reason


class DiceThrown(Worded):
    """A throw outside the rules, for a random table or an oracle."""

    public = True
    type: Literal["dice_thrown"] = "dice_thrown"
    handfuls: Annotated[tuple[Handful, ...], Field(min_length=1)]
    plus: int = 0

    @property
    def total(self) -> int:
        return self.plus + sum(each.sign * sum(each.shown) for each in self.handfuls)
