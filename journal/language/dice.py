"""Dice and bonuses as people type or paste them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from events.dice import Dice
from events.errors import Ambiguous, Invalid, Refusal
from journal.language import values
from journal.language.splitter import shown

_GLYPHS = str.maketrans("−–‐‑‒⊟➖⊞➕⊡▢□☐◻⬜•·∙|", "-------++000000    ", "\ufe0f")
_LOOKS_LIKE = re.compile(r"(?:4df|d6|blank|[-+—0-9bo_=,\s()\[\]{}<>])*")
_EMPTY_PLACE = re.compile(r"(?<=[(\[{<])\s*(?=[,)\]}>])|(?<=,)\s*(?=[,)\]}>])")
_BRACKETS = re.compile(r"[()\[\]{}<>,]")
_BONUS = re.compile(r"[-+](?:0|[1-9][0-9]*)")
_HINT = "Type four faces such as +0-+, ordinary dice as d6=6315, or a total as 4dF=+1."


class Thrown(NamedTuple):
    dice: Dice | Literal["roll"] | None = None  # "roll" asks fatelog to
    bonus: int | None = None


def looks_like(word: str) -> bool:
    return bool(word) and bool(_LOOKS_LIKE.fullmatch(_plain(word)))


def read(words: Sequence[str]) -> Thrown:
    """Adjacent words as dice, a bonus, or both."""
    parts = _plain(" ".join(words)).split()
    if len(parts) == 1 and _BONUS.fullmatch(parts[0].rstrip(",")):
        return Thrown(bonus=_bonus(parts[0].rstrip(",")))
    splits: list[tuple[list[str], str | None]] = [(parts, None)]
    if len(parts) > 1:
        splits += [
            (rest, end) for rest, end in ((parts[:-1], parts[-1]), (parts[1:], parts[0])) if _BONUS.fullmatch(end)
        ]
    readings: list[Thrown] = []
    refusals: list[Refusal] = []
    for rest, bonus in splits:
        try:
            found = _dice(" ".join(rest))
            reading = found if bonus is None else combined(found, Thrown(bonus=_bonus(bonus)))
            readings += [reading] if reading not in readings else []
        except Refusal as refusal:
            refusals.append(refusal)
    if len(readings) > 1:
        raise Ambiguous(f"In {shown(' '.join(words))}, either end could be the bonus.", "Type the dice as +0-+.")
    if not readings and len(parts) > 1 and all(_BONUS.fullmatch(part) for part in parts):
        raise _two_bonuses()
    if not readings:
        raise refusals[-1]
    return readings[0]


def combined(first: Thrown, second: Thrown) -> Thrown:
    if first.dice and second.dice:
        raise Invalid("A side has two sets of dice.", "Type one; a reroll is `invoke WHO ASPECT DICE`.")
    if first.bonus is not None and second.bonus is not None:
        raise _two_bonuses()
    return Thrown(first.dice or second.dice, second.bonus if first.bonus is None else first.bonus)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().translate(_GLYPHS)


def _bonus(text: str) -> int:
    return values.number(text, "A bonus")


def _two_bonuses() -> Refusal:
    return Invalid("A side has at most one bonus.", "Add them up and type one, such as +3.")


def _dice(text: str) -> Thrown:
    if "—" in text:
        raise Invalid("The dice hold a long dash: autocorrect may have merged minus signs.", "Space them out: - - 0 +.")
    packed = "".join(_BRACKETS.sub(" ", text).split())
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
    places = _BRACKETS.sub(" ", _EMPTY_PLACE.sub("0", text.replace("blank", "0"))).split()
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
