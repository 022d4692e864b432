"""The two things that an event does. Each topic's file registers them for its own events."""

from functools import singledispatch

from events.types.base import Event
from projections.game.state import Table
from projections.phrases import Phrase


@singledispatch
def fold(event: Event, table: Table) -> None:
    """Changes the table as the event says. By default, as for narration, nothing changes."""


@singledispatch
def sentence(event: Event, table: Table) -> Phrase:
    """Returns the event in words, given the table after it. By default it has none."""
    return ()
