"""What another copy gained since it parted from this one, less what this one has declined."""

from collections.abc import Callable, Collection
from itertools import takewhile
from typing import NamedTuple

from events.errors import Illegal, Invalid, Refusal
from events.store.codec import decode
from events.store.marks import marks_of
from events.store.record import Record
from events.types.base import Ask
from events.types.corrections import Correction
from events.types.secrets import SecretRevealed
from journal.commands.history_replies import account_of
from journal.commands.merge.copies import Copy, Remembered, Version
from journal.commands.merge.renumbering import Numbering, meaning
from projections.table.seats import Seat
from projections.text.phrases import plain


class Gain(NamedTuple):
    """A new move, or a new version of a shared one."""

    move: int  # the other copy's number
    is_new: bool
    version: Version
    record: Record  # the record that gives it its author and time
    corrections: tuple[str, ...]

    @property
    def named(self) -> int:
        """The number to give to --skip."""
        return self.move if self.is_new else self.record.head

    @property
    def ask(self) -> Ask:
        """The ask of a gain that is no strike."""
        assert self.version.ask
        return self.version.ask


class Gains:
    def __init__(self, ours: Copy, theirs: Copy, skip: Collection[int], take: Collection[int]) -> None:
        if ours.log[0].checksum != theirs.log[0].checksum:
            raise Invalid(
                f"{theirs.timeline.store.path} is another campaign, not a copy of this one.",
                "Only journals that began with the same `new` can be merged.",
            )
        self.ours, self.theirs, self._skip, self._take = ours, theirs, set(skip), set(take)
        # From the other copy's numbers to this one's. The merge adds each move that it brings.
        self.numbering = Numbering(
            {number: ours.numbers[mark] for number, mark in theirs.marks.items() if mark in ours.numbers}
        )
        self._undone = self._undone_here()
        self._strikes = theirs.strikes()
        self.to_remember = Remembered(
            struck={
                move: strike
                for move, strike in self._strikes.items()
                if move not in ours.numbers and move not in ours.remembered.struck
            }
        )
        self.unused = self._skip | self._take  # the options' numbers that named nothing to merge
        self.declined: set[int] = set()  # left out because of what was done here before

    def new_moves(self) -> list[Gain]:
        """Returns the other copy's new moves that are to be brought here, in the story's order."""
        new = (number for number in self.theirs.story if number not in self.numbering.moves)
        return [gain for number in new if (gain := self._new_move(number))]

    def corrections(self, conflict: Callable[[Gain], Refusal]) -> list[Gain]:
        shared = filter(self.theirs.may_be_corrected, list(self.numbering.moves))
        return [gain for number in shared if (gain := self._correction(number, conflict))]

    def strikes_passed_on(self) -> dict[int, str]:
        """Returns the moves here that the other copy lacks and knows to be struck, latest first, with the strikes."""
        passed_on = {move: strike for move, strike in self._strikes.items() if move not in self.theirs.numbers}
        story = ((number, self.ours.marks[number]) for number in reversed(self.ours.story) if passed_on)
        return {
            number: passed_on[mark]
            for number, mark in story
            if mark in passed_on and passed_on[mark] not in self._undone
        }

    @property
    def skipped(self) -> set[int]:
        """The other copy's standing moves that this merge was told to leave out."""
        return self._skip & self.theirs.places.keys()

    def is_taken(self, gain: Gain) -> bool:
        return not self._take.isdisjoint((gain.move, gain.record.head))

    def is_struck_here(self, number: int) -> bool:
        """True if the other copy's move is struck here, or was struck in a copy that was merged earlier."""
        if here := self.numbering.moves.get(number):
            return self.ours.timeline.ancestry.is_struck(here)
        strike = self.ours.remembered.struck.get(self.theirs.marks[number])
        return strike is not None and strike not in self.theirs.undone

    def undone_there(self) -> list[int]:
        """Returns this copy's numbers for moves that the other once had on its branch."""
        undone = self.theirs.undone
        return [record.head for record in self.ours.branch if undone and marks_of(record)[0] in undone]

    def _undone_here(self) -> set[str]:
        """Returns the marks of what this copy took back. A merge may be made again, apart from its reveals."""
        ours, pairs = self.ours, zip(self.ours.log, self.theirs.log, strict=False)
        *_, (parting, _) = takewhile(lambda pair: pair[0].checksum == pair[1].checksum, pairs)
        shared = {record.seq for record in ours.branch_to(parting.head)}
        undone = (
            record
            for record in ours.off_branch
            if record.seq in shared or (record.seq > parting.seq and not record.origin) or _reveals(record)
        )
        return {mark for record in undone for mark in marks_of(record)} - ours.known

    def _is_wanted(self, number: int, record: Record, corrections: Collection[str], *, declined: bool) -> bool:
        """True if a move, or those corrections of it, should be merged. Notes what is skipped or declined."""
        names = {number, record.head}
        keys = {(self.theirs.marks[number], correction) for correction in corrections}
        if names & self._skip:
            self.unused -= names
            self.to_remember.skipped |= keys - self.ours.remembered.skipped
            return False
        if names & self._take:
            self.unused -= names
        elif declined or keys <= self.ours.remembered.skipped:
            self.declined.add(record.head if any(corrections) else number)
            return False
        return True

    def _new_move(self, number: int) -> Gain | None:
        versions = self.theirs.versions(number)
        declined = self.theirs.marks[number] in self._undone or self.is_struck_here(number)
        if not self._is_wanted(number, versions[0].record, [""], declined=declined):
            return None
        move = self.theirs.standing(number)
        made = versions[0].record._replace(author=move.author)
        return Gain(number, True, versions[-1]._replace(events=move.events), made, _corrections(versions))

    def _correction(self, number: int, conflict: Callable[[Gain], Refusal]) -> Gain | None:
        theirs = self.theirs.versions(number)
        if not _corrections(theirs):
            return None
        ours = self.ours.versions(self.numbering.moves[number])
        had = set(_corrections(ours))
        news = [
            each
            for each in theirs
            if (unseen := set(each.corrections) - had)
            and self._is_wanted(number, each.record, unseen - self._undone or unseen, declined=unseen <= self._undone)
        ]
        if not news:
            return None
        gain = Gain(number, False, news[-1], news[-1].record, _corrections(news))
        our_asks = [meaning(each.ask) for each in ours]
        their_asks = [meaning(each.ask and self.numbering.of(each.ask)) for each in (*theirs, gain.version)]
        if their_asks[-1] == our_asks[-1]:
            return None
        if ours[-1].ask and (had <= set(_corrections(theirs)) or our_asks[-1] in their_asks):
            return gain
        if their_asks[-1] in our_asks:
            return None
        raise conflict(gain)


def _corrections(versions: list[Version]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mark for each in versions for mark in each.corrections))


def _reveals(record: Record) -> bool:
    """True if the record is a reveal, or a correction that adds or changes one."""
    first = decode(record).events[0]
    asks = [each.events[0] for each in first.revisions] if isinstance(first, Correction) else [first]
    return any(isinstance(ask, SecretRevealed) for ask in asks)


_LONGEST_ACCOUNT = 80
_SKIP_OR_TAKE = (
    "Nothing was merged. Leave it out with --skip {0}, or bring it with --take {0} and then `strike` what you "
    "do not want."
)


class Misfits:
    def __init__(self, gains: Gains, viewer: Seat) -> None:
        self._gains, self._viewer = gains, viewer

    def misfit(self, gain: Gain, problem: str) -> Refusal:
        return Illegal(
            f"{self._described(gain)} does not fit here. {problem}",
            f"Nothing was merged. Correct either copy, or leave it out with --skip {gain.named}.",
        )

    def conflict(self, gain: Gain) -> Refusal:
        return Illegal(
            f"{self._described(gain)} cannot be merged: "
            f"this copy has corrected the same move, its {self._gains.numbering.moves[gain.move]}, differently.",
            f"Nothing was merged. Keep this copy's with --skip {gain.named}, or make the two agree with `amend`.",
        )

    def retyped(self, gain: Gain, undone: int) -> Refusal:
        return Illegal(
            f"{self._described(gain)} may have been typed in place of its move {undone} (“{self._brief(undone)}”), "
            "or on top of it. Only one of the two copies has undone that move.",
            _SKIP_OR_TAKE.format(gain.named),
        )

    def retyped_elsewhere(self, gain: Gain, here: int) -> Refusal:
        return Illegal(
            f"{self._described(gain)} and move {here} here may be one change: a third copy undid the one, and then "
            "typed the other.",
            _SKIP_OR_TAKE.format(gain.named),
        )

    def homeless(self, gain: Gain, opening: int) -> Refusal:
        return Illegal(
            f"{self._described(gain)} was made after its move {opening} (“{self._brief(opening)}”), "
            "which was undone or skipped here, so it would land in another scene or session.",
            f"Nothing was merged. Bring both with --take {opening}, and then `strike` what you do not want. "
            f"Or leave it out with --skip {gain.named}.",
        )

    def _described(self, gain: Gain) -> str:
        corrects = "" if gain.named == gain.move else f", which corrects its move {gain.move}"
        other = self._gains.theirs.timeline.store.path
        return f"Move {gain.named} of {other}{corrects} (“{self._brief(gain.move)}”){',' * bool(corrects)}"

    def _brief(self, number: int) -> str:
        told = plain(account_of(self._gains.theirs.timeline, number, self._viewer).phrase).partition("\n")[0]
        return told if len(told) <= _LONGEST_ACCOUNT else told[: _LONGEST_ACCOUNT - 1] + "…"
