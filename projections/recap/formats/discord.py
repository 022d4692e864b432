"""The recap as messages in Discord's Markdown, each short enough to send."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from events.text import clean
from projections.phrases import Phrase, Span
from projections.recap.formats.markdown import HEADINGS, Markdown, backslashed, text_only
from projections.recap.model import Block

LIMIT = 2_000
# Colons make emoji and links. `<` starts mentions, channels and timestamps.
_INLINE = re.compile(r"[\\`*_~|\[\]<]|:(?=\S)")
_PREFIXES = {"list": "- ", "aside": "> ", "warning": "> "} | {kind: f"{mark} " for kind, mark in HEADINGS.items()}
# Where a long passage is best cut, in order.
_CUTS = (re.compile(r"[.!?…।؟][\"'”’)»]?\s|[。！？\n]"), re.compile(r"\s"))


class _Discord(Markdown):
    line_break = "\n"

    def escaped(self, text: str) -> str:
        # A backslash does not stop a ping, but a space of no width does.
        return _INLINE.sub(backslashed, text if text.isprintable() else clean(text)).replace("@", "@\u200b")


_DISCORD = _Discord()


def messages(blocks: Iterable[Block]) -> Iterator[str]:
    message, size = "", 0
    for gap, text in _with_headings(_pieces(blocks)):
        length = _length(text)
        if message and size + len(gap) + length <= LIMIT:
            message, size = message + gap + text, size + len(gap) + length
            continue
        if message:
            yield message
        message, size = text, length
    yield message


def _pieces(blocks: Iterable[Block]) -> Iterator[tuple[str, str]]:
    """Yields each piece of text that must not be split, after the gap that joins it to the piece before."""
    for kind, passages, _ in blocks:
        gap, prefix = "\n\n", _PREFIXES.get(kind, "")
        for passage in passages:
            first, *more = _fitted(passage.phrase, prefix)
            yield gap, first
            yield from (("\n", text) for text in more)
            gap = " " if kind == "paragraph" else "\n"


def _with_headings(pieces: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Yields the pieces with each heading joined to what follows it, where they fit in one message."""
    waiting = ""
    for gap, text in pieces:
        if waiting and _length(both := f"{waiting}\n{text}") <= LIMIT:
            is_heading, text = text.startswith("#"), both
        else:
            is_heading = text.startswith("#")
            yield from [("\n\n", waiting)] if waiting else []
        waiting = text if is_heading else ""
        if not is_heading:
            yield gap, text
    yield from [("\n\n", waiting)] if waiting else []


def _fitted(phrase: Phrase, prefix: str) -> Iterator[str]:
    while _length(text := _written(phrase, prefix)) > LIMIT:
        cut = _cut(phrase, prefix)
        whole = text_only(phrase)
        yield _written(_slice(phrase, 0, len(whole[:cut].rstrip())), prefix)
        phrase = _slice(phrase, len(whole) - len(whole[cut:].lstrip()), len(whole))
    yield text


def _cut(phrase: Phrase, prefix: str) -> int:
    """Returns how many of the phrase's characters go in the first message."""
    most = bisect_right(range(1, LIMIT), LIMIT, key=lambda end: _length(_written(_slice(phrase, 0, end), prefix)))
    head = text_only(phrase)[:most]
    return next((ends[-1] for cut in _CUTS if (ends := [each.end() for each in cut.finditer(head, 1)])), most)


def _written(phrase: Phrase, prefix: str) -> str:
    text = _DISCORD.text(phrase)
    return prefix + text.replace("\n", {"> ": "\n> ", "- ": "\n  "}.get(prefix, "\n"))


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
