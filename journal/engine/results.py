"""The results that a correction changed: of each roll, and of any other game at each of its moves."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from events.store.codec import Move
from events.types import rolls
from events.types.base import roll_id, roll_parts
from journal.moves.hooks import state_after
from projections.table.state import Table
from projections.text.phrases import plain
from projections.topics.dice import Roll, rolls_of, score

_OF_A_ROLL = {rolls.RollMade, rolls.AspectInvoked, rolls.AspectCompelled, rolls.RollAssisted}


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
        """Compares an inserted move with the struck one whose line it is."""
        self._moved[new] = old

    def note(self, old: Table, was: Move | None, new: Table, now: Move | None) -> None:
        """Notes the results after a move of either story, or of both. A roll is read from both tables."""
        touched = set()
        for move, table, results in ((was, old, self._old), (now, new, self._new)):
            ask: Any = move and move.events[0]
            if type(ask) in _OF_A_ROLL:
                touched.add(ask.roll)
            elif move and type(ask) is rolls.GroupRolled:
                touched.update(roll_id(move.number, side.who) for side in ask.sides)
            elif move and (state := state_after(ask, table)):
                results[move.number] = _Result(state, state, state)
        for id in touched:
            before, after = rolls_of(old).kept.get(id), rolls_of(new).kept.get(id)
            # Most rolls are the same in both stories, and wording them would be a quarter of a long correction's time.
            if before == after and id not in self._old and id not in self._new:
                continue
            for roll, table, results in ((before, old, self._old), (after, new, self._new)):
                if roll:
                    results[id] = _result_of_roll(table, roll)
        if now and type(outcome := now.events[0]) is rolls.OutcomeTold and outcome.words:
            self._worded_outcomes[outcome.roll] = now.number
        elif now and type(outcome) is rolls.OutcomesTold and outcome.words:
            self._worded_outcomes |= dict.fromkeys(outcome.rolls, now.number)

    def changed(self) -> list[Changed]:
        changed = ((id, old, new) for id, old, new in self._pairs() if old.figures != new.figures)
        return [Changed(roll_parts(id)[0], old.text, new.text) for id, old, new in changed]

    def to_reword(self) -> list[tuple[int, int]]:
        """Returns each roll that turned, with the outcome whose words were written for the old result."""
        turned = {number for number, old, new in self._pairs() if old.verdict != new.verdict}
        told = self._worded_outcomes.items()
        return list(dict.fromkeys((roll_parts(roll)[0], outcome) for roll, outcome in told if roll in turned))

    def _pairs(self) -> Iterator[tuple[int, _Result, _Result]]:
        for number, new in self._new.items():
            if old := self._old.get(self._moved.get(number, number)):
                yield number, old, new


def _result_of_roll(table: Table, roll: Roll) -> _Result:
    figures = [side.total for side in roll.sides], roll.difficulty
    roller = f"{table.name(roll.sides[0].who)} " if roll_parts(roll.id)[1] else ""
    return _Result(figures, roll.result, roller + plain(score(table, roll)).removesuffix("."))
