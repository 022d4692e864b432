"""Ordinary notes, in Markdown or plain text, as the moves of one session."""

import datetime
import heapq
import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from events import limits
from events.errors import Invalid, Refusal
from events.text import clean, printable
from events.types import story
from events.types.base import Ask
from journal.commands.notes.markers import Secret, parted, secret_spans
from journal.syntax import values, wishes
from journal.syntax.dates import read_date
from journal.syntax.lookups import characters
from projections.game.state import Table

_DEEPEST = 60
# Without these rules, indented text is a paragraph, and `[Wren]: Hello` is no link's definition.
_BLOCKS = MarkdownIt("commonmark", {"html": False, "maxNesting": _DEEPEST}).disable(["code", "reference", "inline"])
# A second parser with a low limit, since each bracket is read again for each level. Deeper ones stay as text.
_SPANS = MarkdownIt("commonmark", {"html": False, "maxNesting": 4})
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|\n]*+\|)?+([^\[\]\n]++)\]\]")
_PROPERTY = re.compile(r"""([\w"' -]{1,80}):(?:\s(.*))?""")
_TABLE_RULE = re.compile(r"\|[-:| ]*")
_ISO_DATE = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})([-_. /]?)([0-9]{2})\2([0-9]{2})(?![0-9])")
_WRITTEN_DATE = re.compile(
    r"(?<![0-9a-z])(?:[0-9]{4}[-_.][0-9]{1,2}[-_.][0-9]{1,2}|[0-9]{1,2}[-_.][0-9]{1,2}[-_.][0-9]{4}"
    r"|[0-9]{1,2}(?:st|nd|rd|th)?[-_. ]MONTH[-_., ]{1,2}[0-9]{4}|MONTH[-_. ]{1,2}[0-9]{1,2}(?:st|nd|rd|th)?"
    r"[-_., ]{1,2}[0-9]{4})(?![0-9])".replace("MONTH", "(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}"),
    re.IGNORECASE,
)
_SPEECH = re.compile(rf"([^:\n]{{1,{limits.NAME}}}):(?![0-9/])(.*)", re.DOTALL)
# Stands for the end of a line that only the width of a page broke. `clean` leaves no other in the text.
_WRAP = "\r"


class Block(NamedTuple):
    level: int  # of a heading, and 0 for any other block
    text: str
    line: int


class Notes(NamedTuple):
    title: str | None
    date: datetime.date | None
    blocks: list[Block]
    secrets: list[Secret]
    is_empty: bool

    def asks(self, table: Table) -> Iterator[Ask]:
        yield story.SessionStarted(title=self.title, date=self.date or datetime.date.today())
        hidden = ((line, story.NoteMade(words=words)) for line, text in self.secrets for words in _passages(text))
        # On the same line, a secret comes first.
        yield from (ask for _, ask in heapq.merge(hidden, self._in_order(table), key=lambda placed: placed[0]))
        yield story.SessionEnded()

    def _in_order(self, table: Table) -> Iterator[tuple[int, Ask]]:
        """Yields the moves of the text outside comments and callouts, each with the line on which it begins."""
        hiding = 0  # the level of a heading such as "GM notes", while its section lasts
        for block in self.blocks:
            if block.level and (not hiding or block.level <= hiding):
                hiding = block.level if _is_secret_heading(block.text) else 0
            if hiding:
                yield from ((block.line, story.NoteMade(words=words)) for words in _passages(_unwrapped(block.text)))
                continue
            if block.level:
                yield block.line, story.SceneSet(title=_shortened(block.text))
            if not block.level or _shortened(block.text) != block.text:
                yield from _told(block, table)


def read(name: str, lines: Sequence[str], notices: list[str]) -> Notes:
    """Reads the lines of the file `name` as a session."""
    head, body, secrets = _without_secrets(name, clean("\n".join(lines)), notices)
    blocks = [block for block in _blocks("\n".join(body).replace("\xa0", " ")) if block.text]
    stem = printable(clean(Path(name).stem)) if name != "-" else ""
    title = " ".join(stem.split())
    first = next((block for block in blocks if block.level), None)
    if first and not _is_secret_heading(first.text):
        title, at = first.text, blocks.index(first)
        blocks[at : at + 1] = [] if _shortened(title) == title else [first._replace(level=0)]
    try:
        date = _date(_properties(head).get("date", "")) or _date(stem)
    except Refusal as refusal:
        raise Invalid(refusal.problem, "Give the date as `date: 2026-03-14` in the front matter.") from None
    if is_empty := not secrets and not any(map(str.strip, body)):
        notices.append(f"{name} holds no words, so its session is empty.")
    if date is None:
        notices.append(f"{name} gives no date with a year, so its session is dated today.")
    return Notes(_shortened(title) or None, date, blocks, secrets, is_empty)


def _without_secrets(name: str, text: str, notices: list[str]) -> tuple[list[str], list[str], list[Secret]]:
    """Returns the public lines of the front matter, those of the body, and the secrets of both."""
    spans, lines = secret_spans(text), text.split("\n")
    if spans and spans[-1].unclosed:
        line = text.count("\n", 0, spans[-1].start) + 1
        notices.append(f"{name} has a secret that is never closed, so the rest is hidden, from line {line}.")
    # Measured with the secrets in, since one may hide its closing rule, which would make narration of it.
    size = sum(len(line) + 1 for line in lines[: _front_matter(lines)])
    head, first = parted(text, spans, 0, size)
    body, later = parted(text, spans, size, len(text))
    if not size and (length := _front_matter(body)):
        # A comment stood before or among the properties. Blank lines keep the secrets' places right.
        head, body[:length] = body[:length], [""] * length
    return head, body, [*(secret._replace(line=0) for secret in first), *later]


def _front_matter(lines: Sequence[str]) -> int:
    """Returns how many lines the front matter takes. Prose between two rules is not front matter."""
    bare = [line.rstrip() for line in lines]
    end = next((at for at, line in enumerate(bare) if at and line in ("---", "...")), 0)
    entries = [_PROPERTY.fullmatch(line) for line in bare[1:end] if line[:1] not in " \t-#"]
    return end + 1 if bare[:1] == ["---"] and entries and all(entries) else 0


def _properties(head: Sequence[str]) -> dict[str, str]:
    entries = (_PROPERTY.fullmatch(line.rstrip()) for line in head if line[:1] not in " \t-#")
    return {each[1].strip("\"' ").lower(): each[2] or "" for each in entries if each}


def _date(text: str) -> datetime.date | None:
    if found := _ISO_DATE.search(text):
        return read_date("-".join(found.group(1, 3, 4)), datetime.date.today())
    found = _WRITTEN_DATE.search(text)
    return read_date(found[0], datetime.date.today()) if found else None


def _blocks(text: str) -> Iterator[Block]:
    before, figure = Token("", "", 0), ""
    for token in _BLOCKS.parse(_WIKI_LINK.sub(r"\1", text)):
        if token.level >= _DEEPEST - 2:
            raise Invalid("Its lists or quotations are nested too deeply to be read.", "Flatten them.")
        line = token.map[0] if token.map else 0
        if token.type == "list_item_open":
            # A year that begins a line looks like a list's number.
            figure = f"{token.info}{token.markup} " if len(token.info) > 2 else ""
        elif token.type == "fence":
            yield Block(0, token.content.strip(), line + 1)
        elif token.type == "inline":
            spans = _SPANS.parseInline(token.content)[0].children or []
            words, figure = (figure + "".join(_plain(spans))).strip(), ""
            level = int(before.tag[1:]) if before.type == "heading_open" else 0
            yield Block(level, " ".join(words.split()) if level else words, line)
        before = token


def _plain(tokens: Sequence[Token]) -> Iterator[str]:
    last, inside_word = "", []
    for token in tokens:
        match token.type:
            case "text" | "text_special" | "code_inline":
                yield (last := token.content)
            case "image":
                yield from _plain(token.children or [])
            case "softbreak" | "hardbreak":
                yield (last := _WRAP if token.type == "softbreak" else "\n")
            case "em_open" | "strong_open":
                # The stars of 2*3*4 are no emphasis.
                inside_word.append(last[-1:].isdigit())
                yield token.markup * inside_word[-1]
            case "em_close" | "strong_close":
                yield token.markup * inside_word.pop()


def _told(block: Block, table: Table) -> Iterator[tuple[int, Ask]]:
    """Yields a paragraph's moves, each with the number of its first line.

    Each line that a character begins is a move of its own, as in a transcript with no blank lines.
    """
    parts: list[tuple[int, int | None, list[str]]] = []
    pieces = re.split(f"([{_WRAP}\n])", block.text)
    for at, (gap, line) in enumerate(zip(["", *pieces[1::2]], pieces[::2], strict=True), block.line):
        who, words = _speech(line, table)
        if who or not parts or wishes.opens_with_wish(line):
            parts.append((at, who, [words]))
        elif not _TABLE_RULE.fullmatch(line):
            parts[-1][2].extend([" " if gap == _WRAP and not line.startswith("|") else "\n", line])
    for at, who, lines in parts:
        text = "".join(lines).strip()
        if wishes.without_wish(text) is not None:
            kept = f"{table.name(who)}: {text}" if who else text
            yield from ((at, story.NoteMade(words=words)) for words in _passages(kept))
        else:
            for words in _passages(text):
                yield at, story.CharacterSpoke(who=who, words=words) if who else story.StoryTold(words=words)


def _is_secret_heading(text: str) -> bool:
    return wishes.without_wish(f"{text.rstrip(':')}:") is not None or wishes.without_mark(text) is not None


def _unwrapped(text: str) -> str:
    return text.replace(_WRAP, " ")


def _passages(text: str) -> Iterator[str]:
    """Returns the text in pieces that each fit in a move."""
    return filter(None, map(values.story_words, [text] if len(text) <= limits.WORDS else _split(text)))


def _speech(line: str, table: Table) -> tuple[int | None, str]:
    if (found := _SPEECH.match(line)) and found[2].strip():
        cast, name = characters(table), found[1].split()
        # Aliases do not count: a player's name or a former one would vanish from the text.
        if len(called := cast.called(name)) == 1 and called[0] in cast.matches(name):
            return called[0], found[2]
    return None, line


def _split(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = start + limits.WORDS
        gap = max(text.rfind(space, start, end + 1) for space in " \n") if end < len(text) else end
        yield text[start : (start := gap if gap > start else end)]


def _shortened(title: str) -> str:
    return title if len(title) <= limits.NAME else textwrap.wrap(title[: 2 * limits.NAME], limits.NAME - 1)[0] + "…"
