"""The sides of a roll: who, then aspects, dice and a bonus in any order."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from events import limits
from events.base import AspectId, CharacterId
from events.errors import Ambiguous, Illegal, Invalid, Refusal
from events.text import fold
from journal.language import dice, values
from journal.language.names import Names
from journal.language.splitter import Word, shown
from journal.language.typed import Typed, aspects_of, characters
from projections.table.state import Table

_MOST_WORDS = 20 * limits.ASPECTS


class Side(NamedTuple):
    who: CharacterId
    aspects: tuple[AspectId, ...]
    thrown: dice.Thrown


def read_sides(typed: Typed) -> tuple[list[Side], int | None]:
    """One side and a difficulty, or two sides."""
    words = typed.arguments
    places = [place for place, word in enumerate(words) if word.means("vs", "vs.")]
    if not places:
        raise Invalid(
            "A roll is against something: `vs` is missing.",
            f"Type `{typed.form}`. Any colon goes last, outside quotes.",
        )
    if len(places) > 1:
        raise Invalid("There is more than one `vs`.", "Name an aspect that holds “vs” by another of its words.")
    first, against = _side(typed, words[: places[0]]), words[places[0] + 1 :]
    if not against:
        typed.missing("The difficulty or opponent is")
    if against[0].quoted or values.as_number(against[0].rstrip(".,;")) is None:
        return [first, _side(typed, against)], None
    if against[1:] and dice.looks_like(against[1]):
        raise Invalid("Dice and a bonus go before `vs`.", "As in `roll WHO +0-+ +1 vs 3`.")
    typed.nothing_more(against[1:])
    return [first], values.number(against[0], "A difficulty")


def scan(words: Sequence[Word], *scopes: Names[AspectId]) -> tuple[tuple[AspectId, ...], dice.Thrown]:
    """Aspects, from the first of the `scopes` that matches the most words, and dice."""
    if len(words) > _MOST_WORDS:
        raise Invalid(f"A side is at most {_MOST_WORDS:,} words.", "Story words go after a colon.")
    aspects: dict[AspectId, None] = {}
    thrown = dice.Thrown()
    while words:
        size, hits, scope = max(((*scope.longest(words), scope) for scope in scopes), key=lambda found: found[0])
        if words[0] == "/":
            size = 1
        elif found := _dice(words, named=size):
            size, thrown = found[0], dice.combined(thrown, found[1])
        else:
            aspects[(scope if hits else scopes[-1]).only(words[: size or 1], hits)] = None
        words = words[size:]
    return tuple(aspects), thrown


def _dice(words: Sequence[Word], named: int) -> tuple[int, dice.Thrown] | None:
    """The dice that the words begin with, unless they are the `named` words of an aspect."""
    run = list(takewhile(dice.looks_like, words))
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


def _side(typed: Typed, words: list[Word]) -> Side:
    table = typed.table
    who, rest = typed.who(words)
    own = aspects_of(table, who)
    _require_clear_name(table, who, words[: len(words) - len(rest)], own)
    try:
        return Side(who, *scan(rest, own))
    except Invalid:
        others = Names(table.aspects_in_play(), "aspect")
        for word in rest[:20]:
            if not dice.looks_like(word) and not own.matches([word]):
                if len(word) > 3 and len(hits := others.matches([word])) == 1:
                    raise Illegal(
                        f"“{others.names[hits[0]]}” is not one of {table.name(who)}'s own aspects, so it adds nothing.",
                        "Roll without it, then `invoke` it. Story words go after a colon.",
                    ) from None
                break
        raise


def _require_clear_name(table: Table, who: CharacterId, words: list[Word], own: Names[AspectId]) -> None:
    """In `mara qui`, the second word may mean Quill or Quick Hands, and a wrong guess would lose a +1."""
    name = table.name(who)
    spelled_out = f" {fold(' '.join(words))} " in f" {fold(name)} "
    if len(words) > 1 and characters(table).matches(words[:-1]) == [who] and not spelled_out:
        for aspect in own.matches(words[-1:]):
            raise Ambiguous(
                f"{shown(words[-1])} could be part of {name}'s name, or “{own.names[aspect]}”.", "Type more of it."
            )
