"""Fragments as sentences. Only a capital, a closing mark and quotation marks are ever added."""

import re
import unicodedata
from functools import cache

from events.text import clean
from projections.game.naming import named
from projections.game.notebook import Entry
from projections.phrases import Phrase, Span
from projections.recap.names import Names

_OPENERS = "\"'“‘„«‹([¿¡*_"
_CLOSERS = "\"'”’“»›」』)]）*_"
# What closes each opening quotation mark.
_PAIRS = {'"': '"”', "“": '”"', "”": "”", "'": "'", "‘": "’", "„": '“”"', "«": "»", "»": "«", "「": "」", "『": "』"}
# By the first word of a letter's Unicode name. Any other script has the Latin stop.
_STOPS = {
    **dict.fromkeys(("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HALFWIDTH"), "。"),
    **dict.fromkeys(("DEVANAGARI", "BENGALI", "GURMUKHI", "ORIYA"), "।"),
    **dict.fromkeys(("THAI", "LAO", "TIBETAN"), ""),
    **{"ARMENIAN": "։", "ETHIOPIC": "።", "KHMER": "។", "MYANMAR": "။"},
}
_STRESS = re.compile(r"(?<![*_\\])(?:\*\*([^*\n]+)\*\*|\*([^*\n]+)\*|_([^_\n]+)_)(?![*_])")


class Voice:
    """Puts story words into phrases. With `links`, the names in them carry their entries."""

    def __init__(self, *, emphasis: bool, links: bool) -> None:
        self.names = Names()
        self._emphasis = emphasis
        self._links = links

    def as_typed(self, words: str) -> Phrase:
        spans = with_emphasis(words) if self._emphasis else [Span("words", words)]
        return [each for span in spans for each in self.names.marked(span)] if self._links else spans

    def sentence(self, words: str) -> Phrase:
        words = _tidy(words)
        return self.as_typed(stopped(capitalised(words))) if words else []

    def after(self, lead: Phrase, words: str) -> Phrase:
        """Returns the lead, a dash and the words, or nothing without words. After a dash, any grammar will do."""
        words = _tidy(words)
        return [*lead, " — ", *self.as_typed(stopped(words))] if words else []

    def deed(self, actor: Entry, words: str, manner: Phrase = ()) -> Phrase:
        """Returns the words after the name of who acts, unless they hold that name already."""
        if not words:
            return []
        if not self.names.has(actor, words):
            return self.after([named(actor), ", ", *manner] if manner else [named(actor)], words)
        if not manner:
            return self.sentence(words)
        first, *rest = manner
        return self.after([capitalised(first) if isinstance(first, str) else first, *rest], words)

    def speech(self, words: str) -> Phrase:
        words = _tidy(words)
        opening, closers = words[:1], _PAIRS.get(words[:1], "")
        body = words[1:].strip()
        # A stop may have been typed outside the quotes.
        inner = body.rstrip(".!?")
        if closers and inner[:-1].strip() and inner[-1] in closers and not _has_quotes(inner[:-1], opening + closers):
            marks = ("“", "”") if opening in "\"'“‘”" else (opening, inner[-1])
            return [marks[0], *self.sentence(inner[:-1].rstrip() + body[len(inner) :]), marks[1]]
        if closers and _has_quotes(body, closers):
            return self.sentence(words)
        return ["“", *self.sentence(body if body and opening in '"“' else words), "”"]


def _tidy(words: str) -> str:
    return (words if words.isprintable() else clean(words)).strip()


def capitalised(text: str) -> str:
    """Returns the text with its first letter a capital. A word such as iPhone, and an address, are left alone."""
    rest = text.lstrip(_OPENERS)
    if not rest[:1].islower():
        return text
    word, capital = rest.split(maxsplit=1)[0], rest[0].title()
    if not word.islower() or len(capital) > 1 or "://" in word or "@" in word or word.startswith("www."):
        return text
    return text[: len(text) - len(rest)] + capital + rest[1:]


def stopped(text: str) -> str:
    return text + _stop_after(text.rstrip(_CLOSERS)[-1:])


@cache
def _stop_after(last: str) -> str:
    category = unicodedata.category(last) if last else "Z"
    script = unicodedata.name(last, "").partition(" ")[0] if last else ""
    # A variation selector ends an emoji, not a word.
    if script == "VARIATION" or not (category[0] in "LMN" or category == "Sc" or last in ("%", "°")):
        return ""
    return _STOPS.get(script, ".")


def _has_quotes(text: str, marks: str) -> bool:
    """True if the text holds one of those marks. Apostrophes inside words are not quotation marks."""
    return any(mark in re.sub(r"(?<=\w)['’](?=\w)", "", text) for mark in marks)


def with_emphasis(words: str) -> list[Span]:
    """Returns spans with `*this*` and `_this_` in italics, and `**this**` in bold. Other marks stay as typed."""
    spans, done, start = [], 0, 0
    while found := _STRESS.search(words, start):
        inner, start = found[found.lastindex or 0], found.start() + 1
        before, after = words[found.start() - 1 : found.start()], words[found.end() : found.end() + 1]
        if _is_edge(before, inner[0]) and _is_edge(after, inner[-1]):
            spans += [Span("words", words[done : found.start()]), Span("bold" if found[1] else "italic", inner)]
            done = start = found.end()
    return [span for span in (*spans, Span("words", words[done:])) if span.text]


def _is_edge(outside: str, inside: str) -> bool:
    """True if a mark between those characters can open or close emphasis.

    Inside a word, as in snake_case or 2*3*4, it cannot, unless the script has no spaces between its words.
    """
    if inside.isspace():
        return False
    if not outside or outside.isspace() or unicodedata.category(outside)[0] == "P":
        return True
    return inside.isalnum() and (not outside.isalnum() or unicodedata.east_asian_width(outside) == "W")
