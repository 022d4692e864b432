"""Which session a move belongs to, without folding the moves before it."""

from bisect import bisect_left

from events.codec import Move
from projections.sessions import Stretch


class Calendar:
    def __init__(self, stretch: Stretch) -> None:
        self._timeline = stretch.timeline
        self._numbers = list(stretch.today.sessions)
        self._starts = list(stretch.today.sessions.values())

    def session_of(self, move: Move) -> int:
        ancestry = self._timeline.ancestry
        begun = bisect_left(self._starts, move.slot, key=lambda start: ancestry.slot_of(start) or start)
        # Insertions can put a move in the same slot as a session's start, on either side of it.
        if begun < len(self._starts) and ancestry.slot_of(self._starts[begun]) == move.slot:
            numbers = [each.number for each in self._timeline.in_slot(move.slot)]
            begun += sum(number in self._starts for number in numbers[: numbers.index(move.number) + 1])
        return self._numbers[begun - 1]
