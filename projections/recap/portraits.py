"""Where each portrait is shown: with the cast, where its character enters, or else where it was added.

Only an entry's latest portrait is shown, and only once.
"""

from collections.abc import Iterable

from events.types.base import EntryId
from projections.blocks import PICTURES, Block, Passage
from projections.game.state import Table
from projections.phrases import Phrase
from projections.recap.names import whole


class Portraits:
    def __init__(self, today: Table) -> None:
        self._today = today
        self._captions: dict[EntryId, Phrase] = {}
        self._entering: set[EntryId] = set()
        self._shown: set[EntryId] = set()

    def entering(self, who: EntryId, move: int = 0) -> Passage | None:
        """Returns the portrait for the place where the reader meets its character, if there is one."""
        if picture := self._today.entry(who).picture:
            self._entering.add(who)
        return Passage([], move, picture=picture, of=who) if picture else None

    def added(self, who: EntryId, picture: str, caption: Phrase, move: int) -> Passage | None:
        """Returns the portrait for the place of its own move. `settled` drops it if its character enters."""
        if picture != self._today.entry(who).picture:
            return None
        self._captions[who] = caption
        return Passage([], move, picture=picture, of=who)

    def settled(self, blocks: Iterable[Block]) -> list[Block]:
        """Returns the blocks with the portraits' captions. Call it once all is told."""
        kept = []
        for block in blocks:
            if block.kind in PICTURES and (who := block.passages[0].of):
                if who in self._shown or (block.kind == "picture" and who in self._entering):
                    continue
                self._shown.add(who)
                caption = self._captions.get(who)
                phrase = [whole(self._today.entry(who), "name"), *([": ", *caption] if caption else [])]
                block = Block("portrait", [block.passages[0]._replace(phrase=phrase)])
            kept.append(block)
        return kept
