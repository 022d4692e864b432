"""The bookkeeping, in plain sentences. A name that may be a plural is never the subject of a verb."""

from collections.abc import Iterable, Mapping, Sequence

from events.types import cast, entries, rolls, tallies
from events.types.base import CharacterId, Event
from projections.game.effects import sentence
from projections.game.notebook import Counter, Entry
from projections.game.state import Table
from projections.game.tallies import counter_named, segments
from projections.phrases import Phrase, Span, aspects, count, emphasis, joined, listed
from projections.recap import grammar
from projections.recap.capitals import ended, titled
from projections.recap.names import Names, is_one, the, whole

_DEPARTURES = {
    "dead": ("dies", "That is the end of "),
    "retired": ("leaves the story", "The story goes on without "),
    "away": ("goes away", "For now, the story goes on without "),
}


def revealed(event: Event, table: Table, names: Names) -> Phrase:
    """As `aside`, for what a reveal shows. An aspect was true all along, so it is not gained."""
    if isinstance(event, cast.AspectAdded) and event.who:
        shown = in_a_list(each.name for each in event.aspects)
        return ended(["The truth about ", names.called(table.entry(event.who)), " comes out: ", *shown])
    return aside(event, table, names)


def aside(event: Event, table: Table, names: Names) -> Phrase:
    """Returns the sentence for a change, given the table after it. One that has none here has the log's."""
    match event:
        case cast.AspectAdded(who=None):
            return ended(aspects(each.name for each in event.aspects))
        case cast.AspectAdded(who=int(who)):
            gained = in_a_list(each.name for each in event.aspects)
            return ended([*says(table.entry(who), names, "gains ", "New for ", ": "), *gained])
        case cast.AspectDropped(who=None):
            return [emphasis(event.was), " no longer holds."]
        case cast.AspectDropped(who=int(who)):
            return ended([*says(table.entry(who), names, "loses ", "No longer true of ", ": "), emphasis(event.was)])
        case cast.AspectRenamed():
            owner: Phrase = ["For ", names.called(table.entry(event.who)), ", "] if event.who else []
            return ended([*owner, emphasis(event.was), " becomes ", emphasis(event.name)])
        case cast.PlayerNamed():
            return ended([Span("name", titled(event.player)), " now plays ", names.called(table.entry(event.who))])
        case entries.EntryMade():
            return _made(table.entry(event.who), table, names)
        case entries.ItemGiven():
            return _given(event, table, names)
        case entries.ThreadResolved():
            return ended(["That settles ", names.called(table.entry(event.who), "strong")])
        case entries.EntryRenamed():
            entry = table.entry(event.who)
            was = entry._replace(name=event.was, aliases=())
            lead: Phrase = [whole(was), " is now called "] if is_one(was) else ["A new name for ", whole(was), ": "]
            return ended([*lead, whole(entry, "strong")])
        case entries.EntryAliased():
            lead = ["No longer a name for " if event.drop else "A nickname for ", whole(table.entry(event.who)), ": "]
            return ended([*lead, Span("strong", titled(event.name), event.who)])
        case entries.EntryRetired() | entries.EntryReturned():
            return coming_or_going(event, table.entry(event.who), names)
        case tallies.ClockTicked():
            return _clock(table.entry(event.who))
        case rolls.PointsGiven():
            return _points(event, table, names)
    return sentence(event, table)


def coming_or_going(event: entries.EntryRetired | entries.EntryReturned, entry: Entry, names: Names) -> Phrase:
    if isinstance(event, entries.EntryReturned):
        return ended(says(entry, names, "is back", "Back in the story: "))
    return ended(says(entry, names, *_DEPARTURES[event.why]))


def says(subject: Entry, names: Names, verb: str, lead: str, tail: str = "") -> Phrase:
    """Returns the name and the verb or, where the verb might not agree, the name between `lead` and `tail`."""
    name = names.called(subject)
    return [name, f" {verb}"] if is_one(subject) else [lead, name, *filter(None, [tail])]


def in_a_list(names: Iterable[str]) -> Phrase:
    each = list(names)
    return aspects(each) if any("," in name for name in each) else listed([[emphasis(name)] for name in each])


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


def _made(entry: Entry, table: Table, names: Names) -> Phrase:
    if entry.kind == "clock":
        return _clock(entry)
    if entry.holder:
        return ended([*says(table.entry(entry.holder), names, "has ", "With ", ": "), *the(entry, "strong")])
    return ended([f"A new {entry.kind}: ", names.called(entry, "strong")])


def _clock(clock: Entry) -> Phrase:
    shown = segments(clock).partition(" ")[0]
    return [whole(clock, "strong"), f" {shown}{' (full)' if clock.filled == clock.size else ''}."]


def _given(event: entries.ItemGiven, table: Table, names: Names) -> Phrase:
    item = the(table.entry(event.item), "strong")
    if event.target is None:
        return ended(["Nobody has ", *item, " now"])
    target = table.entry(event.target)
    if event.source is None:
        return ended([*says(target, names, "has ", "With ", ": "), *item])
    source = table.entry(event.source)
    # The dead give nothing, and an NPC may have stolen it.
    if source.is_present and source.kind == target.kind == "pc":
        return ended([names.called(source), " gives ", *item, " to ", names.called(target)])
    return ended([*says(target, names, "gets ", "To ", ": "), *item, " from ", names.called(source)])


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


def _points(event: rolls.PointsGiven, table: Table, names: Names) -> Phrase:
    def holder(who: rolls.Holder) -> Span | str:
        return names.called(table.entry(who)) if isinstance(who, int) else "the GM" if who == "gm" else "the pool"

    points = "a fate point" if event.points == 1 else count(event.points, "fate point", spell=True)
    giver = holder(event.source)
    if giver == "the pool" and isinstance(event.target, int):
        return ended([holder(event.target), f" gets {points} from the pool"])
    return ended([f"T{giver[1:]}" if isinstance(giver, str) else giver, f" gives {points} to ", holder(event.target)])
