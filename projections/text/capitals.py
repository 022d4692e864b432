"""The capitals and closing marks that hurried typing leaves out. No letter changes in any other way."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from projections.text import grammar
from projections.text.addresses import masked
from projections.text.dictionary import frequency
from projections.text.phrases import Phrase, stop

_OPENERS = "\"'“‘„«‹([¿¡*_"
_CLOSERS = "\"'”’“»›」』)]）*_"
# By the first word of a letter's Unicode name. Any other script has the Latin stop.
_STOPS = {
    **dict.fromkeys(("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HALFWIDTH"), "。"),
    **dict.fromkeys(("DEVANAGARI", "BENGALI", "GURMUKHI", "ORIYA"), "।"),
    **dict.fromkeys(("THAI", "LAO", "TIBETAN"), ""),
    **{"ARMENIAN": "։", "ETHIOPIC": "።", "KHMER": "។", "MYANMAR": "။"},
}
# After an ellipsis, or a `!` or `?` inside quotes or brackets, the sentence may go on.
_SENTENCE_END = re.compile(r"""[.!?\n](?:(?<=\.)(?<!\.\.)["”')]?\s+|(?<=[!?])\s+|(?<=\n)\s*\n\s*)""")
_ABBREVIATION = re.compile(r"(?<![\w'’])(?:[^\W\d_i]|vs|etc|mrs?|ms|dr|st|mt|ft|approx|ca|cf|bzw|usw)\.$", re.I)
_I = re.compile(r"i(?<![^\s\"“'‘(*_—]i)(?=['’](?:m|d|ll|ve)\b|[\s,!?]|\.(?!\S)|$)")
# March, May and August are other words as well.
_DATE = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|(?:jan|febr)uary|april|june|july|october|(?:sept|nov|dec)ember)\b"
)
_MAY_NEED_ONE = re.compile(r"\.\S?\s+[^A-Z]|!|\?|\n|i\b|day|uary|april|ju|ber")
_SMALL = frozenset(
    {"of", "the", "a", "an", "and", "in", "on", "at", "to", "for", "de", "du", "la", "van", "von", "der"}
)


def capitalised(text: str) -> str:
    """Returns the text with its first letter a capital. A word such as iPhone, and an address, are left alone."""
    return raised(text, _first_letter(masked(text), 0))


@lru_cache(maxsize=4_096)
def titled(name: str) -> str:
    """Returns a name with its capitals, if it was typed with none."""
    if not name.islower():
        return name
    words = re.finditer(r"(?<![^\s\"“(-])[^\W\d_]+", masked(name))
    return raised(name, (word.start() for word in words if not word.start() or word[0] not in _SMALL))


def mended(text: str, outside: str, *, is_start: bool) -> str:
    """Returns story words with their capitals and their stop. `outside` is the text with its addresses masked."""
    places = _first_letter(outside, 0) if is_start and not text[0].isupper() else []
    # Most passages need none of these, and one look is quicker than three.
    if _MAY_NEED_ONE.search(outside):
        places += [*_sentence_starts(outside), *_first_persons(outside), *_dates(outside)]
    mark = _stop_after(outside.rstrip(_CLOSERS)[-1:])
    is_asked = mark == "." and outside[-1].isalnum() and grammar.ends_in_a_question(outside, is_start=is_start)
    return raised(text, places) + ("?" if is_asked else mark)


def _sentence_starts(text: str) -> Iterator[int]:
    """Yields the place of each small letter that starts a sentence, after the first sentence."""
    for end in _SENTENCE_END.finditer(text):
        if not _ABBREVIATION.search(text, max(0, end.start() - 8), end.start() + 1):
            yield from _first_letter(text, end.end())


def _first_persons(text: str) -> Iterator[int]:
    """Yields the place of each `i` that is the English pronoun."""
    for found in _I.finditer(text):
        near = grammar.WORD.findall(text[max(0, found.start() - 40) : found.end() + 40].lower())
        # The word is in many languages, so what stands around it must be English, and not merely short.
        known = [word for word in near if word != "i" and frequency(word.replace("’", "'")) >= 20]
        if len(near) == 1 or (known and grammar.is_english(near)):
            yield found.start()


def _dates(text: str) -> list[int]:
    """Returns the place of each weekday or month."""
    return [found.start() for found in _DATE.finditer(text)]


def raised(text: str, places: Iterable[int]) -> str:
    for at in places:
        if len(capital := text[at].title()) == 1:
            text = text[:at] + capital + text[at + 1 :]
    return text


def ended(phrase: Phrase) -> Phrase:
    """Returns the phrase with a full stop, unless it ends in a closing mark or an address."""
    last = phrase[-1]
    return [*phrase, "." if isinstance(last, str) else stop(masked(last.text).rstrip(_CLOSERS))]


def unstopped(phrase: Phrase) -> Phrase:
    *rest, last = phrase
    return [*rest, last.removesuffix(".") if isinstance(last, str) else last._replace(text=last.text.removesuffix("."))]


def _first_letter(text: str, at: int) -> list[int]:
    rest = text[at : at + 60].lstrip(_OPENERS)
    is_small = rest[:1].islower() and (word := rest.split(maxsplit=1)[0]).islower() and "@" not in word
    return [at + len(text[at : at + 60]) - len(rest)] if is_small else []


@cache
def _stop_after(last: str) -> str:
    category = unicodedata.category(last) if last else "Z"
    script = unicodedata.name(last, "").partition(" ")[0] if last else ""
    # A variation selector ends an emoji, not a word.
    if script == "VARIATION" or not (category[0] in "LMN" or category == "Sc" or last in ("%", "°")):
        return ""
    return _STOPS.get(script, ".")
