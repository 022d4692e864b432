"""Twins: entries of one kind and name that each copy made for itself. A merge joins them into one.

The earlier of the two in the story is kept. The move that made the other adds its aspects or words to that one.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from events.store.codec import Move, ask_in
from events.text import spelling
from events.types.base import Ask, AspectId, EntryId
from events.types.cast import Aspect, AspectAdded, CharacterJoined
from events.types.entries import EntryMade, FactNoted
from events.types.rolls import RollMade
from events.types.story import CharacterSpoke
from journal.commands.merge.gains import Gain, Gains
from journal.commands.merge.renumbering import Numbering, named_by
from journal.engine.judge import Change
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.timeline.timeline import Timeline


class Twins:
    def __init__(self, gains: Gains, table: Table) -> None:
        """Applies the joins that either copy has made before. `table` is this copy's."""
        self._gains, self._table, self._numbering = gains, table, gains.numbering
        self.later: dict[int, EntryId] = {}  # from the other copy's move to its twin here, where ours is later
        self.names: list[str] = []  # of the entries that this merge joins
        ours, theirs = gains.ours, gains.theirs
        gains.to_remember.joined = theirs.remembered.joined - ours.remembered.joined
        for marks in _groups(ours.remembered.joined | theirs.remembered.joined):
            here = [ours.numbers[mark] for mark in sorted(marks) if table.has(ours.numbers.get(mark, 0))]
            for number in (theirs.numbers.get(mark, 0) for mark in marks):
                if here and self._their_table.has(number) and self._numbering.moves.get(number) not in here:
                    self._point(number, table.entry(here[0]))

    def find(self, new: Sequence[Gain], gaps: Mapping[int, int], index: Mapping[int, int]) -> None:
        """Pairs their new entries with those here. `gaps` and `index` place their moves and ours in the story."""
        for gain in new:
            known = self._numbering.entries.get(gain.move)
            twin = self._table.entry(known) if known else self._twin_of(gain)
            if twin is None or twin.id not in index:
                continue
            if index[twin.id] <= gaps[gain.move]:
                self._point(gain.move, twin)
            elif _made_by(self._gains.ours.ask(twin.id)):
                self._unpoint(gain.move)
                self.later[gain.move] = twin.id
            else:
                continue
            if not known:
                self.names.append(twin.name)
                self._gains.to_remember.joined.add(
                    (self._gains.ours.marks[twin.id], self._gains.theirs.marks[gain.move])
                )

    def joined(self, gain: Gain) -> Gain:
        """Returns the gain as it is to be here: if it makes the later of two twins, only what it adds."""
        if gain.move not in self._numbering.entries or not (ask := gain.version.ask) or not _made_by(ask):
            return gain
        twin = self._numbering.entries[gain.move]
        added = _added(ask, self._numbering.aspects, self._gains.ours.ask(twin).story)
        return gain._replace(version=gain.version._replace(events=[added, *gain.version.events[1:]] if added else ()))

    def making_room(self, gain: Gain, timeline: Timeline) -> Iterator[Change]:
        """Yields the changes that turn this copy's later twin, and all that names it, into the arriving entry."""
        twin, arriving = self.later[gain.move], self._numbering.of(gain.ask)
        same = _same_aspects(_aspects(self._gains.ours.ask(twin)), {each.id: each.name for each in _aspects(arriving)})
        for move in timeline.moves(twin):
            if (ask := ask_in(move.events)) and twin in (named := named_by(ask)):
                numbering = Numbering({each: each for each in named}, {twin: self._numbering.moves[gain.move]}, same)
                kept = _added(ask, same, arriving.story) if move.number == twin else ask
                if kept is None:
                    yield Change("strike", twin, label=str(gain.move))
                elif (renamed := numbering.of(kept)) != ask:
                    yield _amending(move, renamed, str(gain.move))

    @cached_property
    def _their_table(self) -> Table:
        return self._gains.theirs.timeline.table()

    @cached_property
    def _unshared(self) -> dict[tuple[str, str], Entry]:
        """The public entries here that the other copy has never heard of, by kind and name."""
        marks, known = self._gains.ours.marks, self._gains.theirs.numbers
        own = (each for each in self._table.entries() if each.is_present and marks[each.id] not in known)
        return {(each.kind, spelling(each.name)): each for each in own}

    def _twin_of(self, gain: Gain) -> Entry | None:
        made = _made_by(gain.ask)
        twin = self._unshared.get(made) if made else None
        if twin is None or spelling(self._their_table.entry(gain.move).name) != spelling(twin.name):
            return None
        made_here = self._gains.ours.ask(twin.id)
        match self._numbering.of(gain.ask):
            case CharacterJoined(player=str(player)) if spelling(player) != spelling(twin.player or ""):
                return None
            case EntryMade(size=size, filled=filled) if (size, filled) != (twin.size, getattr(made_here, "filled", 0)):
                return None
            case EntryMade(holder=int(holder)) if holder != twin.holder:
                return None
        return twin

    def _point(self, number: int, twin: Entry) -> None:
        self._numbering.entries[number] = twin.id
        # Aspects that an earlier merge brought with this very move follow that move.
        own = f"{self._numbering.moves.get(number)}."
        others = {id: name for id, name in twin.aspects.items() if not id.startswith(own)}
        self._numbering.aspects |= _same_aspects(_aspects(self._gains.theirs.ask(number)), others)

    def _unpoint(self, number: int) -> None:
        self._numbering.entries.pop(number, None)
        for aspect in _aspects(self._gains.theirs.ask(number)):
            self._numbering.aspects.pop(aspect.id, None)


def _made_by(ask: Ask) -> tuple[str, str] | None:
    """Returns the kind and the spelling of the public entry that the move makes."""
    match ask:
        case CharacterJoined():
            return "npc" if ask.npc else "pc", spelling(ask.name)
        case EntryMade():
            return ask.kind, spelling(ask.name)
        case CharacterSpoke(newcomer=str(name)) | RollMade(newcomer=str(name)):
            return "npc", spelling(name)
    return None


def _added(ask: Ask, had: Collection[AspectId], words: str) -> Ask | None:
    """Returns what a move that made an entry adds to its twin, which has those aspects and began with those words."""
    match ask:
        case CharacterJoined():
            new = [aspect for aspect in ask.aspects if aspect.id not in had]
            return AspectAdded.of(ask.who, new) if new else None
        case EntryMade():
            return None if ask.words in ("", words) else FactNoted(who=ask.who, words=ask.words)
    return ask.model_copy(update={"newcomer": None})


def _aspects(ask: Ask) -> Sequence[Aspect]:
    return ask.aspects if isinstance(ask, CharacterJoined) else ()


def _same_aspects(aspects: Sequence[Aspect], others: Mapping[AspectId, str]) -> dict[AspectId, AspectId]:
    ids = {spelling(name): id for id, name in others.items()}
    return {each.id: ids[spelling(each.name)] for each in aspects if spelling(each.name) in ids}


def _amending(move: Move, ask: Ask, label: str) -> Change:
    return Change("amend", move.number, lambda table, was: ask, label, [ask, *move.events[1:]], may_lapse=True)


def _groups(pairs: Collection[tuple[str, str]]) -> list[set[str]]:
    """Returns the sets of marks that the pairs connect."""
    groups: list[set[str]] = []
    for pair in sorted(pairs):
        touched = [group for group in groups if group.intersection(pair)]
        groups = [*(group for group in groups if group not in touched), set(pair).union(*touched)]
    return groups
