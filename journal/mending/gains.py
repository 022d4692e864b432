"""What another copy gained since it parted from this one."""

from collections.abc import Callable, Collection
from itertools import takewhile
from typing import NamedTuple

from events.base import Ask
from events.errors import Invalid, Refusal
from events.record import Record
from journal.mending.copies import Copy, Version, marks_of
from journal.mending.renumbering import meaning, named_by, renumbered


class Gain(NamedTuple):
    """A new move, or a new version of a shared one."""

    move: int  # the other copy's number
    is_new: bool
    version: Version
    record: Record  # the one whose author and time it has
    corrections: tuple[str, ...]

    @property
    def named(self) -> int:
        """The number to give to --skip."""
        return self.move if self.is_new else self.record.head


class Gains:
    def __init__(self, ours: Copy, theirs: Copy, skipped: Collection[int]) -> None:
        if ours.log[0].checksum != theirs.log[0].checksum:
            raise Invalid(
                f"{theirs.timeline.store.path} is another campaign, not a copy of this one.",
                "Only journals that began with the same `new` can be merged.",
            )
        self._ours, self._theirs, self._skipped = ours, theirs, skipped
        here = {mark: number for number, mark in ours.marks.items()}
        # From the other copy's numbers to this one's. The merge adds each move that it brings.
        self.numbers = {number: here[mark] for number, mark in theirs.marks.items() if mark in here}
        self.story = list(theirs.story())
        self._declined = self._undone_here()
        self._settled = ours.known | self._declined
        self.left_out: set[int] = set()

    def translated(self, ask: Ask) -> Ask:
        """What is not here gets a number that no move has."""
        return renumbered(ask, lambda number: self.numbers.get(number, -number))

    def new_moves(self) -> tuple[list[Gain], list[Gain]]:
        """Those that were inserted among moves that are here, and those that go on top. Both in the story's order."""
        in_place: list[Gain] = []
        on_top: dict[int, Gain] = {}
        follows_ours = True
        for number in self.story:
            if number in self.numbers:
                follows_ours = True
            elif self._theirs.marks[number] not in self._declined and (gain := self._new_move(number)):
                assert gain.version.ask
                fits = self._theirs.is_inserted(number) and named_by(gain.version.ask).isdisjoint(on_top)
                if follows_ours := follows_ours and fits:
                    in_place.append(gain)
                else:
                    on_top[number] = gain
        return in_place, list(on_top.values())

    def corrections(self, conflict: Callable[[Gain], Refusal]) -> list[Gain]:
        shared = filter(self._theirs.may_be_corrected, list(self.numbers))
        return [gain for number in shared if (gain := self._correction(number, conflict))]

    def undone_there(self) -> list[int]:
        """This copy's numbers for moves that the other once had on its line."""
        line = {record.seq for record in self._theirs.line}
        undone = {mark for each in self._theirs.log if each.move and each.seq not in line for mark in marks_of(each)}
        undone -= self._theirs.known
        return [record.head for record in self._ours.line if undone and marks_of(record)[0] in undone]

    def declined(self) -> list[int]:
        """The other copy's numbers for moves that stand there, and that this one took back."""
        return [record.head for record in self._theirs.line if self._declined and marks_of(record)[0] in self._declined]

    def _undone_here(self) -> set[str]:
        """What this copy shared or made, and took back. A merge that was taken back may be made again."""
        ours, pairs = self._ours, zip(self._ours.log, self._theirs.log, strict=False)
        *_, (parting, _) = takewhile(lambda pair: pair[0].checksum == pair[1].checksum, pairs)
        own = [record for record in ours.log[parting.seq :] if record.move and not record.origin]
        line = {record.seq for record in ours.line}
        undone = (record for record in (*ours.line_to(parting.head), *own) if record.seq not in line)
        return {mark for record in undone for mark in marks_of(record)} - ours.known

    def _is_skipped(self, *numbers: int) -> bool:
        self.left_out.update(skipped := [number for number in numbers if number in self._skipped])
        return bool(skipped)

    def _new_move(self, number: int) -> Gain | None:
        versions = self._theirs.versions(number)
        if self._is_skipped(number, versions[0].record.head):
            return None
        standing = versions[-1]._replace(events=self._theirs.standing(number).events)
        return Gain(number, True, standing, versions[0].record, _corrections(versions))

    def _correction(self, number: int, conflict: Callable[[Gain], Refusal]) -> Gain | None:
        theirs = self._theirs.versions(number)
        news = [each for each in theirs if not self._settled.issuperset(each.corrections)]
        if not (news := [each for each in news if not self._is_skipped(number, each.record.head)]):
            return None
        ours = self._ours.versions(self.numbers[number])
        gain = Gain(number, False, news[-1], news[-1].record, _corrections(news))
        our_asks = [meaning(each.ask) for each in ours]
        their_asks = [meaning(each.ask and self.translated(each.ask)) for each in (*theirs, gain.version)]
        if their_asks[-1] == our_asks[-1]:
            return None
        if ours[-1].ask and (self._theirs.known.issuperset(_corrections(ours)) or our_asks[-1] in their_asks):
            return gain
        if their_asks[-1] in our_asks:
            return None
        raise conflict(gain)


def _corrections(versions: list[Version]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mark for each in versions for mark in each.corrections))
