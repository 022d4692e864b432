"""Phrases as HTML. Right-to-left text is isolated, so that it cannot reorder the line around it."""

import re
from collections.abc import Iterable
from html import escape
from itertools import groupby

from events.text import clean
from events.types.formatting import Stress
from projections.text.phrases import Phrase, Span

_STRESSES = {"bold": "strong", "italic": "em", "crossed": "s"}
_TAGS = {
    "strong": ("<strong>", "</strong>"),
    "emphasis": ('<i class="aspect">', "</i>"),
    "label": ("<i>", "</i>"),
    "name": ("", ""),
    "words": ("", ""),
}
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_REORDERS = re.compile(f"[{_RTL}\u200f\u202a-\u202e\u2066-\u2069]")
_RTL_LETTER = re.compile(f"[{_RTL}]")
_RTL_RUN = re.compile(f"[{_RTL}]+(?:[ '-][{_RTL}]+)*")


def markup(phrase: Phrase) -> str:
    text = "".join(map(_part, phrase))
    if text.isascii() or not _REORDERS.search(text):
        return text
    runs = groupby(phrase, lambda part: isinstance(part, Span) and part.kind == "words")
    return "".join(_isolated(list(run)) if are_words else "".join(map(_with_isolates, run)) for are_words, run in runs)


def is_right_to_left(phrase: Phrase) -> bool:
    """True if the phrase is all story words, mostly in a right-to-left script."""
    return all(isinstance(part, Span) and part.kind == "words" for part in phrase) and _is_mostly_rtl(phrase)


def _with_isolates(part: Span | str) -> str:
    if isinstance(part, Span) and (part.entry or part.kind in ("name", "emphasis")):
        return _isolated([part])
    return _runs_isolated(part)


def _isolated(parts: Phrase) -> str:
    if _is_mostly_rtl(parts):
        return '<bdi dir="rtl">' + "".join(map(_part, parts)) + "</bdi>"
    return '<bdi dir="ltr">' + "".join(map(_runs_isolated, parts)) + "</bdi>"


def _runs_isolated(part: Span | str) -> str:
    return _RTL_RUN.sub(r"<bdi>\g<0></bdi>", _part(part))


def _is_mostly_rtl(parts: Iterable[Span | str]) -> bool:
    text = "".join(part if isinstance(part, str) else part.text for part in parts)
    return not text.isascii() and 2 * len(_RTL_LETTER.findall(text)) > sum(map(str.isalpha, text))


# Names, dice and stock words come up again and again.
def _part(part: Span | str) -> str:
    if isinstance(part, str):
        return _escaped(part)
    if part.kind == "dice":
        return f'<span class="dice" role="img" aria-label="dice: {_spoken(part.text)}">{_faces(part.text)}</span>'
    opening, closing = _TAGS.get(part.kind) or (f'<span class="{part.kind}">', "</span>")
    return opening + tagged(_escaped(part.text), part.stresses) + closing


def tagged(text: str, stresses: Iterable[Stress]) -> str:
    for tag in map(_STRESSES.__getitem__, stresses):
        text = f"<{tag}>{text}</{tag}>"
    return text


def _spoken(faces: str) -> str:
    return faces.replace("+", "plus").replace("-", "minus")


def _faces(faces: str) -> str:
    return "".join(f"<b>{face}</b>" for face in faces.replace("-", "−").split())


def _escaped(text: str) -> str:
    return escape(text if text.isprintable() else clean(text), quote=False)
