"""Clocks and counters: how each event changes the table, and how it is worded.

The fold works out each total, so correcting an old change corrects every later total without revising those moves.
"""

from collections.abc import Iterable

from events.text import spelling
from events.types import tallies
from events.types.base import CharacterId
from projections.game.effects import fold, sentence
from projections.game.naming import ended, named
from projections.game.notebook import Counter, Entry
from projections.game.state import Table
from projections.phrases import Phrase, Span, joined, signed, strong


@fold.register
def _(event: tallies.ClockTicked, table: Table) -> None:
    table.put(table.entry(event.who).ticked(event.by))


@sentence.register
def _(event: tallies.ClockTicked, table: Table) -> Phrase:
    clock = table.entry(event.who)
    end = ", and is full" if clock.filled == clock.size else "" if clock.filled else ", and is empty"
    return [named(clock, "strong"), f" {signed(event.by)}: {segments(clock)}{end}."]


@fold.register
def _(event: tallies.Counted, table: Table) -> None:
    for who in (owner.who for owner in event.owners):
        counters, was = table.counters_of(who), counter_named(table, who, event.name)
        if event.how == "drop":
            counters = tuple(each for each in counters if each is not was)
        else:
            now = counted(was, event)
            counters = tuple(now if each is was else each for each in counters) if was else (*counters, now)
        if who is None:
            table.counters = counters
        else:
            table.put(table.entry(who)._replace(counters=counters))


@sentence.register
def _(event: tallies.Counted, table: Table) -> Phrase:
    parts: list[Phrase] = []
    for who in (owner.who for owner in event.owners):
        owner, counter = keeper(table, who), counter_named(table, who, event.name)
        if counter is None:
            parts.append(ended([owner, ": no more count of ", Span("name", event.name)]))
            continue
        change = f" {signed(event.amount)}, now" if event.how == "add" else ""
        parts.append(
            [owner, ": ", Span("name", counter.name), f"{change} ", strong(amount(counter)), f"{_end(counter, event)}."]
        )
    return joined(" ", parts)


def counter_named(table: Table, who: CharacterId | None, name: str) -> Counter | None:
    wanted = spelling(name)
    return next((each for each in table.counters_of(who) if spelling(each.name) == wanted), None)


def counted(was: Counter | None, event: tallies.Counted) -> Counter:
    """Returns the counter after the event, which does not drop it."""
    name, value, maximum = was or Counter(event.name, 0)
    value, maximum = event.amount + (value if event.how == "add" else 0), event.maximum or maximum
    return Counter(name, max(0, min(maximum, value)) if maximum else value, maximum)


def keeper(table: Table, who: CharacterId | None) -> Span | str:
    return "The party" if who is None else named(table.entry(who))


def segments(clock: Entry) -> str:
    """Returns the clock as dots and figures, or only as figures if it has too many segments to draw."""
    dots = "●" * clock.filled + "○" * (clock.size - clock.filled)
    return f"{dots} {clock.filled}/{clock.size}" if clock.size <= 24 else f"{clock.filled}/{clock.size}"


def amount(counter: Counter) -> str:
    return f"{counter.value:,}".replace("-", "−") + (f"/{counter.maximum:,}" if counter.maximum else "")


def amounts(counters: Iterable[Counter], separator: str = ", ") -> Phrase:
    return joined(separator, ([Span("name", each.name), f" {amount(each)}"] for each in counters))


def _end(counter: Counter, event: tallies.Counted) -> str:
    """Returns a remark if the counter has reached an end of its range."""
    if counter.value == counter.maximum and (event.how == "add" or event.amount > counter.value):
        return ", its maximum"
    return ", its minimum" if counter.maximum and not counter.value and event.amount < 0 else ""
