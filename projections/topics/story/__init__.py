"""Sessions, scenes and the table's own words."""

from projections.topics.story.meaning import TOPIC as TOPIC
