"""The blocks of one session's notes, as its moves."""

import heapq
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from events import limits
from events.types import story
from events.types.base import Ask, CharacterId, EntryId
from events.types.formatting import Bullet, Formatting, WordsOnly
from events.types.pictures import PictureShown
from events.types.secrets import SecretPrepared
from journal.commands.notes import wrapping
from journal.commands.notes.blocks import Block
from journal.commands.notes.inline import Line
from journal.commands.notes.parting import Hiding, Secret
from journal.commands.notes.speech import speech_in
from journal.syntax.formatting import Styled
from journal.syntax.names import Names

_QUOTES = "\"“„«‘'「『"


class Told(NamedTuple):
    line: int  # on which the move's words begin
    ask: Ask
    hiding: Hiding | None = None


class _Turn(NamedTuple):
    """A line that a character begins, with the lines after it."""

    line: int
    who: CharacterId | None
    lines: list[Line]
    wrapped: list[bool]


def moves_of(blocks: Iterable[Block], secrets: Iterable[Secret], cast: Names[EntryId]) -> Iterator[Told]:
    hidden = (
        Told(line, ask, hiding) for line, text, hiding in secrets for ask in _passages(story.NoteMade, Styled.of(text))
    )
    told = _with_posts_apart(each for block in blocks for each in _told(block, cast))
    # On the same line, a secret comes first.
    return heapq.merge(hidden, told, key=lambda each: each.line)


def shortened(title: str) -> str:
    return title if len(title) <= limits.NAME else textwrap.wrap(title[: 2 * limits.NAME], limits.NAME - 1)[0] + "…"


def _with_posts_apart(moves: Iterable[Told]) -> Iterator[Told]:
    """Makes the narration after each byline begin a paragraph."""
    follows_byline = False
    for move in moves:
        if follows_byline and isinstance(ask := move.ask, story.StoryTold):
            formatting = (ask.formatting or Formatting()).model_copy(update={"opens_paragraph": True})
            move = move._replace(ask=ask.model_copy(update={"formatting": formatting}))
        follows_byline = isinstance(move.ask, story.TableTalked) or (follows_byline and move.ask.is_hidden)
        yield move


def _told(block: Block, cast: Names[EntryId]) -> Iterator[Told]:
    if block.picture:
        shown = PictureShown(picture=block.picture, words=block.text)
        yield Told(block.line, SecretPrepared(ask=shown) if block.hiding else shown, block.hiding)
        return
    if block.level and not block.hiding:
        yield Told(block.line, story.SceneSet(title=shortened(block.text)))
        if shortened(block.text) == block.text:
            return
    at = block.line
    for (hiding, is_byline), run in groupby(block.lines, lambda line: (block.hiding or line.hiding, line.is_byline)):
        part = block._replace(lines=list(run), line=at, bullet=block.bullet if at == block.line else None)
        at += len(part.lines)
        if hiding:
            words = wrapping.joined(part.lines, wrapping.is_wrapped(part.lines))
            yield from (Told(part.line, ask, hiding) for ask in _passages(story.NoteMade, words, part.bullet))
        elif is_byline:
            yield Told(part.line, story.TableTalked(words=part.text))
        else:
            yield from _in_public(part, cast)


def _in_public(block: Block, cast: Names[EntryId]) -> Iterator[Told]:
    for turn in _turns(block, cast):
        bullet = block.bullet if turn.line == block.line else None
        starts = [at for at in range(len(turn.lines)) if _begins_passage(turn, at, is_item=bool(bullet))]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            words = wrapping.joined(turn.lines[start:end], turn.wrapped[start:end])
            if turn.who and not start:
                asks = _passages(story.CharacterSpoke, words, bullet, who=turn.who)
            else:
                asks = _passages(story.StoryTold, words, None if start else bullet)
            yield from (Told(turn.line + start, ask) for ask in asks)


def _begins_passage(turn: _Turn, at: int, *, is_item: bool) -> bool:
    """A list's item is one passage, and so is narration with breaks that were asked for, such as a verse."""
    return not at or not (turn.wrapped[at] or is_item or (turn.lines[at].is_meant and not turn.who))


def _turns(block: Block, cast: Names[EntryId]) -> Sequence[_Turn]:
    turns: list[_Turn] = []
    for at, (line, wrapped) in enumerate(zip(block.lines, wrapping.is_wrapped(block.lines), strict=True)):
        is_told = block.is_verbatim or (wrapped and wrapping.is_unfinished(block.lines[at - 1]))
        who, words = (None, line.words) if is_told else speech_in(line.words, cast)
        # In a list, a name and a colon more often begin a description.
        if block.bullet and who and words.text.rpartition(") ")[2][0] not in _QUOTES and words.text[0] not in _QUOTES:
            who, words = None, line.words
        if who or not turns:
            turns.append(_Turn(block.line + at, who, [], []))
        turns[-1].lines.append(line._replace(words=words))
        turns[-1].wrapped.append(wrapped)
    return turns


def _passages(kind: type[WordsOnly], words: Styled, bullet: Bullet | None = None, **fields: int) -> Iterator[WordsOnly]:
    """Yields the words in as many moves as they need."""
    start, text = 0, words.text
    while start < len(text):
        end = start + limits.WORDS
        gap = max(text.rfind(space, start, end + 1) for space in " \n") if end < len(text) else end
        if (piece := words[start : (start := gap if gap > start else end)].strip()).text:
            yield kind.model_validate({"words": piece.text, "formatting": piece.formatting(bullet), **fields})
