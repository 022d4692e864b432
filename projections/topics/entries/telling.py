"""Places, items and threads, facts, names, and comings and goings in the recap."""

from collections.abc import Iterator

from events.types import entries
from events.types.base import CharacterId
from projections.prose.glosses import Gloss, glosses, latest
from projections.prose.names import Names, is_one, whole
from projections.prose.strands import Rank, rank_of
from projections.prose.teller import Teller, in_brief, tell
from projections.table.accounts import account
from projections.table.audience import Frame
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.table.wording import segments
from projections.text.capitals import titled
from projections.text.phrases import Phrase, Span
from projections.text.words import words_in

# Each way to come or go: what the table's words would have to say, our verb for one person, and the aside's word.
_COMINGS_AND_GOINGS = {
    "dead": ("dead", "dies", "dead"),
    "retired": ("gone", "leaves the story", "gone"),
    "away": ("gone", "goes away", "away"),
    "back": ("back", "is back", "back"),
}
_GIVING = words_in("gives hands passes tosses throws slides drops sells returns offers leaves lends shoves presses")
_TAKING = words_in("takes grabs lifts steals snatches picks pockets wins buys gets finds loots pulls catches nicks")


@tell.register
def _(event: entries.EntryMade | entries.FactNoted, frame: Frame, teller: Teller) -> None:
    teller.record(frame, event, is_told=isinstance(event, entries.FactNoted))
    teller.narrator.fact(frame.table.entry(event.who), event.words, frame.number)


@tell.register
def _(event: entries.ItemGiven, frame: Frame, teller: Teller) -> None:
    verb = event.words.partition(" ")[0].lower()
    if who := event.source if verb in _GIVING else event.target if verb in _TAKING else None:
        teller.narrator.deed(frame.table.entry(who), event.words, frame.number)
    else:
        teller.narrator.narration(event.words, frame.number)
    teller.record(frame, event)


@tell.register
def _(event: entries.EntryRetired | entries.EntryReturned, frame: Frame, teller: Teller) -> None:
    """A PC's coming or going in a session is story. Anyone else's is in the aside, unless that is to be cut."""
    if teller.cast.makes(frame.table, event):
        return
    entry, narrator = frame.table.entry(event.who), teller.narrator
    is_story = (entry.kind == "pc" and frame.table.session.open) or (narrator.abridged and is_one(entry))
    if is_story:
        what, verb, _ = _COMINGS_AND_GOINGS[getattr(event, "why", "back")]
        narrator.coming_or_going(entry, what, verb, event.words, frame.number)
    elif entry.is_character:
        narrator.befalls(entry, event.words, frame.number)
    else:
        narrator.narration(event.words, frame.number)
    teller.record(frame, event, is_told=is_story)


@glosses.register
def _(event: entries.EntryRetired | entries.EntryReturned, table: Table, names: Names) -> Iterator[Gloss]:
    entry, word = table.entry(event.who), _COMINGS_AND_GOINGS[getattr(event, "why", "back")][-1]
    yield Gloss([word if entry.is_character or word == "back" else "gone"], names.called(entry))


@glosses.register
def _(event: entries.EntryMade, table: Table, names: Names) -> Iterator[Gloss]:
    entry = table.entry(event.who)
    name = names.called(entry, "strong")
    if entry.kind == "clock":
        yield Gloss(net=latest(("clock", entry.id), [name, " ", segments(entry)]), names=entry.id)
    elif entry.holder:
        yield _held(entry, entry.holder, table, names)
    else:
        # A fact after a place's or an item's name is enough to say what it is.
        is_labelled = entry.kind == "thread" or not event.words
        yield Gloss([f"{entry.kind.capitalize()}: ", name] if is_labelled else [name], names=entry.id)


@glosses.register
def _(event: entries.ItemGiven, table: Table, names: Names) -> Iterator[Gloss]:
    yield _held(table.entry(event.item), event.target, table, names)


def _held(item: Entry, holder: CharacterId | None, table: Table, names: Names) -> Gloss:
    phrase: Phrase = [whole(item, "strong"), " → ", names.called(table.entry(holder)) if holder else "nobody"]
    return Gloss(net=latest(("holder", item.id), phrase), names=item.id)


@glosses.register
def _(event: entries.ThreadResolved, table: Table, names: Names) -> Iterator[Gloss]:
    yield Gloss(["Closed: ", names.called(table.entry(event.who), "strong")])


@glosses.register
def _(event: entries.EntryRenamed, table: Table, names: Names) -> Iterator[Gloss]:
    entry = table.entry(event.who)
    yield Gloss([whole(entry._replace(name=event.was)), ": now ", whole(entry, "strong")])


@glosses.register
def _(event: entries.EntryAliased, table: Table, names: Names) -> Iterator[Gloss]:
    lead = ": no longer called " if event.drop else ": called "
    yield Gloss([whole(table.entry(event.who)), lead, Span("strong", titled(event.name), event.who)])


@in_brief.register
def _(event: entries.EntryMade | entries.FactNoted, frame: Frame) -> Phrase:
    """The story does not have a fact's words."""
    return account(frame).phrase


@rank_of.register
def _(event: entries.EntryRetired | entries.EntryReturned | entries.ThreadResolved, frame: Frame) -> Rank:
    return Rank.LASTING if isinstance(event, entries.EntryRetired) and event.why == "dead" else Rank.TURN


@rank_of.register
def _(event: entries.EntryMade, frame: Frame) -> Rank:
    return Rank.TURN if event.kind == "thread" else Rank.NARRATION


@rank_of.register
def _(event: entries.ItemGiven, frame: Frame) -> Rank:
    return Rank.KEPT
