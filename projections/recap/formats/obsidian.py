"""The recap as linked notes in Obsidian's Markdown: one for each session and each entry, and an index."""

import datetime
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

from events.text import printable, safe_json, spelling
from events.types.base import EntryId
from projections.phrases import Phrase, Span, joined
from projections.recap.formats.dossiers import Dossiers
from projections.recap.formats.markdown import Markdown, backslashed
from projections.recap.model import WARNING, Block, Chapter, Detail, Story, block, blocks_of
from projections.recap.prose import Voice
from projections.recap.story import gather
from projections.timeline.sessions import Stretch

INDEX = "Index"
_HEADINGS = {"pc": "PCs", "npc": "NPCs", "place": "Places", "item": "Items", "thread": "Threads", "clock": "Clocks"}
# Comments, highlights, tags and block ids.
_OWN_MARKUP = re.compile(r"[%=#^]")
_MAY_BE_MARKUP = re.compile(r"[^A-Za-z0-9 ,.+()'−—“”-]|www")
# What Windows refuses, what ends an Obsidian link, and what could be read as markup inside one.
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*#^\[\]%=$`~]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?:\.|$)", re.IGNORECASE)
_MOST_BYTES = 100


class Note(NamedTuple):
    name: str  # of its file, without .md
    properties: str  # lines of YAML
    body: str


class Style(NamedTuple):
    """The options that a session is told with. Its note's properties hold those that are not the default."""

    detail: Detail
    emphasis: bool

    @classmethod
    def of(cls, note: str) -> "Style":
        lines = note.partition("\n---\n")[0].splitlines()
        detail: Detail = "full" if "detail: full" in lines else "story" if "detail: story" in lines else "rolls"
        return cls(detail, "emphasis: true" in lines)

    def properties(self) -> dict[str, object]:
        return {"detail": None if self.detail == "rolls" else self.detail, "emphasis": self.emphasis or None}


class _Obsidian(Markdown):
    # Obsidian keeps a plain line break, and shows the backslash while editing.
    line_break = "  \n"

    def __init__(self, files: dict[int, str]) -> None:
        self._files = files
        self._links: dict[tuple[int, str], str] = {}

    def text(self, phrase: Phrase) -> str:
        # An empty line would end the paragraph, and an indented one after it would be code.
        text = super().text(phrase)
        return re.sub(r"(?<=\n)[ \t]+", "", text) if "\n" in text else text

    def run(self, parts: Phrase) -> str:
        written, unlinked = "", ""
        for part in parts:
            if isinstance(part, str):
                unlinked += part
            elif part.entry in self._files and "\n" not in part.text:
                written = self._joined(written, unlinked)
                # After `!`, a link would embed its note.
                written = (f"{written[:-1]}\\!" if written.endswith("!") else written) + self._link(part)
                unlinked = ""
            else:
                unlinked += part.text
        return self._joined(written, unlinked)

    def _joined(self, linked: str, text: str) -> str:
        """Appends the text, escaped. A `(` straight after a link is escaped too, or it would begin an address."""
        return linked + ("\\" if linked and text.startswith("(") else "") + self.escaped(text)

    def inert(self, text: str) -> str:
        return _OWN_MARKUP.sub(backslashed, super().inert(text)) if _MAY_BE_MARKUP.search(text) else text

    def _link(self, span: Span) -> str:
        key = span.entry, span.text
        if key not in self._links:
            file, shown = self._files[span.entry], self.escaped(span.text)
            if shown != span.text:
                # A wikilink's text takes no escapes.
                self._links[key] = f"[{shown}]({quote(file, safe='')}.md)"
            else:
                self._links[key] = f"[[{file}]]" if file == shown else f"[[{file}|{shown}]]"
        return self._links[key]


def notes(story: Story, dossiers: Dossiers, styles: Mapping[int, Style]) -> Iterator[Note]:
    sessions = {_session_key(each.number): session_name(each.number) for each in story.chapters}
    entries = dossiers.entries
    files = sessions | _file_names(((id, each.name) for id, each in entries.items()), [INDEX, *sessions.values()])
    dialect, warning = _Obsidian(files), [WARNING] if story.has_secrets else []

    def note(name: str, blocks: Iterable[Block], **properties: object) -> Note:
        return Note(name, _yaml(properties), "\n\n".join(map(dialect.block, blocks)) + "\n")

    links = {each.number: [Span("name", each.heading, _session_key(each.number))] for each in story.chapters}
    appearances: dict[EntryId, list[Phrase]] = {}
    for place, chapter in enumerate(story.chapters):
        heading, *blocks = chapter.blocks
        near = [("Before: ", each) for each in story.chapters[max(0, place - 1) : place]]
        near += [("Next: ", each) for each in story.chapters[place + 1 : place + 2]]
        footer = [block("paragraph", joined(" · ", ([lead, *links[each.number]] for lead, each in near)))]
        blocks = [heading._replace(kind="title"), *warning, *blocks, *(footer if near else [])]
        style = styles[chapter.number].properties()
        yield note(session_name(chapter.number), blocks, kind="session", date=chapter.date, **style)
        for id in _named_in(chapter):
            appearances.setdefault(id, []).append(links[chapter.number])
    for id, entry in entries.items():
        blocks = [block("title", [entry.name]), *warning, *dossiers.blocks(entry)]
        yield note(
            files[id],
            [*blocks, *blocks_of("part", "Sessions", appearances.get(id, []))],
            kind=entry.kind,
            date=dossiers.dates.get(id),
            aliases=[*entry.names[1:], *([entry.name] if entry.name != files[id] else [])],
            status=entry.status,
            secret=dossiers.is_secret(id) or None,
        )
    index = [block("title", [story.title]), *warning, *blocks_of("part", "Sessions", links.values())]
    for kind, title in _HEADINGS.items():
        index += blocks_of("part", title, (dossiers.line(each) for each in entries.values() if each.kind == kind))
    yield note(INDEX, index, kind="index", date=story.chapters[-1].date)


def session_name(number: int) -> str:
    return f"Session {number}"


def _session_key(number: int) -> int:
    """Returns the key by which a session is linked like an entry. It is negative, so no entry has it."""
    return -1 - number


def _named_in(chapter: Chapter) -> set[EntryId]:
    """Returns the entries that the chapter's moves name. "Where things stand" would repeat them, and is left out."""
    passages = (passage for each in chapter.blocks for passage in each.passages if passage.move)
    return {part.entry for passage in passages for part in passage.phrase if not isinstance(part, str)}


def _file_names(names: Iterable[tuple[EntryId, str]], reserved: Iterable[str]) -> dict[EntryId, str]:
    """Returns a distinct file name for each entry. Of several with one name, the earliest has no number."""
    taken, files = {file_key(each): 1 for each in reserved}, {}
    for id, name in names:
        file = stem = _safe(name)
        while file_key(file) in taken:
            taken[file_key(stem)] += 1
            file = f"{stem} ({taken[file_key(stem)]})"
        taken[file_key(file)], files[id] = 1, file
    return files


def file_key(name: str) -> str:
    """Returns a key shared by names that some system takes for one file. Windows compares capitals, where ı is i."""
    return spelling(name.upper())


def _safe(name: str) -> str:
    shown = "".join(each for each in printable(name) if unicodedata.category(each) not in ("Cc", "Cn"))
    text = " ".join(_NOT_IN_FILE_NAMES.sub(" ", unicodedata.normalize("NFC", shown)).split())
    text = text.encode()[:_MOST_BYTES].decode(errors="ignore").strip(". ") or "Unnamed"
    # Obsidian would take Plan.md for the note Plan.
    text = re.sub(r"\.(?=md$)", " ", text, flags=re.IGNORECASE)
    return f"_{text}" if _DEVICE.match(text) else text


def _yaml(properties: dict[str, object]) -> str:
    lines = []
    for key, value in properties.items():
        if isinstance(value, list):
            lines += [f"{key}:", *(f"  - {_quoted(each)}" for each in value)] if value else [f"{key}: []"]
        elif isinstance(value, datetime.date | str | bool):
            lines.append(f"{key}: {str(value).lower()}")
    return "".join(f"{line}\n" for line in lines)


def _quoted(text: str) -> str:
    """Returns the text as a YAML string, by way of JSON. Brackets, and characters that YAML forbids, are escaped."""
    quoted = safe_json(json.dumps(text, ensure_ascii=False))
    return re.sub("[\\[\ufeff\ufffe\uffff]", lambda found: f"\\u{ord(found[0]):04x}", quoted)


def wiki(asked: Stretch, style: Style, present: Mapping[str, str]) -> Iterator[Note]:
    """Yields the notes of the sessions asked for, of those `present`, and of every entry as it is today.

    `present` has the text of the notes that are there, by `file_key`. Their sessions are told again, so that no
    words that were taken back stay in them.
    """
    styles: dict[int, Style] = {}
    for number, start in asked.today.sessions.items():
        if start >= asked.first and (asked.until is None or start < asked.until):
            styles[number] = style
        elif (text := present.get(file_key(session_name(number)))) is not None:
            styles[number] = Style.of(text)
    campaign = replace(asked, first=1, until=None)
    dossiers = Dossiers(voice := _voice(style))
    stories = {style: gather(campaign, style.detail, voice, dossiers.watch)}
    stories |= {other: gather(campaign, other.detail, _voice(other)) for other in set(styles.values()) - {style}}
    chapters = [
        stories[styles[chapter.number]].chapters[place]
        for place, chapter in enumerate(stories[style].chapters)
        if chapter.number in styles
    ]
    return notes(stories[style]._replace(chapters=chapters), dossiers, styles)


def _voice(style: Style) -> Voice:
    return Voice(emphasis=style.emphasis, links=True)
