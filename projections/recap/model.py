"""The story as every format draws it, and the draft that it is made from."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from projections.game.naming import ended
from projections.phrases import Phrase, joined, plain, spelled, strong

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


WARNING = block("warning", [strong("For the GM only."), " This recap holds secrets and notes, and marks each one."])


def whole(story: Story, *, contents: bool = True) -> list[Block]:
    blocks = [block("title", [story.title]), *([WARNING] if story.has_secrets else [])]
    if contents and len(story.chapters) > 1:
        blocks += [block("part", ["Contents"]), block("contents", *([each.heading] for each in story.chapters))]
    blocks += blocks_of("part", "Cast", story.cast)
    for chapter in story.chapters:
        blocks += chapter.blocks
    return blocks


def laid_out(beats: Iterable[Beat], detail: Detail) -> Iterator[Block]:
    if detail == "full":
        yield from _accounted(beats)
        return
    for worded, run in groupby(beats, lambda beat: bool(beat.passages)):
        if worded:
            for beat in run:
                yield _paragraph(beat)
                if beat.asides and detail == "rolls":
                    yield Block("aside", [_aside(beat)])
        elif detail == "rolls":
            if asides := [_aside(beat) for beat in run if beat.asides]:
                yield Block("aside", asides)
        elif briefs := [beat.brief for beat in run if beat.brief]:
            yield Block("paragraph", _counted(briefs))


def _accounted(beats: Iterable[Beat]) -> Iterator[Block]:
    """Yields the blocks of the `full` detail, which lists every move.

    The lists come after dice, cards or a scene's end, so that a conversation is not cut up.
    """
    accounts: list[Passage] = []
    for beat in beats:
        if beat.kind == "scene" and accounts:
            yield Block("aside", accounts)
            accounts = []
        if beat.passages:
            yield _paragraph(beat)
        accounts += beat.accounts
        if beat.passages and beat.asides and accounts:
            yield Block("aside", accounts)
            accounts = []
    if accounts:
        yield Block("aside", accounts)


def _paragraph(beat: Beat) -> Block:
    return Block("scene" if beat.kind == "scene" else "paragraph", beat.passages, beat.secret)


def _aside(beat: Beat) -> Passage:
    first, *more = beat.asides
    return Passage(joined(" ", (each.phrase for each in beat.asides)), first.move) if more else first


def _counted(briefs: list[Passage]) -> list[Passage]:
    times = Counter(plain(each.phrase) for each in briefs)
    return [
        Passage(_repeated(phrase, times.pop(plain(phrase))), move) for phrase, move in briefs if plain(phrase) in times
    ]


def _repeated(phrase: Phrase, times: int) -> Phrase:
    return ended(phrase) if times == 1 else [*phrase, " twice." if times == 2 else f" {spelled(times)} times."]
