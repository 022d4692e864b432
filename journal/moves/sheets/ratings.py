"""Skills and their ratings, as people type them and as sheets print them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from events.errors import Ambiguous, Invalid
from events.text import spelling
from events.types.sheets import Rating
from journal.syntax import values, writing
from journal.syntax.lexer import Word, shown
from journal.syntax.names import Names, Unknown
from journal.syntax.reading import BareOption
from journal.syntax.values import LADDER
from projections.text.capitals import titled
from projections.text.dictionary import frequency, is_everyday
from projections.text.phrases import names
from projections.text.typos import is_slip

_NUMBER = r"[(\[]?[-+−–]?[0-9]+[)\]]?"
# A number stands alone, or against the word before it if it has a sign or a bracket: Fight+3, Great(+4).
_PIECE = rf"{_NUMBER}(?![^\s,;:/.])|[,;:/|\n=]|(?:(?![(\[+][-+]?[0-9])[^\s,;:/|=])+|\S"
# As in `Fight to 4`, and Accelerated's `Skilled (+2) at: Shooting`.
_BEFORE_A_RATING = ("to", "is", "at", "now", "skilled", "bad")
_OPTIONS = ("refresh", "stress", "mental", "consequences")
_HINT = "Type each as SKILL N, with a / between them. Put a name that has a number in quotes."


class _Piece(NamedTuple):
    text: str
    is_literal: bool = False  # it was in quotes, so it is one whole name

    def means(self, *signs: str) -> bool:
        return not self.is_literal and self.text.lower() in signs

    @property
    def number(self) -> int | None:
        is_number = not self.is_literal and re.fullmatch(_NUMBER, self.text)
        return values.number(self.text.strip("()[]"), "A rating") if is_number else None

    @property
    def rung(self) -> int | None:
        return None if self.is_literal else LADDER.get(self.text.lower())


def read_ratings(words: Sequence[Word], known: Mapping[str, str]) -> list[Rating]:
    """`known` are the skills in use, by their spellings."""
    ratings: list[Rating] = []
    for group in _split(_pieces(words), "/", ";", "|", "•", "·", "\n"):
        for skills, rating in _paired(_with_ratings(group)):
            ratings += (Rating(skill=skill, rating=rating) for name in skills for skill in _skills(name, known))
    return ratings


def read_skills(words: Sequence[Word], rated: Names[str]) -> list[Rating]:
    """Returns those of a sheet's skills that the words name, to drop. Any rating beside one is ignored."""
    dropped = []
    for group in _split((piece for piece in _pieces(words) if piece.number is None), "/", ";", ",", ":"):
        rest = [Word.of(piece.text, braced=piece.is_literal and piece.text in rated.names) for piece in group]
        while rest:
            skill, rest = rated.take(rest)
            dropped.append(Rating(skill=skill))
    return dropped


def written_skill(name: str, known: Mapping[str, str]) -> str:
    is_plain = name in known.values() and re.fullmatch(r"[^\W\d_]+", name) and name.lower() not in LADDER
    return name if is_plain else writing.braced(name)


def _pieces(words: Sequence[Word]) -> Iterator[_Piece]:
    for word in words:
        # In a shell, quotes may only be keeping the brackets of `Great (+4) Fight` together.
        is_whole_line = not word.marked and re.search(r"[0-9]", word) and not word.braced
        if word.quoted and not is_whole_line:
            yield _Piece(name := word.rstrip(",:") if word.marked.endswith((",", ":")) else word, is_literal=True)
            yield from map(_Piece, word.removeprefix(name))
        else:
            yield from (_Piece(text) for text in re.findall(_PIECE, word) if text != ".")


def _split(pieces: Iterable[_Piece], *signs: str) -> list[list[_Piece]]:
    return [list(run) for is_sign, run in groupby(pieces, lambda piece: piece.means(*signs)) if not is_sign]


def _with_ratings(group: list[_Piece]) -> list[int | list[_Piece]]:
    """Returns the group as ratings and names.

    A word of the ladder is a rating only beside its number, or in a group without numbers.
    """
    has_numbers = any(piece.number is not None for piece in group)
    parts: list[int | list[_Piece]] = []
    for clause in _split(group, ",", ":", "=", "-", "–", "—", "->", "→"):
        name: list[_Piece] = []
        for at, piece in enumerate(clause):
            following = clause[at + 1].number if at + 1 < len(clause) else None
            if following is not None and piece.means(*_BEFORE_A_RATING):
                continue
            if piece.rung is not None and following is not None:
                if piece.rung != following:
                    raise Invalid(
                        f"{piece.text.title()} is {piece.rung:+} on the ladder, not {following:+}.",
                        "Type one or the other.",
                    )
            elif (rating := piece.number if has_numbers else piece.rung) is not None:
                parts += [name, rating] if name else [rating]
                name = []
            elif name or not piece.means("at", "in", "and", "&") or not parts:
                name.append(piece)
        parts += [name] if name else []
    return parts


def _paired(parts: list[int | list[_Piece]]) -> Iterator[tuple[list[list[_Piece]], int]]:
    """Yields each rating with its names: those after it if the group begins with a rating, and else those before."""
    runs = [list(run) for _, run in groupby(parts, lambda part: isinstance(part, int))]
    is_rating_first = bool(parts) and isinstance(parts[0], int)
    for at in range(0, len(runs), 2):
        pair = [part for run in runs[at : at + 2] for part in run]
        ratings = [part for part in pair if isinstance(part, int)]
        skills = [part for part in pair if not isinstance(part, int)]
        if not ratings:
            raise Invalid(f"{shown(_text(skills[0]))} has no rating.", _HINT)
        if not skills or len(ratings) > 1:
            raise Invalid(f"The rating {ratings[-1]:+} has no skill.", _HINT)
        if len(skills) > 1 and len(runs) > 2 and not is_rating_first:
            raise Ambiguous(f"{shown(_text(skills[0]))} could have the rating before it, or the one after.", _HINT)
        yield skills, ratings[0]


def _text(name: list[_Piece]) -> str:
    return " ".join(piece.text for piece in name)


def _skills(name: list[_Piece], known: Mapping[str, str]) -> list[str]:
    """Returns the skill as the table spells it, or several if each word is one."""
    text = values.name(_text(name), "A skill's name")
    if spelling(text) in known:
        return [known[spelling(text)]]
    if any(piece.is_literal for piece in name):
        return [text]
    if text.lower() in _OPTIONS:
        raise BareOption(f"--{text.lower()}")
    each = [known.get(spelling(piece.text)) for piece in name if not piece.means("and", "&")]
    if each and all(each):
        return list(filter(None, each))
    begun = [skill for key, skill in known.items() if key.startswith(text)]
    near = [skill for key, skill in known.items() if is_slip(spelling(text), key)]
    # A real word is a skill of the table's own, as Art and Flight may be.
    if (begun or near) and not is_everyday(text.lower()):
        if len(begun) == 1:
            return begun
        if begun or not frequency(text.lower()):
            meant = None if begun else near[0]
            hint = f"Did you mean {names(begun or near, 'or')}? For a new one, put it in quotes."
            raise Unknown(f"{shown(text)} is on no sheet, and not one of the rules' own.", hint, text, meant)
    return [titled(text)]
