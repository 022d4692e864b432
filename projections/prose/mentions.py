"""Which entries a passage speaks of."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Self

from events.text import simplified
from events.types.base import EntryId
from projections.table.notebook import Entry
from projections.text.dictionary import is_everyday
from projections.text.words import ARTICLES, BEFORE_NOUNS, FORMS_OF_ADDRESS, words_in

Words = tuple[str, ...]
MOST_NAMES = 16_384  # that are kept split, so that a prompt or a server does not split a large cast's at every line
# Scripts in which no space need follow a name: Thai, Korean, Japanese and Chinese. Each sign counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u1100-\u11ff\u3040-\u30fa\u30fc-\u9fff\uac00-\ud7af"
# Python does not count accents, or the vowel signs of South Asian scripts, as letters.
WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+")
# Splitting ASCII text with this gives the same words as WORD, and is quicker.
SPACED = {code: chr(code).lower() if chr(code).isalnum() else " " for code in range(128)}
_CAPITALISED = re.compile(r"[A-Z0-9](?<![A-Za-z0-9].)[A-Za-z0-9]*")
# Words of a name that would not tell anyone who is meant.
_COMMON = (
    BEFORE_NOUNS
    | FORMS_OF_ADDRESS
    | words_in(
        "and or of in on at to by for from with without who that no not one de del der di du da la le les el al van "
        "von young little big great new first last mr mrs ms miss dr st father aunt uncle"
    )
)


def words_of(text: str) -> Words:
    return tuple(text.translate(SPACED).split() if text.isascii() else WORD.findall(simplified(text)))


@lru_cache(maxsize=MOST_NAMES)
def whole(name: str) -> Words:
    """Returns a name's words, without its article."""
    return tuple(without_article(words_of(name)))


def without_article(words: Sequence[str]) -> Sequence[str]:
    return words[1:] if len(words) > 1 and words[0].lower() in ARTICLES else words


def short_forms(entry: Entry, name: str) -> Sequence[Words]:
    """Returns the parts of a name that can stand for it. A title has none."""
    return () if entry.can_be_resolved or entry.kind == "scene" else telling_parts(name)


@lru_cache(maxsize=MOST_NAMES)
def telling_parts(name: str) -> Sequence[Words]:
    """Returns the parts that would tell someone who is meant. Wren's Knife is not Wren."""
    parts = (words_of(part) for part in simplified(name).replace("\u30fb", " ").split() if not part.endswith("'s"))
    return [part for part in parts if len(text := "".join(part)) > 1 and text not in _COMMON and not text.isdigit()]


def forms(entry: Entry, names: Iterable[str]) -> set[Words]:
    return {form for name in names for form in (whole(name), *short_forms(entry, name)) if form}


class Mentions:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._whole: dict[Words, list[Entry]] = defaultdict(list)
        sharing: dict[Words, list[tuple[Entry, int]]] = defaultdict(list)
        for entry in entries:
            for name in entry.names:
                self._whole[whole(name)].append(entry)
                for place, form in enumerate(short_forms(entry, name)):
                    sharing[form].append((entry, place))
        self._short = {form: _meant(bearers) for form, bearers in sharing.items()}
        self._lengths: dict[str, set[int]] = defaultdict(set)  # of the forms that begin with each word
        for form in filter(None, (*self._whole, *self._short)):
            self._lengths[form[0]].add(len(form))
        # What a text must hold to mention each entry: a part of its name with a capital, or the start of all of it.
        self._cues: dict[EntryId, list[str | Words]] = defaultdict(list)
        for form, bearers in self._whole.items():
            for entry in bearers:
                self._cues[entry.id].append(form[:2])
        for form, bearers in self._short.items():
            for entry in bearers:
                self._cues[entry.id].append(form[0])
        self.sought: set[EntryId] = set()
        self._waiting: Counter[str | Words] = Counter()

    def seeking(self, sought: Iterable[Entry]) -> Self:
        """From now on it finds only those entries. The others still decide what a shared word means."""
        self.sought = {entry.id for entry in sought}
        self._waiting = Counter(cue for id in self.sought for cue in self._cues[id])
        return self

    def stop_seeking(self, id: EntryId) -> None:
        self.sought.discard(id)
        for cue in self._cues[id]:
            self._waiting[cue] -= 1
            if not self._waiting[cue]:
                del self._waiting[cue]

    def within(self, text: str) -> set[EntryId]:
        """Returns the sought entries that the text mentions.

        Part of a name needs its capital, if the text has any capitals. One word for a character that is also an
        everyday word needs it in mid-sentence.
        """
        words, waiting = words_of(text), self._waiting.keys()
        capitals = set(words) if text.islower() else _capitalised(text)
        if waiting.isdisjoint(capitals) and waiting.isdisjoint(pairwise(words)) and waiting.isdisjoint(zip(words)):
            return set()
        found = list(self._forms_in(words))
        named = {
            entry.id
            for start, form in found
            for entry in self._whole.get(form, ())
            # "The guard" is the NPC called Guard.
            if entry.id in self.sought
            and ((entry.npc and words[start - 1 : start] == ("the",)) or _stands_for(entry, form, text))
        }
        # In "the Toll House", Toll is not the Toll Keeper.
        taken = {
            start + place
            for start, form in found
            if len(form) > 1 and any(not entry.can_be_resolved for entry in self._whole.get(form, ()))
            for place in range(len(form))
        }
        for start, form in found:
            if start not in taken and form[0] in capitals:
                bearers = (entry for entry in self._short.get(form, ()) if entry.id in self.sought)
                named.update(entry.id for entry in bearers if _stands_for(entry, form, text))
        return named

    def _forms_in(self, words: Words) -> Iterator[tuple[int, Words]]:
        for start, word in enumerate(words):
            for length in self._lengths.get(word, ()):
                form = words[start : start + length]
                if len(form) == length and (form in self._whole or form in self._short):
                    yield start, form


def starts_sentence(text: str, at: int) -> bool:
    """True if a word there would have a capital even if it were no name."""
    before = text[max(0, at - 8) : at].rstrip(" \t'‘’*_([")
    return not before or before[-1] in '.!?…:\n"“”„«¿¡'


def _stands_for(entry: Entry, form: Words, text: str) -> bool:
    if not entry.is_character:
        return True
    if len(form) > 1:
        # There is no Will Hope in "We will. Hope is cheap."
        is_split = re.search(rf"\b{re.escape(form[0])}[.!?]", simplified(text)) and " ".join(form) not in simplified(
            text
        )
        return not is_split or form[0] in _COMMON or bool(re.search("[.!?]", entry.name))
    typed = (each for each in WORD.finditer(text) if not each[0][0].islower() and simplified(each[0]) == form[0])
    return any(not starts_sentence(text, each.start()) for each in typed) or not is_everyday(form[0])


def _meant(bearers: list[tuple[Entry, int]]) -> list[Entry]:
    """Returns who is meant by a word that several names share: characters before things, and first names first.

    A surname stays with the one who has it longest, since a table calls their kin something else.
    """
    bearers = [each for each in bearers if each[0].is_character] or bearers
    return [entry for entry, place in bearers if place == 0] or [min(bearers, key=lambda each: each[0].id)[0]]


def _capitalised(text: str) -> set[str]:
    """Returns the text's capitalised words, simplified, and those of scripts that have no capitals."""
    if text.isascii():
        return set(" ".join(_CAPITALISED.findall(text)).lower().split())
    return set(words_of(" ".join(word for word in WORD.findall(text) if not word[0].islower())))
