"""How common an English word is. The list is slow to load, so only a view that asks pays for it."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from pydantic_core import from_json

_EVERYDAY = 10  # uses in a million words: rose and storm are above it, crane and Jack below
# The list has only American spellings.
_SPELLINGS = (
    (r"(?<=\w\w)([iy])s(e|es|ed|ing|er|ers|ation|ations)$", r"\1z\2"),
    (r"(?<=\w\w)our", "or"),
    (r"(?<=[btgv])r(e|es|ed|ing)$", lambda end: "er" + {"e": "", "es": "s"}.get(end[1], end[1])),
    (r"(?<=\w\w[aeiou])ll(?=(?:ed|ing|er|ers|ous|ery)$)", "l"),
    (r"(?<=[fc]en)ce(?=s?$)|(?<=preten)ce(?=s?$)", "se"),
    (r"(?<=m)oul(?=[dt])", "ol"),
    (r"(?<=[hn])[ao]e", "e"),
    (r"^plough", "plow"),
    (r"^practiz", "practic"),
    (r"^scept", "skept"),
)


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
    return (counts.get(word) or counts.get(_american(word), 0)) / millions


@lru_cache(maxsize=4_096)
def _american(word: str) -> str:
    for british, american in _SPELLINGS:
        word = re.sub(british, american, word)
    return word


def is_everyday(word: str) -> bool:
    return frequency(word) >= _EVERYDAY
