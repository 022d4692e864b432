"""The moves that involve an entry or mention it."""

from collections.abc import Collection, Iterable, Iterator

from events import dilemma, entries, rolls, secrets, story
from events.base import Ask, EntryId, Event
from events.codec import Move
from projections.audience import Frame
from projections.memory import sieve
from projections.memory.mentions import Mentions, forms
from projections.sessions import Stretch
from projections.table.notebook import Entry
from projections.table.state import Table


def opened(move: Move) -> list[Event]:
    """Its events, with a secret's own in place of the wrapper. The move must have been through the filter."""
    return [each.ask if isinstance(each, secrets.SecretPrepared) else each for each in move.events]


def clues(entry: Entry) -> set[sieve.Clue]:
    """A move that names the entry, by its id or in words, holds one of these."""
    words = {max(form, key=len) for form in forms(entry, (entry.name, *entry.formerly))}
    return {sieve.entry_id(entry.id), *map(sieve.whole_word, words)}


def named_in(move: Move, mentions: Mentions) -> set[EntryId]:
    """All that can be told without the table."""
    found: set[EntryId] = set()
    for event in opened(move):
        # Not its consequences in fate points, or every PC would appear in every `session`.
        if isinstance(event, Ask):
            values = (getattr(event, field, None) for field in sieve.ENTRY_FIELDS)
            found.update(value for value in values if isinstance(value, int))
            found.update(side.who for side in getattr(event, "sides", ()))
            found.update(*(mentions.within(text) for text in _passages(event) if text))
    return found


def appearing(frame: Frame, mentions: Mentions) -> set[EntryId]:
    """Nothing appears before it is made or revealed, whatever the story's words held."""
    table = frame.table
    named = {id for id in named_in(frame.move, mentions) if table.has(id) or id in table.secrets.entries}
    return named | (_taking_part(frame) & table.characters.keys())


def frames_near(stretch: Stretch, slots: Iterable[int], ids: Collection[EntryId]) -> Iterator[Frame]:
    """The frames in those slots, and on through any roll or Dilemma of those entries, whose moves name nobody."""

    def in_play(table: Table) -> bool:
        if table.in_play and table.in_play.player in ids:
            return True
        return any(side.who in ids for roll in table.rolls.values() for side in roll.sides)

    return (Frame(move, table, stretch.viewer) for move, table in stretch.timeline.visit(slots, in_play))


def _taking_part(frame: Frame) -> set[EntryId]:
    match event := frame.event:
        case rolls.AspectInvoked() | rolls.AspectCompelled() | rolls.OutcomeTold() if event.roll:
            return {side.who for side in frame.table.rolls[event.roll].sides}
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
