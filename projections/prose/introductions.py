"""Who the reader has met. The PCs open the recap, and an NPC is introduced on first taking part."""

from collections.abc import Callable, Iterable, Iterator

from events.types import cast, entries, sheets
from events.types.base import CharacterId, EntryId, Event
from projections.prose.names import whole
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.text.capitals import titled
from projections.text.phrases import Phrase, Span, aspects, emphasis, joined

# A change that only an aside tells.
Change = (
    cast.AspectAdded
    | cast.AspectDropped
    | cast.AspectRenamed
    | cast.PlayerNamed
    | entries.EntryRenamed
    | entries.EntryAliased
)
_CAST_CHANGES = (Change, cast.CharacterJoined, entries.EntryRetired)
_ARRIVALS = (cast.CharacterJoined, entries.EntryReturned)


def before(entry: Entry, event: Event) -> Entry:
    """Returns the entry as it was before the event that has just changed it."""
    match event:
        case cast.AspectAdded() | sheets.HitTaken():
            added = {each.id for each in event.aspects}
            return entry._replace(aspects={id: name for id, name in entry.aspects.items() if id not in added})
        case cast.AspectDropped() | cast.AspectRenamed():
            return entry._replace(aspects=entry.aspects | {event.aspect: event.was})
        case entries.EntryAliased():
            return entry._replace(aliases=tuple(each for each in entry.aliases if each != event.name))
        case entries.EntryRenamed():
            return entry._replace(name=event.was)
    return entry


class Cast:
    """`was_met` says whether an NPC took part before the recap starts."""

    def __init__(self, was_met: Callable[[CharacterId], bool]) -> None:
        self._was_met = was_met
        self.opening: dict[CharacterId, Entry] = {}
        self.later: dict[CharacterId, Entry] = {}  # PCs who join on the way, and NPCs from before the recap
        self._met: set[CharacterId] = set()
        self.has_begun = False
        # Characters made since the latest play, and not yet met. Changing one is part of making them.
        self._unfinished: set[CharacterId] = set()

    def open_with(self, pcs: Iterable[Entry]) -> None:
        self.opening = {pc.id: pc for pc in pcs}

    def assume_met(self, pcs: Iterable[CharacterId]) -> None:
        self.has_begun = True
        self._met.update(pcs)

    def played(self) -> None:
        self.has_begun = True
        self._unfinished.clear()

    def portrayed(self, entry: Entry) -> None:
        """Gives a PC of the cast their new portrait, unless play has begun."""
        if entry.id in self.opening and not self.has_begun:
            self.opening[entry.id] = self.opening[entry.id]._replace(picture=entry.picture)

    def is_being_made(self, who: CharacterId) -> bool:
        return who in self._unfinished

    def makes(self, table: Table, event: Event) -> bool:
        """True if the move is only part of making a character, and so goes untold. The cast takes such a move in."""
        if not isinstance(event, _CAST_CHANGES) or not isinstance(event.who, int):
            return False
        if isinstance(event, cast.AspectAdded) and event.goes_with_scene:
            return False
        if isinstance(event, cast.CharacterJoined) and (event.npc or not self.has_begun):
            self._unfinished.add(event.who)
        is_story = isinstance(event, entries.EntryRetired) and (bool(event.words) or event.why != "retired")
        # An NPC who becomes a PC during play is news.
        is_story |= isinstance(event, cast.PlayerNamed) and self.has_begun
        if is_story or event.who not in self._unfinished:
            return False
        character = table.entry(event.who)
        if character.kind == "pc" and character.is_present:
            self.opening[character.id] = character
        else:
            self.opening.pop(character.id, None)
        return True

    def introductions(self, table: Table, event: Event, ids: Iterable[EntryId]) -> Iterator[tuple[EntryId, Phrase]]:
        """Yields each of those characters whom the reader has yet to meet, with their introduction."""
        for id in ids:
            if id not in self._met and id not in self.opening:
                entry = table.entry(id)
                if entry.is_character:
                    self._met.add(id)
                if entry.npc or (entry.kind == "pc" and isinstance(event, _ARRIVALS)):
                    self._unfinished.discard(id)
                    was = before(entry, event)
                    if entry.kind == "pc" or self._was_met(id):
                        self.later[id] = was
                    # Any move but an arrival names them anyway, and that is all there is to say of some.
                    is_plain = not (isinstance(event, _ARRIVALS) or was.aspects or was.aliases)
                    if not (entry.npc and self._was_met(id)):
                        yield id, [] if is_plain else _entrance(was)

    def lines(self) -> Iterator[Phrase]:
        for character in (*self.opening.values(), *sorted(self.later.values(), key=lambda each: each.npc)):
            yield [*_named(character), *([": ", *aspects(character.aspects.values())] if character.aspects else [])]


def _entrance(character: Entry) -> Phrase:
    return joined(", ", [["Enter ", *_named(character)], *([emphasis(name)] for name in character.aspects.values())])


def _named(character: Entry) -> Phrase:
    player: Phrase = [" (", Span("name", titled(character.player)), ")"] if character.player else []
    called: Phrase = [", called ", Span("name", titled(character.aliases[0]))] if character.aliases else []
    return [whole(character, "strong"), *called, *player]
