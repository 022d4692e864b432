"""Which entries a passage speaks of."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from events.text import fold
from events.types.base import EntryId
from projections.game.notebook import Entry
from projections.memory.dictionary import is_everyday

Words = tuple[str, ...]
# Scripts in which no space need follow a name: Thai, Korean, Japanese and Chinese. Each sign counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u1100-\u11ff\u3040-\u30fa\u30fc-\u9fff\uac00-\ud7af"
# Python does not count accents, or the vowel signs of South Asian scripts, as letters.
WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+")
ARTICLES = ("the", "a", "an")
# Words of a name that would not tell anyone who is meant.
_COMMON = frozenset(
    re.findall(
        r"\w+",
        "the a an and or of in on at to by for from with without who that his her their my our your no not one "
        "de del der di du da la le les el al van von old young little big great new first last "
        "sir lady lord mr mrs ms miss dr st captain doctor brother sister mother father aunt uncle",
    )
)


def words_of(text: str) -> Words:
    return tuple(WORD.findall(fold(text)))


def whole(name: str) -> Words:
    """Returns a name's words, without its article."""
    return tuple(without_article(words_of(name)))


def without_article(words: Sequence[str]) -> Sequence[str]:
    return words[1:] if words[1:] and words[0].lower() in ARTICLES else words


def short_forms(entry: Entry, name: str) -> list[Words]:
    """Returns the parts of a name that can stand for it. Threads and clocks have none. Wren's Knife is not Wren."""
    if entry.can_be_resolved:
        return []
    parts = (words_of(part) for part in re.split("[\\s\u30fb]", fold(name)) if not part.endswith("'s"))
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
        self._starting: dict[str, set[Words]] = defaultdict(set)
        for form in filter(None, (*self._whole, *self._short)):
            self._starting[form[0]].add(form)

    def within(self, text: str) -> set[EntryId]:
        """Returns the entries that the text mentions.

        Part of a name needs its capital, if the text has any capitals. One word for a character that is also an
        everyday word needs it in mid-sentence.
        """
        words = words_of(text)
        if self._starting.keys().isdisjoint(words):
            return set()
        found = list(self._forms_in(words))
        named = {
            entry.id
            for start, form in found
            for entry in self._whole.get(form, ())
            # "The guard" is the NPC called Guard.
            if (entry.npc and words[start - 1 : start] == ("the",)) or _stands_for(entry, form, text)
        }
        # In "the Toll House", Toll is not the Toll Keeper.
        taken = {
            start + place
            for start, form in found
            if form[1:] and any(not entry.can_be_resolved for entry in self._whole.get(form, ()))
            for place in range(len(form))
        }
        capitals = set(words) if text.islower() else _capitalised(text)
        for start, form in found:
            if start not in taken and form[0] in capitals:
                named.update(entry.id for entry in self._short.get(form, ()) if _stands_for(entry, form, text))
        return named

    def _forms_in(self, words: Words) -> Iterator[tuple[int, Words]]:
        for start, word in enumerate(words):
            for form in self._starting.get(word, ()):
                if words[start : start + len(form)] == form:
                    yield start, form


def starts_sentence(text: str, at: int) -> bool:
    """True if a word there would have a capital even if it were no name."""
    before = text[max(0, at - 8) : at].rstrip(" \t'‘’*_([")
    return not before or before[-1] in '.!?…:\n"“”„«¿¡'


def _stands_for(entry: Entry, form: Words, text: str) -> bool:
    if not entry.is_character:
        return True
    if form[1:]:
        # There is no Will Hope in "We will. Hope is cheap."
        is_split = re.search(rf"\b{re.escape(form[0])}[.!?]", fold(text)) and " ".join(form) not in fold(text)
        return not is_split or form[0] in _COMMON or bool(re.search("[.!?]", entry.name))
    if not is_everyday(form[0]):
        return True
    typed = (each for each in WORD.finditer(text) if not each[0][0].islower() and fold(each[0]) == form[0])
    return any(not starts_sentence(text, each.start()) for each in typed)


def _meant(bearers: list[tuple[Entry, int]]) -> list[Entry]:
    """Returns who is meant by a word that several names share: characters before things, and first names first.

    A surname stays with the one who has it longest, since a table calls their kin something else.
    """
    bearers = [each for each in bearers if each[0].is_character] or bearers
    return [entry for entry, place in bearers if place == 0] or [min(bearers, key=lambda each: each[0].id)[0]]


def _capitalised(text: str) -> set[str]:
    """Returns the text's capitalised words, folded, and those of scripts that have no capitals."""
    return set(words_of(" ".join(word for word in WORD.findall(text) if not word[0].islower())))
