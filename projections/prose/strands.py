"""What each topic adds to the recap and to `previously`. A topic's `telling.py` registers its events here."""

from collections.abc import Iterable
from enum import IntEnum
from functools import singledispatch

from events.types.base import Event
from projections.prose.narrator import Narrator
from projections.prose.voice import Voice
from projections.table.audience import Frame
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.text.phrases import Phrase


class Rank(IntEnum):
    """A passage's priority when not all fit. The lowest goes in first."""

    CLOSING = 0
    STAR = 1
    LASTING = 2  # a death or a price
    OPEN = 3  # threads, clocks and whatever else is unfinished
    SETTING = 4  # the titles of the campaign and the scenes
    TURN = 5  # what was revealed, promised or settled
    OUTCOME = 6
    NARRATION = 7
    KEPT = 8  # items and counters
    REST = 9


class Order(IntEnum):
    """Where a line comes among those that say how things stand."""

    PEOPLE = 0
    PARTY = 1
    CLOCKS = 2
    GAMES = 3
    THREADS = 4
    ROLLS = 5


class Strand:
    """What one topic keeps in mind while a story is told."""

    def __init__(self, voice: Voice) -> None:
        self.voice = voice

    def catch_up(self, table: Table) -> None:
        """Learns the table where the recap starts."""

    def begin(self, narrator: Narrator) -> None:
        """Starts a session."""

    def notice(self, frame: Frame) -> None:
        """Sees each move, of any topic, before it is told."""

    def finish(self) -> None:
        """Ends a session's telling."""

    def belongings(self, entry: Entry) -> list[Phrase]:
        """Returns what a character has, for their line of "Where things stand"."""
        return []

    def standing(self, table: Table) -> Iterable[tuple[Order, Phrase]]:
        """Returns its lines of "Where things stand"."""
        return ()

    def unfinished(self, table: Table) -> Iterable[tuple[Rank, Order, Phrase]]:
        """Returns what `previously` says that the session left open."""
        return ()


@singledispatch
def rank_of(event: Event, frame: Frame) -> Rank:
    """Returns how much the move that begins with that event matters to `previously`."""
    return Rank.NARRATION
