"""Sessions, scenes and the table's own words."""

import datetime
from typing import Literal

from events.base import Ask, CharacterId, Name, Number, Worded

DiceMode = Literal["rolled", "typed"]


class CampaignBegun(Ask):
    command = "new"
    is_play = False
    text_field = "title"

    type: Literal["campaign_begun"] = "campaign_begun"
    title: Name
    date: datetime.date
    gm: Name | None = None
    points: Number = 3
    dice: DiceMode = "rolled"


class SessionStarted(Ask):
    """Null `points` or `dice` keep the setting. A repeated `number` replaces that session."""

    command = "session"
    is_play = False
    text_field = "title"

    type: Literal["session_started"] = "session_started"
    number: int = 1
    title: Name | None = None
    date: datetime.date
    points: Number | None = None
    dice: DiceMode | None = None


class SessionEnded(Worded):
    command = "end"
    is_play = False

    type: Literal["session_ended"] = "session_ended"


class SceneSet(Ask):
    command = "scene"
    text_field = "title"

    type: Literal["scene_set"] = "scene_set"
    title: Name


class StoryTold(Worded):
    command = "tell"

    type: Literal["story_told"] = "story_told"


class LineSpoken(Worded):
    command = "say"

    type: Literal["line_spoken"] = "line_spoken"
    who: CharacterId


class NoteMade(Worded):
    command = "note"
    is_play = False

    type: Literal["note_made"] = "note_made"
