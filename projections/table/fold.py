"""Apply moves to the table. The fold never refuses, rolls, shuffles or reads the clock."""

from events.codec import Move
from events.errors import Damaged
from projections.table import cast, dilemma, entries, rolls, secrets, story
from projections.table.state import Table

# Events that are not here, such as narration, leave the table as it is.
FOLDS = cast.FOLDS | story.FOLDS | rolls.FOLDS | dilemma.FOLDS | entries.FOLDS | secrets.FOLDS


def apply(table: Table, move: Move) -> None:
    table.move, events = move.number, move.events
    try:
        for event in events:
            if fold := FOLDS.get(type(event)):
                fold(table, event)
    except (LookupError, ValueError):
        raise Damaged(0, f"Move {move.number}", "it does not fit the moves before it", move.number - 1) from None
    if not table.session.played and getattr(events[0], "is_play", False):
        table.session, table.cliffhanger = table.session._replace(played=True), False
