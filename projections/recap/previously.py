"""The latest session that has ended, as prose that is short enough to read aloud."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from events.types import story
from projections.prose.draft import LIST, NARRATION, PICTURE, Beat
from projections.prose.names import whole
from projections.prose.strands import Rank, rank_of
from projections.prose.voice import Voice
from projections.recap.story import abridgeable
from projections.recap.tellings import STRANDS
from projections.table.accounts import summary
from projections.table.audience import Frame, seen
from projections.table.seats import SCREEN
from projections.table.state import Table
from projections.text.capitals import ended, titled
from projections.text.phrases import Phrase, plain
from projections.timeline.sessions import Stretch, stretch
from projections.timeline.timeline import Timeline

_TOO_EARLY = "No session has ended yet."


class Excerpt(NamedTuple):
    rank: Rank
    text: str
    paragraph: int
    is_title: bool = False


class Previously(NamedTuple):
    session: int | None
    text: str


def previously(timeline: Timeline, limit: int) -> Previously:
    latest = stretch(timeline, "last", SCREEN)
    sessions = latest.today.sessions
    ended = list(sessions)[:-1] if latest.today.session.open else list(sessions)
    if not ended:
        return Previously(None, _TOO_EARLY if len(_TOO_EARLY) <= limit else "")
    until = latest.first if latest.today.session.open else None
    session = Stretch(timeline, sessions[ended[-1]], until, SCREEN, latest.today)
    return Previously(ended[-1], _fitted(_passages(session), limit))


def _starred(session: Stretch) -> set[int]:
    """Returns the starred moves from that session on. A star may be given, or taken away, in a later session."""
    moves = (seen(move, SCREEN) for move in session.timeline.moves(session.first))
    dropped = {star.starred: star.drop for move in moves for star in move.all(story.MoveStarred)}
    return {move for move, drop in dropped.items() if not drop}


class _Ranking:
    """Ranks the moves of a session as they are told, and keeps the table as its end left it."""

    def __init__(self, starred: set[int]) -> None:
        self.ranks: dict[int, Rank] = {}
        self.starred: dict[int, str] = {}  # each starred move, as the log has it
        self.table = Table()
        self._starred = starred
        self._has_ended = False

    def watch(self, frame: Frame, ahead: bool) -> None:
        rank = min(rank_of(frame.event, frame), Rank.STAR if frame.number in self._starred else Rank.REST)
        if frame.number in self._starred:
            self.starred[frame.number] = plain(summary(frame))
        # What is said after `end` is no part of the evening.
        if not self._has_ended or rank <= Rank.LASTING:
            self.ranks[frame.number] = rank
        if not self._has_ended:
            self._has_ended = isinstance(frame.event, story.SessionEnded)
            self.table = frame.table.copy() if self._has_ended else frame.table


def _passages(session: Stretch) -> list[Excerpt]:
    voice, starred = Voice(emphasis=False, links=False), _starred(session)
    ranking = _Ranking(starred)
    beats = abridgeable(session, voice, ranking.watch)
    passages, paragraph = [Excerpt(Rank.SETTING, f"Previously, in {titled(session.today.title)}…", 0)], 1
    for beat in (each for each in beats if each.run != PICTURE):
        paragraph += beat.is_title
        for moves, text in _parts(beat, ranking.starred):
            if text and (ranks := [ranking.ranks[move] for move in moves if move in ranking.ranks]):
                passages.append(Excerpt(min(ranks), text, paragraph, beat.is_title and min(ranks) == Rank.SETTING))
    still = _unfinished(ranking.table, session.today, voice)
    return passages + [Excerpt(rank, plain(phrase), paragraph + 1) for rank, phrase in still if phrase]


def _parts(beat: Beat, starred: dict[int, str]) -> Iterator[tuple[list[int], str]]:
    """Yields the texts that make sense alone, each with its moves: a passage of narration, or all of a roll."""
    if beat.is_title:
        yield [beat.passages[0].move], plain(ended(beat.passages[0].phrase))
        return
    for _, run in groupby(beat.passages, lambda each: beat.run in (NARRATION, LIST) and each.move):
        part = list(run)
        yield [each.move for each in part], " ".join(_aloud(each.phrase) for each in part)
    unworded = starred.keys() - {each.move for each in beat.passages}
    yield from (([move], starred[move]) for move in sorted(unworded & {each.move for each in beat.glosses}))


def _aloud(phrase: Phrase) -> str:
    """Returns the text without what its writer crossed out, which a listener would take for true."""
    kept = [part for part in phrase if isinstance(part, str) or "crossed" not in part.stresses]
    return plain(phrase) if kept == list(phrase) else re.sub(r"  +", " ", plain(kept)).lstrip(" .").rstrip()


def _unfinished(then: Table, today: Table, voice: Voice) -> Iterator[tuple[Rank, Phrase]]:
    """Yields what the session left open, unless it has been settled since."""
    still = [each for each in then.notebook if each.status == "open" == today.entry(each.id).status]
    for entry in sorted(still, key=lambda each: each.kind == "clock"):
        if entry.kind == "thread":
            yield Rank.OPEN, ended(["Still open: ", voice.names.called(entry)])
        elif entry.kind == "clock":
            filled = "full" if entry.filled == entry.size else f"at {entry.filled} of {entry.size}"
            yield Rank.OPEN, ["The clock for ", whole(entry), f" is {filled}."]
    lines = [line for strand in STRANDS for line in strand(voice).unfinished(then)]
    yield from ((rank, phrase) for rank, _, phrase in sorted(lines, key=lambda line: line[:2]))


def _fitted(passages: list[Excerpt], limit: int) -> str:
    """Returns the best passages that fit.

    A scene's title waits until something of its scene is in, and the titles together get a fifth of the room.
    """
    kept: list[int] = []
    paragraphs: set[int] = set()
    waiting: dict[int, int] = {}
    size, for_titles, is_cut, places = -2, limit // 5, False, _by_worth(passages)[::-1]
    while places:
        rank, text, paragraph, is_title = passages[place := places.pop()]
        # Stray speech only confuses, where the story around it was cut.
        if rank == Rank.REST and is_cut:
            break
        if is_title and paragraph not in paragraphs:
            waiting[paragraph] = place
        elif is_title and (for_titles := for_titles - len(text)) < 0:
            continue
        elif (grown := size + len(text) + (1 if paragraph in paragraphs else 2)) <= limit:
            kept.append(place)
            paragraphs.add(paragraph)
            size = grown
            places += [waiting.pop(paragraph)] if paragraph in waiting else []
        else:
            is_cut |= rank < Rank.REST
    return _prose(passages[place] for place in sorted(kept))


def _prose(passages: Iterable[Excerpt]) -> str:
    runs = (list(run) for _, run in groupby(passages, lambda each: each.paragraph))
    return "\n\n".join(" ".join(each.text for each in run) for run in runs)


def _by_worth(passages: list[Excerpt]) -> list[int]:
    """Returns the passages' indexes by rank.

    Within a rank the paragraphs take turns, each from its end, so that no scene crowds out the others.
    """
    turns: dict[int, tuple[Rank, int]] = {}
    later: Counter[tuple[Rank, int]] = Counter()
    for place, (rank, _, paragraph, _) in reversed(list(enumerate(passages))):
        turns[place] = rank, later[rank, paragraph]
        later[rank, paragraph] += 1
    return sorted(turns, key=turns.__getitem__)
