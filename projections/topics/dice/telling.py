"""The dice game in the recap."""

from collections.abc import Hashable, Iterable, Iterator

from events.types import rolls
from events.types.base import CharacterId, RollId, roll_id
from projections.prose.asides import aside
from projections.prose.draft import NARRATION, Beat
from projections.prose.names import Names, is_one
from projections.prose.narrator import Narrator
from projections.prose.strands import Order, Rank, Strand, rank_of
from projections.prose.teller import Teller, tell
from projections.table.audience import Frame
from projections.table.state import Table
from projections.text.blocks import Passage
from projections.text.capitals import ended
from projections.text.phrases import Phrase, Span, count, emphasis
from projections.topics.dice.results import Attempt, Untold, still_open
from projections.topics.dice.state import rolls_of

_PLACE = Passage(())


class RollStrand(Strand):
    def begin(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._draft, self._names = narrator.draft, narrator.names
        self._untold: dict[RollId, Untold] = {}
        self._told: set[RollId] = set()

    def standing(self, table: Table) -> Iterator[tuple[Order, Phrase]]:
        for roll in rolls_of(table).open:
            rollers = [self.voice.names.called(table.entry(side.who)) for side in roll.sides]
            yield Order.ROLLS, [*still_open(rollers), "."]

    def unfinished(self, table: Table) -> Iterable[tuple[Rank, Order, Phrase]]:
        return [(Rank.OPEN, order, phrase) for order, phrase in self.standing(table)]

    def made_for_all(self, frame: Frame, event: rolls.GroupRolled) -> None:
        self._narrator.narration(event.words, frame.number)
        words = self._words_of(frame)
        for side in event.sides:
            untold = self.reach(frame, roll_id(frame.number, side.who), NARRATION if event.words else None)
            untold.attempts += [Attempt(*words, side.who)] if words else []

    def attempted(self, frame: Frame, id: RollId, who: CharacterId) -> Untold:
        """As `reach`, just after the words in which that character tries something in the roll."""
        words = self._words_of(frame)
        untold = self.reach(frame, id)
        untold.attempts += [Attempt(*words, who)] if words else []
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
            is_attempt = isinstance(event, rolls.AspectInvoked) and not (event.helps or event.hinders)
            untold = self.attempted(frame, event.roll, event.who) if is_attempt else self.reach(frame, event.roll)
            roll = untold.roll
            side = roll.gaining(event) if isinstance(event, rolls.AspectInvoked) else roll.side_with(event.who)
            if is_paid and side:
                untold.paid.add((side.who, len(side.modifiers) - 1))
            return
        assert isinstance(event, rolls.AspectCompelled)
        verb, cost = (" gives in to ", ", for a fate point") if event.accepted else (" resists ", ", and pays a point")
        aspect = emphasis(table.aspect_name(event.aspect))
        urged: Phrase = [", urged by ", self._names.called(table.entry(event.by))] if event.by else []
        self._draft.aside(
            ended([self._names.called(who), verb, aspect, *urged, *([cost] if is_paid else [])]), frame.number
        )

    def outcome(self, frame: Frame, event: rolls.OutcomeTold) -> None:
        first, *others = rolls_of(frame.table)[event.roll].sides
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

    def notice(self, frame: Frame) -> None:
        """Gives a closing roll a place in this session if it has none, as one from before a cliffhanger may not."""
        for event in frame.move.events:
            if type(event) is rolls.RollClosed and event.roll not in self._untold:
                self.reach(frame, event.roll)

    def finish(self) -> None:
        for untold in self._untold.values():
            untold.sum_up(is_told=False)

    def _close(self, frame: Frame, id: RollId, run: Hashable, *, is_told: bool) -> None:
        self.reach(frame, id, run).sum_up(is_told=is_told)
        self._told.add(id)
        del self._untold[id]

    def reach(self, frame: Frame, id: RollId, run: Hashable = None) -> Untold:
        """Moves the places for the roll's result and sums to the end of the draft."""
        table = frame.table
        if id not in self._untold:
            self._untold[id] = Untold(rolls_of(table)[id])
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


STRAND = RollStrand


@tell.register
def _(event: rolls.RollMade | rolls.RollAssisted, frame: Frame, teller: Teller) -> None:
    who = event.sides[0].who if isinstance(event, rolls.RollMade) else event.who
    teller.narrator.deed(frame.table.entry(who), event.words, frame.number, event.roll)
    # Whoever enters is introduced in the roll's own aside, before its sums.
    teller.draft.paragraph(event.roll)
    teller.introduce(frame, event)
    teller.strand(RollStrand).attempted(frame, event.roll, who)


@tell.register
def _(event: rolls.GroupRolled, frame: Frame, teller: Teller) -> None:
    teller.strand(RollStrand).made_for_all(frame, event)


@tell.register
def _(event: rolls.AspectInvoked | rolls.AspectCompelled, frame: Frame, teller: Teller) -> None:
    teller.strand(RollStrand).changed(frame, event)


@tell.register
def _(event: rolls.OutcomeTold, frame: Frame, teller: Teller) -> None:
    teller.strand(RollStrand).outcome(frame, event)


@tell.register
def _(event: rolls.OutcomesTold, frame: Frame, teller: Teller) -> None:
    teller.strand(RollStrand).outcomes(frame, event)


@tell.register
def _(event: rolls.PointsGiven, frame: Frame, teller: Teller) -> None:
    if isinstance(event.source, int):
        teller.narrator.deed(frame.table.entry(event.source), event.words, frame.number, is_sure=False)
    else:
        teller.narrator.narration(event.words, frame.number)
    teller.record(frame, event)


@aside.register
def _(event: rolls.PointsGiven, table: Table, names: Names) -> Phrase:
    def holder(who: rolls.Holder) -> Span | str:
        return names.called(table.entry(who)) if isinstance(who, int) else "the GM" if who == "gm" else "the pool"

    points = "a fate point" if event.points == 1 else count(event.points, "fate point", spell=True)
    giver = holder(event.source)
    if giver == "the pool" and isinstance(event.target, int):
        return ended([holder(event.target), f" gets {points} from the pool"])
    return ended([f"T{giver[1:]}" if isinstance(giver, str) else giver, f" gives {points} to ", holder(event.target)])


@rank_of.register
def _(event: rolls.OutcomeTold | rolls.OutcomesTold, frame: Frame) -> Rank:
    return Rank.OUTCOME if event.words else Rank.NARRATION


@rank_of.register
def _(event: rolls.RollMade | rolls.AspectInvoked | rolls.RollAssisted, frame: Frame) -> Rank:
    return Rank.REST
