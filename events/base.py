"""What all events share."""

from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from events import limits

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Words = Annotated[str, Field(max_length=limits.WORDS)]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]

# Ids come from move numbers, which are never reused, so a correction cannot shift them.
CharacterId = int  # the move that added the character
RollId = int  # the move that made the roll
AspectId = str  # "3.2" is the second aspect that move 3 added


class Value(BaseModel):
    # Building every validator at import would slow each move down.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Event(Value):
    version: Literal[1] = 1


class Ask(Event):
    """A move's first event: what was asked for, with names resolved. Its consequences follow it."""

    command: ClassVar[str]
    # Story, dice and card moves need an open session, and stop it from being replaced.
    is_play: ClassVar[bool] = True
    # The field that `amend M: TEXT` replaces.
    text_field: ClassVar[str | None] = None

    @property
    def typed_as(self) -> str:
        return self.command


class Worded(Ask):
    """A move that may end with the story's words."""

    text_field = "words"

    words: Words = ""
