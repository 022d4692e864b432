"""What moves mean beyond their own lines. After a merge, each must mean what it did in one of the two copies."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from events.store.codec import Move
from events.types import dilemma
from events.types.base import Event, roll_parts
from events.types.rolls import OutcomesTold, OutcomeTold
from events.types.secrets import SecretRevealed, disclosures
from events.types.tallies import Counted
from journal.commands.merge.renumbering import Numbering
from projections.game.effects import apply
from projections.game.state import Table
from projections.game.tallies import counter_named
from projections.timeline.timeline import Timeline


class Sense(NamedTuple):
    value: object
    subject: int  # the move whose change would change it: an outcome's roll, a reveal's secret
    problem: str  # says what is wrong if it has changed


def first_changed(
    before: Timeline, after: Timeline, slot: int, theirs: Timeline, numbering: Numbering
) -> tuple[int, Sense] | None:
    """Returns the first move from that slot on whose sense is neither what it was here nor what it is there."""
    was = _senses(before, slot) if slot <= before.head else {}
    changed = {move: now for move, now in _senses(after, slot).items() if now != was.get(move)}
    their_numbers = {here: number for number, here in numbering.moves.items() if here in changed}
    slots = filter(None, map(theirs.ancestry.slot_of, their_numbers.values()))
    there = _senses(theirs, min(slots), numbering.of) if their_numbers else {}
    for move, now in changed.items():
        if (other := there.get(their_numbers.get(move, 0))) is None or other.value != now.value:
            return move, now
    return None


def deals(events: Sequence[Event]) -> list[Event]:
    dealing = dilemma.CardsDrawn | dilemma.DeckShuffled | dilemma.DiscardsReshuffled
    return [event for event in events if isinstance(event, dealing)]


def _senses(
    timeline: Timeline, slot: int, renumbered: Callable[[Event], Event] = lambda same: same
) -> dict[int, Sense]:
    table, moves = timeline.since(slot)
    senses = {}
    for move in moves:
        if sense := _sense(table, move, renumbered):
            senses[move.number] = sense
        apply(table, move)
    return senses


def _sense(table: Table, move: Move, renumbered: Callable[[Event], Event]) -> Sense | None:
    """Returns the move's sense, if it has one. `table` is as it stood before the move."""
    match ask := move.events[0]:
        case OutcomeTold() | OutcomesTold() if ask.words:
            ids = ask.rolls if isinstance(ask, OutcomesTold) else (ask.roll,)
            told = ask.words, [table.rolls[id].result for id in ids]
            problem = "The outcome's words were told of another result than the roll would have."
            return Sense(told, roll_parts(ids[0])[0], problem)
        case Counted(how="set" | "drop"):
            were = (counter_named(table, owner.who, ask.name) for owner in ask.owners)
            replaced = [was.value if was and was.value != ask.amount else None for was in were]
            problem = "Setting or dropping that counter would wipe out what the other copy did to it."
            return Sense(replaced, move.number, problem)
        case SecretRevealed():
            shown = disclosures(map(renumbered, move.events[1:]))
            return Sense(
                shown, ask.secret, "The copies differ about that secret, so it would show what nobody revealed."
            )
        case dilemma.CardMove():
            game = table.in_play and (table.game.goal, len(table.game.layers))
            played = game, [type(event) for event in move.events], deals(move.events)
            return Sense(played, move.number, "A card move would meet another Problem, or have another effect.")
    return None
