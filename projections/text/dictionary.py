"""How common an English word is. The list takes a tenth of a second to load, so only a view that asks pays for it."""

from collections.abc import Mapping
from functools import cache

_EVERYDAY = 10  # uses in a million words: rose and storm are above it, crane and Jack below


@cache
def _counts() -> tuple[Mapping[str, int], float]:
    from spellchecker import SpellChecker

    words = SpellChecker(language="en").word_frequency
    return words.dictionary, words.total_words / 1e6


def frequency(word: str) -> float:
    """Returns the uses of a lower-case word in a million words, or 0 if it is not English."""
    counts, millions = _counts()
    return counts.get(word, 0) / millions


def is_everyday(word: str) -> bool:
    return frequency(word) >= _EVERYDAY
