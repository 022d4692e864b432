"""The headings, paragraphs and list items of a file of notes, from markdown-it's tokens."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from events import limits
from events.errors import Invalid
from events.text import clean
from events.types.formatting import Bullet
from journal.commands.notes.dialects import as_commonmark
from journal.commands.notes.inline import Inline, Line
from journal.commands.notes.parting import Hiding
from journal.syntax.formatting import Styled
from projections.text.secrecy.labels import heading_label, reads_as_heading

_DEEPEST = 60
# Indented text is a paragraph, and `[Wren]: Hello` is no link's definition.
_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": _DEEPEST})
_PARSER.enable("table").disable(["code", "inline"])
_PARSER.validateLink = lambda url: bool(re.match(r"[a-z]+:\S|\S+\.\w{3,4}$", url))  # type: ignore[method-assign]
_QUERIES = ("dataview", "dataviewjs", "query", "tasks", "base")  # code that Obsidian runs
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
_CALLOUT = re.compile(r"^\[![\w|-]{1,40}\][+-]?\s*")
_TITLE = re.compile(r"[^\n:]{0,59}[^\n:.!?…,;\"”'*_。！？]")


class Block(NamedTuple):
    lines: list[Line]
    line: int  # where it starts in the text, from 0
    level: int = 0  # of a heading
    bullet: Bullet | None = None
    is_verbatim: bool = False  # code, or a table's row: one passage, and nobody's speech
    hiding: Hiding | None = None
    picture: str | None = None  # that its line is the caption of
    within: int = 0  # the line after the list's item or the quotation that it is in
    cells: Sequence[tuple[Line, Line]] = ()  # of a table's row, each after its column's heading

    @property
    def text(self) -> str:
        return " ".join(word for each in self.lines for word in each.words.text.split())


def blocks_of(text: str, inline: Inline) -> list[Block]:
    text = as_commonmark(text)
    tokens, source = _PARSER.parse(text, inline.definitions), text.split("\n")
    blocks: list[Block] = []
    numbers: list[int | None] = []  # of the latest item in each list that is open
    ends: list[int] = []  # of the items and quotations that are open
    for at, token in enumerate(tokens):
        if token.level >= _DEEPEST - 2:
            raise Invalid("Its lists or quotations are nested too deeply to be read.", "Flatten them.")
        line, found = token.map[0] if token.map else 0, list[Block]()
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                numbers.append(None)
            case "bullet_list_close" | "ordered_list_close":
                numbers.pop()
            case "list_item_open" | "blockquote_open":
                ends.append(token.map[1] if token.map else 0)
                if token.info:
                    numbers[-1] = max(int(token.info), min((numbers[-1] or -1) + 1, 99))
            case "list_item_close" | "blockquote_close":
                ends.pop()
            case "fence" if token.info.strip() not in _QUERIES:
                found = [Block([Line(Styled.of(token.content.strip()), False)], line + 1, is_verbatim=True)]
            case "table_open":
                rest = map(tokens.__getitem__, range(at, len(tokens)))
                found = list(_rows(takewhile(lambda each: each.type != "table_close", rest), source, inline))
            case "inline" if tokens[at - 1].type == "heading_open" and _is_heading(tokens[at - 1], token):
                found = [Block(inline.lines(token.content), line, int(tokens[at - 1].tag[1:]))]
            case "inline" if tokens[at - 1].tag not in ("th", "td"):
                found = [_paragraph(token, tokens[at - 2], numbers, inline)]
        blocks += (each._replace(within=ends[-1] if ends else 0) for each in (*found, *pictures_taken(inline, line)))
    return [block for block in blocks if block.text or block.picture]


def pictures_taken(inline: Inline, line: int) -> Iterator[Block]:
    """Yields a block for each picture in what has just been read."""
    for picture, caption, hiding in inline.embeds.take():
        words = Styled.of(clean(caption).strip()[: limits.WORDS])
        yield Block([Line(words, False)], line, hiding=hiding, picture=picture)


def row_of(cells: Iterable[tuple[Line, Line]]) -> Line:
    """Returns a table's row as one line, with each cell behind its column's heading."""
    return Line(_between("; ", [_between(": ", [heading.words, cell.words]) for heading, cell in cells]), False)


def _is_heading(opening: Token, words: Token) -> bool:
    """People put a rule straight under a paragraph, which by the standard would make a heading of it."""
    is_title = _TITLE.fullmatch(words.content) and not words.content[0].islower()
    is_label = "\n" not in words.content and reads_as_heading(words.content) and heading_label(words.content)
    return bool(opening.markup != "-" or is_title or is_label)


def _paragraph(token: Token, outer: Token, numbers: Sequence[int | None], inline: Inline) -> Block:
    text, bullet = token.content, None
    if outer.type == "blockquote_open":
        text = _CALLOUT.sub("", text).replace("\n", "  \n", 1) if _CALLOUT.match(text) else text
    elif outer.type == "list_item_open" and len(outer.info) > 2:
        # A year that begins a line looks like a list's number.
        text = f"{outer.info}{outer.markup} {text}"
    elif outer.type == "list_item_open":
        text = _BOXES.get(text[:4], text[:4]) + text[4:]
        bullet = Bullet(depth=min(len(numbers) - 1, limits.DEPTH), number=numbers[-1])
    return Block(inline.lines(text), token.map[0] if token.map else 0, bullet=bullet)


def _rows(table: Iterable[Token], source: Sequence[str], inline: Inline) -> Iterator[Block]:
    """Yields an item for each row, and then the row's pictures."""
    rows: list[tuple[int, list[str]]] = []
    for token in table:
        if token.type == "tr_open" and token.map:
            rows.append((token.map[0], []))
        elif token.type == "inline":
            rows[-1][1].append(token.content)
    headings = [_cell(each, inline) for each in rows[0][1]]
    for line, texts in rows[1:] or [(rows[0][0], [""] * len(headings))]:
        # The parser drops the cells that have no heading.
        extra = re.split(r"(?<!\\)\|", source[line].lstrip(" \t>").removeprefix("|"))[len(headings) :]
        row = [_cell(each, inline) for each in (*texts, *extra)]
        pairs = list(zip_longest(headings, row, fillvalue=_cell("", inline)))
        pictures = list(pictures_taken(inline, line))
        cells = [(heading, cell) for heading, cell in pairs if cell.words.text or len(rows) <= 1]
        yield Block([row_of(cells)], line, bullet=Bullet(), is_verbatim=True, cells=cells)
        yield from (each._replace(cells=pairs) for each in pictures)


def _cell(text: str, inline: Inline) -> Line:
    lines = inline.lines(text)
    return Line(_between(" ", [each.words for each in lines]), False, "\n".join(each.source for each in lines))


def _between(separator: str, parts: Sequence[Styled]) -> Styled:
    return Styled.joined(each for part in parts if part.text for each in (Styled.of(separator), part))[len(separator) :]
