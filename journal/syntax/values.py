"""Numbers, new names, words and cards as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from events import limits
from events.errors import Ambiguous, Invalid
from events.text import clean
from events.types.cards import RANKS, Card
from journal.syntax.lexer import Word, as_typed, is_braced, shown

_RUNGS = "terrible poor mediocre average fair good great superb fantastic epic legendary"
LADDER = {rung: difficulty for difficulty, rung in enumerate(_RUNGS.split(), -2)}
VERSUS = ("vs", "vs.", "v", "v.", "versus", "against")
SENTENCE_END = r"[.!?…。！？][)'’\"”]?$"
ARROW = r"--?>|=>|→"
BARE_OPTIONS = ("gm", "player", "with")  # people type these without their dashes


class NoSlashes(Ambiguous):
    """A character's aspects seem to be listed some other way."""


def as_number(text: str) -> int | None:
    found = re.fullmatch(r"([-+−–]?)([0-9]+)", "" if is_braced(text) else unicodedata.normalize("NFKC", text).strip())
    # Anything longer is over every limit, and Python refuses to convert very long numbers.
    return found and int(found[2].lstrip("0")[:18] or 0) * (1 if found[1] in "+" else -1)


def number(text: str, what: str, lowest: int = -limits.NUMBER, highest: int = limits.NUMBER) -> int:
    value = as_number(text)
    if value is None:
        raise Invalid(f"{what} must be a whole number, and {shown(text)} is not one.")
    if not lowest <= value <= highest:
        raise Invalid(f"{what} must be from {lowest:,} to {highest:,}.")
    return value


def whole_number(what: str, lowest: int = 1, highest: int = 10**9) -> Callable[[object], int]:
    """Returns a reader of such a number, which may have a # before it."""
    return lambda text: number(str(text).lstrip("#"), what, lowest, highest)


move_number = whole_number("A move's number")


MoveOrLast = int | Literal["last"]


def move_or_last(text: object) -> MoveOrLast:
    return "last" if str(text).lower() == "last" else move_number(text)


def move_spans(text: str, number_of: Callable[[MoveOrLast], int]) -> list[range]:
    """Reads numbers and ranges of moves, as in `4, 8-10`."""
    spans = []
    for part in re.sub(r" ?(?:[-–—]|\.\.) ?", "-", text).replace(",", " ").replace(" and ", " ").split() or [text]:
        first, dash, last = part.partition("-")
        span = range(number_of(move_or_last(first or part)), number_of(move_or_last(last if dash else first)) + 1)
        if not span:
            raise Invalid(f"The range {shown(part)} runs backwards.", "Put the earlier move first.")
        spans.append(span)
    if sum(map(len, spans)) > limits.STRUCK:
        raise Invalid(f"One `strike` takes at most {limits.STRUCK:,} moves.", "To go further back, use `restore M`.")
    return spans


def story_words(text: str) -> str:
    text = clean(text).strip()
    if len(text) > limits.WORDS:
        raise Invalid(f"The words of one move are at most {limits.WORDS:,} characters.", "Split them over several.")
    return text


def name(text: str, what: str = "A name") -> str:
    text = " ".join(clean(text).split())
    if not text:
        raise Invalid(f"{what} cannot be empty.")
    if len(text) > limits.NAME:
        raise Invalid(f"{what} is at most {limits.NAME} characters.", "Shorten it; `tell` takes longer text.")
    return text


def title(words: Sequence[Word], what: str) -> str | None:
    """Returns the words as one title, if there are any. A colon or slash at either end is only a separator."""
    kept = [at for at, word in enumerate(words) if not word.means(":", "/")]
    return name(as_typed(words[kept[0] : kept[-1] + 1]), what) if kept else None


def new_names(words: Sequence[Word], *, loose: bool = False) -> list[str]:
    """Splits the words into names at each lone slash. With `loose` and no slash, a quoted phrase is a name too."""
    groups: list[list[Word]] = [[]]
    for word in words:
        if word.means("/"):
            groups.append([])
        elif groups[-1] or not word.means(":"):
            groups[-1].append(word)
    for group in groups:
        require_no_sentence(group)
    names = [each for group in groups for each in _apart(group, loose=loose and len(groups) == 1)]
    return [name(as_typed(each), "A name or aspect") for each in names if each]


def is_list(text: str) -> bool:
    """True if the text has two commas or the like, or a slash outside brackets."""
    return len(re.findall(r"[,;|]", text)) > 1 or "/" in re.sub(r"\([^()]*\)", "", text)


def require_no_sentence(group: Sequence[Word]) -> None:
    """Refuses a name with a sentence after a colon, which in other moves would be story words."""
    has_colon = any(word.colon for word in group[:-1])
    if has_colon and not (group[-1].marked or group[-1].braced) and re.search(SENTENCE_END, group[-1]):
        raise Ambiguous(
            "What follows the colon could be part of the name or aspect, or a fact.",
            "Add a fact afterwards with `about NAME: TEXT`, or put the whole name or aspect in quotes.",
        )


def _apart(group: list[Word], *, loose: bool) -> list[list[Word]]:
    """Splits off each quoted phrase that is no nickname. A shell hides its quotes, so its phrases are never one."""
    names: list[list[Word]] = [[]]
    mixed = not all(word.quoted for word in group)
    for at, word in enumerate(group):
        inside = 0 < at < len(group) - 1 and not group[at - 1].quoted and not group[at + 1].quoted
        joins = word.marked and mixed and (not loose or (inside and " " not in word))
        if word.quoted and not joins:
            names += [[word], []]
        else:
            names[-1].append(word)
    return names


_SYMBOLS = str.maketrans("♥♡❤♦♢♠♤♣♧1", "HHHDDSSCCA", "\ufe0e\ufe0f")


def read_cards(words: Iterable[str], *, secret: bool = False) -> list[Card]:
    """Returns the cards that the words name. With `secret`, a refusal does not repeat what was typed."""
    cards = []
    for text in re.findall(r"[^\s,]+", " ".join(words)):
        card = unicodedata.normalize("NFKC", text).upper().translate(_SYMBOLS)
        card = card if card[:1] in RANKS else card[::-1]
        if not re.fullmatch(r"[A2-8][HDSC]", card):
            fault = "has no suit" if card in RANKS else "is not a card of this game"
            raise Invalid(
                f"{'One of those' if secret else shown(text)} {fault}.",
                "A card is A or 2 to 8, then H, D, S or C. Story words go after a colon.",
            )
        cards.append(card)
    return cards
