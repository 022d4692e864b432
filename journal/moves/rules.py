"""Every ask's rule. Declaring a move puts its rule here."""

from collections.abc import Callable, Iterable
from typing import Any

from events.types.base import Ask, Event
from journal.moves.chance import Chance
from projections.table.state import Table

# Returns the ask, completed, and then its consequences. It raises any refusal before it gives the first event.
Rule = Callable[[Table, Any, Chance], Iterable[Event]]
RULES: dict[type[Ask], Rule] = {}
