"""A refused line, taken apart only as far as mending it needs. The story's words are never touched."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from journal.commands.catalog import CATALOG
from journal.syntax.command import Command
from journal.syntax.parser import find

_WORD = re.compile(r'["“„][^"“”]{0,200}["“”]\S*|\S+')
_MOST_WORDS = 24


class Sketch(NamedTuple):
    head: tuple[str, ...]  # the first few words, up to any colon
    rest: str  # all after them, verbatim
    colon: bool  # whether one stands between the two
    typed: str  # the line as it first was

    @classmethod
    def of(cls, line: str) -> "Sketch":
        line = line.strip().removeprefix("fatelog ")
        head: list[str] = []
        for word in _WORD.finditer(line):
            if len(head) == _MOST_WORDS:
                return cls(tuple(head), line[word.start() :], False, line)
            head += filter(None, [word[0].removesuffix(":")])
            if word[0].endswith(":"):
                return cls(tuple(head), line[word.end() :].strip(), True, line)
        return cls(tuple(head), "", False, line)

    def __str__(self) -> str:
        return f"{' '.join(self.head)}{':' * self.colon} {self.rest}".strip()

    @property
    def command(self) -> Command | None:
        return find(self.head[0].partition(":")[0], CATALOG) if self.head else None

    def saying(self, *head: str) -> "Sketch":
        return self._replace(head=head)

    def changed(self, at: int, *words: str) -> "Sketch":
        """With those words in place of one."""
        return self.saying(*self.head[:at], *words, *self.head[at + 1 :])

    def with_colon_after(self, size: int) -> "Sketch":
        """The spacing of the words after it is taken from the line, where the head still ends as it did."""
        story = str(self._replace(head=self.head[size:]))
        spaced = re.search(r"\s+".join(map(re.escape, story.split()[:_MOST_WORDS])), self.typed)
        return Sketch(self.head[:size], self.typed[spaced.start() :] if spaced else story, True, self.typed)


class Guess(NamedTuple):
    sketch: Sketch
    # Whether it is sure enough to look for a further slip if it is refused as well.
    may_have_more: bool = True


def one_of(sketches: Sequence[Sketch]) -> list[Guess]:
    """A guess only where no other is as good."""
    return [Guess(sketches[0])] if len(sketches) == 1 else []
