"""Four Fudge dice, and handfuls of any others."""

from typing import Annotated, Literal

from pydantic import Field

from events import limits
from events.types.base import Number, Value

FACES = {"-": -1, "0": 0, "+": 1}
# How many of the 81 throws give each total.
CURVE = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))
THROWS = 81


class Dice(Value):
    """`faces` is null when only the total was called out."""

    faces: Annotated[str, Field(pattern=r"^[-0+]{4}$")] | None
    total: Annotated[int, Field(ge=-4, le=4)]
    typed: bool

    @classmethod
    def showing(cls, faces: str, *, typed: bool) -> "Dice":
        return cls(faces=faces, total=sum(FACES[face] for face in faces), typed=typed)


class Unthrown(Dice):
    """In an ask, dice that `decide` is to throw. A table that types its dice must have `asked` for that."""

    faces: None = None
    total: int = 0
    typed: bool = False
    asked: bool = False


class Total(Value):
    """A side's total as it was called out, in place of its dice. Whatever they named is in it already."""

    reported: Number

    @property
    def total(self) -> int:
        return self.reported

    @property
    def faces(self) -> None:
        return None

    @property
    def typed(self) -> bool:
        return True


Throw = Dice | Total


class Handful(Value):
    """Dice of one kind, such as the 2d6 of 2d6+1. Null `sides` are Fudge dice."""

    sign: Literal[1, -1] = 1
    count: Annotated[int, Field(ge=1, le=limits.DICE)]
    sides: Annotated[int, Field(ge=1, le=limits.SIDES)] | None
    shown: tuple[int, ...] = ()
