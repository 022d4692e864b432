"""Amend and strike. Each is a move of one event."""

from typing import Annotated, Literal

from pydantic import Field

from events.base import Event, Value
from events.catalog import GameEvent


class Revision(Value):
    """The events that stand in for an earlier move's own."""

    move: int
    events: Annotated[tuple[GameEvent, ...], Field(min_length=1)]


class Correction(Event):
    """`revisions` holds each move that came out differently when judged again, so no replay needs the rules."""

    target: int
    revisions: tuple[Revision, ...] = ()


class MoveAmended(Correction):
    type: Literal["move_amended"] = "move_amended"


class MoveStruck(Correction):
    type: Literal["move_struck"] = "move_struck"
