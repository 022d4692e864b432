"""One session while it is being told, and how it is laid out: the table's words in paragraphs, the rest in asides."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from events.types.base import EntryId
from events.types.formatting import Bullet
from projections.prose.detail import Detail
from projections.prose.glosses import Gloss, aside_of
from projections.text.blocks import Block, Kind, Passage
from projections.text.phrases import Phrase

NARRATION, LIST, PICTURE = "narration", "list", "picture"
# In characters. A long passage is a paragraph as its writer made it, and stays one.
_LONG_PASSAGE, _LONG_PARAGRAPH = 280, 600
_KINDS: dict[Hashable, Kind] = {LIST: "list", PICTURE: "picture"}
_FULL_ASIDE = 6  # glosses, after which those of moves with no words start another


@dataclass(slots=True)
class Beat:
    """A scene's title, or a paragraph and the bookkeeping behind it."""

    run: Hashable = None  # what it tells: narration, a list, one roll or one Problem. More of the same runs on in it
    is_title: bool = False
    is_continued: bool = False  # a title that only repeats the last session's
    secret: bool = False
    size: int = 0  # of the table's own words in it
    passages: list[Passage] = field(default_factory=list)
    glosses: list[Gloss] = field(default_factory=list)
    accounts: list[Passage] = field(default_factory=list)
    portraits: list[Passage] = field(default_factory=list)  # of those who enter in it


class Draft:
    """Passages only ever go at its end, so they stay in the order typed."""

    def __init__(self) -> None:
        self.last = self._public = Beat()
        self.beats = [self.last]
        self.met: list[EntryId] = []  # whom it introduces

    def scene(self, title: Phrase, move: int, *, is_continued: bool) -> None:
        self.beats.append(Beat(is_title=True, is_continued=is_continued, passages=[Passage(title, move)]))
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
            beat = self._public = self._add(Beat()) if beat.passages or len(beat.glosses) >= _FULL_ASIDE else beat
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

    def gloss(self, gloss: Gloss, move: int) -> None:
        """Adds to the aside of the scene's latest paragraph or, before it has one, of its first."""
        gloss.move = move
        self._public.glosses.append(gloss)

    def _add(self, beat: Beat) -> Beat:
        self.beats.append(beat)
        self.last = beat
        return beat


def _weight(words: str) -> int:
    return _LONG_PARAGRAPH if len(words) > _LONG_PASSAGE or "\n" in words else len(words)


def laid_out(beats: Iterable[Beat], detail: Detail) -> Iterator[Block]:
    accounts: list[Passage] = []
    for beat in settled(beats, has_asides=detail != "story"):
        if beat.is_title and accounts:
            yield Block("accounts", accounts)
            accounts = []
        if beat.portraits:
            yield from (Block("portrait", [each]) for each in beat.portraits)
        if beat.passages:
            yield Block("scene" if beat.is_title else _KINDS.get(beat.run, "paragraph"), beat.passages, beat.secret)
        if beat.glosses and detail == "rolls" and (aside := aside_of(beat.glosses)):
            yield Block("aside", aside)
        # The `full` detail lists its moves only where an aside would be, so that a conversation is not cut up.
        accounts += beat.accounts
        if beat.glosses and accounts:
            yield Block("accounts", accounts)
            accounts = []
    if accounts:
        yield Block("accounts", accounts)


def settled(beats: Iterable[Beat], *, has_asides: bool) -> Iterator[Beat]:
    """Yields the beats as they are read.

    Bookkeeping with no words of its own joins the aside before it, if that has room.
    """
    scene: list[Beat] = []
    for beat in beats:
        if beat.is_title:
            yield from _scene(scene, has_asides)
            scene = []
        scene.append(beat)
    yield from _scene(scene, has_asides)


def _scene(beats: list[Beat], has_asides: bool) -> list[Beat]:
    told: list[Beat] = []
    for beat in beats:
        last = told[-1] if told and not (told[-1].is_title or told[-1].secret or told[-1].run == PICTURE) else None
        if last and not beat.passages and len(last.glosses) + len(beat.glosses) <= _FULL_ASIDE:
            last.glosses += beat.glosses
            last.accounts += beat.accounts
            last.portraits += beat.portraits
        else:
            told.append(beat)
    if told and told[0].is_continued and not any(each.passages or (has_asides and each.glosses) for each in told[1:]):
        return told[1:]
    return told
