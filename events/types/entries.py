"""What a campaign remembers: characters, places, items and threads."""

from typing import Annotated, Literal

from pydantic import Field

from events import limits
from events.types.base import UNDECIDED, Ask, CharacterId, EntryId, Name, Worded

Segments = Annotated[int, Field(ge=0, le=limits.SEGMENTS)]
Departure = Literal["retired", "dead", "away"]


class EntryMade(Worded):
    """A place, an item, a thread or a clock. Its words are its first fact. Only a clock has a `size`."""

    is_play = False
    public = True
    type: Literal["entry_made"] = "entry_made"
    who: EntryId = UNDECIDED
    kind: Literal["place", "item", "thread", "clock"]
    name: Name
    holder: CharacterId | None = None
    size: Segments = 0
    filled: Segments = 0


class FactNoted(Worded):
    is_play = False
    public = True
    needs_text = True
    type: Literal["fact_noted"] = "fact_noted"
    who: EntryId


class ItemGiven(Worded):
    """A null holder is the scene."""

    is_play = False
    public = True
    type: Literal["item_given"] = "item_given"
    item: EntryId
    source: CharacterId | None
    target: CharacterId | None


class ThreadResolved(Worded):
    is_play = False
    public = True
    changes_secret = True
    type: Literal["thread_resolved"] = "thread_resolved"
    who: EntryId


class EntryRenamed(Ask):
    """`who` is any entry, although the type's name says character."""

    is_play = False
    public = True
    changes_secret = True
    type: Literal["character_renamed"] = "character_renamed"
    who: EntryId
    name: Name
    was: str = ""


class EntryAliased(Ask):
    """Gives an entry a nickname or, with `drop`, takes it away."""

    is_play = False
    public = True
    type: Literal["entry_aliased"] = "entry_aliased"
    who: EntryId
    name: Name
    drop: bool = False


class EntryRetired(Worded):
    """`who` is any entry, although the type's name says character."""

    is_play = False
    public = True
    changes_secret = True
    type: Literal["character_retired"] = "character_retired"
    who: EntryId
    why: Departure = "retired"


class EntryReturned(Worded):
    is_play = False
    public = True
    type: Literal["entry_returned"] = "entry_returned"
    who: EntryId
