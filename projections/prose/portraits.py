"""Where each portrait is shown: where it was added, with its caption.

One that was added before its character came on, in the same session, waits for them: in the cast, or where they enter.
"""

from collections.abc import Iterable
from typing import NamedTuple

from events.types.base import EntryId
from projections.prose.draft import Draft
from projections.prose.names import whole
from projections.table.notebook import Entry
from projections.text.blocks import Block, Passage
from projections.text.phrases import Phrase


class _Added(NamedTuple):
    portrait: Passage
    caption: Phrase
    session: Draft


class Portraits:
    def __init__(self) -> None:
        self._added: dict[tuple[EntryId, str | None], _Added] = {}  # by whose picture it is, and which
        self._waited: set[int] = set()  # the moves whose portraits are shown with their character instead
        self.shows_older = True  # those that were added before the recap starts

    def added(self, entry: Entry, caption: Phrase, move: int, session: Draft) -> Passage:
        """Returns the entry's new portrait, for the place of its own move."""
        portrait = _portrait(entry, caption, move)
        self._added[entry.id, entry.picture] = _Added(portrait, caption, session)
        return portrait

    def entering(self, character: Entry, move: int = 0, session: Draft | None = None) -> Passage | None:
        """Returns the face that the character has as the reader meets them, unless an earlier session has shown it."""
        if not character.picture:
            return None
        added = self._added.get((character.id, character.picture))
        if added is None:
            return _portrait(character, [], move) if self.shows_older else None
        if session and added.session is not session:
            return None
        self._waited.add(added.portrait.move)
        return _portrait(character, added.caption, move)

    def settled(self, blocks: Iterable[Block]) -> list[Block]:
        """Returns the blocks with each portrait in one place. Call it once all is told."""
        kept = []
        for block in blocks:
            if block.kind != "picture" or not block.passages[0].of:
                kept.append(block)
            elif block.passages[0].move not in self._waited:
                kept.append(block._replace(kind="portrait"))
        return kept


def _portrait(entry: Entry, caption: Phrase, move: int) -> Passage:
    phrase = [whole(entry, "name"), *([": ", *caption] if caption else [])]
    return Passage(phrase, move, picture=entry.picture, of=entry.id)
