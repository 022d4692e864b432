"""What a topic owes. `tests/rules/test_topics.py` names whatever one leaves out.

An event's meaning is registered beside its topic, with `folds`, `sentence`, `censored` and the hooks below. What a
topic shows of the whole table is its `Topic`.
"""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from types import ModuleType
from typing import Any, NamedTuple

from events.types.base import CharacterId, Event
from projections.table.audience import Frame
from projections.table.notebook import Aspects
from projections.table.secrets import Unveiled
from projections.table.state import Table
from projections.text.phrases import Phrase, emphasis, joined, quiet

Json = dict[str, Any]
# One thing for `stats` to count. It is cached as JSON, so it holds only numbers and text, and the first is its kind.
Count = Sequence[Any]


class TableRow(NamedTuple):
    """A labelled row of the table, which the terminal, a page and the HTML replay each draw in their own way."""

    key: str  # the same from move to move, and in drawing order when sorted
    label: Phrase
    phrase: Phrase
    brief: Phrase | None = None  # for a screen with one line to spare; empty leaves the row out
    is_secret: bool = False
    is_over: bool = False  # so the replay drops it at the next scene


class Listed(NamedTuple):
    """Something that `who` lists, although it is no entry."""

    name: str
    summary: Phrase
    details: dict[str, list[Phrase]]  # by their labels
    moves: dict[str, Sequence[int]]  # further details, which are those moves' words
    data: Json


class Topic:
    """One subject of the game. Each method is given the table as one viewer knows it."""

    events: ModuleType  # its file in `events/types/`
    # Its events that on purpose have no fold, no sentence, and nothing that any viewer sees.
    unfolded: tuple[type[Event], ...] = ()
    unworded: tuple[type[Event], ...] = ()
    withheld: tuple[type[Event], ...] = ()
    # Other topics' events that change its rows, apart from those of sessions, scenes and names.
    follows: tuple[type[Event], ...] = ()
    # The kinds of deed that it counts towards a character's share of the spotlight.
    deeds: tuple[str, ...] = ()

    def rows(self, known: Unveiled) -> Iterable[TableRow]:
        return ()

    def data(self, known: Unveiled) -> Json:
        """Returns its keys of `table --json`."""
        return {}

    def page(self, known: Unveiled) -> Json:
        """Returns its keys of the table that the pages get."""
        return {}

    def listed(self, table: Table) -> dict[str, list[Listed]]:
        """Returns lists for `who`, by their headings. In lower case, a heading is its key in the JSON."""
        return {}

    def busy(self, table: Table) -> set[CharacterId]:
        """Returns who is in the middle of something, and so is shown however large the cast is."""
        return set()

    def at_hand(self, table: Table) -> set[CharacterId]:
        """Returns whom a page must be sent with every move."""
        return self.busy(table)

    def stats(self, counts: Sequence[Count], today: Table) -> Json:
        """Returns its own keys of `stats --json`, given every topic's counts."""
        return {}

    def stats_lists(self, stats: Json) -> dict[str, list[Phrase]]:
        """Returns lists for the end of `stats`, by their headings."""
        return {}


@singledispatch
def counted(event: Event, frame: Frame) -> Iterable[Count]:
    """Yields what `stats` counts of the move that begins with that event."""
    return ()


@singledispatch
def taking_part(event: Event, table: Table) -> set[CharacterId]:
    """Returns who takes part in the move, although it may not name them. `table` is as the move left it."""
    return set()


def aspects_data(owned: Aspects, known: Unveiled) -> Json:
    hidden = [name for id, name in owned.items() if id in known.aspects]
    return {"aspects": list(owned.values())} | ({"secret_aspects": hidden} if hidden else {})


def aspects_for_page(owned: Aspects, known: Unveiled) -> list[Json]:
    return [
        {"id": id, "name": name} | ({"is_secret": True} if id in known.aspects else {}) for id, name in owned.items()
    ]


def aspects_in_a_row(owned: Aspects, known: Unveiled) -> Phrase:
    return joined(" · ", (marked([emphasis(name)], is_secret=id in known.aspects) for id, name in owned.items()))


def marked(phrase: Phrase, *, is_secret: bool) -> Phrase:
    return [*phrase, quiet(" (secret)")] if is_secret else phrase
