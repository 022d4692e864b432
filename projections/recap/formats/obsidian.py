"""The recap as linked notes: one for each session and each entry, and an index."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from events.store.index import block_of
from events.store.record import checksum
from events.types.base import EntryId
from projections.memory.index import bases_of
from projections.prose.detail import Detail
from projections.prose.voice import Voice
from projections.recap.formats.dossiers import Dossiers, entries_of
from projections.recap.formats.file_names import safe_name
from projections.recap.meetings import Meetings
from projections.recap.model import WARNING, Chapter
from projections.recap.story import excerpt
from projections.table.notebook import Entry
from projections.table.secrets import secrets_of, unveiled
from projections.table.state import Table
from projections.text.blocks import Block, Passage, block, blocks_of
from projections.text.capitals import titled
from projections.text.phrases import Phrase, Span, joined
from projections.timeline.sessions import Stretch

_HEADINGS = {
    "pc": "PCs",
    "npc": "NPCs",
    "place": "Places",
    "item": "Items",
    "thread": "Threads",
    "clock": "Clocks",
    "scene": "Staged scenes",
}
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


class Told(NamedTuple):
    """What the other notes need of a session's, so that one which has not changed need not be told again."""

    heading: str
    date: str
    named: list[EntryId]  # by its moves
    met: list[EntryId]


class Note(NamedTuple):
    subject: Subject
    properties: dict[str, str | list[str] | None]  # None for one that it must not have
    blocks: Sequence[Block]

    @property
    def links(self) -> list[int]:
        """The ids of the subjects that it links to."""
        return _linked(passage for each in self.blocks for passage in each.passages)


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


class Wiki:
    """The sessions asked for, those that are `present` in their own styles, and every entry as it is today."""

    def __init__(self, asked: Stretch, style: Style, present: Mapping[Subject, Style]) -> None:
        self._today = today = asked.today
        self._campaign = replace(asked, first=1, until=None)
        self._sessions = [_session(number, today) for number in today.sessions]
        self._styles: dict[Subject, Style] = {}
        for session in self._sessions:
            if session.move >= asked.first and (asked.until is None or session.move < asked.until):
                self._styles[session] = style
            elif session in present:
                self._styles[session] = present[session]
        self._dossiers = Dossiers(style.voice, self._campaign)
        self._warning = [WARNING] if asked.viewer.is_gm else []
        self._entries = list(map(_entry, self._dossiers.entries.values()))
        self.subjects = [_INDEX, *self._styles, *self._entries]
        self.told: dict[Subject, Told] = {}

    def sources(self) -> dict[Subject, str]:
        """Returns a checksum of all that each session's note is told from, apart from where its links lead.

        That is every move up to the end of the next session that has a note, whose heading is in its footer.
        """
        timeline, today = self._campaign.timeline, self._today
        slot_of = timeline.ancestry.slot_of
        moves_up_to = list(accumulate(bases_of(timeline), lambda before, basis: checksum(before + basis)))
        ends = dict(zip(self._sessions, [*(slot_of(each.move) for each in self._sessions[1:]), None], strict=True))
        # The GM's recap tells a secret differently once it is revealed, or has lapsed.
        fates = [(slot_of(move) or move, "revealed") for move in secrets_of(today).revealed.as_dict()]
        fates = sorted(fates + [(slot_of(move) or move, "lapsed") for move in unveiled(today).lapsed])
        sources = {}
        for _, session, after in _with_neighbours(list(self._styles)):
            end = ends[after or session] or timeline.head
            earlier_fates = fates[: bisect_right(fates, end, key=lambda fate: fate[0])]
            noted = [each.id for each in self._styles if each.id > session.id]  # earlier sessions have higher ids
            parts = self._styles[session], noted, after, ends[session], moves_up_to[block_of(end)], earlier_fates
            sources[session] = checksum(ascii(parts))
        return sources

    def notes(self, kept: Mapping[Subject, Told]) -> dict[Subject, Note]:
        """Returns every note but those of the sessions that are `kept` as they are."""
        chapters = self._tell(kept)
        sessions = (
            self._session_note(session, chapters[session], before, after)
            for before, session, after in _with_neighbours(list(self._styles))
            if session in chapters
        )
        return {note.subject: note for note in (self._index(), *sessions, *self._entry_notes())}

    def _tell(self, kept: Mapping[Subject, Told]) -> dict[Subject, Chapter]:
        """Tells each run of sessions that share a style in one pass, and fills in `told`."""
        chapters: dict[Subject, Chapter] = {}
        following = {session: after.move for session, after in pairwise(self._sessions)}
        met: set[EntryId] = set()
        unread = Meetings(self._campaign, 1)  # up to the end of the latest session that has no note

        def was_met(npc: EntryId) -> bool:
            return npc in met or unread.has_met(npc)

        for (style, is_kept), run in groupby(self._sessions, lambda each: (self._styles.get(each), each in kept)):
            sessions = list(run)
            if style is None:
                unread = Meetings(self._campaign, following.get(sessions[-1], 1))
                continue
            if not is_kept:
                stretch = replace(self._campaign, first=sessions[0].move, until=following.get(sessions[-1]))
                chapters |= zip(sessions, excerpt(stretch, style.detail, style.voice, was_met), strict=True)
            for session in sessions:
                self.told[session] = kept[session] if is_kept else _told(chapters[session])
                met.update(self.told[session].met)
        return chapters

    def _link(self, session: Subject) -> Phrase:
        return [Span("name", self.told[session].heading, session.id)]

    def _index(self) -> Note:
        blocks = [block("title", [titled(self._today.title)]), *self._warning]
        blocks += blocks_of("part", "Sessions", map(self._link, self.told))
        for kind, title in _HEADINGS.items():
            entries = (each for each in self._dossiers.entries.values() if each.kind == kind)
            blocks += blocks_of("part", title, map(self._dossiers.line, entries))
        return _note(_INDEX, blocks, [list(self.told.values())[-1].date])

    def _session_note(self, session: Subject, chapter: Chapter, before: Subject | None, after: Subject | None) -> Note:
        heading, *blocks = chapter.blocks
        near = [[lead, *self._link(each)] for lead, each in (("Before: ", before), ("Next: ", after)) if each]
        footer = [block("paragraph", joined(" · ", near))] if near else []
        blocks = [heading._replace(kind="title"), *self._warning, *blocks, *footer]
        detail, emphasis = self._styles[session]
        return _note(session, blocks, [chapter.date, detail != "rolls" and detail, emphasis])

    def _entry_notes(self) -> Iterator[Note]:
        dossiers = self._dossiers
        appearances: dict[EntryId, list[Phrase]] = {}
        for session, told in self.told.items():
            link = self._link(session)
            for id in told.named:
                appearances.setdefault(id, []).append(link)
        for subject, (id, entry) in zip(self._entries, dossiers.entries.items(), strict=True):
            blocks = [block("title", [entry.name]), *self._warning, *dossiers.blocks(entry)]
            blocks += blocks_of("part", "Sessions", appearances.get(id, []))
            aliases = [*entry.names[1:], *([entry.name] if entry.name != subject.names[0] else [])]
            yield _note(subject, blocks, [dossiers.dates.get(id), aliases, entry.status, dossiers.is_secret(id)])


def _note(subject: Subject, blocks: Sequence[Block], values: Sequence[object]) -> Note:
    """`values` are its properties after `kind`."""
    written = (each if isinstance(each, list) else str(each).lower() if each else None for each in values)
    return Note(subject, dict(zip(PROPERTIES[subject.kind], (subject.kind, *written), strict=True)), blocks)


def _told(chapter: Chapter) -> Told:
    # "Where things stand" belongs to no move, and would repeat the entries.
    of_moves = (passage for each in chapter.blocks for passage in each.passages if passage.move)
    return Told(chapter.heading, str(chapter.date), _linked(of_moves), chapter.met)


def _linked(passages: Iterable[Passage]) -> list[int]:
    return sorted({part.entry for passage in passages for part in passage.phrase if not isinstance(part, str)})


def _with_neighbours(sessions: list[Subject]) -> Iterator[tuple[Subject | None, Subject, Subject | None]]:
    return zip([None, *sessions], sessions, [*sessions[1:], None], strict=False)
