"""An event from another copy of the journal, with the numbers that its moves have here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from events.types.base import Ask, AspectId, EntryId, Event, Id, roll_id, roll_parts
from events.types.ids import with_ids
from events.types.secrets import SecretRevealed

Kind = TypeVar("Kind", bound=Event)

# `decide` fills these in from the table, so two copies of one move may differ in them.
_DERIVED = {
    "was",
    "number",
    "replaces",
    "disclosed",
    "throw",
    "shown",
    "of_note",
    "whispered",
    "starts_scene",
    "shifts",
    "boxes",
}
_OF_A_SIDE = {"rating": True, "stunts": {"__all__": {"name", "bonus"}}}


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
        return {move for move in named if move not in self.moves}

    def _mapped(self, event: Kind, number_of: Callable[[int], int]) -> Kind:
        def changed(kind: Id, id: Any) -> Any:
            if kind is Id.ASPECT:
                move, dot, place = id.partition(".")
                return self.aspects.get(id) or (f"{number_of(int(move))}{dot}{place}" if move.isdecimal() else id)
            if kind is Id.ROLL and id > 0 and (parts := roll_parts(id))[1]:
                here = number_of(parts[0]), changed(Id.ENTRY, parts[1])
                return roll_id(*here) if min(here) > 0 else -id
            if kind is Id.ENTRY and id in self.entries:
                return self.entries[id]
            return number_of(id) if id > 0 else id

        return with_ids(event, changed)


def named_by(ask: Ask) -> set[int]:
    """Returns the moves whose characters, rolls or aspects the ask names, its own included."""
    return Numbering({}).missing(ask)


def meaning(ask: Ask | None, *, without: str | None = None) -> object:
    """Returns what was asked for, to compare with another's."""
    # Formatting goes with the words, which in a reveal are its secret's.
    left_out = _DERIVED | {without or "", "formatting" if without == "words" or type(ask) is SecretRevealed else ""}
    inner: dict[str, Any] = {"ask": {"was": True}, "sides": {"__all__": _OF_A_SIDE}}
    return ask and ask.model_dump(exclude=dict.fromkeys(left_out, True) | inner)
