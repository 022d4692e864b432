"""Cards as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from events.cards import RANKS, Card
from events.errors import Invalid
from journal.language.splitter import shown

_SYMBOLS = str.maketrans("♥♡❤♦♢♠♤♣♧1", "HHHDDSSCCA", "\ufe0e\ufe0f")


def read_cards(words: Iterable[str], *, secret: bool = False) -> list[Card]:
    """With `secret`, a refusal does not repeat what was typed."""
    cards = []
    for text in re.findall(r"[^\s,]+", " ".join(words)):
        card = unicodedata.normalize("NFKC", text).upper().translate(_SYMBOLS)
        card = card if card[:1] in RANKS else card[::-1]
        if not re.fullmatch(r"[A2-8][HDSC]", card):
            fault = "has no suit" if card in RANKS else "is not a card of this game"
            raise Invalid(
                f"{'One of those' if secret else shown(text)} {fault}.",
                "A card is A or 2 to 8, then H, D, S or C. Story words go after a colon.",
            )
        cards.append(card)
    return cards
