"""The sides of a roll: who, then a skill, stunts, aspects, dice and a bonus in any order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from events import limits
from events.errors import Ambiguous, Illegal, Invalid, Refusal
from events.text import simplified
from events.types import rolls
from events.types.base import UNDECIDED, CharacterId
from events.types.dice import Throw
from journal.moves.dice.helps import Helps, Named, only_when_invoked
from journal.syntax import dice, values
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import aspects_of, characters, is_newcomer, newcomer_in, require_no_rival
from journal.syntax.names import Names, Unknown
from journal.syntax.reading import Reading
from journal.syntax.values import LADDER, VERSUS
from projections.table.state import Table
from projections.text.words import SMALL_WORDS

_MOST_WORDS = 20 * limits.ASPECTS
_MOST_DICE_WORDS = 64
_MOST_READINGS = 5


class Side(NamedTuple):
    who: CharacterId
    named: Named
    thrown: dice.Thrown
    newcomer: str | None = None

    def roller(self, thrown: Throw) -> rolls.Roller:
        return rolls.Roller(who=self.who, dice=thrown, bonus=self.thrown.bonus or 0, **self.named._asdict())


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


def scan(words: Sequence[Word], *scopes: Names[str]) -> tuple[tuple[str, ...], dice.Thrown]:
    """Returns what the words name, and the dice in them.

    Each name is from the first scope that matches the most words.
    """
    if len(words) > _MOST_WORDS:
        raise Invalid(f"A side is at most {_MOST_WORDS:,} words.", "Story words go after a colon.")
    words = [word if any(scope.matches([word]) for scope in scopes) else unbracketed(word) for word in words]
    keys: dict[str, None] = {}
    thrown = dice.Thrown()
    while words:
        size, hits, scope = max(((*scope.longest(words), scope) for scope in scopes), key=lambda found: found[0])
        if words[0].means("total") and not size and len(words) > 1 and dice.looks_like(words[1]):
            # As in `total = 5` or `total 5`.
            words = [Word(f"total={words[1].removeprefix('=')}"), *words[2:]]
        elif words[0].means("/"):
            size = 1
        elif found := _dice(words, named=size):
            size, thrown = found[0], dice.combined(thrown, found[1])
        else:
            keys[(scope if hits else scopes[-1]).only(words[: size or 1], hits)] = None
        words = words[size:]
    return tuple(keys), thrown


def unbracketed(word: Word) -> Word:
    bare = word.lstrip("([{<").rstrip(")]}>,") if not (word.braced or {*"([{<)]}>"}.isdisjoint(word)) else word
    return word if bare == word or not bare or dice.looks_like(word) else Word.of(bare, quoted=word.quoted)


def _split_at(reading: Reading, words: list[Word], at: int) -> tuple[list[Side], int | None]:
    first, against = _side(reading, words[:at]), words[at + 1 :]
    if not against:
        reading.missing("The difficulty or opponent is")
    if is_newcomer(reading.table, against):
        return [first, _called_in(reading, against)], None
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


def _called_in(reading: Reading, words: list[Word]) -> Side:
    """Returns the side of `@Name`. The name runs to a skill, the dice or a bonus: Guard 2 and Big Bobo are all name."""
    table = reading.table
    skills = Helps(table, None)
    size = next((at for at in range(1, min(len(words), limits.NAME)) if _ends_name(words, at, skills)), len(words))
    who = newcomer_in(table, words[:size])
    if not isinstance(who, str):
        skills = Helps(table, who)
    keys, thrown = scan(words[size:], skills)
    return Side(
        UNDECIDED if isinstance(who, str) else who,
        skills.sorted_out(keys),
        thrown,
        who if isinstance(who, str) else None,
    )


def _ends_name(words: list[Word], at: int, skills: Helps) -> bool:
    word = words[at]
    if dice.looks_like(word) and not word.istitle():
        if re.search(r"[^\w]|4df|^0000$", word.lower()):
            return True
        with suppress(Refusal):
            dice.read(words[at:])
            return True
    size, hits = skills.longest(words[at:], whole=True)
    if hits and word[0].isupper() and not word.quoted and not words[0].braced:
        raise Ambiguous(
            f"{shown(' '.join(words[at : at + size]))} could be part of the new NPC's name, or what they roll.",
            "For a skill, type it in small letters. For a name, add the NPC first with `npc NAME`.",
        )
    is_after_name = word.islower() and not words[at - 1].islower() and word not in SMALL_WORDS
    return bool(hits or (is_after_name and skills.matches([word])))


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
    helps = Helps(table, who)
    _require_clear_name(table, who, words[: len(words) - len(rest)], helps)
    try:
        keys, thrown = scan(rest, helps)
    except Invalid:
        _require_no_other_aspect(table, who, rest, helps)
        raise
    return Side(who, helps.sorted_out(keys), thrown)


def _require_no_other_aspect(table: Table, who: CharacterId, words: list[Word], helps: Helps) -> None:
    """Says why, if the first word that cannot be read names an aspect that adds nothing to the roll."""
    unread = (word for word in map(unbracketed, words[:20]) if not dice.looks_like(word) and not helps.matches([word]))
    telling = (word for word in unread if not (table.rule_set.is_fate and word.lower() in SMALL_WORDS))
    if (word := next(telling, None)) is None:
        return
    in_play = Names(table.aspects_in_play(), "aspect")
    hits = aspects_of(table, who).matches([word])[:1] or (in_play.matches([word]) if len(word) > 3 else [])
    if hits and table.rule_set.is_fate:
        raise only_when_invoked(f"“{in_play.names[hits[0]]}” is an aspect. It") from None
    if len(hits) == 1:
        raise Illegal(
            f"“{in_play.names[hits[0]]}” is not one of {table.name(who)}'s own aspects, so it adds nothing.",
            "Roll without it, then `invoke` it. Story words go after a colon.",
        ) from None


def _require_clear_name(table: Table, who: CharacterId, words: list[Word], own: Helps) -> None:
    """Refuses a word that may be name or aspect. In `mara qui`, a wrong guess would lose the +1 of Quick Hands."""
    name = table.name(who)
    spelled_out = f" {simplified(' '.join(words))} " in f" {simplified(name)} "
    if len(words) > 1 and characters(table).matches(words[:-1]) == [who] and not spelled_out:
        for aspect in own.matches(words[-1:]):
            raise Ambiguous(
                f"{shown(words[-1])} could be part of {name}'s name, or “{own.names[aspect]}”.", "Type more of it."
            )
