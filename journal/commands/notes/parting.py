"""Parts a file of notes into its public lines and its secrets, before anything reads it as Markdown."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from journal.commands.notes.markers import CALLOUT, Span, margin_of

# Stands where a secret was. `clean` has removed any other NUL.
_HOLE = "\0"
# A hole whose leading space would be doubled, or left before punctuation.
_SPACED_HOLE = re.compile(rf"(?<=\S)[ \t]++{_HOLE}++(?=[*_]{{0,3}}(?:[\s.,;:!?)\]]|$))")
_SENTENCE_END = re.compile(r"""[.!?…。]["'”’)*_\s]*$""")
_MARKER = re.compile(
    rf"%%|{CALLOUT.pattern}|</?(?:section|div|span|p|aside|details)"
    r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+\s*+>""",
    re.IGNORECASE,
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
