"""What the story calls each entry, and where words use a name. That is stricter than a mention, since it links."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from events.text import simplified
from events.types.base import EntryId
from projections.prose.mentions import MOST_NAMES, SPACED, WORD, starts_sentence, telling_parts, without_article
from projections.table.notebook import Entry
from projections.text import grammar
from projections.text.addresses import masked
from projections.text.capitals import capitalised, titled
from projections.text.dictionary import frequency, is_everyday
from projections.text.phrases import Kind, Span
from projections.text.words import ARTICLES

_BREAK = re.compile(r"[.!?,;:\n§]")


class Found(NamedTuple):
    """A name in some words. It has no entry if several share it."""

    start: int
    end: int
    entry: EntryId
    spelling: list[str]  # its words with their capitals, or none if they stay as typed


class Names:
    """The entries that the story has reached."""

    def __init__(self) -> None:
        self._entries: dict[EntryId, Entry] = {}
        self._pcs: set[EntryId] = set()
        # By a whole name or one word of a character's, without case or accents: who bears it, and how they spell it.
        self._bearers: dict[str, dict[EntryId, list[str]]] = {}
        self._beginnings: set[str] = set()
        self._short: dict[EntryId, str] = {}
        self._latest: tuple[str, list[Found]] = "", []  # the same words are asked about several times in a row

    def learn(self, entry: Entry) -> None:
        if was := self._entries.get(entry.id):
            for key in _spellings(was.kind, was.name, *was.aliases)[0]:
                self._bearers[key].pop(entry.id, None)
        self._entries[entry.id] = entry
        self._pcs.update([entry.id] if entry.kind == "pc" else [])
        spellings, beginnings = _spellings(entry.kind, entry.name, *entry.aliases)
        for key, words in spellings.items():
            self._bearers.setdefault(key, {})[entry.id] = words
        self._beginnings |= beginnings
        self._short.clear()
        self._latest = "", []

    def called(self, entry: Entry, kind: Kind = "name") -> Span:
        """Returns the name that a writer would use, which for a PC is their first."""
        if entry.id not in self._short:
            self._short[entry.id] = self._shortest(entry)
        return Span(kind, self._short[entry.id], entry.id)

    def title(self, text: str) -> str:
        """Returns the title of a scene, a thread or a game, with capitals for its start and the names in it."""
        outside = masked(text)
        return capitalised(respelled(text, self._find(outside, titles=False), outside))

    def has(self, entry: Entry, text: str) -> bool:
        return self.opens(entry, text) or any(each.entry == entry.id for each in self.found(text))

    def opens(self, entry: Entry, text: str) -> bool:
        """True if the text begins with the entry's name. Where it is expected, even an everyday word is a name."""
        first = WORD.search(opening := simplified(text[:80]))
        if not first or (first[0] not in self._beginnings and first[0] not in ARTICLES):
            return False
        words = without_article(WORD.findall(opening))
        is_named = words[0] in self._beginnings and any(
            entry.id in self._bearers.get(" ".join(words[:size]), ()) for size in range(1, 5)
        )
        return is_named and not (text.endswith("?") and is_everyday(words[0]))

    def is_only_pc(self, pc: Entry) -> bool:
        return self._pcs <= {pc.id} and pc.kind == "pc"

    def is_character(self, id: EntryId) -> bool:
        return id in self._entries and self._entries[id].is_character

    def found(self, text: str) -> list[Found]:
        if text != self._latest[0]:
            self._latest = text, list(self._find(text))
        return self._latest[1]

    def _find(self, text: str, *, titles: bool = True) -> Iterator[Found]:
        if self._beginnings.isdisjoint(
            text.translate(SPACED).split() if text.isascii() else WORD.findall(simplified(text))
        ):
            return
        words, first = list(WORD.finditer(text)), 0
        while first < len(words):
            length, bearers = self._longest(text, words, first)
            if not titles and any(self._entries[id].can_be_resolved for id in bearers):
                length, bearers = 1, self._bearers.get(simplified(words[first][0]), {})
            if length == 1 and bearers:
                before = words[first - 1][0].lower() if first else ""
                bearers = {id: each for id, each in bearers.items() if self._is_meant(id, text, words[first], before)}
            if bearers:
                id, spelling = next(iter(bearers.items()))
                is_title = self._entries[id].can_be_resolved
                start, end = words[first].start(), words[first + length - 1].end()
                yield Found(start, end, id if len(bearers) == 1 else 0, [] if is_title else spelling)
            first += length

    def _longest(self, text: str, words: list[re.Match[str]], first: int) -> tuple[int, dict[EntryId, list[str]]]:
        best: tuple[int, dict[EntryId, list[str]]] = 1, {}
        key = ""
        for place in range(first, len(words)):
            gap = text[words[place - 1].end() : words[place].start()] if key else ""
            if _BREAK.search(gap) and key not in grammar.TITLES:
                break
            key = f"{key} {simplified(words[place][0])}".lstrip()
            if key not in self._beginnings:
                break
            if bearers := self._bearers.get(key):
                best = place - first + 1, bearers
        return best

    def _is_meant(self, id: EntryId, text: str, word: re.Match[str], before: str) -> bool:
        """True if one word stands for the entry, and is not there in its ordinary sense."""
        entry, lowered = self._entries[id], word[0].lower()
        if not word[0][0].islower() and not starts_sentence(text, word.start()):
            return True
        if before == "the" and entry.is_character and entry.name.lower() == f"the {lowered}":
            return True
        if not frequency(lowered):
            return entry.kind != "thread"
        if is_everyday(lowered) or lowered in grammar.TITLES:
            return False
        if not word[0][0].islower():
            return True
        if before in grammar.DETERMINERS or not entry.is_character:
            return False
        is_alias = lowered in map(str.lower, entry.aliases)
        return is_alias or not (entry.npc and grammar.describes(WORD.findall(entry.name.lower())))

    def _shortest(self, entry: Entry) -> str:
        if entry.kind == "thread":
            return self.title(entry.name)
        if entry.is_character and entry.aliases:
            return titled(entry.aliases[0])
        words = whole_name(entry).split()
        first = next((each for each in words if each.lower().rstrip(".") not in grammar.TITLES), "").rstrip(",")
        # With a title and one name, as in Doc Amaro, that name may be a surname.
        if len(words) == 2 and first == words[1]:
            return whole_name(entry)
        if entry.kind != "pc" or not telling_parts(first) or not re.fullmatch(r"\w[\w'’-]*", first):
            return whole_name(entry)
        bearers = self._bearers.get(_key(WORD.findall(first)), ())
        return whole_name(entry) if any(id != entry.id and self.is_character(id) for id in bearers) else first


def respelled(text: str, names: Iterable[Found], outside: str) -> str:
    """Returns the text with the capitals and accents that those names have. `outside` has its addresses masked."""
    for name in names:
        for word, proper in zip(WORD.finditer(outside, name.start, name.end), name.spelling, strict=False):
            if word[0] != proper and len(word[0]) == len(proper):
                text = text[: word.start()] + "".join(map(_letter, word[0], proper)) + text[word.end() :]
    return text


def _letter(typed: str, proper: str) -> str:
    """A capital or an accent that was typed is kept."""
    letter = proper if typed.isascii() else typed
    return letter.upper() if (typed.isupper() or proper.isupper()) and len(letter.upper()) == 1 else letter


def whole_name(entry: Entry) -> str:
    return capitalised(entry.name) if entry.kind == "thread" else titled(entry.name)


def whole(entry: Entry, kind: Kind = "name") -> Span:
    return Span(kind, whole_name(entry), entry.id)


def is_one(entry: Entry) -> bool:
    """True if the character can be the subject of a singular verb."""
    return entry.kind == "pc" or (entry.npc and not grammar.may_be_many((*entry.aliases, entry.name)[0]))


@lru_cache(maxsize=MOST_NAMES)
def _spellings(kind: str, *names: str) -> tuple[dict[str, list[str]], set[str]]:
    """Returns the words of each way to name an entry, by their key, and the keys of all their beginnings."""
    forms = [words for name in names for words in _forms(kind, name)]
    beginnings = {_key(words[: length + 1]) for words in forms for length in range(len(words))}
    return {_key(words): words for words in forms}, beginnings


def _forms(kind: str, name: str) -> Iterator[list[str]]:
    is_character = kind in ("pc", "npc")
    # An item or a place that was typed in lower case may be a plain noun.
    words = WORD.findall(titled(name) if is_character else name)
    if not (kept := list(without_article(words))):
        return
    if is_character:
        alone = [word for word in words if telling_parts(word) and not word[0].islower()]
        yield from ([word] for word in alone)
        # A hurried possessive has no apostrophe.
        yield from ([f"{word}s"] for word in alone if word[-1].isascii() and not frequency(f"{word.lower()}s"))
    yield kept
    if kind in ("npc", "item") and kept[-1].isascii():
        yield [*kept[:-1], kept[-1] + ("es" if kept[-1].endswith(("s", "x", "ch", "sh")) else "s")]


def _key(words: list[str]) -> str:
    return simplified(" ".join(words))
