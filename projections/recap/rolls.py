"""Tells the dice game in the recap. A roll's result and sums follow its latest move, wherever that falls."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from events.types import rolls
from events.types.base import CharacterId, RollId, roll_id
from projections.blocks import Passage
from projections.game.state import Roll, Side, Table
from projections.phrases import Phrase, Span, dice, emphasis, figure, joined, plain, signed, strong
from projections.recap.capitals import ended, unstopped
from projections.recap.draft import NARRATION, Beat
from projections.recap.names import Names, is_one
from projections.recap.narrator import Narrator
from projections.timeline.audience import Frame

_PLACE = Passage(())
_ONE_CLAUSE = re.compile(r" (?!—)(?!.*\bbut\b)[^.!?…:;\n\"“”]+\.")
_UNOPPOSED = {"success": (" succeeds", "A success for "), "failure": (" fails", "A failure for ")}
_OPPOSED = {
    "success": (" beats ", "A win for "),
    "failure": (" loses to ", "A loss for "),
    "tie": (" ties with ", "A tie for "),
}


class _Attempt(NamedTuple):
    """The place of a passage that tells what one side tries."""

    beat: Beat
    place: int
    who: CharacterId


@dataclass(slots=True)
class _Untold:
    """A roll that a later move may still reach, even once it has closed."""

    roll: Roll
    # Its latest move, and the places kept there for its result and its sums.
    move: int = 0
    beat: Beat | None = None
    places: tuple[int, int] = 0, 0
    # Those who take part, as of that move, since the table will have moved on when the roll is summed up.
    names: dict[CharacterId, Span] = field(default_factory=dict)
    is_one: bool = True  # the first roller takes a singular verb
    # The modifiers for which a fate point changed hands, by roller and place.
    paid: set[tuple[CharacterId, int]] = field(default_factory=set)
    attempts: list[_Attempt] = field(default_factory=list)

    def sum_up(self, *, is_told: bool) -> None:
        assert self.beat
        roll, (result_at, sums_at) = self.roll, self.places
        first, *others = roll.sides
        lead = _is_open([self.names[side.who] for side in roll.sides]) if roll.open else self._result()
        is_said_here = self._say_what_failed(lead)
        if not roll.open and not is_told and not is_said_here:
            self.beat.passages[result_at] = Passage(ended(lead), self.move)
        against = f" to {figure(others[0].total)}" if others else f" against {figure(roll.difficulty or 0)}"
        theirs = [", against ", *self._sum(others[0])] if others else []
        sums = [*lead, ", ", strong(figure(first.total)), f"{against}: ", *self._sum(first), *theirs, "."]
        self.beat.asides[sums_at] = Passage(sums, self.move)

    def _say_what_failed(self, result: Phrase) -> bool:
        """Adds the result to the words of a side that did not win, which a reader would otherwise take for a deed.

        It goes into their own passage, once in each paragraph, so that no cut can part the two. True if the roll's last
        paragraph has it.
        """
        roll = self.roll
        winner = {"success": roll.sides[0], "failure": roll.sides[-1] if roll.sides[1:] else None}.get(roll.result)
        failed = [each for each in self.attempts if winner is None or roll.side_with(each.who) is not winner]
        for beat, place, who in {id(each.beat): each for each in failed}.values():
            passage = beat.passages[place]
            is_rollers = who == roll.sides[0].who and self.is_one and not roll.open
            if is_rollers and passage.phrase[0] == result[0] and _ONE_CLAUSE.fullmatch(plain(passage.phrase[1:])):
                phrase = ended([*unstopped(passage.phrase), ", but", *result[1:]])
            else:
                phrase = [*passage.phrase, " ", *ended(result)]
            beat.passages[place] = passage._replace(phrase=phrase)
        return any(each.beat is self.beat for each in failed)

    def _result(self) -> Phrase:
        name, *others = (self.names[side.who] for side in self.roll.sides)
        verb, noun = (_OPPOSED if others else _UNOPPOSED)[self.roll.result]
        return [name, verb, *others] if self.is_one else [noun, name, *[" against "] * len(others), *others]

    def _sum(self, side: Side) -> Phrase:
        throws, helpers = iter(side.throws), iter(side.helpers)
        thrown: list[Span | str] = [dice(next(throws))]
        terms: list[Span | str] = []
        named: set[str] = set()
        for place, modifier in enumerate(side.modifiers):
            amount, aspect, is_paid = signed(modifier.amount), emphasis(modifier.aspect), (side.who, place) in self.paid
            cost: Phrase = [" for a fate point"] if is_paid else []
            cost = cost if cost and modifier.aspect in named else [*cost, " on " if cost else " for ", aspect]
            match modifier.why:
                case "aspect":
                    terms += [f", {amount} ", aspect]
                case "bonus":
                    terms += [f", {amount}"]
                case "assisted":
                    terms += [f", {amount} from ", self.names[next(helpers)]]
                case "invoked" if modifier.amount:
                    terms += [f", {amount}", *cost]
                case "invoked":
                    thrown += [" rerolled to " if len(thrown) == 1 else ", then ", dice(next(throws)), *cost]
                case "compelled" if modifier.amount:
                    terms += [f", {amount}{' and a fate point' * is_paid} for ", aspect]
                case "compelled":
                    terms += [", a fate point to resist " if is_paid else ", resisting ", aspect]
            named.add(modifier.aspect)
        return [*thrown, *terms]


class RollTeller:
    """Tells the rolls of one session."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._draft, self._names = narrator.draft, narrator.names
        self._untold: dict[RollId, _Untold] = {}
        self._told: set[RollId] = set()

    def made_for_all(self, frame: Frame, event: rolls.GroupRolled) -> None:
        self._narrator.narration(event.words, frame.number)
        words = self._words_of(frame)
        for side in event.sides:
            untold = self.reach(frame, roll_id(frame.number, side.who), NARRATION if event.words else None)
            untold.attempts += [_Attempt(*words, side.who)] if words else []

    def attempted(self, frame: Frame, id: RollId, who: CharacterId) -> _Untold:
        """As `reach`, just after the words in which that character tries something in the roll."""
        words = self._words_of(frame)
        untold = self.reach(frame, id)
        untold.attempts += [_Attempt(*words, who)] if words else []
        return untold

    def _words_of(self, frame: Frame) -> tuple[Beat, int] | None:
        """Returns the place of the move's words, if it had any."""
        beat = self._draft.last
        return (beat, len(beat.passages) - 1) if beat.passages and beat.passages[-1].move == frame.number else None

    def changed(self, frame: Frame, event: rolls.AspectInvoked | rolls.AspectCompelled) -> None:
        table, is_paid = frame.table, any(type(each) is rolls.PointsTransferred for each in frame.move.events)
        who = table.entry(event.who)
        self._narrator.reason(who, event.words, frame.number, event.roll or NARRATION)
        if event.roll is not None:
            is_invoke = isinstance(event, rolls.AspectInvoked)
            untold = self.attempted(frame, event.roll, event.who) if is_invoke else self.reach(frame, event.roll)
            if is_paid and (side := untold.roll.side_with(event.who)):
                untold.paid.add((side.who, len(side.modifiers) - 1))
            return
        assert isinstance(event, rolls.AspectCompelled)
        verb, cost = (" gives in to ", ", for a fate point") if event.accepted else (" resists ", ", and pays a point")
        aspect = emphasis(table.aspect_name(event.aspect))
        self._draft.aside(ended([self._names.called(who), verb, aspect, *[cost] * is_paid]), frame.number)

    def outcome(self, frame: Frame, event: rolls.OutcomeTold) -> None:
        first, *others = frame.table.rolls[event.roll].sides
        # In an opposed roll, the words may be about either side.
        if others:
            self._narrator.narration(event.words, frame.number, event.roll)
        else:
            self._narrator.deed(frame.table.entry(first.who), event.words, frame.number, event.roll, is_sure=False)
        # The other side of a tie adds only words.
        if event.roll not in self._told:
            self._close(frame, event.roll, event.roll, is_told=bool(event.words))

    def outcomes(self, frame: Frame, event: rolls.OutcomesTold) -> None:
        self._narrator.narration(event.words, frame.number)
        for id in event.rolls:
            self._close(frame, id, NARRATION, is_told=bool(event.words))

    def closed(self, frame: Frame, event: rolls.RollClosed) -> None:
        """Gives a closing roll a place in this session if it has none, as one from before a cliffhanger may not."""
        if event.roll not in self._untold:
            self.reach(frame, event.roll)

    def finish(self) -> None:
        for untold in self._untold.values():
            untold.sum_up(is_told=False)

    def _close(self, frame: Frame, id: RollId, run: Hashable, *, is_told: bool) -> None:
        self.reach(frame, id, run).sum_up(is_told=is_told)
        self._told.add(id)
        del self._untold[id]

    def reach(self, frame: Frame, id: RollId, run: Hashable = None) -> _Untold:
        """Moves the places for the roll's result and sums to the end of the draft."""
        table = frame.table
        if id not in self._untold:
            self._untold[id] = _Untold(table.rolls[id])
        untold = self._untold[id]
        beat = untold.beat = self._draft.paragraph(run or id)
        untold.move, untold.places = frame.number, (len(beat.passages), len(beat.asides))
        beat.passages.append(_PLACE)
        beat.asides.append(_PLACE)
        for side in untold.roll.sides:
            for who in (side.who, *side.helpers):
                untold.names[who] = self._names.called(table.entry(who))
        untold.is_one = is_one(table.entry(untold.roll.sides[0].who))
        return untold


def unfinished(table: Table, roll: Roll, names: Names) -> Phrase:
    return [*_is_open([names.called(table.entry(side.who)) for side in roll.sides]), "."]


def _is_open(rollers: list[Span]) -> Phrase:
    return ["The roll by ", *joined(" against ", ([each] for each in rollers)), " is still open"]
