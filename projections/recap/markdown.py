"""The recap as CommonMark. Users' text is escaped only where it could be taken for markup."""

import re
from collections.abc import Iterable, Iterator

from events.text import clean
from projections.phrases import Phrase, Span, plain
from projections.recap.blocks import Block, anchor

_INLINE = re.compile(
    r"[\\`*\[\]<|~$]"
    r"|&(?=[#\w])"  # an entity
    r"|(?<![^\W_])_|_(?![^\W_])"  # an underscore is harmless between letters
    r"|:(?=//)|(?<=www)\.|(?<=\S)@"  # GitHub's bare links
)
_LINE_START = re.compile(r"^[ \t]*(?:\d+(?=[.)])|(?=[-+=#>:]))", re.MULTILINE)
_HEADINGS = {"title": "#", "part": "##", "scene": "###"}
_MARKS = {"strong": "**", "emphasis": "*"}


def markdown(blocks: Iterable[Block]) -> Iterator[str]:
    for place, block in enumerate(blocks):
        yield ("\n" if place else "") + _block(block) + "\n"


def _block(block: Block) -> str:
    first = block.lines[0]
    match block.kind:
        case "paragraph":
            return _text(first)
        case "list":
            return _list(map(_text, block.lines))
        case "contents":
            return _list(f"[{_inline(line)}](#{anchor(plain(line))})" for line in block.lines)
        case "aside":
            body = _text(first) if len(block.lines) == 1 else _list(map(_text, block.lines))
            return "> " + body.replace("\n", "\n> ")
        case heading:
            # A heading's closing #s would be dropped.
            return f"{_HEADINGS[heading]} " + re.sub(r"#$", r"\\#", _inline(first))


def _list(items: Iterable[str]) -> str:
    return "\n".join("- " + item.replace("\n", "\n  ") for item in items)


def _text(phrase: Phrase) -> str:
    return _LINE_START.sub(lambda start: start[0] + "\\", _inline(phrase)).replace("\n", "\\\n")


def _inline(phrase: Phrase) -> str:
    return "".join(map(_part, phrase))


def _part(part: Span | str) -> str:
    if isinstance(part, str):
        return _INLINE.sub(lambda found: "\\" + found[0], clean(part))
    if part.kind == "dice":
        return f"`{part.text}`"
    mark = _MARKS.get(part.kind, "")
    return mark + _part(part.text) + mark
