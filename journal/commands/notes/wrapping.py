"""Tells a line that only the width of a page broke from one that its writer ended."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from journal.commands.notes.inline import Line
from journal.syntax.formatting import Styled

_ENDED = re.compile(r"""[.!?…:。！？]["'”’»」)]*$""")
_UNFINISHED = re.compile(
    r"(?:[,;，、—–(]|\w-|\b(?:a|an|the|and|or|but|of|to|with|from|into|at|as|his|their|its|my|our|your|is|was|were))$"
)
_NARROWEST_PAGE = 40


def is_wrapped(lines: Sequence[Line]) -> list[bool]:
    """Returns for each line of a paragraph whether it only continues the one before."""
    texts = [each.words.text for each in lines]
    width = max(map(_width, texts))
    # The next word would not have fitted, give or take the markup that is gone.
    full = [
        width >= _NARROWEST_PAGE and _width(text) + _width(following.split()[0]) >= 0.75 * width
        for text, following in pairwise(texts)
    ]
    last_stop = max((at for at, text in enumerate(texts) if _ENDED.search(text)), default=-1)
    is_justified = len(full) > 1 and all(full) and width >= 1.5 * _NARROWEST_PAGE
    wraps, start = [], texts[0]
    for at, (text, following) in enumerate(pairwise(texts)):
        goes_on = not following[0].isupper() and not start[0].islower()
        is_sentence = at < last_stop and (full[at] or goes_on)
        wraps.append(not _ENDED.search(text) and bool(is_sentence or is_justified or is_unfinished(lines[at])))
        start = start if wraps[-1] else following
    # In a paragraph that is seen to be wrapped, a sentence may also end just at the margin.
    has_margin = any(map(all, zip(wraps, full, strict=True)))
    return [False] + [
        not line.is_meant and (wrap or (has_margin and is_full))
        for line, wrap, is_full in zip(lines[1:], wraps, full, strict=True)
    ]


def is_unfinished(line: Line) -> bool:
    return bool(_UNFINISHED.search(line.words.text[-12:]))


def joined(lines: Sequence[Line], wrapped: Sequence[bool]) -> Styled:
    """Returns the lines as one text, which keeps the breaks that are not wraps."""

    def parts() -> Iterator[Styled]:
        yield lines[0].words
        for (before, *_), (words, *_), is_wrap in zip(lines, lines[1:], wrapped[1:], strict=False):
            is_one_word = _width(before.text[-1] + words.text[0]) == 4 or re.search(r"\w-$", before.text[-2:])
            gap = "\n" if not is_wrap else "" if is_one_word else " "
            yield from (Styled.of(gap, before.bits[-1] & words.bits[0]), words)

    return Styled.joined(parts())


def _width(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(unicodedata.east_asian_width(each) in "WF" for each in text))
