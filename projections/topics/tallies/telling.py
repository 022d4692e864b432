"""Clocks and counters in the recap."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from events.text import spelling
from events.types import tallies
from events.types.base import CharacterId
from projections.prose.glosses import Gloss, Net, change_to, glosses, latest
from projections.prose.names import Names, whole
from projections.prose.standing import listing
from projections.prose.strands import Order, Rank, Strand, rank_of
from projections.prose.teller import Teller, tell
from projections.prose.voice import Voice
from projections.table.audience import Frame
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.table.wording import segments
from projections.text.phrases import Phrase, Span, listed
from projections.topics.tallies.meaning import COUNTERS, Counter, counter_named, counters_of


class CounterStrand(Strand):
    def __init__(self, voice: Voice) -> None:
        super().__init__(voice)
        self.before: dict[CharacterId | None, Sequence[Counter]] = {}  # as the latest move that was told left them

    def catch_up(self, table: Table) -> None:
        self.before = {None: counters_of(table, None)} | {entry.id: COUNTERS.of(entry) for entry in table.entries()}

    def belongings(self, entry: Entry) -> list[Phrase]:
        return list(map(kept, COUNTERS.of(entry)))

    def standing(self, table: Table) -> Iterable[tuple[Order, Phrase]]:
        return [(Order.PARTY, listing("Party", list(map(kept, counters_of(table, None)))))]

    def unfinished(self, table: Table) -> Iterator[tuple[Rank, Order, Phrase]]:
        owners = [("The party", None), *((self.voice.names.called(pc).text, pc.id) for pc in table.pcs)]
        for name, who in owners:
            if counters := [[_aloud(each)] for each in counters_of(table, who)]:
                yield Rank.KEPT, Order.PARTY, [f"{name} has ", *listed(counters), "."]


STRAND = CounterStrand


@tell.register
def _(event: tallies.Counted, frame: Frame, teller: Teller) -> None:
    if (who := event.owners[0].who) and not event.everyone:
        teller.narrator.maybe_deed(frame.table.entry(who), event.words, frame.number)
    else:
        teller.narrator.narration(event.words, frame.number)
    teller.record(frame, event, is_told=True)
    table, before = frame.table, teller.strand(CounterStrand).before
    for who in (owner.who for owner in event.owners):
        was = next((each.value for each in before.get(who, ()) if spelling(each.name) == spelling(event.name)), None)
        change = _Change(was, is_added=event.how == "add")
        net = Net(
            (who, spelling(event.name)), change, partial(_netted, event.name, counter_named(table, who, event.name))
        )
        gloss = change_to(table.entry(who), table, teller.names, net=net) if who else Gloss(subject="Party", net=net)
        teller.draft.gloss(gloss, frame.number)
        before[who] = counters_of(table, who)


@glosses.register
def _(event: tallies.ClockTicked, table: Table, names: Names) -> Iterator[Gloss]:
    clock = table.entry(event.who)
    yield Gloss(net=latest(("clock", clock.id), [whole(clock, "strong"), " ", segments(clock)]), names=clock.id)


@rank_of.register
def _(event: tallies.Counted, frame: Frame) -> Rank:
    return Rank.KEPT


def kept(counter: Counter) -> Phrase:
    """Returns `crowns 20`, or `stress 2/3`."""
    return [Span("name", counter.name), f" {_figures(counter, '/')}"]


class _Change(NamedTuple):
    was: int | None
    is_added: bool


def _netted(name: str, counter: Counter | None, changes: list[_Change]) -> Phrase:
    """Returns what changed in all, which at either end of a counter is less than was asked for."""
    was = changes[0].was
    if counter is None:
        return [] if was is None else [Span("name", name), " gone"]
    if not all(each.is_added for each in changes):
        return kept(counter)
    amount = f" {counter.value - (was or 0):+,}".replace("-", "−")
    left = f" ({_figures(counter, '/')})" if counter.maximum else ""
    return [] if counter.value == (was or 0) else [Span("name", counter.name), amount + left]


def _aloud(counter: Counter) -> str:
    """One of a thing comes after its name, which is most often a plural."""
    is_one = counter.value == 1 and not counter.maximum
    return f"{counter.name} at 1" if is_one else f"{_figures(counter, ' of ')} {counter.name}"


def _figures(counter: Counter, of: str) -> str:
    return f"{counter.value:,}".replace("-", "−") + (f"{of}{counter.maximum:,}" if counter.maximum else "")
