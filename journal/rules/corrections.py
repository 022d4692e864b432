"""Amend and strike: later moves are judged again by `decide`, on their recorded dice and cards."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

from events import dilemma, rolls
from events.base import Ask, Event
from events.codec import Move
from events.errors import Illegal, Refusal
from journal.rules.chance import Chance
from journal.rules.decide import decide
from projections.history.rolls import score
from projections.phrases import plain
from projections.table.fold import apply
from projections.table.state import Table


class Change(NamedTuple):
    """A result that a correction changed."""

    move: int
    before: str
    after: str


def rejudge(
    table: Table, target: Move, retyped: Ask | None, later: Iterable[Move], chance: Chance
) -> tuple[list[Move], list[Change]]:
    """`table` is as it stood before `target`, which is struck unless `retyped`.

    Returns the moves whose events differ now, and the results that do.
    """
    old, new = _Results(deepcopy(table)), _Results(table)
    revised = []
    old.play(target)
    if retyped:
        revised.append(Move(target.number, decide(table, retyped, chance.repeating(target.events))))
        new.play(revised[0])
    for move in later:
        old.play(move)
        if isinstance(ask := move.events[0], Ask):
            again = Move(move.number, _judge_again(table, move, ask, chance, target.number))
            if list(again.events) != list(move.events):
                revised.append(again)
            new.play(again)
    changes = [
        Change(number, old.results[number][1], text)
        for number, (result, text) in new.results.items()
        if number in old.results and old.results[number][0] != result
    ]
    return revised, changes


def _judge_again(table: Table, move: Move, ask: Ask, chance: Chance, target: int) -> list[Event]:
    try:
        events = decide(table, ask, chance.repeating(move.events))
        if list(_movements(events)) != list(_movements(move.events)):
            raise Illegal("It would move other fate points or cards.")
    except Refusal as refusal:
        raise Illegal(
            f"Move {move.number} depends on move {target}. {refusal.problem}",
            f"Amend or strike move {move.number} first, or go back with `restore` and play on from there.",
        ) from None
    return events


def _movements(events: Sequence[Event]) -> Iterator[object]:
    for event in events:
        match event:
            case rolls.PointsTransferred() if "session" not in (event.source, event.target):
                yield event
            case dilemma.CardsDrawn() | dilemma.DeckShuffled() | dilemma.DiscardsReshuffled():
                yield event
            case dilemma.CardsDiscarded():
                # By number, so that a card typed wrongly can be mended after its Problem was solved.
                yield len(event.cards)


class _Results:
    """Each roll's and each game's result, by the move that began it: a key to compare, and its wording."""

    def __init__(self, table: Table) -> None:
        self.results: dict[int, tuple[object, str]] = {}
        self._table = table

    def play(self, move: Move) -> None:
        table, ask = self._table, move.events[0]
        apply(table, move)
        if isinstance(ask, rolls.RollMade | rolls.AspectInvoked | rolls.AspectCompelled) and ask.roll:
            roll = table.rolls[ask.roll]
            totals = [side.total for side in roll.sides], roll.difficulty
            self.results[roll.id] = totals, plain(score(table, roll)).removesuffix(".")
        elif isinstance(ask, dilemma.CardMove):
            status = table.game.status
            self.results[move.number] = (
                status,
                f"the game is {'on' if status == 'playing' else status.replace('_', ' ')}",
            )
