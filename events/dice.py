"""Four Fudge dice."""

from typing import Annotated

from pydantic import Field

from events.base import Value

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
