"""Words with their stresses: how they are cut and joined, how exact mode writes them, and how they outlast an amend."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import reduce
from operator import and_

from events import limits
from events.errors import Invalid
from events.text import clean
from events.types.base import Ask
from events.types.formatting import Bullet, Formatting, Stress, Stressed, WordsOnly
from journal.syntax.lexer import unescaped

BITS: dict[Stress, int] = {"bold": 1, "italic": 2, "crossed": 4}
LETTERS: dict[Stress, str] = {"bold": "b", "italic": "i", "crossed": "x"}
PARAGRAPH = r"\p "
_BULLET = rf"\\l\{{(>{{0,{limits.DEPTH}}})(?:-|([0-9]{{1,9}})\.)\}} ?"
_STRESS = r"\\([bix]{1,3})\{((?:[^\\}]|\\.)*+)\}|(?:[^\\]|\\(?![bix]{1,3}\{).?)++|(?P<unclosed>.)"
# In a script without spaces, each character counts as a word.
_TOKEN = r"(?:(?![\u2e80-\U0003ffff])\w)+|\S"


@dataclass(frozen=True, slots=True)
class Styled:
    text: str = ""
    bits: bytes = b""  # each character's stresses

    @classmethod
    def of(cls, text: str, bits: int = 0) -> "Styled":
        return cls(text, bytes([bits]) * len(text))

    @classmethod
    def joined(cls, parts: Iterable["Styled"]) -> "Styled":
        parts = list(parts)
        return cls("".join(each.text for each in parts), b"".join(each.bits for each in parts))

    def __getitem__(self, part: slice) -> "Styled":
        return Styled(self.text[part], self.bits[part])

    def strip(self) -> "Styled":
        return self[len(self.text) - len(self.text.lstrip()) : len(self.text.rstrip())]

    def formatting(self, bullet: Bullet | None = None, *, opens_paragraph: bool = False) -> Formatting | None:
        """No stress starts or ends with a space, or crosses a line, so one look has only one stored form."""
        stressed = []
        for run in re.finditer(rb"(?s)([^\0])\1*", self.bits):
            stresses = tuple(stress for stress, bit in BITS.items() if bit & run[0][0])
            for line in re.compile(r"\S(?:.*\S)?").finditer(self.text, *run.span()):
                stressed.append(Stressed(start=line.start(), end=line.end(), stresses=stresses))
        formatting = Formatting(stressed=tuple(stressed), bullet=bullet, opens_paragraph=opens_paragraph)
        return formatting if stressed or bullet or opens_paragraph else None


def read(text: str) -> tuple[str, Formatting | None]:
    r"""Reads story words in exact mode, where `\l{>2.} Ring \i{it}` is a numbered item, one level down."""
    bullet, opens_paragraph = None, text.startswith(PARAGRAPH)
    text = text.removeprefix(PARAGRAPH)
    if found := re.match(_BULLET, text):
        text, bullet = text[found.end() :], Bullet(depth=len(found[1]), number=int(found[2]) if found[2] else None)
    pieces = list(re.finditer(_STRESS, text, re.DOTALL))
    if any(each["unclosed"] for each in pieces):
        raise Invalid("A stress is never closed.", r"End it with }, as in \i{this}. Write a backslash as \\.")
    parts = (
        Styled.of(
            clean(unescaped(each[2] if each[1] else each[0])),
            sum(BITS[stress] for stress, letter in LETTERS.items() if letter in (each[1] or "")),
        )
        for each in pieces
    )
    words = Styled.joined(parts).strip()
    return words.text, words.formatting(bullet, opens_paragraph=opens_paragraph) if len(
        words.text
    ) <= limits.WORDS else None


def carried(earlier: Ask | None, words: str) -> Formatting | None:
    """Returns an earlier passage's formatting, on those of its words that are still there or were replaced in place."""
    if not isinstance(earlier, WordsOnly) or earlier.formatting is None:
        return None
    was, bits = bytearray(len(earlier.words)), bytearray(len(words))
    for each in earlier.formatting.stressed:
        was[each.start : each.end] = bytes([sum(map(BITS.__getitem__, each.stresses))]) * (each.end - each.start)
    old, new = (list(re.finditer(_TOKEN, text)) for text in (earlier.words, words))
    matcher = SequenceMatcher(None, [each[0].lower() for each in old], [each[0].lower() for each in new])
    for how, old_start, old_end, start, end in matcher.get_opcodes():
        # What is inserted takes the stress that the words on both sides of it have.
        before = old[max(old_start - 1, 0) : old_end + 1] if how == "insert" else old[old_start:old_end]
        if start == end or (how == "insert" and len(before) <= 1):
            continue
        source, span = was[before[0].start() : before[-1].end()], slice(new[start].start(), new[end - 1].end())
        if how == "equal" and len(source) == span.stop - span.start:
            bits[span] = source
        elif how == "equal":
            for one, other in zip(before, new[start:end], strict=True):
                bits[other.start() : other.end()] = bytes([was[one.start()]]) * len(other[0])
        else:
            shared = reduce(and_, (was[each.start()] for each in before))
            bits[span] = bytes([shared]) * (span.stop - span.start)
    for gap in re.finditer(r"(?<=\S)\s+(?=\S)", words):
        if bits[gap.start() - 1] == bits[gap.end()] and words != earlier.words:
            bits[gap.start() : gap.end()] = bytes([bits[gap.end()]]) * len(gap[0])
    return Styled(words, bytes(bits)).formatting(
        earlier.formatting.bullet, opens_paragraph=earlier.formatting.opens_paragraph
    )
