"""Maps, handouts and portraits."""

from projections.topics.pictures.meaning import TOPIC as TOPIC
