"""Known names, found from a few of their letters."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from events.errors import Ambiguous, Invalid, Refusal
from events.text import fold
from journal.language import dice
from journal.language.splitter import Word, shown
from projections.phrases import names as listed

Key = TypeVar("Key")
_KEYWORDS = frozenset({"vs", "gm", "pool", "scene", "session", "table"})
# Words that a table would not call anyone by.
_FILLER = frozenset({"the", "and", "old", "sir", "lady", "lord", "captain", "doctor", "brother", "sister", "mother"})
_MOST_LISTED = 12
# Python does not count the vowel signs of South Asian scripts, or kana's voicing marks, as letters.
_LETTERS = r"(?:[^\W_]|[\u0900-\u0e7f\u3099\u309a])+"
_TIDY = re.compile(rf"{_LETTERS}(?:[-'./]{_LETTERS})*[,.:]?")


class Names(Generic[Key]):
    def __init__(self, names: Mapping[Key, str], what: str, if_none: str = "") -> None:
        """`what` completes "No … matches"; `if_none` is the hint when there is nothing to match."""
        self.names = names
        self._what = what
        self._if_none = if_none

    def matches(self, words: Sequence[str]) -> list[Key]:
        """The whole name, else every name in which the words start words, in order."""
        if whole := self.whole(words):
            return whole
        starts = _parts(" ".join(words))[1]
        # A bonus or dice are never part of a name, whatever numbers the name holds.
        if not starts or any(not word.isalnum() and dice.looks_like(word) for word in words):
            return []
        # Nor are the signs in `thieves++++` mere punctuation, unless the name has them too.
        odd = [word for word in fold(" ".join(words)).split() if not _TIDY.fullmatch(word)]
        return [
            key
            for key, name in self.names.items()
            if _start_words(starts, _parts(name)[1]) and all(word in _parts(name)[0] for word in odd)
        ]

    def whole(self, words: Sequence[str]) -> list[Key]:
        typed = _parts(" ".join(words))[0]
        found = [key for key, name in self.names.items() if _parts(name)[0] == typed]
        return found or ([] if not typed.endswith((":", ",")) else self.whole([typed.rstrip(":,")]))

    def longest(self, words: Sequence[Word], *, whole: bool = False) -> tuple[int, list[Key]]:
        """How many of the first words match together, and what they match."""
        best: tuple[int, list[Key]] = 0, []
        for size, word in enumerate(words, 1):
            if size > 1 and (word.quoted or words[0].quoted):
                break
            hits = self.whole(words[:size]) if whole or word == "/" else self.matches(words[:size])
            typed = _parts(" ".join(words[:size]))[0]
            if hits:
                best = size, hits
            elif not any(_parts(name)[0].startswith(typed) for name in self.names.values()):
                break
        return best

    def take(self, words: Sequence[Word], *, leave: int = 0) -> tuple[Key, list[Word]]:
        """The name that the words begin with, and the words after it."""
        size, hits = self.longest(words[: max(1, len(words) - leave)])
        rest = list(words[size:])
        return self.only(words[: size or 1], hits), rest[1:] if rest[:1] == ["/"] else rest

    def one(self, words: Sequence[Word]) -> Key:
        return self.only(words, self.matches(words))

    def only(self, words: Sequence[str], hits: list[Key]) -> Key:
        if len(hits) == 1:
            return hits[0]
        raise self._ambiguous(words, hits) if hits else self._unknown(words)

    def handle(self, key: Key, start: str = "", *, longest: bool = False) -> str | None:
        """One word that names this and nothing else, beginning as `start` does."""
        parts = _parts(self.names[key])[1]
        telling = sorted(parts, key=lambda part: (len(part) < 3 or part in _FILLER, -len(part) if longest else 0))
        joined = ["-".join(parts[place:]) for place in reversed(range(len(parts) - 1))]
        for word in [*telling, *joined]:
            usable = word.startswith(fold(start)) and word not in _KEYWORDS and not dice.looks_like(word)
            if usable and self.matches([word]) == [key]:
                return word
        name = self.names[key]
        return (f'"{name}"' if " " in name else name) if fold(name).startswith(fold(start)) else None

    def _ambiguous(self, words: Sequence[str], hits: list[Key]) -> Refusal:
        return Ambiguous(f"{shown(' '.join(words))} could be {self._list(hits, 'or')}.", "Type more of the name.")

    def _unknown(self, words: Sequence[str]) -> Refusal:
        from difflib import get_close_matches

        typed = " ".join(words)
        problem = f"No {self._what} matches {shown(typed)}."
        spellings = {part: name for name in self.names.values() for part in (_parts(name)[0], *_parts(name)[1])}
        if near := get_close_matches(fold(typed[:200]), spellings, n=1, cutoff=0.65):
            return Invalid(problem, f"Did you mean {spellings[near[0]]}?")
        hint = f"Choose from {self._list(list(self.names), 'or')}." if self.names else self._if_none
        return Invalid(
            problem, hint + (" Story words go after a colon and a space." if len(words) > 1 or ":" in typed else "")
        )

    def _list(self, keys: list[Key], conjunction: str) -> str:
        more = [f"{len(keys) - _MOST_LISTED} more"] if len(keys) > _MOST_LISTED else []
        return listed([f"“{self.names[key]}”" for key in keys[:_MOST_LISTED]] + more, conjunction)


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, tuple[str, ...]]:
    folded = " ".join(fold(name).split())
    return folded, tuple(re.findall(_LETTERS, folded))


def _start_words(starts: Sequence[str], words: Sequence[str]) -> bool:
    remaining = iter(words)
    return all(any(word.startswith(start) for word in remaining) for start in starts)
