"""The results that a correction changed: of each roll, and of the card game at each of its moves."""

from collections.abc import Iterator
from typing import NamedTuple

from events.store.codec import Move
from events.types import dilemma, rolls
from projections.game.rolls import score
from projections.game.state import Table
from projections.phrases import plain


class Changed(NamedTuple):
    move: int
    before: str
    after: str


class _Result(NamedTuple):
    figures: object
    verdict: str
    text: str


class Results:
    def __init__(self) -> None:
        self._old: dict[int, _Result] = {}
        self._new: dict[int, _Result] = {}
        self._worded_outcomes: dict[int, int] = {}
        self._moved: dict[int, int] = {}

    def moved(self, old: int, new: int) -> None:
        """Compare an inserted move with the struck one whose line it is."""
        self._moved[new] = old

    def note(self, old: Table, was: Move | None, new: Table, now: Move | None) -> None:
        """After a move of either story, or of both. A roll that one of them touched is read from both tables."""
        for move, table, results in ((was, old, self._old), (now, new, self._new)):
            match move and move.events[0]:
                case rolls.RollMade(roll=id) | rolls.AspectInvoked(roll=id) | rolls.AspectCompelled(roll=int(id)):
                    _read_roll(old, id, self._old)
                    _read_roll(new, id, self._new)
                case dilemma.CardMove() if move:
                    status = table.game.status
                    text = f"the game is {'on' if status == 'playing' else status.replace('_', ' ')}"
                    results[move.number] = _Result(status, status, text)
        if now and isinstance(outcome := now.events[0], rolls.OutcomeTold) and outcome.words:
            self._worded_outcomes[outcome.roll] = now.number

    def changed(self) -> list[Changed]:
        return [Changed(number, old.text, new.text) for number, old, new in self._pairs() if old.figures != new.figures]

    def to_reword(self) -> list[tuple[int, int]]:
        """Each roll that turned, with the outcome whose words were written for the old result."""
        turned = {number for number, old, new in self._pairs() if old.verdict != new.verdict}
        return [(roll, outcome) for roll, outcome in self._worded_outcomes.items() if roll in turned]

    def _pairs(self) -> Iterator[tuple[int, _Result, _Result]]:
        for number, new in self._new.items():
            if old := self._old.get(self._moved.get(number, number)):
                yield number, old, new


def _read_roll(table: Table, id: int, results: dict[int, _Result]) -> None:
    if roll := table.rolls.get(id):
        figures = [side.total for side in roll.sides], roll.difficulty
        results[id] = _Result(figures, roll.result, plain(score(table, roll)).removesuffix("."))
