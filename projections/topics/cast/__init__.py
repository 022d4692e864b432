"""The GM, characters and their aspects."""

from projections.topics.cast.meaning import TOPIC as TOPIC
