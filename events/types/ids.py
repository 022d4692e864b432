"""The ids that an event holds, found by the types of its fields."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar, get_args

from events.types.base import EntryId, Id, Value

Kind = TypeVar("Kind", bound=Value)


def entries_in(value: Value) -> list[EntryId]:
    """Returns the entries that the event names, in the order of its fields."""
    found: list[EntryId] = []
    for name, kind in id_fields(type(value)).items():
        for each in held if isinstance(held := getattr(value, name), tuple) else (held,):
            if kind is None and each is not None:
                found += entries_in(each)
            elif kind is Id.ENTRY and isinstance(each, int):
                found.append(each)
    return found


def with_ids(value: Kind, change: Callable[[Id, Any], Any]) -> Kind:
    """Returns the event with each of its ids changed."""

    def changed(kind: Id | None, held: Any) -> Any:
        if isinstance(held, tuple):
            return tuple(changed(kind, each) for each in held)
        if isinstance(held, Value):
            return with_ids(held, change)
        # A field such as a gift's source may hold a word instead.
        return change(kind, held) if kind and held and isinstance(held, str if kind is Id.ASPECT else int) else held

    fields = id_fields(type(value))
    return value.model_copy(update={name: changed(kind, getattr(value, name)) for name, kind in fields.items()})


def entry_fields(kind: type[Value]) -> Iterator[str]:
    """Yields the name of each field that can hold an entry's id, at any depth."""
    for name, field in kind.model_fields.items():
        for part in (*field.metadata, *_parts(field.annotation)):
            if part is Id.ENTRY:
                yield name
            elif _is_value(part):
                yield from entry_fields(part)


@cache
def id_fields(kind: type[Value]) -> dict[str, Id | None]:
    """Returns the fields that hold ids, with their kind. The kind is None where the ids are inside other values."""
    found: dict[str, Id | None] = {}
    for name, field in kind.model_fields.items():
        for part in (*field.metadata, *_parts(field.annotation)):
            if isinstance(part, Id):
                found[name] = part
            elif _is_value(part) and id_fields(part):
                found[name] = None
    return found


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for inner in get_args(annotation):
        yield from _parts(inner)


def _is_value(part: Any) -> bool:
    return isinstance(part, type) and issubclass(part, Value)
