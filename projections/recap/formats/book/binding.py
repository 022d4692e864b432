"""Sets the book a few chapters at a time, and binds the parts into one PDF.

Typst keeps every page of a document in memory, at about a megabyte each.
"""

import io
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pypdf import PdfWriter
from pypdf.constants import PageLabelStyle

from events.store.pictures import Pictures
from events.text import clean
from events.types.base import EntryId
from projections.recap.formats.book import who
from projections.recap.formats.book.content import Data, blocks_data
from projections.recap.formats.book.press import Press
from projections.recap.formats.dossiers import Dossiers
from projections.recap.model import Story, dates_of
from projections.text.blocks import Block, block
from projections.text.phrases import plain

# Lengths are in millimetres, and the text's size in points. `width` and `height` are those inside the margins.
PAPERS = {
    "a5": {"paper": "a5", "size": 10.5, "inside": 22, "outside": 15, "width": 111, "height": 168, "face": 27},
    "a4": {"paper": "a4", "size": 12, "inside": 38, "outside": 30, "width": 142, "height": 255, "face": 34},
    "letter": {"paper": "us-letter", "size": 12, "inside": 40, "outside": 33, "width": 142, "height": 237, "face": 34},
}
WHO_IS_WHO = "Who is who"
_PART_SIZE = 70_000  # characters, which is some forty pages
_ENTRIES_IN_A_PART = 500
_MOST_CHAPTERS_WITH_SCENES = 12  # in the contents

# Passes the parts through, given how many there are, so that the caller can show progress.
Track = Callable[[Iterable[list[Block]], int], Iterable[list[Block]]]


class Book(NamedTuple):
    pdf: bytes
    pages: int
    missing_letters: list[str]


def book(story: Story, dossiers: Dossiers, pictures: Pictures, paper: str, track: Track, *, is_whole: bool) -> Book:
    """`is_whole` says that the story has every session, so that who is who has every entry."""
    with tempfile.TemporaryDirectory() as folder:
        binder = _Binder(Press(Path(folder), pictures), story, paper)
        parts = list(_parts([*(chapter.blocks for chapter in story.chapters), story.standing]))
        for blocks in track(parts, len(parts) + 1):
            binder.add_story(blocks)
        binder.add_who_is_who(dossiers, only_seen=not is_whole)
        return binder.bound()


def _parts(chapters: Iterable[Sequence[Block]]) -> Iterator[list[Block]]:
    """A part ends at a chapter's end or, in a very long chapter, before a scene."""
    part: list[Block] = []
    size = 0
    for blocks in chapters:
        for each in blocks:
            most = {"part": _PART_SIZE, "scene": 2 * _PART_SIZE, "paragraph": 3 * _PART_SIZE}.get(each.kind)
            if most and size > most:
                yield part
                part, size = [], 0
            part.append(each)
            size += sum(len(plain(passage.phrase)) + (1_000 if passage.picture else 40) for passage in each.passages)
    yield part


class _Binder:
    def __init__(self, press: Press, story: Story, paper: str) -> None:
        self._press, self._story = press, story
        self._title = clean(story.title)
        self._setting = PAPERS[paper] | {
            "title": self._title,
            "warning": "For the GM only" if story.has_secrets else None,
        }
        self._parts: list[bytes] = []
        self._next_page = self._story_ends = 1
        self._headings: list[tuple[int, str, int]] = []  # each one's level, text and page
        self._pages: defaultdict[EntryId, set[int]] = defaultdict(set)

    def add_story(self, blocks: Sequence[Block]) -> None:
        headings = [
            (1 if each.kind == "part" else 2, plain(each.passages[0].phrase))
            for each in blocks
            if each.kind in ("part", "scene")
        ]
        self._add({"kind": "story", "blocks": blocks_data(blocks, self._press.picture_file)}, headings)

    def add_who_is_who(self, dossiers: Dossiers, *, only_seen: bool) -> None:
        self._story_ends = self._next_page
        entries = who.entries_data(dossiers, self._pages, self._press.picture_file, only_seen=only_seen)
        for start in range(0, len(entries), _ENTRIES_IN_A_PART):
            some, titles = entries[start : start + _ENTRIES_IN_A_PART], [] if start else [WHO_IS_WHO]
            blocks = blocks_data([block("part", [each]) for each in titles], self._press.picture_file)
            headings = [*((1, each) for each in titles), *((2, each["section"]) for each in some if each["section"])]
            self._add({"kind": "who", "blocks": blocks, "entries": some}, headings)

    def bound(self) -> Book:
        story, writer = self._story, PdfWriter()
        has_scenes = len(story.chapters) <= _MOST_CHAPTERS_WITH_SCENES
        front = {"kind": "front", "first": 1, "is_numbered": False, "dates": dates_of(story)}
        front["contents"] = [
            each for each in self._headings if each[0] == 1 or (has_scenes and each[2] < self._story_ends)
        ]
        front["blocks"] = blocks_data(story.cast, self._press.picture_file)
        writer.append(io.BytesIO(self._press.print(self._setting | front).pdf), import_outline=False)
        # Page 1 is a right-hand page.
        if len(writer.pages) % 2:
            writer.add_blank_page()
        before = len(writer.pages)
        while self._parts:
            writer.append(io.BytesIO(self._parts.pop(0)), import_outline=False)
        writer.set_page_label(0, before - 1, PageLabelStyle.LOWERCASE_ROMAN)
        writer.set_page_label(before, len(writer.pages) - 1, PageLabelStyle.DECIMAL, start=1)
        chapter = None
        for level, text, page in self._headings:
            item = writer.add_outline_item(
                title=text, page_number=before + page - 1, parent=None if level == 1 else chapter, is_open=False
            )
            chapter = item if level == 1 else chapter
        writer.add_metadata({"/Title": self._title, "/Producer": "fatelog"})
        writer.write(pdf := io.BytesIO())
        return Book(pdf.getvalue(), len(writer.pages), self._press.missing_letters())

    def _add(self, part: Data, headings: Sequence[tuple[int, str]]) -> None:
        running = next((text for level, text, _ in reversed(self._headings) if level == 1), "")
        printed = self._press.print(
            self._setting | part | {"first": self._next_page, "is_numbered": True, "running": running}
        )
        earlier = self._next_page - 1
        for (level, text), page in zip(headings, printed.headings, strict=True):
            self._headings.append((level, clean(text), earlier + page))
        for page, entries in printed.entries:
            for entry in entries:
                self._pages[entry].add(earlier + page)
        self._parts.append(printed.pdf)
        self._next_page += printed.pages
