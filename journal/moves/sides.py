"""The sides of a roll: who, then aspects, dice and a bonus in any order."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from events import limits
from events.errors import Ambiguous, Illegal, Invalid, Refusal
from events.text import fold
from events.types import rolls
from events.types.base import UNDECIDED, AspectId, CharacterId
from events.types.dice import Dice, Unthrown
from journal.moves.cast import every_pc
from journal.syntax import dice, values
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import EVERYONE, aspects_of, characters, is_newcomer, means, newcomer_in
from journal.syntax.names import Names, Unknown
from journal.syntax.reading import Reading
from journal.syntax.values import LADDER, VERSUS
from journal.syntax.writing import Writer
from projections.game.state import Table

ANY_DICE = Dice(faces=None, total=0, typed=True)  # for a sample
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
    if (difficulty := _difficulty(reading, against)) is not None:
        return [first], difficulty
    try:
        reading.who(against)
    except Unknown as unknown:
        hint = f"{unknown.hint} A difficulty is a number, or a word of the ladder such as Fair or Great."
        raise UnknownOpponent(unknown.problem, hint, unknown.typed, unknown.meant) from None
    return [first, _side(reading, against)], None


def _difficulty(reading: Reading, words: list[Word]) -> int | None:
    """Returns the difficulty if the words are a number, a word of the ladder, or both, as in Great (+4)."""
    first, rest = words[0], words[1:]
    if glued := re.fullmatch(r"([^\W\d]+)([(\[][-+]?[0-9]+[)\]])", first):
        first, rest = first.saying(glued[1]), [Word(glued[2]), *rest]
    rung = LADDER.get(first.lower())
    if first.quoted:
        return None
    if rung is not None and not characters(reading.table).matches([first]):
        stated = values.as_number(rest[0].strip("()[]")) if rest else None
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
    spelled_out = f" {fold(' '.join(words))} " in f" {fold(name)} "
    if len(words) > 1 and characters(table).matches(words[:-1]) == [who] and not spelled_out:
        for aspect in own.matches(words[-1:]):
            raise Ambiguous(
                f"{shown(words[-1])} could be part of {name}'s name, or “{own.names[aspect]}”.", "Type more of it."
            )


class Sides(Argument):
    """All of a roll before its words."""

    usage, kind = "WHO [ASPECT]... [DICE] [+N] vs N|WHO ...", "sides"

    def read(self, reading: Reading) -> Fields:
        if reading.left and means(reading.table, reading.left[0], *EVERYONE):
            return _group(reading, reading.take_all()[1:])
        sides, difficulty = read_sides(reading, reading.take_all())
        earlier = reading.was(rolls.RollMade)
        # Kept dice follow their character; a character who is new to the roll takes over the dice left free.
        kept = {side.who: side.dice for side in earlier.sides} if earlier else {}
        free = [thrown for who, thrown in kept.items() if who not in {side.who for side in sides}]
        rollers = tuple(
            rolls.Roller(
                who=side.who,
                dice=dice_or_kept(side.thrown, kept.get(side.who) or (free.pop(0) if free else None)),
                aspects=side.aspects,
                bonus=side.thrown.bonus or 0,
            )
            for side in sides
        )
        return {"sides": rollers, "difficulty": difficulty, "newcomer": sides[-1].newcomer}

    def write(self, ask: rolls.RollMade | rolls.GroupRolled, writer: Writer) -> Parts:
        if isinstance(ask, rolls.GroupRolled):
            return [writer.keyword("everyone"), "vs", str(ask.difficulty)]

        def side(name: str, roller: rolls.Roller) -> Parts:
            aspects = (writer.aspect(each, roller.who) for each in roller.aspects)
            return [name, *aspects, writer.dice(roller.dice), f"{roller.bonus:+}" if roller.bonus else None]

        first, last = ask.sides[0], ask.sides[-1]
        opponent = writer.newcomer(ask.newcomer) if ask.newcomer else writer.entry(last.who)
        against = side(opponent, last) if ask.difficulty is None else [str(ask.difficulty)]
        return [*side(writer.entry(first.who), first), "vs", *against]

    def choices(self, cursor: Cursor) -> list[Choice]:
        against = next((at + 1 for at, word in enumerate(cursor.words) if word.means(*VERSUS)), 0)
        side, cast = cursor.words[against:], characters(cursor.table)
        if not side:
            is_offered = not against and cursor.start and any(offer.who is None for offer in cursor.offers())
            return cursor.names(cast) or cursor.keywords(*["everyone"] * bool(is_offered))
        size, who = cast.longest(side)
        if len(who) != 1:
            return []
        own = aspects_of(cursor.table, who[0])
        used = {hit for word in side[size:] if not dice.looks_like(word) for hit in own.matches([word])[:1]}
        return cursor.names(own, own.names.keys() - used, longest=True) + cursor.keywords(*["vs"] * (not against))

    def samples(self, table: Table) -> Iterable[Sample]:
        cast = characters(table)
        for who in table.characters:
            fields = {"sides": (rolls.Roller(who=who, dice=ANY_DICE),), "difficulty": 0}
            yield Sample(f"{cast.handle(who)} [ASPECT] vs N|WHO", fields, {"who": who})
        if sides := tuple(rolls.Roller(who=pc.id, dice=Unthrown()) for pc in table.pcs):
            yield Sample("everyone vs N", {"type": rolls.GroupRolled, "sides": sides, "difficulty": 0})


def _group(reading: Reading, words: list[Word]) -> Fields:
    """Returns the fields of `roll everyone`, given the words after that. Retyped, it keeps its PCs and their dice."""
    is_against = len(words) > 1 and words[0].means(*VERSUS)
    if (difficulty := _difficulty(reading, words[1:]) if is_against else None) is None:
        raise Invalid("Everyone rolls against a difficulty, with no aspects or dice.", "Type `roll everyone vs N`.")
    earlier = reading.was(rolls.GroupRolled)
    sides = earlier.sides if earlier else (rolls.Roller(who=pc.id, dice=Unthrown()) for pc in every_pc(reading.table))
    return {"type": rolls.GroupRolled, "sides": tuple(sides), "difficulty": difficulty}


def dice_or_kept(thrown: dice.Thrown, kept: Dice | None) -> Dice:
    """Returns the dice that were typed, else those of the move being retyped, else dice for the rules to throw."""
    if isinstance(thrown.dice, Dice):
        return thrown.dice
    return kept if thrown.dice is None and kept else Unthrown(asked=thrown.dice is not None)
