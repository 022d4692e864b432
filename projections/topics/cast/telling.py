"""The GM, characters and aspects in the recap."""

from events.types import cast
from projections.prose.asides import aside, in_a_list, revealed, says
from projections.prose.introductions import Change
from projections.prose.names import Names
from projections.prose.teller import Teller, tell
from projections.table.audience import Frame
from projections.table.state import Table
from projections.text.capitals import ended, titled
from projections.text.phrases import Phrase, Span, aspects, emphasis
from projections.topics.cast.advantages import with_invokes


@tell.register
def _(event: cast.GmNamed, frame: Frame, teller: Teller) -> None:
    teller.narrator.narration(event.words, frame.number)
    teller.record(frame, event, is_told=not teller.cast.has_begun)


@tell.register
def _(event: cast.CharacterJoined, frame: Frame, teller: Teller) -> None:
    if not teller.cast.makes(frame.table, event):
        teller.record(frame, event, is_told=True)


@tell.register
def _(event: Change, frame: Frame, teller: Teller) -> None:
    if not teller.cast.makes(frame.table, event):
        teller.record(frame, event)


@aside.register
def _(event: cast.AspectAdded, table: Table, names: Names) -> Phrase:
    added = [aspect.name for aspect in event.aspects]
    free = [] if not event.invokes else [with_invokes(event.invokes, is_boost=event.boost)]
    if not isinstance(event.who, int):
        return ended([*(["For the whole story: "] if event.who else []), *aspects(added), *free])
    return ended([*says(table.entry(event.who), names, "gains ", "New for ", ": "), *in_a_list(added), *free])


@revealed.register
def _(event: cast.AspectAdded, table: Table, names: Names) -> Phrase:
    """A character's aspect was true all along, so it is not gained."""
    if not isinstance(event.who, int) or event.goes_with_scene:
        return aside(event, table, names)
    shown = in_a_list(aspect.name for aspect in event.aspects)
    return ended(["The truth about ", names.called(table.entry(event.who)), " comes out: ", *shown])


@aside.register
def _(event: cast.AspectDropped, table: Table, names: Names) -> Phrase:
    if not isinstance(event.who, int):
        return [emphasis(event.was), " no longer holds."]
    return ended([*says(table.entry(event.who), names, "loses ", "No longer true of ", ": "), emphasis(event.was)])


@aside.register
def _(event: cast.AspectRenamed, table: Table, names: Names) -> Phrase:
    owner: Phrase = ["For ", names.called(table.entry(event.who)), ", "] if isinstance(event.who, int) else []
    return ended([*owner, emphasis(event.was), " becomes ", emphasis(event.name)])


@aside.register
def _(event: cast.PlayerNamed, table: Table, names: Names) -> Phrase:
    return ended([Span("name", titled(event.player)), " now plays ", names.called(table.entry(event.who))])
