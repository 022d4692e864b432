"""Who speaks a line of the notes, and who wrote a post."""

import re
from collections.abc import Sequence

from events import limits
from events.types.base import CharacterId, EntryId
from journal.commands.notes.blocks import Block
from journal.commands.notes.inline import Line
from journal.commands.notes.titles import Title, byline_name
from journal.syntax.formatting import Styled
from journal.syntax.names import Names

_SPEECH = re.compile(rf"([^:：(\n]{{1,{limits.NAME}}})(\([^():\n]{{1,58}}\))? ?(?::(?![0-9/])|：)\s*(?=\S)")


def speech_in(words: Styled, cast: Names[EntryId]) -> tuple[CharacterId | None, Styled]:
    """Returns who speaks, if a character does, and their words."""
    if not (found := _SPEECH.match(words.text)) or not (name := found[1].split()):
        return None, words
    # Aliases do not count: a player's name or a former one would vanish from the text.
    if len(called := cast.called(name)) != 1 or called[0] not in cast.matches(name):
        return None, words
    return called[0], Styled.joined([Styled.of(f"{found[2]} " if found[2] else ""), words[found.end() :]])


def with_bylines(blocks: Sequence[Block]) -> list[Block]:
    """Marks the lines such as `**Mira (Jo)** - 2024-03-02` that head post after post. One alone is a title."""
    places = {
        at for at, block in enumerate(blocks) if not (block.level or block.picture) and _is_byline(block.lines[0])
    }
    if len(places) < 2:
        return list(blocks)
    return [
        block._replace(lines=[block.lines[0]._replace(is_byline=True), *block.lines[1:]]) if at in places else block
        for at, block in enumerate(blocks)
    ]


def _is_byline(line: Line) -> bool:
    name = byline_name(line.words.text) if line.words.bits[:1] != b"\0" else ""
    return bool(name) and Title.of(name).number is None and not re.match(r"(?i)date|played", name)
