"""An ask from another copy of the journal, with the numbers that its moves have here."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from events.base import Ask

# Where one of these holds a number, it is a move's. Some hold words too, such as `pool` or a player's name.
MOVE_FIELDS = frozenset({"who", "roll", "item", "holder", "source", "target", "starred", "secret", "player"})
ASPECT_FIELDS = frozenset({"aspect", "aspects", "id"})
# `decide` fills these in from the table, so two copies of one move may differ in them.
_DERIVED = {"was", "number", "replaces", "disclosed", "of_note"}


def renumbered(ask: Ask, number_of: Callable[[int], int]) -> Ask:
    def changed(field: str, value: Any) -> Any:
        match value:
            case BaseModel():
                return value.model_copy(update={name: changed(name, held) for name, held in value})
            case tuple():
                return tuple(changed(field, each) for each in value)
            case int() if field in MOVE_FIELDS and value > 0:
                return number_of(value)
            case str() if field in ASPECT_FIELDS and (move := value.partition(".")[0]).isdecimal():
                return f"{number_of(int(move))}{value.removeprefix(move)}"
        return value

    result: Ask = changed("", ask)
    return result


def named_by(ask: Ask) -> set[int]:
    """The moves whose characters, rolls or aspects it names, its own included."""
    named: set[int] = set()

    def note(move: int) -> int:
        named.add(move)
        return move

    renumbered(ask, note)
    return named


def meaning(ask: Ask | None, *, without: str | None = None) -> object:
    """What was asked for, to compare with another's."""
    return ask and ask.model_dump(exclude=dict.fromkeys(_DERIVED | {without or ""}, True) | {"ask": {"was": True}})
