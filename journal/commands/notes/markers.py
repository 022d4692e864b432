"""Finds the stretches of a file of notes that are marked as secret, and parts them from the rest.

Markers are sought in the raw text, even inside code and links. Where they can be read in several ways, whatever any
reading hides is hidden. Every pattern must stay linear in the text's length.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

_KIND = r"(?<![a-z])(?:secret|gm|dm|spoiler|private)s?(?![a-z])"
# By its kind, or by a title that says no more than that.
CALLOUT = re.compile(
    rf"\\?\[\\?!(?:[^\S\n]*+{_KIND}[^\[\]\n]{{0,80}}\][+-]?"
    rf"|\w{{1,20}}\][+-]? *+{_KIND}(?:'?s)?(?: notes?| only)?:? *+$)",
    re.IGNORECASE | re.MULTILINE,
)
# An aside such as (GM: he lies), and Discord's ||spoiler||.
_ASIDE = re.compile(
    rf"\({_KIND}(?: notes?| only)?:(?:[^()]|\([^()]*+\))*+\)|(?<![\[!])\[{_KIND}(?: notes?| only)?:[^\[\]]*+\]"
    r"|(?<![^\s(\"“])\|\|[^\s|][^|]*+\|\|",
    re.IGNORECASE,
)
_FENCE = re.compile(rf"^[ \t>]*+(```|~~~)[`~]*+ *+(?:ad-)?{_KIND}.*?(?:^[ \t>]*+\1[`~]*+|\Z)", re.I | re.M | re.S)
_SUMMARY = re.compile(rf"\s*+<summary[^<>]*+>(?:<\w+>)?[^<]{{0,40}}?{_KIND}", re.IGNORECASE)
_MARGIN = re.compile(r"(?:[^\S\n]|>|(?:[-+*]|[0-9]{1,9}[.)])(?=[^\S\n]))*+")
_BULLET = re.compile(r"[^\s>]")
_HEADING = re.compile(r"(?: {0,3}>)*+ {0,3}#{1,6}(?:[ \t]|$)")
_CODE = re.compile(r"^[ \t>]*+(`{3,}+(?![^`\n]*+`)|~{3,}+).*?(?:^[ \t>]*+\1|\Z)|(?<!`)`++[^`\n]*+`++", re.M | re.S)
# The second is what a word processor makes of the first.
_HTML_COMMENTS = (re.compile("(<!--)|-->"), re.compile("(<![–—])|(?:--|[–—])>"))
# Plainly a comment, however the other `%%` pair up: it hugs its words, or fills its line.
_PLAIN_COMMENT = re.compile(r"(?<!\S)%%[^\s%](?:(?!%%).)*+(?<=\S)%%|^[ \t]*+%%(?:(?!%%).)*+%%[ \t]*+$", re.MULTILINE)
# A lookahead, so that a stray quotation mark in one tag cannot swallow the next.
_TAG = re.compile(r"""<(?=(/?)([a-z][a-z0-9-]*+)((?:[^<>"']++|"[^"]*+"|'[^']*+')*+>|[^<>]*+>?))""", re.IGNORECASE)
_CLASSES = re.compile(r"class\s*+=([^=>]*+)", re.IGNORECASE)
_SECRET_CLASS = re.compile(_KIND, re.IGNORECASE)


class Span(NamedTuple):
    start: int
    end: int
    unclosed: bool = False


def secret_spans(text: str) -> list[Span]:
    """Returns the stretches marked as secret, markers included, in order. Those that overlap are joined."""
    html = [span for marks in _HTML_COMMENTS for span in _html_comments(text, marks)]
    quoted = _joined([*html, *(Span(*found.span()) for found in _CODE.finditer(text))])
    marks = [found.start() for found in re.finditer("%%", text)]
    comments = [
        *html,
        *_percent_comments(text, marks),
        *_percent_comments(text, [at for at in marks if not _around(quoted, at)]),
        *(Span(*found.span()) for pattern in (_PLAIN_COMMENT, _ASIDE, _FENCE) for found in pattern.finditer(text)),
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


def _elements(text: str, quoted: Sequence[Span]) -> Iterator[Span]:
    """Yields each HTML element with a secret class. An end tag in a `quoted` span closes only what opened there."""
    opened: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
    for tag in _TAG.finditer(text):
        stack = opened[tag[2].lower()]
        if not tag[1]:
            is_folded = tag[2].lower() == "details" and bool(_SUMMARY.match(text, tag.end(3)))
            stack.append((tag.start(), is_folded or any(map(_SECRET_CLASS.search, _CLASSES.findall(tag[3])))))
        elif stack and _around(quoted, tag.start()) in (None, _around(quoted, stack[-1][0])):
            start, is_secret = stack.pop()
            if is_secret:
                yield Span(start, tag.end(3))
    for stack in opened.values():
        yield from (Span(start, len(text), unclosed=True) for start, is_secret in stack if is_secret)


def _callouts(text: str) -> Iterator[Span]:
    start, offset, depth, column, has_words = None, 0, 0, 0, False
    for line in text.split("\n"):
        if start is not None and _ends_callout(line, depth, column, has_words):
            yield Span(start, offset - 1)
            start = None
        margin = margin_of(line)
        if start is not None:
            has_words = has_words or margin != line
            if CALLOUT.search(line):
                # A second callout may lie less deep, and so go on for longer.
                depth = min(depth, max(margin.count(">"), 1))
        elif found := CALLOUT.search(line):
            start, has_words = offset + found.start(), bool(line[found.end() :].strip())
            depth, column = max(margin.count(">"), 1), margin.rfind(">")
        offset += len(line) + 1
    if start is not None:
        yield Span(start, len(text))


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
            joined[-1] = Span(last.start, max(last.end, span.end), last.unclosed or span.unclosed)
        else:
            joined.append(span)
    return joined


def _around(spans: Sequence[Span], offset: int) -> Span | None:
    at = bisect_right(spans, offset, key=lambda span: span.start)
    return spans[at - 1] if at and offset < spans[at - 1].end else None


# Stands where a secret was. `clean` has removed any other NUL.
_HOLE = "\0"
# A hole whose leading space would be doubled, or left before punctuation.
_SPACED_HOLE = re.compile(rf"(?<=\S)[ \t]++{_HOLE}++(?=[*_]{{0,3}}(?:[\s.,;:!?)\]]|$))")
_SENTENCE_END = re.compile(r"""[.!?…。]["'”’)*_\s]*$""")
_MARKER = re.compile(
    rf"%%|\|\||{CALLOUT.pattern}|</?(?:section|div|span|p|aside|details|summary)"
    r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+\s*+>""",
    re.IGNORECASE | re.MULTILINE,
)
_HTML_MARKER = re.compile("<!(?:--|[–—])|(?:--|[–—])>")


class Secret(NamedTuple):
    line: int  # the first public line, from 0, whose words begin after it
    words: str


def parted(text: str, spans: Sequence[Span], start: int, end: int) -> tuple[list[str], list[Secret]]:
    """Returns the lines of `text[start:end]` as if its secrets had never been written, and those secrets."""
    public, hidden = [], []
    for span in spans:
        if span.start < end and span.end > start:
            public.append(text[start : max(start, span.start)])
            hidden.append(_words(text[max(start, span.start) : (start := min(span.end, end))]))
    lines: list[str] = []
    places: list[int] = []
    for line in _HOLE.join([*public, text[start:end]]).split("\n"):
        holes, leading = line.count(_HOLE), line.count(_HOLE, 0, len(margin_of(line.replace(_HOLE, " "))))
        places += [len(lines)] * leading + [len(lines) + 1] * (holes - leading)
        rest = _SPACED_HOLE.sub("", line).replace(_HOLE, "")
        # A line that held only secrets is left blank after a sentence, and dropped inside one so as not to cut it.
        if not holes or rest.strip(" \t>") or (lines and _SENTENCE_END.search(lines[-1][-10:])):
            lines.append(rest)
    return lines, [Secret(line, words) for line, words in zip(places, hidden, strict=True) if words]


def _words(marked: str) -> str:
    """Returns a secret without its markers and margins. Other Markdown stays, so a link keeps its address."""
    # Without an HTML comment, `-->` is an arrow.
    first, *others = (_HTML_MARKER.sub(" ", marked) if "<!" in marked else marked).split("\n")
    bare = _MARKER.sub(" ", "\n".join([first, *(line.lstrip(" \t>") for line in others)]))
    return "\n".join(" ".join(line.split()) for line in bare.split("\n")).strip()
