"""How common an English word is. The list is slow to load, so only a view that asks pays for it."""

from collections.abc import Mapping
from functools import cache

from pydantic_core import from_json

_EVERYDAY = 10  # uses in a million words: rose and storm are above it, crane and Jack below


@cache
def _counts() -> tuple[Mapping[str, int], float]:
    import gzip
    import pkgutil

    # The library's own loader takes three times as long, since it also prepares to correct spellings.
    counts = from_json(
        gzip.decompress(pkgutil.get_data("spellchecker", "resources/en.json.gz") or b""), cache_strings=False
    )
    return counts, sum(counts.values()) / 1e6


def frequency(word: str) -> float:
    """Returns the uses of a lower-case word in a million words, or 0 if it is not English."""
    counts, millions = _counts()
    return counts.get(word, 0) / millions


def is_everyday(word: str) -> bool:
    return frequency(word) >= _EVERYDAY
