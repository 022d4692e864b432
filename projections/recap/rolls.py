"""A roll, with its invokes, compels and outcome, as one beat."""

from dataclasses import dataclass, field

from events import rolls
from events.base import RollId
from projections.audience import Frame
from projections.history import rolls as wording
from projections.history.accounts import sentence
from projections.phrases import Phrase, Span, emphasis, joined, strong
from projections.recap.model import Beat, Fact, Scene
from projections.table.state import Table


@dataclass
class _OpenRoll:
    beat: Beat
    told: set[str] = field(default_factory=set)
    transfers: list[rolls.PointsTransferred] = field(default_factory=list)
    # Worded as of the roll's latest move, since the table will have moved on when it closes.
    sums: Phrase = ()
    verdict: Phrase = ()
    points: Phrase = ()
    result: tuple[str, str] = ("", "")
    brief: str = ""

    def note(self, table: Table, id: RollId) -> None:
        roll = table.rolls[id]
        self.sums = wording.sums(table, roll, told=self.told)
        self.verdict = wording.verdict(table, roll)
        pcs = [side.who for side in roll.sides if not table.characters[side.who].npc]
        self.points = wording.transfers(table, self.transfers, pcs[0] if len(pcs) == 1 else None)
        self.brief = " ".join(wording.result(table, roll, brief=True))
        self.result = wording.result(table, roll)

    def close(self, words: str = "", *, for_now: bool = False) -> None:
        worded = bool(self.beat.paragraphs or words)
        if worded:
            self.beat.write([strong(f"{'As it stands, ' if for_now else ''}{self.brief}.")])
            self.beat.tell(words)
        else:
            self.beat.facts.append(Fact(*self.result))
        self.beat.asides.append(joined(" ", [[*self.sums, *(["."] if worded else self.verdict)], self.points]))


class RollBeats:
    def __init__(self) -> None:
        self._open: dict[RollId, _OpenRoll] = {}

    def add(self, frame: Frame, scene: Scene) -> Beat | None:
        """The beat that the move belongs to, if it is one of the dice game."""
        event = frame.event
        for closed in frame.move.all(rolls.RollClosed):
            if closed.roll in self._open:
                self._open.pop(closed.roll).close()
        match event:
            case rolls.RollMade():
                roll = self._open[event.roll] = _OpenRoll(scene.begin(loose=False))
                roll.beat.tell(event.words)
                roll.note(frame.table, event.roll)
                return roll.beat
            case rolls.AspectInvoked() | rolls.AspectCompelled() if event.roll is not None:
                roll = self._open[event.roll]
                scene.resume(roll.beat)
                if event.words:
                    roll.beat.tell(event.words, _lead(frame.table, event))
                    roll.told.add(frame.table.aspect_name(event.aspect))
                roll.transfers += frame.move.all(rolls.PointsTransferred)
                roll.note(frame.table, event.roll)
                return roll.beat
            case rolls.OutcomeTold():
                roll = self._open.pop(event.roll)
                scene.resume(roll.beat)
                roll.close(event.words)
                return roll.beat
            case rolls.AspectCompelled():
                beat = scene.begin()
                beat.tell(event.words, _lead(frame.table, event))
                point = wording.transfers(frame.table, frame.move.all(rolls.PointsTransferred), event.who)
                beat.asides.append(joined(" ", [sentence(frame.table, event), point]))
                verb = f"{'gives in to' if event.accepted else 'resists'} “{frame.table.aspect_name(event.aspect)}”"
                beat.facts.append(Fact(frame.table.name(event.who), verb))
                return beat
        return None

    def finish(self, today: Table) -> None:
        still_open = {roll.id for roll in today.open_rolls}
        for id, roll in self._open.items():
            roll.close(for_now=id in still_open)
        self._open.clear()


def _lead(table: Table, event: rolls.AspectInvoked | rolls.AspectCompelled) -> Span:
    refused = isinstance(event, rolls.AspectCompelled) and not event.accepted
    return emphasis(f"{table.aspect_name(event.aspect)}{', resisted' if refused else ''}:")
