"""Judge another copy's gains here, with their own dice and cards: first its corrections, then its new moves."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from events import dilemma, story
from events.base import Ask, Event
from events.codec import Move
from events.errors import Illegal, Refusal, StorageError
from events.secrets import SecretRevealed
from journal import correcting
from journal.call import Call
from journal.campaign import Campaign, Stamp
from journal.mending.copies import Copy
from journal.mending.gains import Gain, Gains
from journal.mending.renumbering import meaning, named_by
from journal.rules.corrections import Change, Judgement
from journal.rules.decide import decide
from journal.rules.secrets import disclosing
from journal.views.history import account_of
from projections.phrases import names, plain
from projections.table.state import Table

_MOST_LISTED = 12
_LONGEST_ACCOUNT = 80


class Merge:
    def __init__(self, call: Call, campaign: Campaign, theirs: Copy, skipped: Collection[int]) -> None:
        self._call, self._campaign, self._theirs, self._skipped = call, campaign, theirs, skipped
        self._other = theirs.timeline.store.path
        self._gains = Gains(Copy(campaign.store, call.records(campaign.store)), theirs, skipped)
        self._places = {number: place for place, number in enumerate(self._gains.story)}
        self.judgements: list[Judgement] = []

    def make(self) -> None:
        gains = self._gains
        in_place, on_top = gains.new_moves()
        self._correct_all([*gains.corrections(self._conflict), *in_place])
        for gain in self._call.request.track(on_top, len(on_top)):
            try:
                self._add(gain)
            except StorageError:
                raise
            except Refusal as refusal:
                raise self._misfit(gain, refusal.problem) from None
        self._notice(gains.undone_there(), f"Undone in {self._other}, but standing here as before")
        self._notice(gains.declined(), f"Undone here, and so not brought back from {self._other}")
        self._notice(sorted(set(self._skipped) - gains.left_out), "Not to be merged anyway, so --skip did nothing for")

    def _add(self, gain: Gain) -> None:
        campaign, theirs = self._campaign, gain.version.events
        if self._is_idle_star(gain):
            return
        self._gains.numbers[gain.move] = number = campaign.next_number
        ask = self._ask(gain)
        # A secret that does not fit lapses, as it does after a correction: to refuse it would tell of it.
        chance = campaign.chance.repeating([ask, *theirs[1:]])
        events = [ask] if ask.is_hidden else decide(campaign.table, ask, number, chance)
        if list(_deals(events)) != list(_deals(theirs)):
            raise Illegal("It would draw or shuffle other cards.")
        campaign.add(events, self._stamp([gain]))
        match theirs[0], events[0]:
            case story.SessionStarted(number=was), story.SessionStarted(number=now) if was != now:
                self._call.notices.append(f"Session {was} of {self._other} is session {now} here.")

    def _is_idle_star(self, gain: Gain) -> bool:
        ask = gain.version.ask
        return gain.is_new and isinstance(ask, story.MoveStarred) and ask.starred not in self._gains.numbers

    def _ask(self, gain: Gain) -> Ask:
        assert gain.version.ask
        ask = self._gains.translated(gain.version.ask)
        missing = named_by(gain.version.ask) - self._gains.numbers.keys()
        if missing and not ask.is_hidden and not isinstance(ask, story.MoveStarred):
            raise Illegal(f"It depends on that copy's move {min(missing)}, which is not here before it.")
        if isinstance(ask, SecretRevealed) and ask.secret < self._campaign.next_number:
            secret = self._campaign.timeline.move(ask.secret)
            return disclosing(ask, secret.events[0] if secret and isinstance(secret.events[0], Ask) else None)
        return ask

    def _correct_all(self, gains: list[Gain]) -> None:
        """One move for each of the other copy's, so that each has its author. One that needs a later one joins it."""
        waiting: list[Gain] = []
        for _, group in groupby(sorted(gains, key=lambda gain: gain.record.seq), lambda gain: gain.record.seq):
            own = list(group)
            if waiting and self._fits([*waiting, *own]):
                waiting = []
            elif not self._fits(own):
                waiting += own
        if waiting:
            self._correct(waiting)

    def _fits(self, gains: list[Gain]) -> bool:
        with suppress(Illegal):
            self._correct(gains)
            return True
        return False

    def _correct(self, gains: list[Gain]) -> None:
        numbers, new = self._gains.numbers, {gain.move for gain in gains if gain.is_new}
        stars = (gain for gain in gains if self._is_idle_star(gain) and named_by(_ask_of(gain)).isdisjoint(new))
        idle = {gain.move for gain in stars}
        targets = {gain.move: self._target(gain) for gain in gains if gain.move not in idle}
        ordered = sorted(
            (gain for gain in gains if gain.move in targets),
            key=lambda gain: (self._position(targets[gain.move]), gain.is_new, self._places.get(gain.move, 0)),
        )
        if not ordered:
            return
        inserted = [gain.move for gain in ordered if gain.is_new]
        numbers.update({move: number for number, move in enumerate(inserted, self._campaign.next_number)})
        try:
            changes = [self._change(gain, targets[gain.move]) for gain in ordered]
            self.judgements.append(correcting.correct(self._call, self._campaign, changes, self._stamp(ordered)))
        except StorageError:
            raise
        except Refusal as refusal:
            for move in inserted:
                del numbers[move]
            label, _, problem = refusal.problem.partition(": ")
            blamed = next((gain for gain in ordered if label == str(gain.move)), None)
            raise self._misfit(blamed or ordered[0], problem if blamed else refusal.problem) from None

    def _target(self, gain: Gain) -> int:
        """The move here that it corrects or, if it is new, the nearest before it that stands here."""
        numbers, ancestry = self._gains.numbers, self._campaign.timeline.ancestry
        if not gain.is_new:
            return numbers[gain.move]
        earlier = (self._gains.story[place] for place in reversed(range(self._places[gain.move])))
        return next(numbers[move] for move in earlier if move in numbers and not ancestry.is_struck(numbers[move]))

    def _position(self, number: int) -> tuple[int, int]:
        ancestry = self._campaign.timeline.ancestry
        ancestry.reach_back(slot := ancestry.slot_of(number) or number)
        return slot, [move.number for move in ancestry.standing(self._campaign.store.record_of(slot))].index(number)

    def _change(self, gain: Gain, target: int) -> Change:
        label = str(gain.move)
        if gain.version.ask is None:
            return Change("strike", target, label=label)
        ask = self._gains.translated(gain.version.ask)
        recorded = [ask, *gain.version.events[1:]]

        def read(table: Table, was: Move | None) -> Ask:
            return self._ask(gain)

        if gain.is_new:
            return Change("insert", target, read, label, recorded)
        ours, text = self._campaign.correctable(target)[1], ask.text_field
        if text and meaning(ours, without=text) == meaning(ask, without=text):
            return Change(
                "reword", target, lambda table, was: ours.model_copy(update={text: getattr(ask, text)}), label
            )
        return Change("amend", target, read, label, recorded)

    def _stamp(self, gains: Sequence[Gain]) -> Stamp:
        added = [self._theirs.marks[gain.move] for gain in gains if gain.is_new]
        carried = dict.fromkeys(mark for gain in gains for mark in gain.corrections)
        # Of a record with several authors, no player may claim the whole.
        author, *others = {gain.record.author for gain in gains}
        at = max(gain.record.at for gain in gains)
        return Stamp(None if others else author, self._call.stamp.token, " ".join([*added, *carried]), at)

    def _misfit(self, gain: Gain, problem: str) -> Refusal:
        reopen = "" if self._campaign.table.session.open else " To play on in this session, first `strike` its `end`."
        return Illegal(
            f"{self._described(gain)} does not fit here. {problem}",
            f"Nothing was merged. Correct either copy, or leave it out with --skip {gain.named}.{reopen}",
        )

    def _conflict(self, gain: Gain) -> Refusal:
        return Illegal(
            f"{self._described(gain)} cannot be merged: "
            f"this copy has corrected the same move, its {self._gains.numbers[gain.move]}, differently.",
            f"Nothing was merged. Keep this copy's with --skip {gain.named}, or make the two agree with `amend`.",
        )

    def _described(self, gain: Gain) -> str:
        told = plain(account_of(self._theirs.timeline, gain.move, self._call.viewer()).phrase).partition("\n")[0]
        brief = told if len(told) <= _LONGEST_ACCOUNT else told[: _LONGEST_ACCOUNT - 1] + "…"
        corrects = "" if gain.named == gain.move else f", which corrects its move {gain.move}"
        return f"Move {gain.named} of {self._other}{corrects} (“{brief}”){',' * bool(corrects)}"

    def _notice(self, moves: Sequence[int], what: str) -> None:
        if moves:
            more = [f"{len(moves) - _MOST_LISTED:,} more"] if moves[_MOST_LISTED:] else []
            listed = names([*map(str, moves[:_MOST_LISTED]), *more], "and")
            self._call.notices.append(f"{what}: move{'s' * (len(moves) > 1)} {listed}.")


def _ask_of(gain: Gain) -> Ask:
    assert gain.version.ask
    return gain.version.ask


def _deals(events: Sequence[Event]) -> Iterator[Event]:
    dealing = dilemma.CardsDrawn | dilemma.DeckShuffled | dilemma.DiscardsReshuffled
    return (event for event in events if isinstance(event, dealing))
