"""Pictures. An event holds only a picture's id, and `events/store/pictures.py` keeps its bytes."""

from typing import Annotated, Literal

from pydantic import Field

from events.types.base import EntryId, Worded

PictureId = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class PictureShown(Worded):
    """A picture in the story or, with `who`, that entry's portrait. The words are its caption."""

    is_play = False
    public = True
    type: Literal["picture_shown"] = "picture_shown"
    picture: PictureId
    who: EntryId | None = None
