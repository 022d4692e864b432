"""Character sheets, and the conflicts that mark them."""

from typing import Annotated, Literal

from pydantic import Field

from events import limits
from events.types.base import UNDECIDED, Ask, CharacterId, MoveId, Name, Number, RollId, Value, Worded
from events.types.cast import Aspect

Severity = Literal["mild", "moderate", "severe", "extreme"]
ABSORBS: dict[Severity, int] = {"mild": 2, "moderate": 4, "severe": 6, "extreme": 8}
Boxes = Annotated[int, Field(ge=0, le=limits.BOXES)]
Shifts = Annotated[int, Field(ge=0, le=100 * limits.NUMBER)]


class Rating(Value):
    skill: Name
    rating: Number = 0


class SheetChanged(Ask):
    """Rates skills or, with `drop`, takes them off. A null number stays as it was."""

    is_play = False
    public = True
    is_on_sheet = True
    type: Literal["sheet_changed"] = "sheet_changed"
    who: CharacterId
    ratings: tuple[Rating, ...] = ()
    drop: bool = False
    refresh: Annotated[int, Field(ge=0, le=limits.NUMBER)] | None = None
    stress: Boxes | None = None
    mental: Boxes | None = None
    consequences: Boxes | None = None


class StuntChanged(Worded):
    """Gives a stunt, changes the one of that name, or drops it. Its words say what it does."""

    is_play = False
    public = True
    is_on_sheet = True
    type: Literal["stunt_changed"] = "stunt_changed"
    stunt: MoveId = UNDECIDED
    who: CharacterId
    name: Name
    bonus: Number | None = None
    drop: bool = False


class Consequence(Aspect):
    severity: Severity


class HitTaken(Worded):
    """A hit of the `stated` shifts or, without those, of the `shifts` by which `who` lost the `roll`, and any `more`.

    `boxes` are the places on the track that it marks, from 0.
    """

    public = True
    type: Literal["hit_taken"] = "hit_taken"
    who: CharacterId
    stated: Shifts | None = None
    more: Number = 0
    roll: RollId | None = UNDECIDED
    mental: bool = False
    consequences: tuple[Consequence, ...] = ()
    out: bool = False
    shifts: Shifts = 0
    boxes: tuple[Boxes, ...] = ()

    @property
    def aspects(self) -> tuple[Aspect, ...]:
        return self.consequences

    @property
    def stress(self) -> int:
        """The shifts that its consequences leave."""
        return max(0, self.shifts - sum(ABSORBS[each.severity] for each in self.consequences))


class Conceded(Worded):
    public = True
    type: Literal["conceded"] = "conceded"
    who: CharacterId


class TurnTaken(Ask):
    public = True
    type: Literal["turn_taken"] = "turn_taken"
    who: CharacterId


class ConflictEnded(Ask):
    public = True
    type: Literal["conflict_ended"] = "conflict_ended"
