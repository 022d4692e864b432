"""Where things stand after the recap's last session: what the next one needs."""

from collections.abc import Container, Iterable, Sequence

from events.types import cast
from events.types.base import CharacterId, EntryId, Event
from projections.prose.names import Names, whole
from projections.prose.strands import Order, Strand
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.table.wording import segments
from projections.text.phrases import Phrase, Span, emphasis, joined, strong


class Standing:
    def __init__(self, names: Names, strands: Sequence[Strand]) -> None:
        self._names, self._strands = names, strands
        self.begin()

    def begin(self) -> None:
        """Starts a session. Only the last one's changes are worth repeating."""
        self._changed: set[EntryId] = set()
        self._gained: dict[CharacterId, set[str]] = {}

    def add(self, event: Event, changed: Iterable[EntryId]) -> None:
        self._changed.update(changed)
        if isinstance(event, cast.AspectAdded) and isinstance(event.who, int):
            self._gained.setdefault(event.who, set()).update(each.id for each in event.aspects)

    def lines(self, table: Table, prepared: Container[EntryId]) -> list[Phrase]:
        """`prepared` were made for the next session, and are not in the story yet."""
        entries = [each for each in table.entries() if each.id not in prepared]
        held: dict[CharacterId, list[Phrase]] = {}
        for item in (each for each in entries if each.holder and each.is_present):
            held.setdefault(item.holder or 0, []).append([whole(item)])
        # An NPC matters for what they hold, or for what has just happened to them.
        people = [each for each in entries if each.kind == "pc" or each.id in held or each.id in self._changed]
        people = sorted((each for each in people if each.is_character), key=lambda each: (each.npc, each.id))
        clocks = [each for each in entries if each.size and each.is_present]
        clocks = [each for each in clocks if each.filled < each.size or each.id in self._changed]
        threads = [[self._names.called(each)] for each in entries if each.kind == "thread" and each.is_present]
        placed = [
            *((Order.PEOPLE, self._of(each, held.get(each.id, []))) for each in people),
            *((Order.CLOCKS, listing(whole(each, "strong"), [[segments(each)]])) for each in clocks),
            (Order.THREADS, listing("Open", threads)),
            *(line for strand in self._strands for line in strand.standing(table)),
        ]
        return [phrase for _, phrase in sorted(placed, key=lambda line: line[0]) if phrase]

    def _of(self, character: Entry, items: list[Phrase]) -> Phrase:
        if character.status not in ("present", "away"):
            return []
        has = [*items, *(thing for strand in self._strands for thing in strand.belongings(character))]
        gained = self._gained.get(character.id, ())
        has += ([emphasis(name)] for id, name in character.aspects.items() if id in gained)
        is_missed = character.status == "away" and (character.kind == "pc" or character.id in self._changed)
        return listing(self._names.called(character, "strong"), [["away"], *has] if is_missed else has)


def listing(heading: Span | str, things: Sequence[Phrase]) -> Phrase:
    """Returns one line of where things stand, or nothing if it would be empty."""
    return [strong(heading) if isinstance(heading, str) else heading, ": ", *joined(" · ", things)] if things else []
