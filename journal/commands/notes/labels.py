"""The words with which people label part of their notes as the GM's. Nobody is there to ask, so doubt hides."""

import re

from journal.syntax import wishes

_GM = r"(?:[gd]m|game ?master|dungeon master|referee|sl|mj)(?:'?s)?"
_NOT_FOR_PLAYERS = (
    r"(?:don'?t|do not) (?:tell|show) (?:the )?players|not for (?:the )?players"
    r"|players (?:don'?t|do not|mustn'?t|must not) (?:yet )?(?:know|read)"
)
_HEADING = re.compile(
    rf"\b{_GM}[ -](?:not\w+|prep|only|info|eyes|secrets?|section|stuff|plans?)\b|\bfor (?:the )?{_GM}\b"
    rf"|^\W*(?:(?:secrets|spoilers)\b(?! of)|(?:secret|prep|private|{_GM})\W*$)|behind the (?:\w+ )?screen"
    rf"|(?:don'?t|do not) (?:share|read)|{_NOT_FOR_PLAYERS}|[(\[](?:secret[oa]?|geheim|private|hidden|{_GM})[)\]]",
    re.IGNORECASE,
)
_IN_A_LINE = re.compile(rf"(?<!\S)#(?:secret|spoiler|private|[gd]m)s?\b|\b(?:{_NOT_FOR_PLAYERS})", re.IGNORECASE)
_LONGEST_LABEL = 6  # words


def is_secret_heading(text: str) -> bool:
    text = text.replace("’", "'")
    return bool(_HEADING.search(text)) or is_secret_line(text) or is_secret_line(f"{text.rstrip(':')}:")


def is_label(text: str) -> bool:
    """True for a line such as "GM notes:", which stands as a heading although it is not marked as one."""
    is_bare = len(text.split()) <= _LONGEST_LABEL and not re.search(r"[.!?#(\[]|[:：].|--", text)
    return is_bare and is_secret_heading(text)


def is_secret_line(text: str) -> bool:
    return wishes.without_wish(text) is not None or bool(_IN_A_LINE.search(text.replace("’", "'")))
