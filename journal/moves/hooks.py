"""What the engine and the replies ask of a game about its own moves. A game's folder registers its answers."""

from collections.abc import Callable, Iterator, Sequence
from functools import singledispatch
from typing import NamedTuple

from events.store.codec import Move
from events.types.base import Ask, Event
from journal.syntax.arguments import Offer
from projections.table.state import Table
from projections.text.phrases import Phrase

Cues = tuple[list[Phrase], list[str]]  # phrases to read, and moves to type
OffersOf = Callable[..., list[Offer]]  # given some commands, the seat's offers of them


class Game:
    """A game that keeps the table waiting between its moves. Each method is given the table as a viewer sees it."""

    key: str  # of its state in what a page saw
    opening: tuple[str, ...] = ()  # lines that are suggested after `new`
    # Its moves that mean something else once its `state` has changed, and what a page is then told.
    depending: tuple[str, ...]
    if_changed: str

    def state(self, table: Table) -> object:
        raise NotImplementedError

    def waiting(self, table: Table, offers: OffersOf) -> Cues | None:
        """Returns the cues for what it waits for, if it does."""
        raise NotImplementedError

    def status(self, table: Table) -> list[str]:
        """Returns its items for the bar under the prompt."""
        raise NotImplementedError


class Invariant(NamedTuple):
    """What a move means beyond its own line. After a merge it must be what it was in one of the two copies."""

    value: object
    subject: int  # the move whose change would change it: an outcome's roll, a reveal's secret
    problem: str  # says what is wrong if it has changed


@singledispatch
def cues(event: Event, table: Table, offers: OffersOf) -> Cues:
    """Returns what follows the account of the move that begins with that event."""
    return [], []


@singledispatch
def oversights(event: Event, table: Table) -> Iterator[str]:
    """Yields what the move's maker may have missed. Unlike its cues, these are always said."""
    yield from ()


@singledispatch
def advice_on(ask: Ask) -> str:
    """Returns a notice for a person who has just made the move. A script gets none."""
    return ""


@singledispatch
def stake(event: Event) -> object:
    """Returns what a correction of an earlier move must leave as it is, or None."""
    return event if event.is_dealt else None


@singledispatch
def state_after(ask: Ask, table: Table) -> str:
    """Returns how its game stands after the move, if a correction should report that it has changed."""
    return ""


@singledispatch
def invariant(ask: Ask, move: Move, table: Table) -> Invariant | None:
    """`table` is as it stood before the move."""
    return None


@singledispatch
def guesses_hidden(ask: Ask, table: Table) -> bool:
    """True if to judge the ask would tell something that the table cannot see."""
    return False


@singledispatch
def with_chance_of(ask: Ask, earlier: Ask, *, keeps_dice: bool = False) -> Ask:
    """Returns a retyped ask with what its line cannot say, such as that fatelog rolled its dice.

    With `keeps_dice`, dice that the line leaves out stay as they fell.
    """
    return ask


@singledispatch
def chance_in(event: Event) -> str:
    """Returns what the pages call a move in which chance had a part, when they say that it was taken back."""
    return ""


@singledispatch
def if_undone(ask: Ask, events: Sequence[Event], table_after: Callable[[], Table]) -> str:
    """Returns a warning, if to undo the move would hide something that was seen."""
    return ""
