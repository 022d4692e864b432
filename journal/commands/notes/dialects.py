"""Rewrites what other programs add to Markdown, and what plain text has in its place, as CommonMark.

Every line stays on its line, so that a message can name it.
"""

import re

from journal.commands.notes.titles import Title

_SIGN = re.compile(r"^([ \t]*)[•◦▪●‣][ \t]+", re.MULTILINE)
_BARE_SESSION = re.compile(
    r"^[-=*~_\[ ]{0,60}+(session [^\n]{1,120})(?<![.!?])$(?!\n[-=]+$)", re.MULTILINE | re.IGNORECASE
)
_HTML_HEADING = re.compile(r"^[ \t]*+<h([1-6])(?:\s[^<>\n]*+)?>(.{0,500}?)</h\1>[ \t]*+$", re.MULTILINE | re.IGNORECASE)
# Obsidian's name for a block.
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]++[ \t]*+$|(?<=[.!?])\^[a-z0-9]{6}$", re.MULTILINE)
# A link whose address a site's template fills in, as in ({{ "/mill/" | relative_url }}).
_TEMPLATED = re.compile(r"\]\( ?(\{[{%][^{}\n]{0,300}+\}\}?)([^()\s]{0,300}+) ?\)")
_FOOTNOTE = re.compile(r"(^ {0,3})?\[\^([^\[\]\s]{1,50}+)\](?(1):?)", re.MULTILINE)
_INLINE_FOOTNOTE = re.compile(r" ?\^\[([^\[\]\n]{1,2000}+)\]")


def as_commonmark(text: str) -> str:
    text = _BLOCK_ID.sub("", text)
    text = _HTML_HEADING.sub(lambda found: f"{'#' * int(found[1])} {found[2]}", text)
    text = _BARE_SESSION.sub(_as_heading, text)
    text = _TEMPLATED.sub(_as_link, text)
    text = _FOOTNOTE.sub(_as_footnote, _INLINE_FOOTNOTE.sub(r" (\1)", text))
    return _SIGN.sub(r"\1- ", text)


def _as_heading(line: re.Match[str]) -> str:
    is_item = re.match(r" *[-*] ", line[0]) and line[0][-1] not in "-*"
    title = line[1].rstrip("-=*~_ ").removesuffix("]") if line[0] != line[1] else line[1]
    return line[0] if is_item or Title.of(title.replace("**", "")).number is None else f"## {title.replace('**', '')}"


def _as_link(link: re.Match[str]) -> str:
    quoted = re.search(r"""["']([^"'<>]+)["']""", link[1])
    return f"](<{quoted[1] if quoted else ''}{link[2]}>)"


def _as_footnote(found: re.Match[str]) -> str:
    """A footnote's sign is its name in brackets. Its words are an item of a list, behind the same sign."""
    sign = rf"\[{found[2]}\]"
    return f"- {sign}" if found[0].endswith(":") else sign
