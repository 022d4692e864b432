"""Places, items and threads, facts, names, and comings and goings in the recap."""

from events.types import entries
from projections.prose.asides import aside, clock_dots, says
from projections.prose.mentions import WORD, short_forms
from projections.prose.names import Names, is_one, the, whole
from projections.prose.strands import Rank, rank_of
from projections.prose.teller import Teller, in_brief, tell
from projections.table.audience import Frame
from projections.table.state import Table
from projections.table.wording import named
from projections.text.capitals import ended, titled
from projections.text.phrases import Phrase, Span

_DEPARTURES = {
    "dead": ("dies", "That is the end of "),
    "retired": ("leaves the story", "The story goes on without "),
    "away": ("goes away", "For now, the story goes on without "),
}


@tell.register
def _(event: entries.EntryMade | entries.FactNoted, frame: Frame, teller: Teller) -> None:
    entry = frame.table.entry(event.who)
    teller.narrator.fact(entry, event.words, frame.number)
    is_news = type(event) is entries.EntryMade and (entry.can_be_resolved or bool(entry.holder))
    teller.record(frame, event, is_told=bool(event.words) and not is_news)


@tell.register
def _(event: entries.ThreadResolved, frame: Frame, teller: Teller) -> None:
    teller.narrator.fact(frame.table.entry(event.who), event.words, frame.number)
    teller.record(frame, event)


@tell.register
def _(event: entries.ItemGiven, frame: Frame, teller: Teller) -> None:
    item, typed = frame.table.entry(event.item), WORD.findall(event.words.lower())
    taker = frame.table.entry(event.target) if event.target else None
    names_item = any(form[0] in typed for form in short_forms(item, item.name))
    if names_item:
        teller.narrator.narration(event.words, frame.number)
    else:
        teller.narrator.about(item, event.words, frame.number, [", to ", teller.names.called(taker)] if taker else [])
    teller.record(frame, event, is_told=names_item and (taker is None or teller.names.has(taker, event.words)))


@tell.register
def _(event: entries.EntryRetired | entries.EntryReturned, frame: Frame, teller: Teller) -> None:
    if teller.cast.makes(frame.table, event):
        return
    entry, words, narrator = frame.table.entry(event.who), event.words, teller.narrator
    if not entry.is_character:
        narrator.about(entry, words, frame.number)
        teller.record(frame, event)
        return
    what = "back" if isinstance(event, entries.EntryReturned) else "dead" if event.why == "dead" else "gone"
    narrator.coming_or_going(entry, what, aside(event, frame.table, teller.names), words, frame.number)
    teller.record(frame, event, is_told=True)


@aside.register
def _(event: entries.EntryRetired | entries.EntryReturned, table: Table, names: Names) -> Phrase:
    entry = table.entry(event.who)
    if isinstance(event, entries.EntryReturned):
        return ended(says(entry, names, "is back", "Back in the story: "))
    return ended(says(entry, names, *_DEPARTURES[event.why]))


@aside.register
def _(event: entries.EntryMade, table: Table, names: Names) -> Phrase:
    entry = table.entry(event.who)
    if entry.kind == "clock":
        return clock_dots(entry)
    if entry.holder:
        return ended([*says(table.entry(entry.holder), names, "has ", "With ", ": "), *the(entry, "strong")])
    return ended([f"A new {entry.kind}: ", names.called(entry, "strong")])


@aside.register
def _(event: entries.ItemGiven, table: Table, names: Names) -> Phrase:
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


@aside.register
def _(event: entries.ThreadResolved, table: Table, names: Names) -> Phrase:
    return ended(["That settles ", names.called(table.entry(event.who), "strong")])


@aside.register
def _(event: entries.EntryRenamed, table: Table, names: Names) -> Phrase:
    entry = table.entry(event.who)
    was = entry._replace(name=event.was, aliases=())
    lead: Phrase = [whole(was), " is now called "] if is_one(was) else ["A new name for ", whole(was), ": "]
    return ended([*lead, whole(entry, "strong")])


@aside.register
def _(event: entries.EntryAliased, table: Table, names: Names) -> Phrase:
    lead = "No longer a name for " if event.drop else "A nickname for "
    return ended([lead, whole(table.entry(event.who)), ": ", Span("strong", titled(event.name), event.who)])


@in_brief.register
def _(event: entries.FactNoted, frame: Frame) -> Phrase:
    return ended(["A fact about ", named(frame.table.entry(event.who))])


@rank_of.register
def _(event: entries.EntryRetired | entries.EntryReturned | entries.ThreadResolved, frame: Frame) -> Rank:
    return Rank.LASTING if isinstance(event, entries.EntryRetired) and event.why == "dead" else Rank.TURN


@rank_of.register
def _(event: entries.EntryMade, frame: Frame) -> Rank:
    return Rank.TURN if event.kind == "thread" else Rank.NARRATION


@rank_of.register
def _(event: entries.ItemGiven, frame: Frame) -> Rank:
    return Rank.KEPT
