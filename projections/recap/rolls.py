"""Tells the dice game in the recap. A roll's result and sums follow its latest move, wherever that falls."""

from dataclasses import dataclass, field

from events.types import rolls
from events.types.base import RollId, roll_id, roll_parts
from projections.game import rolls as wording
from projections.game.effects import sentence
from projections.game.naming import ended, named
from projections.game.state import Roll, Table
from projections.phrases import Phrase, emphasis, joined, stressed
from projections.recap.model import Beat, Draft, Passage
from projections.recap.prose import Voice
from projections.timeline.audience import Frame


@dataclass(slots=True)
class _Untold:
    """A roll that a later move may still reach, even once it has closed."""

    roll: Roll
    beat: Beat | None = None
    move: int = 0
    worded: bool = False
    # Those who roll, as of its latest move, since the table will have moved on when it is summed up.
    rollers: Table | None = None
    told: set[str] = field(default_factory=set)
    transfers: list[rolls.PointsTransferred] = field(default_factory=list)

    def sum_up(self, words: Phrase = ()) -> None:
        assert self.beat and self.rollers
        roll, table = self.roll, self.rollers
        sums = wording.sums(table, roll, told=self.told)
        if roll.open:
            sums = ["So far: ", *sums, "."]
        elif self.worded or words:
            result = stressed(ended(wording.outcome(table, roll)))
            self.beat.passages.append(Passage([*result, " ", *words] if words else result, self.move))
            sums = [*sums, "."]
        else:
            self.beat.brief = Passage(wording.outcome(table, roll), self.move)
            sums = [*sums, *wording.verdict(table, roll)]
        if self.transfers:
            pcs = table.pcs
            sums = [*sums, " ", *wording.transfers(table, self.transfers, pcs[0].id if len(pcs) == 1 else None)]
        self.beat.asides.append(Passage(sums, self.move))


class RollTeller:
    """Tells the rolls of one session."""

    def __init__(self, draft: Draft, voice: Voice) -> None:
        self._draft = draft
        self._voice = voice
        self._untold: dict[RollId, _Untold] = {}
        self._told: set[RollId] = set()

    def made(self, frame: Frame, event: rolls.RollMade) -> None:
        self._reach(frame, event.roll, self._voice.deed(frame.table.entry(event.sides[0].who), event.words))

    def made_for_all(self, frame: Frame, event: rolls.GroupRolled) -> None:
        self._draft.write(self._voice.sentence(event.words), frame.number)
        for side in event.sides:
            self._reach(frame, roll_id(frame.number, side.who), ())

    def assisted(self, frame: Frame, event: rolls.RollAssisted) -> None:
        self._reach(frame, event.roll, self._voice.deed(frame.table.entry(event.who), event.words))

    def changed(self, frame: Frame, event: rolls.AspectInvoked | rolls.AspectCompelled) -> None:
        table = frame.table
        aspect, who = table.aspect_name(event.aspect), table.entry(event.who)
        manner: Phrase = [emphasis(aspect)]
        if type(event) is rolls.AspectCompelled:
            manner = ["compelled by " if event.accepted else "resisting ", *manner]
        words, transfers = self._voice.deed(who, event.words, manner), _transfers(frame)
        if event.roll is not None:
            untold = self._reach(frame, event.roll, words)
            untold.transfers += transfers
            untold.told.update([aspect] if words else [])
            return
        beat = self._draft.write(words, frame.number)
        aside = joined(" ", [sentence(event, table), wording.transfers(table, transfers, who.id)])
        beat.asides.append(Passage(aside, frame.number))
        beat.brief = Passage([named(who), " gives in to " if transfers else " resists ", manner[-1]], frame.number)

    def outcome(self, frame: Frame, id: RollId, words: str) -> None:
        if id in self._told:
            # The other side of a tie.
            self._draft.write(self._voice.sentence(words), frame.number)
            return
        self._reach(frame, id, ()).sum_up(self._voice.sentence(words))
        self._told.add(id)
        del self._untold[id]

    def outcomes(self, frame: Frame, event: rolls.OutcomesTold) -> None:
        """Tells every result in one paragraph, and the passage after them."""
        beat = self._draft.add(Beat("paragraph"))
        for id in event.rolls:
            untold = self._reach(frame, id, ())
            untold.beat, untold.worded = beat, True
            untold.sum_up(self._voice.sentence(event.words) if id == event.rolls[-1] else ())
            del self._untold[id]

    def closed(self, frame: Frame, event: rolls.RollClosed) -> None:
        """Gives a closing roll a place in this session if it has none, as one from before a cliffhanger may not."""
        if event.roll not in self._untold:
            self._reach(frame, event.roll, ())

    def finish(self) -> None:
        for untold in self._untold.values():
            untold.sum_up()

    def _reach(self, frame: Frame, id: RollId, words: Phrase) -> _Untold:
        table = frame.table
        if id not in self._untold:
            # One from an earlier session is always given its result in words.
            self._untold[id] = _Untold(table.rolls[id], worded=roll_parts(id)[0] != frame.number)
        untold = self._untold[id]
        untold.beat, untold.move = self._draft.resume(untold.beat), frame.number
        taking_part = (who for side in untold.roll.sides for who in (side.who, *side.helpers))
        untold.rollers = Table(characters={who: table.entry(who) for who in taking_part})
        if words:
            untold.beat.passages.append(Passage(words, frame.number))
            untold.worded = True
        return untold


def _transfers(frame: Frame) -> list[rolls.PointsTransferred]:
    return [each for each in frame.move.events if type(each) is rolls.PointsTransferred]


def unfinished(table: Table, roll: Roll) -> Phrase:
    first, *other = (named(table.entry(side.who)) for side in roll.sides)
    against: Phrase = [" against ", other[0]] if other else []
    return ["the roll by ", first, *against, " is still open."]
