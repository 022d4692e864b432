"""The slots of a phrasing that need no look at the table. Each returns what a line calls its words, or None."""

import re
from collections.abc import Callable

from events.types.sheets import ABSORBS
from journal.assist import english
from journal.assist.english import DETERMINERS, bases, is_among
from journal.assist.starts import are_cards
from journal.moves.games import GAMES
from projections.text.words import SMALL_WORDS, SUBJECTS, words_in

Shape = Callable[[str], object]

# These take all the rest of the line.
OPEN_ENDED = words_in("WORDS WHY PURPOSE WHERE HOW THROW AGAINST WITH_OPTION RATINGS SPOKEN SENTENCE CLAUSE")
_ON_SOMEONE = r"(?:\b(?:his|her|their|my)|['’]s) (?:pocket|hand|bag|lap)"

_MAKERS = ["pc", "npc", "item", "place", "thread", "clock", "aspect", "scene", "session", "note", "alias"]
_MAKERS += [line.split()[0] for game in GAMES for line in game.opening]


def _like(pattern: str) -> Shape:
    return lambda typed: typed if re.fullmatch(pattern, typed, re.IGNORECASE | re.DOTALL) else None


def _number(typed: str) -> int | None:
    digits = re.fullmatch(r"\+?([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3})+)", typed)
    tens, _, units = typed.lower().replace("-", " ").partition(" ")
    if tens in english.TENS and 0 < english.UNITS.get(units, 0) < 10:
        return english.TENS[tens] + english.UNITS[units]
    return int(digits[1].replace(",", "")) if digits else english.NUMBERS.get(typed.lower())


def _reason(typed: str) -> str | None:
    """Returns why something is counted. With a number of its own, as in `for 5 crowns`, it is a second change."""
    first, *words = typed.lower().split()
    has_amount = any(word[0].isdigit() or word in english.AMOUNTS for word in words)
    return typed if first in ("for", "on", "because") and words and not has_amount else None


def cards_in_words(typed: str) -> str | None:
    """Returns `4H AS` for `4 of hearts and the ace of spades`."""
    card = r"(?:the )?(ace|\w+) (?:of )?(heart|diamond|spade|club)s?(?:,| and|, and)? ?"
    found = re.findall(card, typed.lower()) if re.fullmatch(f"(?:{card})+", typed.lower()) else []
    cards = [f"{'A' if rank == 'ace' else english.UNITS.get(rank, rank)}{suit[0].upper()}" for rank, suit in found]
    return " ".join(cards) if cards and are_cards(cards) else None


def _name(typed: str) -> str | None:
    """Returns a new name or aspect, which is no sentence and no amount."""
    words = typed.rstrip(".!").split()
    is_name = 0 < len(words) <= 6 and words[0].lower() not in SUBJECTS and not words[0].isdecimal()
    return " ".join(words) if is_name else None


def _clause(typed: str) -> str | None:
    """Returns words that begin with a small one, and so not with a name that the line could be about."""
    first = re.split(r"\W", typed.lower())[0]
    return typed if first in (SMALL_WORDS | SUBJECTS) - {"and", "or"} else None


def _wound(typed: str) -> str | None:
    words = typed.split()[typed.split()[0].lower() in ("a", "an") :]
    is_named = is_wound(typed) and [word.lower() for word in words] not in (["wound"], ["injury"])
    return " ".join(words) if is_named and words[0].lower() not in DETERMINERS and not words[0].isdecimal() else None


def is_wound(text: str) -> bool:
    words = text.lower().split()
    if len(words) > 5 or not any(is_among(word, english.LIMBS) for word in words):
        return len(words) < 4 and is_among(words[-1], english.INJURIES)
    hurts = frozenset(english.HURTS) | english.INJURIES | {"bad", "black", "bloody", "sore", "bullet", "arrow"}
    return any(is_among(word, hurts) for word in words)


def is_condition(text: str) -> bool:
    """True for `badly hurt`, and for `shot in the leg`."""
    state, _, limb = re.sub(r" in (?:the|his|her|their) ", "|", text.lower()).partition("|")
    *degree, last = state.split() or [""]
    return last in english.CONDITIONS and english.DEGREES.issuperset(degree) and is_among(limb or "arm", english.LIMBS)


SHAPES: dict[str, Shape] = {
    "KNOWN": _like(r".+"),  # for the command itself to look up
    "WORDS": _like(r".+"),
    "WHY": _reason,
    "PURPOSE": _like(r"to (?:make|buy|get|build|fix|light|keep|bribe|pay|start|run|reach|feed|hire) .+"),
    "WHERE": _like(rf"(?:in|into|at|on|down|during|overboard)\b(?!.*{_ON_SOMEONE}).*"),
    "HOW": _like(r"(?:by|with|in|from|during|when) (?!(?:a|his|her) dream).+|of (?:his|her|their) \w+\.?"),
    "THROW": _like(r"(?:[^:]* )?(?:(?:vs\.?|v|versus) .+|against [0-9].*)"),
    "AGAINST": _like(r"(?:vs\.?|v|versus|against) .+"),
    "SIDE": _like(r".+"),  # of a roll
    "SEVERITY": lambda typed: typed.lower() if typed.lower() in ABSORBS else None,
    "RATINGS": _like(r".*[0-9].*"),
    "WITH_OPTION": _like(r".+ --[a-z].*"),
    "SPOKEN": _like(r'["“][^"“”]+["”]'),
    "SENTENCE": lambda typed: typed if re.match(r"(?:I|We|You|He|She|They|It)\b", typed) else None,
    "CLAUSE": _clause,
    "CHANGE": _like(r"[-+−] ?[0-9]{1,9}"),
    "PLUS": _like(r"\+[0-9]{1,4}"),
    "AMOUNT": _like(r"[0-9]{1,9}(?:/[0-9]{1,9})?"),
    "DICE": _like(r"[0-9]*d(?:[0-9]+|%)(?: ?[-+] ?[0-9d]+)*"),
    "FILE": _like(r"[\w./~-]+\.(?:md|html|txt)"),
    "FORMAT": _like(r"markdown|html|discord|text"),
    "MAKER": _like("|".join(_MAKERS)),
    "N": _number,
    "FIRST": _number,
    "LAST": _number,
    "SEVERAL": lambda typed: None if typed.lower() in ("a", "an", "another") else _number(typed),
    "NAME": _name,
    "NICKNAME": _like(r"(?!(?:boat|car|bus|train|sea|land|foot|air|night|day|road|river|\w+ly|\w+ed)$)[^\W\d_]+"),
    "CARD": lambda typed: typed if are_cards([typed]) else None,
    "CARDS": cards_in_words,
    "WOUND": _wound,
    "CONDITION": lambda typed: typed if is_condition(typed) else None,
    "HURTS": lambda typed: next(filter(None, map(english.HURTS.get, bases(typed.lower()))), None),
    "LIMB": lambda typed: typed if is_among(re.sub(r"(?i)^(?:left|right) ", "", typed), english.LIMBS) else None,
}
