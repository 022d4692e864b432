"""Clocks."""

from collections.abc import Iterable, Sequence

from events import limits
from events.errors import Ambiguous, Illegal
from events.types import entries, tallies
from events.types.base import Event
from journal.moves.amounts import before_amount, read_amount, with_amount
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.entries import make, present
from journal.syntax import values
from journal.syntax.activities import Activity
from journal.syntax.arguments import AnyEntry, Argument, Fields, Parts, Sample, Words
from journal.syntax.controls import Control
from journal.syntax.lookups import entry_named, named
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.notebook import Entry
from projections.table.permissions import PLAYERS
from projections.table.seats import BLANK
from projections.table.state import Table

section = Section(Activity.TRACKING)


class NewClock(Argument):
    """A name, and a number of segments that may say how many are filled."""

    usage = "NAME SIZE"

    def read(self, reading: Reading) -> Fields:
        words, size = with_amount(reading.take_all())
        reading.require_no_bare_secret(words)
        name = values.title(words, "A name") or reading.missing("The name is")
        if size is None or size["sign"]:
            reading.missing("The size is", "It is a number of segments such as 6, or 2/6 to start part full.")
        segments = values.number(size["of"] or size["number"], "A clock's size", 1, limits.SEGMENTS)
        filled = values.number(size["number"], "The number of filled segments", 0, segments) if size["of"] else 0
        return {"name": name, "size": segments, "filled": filled}

    def write(self, ask: entries.EntryMade, writer: Writer) -> Parts:
        return [before_amount(ask.name), f"{ask.filled}/{ask.size}" if ask.filled else str(ask.size)]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample(self.usage, {"name": BLANK, "size": 1})]

    def controls(self) -> Sequence[Control]:
        return [
            Control("name", "name", "Name", True),
            Control("size", "number", "Segments", True, default=6, lowest=1, highest=limits.SEGMENTS),
            Control("filled", "number", "Filled already", lowest=0, highest=limits.SEGMENTS),
        ]


section.move(
    "clock",
    entries.EntryMade,
    kind="clock",
    name=NewClock(),
    words=Words(),
    can_be_secret=True,
    label="New clock",
    seats=PLAYERS,
    help="Start a clock of 1 to 100 segments.\n\nA size such as 2/6 starts it part full. `resolve` ends it.",
    example="clock The Tide 6: It turns at dawn.",
)(make)


def _is_a_clock(entry: Entry) -> bool:
    return entry.kind == "clock"


class Tick(AnyEntry):
    """A clock, and a number of segments."""

    usage, label, among, present = "CLOCK [N]", "Clock", ("clock",), True

    def controls(self) -> Sequence[Control]:
        by = Control("by", "number", "Segments", True, "A negative number empties it.", 1)
        return [*super().controls(), by._replace(lowest=-limits.SEGMENTS, highest=limits.SEGMENTS)]

    def read(self, reading: Reading) -> Fields:
        whole, clocks = reading.take_all(), reading.table.notebook.where(_is_a_clock)
        words, amount = with_amount(whole)
        own = (clock for clock in clocks if reading.secret is None or clock.id in reading.secret.entries)
        running = named(filter(self.fits, own), "clock", "Start one with `clock NAME SIZE`.")
        if not amount and not running.found(whole) and (amount := read_amount(whole[:1])):
            words = whole[1:]  # as in `tick 2 tide`
        elif amount and not amount["sign"] and running.whole(whole):
            # The number ends the clock's name, as in Floor 3.
            if running.whole(words):
                raise Ambiguous("That number could be part of a clock's name.", "Type +N for a number of segments.")
            words, amount = whole, None
        by = (
            values.number(amount[0].replace(" ", ""), "A number of segments", -limits.SEGMENTS, limits.SEGMENTS)
            if amount
            else 1
        )
        if not words:
            reading.missing("The clock is")
        if not running.found(words) and named(clocks, "").found(words):
            return {"who": entry_named(clocks, words, "clock"), "by": by}
        return {"who": running.one(words), "by": by}

    def write(self, ask: tallies.ClockTicked, writer: Writer) -> Parts:
        return [writer.entry(ask.who), f"{ask.by:+}"]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample("CLOCK", {"who": each.id}) for each in table.clocks[:1]]


@section.move(
    "tick",
    tallies.ClockTicked,
    who=Tick(),
    words=Words(),
    can_be_secret=True,
    label="Tick a clock",
    seats=PLAYERS,
    example="tick tide 2: The water rises.",
)
def tick(table: Table, ask: tallies.ClockTicked, chance: Chance) -> list[Event]:
    """Fill a clock's segments: N of them, or 1. A negative N empties.

    The clock stops at either end. With --secret it ticks a secret clock, and its words stay secret until
    `reveal M`, even once the clock is revealed.
    """
    if (clock := present(table, ask.who)).kind != "clock":
        raise Illegal(f"{clock.name} is not a clock.")
    if not ask.by:
        raise Illegal("A tick of 0 would change nothing.", "To add a fact, use `about NAME: TEXT`.")
    return [ask]
