"""How events change the table. A fold never refuses, rolls, shuffles or reads the clock."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from events.errors import Damaged
from events.store.codec import Move
from events.types.base import Event
from projections.table.state import Table

Fold = TypeVar("Fold", bound=Callable[[Any, Table], None])

_FOLDS: defaultdict[type[Event], list[Callable[[Any, Table], None]]] = defaultdict(list)


def folds(function: Fold) -> Fold:
    """Makes the function a fold of the events that its `event` is annotated with. Several topics may fold one."""
    annotation = function.__annotations__["event"]
    for kind in get_args(annotation) or [annotation]:
        _FOLDS[kind].append(function)
    return function


def has_fold(kind: type[Event]) -> bool:
    return bool(_FOLDS[kind])


def fold(event: Event, table: Table) -> None:
    for function in _FOLDS[type(event)]:
        function(event, table)


def apply(table: Table, move: Move) -> None:
    table.move, events = move.number, move.events
    try:
        for event in events:
            for function in _FOLDS[type(event)]:
                function(event, table)
    except (LookupError, ValueError):
        raise Damaged(0, f"Move {move.number}", "it does not fit the moves before it") from None
    if not table.session.played and getattr(events[0], "is_play", False):
        table.session, table.cliffhanger = table.session._replace(played=True), False
