"""Sentences with their parts marked, so that the terminal, Markdown and HTML say the same thing."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from events.types.formatting import Stress, Stressed

# `words` are the story's own.
Kind = Literal[
    "strong",
    "emphasis",
    "label",
    "name",
    "dice",
    "red",
    "black",
    "words",
    "command",
    "match",
    "quiet",
]


class Span(NamedTuple):
    kind: Kind
    text: str
    entry: int = 0  # the character, place, item or thread that it names
    stresses: tuple[Stress, ...] = ()  # that the writer gave to story words


# Every part is text. Nothing in a phrase is ever markup.
Phrase = Sequence[Span | str]

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Row(NamedTuple):
    """A phrase that hangs from a short gutter, such as a move's number."""

    phrase: Phrase
    gutter: str = ""


def strong(text: object) -> Span:
    return Span("strong", str(text))


def emphasis(text: str) -> Span:
    return Span("emphasis", text)


def label(text: str) -> Span:
    return Span("label", text)


def stressed(phrase: Phrase) -> Phrase:
    """Returns the phrase with every part strong."""
    return [strong(part) if isinstance(part, str) else Span("strong", part.text, part.entry) for part in phrase]


def story_words(text: str, stressed: Iterable[Stressed] = (), skipped: int = 0) -> list[Span]:
    """Returns the words in spans. `skipped` says how many characters were cut from their start."""
    spans, done = [], 0
    for each in stressed:
        start, end = max(each.start - skipped, done), max(each.end - skipped, done)
        spans += [Span("words", text[done:start]), Span("words", text[start:end], stresses=each.stresses)]
        done = end
    return [each for each in (*spans, Span("words", text[done:])) if each.text]


def command(text: str) -> Span:
    return Span("command", text)


def with_commands(message: str) -> Phrase:
    """Returns one of fatelog's own messages, in which `backticks` mark what to type."""
    return [command(part) if place % 2 else part for place, part in enumerate(re.split(r"`([^`]+)`", message))]


def quiet(text: str) -> Span:
    return Span("quiet", text)


def aspects(names: Iterable[str]) -> Phrase:
    """Returns the aspects' names parted by commas, or by dots if one has a comma of its own."""
    each = [[emphasis(name)] for name in names]
    return joined(" · " if any("," in name.text for (name,) in each) else ", ", each)


def joined(separator: str, phrases: Iterable[Phrase]) -> list[Span | str]:
    result: list[Span | str] = []
    for phrase in phrases:
        if phrase:
            result += [separator, *phrase] if result else phrase
    return result


def listed(phrases: Sequence[Phrase], conjunction: str = "and") -> Phrase:
    return joined(f" {conjunction} ", [joined(", ", phrases[:-1]), *phrases[-1:]])


def names(texts: Iterable[str], conjunction: str = "and") -> str:
    return plain(listed([[text] for text in texts], conjunction))


def spelled(number: int) -> str:
    return _COUNTS[number] if 0 <= number < len(_COUNTS) else f"{number:,}"


def count(number: int, noun: str, *, spell: bool = False) -> str:
    return f"{spelled(number) if spell else f'{number:,}'} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def percent(chance: float, places: int = 0) -> str:
    """Returns the chance as a percentage. Only an exact 0 or 1 is shown as 0% or 100%."""
    step = 10.0**-places
    shown = min(max(chance * 100, step), 100 - step) if 0 < chance < 1 else chance * 100
    return f"{shown:.{places}f}%"


def stop(text: str) -> str:
    """Returns the full stop that the text needs before another sentence follows it, or ""."""
    return "." if text and unicodedata.category(text[-1])[0] in "LMN" and text[-1] != "\ufe0f" else ""


def text_of(part: Span | str) -> str:
    if isinstance(part, str):
        return part
    return f"[{part.text}]" if part.kind == "dice" else part.text


def plain(phrase: Phrase) -> str:
    return "".join(map(text_of, phrase))
