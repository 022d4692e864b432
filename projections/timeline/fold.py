"""Applies moves to the table. The fold never refuses, rolls, shuffles or reads the clock."""

from functools import cache

from events.errors import Damaged
from events.store.codec import Move
from projections.game.effects import fold
from projections.game.state import Table

# Looked up once for each type, since a replay folds every event of the journal.
_fold_of = cache(fold.dispatch)


def apply(table: Table, move: Move) -> None:
    table.move, events = move.number, move.events
    try:
        for event in events:
            _fold_of(type(event))(event, table)
    except (LookupError, ValueError):
        raise Damaged(0, f"Move {move.number}", "it does not fit the moves before it", move.number - 1) from None
    if not table.session.played and getattr(events[0], "is_play", False):
        table.session, table.cliffhanger = table.session._replace(played=True), False
