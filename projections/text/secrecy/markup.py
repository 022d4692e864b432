"""Finds the stretches of a text that its markup hides: comments, spoilers, asides, callouts and elements.

Markers are sought in the raw text, even inside code and links. Where they can be read in several ways, whatever any
reading hides is hidden. Every pattern must stay linear in the text's length.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from projections.text.secrecy.labels import heading_label, labels_in
from projections.text.secrecy.words import label_word_in

_CALLOUT = re.compile(r"\\?\[\\?!([^\[\]\n]{1,100}+)\][+-]?")
# Stack Exchange's spoiler, which is a quotation.
_SPOILER_LINE = re.compile(r"[ \t>]*>!(?!\[)(?!.*!<)")
_SPOILERS = (
    # Reddit's. `<b>Run</b>!` opens none.
    re.compile(r">!(?!\[)(?:(?!>!).)*?!<(?!/?[a-z]+[ />])|(?<![^\s*_(])>!(?![\[\s])(?:(?!!<|\n\n).)++", re.DOTALL),
    # Discord's, as it may stand even in a table's row.
    re.compile(r"(?<![^\s(\"“*_~])\|\|[^\s|][^|]*+\|\|"),
)
_PIPES = re.compile(r"\\?\|\\?\|(?:(?!\\?\|\\?\|).)++\\?\|\\?\||(?<!\S)\|\|[^\s|](?:(?!\n\n)[^|])*+(?!\|)", re.DOTALL)
_TABLE_ROW = re.compile(r"^[ \t>]*+\|(?!\|).*|^.*\n[ \t>]*+\|? *+:?-++:? *+\|.*", re.MULTILINE)
_FENCE = re.compile(r"^[ \t>]*+(?:[-*+] )?(```|~~~|:::)[`~:]*+ *+(\S[^\n]{0,100})", re.MULTILINE)
_BB_CODE = re.compile(r"\[(/?)([a-z][\w -]{0,20}+)(?:=[^\[\]\n]{0,100}+)?\]", re.IGNORECASE)
_SUMMARY = re.compile(r"\s*+<summary[^<>]*+>(?:<\w+>)?([^<]{0,100}+)", re.IGNORECASE)
_MARGIN = re.compile(r"(?:[^\S\n]|>|(?:[-+*]|[0-9]{1,9}[.)])(?=[^\S\n]))*+")
_BULLET = re.compile(r"[^\s>]")
_HEADING = re.compile(r"(?: {0,3}>)*+ {0,3}#{1,6}(?:[ \t]|$)")
_CODE = re.compile(r"^[ \t>]*+(`{3,}+(?![^`\n]*+`)|~{3,}+).*?(?:^[ \t>]*+\1|\Z)|(?<!`)`++[^`\n]*+`++", re.M | re.S)
# The second is what a word processor makes of the first.
_HTML_COMMENTS = (re.compile("(<!--)|-->"), re.compile("(<![–—])|(?:--|[–—])>"))
# Plainly a comment, however the other `%%` pair up: it hugs its words, or fills its line.
_PLAIN_COMMENT = re.compile(r"(?<!\S)%%[^\s%](?:(?!%%).)*+(?<=\S)%%|^[ \t]*+%%(?:(?!%%).)*+%%[ \t]*+$", re.MULTILINE)
# A link's definition that nothing uses, which is how plain Markdown writes a comment.
_UNUSED_LINK = re.compile(r"^ {0,3}\[(?://|comment|_)\]: *+(?:#|<>).*", re.MULTILINE)
# A lookahead, so that a stray quotation mark in one tag cannot swallow the next.
_TAG = re.compile(r"""<(?=(/?)([a-z][a-z0-9-]*+)((?:[^<>"']++|"[^"]*+"|'[^']*+')*+>|[^<>]*+>?))""", re.IGNORECASE)
_CLASSES = re.compile(r"\b(?:class|data-[\w-]{1,30}+)\s*+=([^=>]*+)", re.IGNORECASE)
_UNSHOWN = re.compile(r"""(?:^|["'])\s++hidden(?:=|\s*+>)|display: *none""", re.IGNORECASE)
_BRACKET = re.compile(r"[()\[\]]|\n[ \t>]*+\n")


class Span(NamedTuple):
    start: int
    end: int
    unclosed: bool = False
    doubt: str = ""  # where only a label marks it, that label's word


def secret_spans(text: str) -> list[Span]:
    """Returns the stretches marked as secret, markers included, in order. Those that overlap are joined."""
    html = [span for marks in _HTML_COMMENTS for span in _html_comments(text, marks)]
    quoted = _joined([*html, *(Span(*found.span()) for found in _CODE.finditer(text))])
    marks = [found.start() for found in re.finditer("%%", text)]
    # Two bars in a table's row are more often an empty cell.
    outside_tables = _TABLE_ROW.sub(lambda row: re.sub(r"(?<!\\)\|", " ", row[0]), text) if "|" in text else ""
    comments = [
        *html,
        *_percent_comments(text, marks),
        *_percent_comments(text, [at for at in marks if not _around(quoted, at)]),
        *(
            Span(*found.span())
            for pattern in (_PLAIN_COMMENT, _UNUSED_LINK, *_SPOILERS)
            for found in pattern.finditer(text)
        ),
        *(Span(*found.span()) for found in _PIPES.finditer(outside_tables)),
        *_asides(text),
        *_fences(text),
        *_bb_code(text),
    ]
    return _joined([*comments, *_elements(text, _joined([*quoted, *comments])), *_callouts(text)])


def margin_of(line: str) -> str:
    """Returns the spaces, `>` marks, bullets and list numbers that open the line."""
    found = _MARGIN.match(line)
    assert found
    return found[0]


def _html_comments(text: str, marks: re.Pattern[str]) -> Iterator[Span]:
    """Yields each HTML comment. Here they nest, unlike in HTML, or the end of an outer one would be public."""
    opened: list[int] = []
    for found in marks.finditer(text):
        if found[1]:
            opened.append(found.start())
        elif opened:
            yield Span(opened.pop(), found.end())
    if opened:
        yield Span(opened[0], len(text), unclosed=True)


def _percent_comments(text: str, marks: Sequence[int]) -> Iterator[Span]:
    """Yields the comments made by pairing the `%%` at those offsets.

    One stray mark would turn all later comments inside out. So with an odd number, everything is hidden from the
    first pair that is in doubt.
    """
    for at in range(0, len(marks), 2):
        if len(marks) % 2 and not (at + 1 < len(marks) and _is_sure_pair(text, *marks[at : at + 3])):
            yield Span(marks[at], len(text), unclosed=True)
            return
        yield Span(marks[at], marks[at + 1] + 2)


def _is_sure_pair(text: str, opener: int, closer: int, following: int) -> bool:
    """True if both are on one line, and the closer does not look like the opener of the following mark."""
    return "\n" not in text[opener:closer] and (not text[closer - 1].isspace() or "\n" in text[closer:following])


def _asides(text: str) -> Iterator[Span]:
    """Yields each pair of brackets that a label opens, as in (GM: he lies)."""
    labels = [each for each in labels_in(text) if each.reach == "brackets" and not each.if_someone]
    ends = _bracket_ends(text) if labels else {}
    for label in labels:
        start = max(text.rfind(opener, max(0, label.start - 20), label.start) for opener in "([")
        # A picture or a wiki link needs its brackets, and the label then hides its paragraph.
        if start in ends and text[max(start - 1, 0) : start] not in ("[", "!"):
            yield Span(start, ends[start], doubt=label.word)


def _bracket_ends(text: str) -> dict[int, int]:
    """Returns where each bracket is closed. A spare closer, as in (1) a 2) b), lengthens the pair before it."""
    ends: dict[int, int] = {}
    opened: dict[str, list[int]] = {")": [], "]": []}
    latest: dict[str, int] = {}
    for found in _BRACKET.finditer(text):
        sign = found[0]
        if sign in "([":
            opened[")" if sign == "(" else "]"].append(found.start())
        elif sign not in opened:
            latest.clear()
        elif opened[sign] or sign in latest:
            latest[sign] = opened[sign].pop() if opened[sign] else latest[sign]
            ends[latest[sign]] = found.end()
    return ends


def _fences(text: str) -> Iterator[Span]:
    done = 0
    for fence in _FENCE.finditer(text):
        if fence.start() >= done and (label_word_in(fence[2].split()[0]) or heading_label(fence[2])):
            closing = re.compile(rf"^[ \t>]*+{fence[1]}[`~:]*+", re.MULTILINE).search(text, fence.end())
            done = closing.end() if closing else len(text)
            yield Span(fence.start(), done, unclosed=not closing)


def _bb_code(text: str) -> Iterator[Span]:
    """Yields each [spoiler]…[/spoiler], as forums write it."""
    opened: dict[str, int] = {}
    for tag in _BB_CODE.finditer(text):
        name = tag[2].lower()
        if tag[1] and name in opened:
            yield Span(opened.pop(name), tag.end())
        elif not tag[1] and heading_label(name):
            opened.setdefault(name, tag.start())


def _is_secret_element(text: str, tag: re.Match[str]) -> bool:
    summary = _SUMMARY.match(text, tag.end(3)) if tag[2].lower() == "details" else None
    names = [tag[2], *_CLASSES.findall(tag[3]), *([summary[1]] if summary else [])]
    return any(map(label_word_in, names)) or tag[2].lower() == "hidden" or bool(_UNSHOWN.search(tag[3]))


def _elements(text: str, quoted: Sequence[Span]) -> Iterator[Span]:
    """Yields each HTML element that is secret. An end tag in a `quoted` span closes only what opened there."""
    opened: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
    for tag in _TAG.finditer(text):
        stack = opened[tag[2].lower()]
        if not tag[1]:
            stack.append((tag.start(), _is_secret_element(text, tag)))
        elif stack and _around(quoted, tag.start()) in (None, _around(quoted, stack[-1][0])):
            start, is_secret = stack.pop()
            if is_secret:
                yield Span(start, tag.end(3))
    for stack in opened.values():
        yield from (Span(start, len(text), unclosed=True) for start, is_secret in stack if is_secret)


def _callouts(text: str) -> Iterator[Span]:
    callout: Span | None = None
    offset, depth, column, has_words = 0, 0, 0, False
    for line in text.split("\n"):
        if callout and _ends_callout(line, depth, column, has_words):
            yield callout._replace(end=offset - 1)
            callout = None
        margin, opening = margin_of(line), _callout_opening(line)
        if callout:
            has_words = has_words or margin != line
            if opening:
                # A second callout may lie less deep, and so go on for longer.
                depth = min(depth, max(margin.count(">"), 1))
        elif opening:
            callout, has_words = opening._replace(start=offset + opening.start), bool(line[opening.end :].strip())
            depth, column = max(margin.count(">"), 1), margin.rfind(">")
        offset += len(line) + 1
    if callout:
        yield callout._replace(end=len(text))


def _callout_opening(line: str) -> Span | None:
    """Returns the marker on that line of a callout that is secret by its kind, or by its title."""
    if spoiler := _SPOILER_LINE.match(line):
        return Span(spoiler.end() - 2, spoiler.end())
    callouts = list(_CALLOUT.finditer(line))
    for callout in callouts:
        if label_word_in(callout[1]) or heading_label(callout[1]):
            return Span(*callout.span())
    word = heading_label(title := line[callouts[0].end() :]) if callouts else ""
    # With a title that is only the label, the words begin on a later line.
    return Span(callouts[0].start(), callouts[0].end() if ": " in title else len(line), doubt=word) if word else None


def _ends_callout(line: str, depth: int, column: int, has_words: bool) -> bool:
    """True for a blank line, a heading or a list's next item that lies outside the callout.

    Any other line continues it, even without a `>`. It is `depth` quotations deep, with its own `>` in `column`.
    """
    margin = margin_of(line)
    if (bullet := _BULLET.search(margin)) and bullet.start() < column:
        return margin.count(">", 0, bullet.start()) < depth
    return margin.count(">") < depth and (bool(_HEADING.match(line)) or (has_words and not line.strip(" \t>")))


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and span.start < (last := joined[-1]).end:
            joined[-1] = last._replace(end=max(last.end, span.end), unclosed=last.unclosed or span.unclosed)
        else:
            joined.append(span)
    return joined


def _around(spans: Sequence[Span], offset: int) -> Span | None:
    at = bisect_right(spans, offset, key=lambda span: span.start)
    return spans[at - 1] if at and offset < spans[at - 1].end else None
