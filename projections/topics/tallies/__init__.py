"""Clocks and counters."""

from projections.topics.tallies.meaning import COUNTERS as COUNTERS
from projections.topics.tallies.meaning import TOPIC as TOPIC
from projections.topics.tallies.meaning import Counter as Counter
from projections.topics.tallies.meaning import after_count as after_count
from projections.topics.tallies.meaning import clocks_data as clocks_data
from projections.topics.tallies.meaning import counter_named as counter_named
from projections.topics.tallies.meaning import counters_of as counters_of
