"""What a seat may see of moves that were undone, struck or amended.

A reveal that was taken back is a secret again. And a move may have been taken back because it told too much, so a
seat sees only its own. The file's owner sees the rest, and the GM sees all.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from events.store.codec import Move, ask_in, decode
from events.store.record import Record
from events.store.store import Store
from events.types.corrections import Correction
from events.types.secrets import SecretRevealed, disclosures
from events.types.story import Whispered
from projections.table import audience
from projections.table.accounts import Account, account, words
from projections.table.audience import Frame, is_private
from projections.table.paged import Paged
from projections.table.seats import SCREEN, Seat
from projections.table.secrets import secrets_of
from projections.table.state import Table
from projections.text.phrases import Phrase, Span, emphasis, quiet
from projections.timeline.ancestry import Ancestry
from projections.timeline.frames import frames
from projections.timeline.timeline import Timeline

# Whether the seat made a record with that author. None for the owner, who may see any.
IsOwn = Callable[[str | None], bool] | None


SOMEONE = "someone"


class Past:
    def __init__(self, today: Timeline, viewer: Seat, is_own: IsOwn = None) -> None:
        self._today = today
        self._viewer = viewer
        self._is_own = is_own
        self._withheld_from: dict[int, int | None] = {}  # by a branch's head, its first slot that may not be seen
        self._changed_by: dict[int, list[int]] = {}  # by each of today's corrections

    def account(self, then: Timeline, frame: Frame) -> Account:
        """Returns the frame's account as far as it may be seen. `then` is the branch that the frame is from."""
        told = account(frame)
        if isinstance(frame.event, Whispered) and not self._may_read(then, frame):
            told = account(Frame(frame.move, frame.table, SCREEN))
        if self.may_see(then, frame.move):
            return told
        phrase: Phrase = [quiet("Made while a secret was shown, so only --gm shows it.")]
        if isinstance(frame.event, SecretRevealed):
            phrase = [emphasis("Revealed:"), " a secret."]
        elif self._is_own and self._is_own(told.author) and words(frame) and self._is_as_typed(then, frame.number):
            phrase = [Span("words", words(frame))]
        elif self._is_own:
            who = SOMEONE if is_private(frame.move) else self._taken_back_by(frame.number)
            phrase = [quiet(f"Taken back by {who or 'the owner of the journal'}.")]
        return replace(told, phrase=phrase, scene=None, picture=None)

    def latest_account(self, number: int) -> Account:
        """Returns the account of any move ever made: as it stands or, if it does not, as it was made."""
        timeline = self._today if self._today.move(number) else self._today.at(number)
        return self.account(timeline, next(frames(timeline, number, self._viewer)))

    def table_at(self, move: int) -> tuple[Table, bool]:
        """Returns the table just after that move, and whether it is as it was then. If not, it is today's story."""
        then = self._today.at(move)
        if self.may_see(then):
            return audience.visible(then.table(), self._viewer), True
        table = self._today.table_before(self._parting(then) + 1)
        return audience.visible(table, self._viewer), False

    def may_see(self, then: Timeline, until: Move | None = None) -> bool:
        """True if that branch may be seen as it was, up to a move or to its head."""
        if self._viewer.is_gm:
            return True
        if then.head not in self._withheld_from:
            withheld = (number for number in self._taken_back(then) if not self._may_see_move(then, number))
            self._withheld_from[then.head] = min(filter(None, map(then.ancestry.slot_of, withheld)), default=None)
        first = self._withheld_from[then.head]
        return first is None or (until is not None and until.slot < first)

    def _may_read(self, then: Timeline, frame: Frame) -> bool:
        """A whisper may have been taken back because it went to the wrong reader."""
        today = self._today.move(frame.number)
        if self._viewer.is_gm or (today and today.events[0] == frame.event):
            return True
        return bool(self._is_own and self._is_own(frame.move.author) and self._is_as_typed(then, frame.number))

    def _taken_back_by(self, number: int) -> str | None:
        """Returns the seat that undid, struck or last amended the move, or None for the owner."""
        if self._today.ancestry.slot_of(number) is None:
            return self._undone_by.get(self._today.store.record_of(number).head)
        corrected = (
            correcting
            for correcting in reversed(self._today.ancestry.corrections(number))
            if number in _targets(correcting)
        )
        return next((SOMEONE if is_private(correcting) else correcting.author for correcting in corrected), None)

    def _may_see_move(self, then: Timeline, number: int) -> bool:
        was = then.move(number)
        ask = ask_in(was.events if was else None)
        if was is None or ask is None or ask.is_hidden:
            return True
        now = self._today.move(number)
        if now and list(now.events) == list(was.events):
            return True
        if self._is_own:
            return self._is_own(was.author) and self._is_as_typed(then, number)
        if isinstance(ask, SecretRevealed):
            return self._is_shown_today(was, ask)
        # An edit can make a secret public too, and be taken back.
        return bool(now and now.events[0].public) or not self._was_published(then, number)

    def _was_published(self, then: Timeline, number: int) -> bool:
        """True if the move was a note or a secret before one of its amendments on that branch."""
        corrected = (
            correcting.number for correcting in then.ancestry.corrections(number) if number in _targets(correcting)
        )
        versions = (then.at(then.store.record_of(correcting).parent or 1).move(number) for correcting in corrected)
        return any(getattr(each.events[0], "is_hidden", False) for each in versions if each)

    def _is_as_typed(self, then: Timeline, number: int) -> bool:
        """True if no other seat amended it on that branch."""
        corrected = (correcting for correcting in then.ancestry.corrections(number) if number in _targets(correcting))
        return all(self._is_own and self._is_own(correcting.author) for correcting in corrected)

    def _is_shown_today(self, was: Move, reveal: SecretRevealed) -> bool:
        now = self._today.move(self._reveals.get(reveal.secret) or was.number)
        again = ask_in(now.events if now else None)
        if now is None or not isinstance(again, SecretRevealed) or again.secret != reveal.secret:
            return False
        return disclosures(was.events[1:]) <= disclosures(now.events[1:])

    def _taken_back(self, then: Timeline) -> Iterator[int]:
        """Yields the moves that may read otherwise on that branch than today, and the reveals that they affect."""
        parting = self._parting(then)
        for record in takewhile(lambda record: record.head > parting, then.store.branch(then.head)):
            yield record.head
            yield from _changed(decode(record)) if record.corrects else ()
        for correcting in self._today.ancestry.corrections(parting + 1):
            if correcting.number not in self._changed_by:
                self._changed_by[correcting.number] = list(_changed(correcting))
            yield from (number for number in self._changed_by[correcting.number] if number <= parting)

    def _parting(self, then: Timeline) -> int:
        """Returns the latest move that is on both that branch and today's."""
        return next(record.head for record in then.store.branch(then.head) if self._today.ancestry.slot_of(record.head))

    @cached_property
    def _reveals(self) -> Paged[int]:
        return secrets_of(self._today.table()).revealed

    @cached_property
    def _undone_by(self) -> dict[int, str | None]:
        store, authors = self._today.store, {}
        for before, step in store.steps(0):
            after, author = Ancestry(store, step.head), author_of_step(store, before, step)
            for record in store.branch(before):
                if after.slot_of(record.head):
                    break
                authors[record.head] = author
        return authors


def author_of_step(store: Store, before: int, step: Record) -> str | None:
    """Returns who made an undo, a redo or a restore, as the table may know it. `before` was the head until then."""
    passed = takewhile(lambda record: record.head > min(before, step.head), store.branch(max(before, step.head)))
    return SOMEONE if any(is_private(decode(record)) for record in passed) else step.author


def _targets(correcting: Move) -> set[int]:
    return {number for each in correcting.all(Correction) for number in (*each.amendments, *each.strikes)}


def _changed(correcting: Move) -> Iterator[int]:
    """Yields the moves that a correction amended, struck or inserted, and the reveals that it revised."""
    yield from _targets(correcting)
    for correction in correcting.all(Correction):
        yield from (each.move for each in correction.insertions)
        yield from (each.move for each in correction.revisions if isinstance(each.events[0], SecretRevealed))
