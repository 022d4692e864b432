"""The notes and secrets that the table has not been shown, grouped by what they are about."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from events.types import cast
from projections.memory.columns import HIDDEN, phrase_from
from projections.memory.index import Index
from projections.table.notebook import Entry
from projections.table.secrets import MAKERS, Pending, Unveiled, secrets_of, unveiled
from projections.table.wording import sentence
from projections.text.phrases import Phrase, joined
from projections.timeline.sessions import Stretch

NOTES = "Notes and others"


class Unrevealed(NamedTuple):
    move: int
    phrase: Phrase  # with today's names and values
    about: Entry | None
    scene: str  # the title of the scene that it is about, if that has started
    is_recent: bool

    @property
    def reveal(self) -> str:
        """The line that reveals it."""
        return f"reveal {self.move}"

    @property
    def subject(self) -> str | None:
        return self.about.name if self.about else self.scene or None

    def waits(self, known: Unveiled) -> bool:
        """True if it belongs to a secret entry, and so cannot be revealed before that."""
        return self.about is not None and self.about.id in known.entries and self.about.id != self.move

    @property
    def is_for_tonight(self) -> bool:
        if self.about and (self.about.kind == "scene" or not self.about.is_present):
            return self.about.is_present
        return self.is_recent


class Group(NamedTuple):
    title: str
    entry: Entry | None
    secrets: list[Unrevealed]


def unrevealed(campaign: Stretch) -> Iterator[Unrevealed]:
    """Yields the moves that `reveal M` could show and the GM is not done with, the latest first.

    The stretch must be the GM's. A move is recent if it was made since the latest session began, or just before that,
    once the one before had ended.
    """
    known, index = unveiled(campaign.today), Index(campaign, HIDDEN)
    secrets, lapsed = secrets_of(campaign.today), set(known.lapsed)
    latest, *before = list(campaign.today.sessions)[:-3:-1]
    for block in reversed(index.blocks):
        for move, is_note, words, session, was_open in filter(None, reversed(index.rows(block, HIDDEN))):
            if move in secrets.revealed or move in secrets.done:
                continue
            is_recent = (
                session not in campaign.today.sessions or session == latest or (session in before and not was_open)
            )
            if is_note:
                yield Unrevealed(move, phrase_from(words), None, "", is_recent)
            elif (pending := secrets.pending.get(move)) and _can_be_shown(pending, known, bool(words), move in lapsed):
                phrase = joined(" ", [_as_of_today(pending, known), phrase_from(words)])
                yield Unrevealed(move, phrase, *_subject_of(pending, known), is_recent)


def grouped(secrets: Iterable[Unrevealed]) -> list[Group]:
    """Returns the staged scenes, then the other subjects in the order of their secrets, then the notes."""
    groups: dict[object, Group] = {}
    for each in secrets:
        key = each.about.id if each.about else each.scene
        groups.setdefault(key, Group(each.subject or NOTES, each.about, [])).secrets.append(each)
    return sorted(groups.values(), key=_rank)


def _rank(group: Group) -> int:
    if group.entry:
        return 0 if group.entry.kind == "scene" else 1
    return 1 if group.secrets[0].scene else 2


def _can_be_shown(pending: Pending, known: Unveiled, has_words: bool, is_lapsed: bool) -> bool:
    ask = pending.ask
    if isinstance(ask, MAKERS):
        entry = known.table.entry(ask.who)
        return entry.is_present or entry.status == "resolved"
    if isinstance(ask, cast.AspectAdded):
        return any(aspect.id in known.aspects for aspect in ask.aspects)
    return not is_lapsed and (has_words or not ask.needs_text)


def _subject_of(pending: Pending, known: Unveiled) -> tuple[Entry | None, str]:
    ask, table = pending.ask, known.table
    if isinstance(ask, MAKERS) or len(pending.about) == 1:
        return table.entry(ask.who if isinstance(ask, MAKERS) else pending.about[0]), ""
    is_of_the_scene = isinstance(ask, cast.AspectAdded | cast.InvokesAdded) and ask.who is None
    return None, table.scene.title if is_of_the_scene and table.scene else pending.staged_for


def _as_of_today(pending: Pending, known: Unveiled) -> Phrase:
    ask = pending.ask
    if isinstance(ask, cast.CharacterJoined):
        ask = ask.model_copy(update={"name": known.table.name(ask.who)})
    elif isinstance(ask, cast.AspectAdded):
        ask = ask.with_aspects([aspect for aspect in ask.aspects if aspect.id in known.aspects])
    return sentence(ask, known.table)
