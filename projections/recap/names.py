"""The names that the story has reached, and where words use them. It is stricter than a mention, since it links."""

import re
from collections.abc import Iterator

from events.types.base import EntryId
from projections.game.notebook import Entry
from projections.memory.mentions import WORD, short_forms
from projections.phrases import Span

_ASCII_WORD = re.compile("[a-z0-9]+")  # the same as WORD in such text, and quicker
_ARTICLES = ("the", "a", "an")


class Names:
    """Finds entries in story words.

    A whole name counts in any case, and one word of a character's name counts if spelt the same. Neither counts if two
    entries share it.
    """

    def __init__(self) -> None:
        self._names: dict[EntryId, tuple[str, ...]] = {}
        self._keys: dict[EntryId, list[str]] = {}
        self._whole: dict[str, set[EntryId]] = {}
        self._beginnings: set[str] = set()
        self._words: dict[str, set[EntryId]] = {}

    def learn(self, entry: Entry) -> None:
        if (was := self._names.get(entry.id, ())) == (now := (entry.name, *entry.aliases)):
            return
        for owners in (owners for name in was for owners in self._owners(entry._replace(name=name))):
            owners.discard(entry.id)
        for owners in (owners for name in now for owners in self._owners(entry._replace(name=name))):
            owners.add(entry.id)
        self._names[entry.id], self._keys[entry.id] = now, _key(entry.name)

    def has(self, actor: Entry, words: str) -> bool:
        """True if the words name the actor. The first word needs no capital, since hurried typing has none."""
        keys = self._keys.get(actor.id) or _key(actor.name)
        lowered = words.lower()
        if any(re.search(rf"(?<!\w){re.escape(each.lower())}(?!\w)", lowered) for each in actor.aliases):
            return True
        if keys and not any(map(lowered.__contains__, keys)):
            return False
        found = WORD.findall(words)
        alone = {actor.id}
        if any(self._words.get(word) == alone for word in (*found, *(first.title() for first in found[:1]))):
            return True
        whole = " ".join(keys)
        return f" {whole} " in f" {' '.join(found).lower()} " if whole else actor.name in words

    def marked(self, span: Span) -> Iterator[Span]:
        """Yields the span in parts, so that each name in it carries its entry."""
        done = 0
        for start, end, entry in self._found(span.text):
            if start > done:
                yield Span(span.kind, span.text[done:start])
            yield Span(span.kind, span.text[start:end], entry)
            done = end
        if done < len(span.text):
            yield Span(span.kind, span.text[done:]) if done else span

    def _found(self, text: str) -> Iterator[tuple[int, int, EntryId]]:
        if self._beginnings.isdisjoint((_ASCII_WORD if text.isascii() else WORD).findall(text.lower())):
            return
        words, first = list(WORD.finditer(text)), 0
        while first < len(words):
            length, owners = self._longest(words, first)
            if len(owners) == 1:
                yield words[first].start(), words[first + length - 1].end(), next(iter(owners))
            first += length

    def _longest(self, words: list[re.Match[str]], first: int) -> tuple[int, set[EntryId]]:
        best, key = (1, self._words.get(words[first][0], set())), ""
        for place in range(first, len(words)):
            key = f"{key} {words[place][0].lower()}".lstrip()
            if key not in self._beginnings:
                break
            # One word in lower case, such as rose or key, is too likely to be an ordinary one.
            if self._whole.get(key) and (place > first or not words[first][0].islower()):
                best = place - first + 1, self._whole[key]
        return best

    def _owners(self, entry: Entry) -> Iterator[set[EntryId]]:
        key = _key(entry.name)
        self._beginnings.update(" ".join(key[: length + 1]) for length in range(len(key)))
        yield self._whole.setdefault(" ".join(key), set())
        for word in WORD.findall(entry.name) if entry.is_character else ():
            if short_forms(entry, word) and not word[0].islower():
                self._beginnings.add(word.lower())
                yield self._words.setdefault(word, set())


def _key(name: str) -> list[str]:
    words = WORD.findall(name.lower())
    return words[1:] if words[1:] and words[0] in _ARTICLES else words
