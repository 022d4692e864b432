"""The dice game in the recap."""

from collections.abc import Hashable, Iterator

from events.types import rolls
from events.types.base import CharacterId, RollId, roll_id
from events.types.story import SessionStarted
from projections.prose.draft import NARRATION
from projections.prose.glosses import Gloss, glosses
from projections.prose.names import Names, is_one
from projections.prose.narrator import Narrator
from projections.prose.standing import listing
from projections.prose.strands import Order, Rank, Strand, rank_of
from projections.prose.teller import Teller, tell
from projections.table.audience import Frame
from projections.table.state import Table
from projections.text.phrases import Phrase, Span, count, emphasis, figure, joined, strong
from projections.topics.dice.results import Attempt, Untold
from projections.topics.dice.state import Roll, rolls_of
from projections.topics.dice.wording import formula


class RollStrand(Strand):
    def begin(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._draft, self._names = narrator.draft, narrator.names
        self._untold: dict[RollId, Untold] = {}
        self._told: set[RollId] = set()

    def standing(self, table: Table) -> Iterator[tuple[Order, Phrase]]:
        yield (
            Order.ROLLS,
            listing("Still rolling", [self._rollers(roll, table, " vs ") for roll in rolls_of(table).open]),
        )

    def unfinished(self, table: Table) -> Iterator[tuple[Rank, Order, Phrase]]:
        for roll in rolls_of(table).open:
            yield Rank.OPEN, Order.ROLLS, ["The roll by ", *self._rollers(roll, table, " against "), " is still open."]

    def _rollers(self, roll: Roll, table: Table, against: str) -> Phrase:
        return joined(against, ([self.voice.names.called(table.entry(side.who))] for side in roll.sides))

    def made_for_all(self, frame: Frame, event: rolls.GroupRolled) -> None:
        self._narrator.narration(event.words, frame.number)
        words = self._words_of(frame)
        for side in event.sides:
            untold = self.reach(frame, roll_id(frame.number, side.who), NARRATION if event.words else frame.number)
            untold.attempts += [words] if words else []

    def attempted(self, frame: Frame, id: RollId, who: CharacterId) -> None:
        """As `reach`, just after the words in which that character tries something in the roll."""
        words, untold = self._words_of(frame), self.reach(frame, id)
        untold.attempts += [words] if words and who == untold.roll.sides[0].who else []

    def _words_of(self, frame: Frame) -> Attempt | None:
        """Returns the place of the move's words, if it had any."""
        beat = self._draft.last
        has_words = beat.passages and beat.passages[-1].move == frame.number
        return Attempt(beat, len(beat.passages) - 1) if has_words else None

    def changed(self, frame: Frame, event: rolls.AspectInvoked | rolls.AspectCompelled) -> None:
        table, who = frame.table, frame.table.entry(event.who)
        self._narrator.reason(who, event.words, frame.number, event.roll or NARRATION)
        if isinstance(event, rolls.AspectCompelled) and (event.roll is None or not event.accepted):
            by: Phrase = [" by ", self._names.called(table.entry(event.by))] if event.by else []
            aspect, refused = emphasis(table.aspect_name(event.aspect)), [] if event.accepted else [" refused"]
            self._draft.gloss(Gloss(["compel on ", aspect, *by, *refused], self._names.called(who)), frame.number)
        elif event.roll is None:
            return
        elif isinstance(event, rolls.AspectInvoked) and not (event.helps or event.hinders):
            # The roll's own words are the attempt, and these only say why it might work.
            has_attempt = event.roll in self._untold and self._untold[event.roll].attempts
            self.attempted(frame, event.roll, 0 if has_attempt else event.who)
        else:
            self.reach(frame, event.roll)

    def outcome(self, frame: Frame, event: rolls.OutcomeTold) -> None:
        first, *others = rolls_of(frame.table)[event.roll].sides
        # In an opposed roll, the words may be about either side.
        if others:
            self._narrator.narration(event.words, frame.number, event.roll)
        else:
            self._narrator.maybe_deed(frame.table.entry(first.who), event.words, frame.number, event.roll)
        # The other side of a tie adds only words.
        if event.roll not in self._told:
            self._close(frame, event.roll, event.roll)

    def outcomes(self, frame: Frame, event: rolls.OutcomesTold) -> None:
        self._narrator.narration(event.words, frame.number)
        for id in event.rolls:
            self._close(frame, id, NARRATION)

    def notice(self, frame: Frame) -> None:
        """Gives a closing roll a place in this session if it has none, as one from before a cliffhanger may not."""
        # One that the start of a session closes was told in the last.
        for event in () if type(frame.event) is SessionStarted else frame.move.events:
            if type(event) is rolls.RollClosed and event.roll not in self._untold:
                self.reach(frame, event.roll)

    def finish(self) -> None:
        for untold in self._untold.values():
            untold.sum_up()

    def _close(self, frame: Frame, id: RollId, run: Hashable) -> None:
        self.reach(frame, id, run).sum_up()
        self._told.add(id)
        del self._untold[id]

    def reach(self, frame: Frame, id: RollId, run: Hashable = None) -> Untold:
        """Puts the roll's gloss under its latest words or, while it has none, where it was made."""
        table = frame.table
        if id not in self._untold:
            self._untold[id] = Untold(rolls_of(table)[id])
        untold = self._untold[id]
        beat = self._draft.last if self._words_of(frame) else untold.beat or self._draft.paragraph(run or id)
        if beat is not untold.beat:
            untold.beat, untold.gloss = beat, Gloss()
            beat.glosses.append(untold.gloss)
        untold.gloss.move = frame.number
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
    # Whoever enters is introduced in the roll's own aside, before its result.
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
        teller.narrator.maybe_deed(frame.table.entry(event.source), event.words, frame.number)
    else:
        teller.narrator.narration(event.words, frame.number)
    teller.record(frame, event)


@glosses.register
def _(event: rolls.PointsGiven, table: Table, names: Names) -> Iterator[Gloss]:
    def holder(who: rolls.Holder) -> Span | str:
        return names.called(table.entry(who)) if isinstance(who, int) else "GM" if who == "gm" else "pool"

    yield Gloss([f"{count(event.points, 'fate point')}: ", holder(event.source), " → ", holder(event.target)])


@glosses.register
def _(event: rolls.DiceThrown, table: Table, names: Names) -> Iterator[Gloss]:
    yield Gloss([f"{formula(event)}: ", strong(figure(event.total))])


@rank_of.register
def _(event: rolls.OutcomeTold | rolls.OutcomesTold, frame: Frame) -> Rank:
    return Rank.OUTCOME if event.words else Rank.NARRATION


@rank_of.register
def _(event: rolls.RollMade | rolls.AspectInvoked | rolls.RollAssisted, frame: Frame) -> Rank:
    return Rank.REST
