"""Sessions, scenes and the table's own words."""

import datetime
from typing import Annotated, Literal

from pydantic import Field

from events import limits
from events.types.base import IF_SET, UNDECIDED, Ask, CharacterId, EntryId, MoveId, Name, Number, Worded
from events.types.formatting import WordsOnly

DiceMode = Literal["rolled", "typed"]
Rules = Literal["light", "accelerated", "condensed", "core"]


class CampaignBegun(Ask):
    needs_text = True
    is_play = False
    text_field = "title"

    public = True
    type: Literal["campaign_begun"] = "campaign_begun"
    title: Name
    date: datetime.date
    gm: Name | None = None
    points: Number = 3
    dice: DiceMode = "rolled"
    rules: Rules = "light"


class SessionStarted(Ask):
    """Null `points`, `dice` or `rules` keep the setting. `wanted` is the number that was asked for.

    It takes the place of the session before it if it `replaces` that one, or repeats its `number`.
    """

    is_play = False
    text_field = "title"

    public = True
    type: Literal["session_started"] = "session_started"
    number: int = 1
    wanted: Annotated[int, Field(ge=0, le=limits.SESSION)] | None = None
    replaces: bool = False
    title: Name | None = None
    date: datetime.date
    points: Number | None = None
    dice: DiceMode | None = None
    rules: Annotated[Rules | None, IF_SET] = None


class SessionEnded(Worded):
    is_play = False

    public = True
    type: Literal["session_ended"] = "session_ended"
    cliffhanger: bool = False


class SceneSet(Ask):
    needs_text = True
    text_field = "title"

    public = True
    type: Literal["scene_set"] = "scene_set"
    title: Name


class SceneStaged(Ask):
    """Only ever made in secret. Until its reveal starts the scene, the GM's table has it as the entry `who`."""

    is_play = False
    needs_text = True
    text_field = "name"
    public = True
    type: Literal["scene_staged"] = "scene_staged"
    who: EntryId = UNDECIDED
    name: Name


class StoryTold(WordsOnly):
    public = True
    type: Literal["story_told"] = "story_told"


class CharacterSpoke(WordsOnly):
    """A `newcomer` is an NPC who joins by speaking."""

    public = True
    type: Literal["line_spoken"] = "line_spoken"
    who: CharacterId = UNDECIDED
    newcomer: Name | None = None


class NoteMade(WordsOnly):
    is_hidden = True
    is_play = False

    type: Literal["note_made"] = "note_made"


class Whispered(Worded):
    """`to` is whom it named. The GM, its `sender` and its `readers` may read it, and those are the names of seats."""

    is_hidden = True
    is_play = False
    needs_text = True
    type: Literal["whispered"] = "whispered"
    to: Annotated[tuple[Name, ...], Field(min_length=1)]
    readers: tuple[Name, ...] = ()
    sender: Name | None = None

    @property
    def seats(self) -> list[str]:
        """Those of the players who may read it."""
        return [name for name in (self.sender, *self.readers) if name and name != "gm"]


class TableTalked(Worded):
    """Talk among the players, which is no part of the story."""

    is_play = False
    public = True
    needs_text = True
    type: Literal["table_talked"] = "table_talked"


class MoveStarred(Ask):
    is_play = False
    public = True
    type: Literal["move_starred"] = "move_starred"
    starred: MoveId
    drop: bool = False
