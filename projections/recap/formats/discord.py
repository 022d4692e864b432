"""The recap as messages in Discord's Markdown, each short enough to send."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from events.types.formatting import Stress
from projections.recap.formats.markdown import HEADINGS, Markdown, backslashed, text_only
from projections.text.blocks import Block, bullets
from projections.text.phrases import Phrase, Span, joined

LIMIT = 2_000
# Colons make emoji and links. `<` starts mentions, channels and timestamps. A bare suit becomes an emoji, and the black
# ones can hardly be seen in the dark theme.
_INLINE = re.compile(r"[\\`*_~|\[\]<♠♣♥♦]|:(?=\S)")
_PREFIXES = {"aside": "> ", "accounts": "> ", "warning": "> "} | {kind: f"{mark} " for kind, mark in HEADINGS.items()}
# Where a long passage is best cut, in order.
_CUTS = (re.compile(r"[.!?…।؟][\"'”’)»]?\s|[。！？\n]"), re.compile(r"\s"))


class _Piece(NamedTuple):
    """Text that is never split, after the gap that joins it to the piece before."""

    gap: str
    text: str
    is_bound: bool  # it should share a message with that piece


class _Discord(Markdown):
    line_break = "\n"

    def inert(self, text: str) -> str:
        # A backslash does not stop a ping, but a space of no width does.
        return _INLINE.sub(backslashed, text).replace("@", "@\u200b")

    def address(self, address: str) -> str:
        return f"`{address}`" if re.search("@(?:everyone|here)", address) else super().address(address)

    def crowded(self, text: str, marked: str, stresses: Sequence[Stress]) -> str:
        return f"\u200b{marked}\u200b"


_DISCORD = _Discord()


def messages(blocks: Iterable[Block]) -> Iterator[str]:
    message, size = "", 0
    for gap, text in (piece for group in _groups(blocks) for piece in _glued(group)):
        length = _length(text)
        if message and size + len(gap) + length <= LIMIT:
            message, size = message + gap + text, size + len(gap) + length
            continue
        if message:
            yield message
        message, size = text, length
    yield message


def messages_of_lines(lines: Iterable[Phrase], limit: int = LIMIT) -> Iterator[str]:
    """Yields the phrases one under another, with each command as code."""
    message = ""
    for text in (text for line in lines if line for text in _fitted(list(map(_as_code, line)), "", limit)):
        if message and _length(message) + 1 + _length(text) > limit:
            yield message
            message = ""
        message += f"\n{text}" if message else text
    if message:
        yield message


def escaped(text: str) -> str:
    return _DISCORD.escaped(text)


def _as_code(part: Span | str) -> Span | str:
    # Nothing is escaped in code, so these would end it or ping.
    is_safe = isinstance(part, Span) and part.kind == "command" and not re.search("[`@\n]", part.text)
    return Span("dice", text_only([part])) if is_safe else part


def _groups(blocks: Iterable[Block]) -> Iterator[list[_Piece]]:
    """Yields the pieces of each paragraph or list, with the headings before it and the aside after it."""
    group: list[_Piece] = []
    is_headed = False
    for kind, passages, _ in blocks:
        is_bound = is_headed or kind == "aside"
        if group and not is_bound:
            yield group
            group = []
        gap, prefix = "\n" if is_bound else "\n\n", _PREFIXES.get(kind, "")
        phrases = [each.phrase for each in passages]
        signs = [f"{'  ' * depth}{sign} " for depth, sign in bullets(passages)] if kind == "list" else repeat(prefix)
        for phrase, sign in zip([joined(" ", phrases)] if kind == "aside" else phrases, signs, strict=False):
            for text in _fitted(phrase, sign):
                group.append(_Piece(gap, text, is_bound))
                gap, is_bound = "\n", False
            gap = " " if kind == "paragraph" else "\n"
        is_headed = kind in HEADINGS
    yield group


def _glued(group: list[_Piece]) -> Iterator[tuple[str, str]]:
    """Yields the group as one text if that fits a message. If not, each bound piece joins the one before it."""
    is_whole = sum(len(each.gap) + _length(each.text) for each in group) <= LIMIT
    gap, text, _ = group[0]
    for piece in group[1:]:
        both = text + piece.gap + piece.text
        if is_whole or (piece.is_bound and _length(both) <= LIMIT):
            text = both
        else:
            yield gap, text
            gap, text, _ = piece
    yield gap, text


def _fitted(phrase: Phrase, prefix: str, limit: int = LIMIT) -> Iterator[str]:
    while _length(text := _written(phrase, prefix)) > limit:
        cut = _cut(phrase, prefix, limit)
        whole = text_only(phrase)
        yield _written(_slice(phrase, 0, len(whole[:cut].rstrip())), prefix)
        phrase = _slice(phrase, len(whole) - len(whole[cut:].lstrip()), len(whole))
    yield text


def _cut(phrase: Phrase, prefix: str, limit: int) -> int:
    """Returns how many of the phrase's characters go in the first message."""
    most = bisect_right(range(1, limit), limit, key=lambda end: _length(_written(_slice(phrase, 0, end), prefix)))
    head = text_only(phrase)[:most]
    return next((ends[-1] for cut in _CUTS if (ends := [each.end() for each in cut.finditer(head, 1)])), most)


def _written(phrase: Phrase, prefix: str) -> str:
    text = _DISCORD.text(phrase)
    return prefix + text.replace("\n", "\n> " if prefix == "> " else "\n" + " " * len(prefix))


def _slice(phrase: Phrase, start: int, end: int) -> Phrase:
    parts: list[Span | str] = []
    for part in phrase:
        whole = part if isinstance(part, str) else part.text
        if text := whole[max(start, 0) : max(end, 0)]:
            parts.append(text if isinstance(part, str) else part._replace(text=text))
        start, end = start - len(whole), end - len(whole)
    return parts


def _length(text: str) -> int:
    """Returns the text's length in UTF-16 units, the larger of the ways in which a client may count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2
