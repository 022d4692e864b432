"""Numbers that a table keeps: clocks and counters."""

from typing import Annotated, Literal

from pydantic import Field

from events import limits
from events.types.base import CharacterId, EntryId, Name, Value, Worded

Count = Annotated[int, Field(ge=-limits.COUNT, le=limits.COUNT)]


class ClockTicked(Worded):
    """Fills `by` segments, or empties them if it is negative. The clock stops at either end."""

    is_play = False
    public = True
    changes_secret = True
    type: Literal["clock_ticked"] = "clock_ticked"
    who: EntryId
    by: Annotated[int, Field(ge=-limits.SEGMENTS, le=limits.SEGMENTS)] = 1


class Owner(Value):
    """A null `who` is the party."""

    who: CharacterId | None


class Counted(Worded):
    """Changes each owner's counter of that name. One with a maximum stops at 0 and at that.

    `everyone` says that the owners were named as every PC present. A null `maximum` keeps the counter's.
    """

    is_play = False
    public = True
    type: Literal["counted"] = "counted"
    owners: Annotated[tuple[Owner, ...], Field(min_length=1)]
    everyone: bool = False
    name: Name
    how: Literal["add", "set", "drop"]
    amount: Count = 0
    maximum: Annotated[int, Field(ge=1, le=limits.COUNT)] | None = None
