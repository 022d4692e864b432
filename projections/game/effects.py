"""What events do: the fold and the sentence that each topic's file registers, and applying a move.

The fold never refuses, rolls, shuffles or reads the clock.
"""

from functools import cache, singledispatch

from events.errors import Damaged
from events.store.codec import Move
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


# Looked up once for each type, since a replay folds every event of the journal.
_fold_of = cache(fold.dispatch)


def apply(table: Table, move: Move) -> None:
    table.move, events = move.number, move.events
    try:
        for event in events:
            _fold_of(type(event))(event, table)
    except (LookupError, ValueError):
        raise Damaged(0, f"Move {move.number}", "it does not fit the moves before it") from None
    if not table.session.played and getattr(events[0], "is_play", False):
        table.session, table.cliffhanger = table.session._replace(played=True), False
