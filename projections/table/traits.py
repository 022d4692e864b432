"""What topics keep of each entry."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from projections.table.notebook import TRAIT_TYPES, Entry
from projections.table.state import Table
from projections.text.phrases import Phrase

Held = TypeVar("Held")
TRAITS: dict[str, "Trait[Any]"] = {}


class Trait(Generic[Held]):
    """Something that a topic keeps of each entry. `table`, `who`, the JSON, the pages and the vault all show it.

    It is as public as the move that set it: one made with --secret sets it only on the GM's table.
    A subclass overrides `items` and `data` where they depend on more than the value.
    """

    def __init__(
        self,
        key: str,
        kind: Any,
        empty: Held,
        *,
        label: str,
        shown: Callable[[Held], list[Phrase]] = lambda value: [],
        data: Callable[[Held], object] = lambda value: value,
        has_panel: bool = False,
        is_on_sheet: bool = False,
    ) -> None:
        """`key` names it in JSON, and `kind` is its type. `shown` gives its items in words, and `data` its JSON.

        With `has_panel`, its items name themselves, and the pages draw it from that JSON and not as a line of text.
        With `is_on_sheet`, only characters have it, and `table` gives it a line of its own.
        """
        self.key, self.label, self.has_panel, self.is_on_sheet = key, label, has_panel, is_on_sheet
        self._empty, self._shown, self._data = empty, shown, data
        TRAITS[key], TRAIT_TYPES[key] = self, kind

    def of(self, entry: Entry) -> Held:
        value: Held = entry.traits.get(self.key, self._empty)
        return value

    def given(self, entry: Entry, value: Held) -> Entry:
        """Returns the entry with that value."""
        others = {key: kept for key, kept in entry.traits.items() if key != self.key}
        return entry._replace(traits=others if value == self._empty else others | {self.key: value})

    def items(self, entry: Entry, table: Table) -> list[Phrase]:
        return self._shown(self.of(entry)) if self.key in entry.traits else []

    def data(self, entry: Entry, table: Table) -> object:
        return self._data(self.of(entry))

    def page(self, entry: Entry, table: Table) -> object:
        """Returns what a page draws it from, if it has a panel or is on the sheet."""
        return self.data(entry, table)


def traits_of(entry: Entry) -> list[Trait[Any]]:
    """Returns those that such an entry can have."""
    return [trait for trait in TRAITS.values() if entry.is_character or not trait.is_on_sheet]
