"""The emphasis that a writer marked in story words, for `recap --emphasis`."""

import re
import unicodedata

from projections.text.addresses import masked
from projections.text.phrases import Span

_STRESS = re.compile(r"(?<![*_\\])(?:\*\*([^*\n]+)\*\*|\*([^*\n]+)\*|_([^_\n]+)_)(?![*_])")


def with_emphasis(words: str) -> list[Span]:
    """Returns spans with `*this*` and `_this_` in italics, and `**this**` in bold. Other marks stay as typed."""
    spans, done, start = [], 0, 0
    outside = masked(words)
    while found := _STRESS.search(outside, start):
        inner, start = words[slice(*found.span(found.lastindex or 0))], found.start() + 1
        before, after = words[found.start() - 1 : found.start()], words[found.end() : found.end() + 1]
        if _is_edge(before, inner[0]) and _is_edge(after, inner[-1]):
            spans += [
                Span("words", words[done : found.start()]),
                Span("words", inner, 0, ("bold" if found[1] else "italic",)),
            ]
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
