"""A wish is a sign that whoever typed a line wanted it kept from the table. Such a line is never played in public."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from events.errors import Invalid
from events.text import clean
from journal.syntax.lexer import Word
from projections.text.secrecy.labels import Label, labels_in
from projections.text.secrecy.option import has_option, without_option
from projections.text.secrecy.signs import IsSomeone, anyone, label_in_name, labels_for, sign_in

_NO_WORD = r"[\W_]*+"


class Wish(Invalid):
    """The line asks for secrecy in a way that would not give it. The message repeats none of the line."""

    def __init__(self, *, can_be_secret: bool = False, is_name: bool = False) -> None:
        secret = "Put --secret before any colon." if can_be_secret else "Only a `note` or --secret keeps words secret."
        public = "put the name in quotes" if is_name else "give the words with --words"
        super().__init__(
            "That looks meant to be secret, but the table would see it.",
            f"{secret} If the table may see it, {public}, or say it another way.",
        )


def in_words(words: str, is_someone: IsSomeone = anyone) -> bool:
    return bool(sign_in(clean(words), is_someone))


def in_names(arguments: Sequence[Word], is_someone: IsSomeone = anyone) -> bool:
    """True if a command's arguments hold a sign that has marks round it. For a bare word, see `bare_label`."""
    for name in _names(arguments):
        # Typed quotes say that a lead-in is part of the name. A shell's may only have kept its brackets.
        text = " ".join(f"the name is {word}" if word.marked else word for word in name)
        # Markup can hide only a part of a name, and in quotes it is that name's own.
        may_be_marked_up = len(name) > 1 and not any(word.quoted for word in name)
        if re.search(r"[^\w\s'’]", text) and (in_words if may_be_marked_up else labels_for)(text, is_someone):
            return True
    return has_option(arguments)


def bare_label(words: Sequence[Word], *, is_title: bool = False, is_character: bool = False) -> range | None:
    """Returns the places of a bare `secret`, or the like, at either end of any of some new names."""
    start = 0
    for is_name, group in groupby(words, lambda word: not word.quoted and word != "/"):
        name = [word.removesuffix(":") for word in group]
        found = label_in_name(name, is_title=is_title, is_character=is_character and not start) if is_name else None
        if found:
            return range(start + found.start, start + found.stop)
        start += len(name)
    return None


def opens_with_wish(line: str) -> bool:
    return _opening(line[:300]) is not None


def without_wish(words: str) -> str | None:
    """Returns story words without the signs of secrecy at their ends, or None if they have no sign at all."""
    if not in_words(text := clean(words).strip()):
        return None
    bare = without_option(text)
    text = text if bare is None else bare
    for label in reversed([each for each in labels_in(text) if each.is_bare]):
        before, after = text[: label.start], text[label.end :]
        if re.fullmatch(_NO_WORD, before) and label.reach != "brackets":
            text = re.sub(r"^[^\w\s\"“@]*+(?:\s++[-–—:>=|]++(?=\s))?", "", after).strip()
        elif re.fullmatch(_NO_WORD, after):
            text = before.rstrip(" ([{#*_,—–-")
    return text


def _opening(text: str) -> Label | None:
    """Returns the label that the text begins with, if anything follows it."""
    first = next(labels_in(text), None)
    return first if first and re.fullmatch(_NO_WORD, text[: first.start]) and first.end < len(text) else None


def _names(arguments: Sequence[Word]) -> Iterator[list[Word]]:
    return (list(name) for is_slash, name in groupby(arguments, lambda word: word.means("/")) if not is_slash)
