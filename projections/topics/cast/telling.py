"""The GM, characters and aspects in the recap."""

from collections.abc import Iterable, Iterator

from events.types import cast
from events.types.base import AspectOwner
from projections.prose.glosses import Gloss, Net, change_to, glosses, latest
from projections.prose.introductions import Change
from projections.prose.names import Names
from projections.prose.teller import Teller, tell
from projections.table.audience import Frame
from projections.table.state import Table
from projections.text.capitals import titled
from projections.text.phrases import Phrase, Span, emphasis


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


@glosses.register
def _(event: cast.AspectAdded, table: Table, names: Names) -> Iterator[Gloss]:
    for aspect in event.aspects:
        added: Phrase = [emphasis(aspect.name), *([" (boost)"] if event.boost else [])]
        yield _of_owner(event.who, table, names, latest(aspect.id, added, "added"))


@glosses.register
def _(event: cast.AspectDropped, table: Table, names: Names) -> Iterator[Gloss]:
    net = Net(event.aspect, "dropped", lambda changes: [] if "added" in changes else [emphasis(event.was), " gone"])
    yield _of_owner(event.who, table, names, net)


@glosses.register
def _(event: cast.AspectRenamed, table: Table, names: Names) -> Iterator[Gloss]:
    def worded(changes: list[str | Span]) -> Phrase:
        return [emphasis(event.name)] if changes[0] == "added" else [changes[0], " → ", emphasis(event.name)]

    yield _of_owner(event.who, table, names, Net(event.aspect, emphasis(event.was), worded))


@glosses.register
def _(event: cast.InvokesAdded, table: Table, names: Names) -> Iterable[Gloss]:
    """A free invoke is told where it is used."""
    return []


@glosses.register
def _(event: cast.PlayerNamed, table: Table, names: Names) -> Iterator[Gloss]:
    yield Gloss(["played by ", Span("name", titled(event.player))], names.called(table.entry(event.who)))


def _of_owner(who: AspectOwner, table: Table, names: Names, net: Net) -> Gloss:
    if isinstance(who, int):
        return change_to(table.entry(who), table, names, net=net)
    return Gloss(subject="Game" if who else "Scene", net=net)
