"""The headings, paragraphs and list items of a file of notes, from markdown-it's tokens."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from events import limits
from events.errors import Invalid
from events.text import clean
from events.types.formatting import Bullet
from journal.commands.notes.inline import Inline, Line
from journal.commands.notes.labels import is_secret_heading, is_secret_line
from journal.commands.notes.titles import Title
from journal.syntax import wishes
from journal.syntax.formatting import Styled

_DEEPEST = 60
# Indented text is a paragraph, and `[Wren]: Hello` is no link's definition.
_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": _DEEPEST})
_PARSER.enable("table").disable(["code", "inline"])
_PARSER.validateLink = lambda url: bool(re.match(r"[a-z]+:\S|\S+\.\w{3,4}$", url))  # type: ignore[method-assign]
_QUERIES = ("dataview", "dataviewjs", "query", "tasks", "base")  # code that Obsidian runs
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
# What plain text has in place of a bullet and of a session's heading.
_SIGN = re.compile(r"^([ \t]*)[•◦▪●‣][ \t]+", re.MULTILINE)
_BARE_SESSION = re.compile(r"^(?:\*\*)?session [^\n]{1,80}(?<![.!?])$(?!\n[-=]+$)", re.MULTILINE | re.IGNORECASE)
_CALLOUT = re.compile(r"^\[![\w|-]{1,40}\][+-]?\s*")
_TITLE = re.compile(r"[^\n:]{0,59}[^\n:.!?…,;\"”'*_。！？]")


class Block(NamedTuple):
    lines: list[Line]
    line: int  # where it starts in the file, from 0
    level: int = 0  # of a heading
    bullet: Bullet | None = None
    is_verbatim: bool = False  # code, or a table's row: one passage, and nobody's speech
    is_hidden: bool = False
    picture: str | None = None  # that its line is the caption of

    @property
    def text(self) -> str:
        return " ".join(word for each in self.lines for word in each.words.text.split())


def blocks_of(text: str, inline: Inline) -> list[Block]:
    text = _SIGN.sub(r"\1- ", _BARE_SESSION.sub(_as_heading, text))
    tokens, source = _PARSER.parse(text, inline.definitions), text.split("\n")
    blocks: list[Block] = []
    numbers: list[int | None] = []  # of the latest item in each list that is open
    for at, token in enumerate(tokens):
        if token.level >= _DEEPEST - 2:
            raise Invalid("Its lists or quotations are nested too deeply to be read.", "Flatten them.")
        line = token.map[0] if token.map else 0
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                numbers.append(None)
            case "bullet_list_close" | "ordered_list_close":
                numbers.pop()
            case "list_item_open" if token.info:
                numbers[-1] = max(int(token.info), min((numbers[-1] or -1) + 1, 99))
            case "fence" if token.info.strip() not in _QUERIES:
                blocks.append(Block([Line(Styled.of(token.content.strip()), False)], line + 1, is_verbatim=True))
            case "table_open":
                table = takewhile(
                    lambda each: each.type != "table_close", map(tokens.__getitem__, range(at, len(tokens)))
                )
                blocks += (rows := list(_rows(list(table), source, inline)))
                is_secret = any(each.is_hidden for each in rows) or is_secret_heading(source[line])
                pictures = pictures_taken(inline, rows[-1].line)
                blocks += (each._replace(is_hidden=each.is_hidden or is_secret) for each in pictures)
            case "inline" if tokens[at - 1].type == "heading_open" and _is_heading(tokens[at - 1], token):
                blocks.append(Block(inline.lines(token.content), line, int(tokens[at - 1].tag[1:])))
            case "inline" if tokens[at - 1].tag not in ("th", "td"):
                blocks.append(_paragraph(token, tokens[at - 2], numbers, inline))
        blocks += pictures_taken(inline, line)
    return [block for block in blocks if block.text or block.picture]


def pictures_taken(inline: Inline, line: int) -> Iterator[Block]:
    """Yields a block for each picture in what has just been read."""
    for picture, caption, is_gms in inline.embeds.take():
        words = Styled.of(clean(caption).strip()[: limits.WORDS])
        yield Block([Line(words, False)], line, is_hidden=is_gms or is_secret_heading(caption), picture=picture)


def _as_heading(line: re.Match[str]) -> str:
    return line[0] if Title.of(line[0].strip("* ")).number is None else f"## {line[0]}"


def _is_heading(opening: Token, words: Token) -> bool:
    """People put a rule straight under a paragraph, which by the standard would make a heading of it."""
    is_title = _TITLE.fullmatch(words.content) and not words.content[0].islower()
    return bool(opening.markup != "-" or is_title or is_secret_heading(words.content.strip("*_")))


def _paragraph(token: Token, outer: Token, numbers: Sequence[int | None], inline: Inline) -> Block:
    text, bullet = re.sub(r" \^[a-z0-9-]+$", "", token.content), None  # without Obsidian's id for the block
    if outer.type == "blockquote_open":
        text = _CALLOUT.sub("", text).replace("\n", "  \n", 1) if _CALLOUT.match(text) else text
    elif outer.type == "list_item_open" and len(outer.info) > 2:
        # A year that begins a line looks like a list's number.
        text = f"{outer.info}{outer.markup} {text}"
    elif outer.type == "list_item_open":
        text = _BOXES.get(text[:4], text[:4]) + text[4:]
        bullet = Bullet(depth=min(len(numbers) - 1, limits.DEPTH), number=numbers[-1])
    return Block(inline.lines(text), token.map[0] if token.map else 0, bullet=bullet)


def _rows(table: Sequence[Token], source: Sequence[str], inline: Inline) -> Iterator[Block]:
    """Yields an item for each row, with its headings. The cells under a heading such as Secret are hidden."""
    rows: list[tuple[int, list[Styled]]] = []
    for token in table:
        if token.type == "tr_open" and token.map:
            rows.append((token.map[0], []))
        elif token.type == "inline":
            rows[-1][1].append(_cell(token.content, inline))
    headings = rows[0][1]
    for line, cells in rows[1:] or [(rows[0][0], [Styled()] * len(headings))]:
        # The parser drops the cells that have no heading.
        extra = re.split(r"(?<!\\)\|", source[line].lstrip(" \t>").removeprefix("|"))[len(headings) :]
        pairs = [*zip(headings, cells, strict=True), *((Styled(), _cell(each, inline)) for each in extra)]
        parts = [_between(": ", pair) for pair in pairs if pair[1].text or not rows[1:]]
        public = [each for each in parts if not is_secret_line(each.text)]
        hidden = [each for each in parts if each not in public]
        # A cell that says "(secret)" speaks for its whole row.
        if any(wishes.without_mark(each.text) is not None for each in hidden):
            public = []
        row = Block([Line(_between("; ", public), False)], line, bullet=Bullet(), is_verbatim=True)
        yield row
        if hidden:
            yield row._replace(
                lines=[Line(_between("; ", [*public[:1], *hidden] if public else parts), False)], is_hidden=True
            )


def _cell(text: str, inline: Inline) -> Styled:
    return _between(" ", [each.words for each in inline.lines(text)])


def _between(separator: str, parts: Sequence[Styled]) -> Styled:
    return Styled.joined(each for part in parts if part.text for each in (Styled.of(separator), part))[len(separator) :]
