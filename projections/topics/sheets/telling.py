"""Sheets and conflicts in the recap."""

from collections.abc import Iterable, Iterator

from events.types import sheets
from projections.prose.asides import aside, says
from projections.prose.draft import NARRATION
from projections.prose.names import Names
from projections.prose.strands import Order, Rank, Strand, rank_of
from projections.prose.teller import Teller, tell
from projections.table.audience import Frame
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.text.capitals import ended
from projections.text.phrases import Phrase
from projections.topics.sheets.conflict import conflict_of
from projections.topics.sheets.harm import absorbed, consequences_in_words
from projections.topics.sheets.ratings import changes, with_bonus

_MOST_TOLD = 2  # ratings in one move. More than that is a new sheet, and no milestone


class SheetStrand(Strand):
    def belongings(self, entry: Entry) -> list[Phrase]:
        return consequences_in_words(entry)

    def standing(self, table: Table) -> Iterator[tuple[Order, Phrase]]:
        if who := conflict_of(table).turn:
            yield (
                Order.ROLLS,
                ended(["The conflict goes on, with the turn of ", self.voice.names.called(table.entry(who))]),
            )

    def unfinished(self, table: Table) -> Iterable[tuple[Rank, Order, Phrase]]:
        return [(Rank.OPEN, order, phrase) for order, phrase in self.standing(table)]


STRAND = SheetStrand


@tell.register
def _(event: sheets.SheetChanged | sheets.StuntChanged, frame: Frame, teller: Teller) -> None:
    """Only a PC's growth is told."""
    is_new_sheet = isinstance(event, sheets.SheetChanged) and len(event.ratings) > _MOST_TOLD
    is_growth = teller.cast.has_begun and not teller.cast.is_being_made(event.who) and not is_new_sheet
    if is_growth and not frame.table.entry(event.who).npc:
        teller.record(frame, event)


@aside.register
def _(event: sheets.SheetChanged, table: Table, names: Names) -> Phrase:
    return ended([names.called(table.entry(event.who)), ": ", *changes(event)])


@aside.register
def _(event: sheets.StuntChanged, table: Table, names: Names) -> Phrase:
    lead = ": no more stunt " if event.drop else ": stunt "
    return ended([names.called(table.entry(event.who)), lead, *with_bonus(event.name, event.bonus)])


@tell.register
def _(event: sheets.HitTaken, frame: Frame, teller: Teller) -> None:
    teller.narrator.narration(event.words, frame.number, event.roll or NARRATION)
    teller.record(frame, event)


@aside.register
def _(event: sheets.HitTaken, table: Table, names: Names) -> Phrase:
    return ended([names.called(table.entry(event.who)), ": ", *absorbed(event)])


@tell.register
def _(event: sheets.Conceded, frame: Frame, teller: Teller) -> None:
    teller.narrator.deed(frame.table.entry(event.who), event.words, frame.number, is_sure=False)
    teller.record(frame, event)


@aside.register
def _(event: sheets.Conceded, table: Table, names: Names) -> Phrase:
    return ended(says(table.entry(event.who), names, "concedes", "A concession by "))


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
