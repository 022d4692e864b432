"""Dispatch on the type of an event."""

from collections.abc import Callable
from typing import Any, TypeVar

from events.types.base import Event

Result = TypeVar("Result")
Handler = TypeVar("Handler", bound=Callable[..., object])


class Handlers(dict[type[Event], Callable[..., Result]]):
    """Functions, keyed by the annotation of their `event` parameter."""

    def on(self, handler: Handler) -> Handler:
        registered: Any = handler
        self[handler.__annotations__["event"]] = registered
        return handler
