"""The one block of a note that fatelog writes, and how to tell that someone has changed it."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from events.store.record import checksum

_OPENING = "<!-- fatelog writes this block. Write above or below it. -->"
_CLOSING = "<!-- fatelog's block ends. {} -->"
_MARKERS = re.compile(r"(<!-- fatelog writes this block\b[^\n>]*>)|<!-- fatelog's block ends\b\. ?(\w*)[^\n>]*>")
_LINK = re.compile(
    r"(?<!\\)\[(?:\[(?P<note>[^\[\]|\n]++)(?:\|(?P<alias>[^\[\]\n]*+))?\]\]"
    r"|(?P<text>(?:\\.|[^\\\[\]\n])*+)\]\((?P<file>[^\s\[]+?\.(?:md|jpg|png|webp|gif))\))"
)


class Changed(Exception):
    """The block holds words that fatelog did not write."""


class Unmarked(Changed):
    """It is not clear where the block begins or ends."""


class Body(NamedTuple):
    """What follows a note's properties."""

    above: str
    block: str  # with its markers
    below: str

    @classmethod
    def of(cls, text: str) -> "Body":
        """Raises `Changed` unless the block is as fatelog wrote it, or empty, or gone with both of its markers."""
        markers = list(_MARKERS.finditer(text))
        if not markers:
            return cls(text, "", "")
        if [bool(each[1]) for each in markers] != [True, False]:
            raise Unmarked
        opening, closing = markers
        inside = text[opening.end() : closing.start()]
        if inside.strip() and {closing[2][:8], closing[2][8:]}.isdisjoint(_checksums(inside)):
            raise Changed
        return cls(text[: opening.start()], text[opening.start() : closing.end()], text[closing.end() :])

    def holding(self, text: str, line_end: str) -> str:
        """Returns the body with that text in its block."""
        block = f"{_OPENING}\n\n{text}\n\n{_CLOSING.format(''.join(_checksums(text)))}".replace("\n", line_end)
        if not self.block:
            return (
                self.above + line_end * (2 if self.above.strip() and self.above[-1] != "\n" else 1) + block + line_end
            )
        return self.above + (self.block if _tidied(self.block) == _tidied(block) else block) + self.below


def title_of(text: str) -> str:
    """Returns the text's first top heading, without its escapes."""
    found = re.search(r"^# (.*)", text, re.MULTILINE)
    return re.sub(r"\\(.)", r"\1", found[1]).strip() if found else ""


def _checksums(text: str) -> tuple[str, str]:
    """Returns two checksums, of which one still holds after Obsidian has made the links follow a renamed note.

    It changes where a link leads and, in some versions, a link's text if that was the note's name.
    """
    text = _tidied(text)
    as_shown = _LINK.sub(lambda link: f"[{_shown(link)}]", text)
    unnamed = _LINK.sub(lambda link: "[]" if _shown(link) == _name(link) else f"[{_shown(link)}]", text)
    return checksum(ascii(as_shown))[:8], checksum(ascii(unnamed))[:8]


def _name(link: re.Match[str]) -> str:
    return (link["note"] or unquote(link["file"])).rpartition("/")[2].removesuffix(".md")


def _shown(link: re.Match[str]) -> str:
    return link["alias"] or link["text"] or _name(link)


def _tidied(text: str) -> str:
    """Returns the text without what editors and sync tools change unasked: line ends, and the spaces before them."""
    return "\n".join(line.rstrip() for line in text.strip().split("\n"))
