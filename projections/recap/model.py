"""The story as every format draws it, and the draft that it is made from."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from projections.phrases import Phrase

Detail = Literal["story", "rolls", "full"]
Kind = Literal["title", "warning", "contents", "part", "scene", "paragraph", "list", "aside"]


class Passage(NamedTuple):
    """What is told of one move. Move 0 is for what belongs to none, such as an entry in the cast list."""

    phrase: Phrase
    move: int = 0


class Block(NamedTuple):
    """A heading, a paragraph, a list or an aside. Only a paragraph's passages run on in one line."""

    kind: Kind
    passages: Sequence[Passage]
    secret: bool = False


class Chapter(NamedTuple):
    """One session of the story."""

    number: int
    heading: str
    date: datetime.date
    blocks: list[Block]


class Story(NamedTuple):
    title: str
    has_secrets: bool
    cast: list[Phrase]
    chapters: list[Chapter]


def block(kind: Kind, *lines: Phrase) -> Block:
    return Block(kind, [Passage(line) for line in lines])


def blocks_of(kind: Kind, heading: str, lines: Iterable[Phrase]) -> list[Block]:
    """Returns the blocks of a list under its heading, or none if the list is empty."""
    listed = block("list", *lines)
    return [block(kind, [heading]), listed] if listed.passages else []


@dataclass(slots=True)
class Beat:
    """Moves that are told in one paragraph, and the dice or cards behind them."""

    kind: Literal["scene", "setting", "paragraph"] = "paragraph"
    secret: bool = False
    passages: list[Passage] = field(default_factory=list)
    asides: list[Passage] = field(default_factory=list)
    # What the `story` detail says if nobody typed a word. It has no full stop, since repeats are counted.
    brief: Passage | None = None
    accounts: list[Passage] = field(default_factory=list)


class Draft:
    """The beats of one session. Passages only ever go at its end, so they stay in the order typed."""

    def __init__(self) -> None:
        self.beats = [Beat()]

    @property
    def last(self) -> Beat:
        return self.beats[-1]

    def add(self, beat: Beat) -> Beat:
        self.beats.append(beat)
        return beat

    def write(self, phrase: Phrase, move: int, *, secret: bool = False) -> Beat:
        """Begins a paragraph and returns it. With an empty phrase, it has no passage yet."""
        return self.add(Beat("paragraph", secret, [Passage(phrase, move)] if phrase else []))

    def resume(self, beat: Beat | None) -> Beat:
        """Returns that beat if nothing has been told since, or else a new one."""
        return self.last if beat is self.last else self.add(Beat())
