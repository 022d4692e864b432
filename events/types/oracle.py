"""The oracle, which answers in place of a GM."""

from typing import Annotated, Literal

from pydantic import Field

from events import limits
from events.types.base import IF_SET, EntryId, Name, Value, Worded, Words

Likelihood = Literal["even", "likely", "unlikely"]
Pickable = Literal["npc", "place", "item", "thread"]


class Chances(Value):
    """A row of a user's table."""

    text: Annotated[str, Field(min_length=1, max_length=limits.WORDS)]
    ways: int = 1


class OracleAsked(Worded):
    """It picks one of the `options`, an entry of a `kind`, or a row of the file `source`. Else it says yes or no.

    The words are the question. `who` is the entry that was picked. `rows` are only for `decide`, and are not kept.
    """

    public = True
    type: Literal["oracle_asked"] = "oracle_asked"
    likelihood: Likelihood = "even"
    options: tuple[Name, ...] = ()
    kind: Pickable | None = None
    source: Name | None = None
    rows: Annotated[tuple[Chances, ...], IF_SET] = ()
    dice: tuple[Annotated[int, Field(ge=1, le=6)], ...] = ()
    who: EntryId | None = None
    answer: Words = ""
