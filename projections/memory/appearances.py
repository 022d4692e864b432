"""The moves that involve an entry or mention it."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator

from events.store.codec import Move
from events.types import dilemma, entries, rolls, secrets, story
from events.types.base import Ask, EntryId, Event
from events.types.ids import entries_in
from projections.game.notebook import Entry
from projections.game.state import Table
from projections.memory import sieve
from projections.memory.mentions import Mentions, forms
from projections.timeline.audience import Frame
from projections.timeline.sessions import Stretch


def opened(move: Move) -> list[Event]:
    """Returns the move's events, with each secret unwrapped. The move must have been through the audience filter."""
    return [each.ask if isinstance(each, secrets.SecretPrepared) else each for each in move.events]


def clues(entry: Entry) -> set[sieve.Clue]:
    """Returns clues for the sieve. Any move that names the entry, by its id or in words, holds one of them."""
    words = {max(form, key=len) for form in forms(entry, entry.names)}
    return {sieve.entry_id(entry.id), *map(sieve.whole_word, words)}


def named_in(move: Move, mentions: Mentions) -> set[EntryId]:
    """Returns the entries that the move names by id or in words, as far as that can be told without the table."""
    found: set[EntryId] = set()
    for event in opened(move):
        # Only the ask counts: with its transfers of fate points, every PC would appear in every `session`.
        if isinstance(event, Ask):
            found.update(entries_in(event))
            found.update(*(mentions.within(text) for text in _passages(event) if text))
    return found


def appearing(frame: Frame, mentions: Mentions) -> set[EntryId]:
    """Returns the entries that the move names or involves. None appears before it is made or revealed."""
    table = frame.table
    named = {id for id in named_in(frame.move, mentions) if table.has(id) or id in table.secrets.entries}
    return named | (_taking_part(frame) & table.characters.keys())


def frames_near(stretch: Stretch, slots: Iterable[int], ids: Collection[EntryId]) -> Iterator[Frame]:
    """Yields the frames in those slots, and the rest of any roll or Dilemma that those entries are in."""

    def in_play(table: Table) -> bool:
        if table.in_play and table.in_play.player in ids:
            return True
        return any(side.who in ids for roll in table.rolls.values() for side in roll.sides)

    return (Frame(move, table, stretch.viewer) for move, table in stretch.timeline.visit(slots, in_play))


def _taking_part(frame: Frame) -> set[EntryId]:
    match event := frame.event:
        case rolls.AspectInvoked() | rolls.AspectCompelled() | rolls.OutcomeTold() | rolls.RollAssisted() if event.roll:
            return {side.who for side in frame.table.rolls[event.roll].sides}
        case rolls.OutcomesTold():
            return {side.who for id in event.rolls for side in frame.table.rolls[id].sides}
        case dilemma.CardMove() if player := frame.table.game.player:
            return {player}
    return set()


def _passages(ask: Ask) -> list[str]:
    match ask:
        case story.SceneSet() | story.SessionStarted():
            return [ask.title or ""]
        case dilemma.DilemmaPosed():
            return [ask.goal]
        case entries.EntryMade(kind="thread"):
            return [ask.name, ask.words]
    return [ask.story]


class Calendar:
    def __init__(self, stretch: Stretch) -> None:
        self._timeline = stretch.timeline
        self._numbers = list(stretch.today.sessions)
        self._starts = list(stretch.today.sessions.values())

    def session_of(self, move: Move) -> int:
        ancestry = self._timeline.ancestry
        begun = bisect_left(self._starts, move.slot, key=lambda start: ancestry.slot_of(start) or start)
        # Insertions can put a move in the same slot as a session's start, on either side of it.
        if begun < len(self._starts) and ancestry.slot_of(self._starts[begun]) == move.slot:
            numbers = [each.number for each in self._timeline.in_slot(move.slot)]
            begun += sum(number in self._starts for number in numbers[: numbers.index(move.number) + 1])
        return self._numbers[begun - 1]
