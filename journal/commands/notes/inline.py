"""The words of one paragraph, heading or cell, from markdown-it's tokens."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import unescape
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from events.text import clean, simplified
from events.types.formatting import Stress
from journal.commands.notes.embeds import Embeds, caption_in, is_attachment
from journal.commands.notes.parting import Hiding
from journal.syntax.formatting import BITS, Styled
from projections.prose.mentions import WORD, without_article
from projections.table.notebook import Entry

_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|\n]*+)(?:\|([^\[\]\n]*+))?\]\]")
_ATTRIBUTE = re.compile(r"""\s(\w+) *= *(["'])(.*?)\2""")
_HIGHLIGHT = re.compile(r"(?<![\w=])==([^\s=][^=\n]*+)==")
_STRESSES: dict[str, Stress] = {
    **dict.fromkeys(("strong", "b"), "bold"),
    **dict.fromkeys(("em", "i", "cite"), "italic"),
    **dict.fromkeys(("s", "del", "strike"), "crossed"),
}
_BREAKS = frozenset(block_names) | {"br", "pre"}
_UNSHOWN = ("script", "style")
# Any other word in angle brackets, such as <sighs>, is the writer's.
_TAGS = _BREAKS.union(
    _STRESSES, _UNSHOWN, re.findall(r"\w+", "a abbr big code font img ins kbd mark q small span sub sup tt u wbr")
)


class Line(NamedTuple):
    words: Styled
    is_meant: bool  # the break before it was asked for, and is not just where the source's line ended
    marked: str = ""  # its words with a * wherever markup stood, if any did
    hiding: Hiding | None = None
    is_byline: bool = False  # it says who wrote the post under it

    @property
    def source(self) -> str:
        return self.marked or self.words.text


def _wiki_link(state: StateInline, silent: bool) -> bool:
    if not (found := _WIKI_LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.markup = found[0][0]
        token.info, token.content = found[1].strip(), (found[2] or "").strip()
    state.pos = found.end()
    return True


# The limit is low since each bracket is read again for each level. Deeper ones stay as text.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 4}).enable("strikethrough")
_PARSER.inline.ruler.before("link", "wiki_link", _wiki_link)


class Inline:
    def __init__(self, names: Mapping[str, str], embeds: Embeds) -> None:
        """For one file. A wiki link to an entry reads as its name, from `names_of`."""
        self._names, self.embeds = names, embeds
        self.definitions: dict[str, object] = {}  # of links, which the parser of blocks collects

    def lines(self, source: str) -> list[Line]:
        lines: list[tuple[list[Styled], bool]] = [([], False)]
        for part in self._parts(
            _PARSER.parseInline(_HIGHLIGHT.sub(r"<mark>\1</mark>", source), self.definitions)[0].children or []
        ):
            if isinstance(part, Styled):
                lines[-1][0].append(part)
            else:
                lines.append(([], part))
        return [
            Line(words, is_meant, "*".join(part.text for part in parts).strip())
            for parts, is_meant in lines
            if (words := Styled.joined(parts).strip()).text
        ]

    def _parts(self, tokens: Sequence[Token]) -> Iterator[Styled | bool]:
        """Yields words, and for each line break whether it was meant."""
        opened: Counter[str] = Counter()
        last, inside_number = "", []
        for token in tokens:
            text = ""
            match token.type:
                case "text" | "text_special" | "code_inline":
                    text = token.content
                case "wiki_link" if token.markup == "!" and is_attachment(target := token.info.partition("#")[0]):
                    text = "" if self.embeds.add(target, token.content) else caption_in(token.content)
                case "wiki_link":
                    text = token.content or self._target(token.info)
                case "image":
                    alt = "".join(each.text for each in self._parts(token.children or []) if isinstance(each, Styled))
                    text = "" if self.embeds.add(str(token.attrs["src"]), alt) else caption_in(alt)
                case "html_inline" if _tag(token.content) == "img":
                    given = {name.lower(): unescape(value) for name, _, value in _ATTRIBUTE.findall(token.content)}
                    text = "" if self.embeds.add(given.get("src", ""), given.get("alt", "")) else given.get("alt", "")
                case "softbreak" | "hardbreak":
                    last = ""
                    yield token.type == "hardbreak"
                case "html_inline" if (tag := _tag(token.content)) in _TAGS:
                    opened[tag] = max(0, opened[tag] + (-1 if token.content[1] == "/" else 1))
                    yield from [True] if tag in _BREAKS else []
                case "html_inline":
                    text = token.content
                case "em_open" | "strong_open" | "s_open":
                    # The stars of 2*3*4 are no emphasis.
                    inside_number.append(last[-1:].isdigit())
                    text, opened[token.tag] = (
                        token.markup * inside_number[-1],
                        opened[token.tag] + (not inside_number[-1]),
                    )
                case "em_close" | "strong_close" | "s_close":
                    is_text = inside_number.pop()
                    text, opened[token.tag] = token.markup * is_text, max(0, opened[token.tag] - (not is_text))
            if text and not any(opened[tag] for tag in _UNSHOWN):
                bits = sum({BITS[stress] for tag, stress in _STRESSES.items() if opened[tag]}) if opened else 0
                yield Styled.of(last := clean(text), bits)

    def _target(self, target: str) -> str:
        """Returns the words for a link such as people/the-miller#Family."""
        note, _, heading = target.partition("#")
        words = note.rpartition("/")[2].removesuffix(".md").strip() or heading.lstrip("^") or target
        if " " not in words:
            words = re.sub(r"_|(?<=[^\W\d])-|-(?=[^\W\d])" if words.islower() else "_", " ", words)
        return self._names.get(_key(words), words)


def names_of(entries: Iterable[Entry]) -> dict[str, str]:
    return {_key(each.name): each.name for each in entries}


def _tag(html: str) -> str:
    found = re.match(r"</?([a-z][\w-]*)", html, re.IGNORECASE)
    return found[1].lower() if found else ""


def _key(name: str) -> str:
    return " ".join(without_article(WORD.findall(simplified(name)))) or name
