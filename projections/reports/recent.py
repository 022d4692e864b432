"""Who has been in the story lately, for a table that does not list every NPC of a long campaign."""

from itertools import islice

from events.types import story
from events.types.base import Ask, EntryId
from events.types.ids import entries_in
from projections.table.audience import seen
from projections.table.seats import Seat
from projections.timeline.timeline import Timeline


def recent_entries(timeline: Timeline, viewer: Seat, most: int | None = None) -> set[EntryId]:
    """Returns the entries that a move has named since the last session ended, or among the latest `most`."""
    found: set[EntryId] = set()
    since_start: set[EntryId] | None = None
    for move in islice(timeline.backwards(), most):
        events = seen(move, viewer).events
        first = events[0]
        if isinstance(first, story.SessionEnded):
            break
        # A session that had no `end` ended when the next one started.
        if since_start is not None and isinstance(first, Ask) and first.is_play:
            return since_start
        if isinstance(first, story.SessionStarted) and not first.replaces and since_start is None:
            since_start = set(found)
        found.update(id for event in events if isinstance(event, Ask) for id in entries_in(event))
    return found
