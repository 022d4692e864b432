"""`--secret` as people mistype and misplace it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from projections.text.typos import likeness

_DASHES = "-‐‑‒–—―−"
_DASH = f"[{_DASHES}]"
_WORD = r"(?P<word>[^\W\d_]{1,9}+)(?:-only)?"
_CLOSERS = r"[.,:;!?…)\]\"”'’*_]{0,4}"
# The dashes may be typed against the word before, or with a space after them.
_LAST = rf"(?P<before>\w*+)(?P<gap>[\s(\[]*+)(?P<dash>{_DASH}++\s?){_WORD}{_CLOSERS}$"
_FIRST = rf"[(\[\"“]?(?P<before>)(?P<gap>)(?P<dash>{_DASH}{{1,9}}+\s?){_WORD}(?![\w'’]){_CLOSERS}\s*"
# Other things that people try as the option.
_SYNONYMS = ("s", "sec", "secr", "private", "hidden", "hide", "gm", "dm", "whisper")
# Words that prose may put after a dash, and that are a letter or two away from the option.
_PROSE = ("secrets", "secretly", "secrecy", "secrete", "secreted", "secretes", "sect", "secure", "sere", "serest")
_COMPOUNDS = ("top", "semi", "super", "ultra", "non", "half", "once", "so", "trade", "state")
_ANYWHERE = re.compile(r" ?(?<!\S)(?:--secret\b(?:=\S*)?|secret=\S+)", re.IGNORECASE)
SECRET_OPTION = re.compile(r" ?(?<!\S)(?:--|–|—)secret\b", re.IGNORECASE)
_NEAR = 0.8
_END = 80  # characters in which it is looked for


def without_option(text: str) -> str | None:
    """Returns a name or words without --secret, or any spelling of it at either end. None if there is none."""
    # Most text has no dash, and a move from the shell then compiles no pattern for it.
    if frozenset(f"{_DASHES}=").isdisjoint(text):
        return None
    whole = text = text.strip()
    if (found := re.match(_FIRST, text)) and _is_option(found):
        text = text[found.end() :]
    if (found := re.compile(_LAST).search(text, max(0, len(text) - _END))) and _is_option(found):
        text = text[: found.start("gap")]
    text = _ANYWHERE.sub("", text)
    return None if text == whole else text.strip()


def has_option(words: Sequence[str]) -> bool:
    """True if any of a command's arguments, or two neighbours together, begin or end with a --secret."""
    pairs = (f"{first} {second}" for first, second in pairwise(words) if not first.strip(_DASHES))
    return any(without_option(text) is not None for text in (*words, *pairs))


def _is_option(found: re.Match[str]) -> bool:
    word, dash, before = found["word"].lower(), found["dash"], found["before"].lower()
    is_glued = bool(before) and not found["gap"]
    if is_glued and dash in "-‐‑" and before in _COMPOUNDS:
        return False
    is_near = likeness(word, "secret") >= _NEAR
    if is_glued or dash[-1].isspace():
        return is_near and word not in _PROSE
    return is_near or (word in _SYNONYMS and (dash != "-" or word == "s"))
