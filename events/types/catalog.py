"""Every event that a move of either game can append: each class with a `type` in the topics' files."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from events.types import cast, dilemma, entries, pictures, rolls, secrets, story, tallies
from events.types.base import Event

EVENT_TYPES: tuple[type[Event], ...] = tuple(
    each
    for topic in (story, cast, entries, tallies, pictures, secrets, rolls, dilemma)
    for each in vars(topic).values()
    if isinstance(each, type) and issubclass(each, Event) and "type" in each.model_fields
)

if TYPE_CHECKING:
    GameEvent = Event
else:
    GameEvent = Annotated[reduce(or_, EVENT_TYPES), Field(discriminator="type")]
