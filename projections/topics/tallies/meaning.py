"""Clocks and counters: how each event changes the table, and how it is worded.

The fold works out each total, so correcting an old change corrects every later total without revising those moves.
"""

from collections.abc import Iterator
from typing import NamedTuple

from events.text import spelling
from events.types import entries, tallies
from events.types.base import Ask, CharacterId
from projections.table.folding import folds
from projections.table.secrets import Unveiled, still_secret_after
from projections.table.state import Part, Table, in_the_open
from projections.table.topic import Json, TableRow, Topic, marked
from projections.table.traits import Trait
from projections.table.wording import ended, named, segments, sentence
from projections.text.phrases import Phrase, Span, joined, quiet, signed, strong


class Counter(NamedTuple):
    name: str
    value: int
    maximum: int | None = None


Counters = tuple[Counter, ...]


def _each(counters: Counters) -> list[Phrase]:
    return [[Span("name", counter.name), f" {amount(counter)}"] for counter in counters]


def _data(counters: Counters) -> list[Json]:
    return [{"name": counter.name, "value": counter.value, "max": counter.maximum} for counter in counters]


COUNTERS: Trait[Counters] = Trait("counters", Counters, (), label="Counters", shown=_each, data=_data, has_panel=True)
_PARTYS: Part[Counters] = Part("counters", Counters, tuple, seen_by=in_the_open)


@still_secret_after.register
def _(change: tallies.ClockTicked) -> Ask:
    """The words of a secret tick wait as a fact does."""
    return entries.FactNoted(who=change.who)


@folds
def _(event: tallies.ClockTicked, table: Table) -> None:
    table.put(table.entry(event.who).ticked(event.by))


@sentence.register
def _(event: tallies.ClockTicked, table: Table) -> Phrase:
    clock = table.entry(event.who)
    end = ", and is full" if clock.filled == clock.size else "" if clock.filled else ", and is empty"
    return [named(clock, "strong"), f" {signed(event.by)}: {segments(clock)}{end}."]


@folds
def _(event: tallies.Counted, table: Table) -> None:
    for who in (owner.who for owner in event.owners):
        counters, was = counters_of(table, who), counter_named(table, who, event.name)
        if event.how == "drop":
            counters = tuple(each for each in counters if each is not was)
        else:
            now = after_count(was, event)
            counters = tuple(now if each is was else each for each in counters) if was else (*counters, now)
        if who is None:
            _PARTYS.set(table, counters)
        else:
            table.put(COUNTERS.given(table.entry(who), counters))


@sentence.register
def _(event: tallies.Counted, table: Table) -> Phrase:
    parts: list[Phrase] = []
    for who in (owner.who for owner in event.owners):
        owner, counter = keeper(table, who), counter_named(table, who, event.name)
        if counter is None:
            parts.append(ended([owner, ": no more count of ", Span("name", event.name)]))
            continue
        change = f" {signed(event.amount)}, now" if event.how == "add" else " set to"
        parts.append(
            [owner, ": ", Span("name", counter.name), f"{change} ", strong(amount(counter)), f"{_end(counter, event)}."]
        )
    return joined(" ", parts)


def counters_of(table: Table, who: CharacterId | None) -> Counters:
    """Returns a character's counters or, for None, the party's."""
    return _PARTYS.of(table) if who is None else COUNTERS.of(table.entry(who))


def counter_named(table: Table, who: CharacterId | None, name: str) -> Counter | None:
    wanted = spelling(name)
    return next((each for each in counters_of(table, who) if spelling(each.name) == wanted), None)


def after_count(was: Counter | None, event: tallies.Counted) -> Counter:
    """Returns the counter after the event, which does not drop it."""
    name, value, maximum = was or Counter(event.name, 0)
    value, maximum = event.amount + (value if event.how == "add" else 0), event.maximum or maximum
    return Counter(name, max(0, min(maximum, value)) if maximum else value, maximum)


def keeper(table: Table, who: CharacterId | None) -> Span | str:
    return "The party" if who is None else named(table.entry(who))


def amount(counter: Counter) -> str:
    return f"{counter.value:,}".replace("-", "−") + (f"/{counter.maximum:,}" if counter.maximum else "")


def _end(counter: Counter, event: tallies.Counted) -> str:
    """Returns a remark if the counter has reached an end of its range."""
    if counter.value == counter.maximum and (event.how == "add" or event.amount > counter.value):
        return ", its maximum"
    return ", its minimum" if counter.maximum and not counter.value and event.amount < 0 else ""


def clocks_data(known: Unveiled) -> list[Json]:
    return [
        {"name": clock.name, "value": clock.filled, "size": clock.size, "secret": clock.id in known.entries}
        for clock in known.table.clocks
    ]


class Tallies(Topic):
    events = tallies

    def rows(self, known: Unveiled) -> Iterator[TableRow]:
        if counters := _PARTYS.of(known.table):
            public = _PARTYS.of(known.public)
            shown = (
                marked(phrase, is_secret=each not in public)
                for each, phrase in zip(counters, _each(counters), strict=True)
            )
            yield TableRow("c1", ["Party"], joined(", ", shown))
        for clock in known.table.clocks:
            mark = quiet("  secret" if clock.id in known.entries else "")
            yield TableRow(f"c2{clock.id:09}", [strong(clock.name)], [segments(clock), mark])

    def data(self, known: Unveiled) -> Json:
        counters, public = _PARTYS.of(known.table), _PARTYS.of(known.public)
        hidden = [each.name for each in counters if each not in public]
        data: Json = {"clocks": clocks_data(known), "counters": _data(counters)}
        return data | ({"secret_counters": hidden} if hidden else {})

    def page(self, known: Unveiled) -> Json:
        public, whole = _PARTYS.of(known.public), _PARTYS.of(known.table)
        return {"counters": _data(public)} | ({"secret_counters": _data(whole)} if whole != public else {})


TOPIC = Tallies()
