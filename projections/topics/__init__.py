"""The topics, in the order in which the table shows them. Importing one registers its events' meanings."""

from events.types.topics import events_in
from projections.table import secrets as secrets
from projections.table.topic import Topic
from projections.topics import cards, cast, dice, entries, oracle, pictures, sheets, story, tallies

TOPICS: tuple[Topic, ...] = tuple(
    topic.TOPIC for topic in (story, cast, entries, tallies, pictures, dice, sheets, oracle, cards)
)
TOPIC_OF = {kind: topic for topic in TOPICS for kind in events_in(topic.events)}
