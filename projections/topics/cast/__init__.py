"""The GM, characters and their aspects."""

from projections.topics.cast.advantages import free_invokes as free_invokes
from projections.topics.cast.advantages import free_invokes_on as free_invokes_on
from projections.topics.cast.meaning import TOPIC as TOPIC
