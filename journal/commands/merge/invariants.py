"""Finds where a merge would change a narrated roll's result, what a reveal shows, or a card's effect."""

from collections.abc import Callable

from events.store.codec import Move, ask_in
from events.types.base import Event
from events.types.secrets import SecretRevealed, disclosures
from journal.commands.merge.renumbering import Numbering
from journal.moves.hooks import Invariant, invariant
from projections.table.folding import apply
from projections.table.state import Table
from projections.timeline.timeline import Timeline


def first_changed(
    before: Timeline, after: Timeline, slot: int, theirs: Timeline, numbering: Numbering
) -> tuple[int, Invariant] | None:
    """Returns the first move from that slot on whose invariant is neither what it was here nor what it is there."""
    was = _invariants(before, slot) if slot <= before.head else {}
    changed = {move: now for move, now in _invariants(after, slot).items() if now != was.get(move)}
    their_numbers = {here: number for number, here in numbering.moves.items() if here in changed}
    slots = filter(None, map(theirs.ancestry.slot_of, their_numbers.values()))
    there = _invariants(theirs, min(slots), numbering.of) if their_numbers else {}
    for move, now in changed.items():
        if (other := there.get(their_numbers.get(move, 0))) is None or other.value != now.value:
            return move, now
    return None


def _invariants(
    timeline: Timeline, slot: int, renumbered: Callable[[Event], Event] = lambda same: same
) -> dict[int, Invariant]:
    table, moves = timeline.since(slot)
    invariants = {}
    for move in moves:
        if found := _invariant(table, move, renumbered):
            invariants[move.number] = found
        apply(table, move)
    return invariants


def _invariant(table: Table, move: Move, renumbered: Callable[[Event], Event]) -> Invariant | None:
    """`table` is as it stood before the move."""
    ask = ask_in(move.events)
    if isinstance(ask, SecretRevealed):
        shown = disclosures(map(renumbered, move.events[1:]))
        return Invariant(
            shown, ask.secret, "The copies differ about that secret, so it would show what nobody revealed."
        )
    return invariant(ask, move, table) if ask else None
