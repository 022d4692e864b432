"""Beats as blocks at one level of detail, and the story as one document."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from projections.game.naming import ended
from projections.phrases import Phrase, joined, plain, spelled, strong
from projections.recap.model import Beat, Block, Detail, Passage, Story, block, blocks_of

WARNING = block("warning", [strong("For the GM only."), " This recap holds secrets and notes, and marks each one."])


def whole(story: Story, *, contents: bool = True) -> list[Block]:
    blocks = [block("title", [story.title]), *([WARNING] if story.has_secrets else [])]
    if contents and len(story.chapters) > 1:
        blocks += [block("part", ["Contents"]), block("contents", *([each.heading] for each in story.chapters))]
    blocks += blocks_of("part", "Cast", story.cast)
    for chapter in story.chapters:
        blocks += chapter.blocks
    return blocks


def laid_out(beats: Iterable[Beat], detail: Detail) -> Iterator[Block]:
    if detail == "full":
        yield from _accounted(beats)
        return
    for worded, run in groupby(beats, lambda beat: bool(beat.passages)):
        if worded:
            for beat in run:
                yield _paragraph(beat)
                if beat.asides and detail == "rolls":
                    yield Block("aside", [_aside(beat)])
        elif detail == "rolls":
            if asides := [_aside(beat) for beat in run if beat.asides]:
                yield Block("aside", asides)
        elif briefs := [beat.brief for beat in run if beat.brief]:
            yield Block("paragraph", _counted(briefs))


def _accounted(beats: Iterable[Beat]) -> Iterator[Block]:
    """Yields the blocks of the `full` detail, which lists every move.

    The lists come after dice, cards or a scene's end, so that a conversation is not cut up.
    """
    accounts: list[Passage] = []
    for beat in beats:
        if beat.kind == "scene" and accounts:
            yield Block("aside", accounts)
            accounts = []
        if beat.passages:
            yield _paragraph(beat)
        accounts += beat.accounts
        if beat.passages and beat.asides and accounts:
            yield Block("aside", accounts)
            accounts = []
    if accounts:
        yield Block("aside", accounts)


def _paragraph(beat: Beat) -> Block:
    return Block("scene" if beat.kind == "scene" else "paragraph", beat.passages, beat.secret)


def _aside(beat: Beat) -> Passage:
    first, *more = beat.asides
    return Passage(joined(" ", (each.phrase for each in beat.asides)), first.move) if more else first


def _counted(briefs: list[Passage]) -> list[Passage]:
    times = Counter(plain(each.phrase) for each in briefs)
    return [
        Passage(_repeated(phrase, times.pop(plain(phrase))), move) for phrase, move in briefs if plain(phrase) in times
    ]


def _repeated(phrase: Phrase, times: int) -> Phrase:
    return ended(phrase) if times == 1 else [*phrase, " twice." if times == 2 else f" {spelled(times)} times."]
