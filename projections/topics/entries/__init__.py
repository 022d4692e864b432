"""Places, items and threads, and what any entry can go through."""

from projections.topics.entries.meaning import TOPIC as TOPIC
