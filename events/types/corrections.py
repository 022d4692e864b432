"""Amend, strike, insert and edit. Each is a move of one event."""

from typing import Annotated, Literal

from pydantic import Field

from events.types.base import IF_SET, Event, Value
from events.types.catalog import GameEvent


class Revision(Value):
    """The events that stand in for an earlier move's own, or those of an inserted move."""

    move: int
    events: Annotated[tuple[GameEvent, ...], Field(min_length=1)]


class Insertion(Value):
    """`move` stands just `after` another. `slot` is the nearest move before it that was not itself inserted.

    `author` is the seat that made it, where a merge brings the moves of several seats in one record.
    """

    move: int
    after: int
    slot: int
    author: str | None = None


class AppliedLine(Value):
    """A line of an edit file that was changed or added, and the move that it made. The text is kept as checksums."""

    move: int
    after: int | None  # for an added line, the numbered line above it, or 0 at the top
    text: str
    without_words: str
    dice: int  # how many throws it shows


class Applied(Value):
    """An edit file as it was applied, so that applying it again does only what is new in it."""

    header: str
    file: str
    lines: tuple[AppliedLine, ...]


class Correction(Event):
    """`revisions` holds each move that came out differently when judged again, so no replay needs the rules.

    From the move `settled` on, the table is what it was before the correction. Null says that the change lasts.
    With `is_private`, it touches a whisper, a note or a secret, so only the GM is shown who made it.
    """

    target: int
    revisions: tuple[Revision, ...] = ()
    settled: int | None = None
    applied: Applied | None = None
    is_private: Annotated[bool, IF_SET] = False

    @property
    def amendments(self) -> tuple[int, ...]:
        return ()

    @property
    def strikes(self) -> tuple[int, ...]:
        return ()

    @property
    def insertions(self) -> tuple[Insertion, ...]:
        return ()


class MoveAmended(Correction):
    type: Literal["move_amended"] = "move_amended"

    @property
    def amendments(self) -> tuple[int, ...]:
        return (self.target,)


class MoveStruck(Correction):
    type: Literal["move_struck"] = "move_struck"

    @property
    def strikes(self) -> tuple[int, ...]:
        return (self.target,)


class MoveInserted(Correction):
    """The inserted move has this record's own number, and follows `target`."""

    type: Literal["move_inserted"] = "move_inserted"
    inserted: Insertion

    @property
    def insertions(self) -> tuple[Insertion, ...]:
        return (self.inserted,)


class MovesEdited(Correction):
    """Several changes as one, from `target` on. The inserted moves have the numbers just below this record's."""

    type: Literal["moves_edited"] = "moves_edited"
    amended: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()
    inserted: tuple[Insertion, ...] = ()

    @property
    def amendments(self) -> tuple[int, ...]:
        return self.amended

    @property
    def strikes(self) -> tuple[int, ...]:
        return self.struck

    @property
    def insertions(self) -> tuple[Insertion, ...]:
        return self.inserted
