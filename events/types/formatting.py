"""What a writer marked in a passage. It is kept beside the words, which are never markup."""

from typing import Annotated, Literal

from pydantic import Field

from events import limits
from events.types.base import Value, Worded

Stress = Literal["bold", "italic", "crossed"]
_Place = Annotated[int, Field(ge=0, le=limits.WORDS)]


class Stressed(Value):
    """The characters from `start` up to `end`."""

    start: _Place
    end: _Place
    stresses: tuple[Stress, ...]


class Bullet(Value):
    """Makes a passage an item of a list, with a `number` if the list is numbered."""

    depth: Annotated[int, Field(ge=0, le=limits.DEPTH)] = 0
    number: Annotated[int, Field(ge=0, lt=10**9)] | None = None

    @property
    def sign(self) -> str:
        return "-" if self.number is None else f"{self.number}."


class Formatting(Value):
    stressed: tuple[Stressed, ...] = ()  # in order, and never overlapping
    bullet: Bullet | None = None
    opens_paragraph: bool = False  # it does not run on from the passage before it


# Most passages have none, and are stored without the field.
Formatted = Annotated[Formatting | None, Field(exclude_if=lambda formatting: formatting is None)]


class WordsOnly(Worded):
    """A move that is nothing but its words."""

    needs_text = True
    formatting: Formatted = None
