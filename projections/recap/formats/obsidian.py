"""The recap as linked notes: one for each session and each entry, and an index."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from events.types.base import EntryId
from projections.prose.detail import Detail
from projections.prose.voice import Voice
from projections.recap.formats.dossiers import Dossiers, entries_of
from projections.recap.formats.file_names import safe_name
from projections.recap.formats.wikilinks import Linked
from projections.recap.model import WARNING, Chapter
from projections.recap.story import gather
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.text.blocks import Block, block, blocks_of, pictures_of
from projections.text.phrases import Phrase, Span, joined
from projections.timeline.sessions import Stretch

_HEADINGS = {"pc": "PCs", "npc": "NPCs", "place": "Places", "item": "Items", "thread": "Threads", "clock": "Clocks"}
FOLDERS = {"session": "Sessions", **_HEADINGS}
# Those that are fatelog's in each kind of note, in their order.
PROPERTIES = {
    "index": ("kind", "date"),
    "session": ("kind", "date", "detail", "emphasis"),
    **dict.fromkeys(_HEADINGS, ("kind", "date", "aliases", "status", "secret")),
}


class Subject(NamedTuple):
    """What a note is about."""

    kind: str
    id: int  # by which spans link to it: an entry's own, and below 0 for the others
    move: int  # that made it
    names: tuple[str, ...]  # for its file: the one that it should have, and those that it may have had

    @property
    def sort(self) -> str:
        return sort_of(self.kind)


def sort_of(kind: str) -> str:
    """Returns one word for both kinds of character, since an NPC can become a PC."""
    return "character" if kind in ("pc", "npc") else kind


def name_for(kind: str, title: str) -> str:
    """Returns the name for the file of a note with that heading."""
    return "Index" if kind == "index" else title.partition(":")[0] if kind == "session" else safe_name(title)


_INDEX = Subject("index", -1, 1, ("Index",))


def subjects_of(today: Table) -> list[Subject]:
    sessions = (_session(number, today) for number in today.sessions)
    return [_INDEX, *sessions, *map(_entry, entries_of(today).values())]


def _session(number: int, today: Table) -> Subject:
    return Subject("session", -2 - number, today.sessions[number], (f"Session {number}",))


def _entry(entry: Entry) -> Subject:
    return Subject(entry.kind, entry.id, entry.id, tuple(map(safe_name, (entry.name, *entry.formerly[::-1]))))


class Note(NamedTuple):
    subject: Subject
    properties: dict[str, str | list[str] | None]  # None for one that it must not have
    text: Callable[[PurePosixPath], str]  # for a file in that folder


class Style(NamedTuple):
    """The options that a session is told with. Its note's properties hold those that are not the default."""

    detail: Detail
    emphasis: bool

    @classmethod
    def of(cls, properties: Mapping[str, object]) -> "Style":
        detail = properties.get("detail")
        known: Detail = "full" if detail == "full" else "story" if detail == "story" else "rolls"
        return cls(known, properties.get("emphasis") == "true")

    @property
    def voice(self) -> Voice:
        return Voice(emphasis=self.emphasis, links=True)


# A note before its links are known: its subject, its blocks, and its properties after `kind`.
_Draft = tuple[Subject, Sequence[Block], Sequence[object]]


class Wiki:
    """The sessions asked for, those that are `present` in their own styles, and every entry as it is today."""

    def __init__(self, asked: Stretch, style: Style, present: Mapping[Subject, Style]) -> None:
        self._today = today = asked.today
        self._styles: dict[int, Style] = {}
        for number, start in today.sessions.items():
            if start >= asked.first and (asked.until is None or start < asked.until):
                self._styles[number] = style
            elif (session := _session(number, today)) in present:
                self._styles[number] = present[session]
        campaign = replace(asked, first=1, until=None)
        self._dossiers = Dossiers(voice := style.voice, today)
        self._story = gather(campaign, style.detail, voice, self._dossiers.watch, has_cast=False)
        others = set(self._styles.values()) - {style}
        stories = {each: gather(campaign, each.detail, each.voice, has_cast=False) for each in others}
        self._chapters = [
            stories.get(self._styles[chapter.number], self._story).chapters[place]
            for place, chapter in enumerate(self._story.chapters)
            if chapter.number in self._styles
        ]
        self._warning = [WARNING] if self._story.has_secrets else []
        self._drafts = [self._index(), *self._sessions(), *self._entries()]
        self.subjects = [subject for subject, _, _ in self._drafts]
        self.pictures = pictures_of(each for _, blocks, _ in self._drafts for each in blocks)

    def notes(self, paths: Mapping[Subject, PurePosixPath], pictures: Mapping[str, PurePosixPath]) -> Iterator[Note]:
        files = {subject.id: path for subject, path in paths.items()}
        dialect = cache(lambda folder: Linked(files, pictures, folder))

        def text(blocks: Sequence[Block]) -> Callable[[PurePosixPath], str]:
            return lambda folder: "\n\n".join(map(dialect(folder).block, blocks))

        for subject, blocks, values in self._drafts:
            written = (each if isinstance(each, list) else str(each).lower() if each else None for each in values)
            yield Note(
                subject, dict(zip(PROPERTIES[subject.kind], (subject.kind, *written), strict=True)), text(blocks)
            )

    def _link(self, chapter: Chapter) -> Phrase:
        return [Span("name", chapter.heading, _session(chapter.number, self._today).id)]

    def _index(self) -> _Draft:
        blocks = [block("title", [self._story.title]), *self._warning]
        blocks += blocks_of("part", "Sessions", map(self._link, self._chapters))
        for kind, title in _HEADINGS.items():
            entries = (each for each in self._dossiers.entries.values() if each.kind == kind)
            blocks += blocks_of("part", title, map(self._dossiers.line, entries))
        return _INDEX, blocks, [self._chapters[-1].date]

    def _sessions(self) -> Iterator[_Draft]:
        for place, chapter in enumerate(self._chapters):
            heading, *blocks = chapter.blocks
            near = [("Before: ", each) for each in self._chapters[max(0, place - 1) : place]]
            near += [("Next: ", each) for each in self._chapters[place + 1 : place + 2]]
            footer = [block("paragraph", joined(" · ", ([lead, *self._link(each)] for lead, each in near)))]
            blocks = [heading._replace(kind="title"), *self._warning, *blocks, *(footer if near else [])]
            detail, emphasis = self._styles[chapter.number]
            yield _session(chapter.number, self._today), blocks, [chapter.date, detail != "rolls" and detail, emphasis]

    def _entries(self) -> Iterator[_Draft]:
        dossiers = self._dossiers
        appearances: dict[EntryId, list[Phrase]] = {}
        for chapter in self._chapters:
            for id in _named_in(chapter):
                appearances.setdefault(id, []).append(self._link(chapter))
        for id, entry in dossiers.entries.items():
            blocks = [block("title", [entry.name]), *self._warning, *dossiers.blocks(entry)]
            blocks += blocks_of("part", "Sessions", appearances.get(id, []))
            aliases = [*entry.names[1:], *([entry.name] if entry.name != safe_name(entry.name) else [])]
            yield _entry(entry), blocks, [dossiers.dates.get(id), aliases, entry.status, dossiers.is_secret(id)]


def _named_in(chapter: Chapter) -> set[EntryId]:
    """Returns the entries that the chapter's moves name. "Where things stand" would repeat them, and is left out."""
    passages = (passage for each in chapter.blocks for passage in each.passages if passage.move)
    return {part.entry for passage in passages for part in passage.phrase if not isinstance(part, str)}
