"""The sides of a roll: who, then aspects, dice and a bonus in any order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from events import limits
from events.errors import Ambiguous, Illegal, Invalid, Refusal
from events.text import simplified
from events.types.base import UNDECIDED, AspectId, CharacterId
from journal.syntax import dice, values
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import aspects_of, characters, is_newcomer, newcomer_in, require_no_rival
from journal.syntax.names import Names, Unknown
from journal.syntax.reading import Reading
from journal.syntax.values import LADDER, VERSUS
from projections.table.state import Table

_MOST_WORDS = 20 * limits.ASPECTS
_MOST_DICE_WORDS = 64
_MOST_READINGS = 5


class Side(NamedTuple):
    who: CharacterId
    aspects: tuple[AspectId, ...]
    thrown: dice.Thrown
    newcomer: str | None = None


class UnknownOpponent(Unknown):
    pass


class NoVersus(Invalid):
    pass


def read_sides(reading: Reading, words: list[Word]) -> tuple[list[Side], int | None]:
    """Returns one side and a difficulty, or two sides."""
    splits = [at for at, word in enumerate(words) if word.means("vs", "vs.")]
    if len(splits) > 1:
        raise Invalid("There is more than one `vs`.", "Name an aspect that holds “vs” by another of its words.")
    # A stand-in for `vs` could be a word of an aspect too, so each is tried.
    splits = splits or [at for at, word in enumerate(words) if word.means(*VERSUS)][-_MOST_READINGS:]
    readings = []
    refusal: Refusal = NoVersus(
        "A roll is against something: `vs` is missing.", f"Type `{reading.form}`. Any colon goes last, outside quotes."
    )
    for at in splits:
        try:
            readings.append(_split_at(reading, words, at))
        except Refusal as error:
            refusal = error
    if any(each != readings[0] for each in readings):
        raise Ambiguous("More than one word could stand for `vs`.", "Type `vs` itself.")
    if not readings:
        raise refusal
    return readings[0]


def scan(words: Sequence[Word], *scopes: Names[AspectId]) -> tuple[tuple[AspectId, ...], dice.Thrown]:
    """Returns the aspects and dice in the words. Each aspect is from the first scope that matches the most words."""
    if len(words) > _MOST_WORDS:
        raise Invalid(f"A side is at most {_MOST_WORDS:,} words.", "Story words go after a colon.")
    words = [word if any(scope.matches([word]) for scope in scopes) else unbracketed(word) for word in words]
    aspects: dict[AspectId, None] = {}
    thrown = dice.Thrown()
    while words:
        size, hits, scope = max(((*scope.longest(words), scope) for scope in scopes), key=lambda found: found[0])
        if words[0].means("/"):
            size = 1
        elif found := _dice(words, named=size):
            size, thrown = found[0], dice.combined(thrown, found[1])
        else:
            aspects[(scope if hits else scopes[-1]).only(words[: size or 1], hits)] = None
        words = words[size:]
    return tuple(aspects), thrown


def unbracketed(word: Word) -> Word:
    bare = word.lstrip("([{<").rstrip(")]}>,") if not (word.braced or {*"([{<)]}>"}.isdisjoint(word)) else word
    return word if bare == word or not bare or dice.looks_like(word) else Word.of(bare, quoted=word.quoted)


def _split_at(reading: Reading, words: list[Word], at: int) -> tuple[list[Side], int | None]:
    first, against = _side(reading, words[:at]), words[at + 1 :]
    if not against:
        reading.missing("The difficulty or opponent is")
    if is_newcomer(reading.table, against):
        return [first, _called_in(reading.table, against)], None
    if (difficulty := difficulty_in(reading, against)) is not None:
        return [first], difficulty
    try:
        reading.who(against)
    except Unknown as unknown:
        hint = f"{unknown.hint} A difficulty is a number, or a word of the ladder such as Fair or Great."
        raise UnknownOpponent(unknown.problem, hint, unknown.typed, unknown.meant) from None
    return [first, _side(reading, against)], None


def difficulty_in(reading: Reading, words: list[Word]) -> int | None:
    """Returns the difficulty if the words are a number, a word of the ladder, or both, as in Great (+4)."""
    first, rest = words[0], words[1:]
    if glued := re.fullmatch(r"([^\W\d]+)([(\[][-+]?[0-9]+[)\]])", first):
        first, rest = first.saying(glued[1]), [Word(glued[2]), *rest]
    rung = LADDER.get(first.lower())
    if first.quoted:
        return None
    stated = values.as_number(rest[0].strip("()[]")) if rest else None
    if rung is not None and (not rest or (stated == rung and len(rest) <= 1)):
        require_no_rival(reading.table, first, "a difficulty", str(rung))
    if rung is not None and not characters(reading.table).matches([first]):
        if stated not in (None, rung):
            raise Invalid(f"{first.title()} is {rung:+} on the ladder, not {stated:+}.", "Type one or the other.")
        rest = rest if stated is None else rest[1:]
    elif values.as_number(first.rstrip(".,;")) is None:
        return None
    else:
        rung = None
    if rest and dice.looks_like(rest[0]) and not rest[0].isalpha():
        raise Invalid("Dice and a bonus go before `vs`.", "As in `roll WHO +0-+ +1 vs 3`.")
    reading.nothing_more(rest)
    return values.number(first, "A difficulty") if rung is None else rung


def _called_in(table: Table, words: list[Word]) -> Side:
    """Returns the side of `@Name`. The name runs to the dice or a bonus, so Guard 2 and Big Bobo are all name."""
    size, thrown = len(words), dice.Thrown()
    for at, word in islice(enumerate(words), 1, limits.NAME):
        if dice.looks_like(word) and not word.istitle():
            if re.search(r"[^\w]|4df|^0000$", word.lower()):
                size, thrown = at, dice.read(words[at:])
                break
            with suppress(Refusal):
                size, thrown = at, dice.read(words[at:])
                break
    who = newcomer_in(table, words[:size])
    return Side(UNDECIDED, (), thrown, who) if isinstance(who, str) else Side(who, (), thrown)


def _dice(words: Sequence[Word], named: int) -> tuple[int, dice.Thrown] | None:
    """Returns how many of the first words are dice, and those dice, unless they are the `named` words of an aspect."""
    run = list(takewhile(dice.looks_like, words[:_MOST_DICE_WORDS]))
    if not run or named > len(run):
        return None
    refusal = None
    # A trailing `b` or `o` may begin an aspect instead.
    for size in range(len(run), max(0, len(run) - 4), -1):
        try:
            thrown = dice.read(run[:size])
        except Refusal as error:
            refusal = refusal or error
            if run[size - 1].isalpha():
                continue
            break
        if named == size:
            typed = shown(" ".join(run[:size]))
            raise Ambiguous(f"{typed} could be dice or an aspect.", "Type the dice as +0-+, or more of the aspect.")
        return size, thrown
    if refusal and not named and not all(word.isalpha() and word.lower() != "blank" for word in run):
        raise refusal
    return None


def _side(reading: Reading, words: list[Word]) -> Side:
    table = reading.table
    who, rest = reading.who(words)
    own = aspects_of(table, who)
    _require_clear_name(table, who, words[: len(words) - len(rest)], own)
    try:
        return Side(who, *scan(rest, own))
    except Invalid:
        others = Names(table.aspects_in_play(), "aspect")
        for word in map(unbracketed, rest[:20]):
            if not dice.looks_like(word) and not own.matches([word]):
                if len(word) > 3 and len(hits := others.matches([word])) == 1:
                    raise Illegal(
                        f"“{others.names[hits[0]]}” is not one of {table.name(who)}'s own aspects, so it adds nothing.",
                        "Roll without it, then `invoke` it. Story words go after a colon.",
                    ) from None
                break
        raise


def _require_clear_name(table: Table, who: CharacterId, words: list[Word], own: Names[AspectId]) -> None:
    """Refuses a word that may be name or aspect. In `mara qui`, a wrong guess would lose the +1 of Quick Hands."""
    name = table.name(who)
    spelled_out = f" {simplified(' '.join(words))} " in f" {simplified(name)} "
    if len(words) > 1 and characters(table).matches(words[:-1]) == [who] and not spelled_out:
        for aspect in own.matches(words[-1:]):
            raise Ambiguous(
                f"{shown(words[-1])} could be part of {name}'s name, or “{own.names[aspect]}”.", "Type more of it."
            )
