"""Parts the stretches of a file of notes that its markup hides from the rest."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from projections.text.secrecy.labels import is_only_a_label
from projections.text.secrecy.markup import Span, margin_of, secret_spans
from projections.text.secrecy.words import WORD

# Stands where a secret was. `clean` has removed any other NUL.
_HOLE = "\0"
# A hole whose leading space would be doubled, or left before punctuation.
_SPACED_HOLE = re.compile(rf"(?<=\S)[ \t]++{_HOLE}++(?=[*_]{{0,3}}(?:[\s.,;:!?)\]]|$))")
# Emphasis with nothing but a hole inside.
_EMPTY_STRESS = re.compile(rf"(?<![^\s(])([*_~=]{{1,3}}){_HOLE}\1")
_SENTENCE_END = re.compile(r"""[.!?…。]["'”’)*_\s]*$""")
_MARKER = re.compile(
    r"%%|\\?\|\\?\||>!|!<|\\?\[\\?! ?[\w|-]{1,40}+\\?\][+-]?|\[/?spoiler\]"
    r"|</?(?:section|div|span|p|aside|details|summary|secret|spoiler)"
    r"""(?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+\s*+>""",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_LABEL = 80
_LAST_TAG = re.compile(r"<([\w -]{1,40})>\W{0,9}$", re.MULTILINE)
_HTML_MARKER = re.compile("<!(?:--|[–—])|(?:--|[–—])>")


class Hiding(NamedTuple):
    """Why something is the GM's. With a `doubt`, it is only a label that says so, and that is the label's word."""

    doubt: str = ""
    where: str = ""  # the label, for a person to find


SURE = Hiding()


class Secret(NamedTuple):
    line: int  # the first public line, from 0, whose words begin after it
    words: str
    hiding: Hiding = SURE


class Parted(NamedTuple):
    lines: list[str]  # as if the secrets had never been written
    numbers: list[int]  # that those lines have in the file, from 1
    secrets: list[Secret]


def with_labels_bared(text: str) -> str:
    """Puts in brackets each label that is all of a comment or an aside, as in `<!-- GM only -->`.

    Such markup is about the words around it. To hide it alone would hide the label, and show the secret.
    """
    parts, done = list[str](), 0
    for span in secret_spans(text):
        marked = text[span.start : span.end]
        is_a_comment = marked.startswith(("<!", "%%", "||", "(", "[")) and not marked.startswith("[!")
        ends_a_line = span.unclosed and bool(text[: span.start].rpartition("\n")[2].strip())
        if is_a_comment and "\n" not in marked and len(marked) < _LONGEST_LABEL and is_only_a_label(_words(marked)):
            parts += (text[done : span.start], f"({' '.join(re.findall(WORD, _words(marked)))})")
            done = span.end
        elif ends_a_line and (tag := _LAST_TAG.match(marked)):
            # At the end of a line, `<secret>` may as well be about the words before it.
            parts += (text[done : span.start], f"({tag[1]}) ")
            done = span.start
    return "".join([*parts, text[done:]])


def parted(text: str, spans: Sequence[Span], start: int, end: int) -> Parted:
    """Parts `text[start:end]`."""
    number, public, hidden = text.count("\n", 0, start) + 1, [], []
    for span in spans:
        if span.start < end and span.end > start:
            public.append(text[start : max(start, span.start)])
            hidden.append((text[max(start, span.start) : (start := min(span.end, end))], span.doubt))
    found, waiting = Parted([], [], []), iter(hidden)
    for line in _HOLE.join([*public, text[start:end]]).split("\n"):
        holes, leading = line.count(_HOLE), line.count(_HOLE, 0, len(margin_of(line.replace(_HOLE, " "))))
        first = number
        for hole, (marked, doubt) in enumerate(islice(waiting, holes)):
            if words := _words(marked):
                hiding = Hiding(doubt, f"line {number}") if doubt else SURE
                found.secrets.append(Secret(len(found.lines) + (hole >= leading), words, hiding))
            number += marked.count("\n")
        number += 1
        rest = _SPACED_HOLE.sub("", _EMPTY_STRESS.sub(_HOLE, line)).replace(_HOLE, "") if holes else line
        # A line that held only secrets is left blank after a sentence, and dropped inside one so as not to cut it.
        if not holes or rest.strip(" \t>") or (found.lines and _SENTENCE_END.search(found.lines[-1][-10:])):
            found.lines.append(rest)
            found.numbers.append(first)
    return found


def _words(marked: str) -> str:
    """Returns a secret without its markers and margins. Other Markdown stays, so a link keeps its address."""
    # Without an HTML comment, `-->` is an arrow.
    first, *others = (_HTML_MARKER.sub(" ", marked) if "<!" in marked else marked).split("\n")
    bare = _MARKER.sub(" ", "\n".join([first, *(line.lstrip(" \t>") for line in others)]))
    return "\n".join(" ".join(line.split()) for line in bare.split("\n")).strip()
