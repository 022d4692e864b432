"""Clocks and counters in the recap."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from events.types import tallies
from events.types.base import CharacterId
from projections.prose.asides import aside, clock_dots
from projections.prose.names import Names, is_one
from projections.prose.strands import Order, Rank, Strand, rank_of
from projections.prose.teller import Teller, tell
from projections.prose.voice import Voice
from projections.table.audience import Frame
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.text import grammar
from projections.text.capitals import ended
from projections.text.phrases import Phrase, Span, joined, listed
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
        return [(Order.PARTY, party_has(table))]

    def unfinished(self, table: Table) -> Iterator[tuple[Rank, Order, Phrase]]:
        yield Rank.KEPT, Order.PARTY, party_has(table)
        for pc in table.pcs:
            if has := self.belongings(pc):
                yield Rank.KEPT, Order.PARTY, ended([self.voice.names.called(pc), " has ", *listed(has)])


STRAND = CounterStrand


@tell.register
def _(event: tallies.Counted, frame: Frame, teller: Teller) -> None:
    if (who := event.owners[0].who) and not event.everyone:
        teller.narrator.deed(frame.table.entry(who), event.words, frame.number, is_sure=False)
    else:
        teller.narrator.narration(event.words, frame.number)
    teller.record(frame, event, is_told=True, changes_all=True)
    before = teller.strand(CounterStrand).before
    teller.draft.aside(counts(event, before, frame.table, teller.names), frame.number)
    before |= {owner.who: counters_of(frame.table, owner.who) for owner in event.owners}


@aside.register
def _(event: tallies.ClockTicked, table: Table, names: Names) -> Phrase:
    return clock_dots(table.entry(event.who))


@rank_of.register
def _(event: tallies.Counted, frame: Frame) -> Rank:
    return Rank.KEPT


def so_many(value: int, counter: Counter) -> Phrase:
    name = grammar.singular(counter.name) if value == 1 else counter.name
    return [f"{value:,} ".replace("-", "−"), Span("name", name)]


def kept(counter: Counter) -> Phrase:
    """Returns `20 crowns`, or `2 of 3 stress`."""
    return (
        [f"{counter.value:,} of ", *so_many(counter.maximum, counter)]
        if counter.maximum
        else so_many(counter.value, counter)
    )


def counts(
    event: tallies.Counted, before: Mapping[CharacterId | None, Sequence[Counter]], table: Table, names: Names
) -> Phrase:
    """Returns what changed for each owner, which at either end of a counter is less than was asked for."""
    owners = (owner.who for owner in event.owners)
    return joined(" ", (_counted(event, who, before.get(who, ()), table, names) for who in owners))


def _counted(
    event: tallies.Counted, who: CharacterId | None, before: Sequence[Counter], table: Table, names: Names
) -> Phrase:
    def lead(verb: str) -> Phrase:
        return [f"The party {verb} "] if who is None else [names.called(table.entry(who)), f" {verb} "]

    counter = counter_named(table, who, event.name)
    if who and not is_one(table.entry(who)):
        now = kept(counter) if counter else ["no more count of ", Span("name", event.name)]
        return ended(["For ", names.called(table.entry(who)), ", ", *now])
    if counter is None:
        return ended([*lead("no longer counts"), Span("name", event.name)])
    amount = next((counter.value - each.value for each in before if each.name == counter.name), event.amount)
    if event.how == "set" or not amount:
        return ended([*lead("has"), *kept(counter)])
    change = [*lead("gains" if amount > 0 else "loses"), *so_many(abs(amount), counter)]
    total = f"{counter.value:,}".replace("-", "−") + (f" of {counter.maximum:,}" if counter.maximum else "")
    total = "none left" if total == "0" and event.amount < 0 else total
    return ended(change if counter.value == event.amount and not counter.maximum else [*change, f", and has {total}"])


def party_has(table: Table) -> Phrase:
    return (
        ended(["The party has ", *listed(list(map(kept, counters_of(table, None))))])
        if counters_of(table, None)
        else []
    )
