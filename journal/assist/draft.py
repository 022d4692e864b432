"""A refused line as something to rearrange, and the command that its first word may be a slip for."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from journal.moves.catalog import MOVES
from journal.syntax.command import Catalog, Command
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from projections.text.typos import has_extra_letter, has_wrong_letter, is_swap
from projections.text.words import SMALL_WORDS

_MOST_WORDS = 24
# Words that begin sentences, and are a key away from a command.
_NOT_SLIPS = frozenset(
    re.findall(
        r"\w+",
        "bell cell fell hell sell well yell tall till toll none nose node vote scent pace peace plate palace plane "
        "threat tread stair stars start stay scar ice mice nice rice vice dire dive die live five gave revel items "
        "places threads says tells rolls ends plays flips gives returns notes scenes strikes tables runs slip lay",
    )
)


class Draft(NamedTuple):
    """A refused line in parts that a fix can rearrange. The story's words are never touched."""

    line: Line
    head: tuple[str, ...]  # the first few words as they were typed, up to any colon
    rest: str  # all after them, verbatim
    colon: bool  # whether one stands between the two

    @classmethod
    def of(cls, line: Line) -> "Draft":
        head, end = list[str](), line.head.end
        for word in _typed_words(line)[:_MOST_WORDS]:
            head += filter(None, [line.typed(word).removesuffix(":").removesuffix("：")])
            end = word.end
            if word.colon:
                return cls(line, tuple(head), line.text[end:].strip(), line.typed(word) != ">")
        return cls(line, tuple(head), line.text[end:].strip(), False)

    def __str__(self) -> str:
        return f"{' '.join(self.head)}{':' * self.colon} {self.rest}".strip()

    @property
    def command(self) -> Command | None:
        return None if self.line.is_speech else self.line.command

    @property
    def typed(self) -> str:
        return self.line.text[self.line.head.start :]

    def saying(self, *head: str) -> "Draft":
        return self._replace(head=head)

    def changed(self, at: int, *words: str) -> "Draft":
        """Returns the draft with those words in place of one."""
        return self.saying(*self.head[:at], *words, *self.head[at + 1 :])

    def with_colon_after(self, size: int) -> "Draft":
        """Returns the line as it was typed, with its story's words beginning after that many words."""
        start = _typed_words(self.line)[size].start
        return Draft(self.line, self.head[:size], self.line.text[start:], True)


class Guess(NamedTuple):
    draft: Draft
    # Whether it is sure enough to look for a further slip if it is refused as well.
    may_have_more: bool = True


def one_of(drafts: Sequence[Draft]) -> list[Guess]:
    """Returns a guess only where no other is as good."""
    return [Guess(drafts[0])] if len(drafts) == 1 else []


def slip_for(typed: str, catalog: Catalog) -> str | None:
    """Returns the one command that the word is a key away from, or begins. It is strict, since a fix gets played."""
    word = typed.lower()
    if not 3 <= len(word) <= 12 or word in SMALL_WORDS or word in _NOT_SLIPS:
        return None
    every = catalog.names
    tests: list[Callable[[str], bool]] = [
        lambda name: is_swap(word, name) or has_extra_letter(word, name),
        lambda name: name.startswith(word),
        lambda name: has_extra_letter(name, word),
        lambda name: len(word) > 3 and has_wrong_letter(word, name),
    ]
    found = next((hits for test in tests if (hits := list(filter(test, every)))), [])
    # Of `rol` and the like, a move is likelier than a view.
    found = [name for name in found if name in MOVES] or found
    return found[0] if len(found) == 1 else None


def _typed_words(line: Line) -> list[Word]:
    words = [line.head, *line.words, *(_typed_words(line.held) if line.held else ())]
    return [word for word in words if word.end > word.start]
