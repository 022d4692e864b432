"""Sessions, scenes and the table's own words."""

from projections.topics.story.meaning import TOPIC as TOPIC
from projections.topics.story.meaning import whisper_heading as whisper_heading
