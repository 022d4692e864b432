"""The story that the recap tells."""

import datetime
from typing import NamedTuple

from events.types.base import EntryId
from projections.table.wording import long_date
from projections.text.blocks import Block, block
from projections.text.phrases import strong


class Chapter(NamedTuple):
    """One session of the story."""

    number: int
    heading: str
    date: datetime.date
    blocks: list[Block]
    met: list[EntryId]  # whom it introduces


class Story(NamedTuple):
    title: str
    has_secrets: bool
    cast: list[Block]
    chapters: list[Chapter]
    standing: list[Block]


WARNING = block("warning", [strong("For the GM only."), " This recap holds secrets and notes, and marks each one."])


def dates_of(story: Story) -> str:
    first, last = (long_date(story.chapters[at].date) for at in (0, -1))
    return first if first == last else f"{first} to {last}"


def whole(story: Story, *, contents: bool = True) -> list[Block]:
    blocks = [block("title", [story.title]), *([WARNING] if story.has_secrets else [])]
    if contents and len(story.chapters) > 1:
        blocks += [block("part", ["Contents"]), block("contents", *([each.heading] for each in story.chapters))]
    blocks += story.cast
    for chapter in story.chapters:
        blocks += chapter.blocks
    return blocks + story.standing
