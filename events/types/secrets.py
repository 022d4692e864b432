"""What the GM prepares, and later shows."""

from typing import Annotated, Literal

from pydantic import Field

from events.types import cast, entries
from events.types.base import Ask, AspectId, MoveId, Worded, Words

Preparation = Annotated[
    cast.CharacterJoined
    | cast.AspectAdded
    | cast.AspectDropped
    | cast.AspectRenamed
    | entries.EntryMade
    | entries.FactNoted
    | entries.ThreadResolved
    | entries.EntryRenamed
    | entries.EntryRetired,
    Field(discriminator="type"),
]


class SecretPrepared(Ask):
    """A move made with --secret. It is wrapped, so that nothing can take it for the public move."""

    is_play = False
    is_hidden = True
    type: Literal["secret_prepared"] = "secret_prepared"
    ask: Preparation

    @property
    def story(self) -> str:
        return self.ask.story


class SecretRevealed(Worded):
    """Shows what the move `secret` added, or only one `aspect` of it. `disclosed` is that move's words.

    Its consequences are the public events, so the table needs nothing from the secret move.
    """

    is_play = False
    public = True
    type: Literal["secret_revealed"] = "secret_revealed"
    secret: MoveId
    aspect: AspectId | None = None
    of_note: bool = False
    disclosed: Words = ""


def unwrapped(ask: Ask) -> Ask:
    return ask.ask if isinstance(ask, SecretPrepared) else ask
