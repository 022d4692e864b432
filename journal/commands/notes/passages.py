"""The blocks of one session's notes, as its moves."""

import heapq
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from events import limits
from events.types import story
from events.types.base import Ask, CharacterId, EntryId
from events.types.formatting import Bullet, Passage
from events.types.pictures import PictureShown
from events.types.secrets import SecretPrepared
from journal.commands.notes import wrapping
from journal.commands.notes.blocks import Block
from journal.commands.notes.inline import Line
from journal.commands.notes.labels import is_label, is_secret_heading, is_secret_line
from journal.commands.notes.markers import Secret
from journal.syntax import wishes
from journal.syntax.formatting import Styled
from journal.syntax.names import Names

_SPEECH = re.compile(rf"([^:：(\n]{{1,{limits.NAME}}})(\([^():\n]{{1,58}}\))? ?(?::(?![0-9/])|：)\s*(?=\S)")
_LOWEST_HEADING = 6
_QUOTES = "\"“„«‘'「『"


class _Turn(NamedTuple):
    """A line that a character or a wish for secrecy begins, with the lines after it."""

    line: int
    who: CharacterId | None
    lines: list[Line]
    wrapped: list[bool]


def with_hidden(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yields the blocks. Those under a heading or a label such as "GM notes", or listed under a secret, are hidden."""
    section = 0  # the level of that heading, while its section lasts
    lead: int | None = None  # the depth of that secret, which is -1 for a paragraph
    follows_secret = False
    for block in blocks:
        if block.picture:
            yield block._replace(is_hidden=block.is_hidden or follows_secret)
            continue
        if block.level and (not section or block.level <= section):
            section = block.level if is_secret_heading(block.text) else 0
        depth = block.bullet.depth if block.bullet else -1
        if lead is not None and depth <= lead:
            lead = None
        yield block._replace(is_hidden=True) if section or lead is not None else block
        texts = [each.words.text for each in block.lines]
        follows_secret = bool(section) or lead is not None or any(map(_is_secret, texts))
        if not section and not block.bullet and any(map(is_label, texts)):
            section = _LOWEST_HEADING
        if lead is None and (block.bullet or block.text.endswith(":")) and any(map(_is_secret, texts)):
            lead = depth


def _is_secret(text: str) -> bool:
    return is_secret_line(text) or is_label(text)


def asks_of(blocks: Iterable[Block], secrets: Iterable[Secret], cast: Names[EntryId]) -> Iterator[Ask]:
    hidden = ((line, ask) for line, text in secrets for ask in _passages(story.NoteMade, Styled.of(text)))
    told = (placed for block in blocks for placed in _told(block, cast))
    # On the same line, a secret comes first.
    return (ask for _, ask in heapq.merge(hidden, told, key=lambda placed: placed[0]))


def shortened(title: str) -> str:
    return title if len(title) <= limits.NAME else textwrap.wrap(title[: 2 * limits.NAME], limits.NAME - 1)[0] + "…"


def _told(block: Block, cast: Names[EntryId]) -> Iterator[tuple[int, Ask]]:
    """Yields a block's moves, each with the line on which it begins."""
    if block.picture:
        shown = PictureShown(picture=block.picture, words=block.text)
        yield block.line, SecretPrepared(ask=shown) if block.is_hidden else shown
        return
    if block.level and not block.is_hidden:
        yield block.line, story.SceneSet(title=shortened(block.text))
        if shortened(block.text) == block.text:
            return
    is_hidden = block.is_hidden
    for turn in _turns(block, cast):
        is_hidden |= is_label(turn.lines[0].words.text)
        bullet = block.bullet if turn.line == block.line else None
        whole = wrapping.joined(turn.lines, turn.wrapped)
        texts = (whole.text, *(each.words.text for each in turn.lines[:-1]))
        if is_hidden or any(map(_is_secret, texts)):
            words = Styled.joined([Styled.of(f"{cast.names[turn.who]}: "), whole]) if turn.who else whole
            yield from ((turn.line, ask) for ask in _passages(story.NoteMade, words, bullet))
            continue
        starts = [at for at in range(len(turn.lines)) if _begins_passage(turn, at, is_item=bool(bullet))]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            words = wrapping.joined(turn.lines[start:end], turn.wrapped[start:end])
            if turn.who and not start:
                asks = _passages(story.CharacterSpoke, words, bullet, who=turn.who)
            else:
                asks = _passages(story.StoryTold, words, None if start else bullet)
            yield from ((turn.line + start, ask) for ask in asks)


def _begins_passage(turn: _Turn, at: int, *, is_item: bool) -> bool:
    """A list's item is one passage, and so is narration with breaks that were asked for, such as a verse."""
    return not at or not (turn.wrapped[at] or is_item or (turn.lines[at].is_meant and not turn.who))


def _turns(block: Block, cast: Names[EntryId]) -> Sequence[_Turn]:
    turns: list[_Turn] = []
    for at, (line, wrapped) in enumerate(zip(block.lines, wrapping.is_wrapped(block.lines), strict=True)):
        is_told = block.is_verbatim or block.is_hidden or (wrapped and wrapping.is_unfinished(block.lines[at - 1]))
        who, words = (None, line.words) if is_told else _speech(line.words, cast)
        # In a list, a name and a colon more often begin a description.
        if block.bullet and who and words.text.rpartition(") ")[2][0] not in _QUOTES and words.text[0] not in _QUOTES:
            who, words = None, line.words
        if who or not turns or (not block.is_hidden and (wishes.opens_with_wish(words.text) or is_label(words.text))):
            turns.append(_Turn(block.line + at, who, [], []))
        turns[-1].lines.append(line._replace(words=words))
        turns[-1].wrapped.append(wrapped)
    return turns


def _speech(words: Styled, cast: Names[EntryId]) -> tuple[CharacterId | None, Styled]:
    if not (found := _SPEECH.match(words.text)) or not (name := found[1].split()):
        return None, words
    # Aliases do not count: a player's name or a former one would vanish from the text.
    if len(called := cast.called(name)) != 1 or called[0] not in cast.matches(name):
        return None, words
    return called[0], Styled.joined([Styled.of(f"{found[2]} " if found[2] else ""), words[found.end() :]])


def _passages(kind: type[Passage], words: Styled, bullet: Bullet | None = None, **fields: int) -> Iterator[Passage]:
    """Yields the words in as many moves as they need."""
    start, text = 0, words.text
    while start < len(text):
        end = start + limits.WORDS
        gap = max(text.rfind(space, start, end + 1) for space in " \n") if end < len(text) else end
        if (piece := words[start : (start := gap if gap > start else end)].strip()).text:
            yield kind.model_validate({"words": piece.text, "formatting": piece.formatting(bullet), **fields})
