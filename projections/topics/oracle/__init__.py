"""The oracle."""

from projections.topics.oracle.meaning import TOPIC as TOPIC
