"""An event from another copy of the journal, with the numbers that its moves have here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel

from events.base import Ask, AspectId, EntryId, Event

Kind = TypeVar("Kind", bound=Event)

# Where one of these holds a number, it is a move's. Some hold words too, such as `pool` or a player's name.
ENTRY_FIELDS = frozenset({"who", "item", "holder", "source", "target", "player"})
MOVE_FIELDS = ENTRY_FIELDS | {"roll", "starred", "secret"}
ASPECT_FIELDS = frozenset({"aspect", "aspects", "id"})
# `decide` fills these in from the table, so two copies of one move may differ in them.
_DERIVED = {"was", "number", "replaces", "disclosed", "of_note"}


@dataclass
class Numbering:
    """Maps one copy's ids to another's. An entry or an aspect follows the move that made it, unless it is listed."""

    moves: dict[int, int]
    entries: dict[EntryId, EntryId] = field(default_factory=dict)
    aspects: dict[AspectId, AspectId] = field(default_factory=dict)

    def of(self, event: Kind) -> Kind:
        """Returns the event with the other ids. Ids that are missing become negative, so they match nothing."""
        return self._mapped(event, lambda move: self.moves.get(move, -move))

    def missing(self, event: Event) -> set[int]:
        """Returns the moves that the event names, and that have no other number."""
        named: set[int] = set()

        def note(move: int) -> int:
            named.add(move)
            return move

        self._mapped(event, note)
        return named - self.moves.keys()

    def _mapped(self, event: Kind, number_of: Callable[[int], int]) -> Kind:
        def changed(field: str, value: Any) -> Any:
            match value:
                case BaseModel():
                    return value.model_copy(update={name: changed(name, held) for name, held in value})
                case tuple():
                    return tuple(changed(field, each) for each in value)
                case int() if field in ENTRY_FIELDS and value in self.entries:
                    return self.entries[value]
                case int() if field in MOVE_FIELDS and value > 0:
                    return number_of(value)
                case str() if field in ASPECT_FIELDS and (move := value.partition(".")[0]).isdecimal():
                    return self.aspects.get(value) or f"{number_of(int(move))}{value.removeprefix(move)}"
            return value

        result: Kind = changed("", event)
        return result


def named_by(ask: Ask) -> set[int]:
    """Returns the moves whose characters, rolls or aspects the ask names, its own included."""
    return Numbering({}).missing(ask)


def meaning(ask: Ask | None, *, without: str | None = None) -> object:
    """Returns what was asked for, to compare with another's."""
    return ask and ask.model_dump(exclude=dict.fromkeys(_DERIVED | {without or ""}, True) | {"ask": {"was": True}})
