"""Signs that whoever typed a line wanted it kept from the table. Such a line is never played in public."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from events.errors import Invalid
from events.text import clean
from journal.syntax.lexer import Word

_DASHES = "-‐‑‒–—―−"
_DASH = f"[{_DASHES}]"
_WORD = r"(?P<word>[^\W\d_]{1,9}+)(?:-only)?"
_CLOSERS = r"[.,:;!?…)\]\"”'’*_]{0,4}"
# The dashes may be typed against the word before, or with a space after them.
_LAST = rf"(?P<before>\w*+)(?P<gap>[\s(\[]*+)(?P<dash>{_DASH}++\s?){_WORD}{_CLOSERS}$"
_FIRST = rf"[(\[\"“]?(?P<before>)(?P<gap>)(?P<dash>{_DASH}{{1,9}}+\s?){_WORD}(?![\w'’]){_CLOSERS}\s*"
_ASIDE = r"secret(?:ly)?|private|hidden|spoiler|[gd]m(?:[ -]only)?"
_BRACKETED = rf"(?i)^[(\[](?:{_ASIDE})[)\]]:?\s*|\s*[(\[](?:{_ASIDE})[)\]]\.?$"
_NAME = r"[^\s:]{1,40}(?: [^\s:]{1,40}){0,2}?"
_TO_THE_GM = (
    r"(?:(?:a|top|[gd]m'?s?) )?(?:secret|private|hidden)(?: notes?)?|secretly|privately|in (?:secret|private)"
    r"|spoilers?|confidential|[gd]m'?s? notes?|(?:for (?:the )?)?[gd]m(?:'?s? eyes)?[ -]only"
    r"|not for (?:the )?players"
)
_TO_SOMEONE = (
    rf"(?:whisper|ps+t,?)(?: (?!of ){_NAME})?|whisper(?:s|ed)(?: to {_NAME}| [^\s:]{{1,40}})?"
    rf"|(?:secret|private)(?:ly)? (?:to|for) {_NAME}"
)
_TO_SOMEONE += rf"|(?:to|for) {_NAME} only|only (?:to|for) {_NAME}"
_OPENING = re.compile(
    rf"(?:(?:{_TO_THE_GM}) ?(?::|--? )|(?:[gd]m|secrets|sh+) ?:|[gd]m[ -](?:only|note|secret)\b,?|secret[,;]"
    rf"|(?P<whom>(?:{_TO_SOMEONE}) ?:|/w(?:hisper)?\s))\s*",
    re.IGNORECASE,
)
_PLAYERS = r"(?:the )?(?:players?|pcs|table|party)"
_NOT_FOR_PLAYERS = (
    rf"\b(?:(?:don'?t|do not) (?:tell|show|reveal)(?: (?:this|it))?(?: to)? (?:them|anyone|yet|{_PLAYERS})"
    rf"|{_PLAYERS} (?:don'?t|do not|doesn'?t|mustn'?t|must not|shouldn'?t|can'?t) (?:yet )?(?:know|find out)"
    rf"|(?:hidden|secret|hide (?:this|it)|keep (?:this|it)) from {_PLAYERS}|unknown to {_PLAYERS}"
    r"|keep (?:this|that) (?:secret|hidden|quiet|private)|for (?:me|my eyes|the gm) only|just for me|to self"
    r"|[gd]m (?:only|note|secret|eyes))\b|^(?:secret|private|spoiler|ps+t|shh+)\b.* (?:is|are|was|has|works|knows)\b"
)
# Other things that people try as the option.
_SYNONYMS = ("s", "sec", "secr", "private", "hidden", "hide", "gm", "dm", "whisper")
# Words that prose may put after a dash, and that are a letter or two away from the option.
_PROSE = ("secrets", "secretly", "secrecy", "secrete", "secreted", "secretes", "sect", "secure", "sere", "serest")
_COMPOUNDS = ("top", "semi", "super", "ultra", "non", "half", "once", "so", "trade", "state")
_BEFORE_A_NOUN = ("a", "an", "the", "his", "her", "its", "their", "my", "our", "your", "no", "one", "in", "it", "is")
_ANYWHERE = re.compile(r" ?(?<!\S)--secret\b(?:=\S*)?", re.IGNORECASE)
SECRET_OPTION = re.compile(r" ?(?<!\S)(?:--|–|—)secret\b", re.IGNORECASE)
_MARK_SIGNS = frozenset(f"{_DASHES}([")
_PLAIN_SIGNS = str.maketrans(f"：{_DASHES}", ":" + "-" * len(_DASHES))
_NEAR = 0.8
_END = 80  # characters in which a sign is looked for


class Wish(Invalid):
    """The line asks for secrecy in a way that would not give it. The message repeats none of the line."""

    def __init__(self, *, can_be_secret: bool = False, is_name: bool = False) -> None:
        secret = "Put --secret before any colon." if can_be_secret else "Only a `note` or --secret keeps words secret."
        public = "put the name in quotes" if is_name else "give the words with --words"
        super().__init__(
            "That looks meant to be secret, but the table would see it.",
            f"{secret} If the table may see it, {public}, or say it another way.",
        )


def opens_with_wish(line: str) -> bool:
    return bool(_opening(line))


def keeps_from_players(text: str) -> bool:
    """True if the text says in plain words that the players must not know it. After `>`, that could be story."""
    return bool(re.search(_NOT_FOR_PLAYERS, text[:2_000].replace("’", "'"), re.IGNORECASE))


def without_wish(words: str) -> str | None:
    """Returns story words without their signs of secrecy, or None if they have none."""
    text = clean(words).strip()
    if found := _opening(text):
        # Who was whispered to is part of what the GM wants to remember.
        kept = text if found["whom"] else text[found.end() :]
        return without_mark(kept) or kept
    return without_mark(text)


def without_mark(text: str) -> str | None:
    """Returns a name or words without --secret, or any spelling of it at either end. None if there is none."""
    # Most text has none of these, and a move from the shell then compiles no pattern for it.
    if _MARK_SIGNS.isdisjoint(text):
        return None
    whole = text = clean(text).strip()
    if (found := re.match(_FIRST, text)) and _is_mark(found):
        text = text[found.end() :]
    start = max(0, len(text) - _END)
    if (found := re.compile(_LAST).search(text, start)) and _is_mark(found):
        text = text[: found.start("gap")]
    if re.search(_BRACKETED, text[:_END]) or re.compile(_BRACKETED).search(text, start):
        text = re.sub(_BRACKETED, "", text)
    text = _ANYWHERE.sub("", text)
    return None if text == whole else text.strip()


def has_mark(words: Sequence[str]) -> bool:
    """True if any of a command's arguments, or two neighbours together, begin or end with a --secret."""
    pairs = (f"{first} {second}" for first, second in pairwise(words) if not first.strip(_DASHES))
    suspects = (text for text in (*words, *pairs) if not text.isalnum())
    return any(without_mark(text) is not None for text in suspects)


def bare_secret(words: Sequence[Word]) -> int | None:
    """Returns the place of a `secret` at either end of a new name, where it is likelier the option than a word."""
    for at, word in enumerate(words):
        if word.quoted or word not in ("secret", "SECRET", "secretly", "secret:", "Secret:", "SECRET:"):
            continue
        before, after = words[at - 1].lower() if at else "/", words[at + 1] if words[at + 1 :] else "/"
        if before in _BEFORE_A_NOUN or before.endswith(("'s", "’s", "s'")):
            continue
        if word.endswith(":") or after == "/" or (before == "/" and after[:1].isupper()):
            return at
    return None


def _opening(text: str) -> re.Match[str] | None:
    return _OPENING.match(text[: 3 * _END].translate(_PLAIN_SIGNS))


def _is_mark(found: re.Match[str]) -> bool:
    word, dash, before = found["word"].lower(), found["dash"], found["before"].lower()
    is_glued = bool(before) and not found["gap"]
    if is_glued and dash in "-‐‑" and before in _COMPOUNDS:
        return False
    is_near = SequenceMatcher(None, word, "secret").ratio() >= _NEAR
    if is_glued or dash[-1].isspace():
        return is_near and word not in _PROSE
    return is_near or (word in _SYNONYMS and (dash != "-" or word == "s"))
