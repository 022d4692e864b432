"""The notes and secrets that the table has not been shown."""

from collections.abc import Iterator
from typing import NamedTuple

from events.types import cast
from projections.memory.columns import HIDDEN, account_from
from projections.memory.index import Index
from projections.table.notebook import Entry
from projections.table.secrets import MAKERS, Pending, Unveiled, secrets_of, unveiled
from projections.text.phrases import Phrase, quiet
from projections.timeline.sessions import Stretch


class Unrevealed(NamedTuple):
    move: int
    phrase: Phrase

    @property
    def reveal(self) -> str:
        """The line that reveals it."""
        return f"reveal {self.move}"


def unrevealed(campaign: Stretch) -> Iterator[Unrevealed]:
    """Yields the moves that `reveal M` could show, the latest first. The stretch must be the GM's."""
    known, index = unveiled(campaign.today), Index(campaign, HIDDEN)
    secrets, lapsed = secrets_of(campaign.today), set(known.lapsed)
    for block in reversed(index.blocks):
        for stored, is_note, has_words, names in filter(None, reversed(index.rows(block, HIDDEN))):
            told = account_from(stored)
            if is_note:
                waits = told.move not in secrets.revealed
            else:
                pending = secrets.pending.get(told.move)
                waits = pending is not None and _can_be_shown(pending, known, has_words, told.move in lapsed)
            if waits:
                yield Unrevealed(told.move, [*told.phrase, *_since(names, secrets.entries.get(told.move))])


def _can_be_shown(pending: Pending, known: Unveiled, has_words: bool, is_lapsed: bool) -> bool:
    ask = pending.ask
    if isinstance(ask, MAKERS):
        entry = known.table.entry(ask.who)
        return entry.is_present or entry.status == "resolved"
    if isinstance(ask, cast.AspectAdded):
        return any(aspect.id in known.aspects for aspect in ask.aspects)
    return not is_lapsed and (has_words or not ask.needs_text)


def _since(names: list[str], entry: Entry | None) -> Phrase:
    """Returns how a secret entry would be revealed now, if later secret moves changed its name or aspects."""
    now = [entry.name, *entry.aspects.values()] if entry else names
    return [quiet(f" (now {' / '.join(now)})")] if now != names else []
