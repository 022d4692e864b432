"""The story: sessions, scenes and beats, before any level of detail or format is chosen."""

from dataclasses import dataclass, field
from typing import NamedTuple

from projections.phrases import Phrase, Span, stop, text_of


class Fact(NamedTuple):
    """What happened, for a beat in which nobody typed a word. `noun` is counted when facts repeat."""

    subject: str
    verb: str
    noun: str = ""


@dataclass(slots=True)
class Beat:
    paragraphs: list[list[Span | str]] = field(default_factory=list)
    asides: list[Phrase] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    moves: list[tuple[int, Phrase]] = field(default_factory=list)
    # Narration and the like, which a roll or a card play around it may take in.
    loose: bool = True
    _flowing: bool = False

    def tell(self, words: str, lead: Span | None = None) -> None:
        if words:
            self.write([lead, " ", words] if lead else [words])

    def write(self, phrase: Phrase) -> None:
        """Go on with the current paragraph."""
        if self._flowing:
            paragraph = self.paragraphs[-1]
            paragraph += [f"{stop(text_of(paragraph[-1]))} ", *phrase]
        else:
            self.paragraphs.append(list(phrase))
        self._flowing = True

    def take_in(self, other: "Beat") -> None:
        self.paragraphs += other.paragraphs
        self.asides += other.asides
        self.facts += other.facts
        self.moves += other.moves
        self._flowing &= not other.paragraphs


@dataclass(slots=True)
class Scene:
    title: str | None = None
    aspects: list[str] = field(default_factory=list)
    beats: list[Beat] = field(default_factory=list)

    def begin(self, *, loose: bool = True) -> Beat:
        self.beats.append(Beat(loose=loose))
        return self.beats[-1]

    def resume(self, beat: Beat) -> bool:
        """Take in what was told since the beat's last move, so that words stay in order. True if it is now last."""
        place = next(place for place in reversed(range(len(self.beats))) if self.beats[place] is beat) + 1
        while place < len(self.beats) and self.beats[place].loose:
            beat.take_in(self.beats.pop(place))
        return place == len(self.beats)


@dataclass(slots=True)
class Session:
    heading: str = ""
    byline: str = ""
    scenes: list[Scene] = field(default_factory=lambda: [Scene()])
    standing: list[Phrase] = field(default_factory=list)


@dataclass(slots=True)
class Member:
    name: str
    npc: bool
    player: str | None
    aspects: list[str]
    formerly: list[str] = field(default_factory=list)
    retired: bool = False


@dataclass(slots=True)
class Story:
    title: str
    cast: list[Member]
    sessions: list[Session]
