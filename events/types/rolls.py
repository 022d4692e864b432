"""The dice game: rolls and fate points."""

from typing import Annotated, Literal

from pydantic import Field

from events.types.base import (
    IF_SET,
    UNDECIDED,
    AspectId,
    CharacterId,
    Event,
    MoveId,
    Name,
    Number,
    RollId,
    Value,
    Worded,
)
from events.types.dice import Handful, Throw

# `session` deals the allowances and takes back what is left. `gm_pool` is what NPCs spend.
# `gm` never runs out, and nor does `table`, which pays for compels where there is no GM.
Holder = CharacterId | Literal["pool", "gm", "gm_pool", "table", "session"]
Reason = Literal["allowance", "reset", "retire", "return", "invoke", "compel", "give", "owed", "scene"]


class StuntUsed(Value):
    stunt: MoveId  # that first gave it
    name: Name
    bonus: Number = 0


class Roller(Value):
    """`rating` and each stunt's `bonus` are as the sheet had them then."""

    who: CharacterId = UNDECIDED
    dice: Throw
    aspects: tuple[AspectId, ...] = ()
    bonus: Number = 0
    skill: Annotated[Name | None, IF_SET] = None
    rating: Annotated[Number | None, IF_SET] = None
    stunts: Annotated[tuple[StuntUsed, ...], IF_SET] = ()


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
    """Adds `bonus` to the total or, with `dice`, rerolls.

    That is for the invoker's own side, or the side that it `helps`, or the opposition of the side that it `hinders`.
    `boost` is the aspect's name if it is a boost, since the move then takes it away.
    """

    public = True
    type: Literal["aspect_invoked"] = "aspect_invoked"
    roll: RollId = UNDECIDED
    who: CharacterId
    aspect: AspectId
    bonus: Number = 0
    dice: Throw | None = None
    free: bool = False
    helps: Annotated[CharacterId | None, IF_SET] = None
    hinders: Annotated[CharacterId | None, IF_SET] = None
    boost: Annotated[str, IF_SET] = ""


class AspectCompelled(Worded):
    """`roll` is null in a compel of the story. `by` is the PC who proposed it, if the GM did not."""

    public = True
    type: Literal["aspect_compelled"] = "aspect_compelled"
    roll: RollId | None = UNDECIDED
    who: CharacterId
    aspect: AspectId
    accepted: bool = True
    penalty: Number = 0
    by: Annotated[CharacterId | None, IF_SET] = None


class OutcomeTold(Worded):
    """In a tie, `who` is the side that tells it, and the other may still tell theirs. Null is both.

    With `cost`, the side of `who`, by default the first, succeeds at a cost.
    """

    public = True
    type: Literal["outcome_told"] = "outcome_told"
    roll: RollId = UNDECIDED
    who: CharacterId | None = None
    cost: Annotated[bool, IF_SET] = False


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


class PointsOwed(Event):
    """A PC gets them when the conflict ends. An NPC's join the GM's pool when the next scene starts."""

    public = True
    type: Literal["points_owed"] = "points_owed"
    who: CharacterId
    points: int


class DiceThrown(Worded):
    """A throw outside the rules, for a random table or an oracle."""

    public = True
    type: Literal["dice_thrown"] = "dice_thrown"
    handfuls: Annotated[tuple[Handful, ...], Field(min_length=1)]
    plus: int = 0

    @property
    def total(self) -> int:
        return self.plus + sum(each.sign * sum(each.shown) for each in self.handfuls)
