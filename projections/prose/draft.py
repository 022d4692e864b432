"""One session while it is being told, and how it is laid out: the table's words in paragraphs, the rest in asides."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from events.types.base import EntryId
from events.types.formatting import Bullet
from projections.prose.detail import Detail
from projections.text.blocks import Block, Kind, Passage
from projections.text.capitals import ended
from projections.text.phrases import Phrase, plain, spelled

NARRATION, LIST, PICTURE = "narration", "list", "picture"
# In characters. A long passage is a paragraph as its writer made it, and stays one.
_LONG_PASSAGE, _LONG_PARAGRAPH = 280, 600
_KINDS: dict[Hashable, Kind] = {LIST: "list", PICTURE: "picture"}
_MOST_BARE_RESULTS = 6  # in one paragraph


@dataclass(slots=True)
class Beat:
    """A scene's title, or a paragraph and the bookkeeping behind it. An empty passage keeps a place for a later one."""

    run: Hashable = None  # what it tells: narration, a list, one roll or one Problem. More of the same runs on in it
    is_title: bool = False
    secret: bool = False
    size: int = 0  # of the table's own words in it
    passages: list[Passage] = field(default_factory=list)
    asides: list[Passage] = field(default_factory=list)
    accounts: list[Passage] = field(default_factory=list)
    portraits: list[Passage] = field(default_factory=list)  # of those who enter in it


class Draft:
    """Passages only ever go at its end, so they stay in the order typed."""

    def __init__(self) -> None:
        self.last = self._public = Beat()
        self.beats = [self.last]
        self.met: list[EntryId] = []  # whom it introduces

    def scene(self, title: Phrase, move: int) -> None:
        self.beats.append(Beat(is_title=True, passages=[Passage(title, move)]))
        self._public = self._add(Beat())

    def runs_on(self, run: Hashable, words: str = "") -> bool:
        """True if those words would join the last paragraph."""
        last = self.last
        if run is None or last.run != run:
            return False
        return run == LIST or not (last.size and words) or last.size + _weight(words) < _LONG_PARAGRAPH

    def paragraph(self, run: Hashable, words: str = "") -> Beat:
        """Returns the beat in which those words are to be told."""
        beat = self.last
        if not self.runs_on(run, words):
            beat = self._public = self._add(Beat()) if beat.passages else beat
            beat.run = run
        if words:
            beat.size += _weight(words)
        return beat

    def write(
        self, phrase: Phrase, move: int, words: str, run: Hashable = NARRATION, bullet: Bullet | None = None
    ) -> None:
        """Adds a phrase that holds those of the table's words. With a `bullet`, it is an item of a list."""
        if phrase:
            self.paragraph(LIST if bullet else run, words).passages.append(Passage(phrase, move, bullet))

    def write_secret(self, phrase: Phrase, move: int) -> None:
        self._add(Beat(secret=True, size=1, passages=[Passage(phrase, move)]))

    def show(self, picture: Passage, *, secret: bool = False) -> None:
        self._add(Beat(PICTURE, secret=secret, size=1, passages=[picture]))

    def portray(self, portrait: Passage) -> None:
        """Shows a portrait with the paragraph that the next aside would follow."""
        self._public.portraits.append(portrait)

    def aside(self, phrase: Phrase, move: int) -> None:
        """Adds to the aside of the scene's latest paragraph or, before it has one, of its first."""
        if phrase:
            self._public.asides.append(Passage(phrase, move))

    def _add(self, beat: Beat) -> Beat:
        self.beats.append(beat)
        self.last = beat
        return beat


def _weight(words: str) -> int:
    return _LONG_PARAGRAPH if len(words) > _LONG_PASSAGE or "\n" in words else len(words)


def laid_out(beats: Iterable[Beat], detail: Detail) -> Iterator[Block]:
    accounts: list[Passage] = []
    for beat in settled(beats):
        if beat.is_title and accounts:
            yield Block("accounts", accounts)
            accounts = []
        if beat.portraits:
            yield from (Block("portrait", [each]) for each in beat.portraits)
        if beat.passages:
            yield Block("scene" if beat.is_title else _KINDS.get(beat.run, "paragraph"), beat.passages, beat.secret)
        if beat.asides and detail == "rolls":
            yield Block("aside", beat.asides)
        # The `full` detail lists its moves only where an aside would be, so that a conversation is not cut up.
        accounts += beat.accounts
        if beat.asides and accounts:
            yield Block("accounts", accounts)
            accounts = []
    if accounts:
        yield Block("accounts", accounts)


def settled(beats: Iterable[Beat]) -> Iterator[Beat]:
    """Yields the beats as they are read. Each has a passage, unless the session opens with bookkeeping alone."""
    scene: list[Beat] = []
    for beat in beats:
        if beat.is_title:
            yield from _scene(scene)
            scene = []
        scene.append(beat)
    yield from _scene(scene)


def _scene(beats: list[Beat]) -> list[Beat]:
    title = [beats.pop(0)] if beats and beats[0].is_title else []
    told: list[Beat] = []
    waiting = Beat()
    for beat in beats:
        beat.passages = [each for each in beat.passages if each.phrase or each.picture]
        beat.asides = [each for each in beat.asides if each.phrase]
        last = told[-1] if told else None
        if last and not beat.size and not last.size and len(last.passages) < _MOST_BARE_RESULTS:
            _absorb(last, beat)
        elif not beat.passages:
            _absorb(waiting, beat)
        elif beat.secret or beat.run == PICTURE:
            told.append(beat)
        else:
            beat.asides[:0], beat.accounts[:0], beat.portraits[:0] = waiting.asides, waiting.accounts, waiting.portraits
            waiting = Beat()
            told.append(beat)
    for beat in told:
        beat.passages = beat.passages if beat.size else _counted(beat.passages)
    if not told and title:
        # A heading needs something under it, so the title is all the story that this scene has.
        phrase, move, *_ = title.pop().passages[0]
        told = [Beat(size=1, passages=[Passage(ended(phrase), move)])]
    if not told:
        return [waiting]
    _absorb(told[-1], waiting)
    return title + told


def _absorb(beat: Beat, other: Beat) -> None:
    beat.passages += other.passages
    beat.asides += other.asides
    beat.accounts += other.accounts
    beat.portraits += other.portraits


def _counted(results: list[Passage]) -> list[Passage]:
    """Returns the results, with one that comes several times in a row told once."""
    counted: list[Passage] = []
    told: set[str] = set()
    for text, same in groupby(results, lambda each: plain(each.phrase)):
        (phrase, move, *_), *more = same
        if more:
            phrase = [*phrase[:-1], f" {spelled(len(more) + 1)} times." if len(more) > 1 else " twice."]
        elif text in told:
            phrase = [*phrase[:-1], " again."]
        told.add(text)
        counted.append(Passage(phrase, move))
    return counted
