"""The dice game's part of the table: the rolls that a move can still reach."""

from dataclasses import dataclass, field, replace
from typing import Literal

from events.types import rolls
from events.types.base import AspectId, CharacterId, RollId
from events.types.dice import Throw, Total
from projections.table.state import Part, Table, in_the_open

ASPECT_BONUS = 1
ASSIST_BONUS = 1
INVOKE_BONUS = 2
STYLE = 3  # shifts

Result = Literal["success", "failure", "tie"]


@dataclass(slots=True)
class Modifier:
    why: Literal["skill", "stunt", "aspect", "bonus", "invoked", "compelled", "assisted"]
    amount: int
    aspect: str = ""  # or the name of the skill, the stunt or the helper
    paid_for: AspectId | None = None  # the aspect of an invoke that was not free


@dataclass(slots=True)
class Side:
    who: CharacterId
    throws: list[Throw]  # the last one stands
    modifiers: list[Modifier]
    helpers: tuple[CharacterId, ...] = ()

    @property
    def skill(self) -> str | None:
        return next((modifier.aspect for modifier in self.modifiers if modifier.why == "skill"), None)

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
    difficulty: int | None  # with what invokes have added
    counts_shifts: bool = False  # a tie against a difficulty is then no success, and there is style
    open: bool = True
    told: bool = False  # it has an outcome, although in a tie the other side may still tell theirs
    raised_by: tuple[Modifier, ...] = ()  # the invokes that added to its difficulty
    is_hit: bool = False  # the loser has taken its hit, so it can no longer change
    at_a_cost: CharacterId | None = None  # whose side was told to succeed all the same

    @property
    def margin(self) -> int:
        """How far the first side is ahead."""
        return self.sides[0].total - (self.sides[1].total if self.difficulty is None else self.difficulty)

    @property
    def can_tie(self) -> bool:
        return self.counts_shifts or self.difficulty is None

    @property
    def result(self) -> Result:
        return result_of(self.margin, can_tie=self.can_tie)

    @property
    def has_style(self) -> bool:
        return any(self.lead_of(side) >= STYLE for side in self.sides)

    @property
    def style(self) -> str:
        """What follows the word for its winner's success."""
        return " with style" if self.counts_shifts and self.has_style else ""

    def lead_of(self, side: Side) -> int:
        return self.margin if side is self.sides[0] else -self.margin

    def result_for(self, side: Side) -> Result:
        return result_of(self.lead_of(side), can_tie=self.can_tie)

    def copy(self) -> "Roll":
        sides = [Side(side.who, list(side.throws), list(side.modifiers), side.helpers) for side in self.sides]
        return Roll(
            self.id,
            sides,
            self.difficulty,
            self.counts_shifts,
            self.open,
            self.told,
            self.raised_by,
            self.is_hit,
            self.at_a_cost,
        )

    def gaining(self, invoke: rolls.AspectInvoked) -> Side | None:
        """Returns the side that the invoke is for, or None if it adds to the difficulty."""
        named = self.side_with(invoke.hinders or invoke.helps or invoke.who)
        if named is None:
            raise KeyError(invoke.who)
        return next((side for side in self.sides if side is not named), None) if invoke.hinders else named

    def side(self, who: CharacterId) -> Side | None:
        return next((side for side in self.sides if side.who == who), None)

    def side_with(self, who: CharacterId) -> Side | None:
        """Returns the side that the character rolls for or assists."""
        return next((side for side in self.sides if side.who == who or who in side.helpers), None)


def result_of(margin: int, *, can_tie: bool) -> Result:
    if margin == 0 and can_tie:
        return "tie"
    return "success" if margin >= 0 else "failure"


def side_of(roller: rolls.Roller, table: Table) -> Side:
    """Returns a side as it is first rolled. A total that was called out has all that they named in it already."""
    named = [Modifier("skill", roller.rating or 0, roller.skill)] if roller.skill else []
    named += (Modifier("stunt", stunt.bonus, stunt.name) for stunt in roller.stunts)
    named += (Modifier("aspect", ASPECT_BONUS, table.aspects_of(roller.who)[id]) for id in roller.aspects)
    if isinstance(roller.dice, Total):
        named = [replace(modifier, amount=0) for modifier in named]
    return Side(roller.who, [roller.dice], named + ([Modifier("bonus", roller.bonus)] if roller.bonus else []))


@dataclass
class Rolls:
    # The open rolls, the latest, those in `untold` or `last`, and any that closed since the latest was made.
    kept: dict[RollId, Roll]
    # Each character's latest roll of this scene, open or closed, until its outcome is told.
    untold: dict[CharacterId, RollId]
    latest: RollId | None = None
    # Where hits are taken, each character's latest roll of this scene, told or not.
    last: dict[CharacterId, RollId] = field(default_factory=lambda: {})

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

    def lost_by(self, who: CharacterId) -> Roll | None:
        """Returns their latest roll if they lost it, and have not taken its hit."""
        roll = self.kept.get(self.last.get(who, 0))
        side = roll and roll.side(who)
        return roll if roll and side and not roll.is_hit and roll.lead_of(side) < 0 else None

    def add(self, roll: Roll) -> None:
        self.kept[roll.id], self.latest = roll, roll.id
        for side in roll.sides:
            self.untold[side.who] = roll.id
            if roll.counts_shifts:
                self.last[side.who] = roll.id

    def forget(self) -> None:
        """Drops the rolls that no move can reach and no view shows any more."""
        wanted = {self.latest, *self.untold.values(), *self.last.values()}
        self.kept = {id: roll for id, roll in self.kept.items() if roll.open or id in wanted}

    def copy(self) -> "Rolls":
        return Rolls(
            {id: roll.copy() for id, roll in self.kept.items()}, dict(self.untold), self.latest, dict(self.last)
        )


rolls_of = Part("rolls", Rolls, lambda: Rolls({}, {}), seen_by=in_the_open, copy=Rolls.copy).of
