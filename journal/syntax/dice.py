"""Dice and bonuses as people type or paste them."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import product, takewhile
from typing import Literal, NamedTuple

from events import limits
from events.errors import Ambiguous, Invalid, Refusal
from events.types.dice import Dice, Handful, Throw, Total
from journal.syntax import values
from journal.syntax.lexer import is_braced, shown

_GLYPHS = str.maketrans("−–‐‑‒⊟➖⊞➕⊡▢□☐◻⬜•·∙|", "-------++000000    ", "\ufe0f")
_LOOKS_LIKE = re.compile(r"(?:4df|d6|blank|total=|[-+—0-9bo_=,\s()\[\]{}<>])*+")
_EMPTY_PLACE = r"(?<=[(\[{<])\s*(?=[,)\]}>])|(?<=,)\s*(?=[,)\]}>])"
_BRACKETS = r"[()\[\]{}<>,]"
_BONUS = re.compile(r"[-+](?:0|[1-9][0-9]*)")
_TERM = r"([-+]?)(?:([0-9]*)d([0-9]+|f)|[0-9]+)"
_LONGEST = 120
_MOST_PARTS = 20
_TOTAL_IS_ALL = "A total has the dice and any bonus in it already.", "Type the total alone, as in total=5."
_HINT = "Type four faces such as +0-+, ordinary dice as d6=6315, or a total as 4dF=+1."


class Thrown(NamedTuple):
    dice: Throw | Literal["roll"] | None = None  # "roll" asks fatelog to
    bonus: int | None = None


def looks_like(word: str) -> bool:
    return bool(word) and not is_braced(word) and bool(_LOOKS_LIKE.fullmatch(_plain(word)))


def read(words: Sequence[str]) -> Thrown:
    """Reads adjacent words as dice, bonuses, or both."""
    text = " ".join(words)
    if len(text) > _LONGEST:
        raise Invalid(
            f"Dice and bonuses are at most {_LONGEST} characters, and a bonus at most {limits.NUMBER:,}.", _HINT
        )
    if "total=" in _plain(text):
        return Thrown(_total(text))
    parts = _plain(text).split()
    if len(parts) == 1 and _BONUS.fullmatch(parts[0].rstrip(",")):
        return Thrown(bonus=_bonus(parts[0].rstrip(",")))
    # The plainest reading wins: whatever is dice and at most one bonus is never taken for a sum.
    readings, refusal = _readings(parts, most_bonuses=1)
    if not readings:
        parts = _bonuses_apart(" ".join(parts)).split()
        readings = _readings(parts, most_bonuses=len(parts) - 1)[0]
    if len(readings) > 1:
        raise Ambiguous(f"In {shown(text)}, either end could be the bonus.", "Type the dice as +0-+.")
    if readings:
        return readings[0]
    if parts and all(_BONUS.fullmatch(part) for part in parts):
        sizes = [abs(_bonus(part)) for part in parts]
        if 0 in sizes or sizes.count(1) > 2:
            raise Invalid(f"{shown(text)} looks like a roll with a die missing.", "Type four dice, or one bonus.")
        return Thrown(bonus=_sum(parts))
    raise refusal


def combined(first: Thrown, second: Thrown) -> Thrown:
    if first.dice and second.dice:
        raise Invalid("A side has two sets of dice.", "Type one; a reroll is `invoke WHO ASPECT DICE`.")
    bonuses = [str(each) for each in (first.bonus, second.bonus) if each is not None]
    if bonuses and isinstance(first.dice or second.dice, Total):
        raise Invalid(*_TOTAL_IS_ALL)
    return Thrown(first.dice or second.dice, _sum(bonuses) if bonuses else None)


def as_typed(thrown: Throw) -> str:
    if isinstance(thrown, Total):
        return f"total={thrown.total}"
    return thrown.faces or f"4dF={thrown.total:+}"


def read_handfuls(text: str) -> tuple[tuple[Handful, ...], int]:
    """Returns the dice of a sum such as 2d6+1, and what its numbers add up to."""
    hint = "Type a sum of NdS, NdF and numbers, such as 2d6+1. Story words go after a colon."
    terms = re.sub(r" ?([-+]) ?", r" \1", " ".join(_plain(text).split())).split(maxsplit=2 * limits.DICE)
    handfuls, numbers = [], []
    for at, term in enumerate(terms):
        found = re.fullmatch(_TERM, term)
        if found is None or (at and not found[1]):
            raise Invalid(f"{shown(text)} is not a throw of dice.", hint)
        if found[3] is None:
            numbers.append(term)
        else:
            count = values.number(found[2] or "1", "The number of dice", 1, limits.DICE)
            sides = None if found[3] == "f" else values.number(found[3], "The number of sides", 1, limits.SIDES)
            handfuls.append(Handful(sign=-1 if found[1] == "-" else 1, count=count, sides=sides))
    if not handfuls:
        raise Invalid(f"{shown(text)} is not a throw of dice.", hint)
    return tuple(handfuls), _sum(numbers)


def _total(text: str) -> Total:
    found = re.fullmatch(r"[(\[]?total= ?\(?([-+]?[0-9]+)[)\],]*", _plain(text).strip())
    if found is None and re.search(r"[0-9]", text):
        raise Invalid(*_TOTAL_IS_ALL)
    return Total(reported=values.number(found[1] if found else text.partition("=")[2], "A total"))


def _readings(parts: list[str], most_bonuses: int) -> tuple[list[Thrown], Refusal]:
    """Returns each way to take bonuses off the ends and leave dice, and the reason for the last that failed."""
    readings: list[Thrown] = []
    refusal: Refusal = Invalid("The dice are missing.", _HINT)
    leading, trailing = (len(list(takewhile(_BONUS.fullmatch, side))) for side in (parts, parts[::-1]))
    for before, after in product(range(leading + 1), range(trailing + 1)):
        rest = parts[before : len(parts) - after]
        if before + after <= most_bonuses and 0 < len(rest) <= _MOST_PARTS:
            try:
                bonuses = parts[:before] + parts[len(parts) - after :]
                reading = combined(_dice(" ".join(rest)), Thrown(bonus=_sum(bonuses) if bonuses else None))
                readings += [reading] if reading not in readings else []
            except Refusal as error:
                refusal = error
    return readings, refusal


def _bonuses_apart(text: str) -> str:
    """Sets a bonus apart from its dice: `++00+2` and `++00 + 2` become `++00 +2`."""
    text = re.sub(r"(?<!=)([-+]) ?(?=[1-9])", r" \1", text)
    return re.sub(r"^( [-+][1-9][0-9]*+)(?=[-+])", r"\1 ", text)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().translate(_GLYPHS)


def _bonus(text: str) -> int:
    return values.number(text, "A bonus")


def _sum(bonuses: Sequence[str]) -> int:
    return _bonus(str(sum(map(_bonus, bonuses))))


def _dice(text: str) -> Thrown:
    if "—" in text:
        raise Invalid("The dice hold a long dash: autocorrect may have merged minus signs.", "Space them out: - - 0 +.")
    packed = "".join(re.sub(_BRACKETS, " ", text).split())
    if packed.startswith("4df") and re.search(r"\d\W+\d", text.partition("f")[2]):
        raise Invalid(f"{shown(text)} has a number too many.", _HINT)
    if found := re.fullmatch(r"4df([-+][0-9]+)?", packed):
        return Thrown("roll", _bonus(found[1]) if found[1] else None)
    if found := re.fullmatch(r"4df=([-+]?[0-9]+)", packed):
        return Thrown(Dice(faces=None, total=values.number(found[1], "The total of four dice", -4, 4), typed=True))
    if packed.startswith("d6"):
        if not re.fullmatch(r"d6=[1-6]{4}", packed):
            raise Invalid(f"{shown(text)} is not four ordinary dice.", "Each shows 1 to 6, as in d6=6315.")
        return Thrown(Dice.showing("".join("--00++"[int(pips) - 1] for pips in packed[3:]), typed=True))
    return Thrown(Dice.showing(_faces(text, packed), typed=True))


def _faces(text: str, packed: str) -> str:
    if packed == "1111":
        raise Ambiguous("Four 1s are +4 as values, but −4 as ordinary dice.", "Type ++++ or d6=1111.")
    if re.fullmatch(r"[1-6]{4}", packed):
        raise Invalid(f"{shown(text)} looks like ordinary dice.", f"Type d6={packed}.")
    places = re.sub(_BRACKETS, " ", re.sub(_EMPTY_PLACE, "0", text.replace("blank", "0"))).split()
    if "1" in packed and len(places) > 1 and all(re.fullmatch(r"[-+]?[01]", place) for place in places):
        faces = "".join("-0+"[int(place) + 1] for place in places)
    else:
        faces = re.sub("[bo_]", "0", "".join(places))
    if re.fullmatch(r"[1-9][0-9]{0,2}", faces):
        raise Invalid(
            f"{shown(text)} has no sign.", f"A bonus is +{faces}, a difficulty vs {faces}, a total 4dF={faces}."
        )
    if not re.fullmatch(r"[-0+]*", faces):
        raise Invalid(f"{shown(text)} cannot be read as dice or a bonus.", _HINT)
    if len(faces) != 4:
        raise Invalid(f"A roll has four faces, and {shown(text)} has {len(faces)}.", _HINT)
    return faces
