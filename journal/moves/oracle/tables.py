"""A user's random table: lines of text, a Markdown list, or a Markdown table. A row may begin with its range."""

import re
from collections import Counter
from itertools import pairwise, product
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from events import limits
from events.errors import Ambiguous, Invalid, StorageError
from events.text import clean
from events.types.oracle import Chances
from journal.syntax.lexer import shown

_MOST_BYTES = 2**20
_FRONT_MATTER = r"\A---\n(?:[\w-]+:.*\n|[ \t-].*\n)*?---\n"
_RANGE = r"([0-9]{1,4})(?: ?(?:[-–—−]|to) ?([0-9]{1,4})|(\+))?"
_DICE = r"(?i)\b([0-9]?)d([0-9]{1,3}|%)(?!\w)"
_LISTS = ("bullet_list", "ordered_list")
Cells = list[str]


def rows_of(name: str) -> tuple[Chances, ...]:
    text = re.sub(r"(?s)%%.*?%%|<!--.*?-->", "", re.sub(_FRONT_MATTER, "", _read(name)))
    blocks = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").disable(["code", "lheading"]).parse(text)).children
    tables = [each for each in blocks if each.type == "table"] or [each for each in blocks if each.type in _LISTS]
    if len(tables) > 1:
        raise Ambiguous(f"{name} holds {len(tables)} tables or lists.", "Keep each in a file of its own.")
    if tables and tables[0].type == "table":
        head, *rows = ([_text(cell) for cell in row.children] for part in tables[0].children for row in part.children)
        # A table that was typed without a heading has its first row there.
        dice, rows = ("", [head, *rows]) if re.fullmatch(_RANGE, head[0]) else (head[0], rows)
    elif tables:
        dice, rows = "", _with_ranges([_text(item.children[0]) for item in tables[0].children if item.children])
    else:
        lines = (line for block in blocks if block.type == "paragraph" for line in _text(block).split("\n"))
        dice, rows = "", _with_ranges(list(lines))
    chances = _weighed(name, [row for row in rows if any(row)], dice)
    if not chances:
        raise Invalid(f"{name} has no rows.", "Give it one to a line, or a Markdown list or table.")
    return tuple(chances)


def _read(name: str) -> str:
    path = Path(name).expanduser()
    # Opening a pipe could wait for ever.
    if path.exists() and not path.is_file():
        raise StorageError(f"{name} is not a file.", "Name a file of text.")
    if path.stat().st_size > _MOST_BYTES:
        raise Invalid("An oracle's table is at most 1 MB.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise Invalid(f"{name} is not UTF-8 text.", "Save it as UTF-8.")
    return text


def _text(node: SyntaxTreeNode) -> str:
    """Returns a node's words, without their Markdown. A wiki link gives what it shows."""
    leaves = (each for each in node.walk() if not each.children)
    text = "".join("\n" if each.type.endswith("break") else each.content if each.token else "" for each in leaves)
    return re.sub(r"\[\[(?:[^][|]*\|)?([^][|]*)]]", r"\1", clean(text)).strip()


def _with_ranges(lines: list[str]) -> list[Cells]:
    """Parts each line's range from its words, if all have one and they count on from the first. "3 wolves" has none."""
    found = [re.fullmatch(rf"(?s)({_RANGE})[.:),;]?\s+(?:[-–—:] )?(.+)", line) for line in lines]
    if not all(found):
        return [["", line] for line in lines]
    rows = [[each[1], each[5]] for each in found if each]
    counts_on = all(_span(after[0])[0] == _span(before[0])[-1] + 1 for before, after in pairwise(rows))
    return rows if counts_on and len(rows) > 1 else [["", line] for line in lines]


def _span(text: str) -> range:
    """On percentile dice, 00 is 100. `11+` is taken for 11."""
    found = re.fullmatch(_RANGE, text)
    assert found
    first, last = (100 if number == "00" else int(number) for number in (found[1], found[2] or found[1]))
    first = 0 if found[1] == "00" and last < 100 else first
    if last < first:
        raise Invalid(f"The range {shown(text)} runs backwards.")
    return range(first, last + 1)


def _weighed(name: str, rows: list[Cells], dice: str) -> list[Chances]:
    """`dice` is the heading of the first column. If it names several dice, the middle rows are the likelier."""
    ranged = [row for row in rows if len(row) > 1 and re.fullmatch(_RANGE, row[0])]
    if not ranged:
        return [_chances(row, 1) for row in rows]
    if odd := next((row for row in rows if row not in ranged), None):
        raise Invalid(
            f"In {name}, the row {shown(' '.join(odd))} has no range, and the others do.", "Give it one, such as 4-6."
        )
    spans = [_span(row[0]) for row in rows]
    for number, times in Counter(number for span in spans for number in span).most_common(1):
        if times > 1:
            raise Invalid(f"In {name}, {number} is in more than one row's range.")
    if len(rows[0]) > 3 and all(re.fullmatch(_RANGE, row[2]) for row in rows if row[2]) and any(row[2] for row in rows):
        raise Ambiguous(f"{name} may hold two tables side by side.", "Put the second under the first.")
    ways = _ways(dice)
    is_open = [row[0].endswith("+") and bool(ways) for row in rows]
    spans = [range(span[0], max(ways) + 1) if open else span for span, open in zip(spans, is_open, strict=True)]
    weighed = (
        _chances(row[1:], sum(map(ways.__getitem__, span)) if ways else len(span))
        for row, span in zip(rows, spans, strict=True)
        if any(row[1:])
    )
    return [row for row in weighed if row.ways]


def _ways(heading: str) -> Counter[int]:
    """Returns in how many ways the dice that a heading names give each total. It is empty if it names none."""
    if not (found := re.search(_DICE, heading)):
        return Counter()
    if found[2] == "66":
        return Counter(10 * tens + ones for tens, ones in product(range(1, 7), repeat=2))
    if int(found[1] or 1) < 2:
        return Counter()
    ways, sides = Counter([0]), 100 if found[2] == "%" else int(found[2])
    for _ in range(int(found[1])):
        before, ways = ways, Counter()
        for total, face in product(before, range(1, sides + 1)):
            ways[total + face] += before[total]
    return ways


def _chances(cells: Cells, ways: int) -> Chances:
    text = " · ".join(" ".join(cell.split()) for cell in cells if cell)
    if len(text) > limits.WORDS:
        raise Invalid(f"A row of an oracle's table is at most {limits.WORDS:,} characters.")
    return Chances(text=text, ways=ways)
