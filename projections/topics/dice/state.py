"""The dice game's part of the table: the rolls that a move can still reach."""

from dataclasses import dataclass
from typing import Literal

from events.types.base import CharacterId, RollId
from events.types.dice import Dice
from projections.table.state import Part, in_the_open

ASPECT_BONUS = 1
ASSIST_BONUS = 1
INVOKE_BONUS = 2

Result = Literal["success", "failure", "tie"]


@dataclass(slots=True)
class Modifier:
    why: Literal["aspect", "bonus", "invoked", "compelled", "assisted"]
    amount: int
    aspect: str = ""  # for an assist, the helper's name


@dataclass(slots=True)
class Side:
    who: CharacterId
    throws: list[Dice]  # the last one stands
    modifiers: list[Modifier]
    helpers: tuple[CharacterId, ...] = ()

    @property
    def modifier(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def total(self) -> int:
        return self.throws[-1].total + self.modifier


@dataclass(slots=True)
class Roll:
    id: RollId
    sides: list[Side]
    difficulty: int | None
    open: bool = True
    told: bool = False  # it has an outcome, although in a tie the other side may still tell theirs

    @property
    def margin(self) -> int:
        """How far the first side is ahead."""
        return self.sides[0].total - (self.sides[1].total if self.difficulty is None else self.difficulty)

    @property
    def result(self) -> Result:
        return result_of(self.margin, opposed=self.difficulty is None)

    def lead_of(self, side: Side) -> int:
        return self.margin if side is self.sides[0] else -self.margin

    def result_for(self, side: Side) -> Result:
        return result_of(self.lead_of(side), opposed=self.difficulty is None)

    def copy(self) -> "Roll":
        sides = [Side(side.who, list(side.throws), list(side.modifiers), side.helpers) for side in self.sides]
        return Roll(self.id, sides, self.difficulty, self.open, self.told)

    def side(self, who: CharacterId) -> Side | None:
        return next((side for side in self.sides if side.who == who), None)

    def side_with(self, who: CharacterId) -> Side | None:
        """Returns the side that the character rolls for or assists."""
        return next((side for side in self.sides if side.who == who or who in side.helpers), None)


def result_of(margin: int, *, opposed: bool) -> Result:
    if margin == 0 and opposed:
        return "tie"
    return "success" if margin >= 0 else "failure"


@dataclass
class Rolls:
    # The open rolls, the latest, those in `untold`, and any that closed since the latest was made.
    kept: dict[RollId, Roll]
    # Each character's latest roll of this scene, open or closed, until its outcome is told.
    untold: dict[CharacterId, RollId]
    latest: RollId | None = None

    def __getitem__(self, id: RollId) -> Roll:
        return self.kept[id]

    @property
    def open(self) -> list[Roll]:
        return [roll for roll in self.kept.values() if roll.open]

    def open_of(self, who: CharacterId) -> Roll | None:
        return next((roll for roll in self.open if roll.side(who)), None)

    def untold_of(self, who: CharacterId) -> Roll | None:
        """Returns the roll that the character's invoke, compel or outcome would apply to."""
        return self.kept[self.untold[who]] if who in self.untold else None

    def invoking_in(self, who: CharacterId) -> Roll | None:
        """Returns the roll that their invoke reaches: their open one, else one that they assist, else their last."""
        assisted = (roll for roll in reversed(self.open) if roll.side_with(who))
        return self.open_of(who) or next(assisted, None) or self.untold_of(who)

    def forget(self) -> None:
        """Drops the rolls that no move can reach and no view shows any more."""
        wanted = {self.latest, *self.untold.values()}
        self.kept = {id: roll for id, roll in self.kept.items() if roll.open or id in wanted}

    def copy(self) -> "Rolls":
        return Rolls({id: roll.copy() for id, roll in self.kept.items()}, dict(self.untold), self.latest)


rolls_of = Part("rolls", Rolls, lambda: Rolls({}, {}), seen_by=in_the_open, copy=Rolls.copy).of
