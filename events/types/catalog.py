"""Every event that a move of either game can append."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from events.types import secrets
from events.types.base import Event
from events.types.topics import TOPIC_EVENTS, events_in

EVENT_TYPES = (*TOPIC_EVENTS, *events_in(secrets))

if TYPE_CHECKING:
    GameEvent = Event
else:
    GameEvent = Annotated[reduce(or_, EVENT_TYPES), Field(discriminator="type")]
