"""Known names, found from a few of their letters."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from events import limits
from events.errors import Ambiguous, Invalid, Refusal
from events.text import simplified, spelling
from journal.syntax import dice
from journal.syntax.lexer import Word, is_braced, shown
from projections.text.phrases import names as listed
from projections.text.typos import close_to, is_slip
from projections.text.words import FORMS_OF_ADDRESS

Key = TypeVar("Key")
# Words that a table would not call anyone by.
FILLER = FORMS_OF_ADDRESS | {"the", "and"}
# Moves use these words where a character's name could stand.
RESERVED = ("gm", "pool", "scene", "session", "table", "vs")
_MOST_LISTED = 12
_MOST_REMEMBERED = 500
# Python does not count the vowel signs of South Asian scripts, or kana's voicing marks, as letters.
# The branches overlap, so the repeat is possessive: going back into it would take for ever.
_LETTERS = r"(?:[^\W_]|[\u0900-\u0e7f\u3099\u309a])++"
_TIDY = re.compile(rf"{_LETTERS}(?:[-'./]{_LETTERS})*+[,.:]?")


class Unknown(Invalid):
    """A name that matches nothing. `meant` is a word for the one that it is clearly a slip for."""

    def __init__(self, problem: str, hint: str, typed: str, meant: str | None = None) -> None:
        super().__init__(problem, hint)
        self.typed = typed
        self.meant = meant


class WholeWord(Ambiguous):
    """A word that begins several names, and is a whole word of just one, which `meant` names."""

    def __init__(self, problem: str, hint: str, typed: str, meant: str) -> None:
        super().__init__(problem, hint)
        self.typed = typed
        self.meant = meant


class Names(Generic[Key]):
    def __init__(
        self,
        names: Mapping[Key, str],
        what: str,
        if_none: str = "",
        aliases: Callable[[], Iterable[tuple[Key, str]]] = tuple,
        by_id: Container[Any] = (),
        nicknames: Sequence[tuple[Key, str]] = (),
    ) -> None:
        """`what` completes "No … matches"; `if_none` is the hint when there is nothing to match.

        `aliases` are other names for the same things, which count only where no present name does.
        `by_id` are further things that only their id can name. A whole one of the `nicknames` counts as a whole name.
        """
        self.names = names
        self._what = what
        self._if_none = if_none
        self._list_aliases = aliases
        self._by_id = by_id
        self._nicknames = nicknames
        self._held: dict[str, list[tuple[Key, str]]] = {}

    def matches(self, words: Sequence[str]) -> list[Key]:
        """Returns those with that whole name, else those whose words these start, in order. No alias counts."""
        if (whole := self.whole(words)) or any(map(is_braced, words)):
            return whole
        typed, starts = _parts(_short(words))
        # A bonus or dice are never part of a name, whatever numbers the name holds.
        if not starts or any(not word.isalnum() and dice.looks_like(word) for word in words):
            return []
        # Nor are the signs in `thieves++++` mere punctuation, unless the name has them too.
        odd = [word for word in typed.split() if not _TIDY.fullmatch(word)]
        hits = [
            key
            for key, name in self._holding(starts[0])
            if _start_words(starts, _parts(name)[1]) and all(word in _parts(name)[0] for word in odd)
        ]
        return self._exactly_spelled(words, hits)

    def whole(self, words: Sequence[str]) -> list[Key]:
        if any(map(is_braced, words)):
            return self._braced(words[0].without_colon()) if isinstance(words[0], Word) and len(words) <= 1 else []
        typed = _parts(_short(words))[0]
        for each in dict.fromkeys((typed, typed.rstrip(":, "))):
            if found := [key for key, name in self._wholes(each) if _parts(name)[0] == each]:
                return self._exactly_spelled(words, list(dict.fromkeys(found)))
        return []

    def found(self, words: Sequence[str]) -> list[Key]:
        """Returns the matches among present names or, if there are none, among the aliases."""
        return self.matches(words) or _keys(self._aliases.matches(words))

    def called(self, words: Sequence[str]) -> list[Key]:
        """Returns those whose name, or else whose alias, has these as whole words."""
        return self._having_words(words) or _keys(self._aliases._having_words(words))

    def nearly_called(self, words: Sequence[str], alike: Callable[[str, str], bool]) -> list[Key]:
        """Returns those whose name has words `alike` these or, if there are none, words that these are slips for."""
        wanted = _parts(_short(words))[1]
        for test in (alike, lambda word, part: word == part or is_slip(word, part)):
            # Many names share their words, so each word is tested once before any name is.
            first = {part for part in self._vocabulary if wanted and test(wanted[0], part)}
            likely = (key for key, name in self.names.items() if not first.isdisjoint(_parts(name)[1])) if first else ()
            if hits := [key for key in likely if _in_order(wanted, _parts(self.names[key])[1], test)]:
                return hits
        return []

    def longest(self, words: Sequence[Word], *, whole: bool = False) -> tuple[int, list[Key]]:
        """Returns how many of the first words match together, and what they match."""
        best = self._longest(words, whole=whole)
        if best[0] or not self._aliases.names or self.matches(words[:1]):
            return best
        size, hits = self._aliases._longest(words, whole=whole)
        return size, _keys(hits)

    def formerly(self, words: Sequence[Word], key: Key) -> int:
        """Returns how many of the first words are the whole of one of that thing's aliases."""
        size, hits = self._aliases._longest(words, whole=True)
        return size if key in _keys(hits) else 0

    def take(self, words: Sequence[Word], *, leave: int = 0) -> tuple[Key, list[Word]]:
        """Returns what the first words name, and the words after them."""
        size, hits = self.longest(words[: max(1, len(words) - leave)])
        rest = list(words[size:])
        return self.only(words[: size or 1], hits), rest[1:] if rest and rest[0].means("/") else rest

    def one(self, words: Sequence[Word]) -> Key:
        return self.only(words, self.found(words))

    def only(self, words: Sequence[str], hits: list[Key]) -> Key:
        if len(hits) == 1:
            return hits[0]
        raise self._ambiguous(words, hits) if hits else self._unknown(words)

    def handle(self, key: Key, start: str = "", *, longest: bool = False) -> str | None:
        """Returns one word that names this and nothing else, and begins as `start` does."""
        name = self.names[key]
        for parts in (_parts(name)[1], _spelled_parts(name)):
            telling = sorted(parts, key=lambda part: (len(part) < 3 or part in FILLER, -len(part) if longest else 0))
            joined = ["-".join(parts[at:]) for at in reversed(range(len(parts) - 1))]
            for word in [*telling, *joined]:
                usable = (
                    simplified(word).startswith(simplified(start))
                    and word not in RESERVED
                    and not dice.looks_like(word)
                )
                if usable and self.matches([word]) == [key]:
                    return word
        return (f'"{name}"' if " " in name else name) if simplified(name).startswith(simplified(start)) else None

    @cached_property
    def _aliases(self) -> "Names[tuple[Key, str]]":
        return Names({pair: pair[1] for pair in self._list_aliases()}, self._what)

    def _holding(self, letters: str) -> list[tuple[Key, str]]:
        """Returns the names that hold those letters. The cast's are asked for the same few, move after move."""
        if (found := self._held.get(letters)) is None:
            found = [(key, self.names[key]) for key, name in self._simplified if letters in name]
            if len(self._held) < _MOST_REMEMBERED:
                self._held[letters] = found
        return found

    @cached_property
    def _simplified(self) -> list[tuple[Key, str]]:
        return [(key, _parts(name)[0]) for key, name in self.names.items()]

    @cached_property
    def _vocabulary(self) -> set[str]:
        return {part for name in self.names.values() for part in _parts(name)[1]}

    def _wholes(self, letters: str) -> list[tuple[Key, str]]:
        return [*self._holding(letters), *self._nicknames]

    def _braced(self, word: Word) -> list[Key]:
        if word.id is None:
            return [key for key, name in self.names.items() if name == word]
        key: Any = word.id
        return [key] if key in self.names or key in self._by_id else []

    def _longest(self, words: Sequence[Word], *, whole: bool) -> tuple[int, list[Key]]:
        best: tuple[int, list[Key]] = 0, []
        for size, word in enumerate(words[: limits.NAME], 1):
            # A quoted word stands alone, unless it is a nickname that the name has in quotes too.
            quoted = size > 1 and (word.quoted or words[0].quoted)
            start = [each.marked or each for each in words[:size]] if size > 1 else words[:1]
            hits = self.whole(start) if whole or quoted or word == "/" else self.matches(start)
            typed = _parts(_short(start))[0]
            if quoted and not word.marked and not words[0].marked:
                break
            if hits:
                best = size, hits
            elif not any(_parts(name)[0].startswith(typed) for _, name in self._wholes(typed)):
                break
        return best

    def _having_words(self, words: Sequence[str]) -> list[Key]:
        wanted = _parts(_short(words))[1]
        hits = [key for key in self.matches(words) if _in_order(wanted, _parts(self.names[key])[1])]
        return self.whole(words) or hits

    def _exactly_spelled(self, words: Sequence[str], hits: list[Key]) -> list[Key]:
        """Narrows the hits by accents, which count only to tell Bà from Ba."""
        if len(hits) < 2:
            return hits
        typed, folded = _spelled_parts(_short(words)), _parts(_short(words))[1]
        if not all(_in_order(folded, _parts(self.names[key])[1]) for key in hits):
            return hits
        return [key for key in hits if _in_order(typed, _spelled_parts(self.names[key]))] or hits

    def _ambiguous(self, words: Sequence[str], hits: list[Key]) -> Refusal:
        typed, hint, called = " ".join(words), "Type more of the name.", self._having_words(words)
        problem = f"{shown(typed)} could be {self._list(hits, 'or')}."
        meant = len(called) == 1 and called[0] in hits and self.handle(called[0])
        return WholeWord(problem, hint, typed, meant) if meant else Ambiguous(problem, hint)

    def _unknown(self, words: Sequence[str]) -> Refusal:
        typed = " ".join(words)
        problem = f"No {self._what} matches {shown(typed)}."
        spellings = {part: key for key, name in self.names.items() for part in (_parts(name)[0], *_parts(name)[1])}
        if near := close_to(folded := simplified(typed[: limits.NAME]), spellings):
            key = spellings[near[0]]
            rivals = [each for each in near if spellings[each] != key]
            is_best = not rivals or (is_slip(folded, near[0]) and not is_slip(folded, rivals[0]))
            clear = is_best and self.matches([near[0]]) == [key]
            return Unknown(problem, f"Did you mean {self.names[key].rstrip('?')}?", typed, near[0] if clear else "")
        hint = f"Choose from {self._list(list(self.names), 'or')}." if self.names else self._if_none
        colon = " Story words go after a colon and a space." if len(words) > 1 or ":" in typed else ""
        return Unknown(problem, hint + colon, typed)

    def _list(self, keys: list[Key], conjunction: str) -> str:
        more = [f"{len(keys) - _MOST_LISTED} more"] if len(keys) > _MOST_LISTED else []
        return listed([f"“{self.names[key]}”" for key in keys[:_MOST_LISTED]] + more, conjunction)


def could_mean(typed: str, name: str) -> bool:
    """True if the typed words would match that name, were it the only one."""
    return _start_words(_parts(typed)[1], _parts(name)[1])


def _keys(aliases: Iterable[tuple[Key, str]]) -> list[Key]:
    return list(dict.fromkeys(key for key, _ in aliases))


def _short(words: Sequence[str]) -> str:
    """Joins the words. Returns "" if the text is too long to be a name."""
    text = " ".join(words[: limits.NAME + 1])
    return text if len(text) <= 2 * limits.NAME else ""


@lru_cache(maxsize=16_384)
def _parts(name: str) -> tuple[str, tuple[str, ...]]:
    folded = " ".join(simplified(name).split())
    return folded, tuple(re.findall(_LETTERS, folded))


def _spelled_parts(name: str) -> tuple[str, ...]:
    return tuple(re.findall(_LETTERS, spelling(name)))


def _start_words(starts: Sequence[str], words: Sequence[str]) -> bool:
    remaining = iter(words)
    return all(any(word.startswith(start) for word in remaining) for start in starts)


def _in_order(wanted: Sequence[str], words: Sequence[str], alike: Callable[[str, str], bool] = str.__eq__) -> bool:
    remaining = iter(words)
    return all(any(alike(each, word) for word in remaining) for each in wanted)


def first_letters(words: Sequence[str]) -> str:
    """Returns letters that any name which the words match must hold, or "" if there is no telling."""
    return "" if any(map(is_braced, words)) else next(iter(_parts(_short(words))[1]), "")
