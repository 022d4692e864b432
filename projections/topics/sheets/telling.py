"""Sheets and conflicts in the recap."""

from collections.abc import Iterator
from functools import partial

from events.types import sheets
from projections.prose.draft import NARRATION
from projections.prose.glosses import Gloss, Net, change_to, glosses
from projections.prose.names import Names
from projections.prose.standing import listing
from projections.prose.strands import Order, Rank, Strand, rank_of
from projections.prose.teller import Teller, tell
from projections.table.audience import Frame
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.text.phrases import Phrase, emphasis
from projections.topics.sheets.conflict import conflict_of
from projections.topics.sheets.harm import consequences_in_words
from projections.topics.sheets.ratings import changes, with_bonus

_MOST_TOLD = 2  # ratings in one move. More than that is a new sheet, and no milestone


class SheetStrand(Strand):
    def belongings(self, entry: Entry) -> list[Phrase]:
        return consequences_in_words(entry)

    def standing(self, table: Table) -> Iterator[tuple[Order, Phrase]]:
        if who := conflict_of(table).turn:
            yield Order.ROLLS, listing("Turn", [[self.voice.names.called(table.entry(who))]])

    def unfinished(self, table: Table) -> Iterator[tuple[Rank, Order, Phrase]]:
        if conflict_of(table).turn:
            yield Rank.OPEN, Order.ROLLS, ["The conflict is not over."]


STRAND = SheetStrand


@tell.register
def _(event: sheets.SheetChanged | sheets.StuntChanged, frame: Frame, teller: Teller) -> None:
    """Only a PC's growth is told."""
    is_new_sheet = isinstance(event, sheets.SheetChanged) and len(event.ratings) > _MOST_TOLD
    is_growth = teller.cast.has_begun and not teller.cast.is_being_made(event.who) and not is_new_sheet
    if is_growth and not frame.table.entry(event.who).npc:
        teller.record(frame, event)


@glosses.register
def _(event: sheets.SheetChanged, table: Table, names: Names) -> Iterator[Gloss]:
    yield change_to(table.entry(event.who), table, names, changes(event))


@glosses.register
def _(event: sheets.StuntChanged, table: Table, names: Names) -> Iterator[Gloss]:
    stunt: Phrase = ["stunt ", *with_bonus(event.name, event.bonus), *([" gone"] if event.drop else [])]
    yield change_to(table.entry(event.who), table, names, stunt)


@tell.register
def _(event: sheets.HitTaken, frame: Frame, teller: Teller) -> None:
    teller.narrator.befalls(frame.table.entry(event.who), event.words, frame.number, event.roll or NARRATION)
    teller.record(frame, event)


@glosses.register
def _(event: sheets.HitTaken, table: Table, names: Names) -> Iterator[Gloss]:
    change, kind = (
        partial(change_to, table.entry(event.who), table, names),
        "mental stress" if event.mental else "stress",
    )
    if event.boxes:
        yield change(net=Net((kind, event.who), event.stress, lambda hits: [f"{sum(hits)} {kind}"]))
    for each in event.consequences:
        yield change([emphasis(each.name), f" ({each.severity})"])
    if event.out:
        yield change(["taken out"])


@tell.register
def _(event: sheets.Conceded, frame: Frame, teller: Teller) -> None:
    teller.narrator.deed(frame.table.entry(event.who), event.words, frame.number)
    teller.record(frame, event)


@glosses.register
def _(event: sheets.Conceded, table: Table, names: Names) -> Iterator[Gloss]:
    yield change_to(table.entry(event.who), table, names, ["conceded"])


@tell.register
def _(event: sheets.TurnTaken | sheets.ConflictEnded, frame: Frame, teller: Teller) -> None:
    """The order of the telling shows these."""


@rank_of.register
def _(event: sheets.HitTaken | sheets.Conceded, frame: Frame) -> Rank:
    is_scratch = isinstance(event, sheets.HitTaken) and not event.out and not event.consequences
    return Rank.REST if is_scratch else Rank.TURN


@rank_of.register
def _(event: sheets.SheetChanged | sheets.StuntChanged, frame: Frame) -> Rank:
    return Rank.REST
