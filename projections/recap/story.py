"""Gathers the standing moves into a story, in one pass."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from events.types import cast, entries, story
from events.types.base import Ask, CharacterId, EntryId
from events.types.ids import entries_in
from events.types.secrets import unwrapped
from projections.prose.detail import Detail
from projections.prose.draft import Beat, Draft, laid_out, settled
from projections.prose.teller import Hindsight, Teller
from projections.prose.voice import Voice
from projections.recap.meetings import Meetings
from projections.recap.model import Chapter, Story
from projections.recap.tellings import STRANDS
from projections.table.audience import Frame, visible
from projections.table.secrets import secrets_of, unveiled
from projections.table.state import Table
from projections.table.wording import long_date, session_title
from projections.text.blocks import Block, Passage, block, blocks_of
from projections.text.capitals import capitalised, titled
from projections.text.phrases import Phrase, Span, label
from projections.timeline.sessions import Stretch

# A callback for each frame that is told, and whether it is preparation for the next session.
Watch = Callable[[Frame, bool], None]

WasMet = Callable[[CharacterId], bool]  # the NPC took part before the stretch
STANDING = "Where things stand"
_SESSION_CHANGES = (story.CampaignBegun, story.SessionStarted, story.SessionEnded, cast.GmNamed)


def gather(stretch: Stretch, detail: Detail, voice: Voice, watch: Watch = lambda frame, ahead: None) -> Story:
    """Returns the stretch as a story of its own, which opens with its cast."""
    gathering = _Gathering(stretch, detail, voice, watch)
    chapters, cast = gathering.chapters(), gathering.teller.cast
    cast.later = {id: each for id, each in cast.later.items() if id not in gathering.prepared}
    opening = blocks_of("part", "Cast", cast.lines())
    # A PC who joins later shows their face where they enter.
    faces = map(
        gathering.teller.portraits.entering,
        [*cast.opening.values(), *(each for each in cast.later.values() if each.npc)],
    )
    opening[1:1] = [Block("portrait", [portrait]) for portrait in faces if portrait]
    standing = blocks_of("part", STANDING, gathering.standing())
    return Story(
        titled(stretch.today.title), stretch.viewer.is_gm, opening, gathering.with_portraits(chapters), standing
    )


def excerpt(stretch: Stretch, detail: Detail, voice: Voice, was_met: WasMet) -> list[Chapter]:
    """Returns the stretch's chapters as a recap of the whole campaign has them, to a reader of the earlier ones."""
    gathering = _Gathering(stretch, detail, voice, lambda frame, ahead: None, was_met=was_met)
    chapters = gathering.with_portraits(gathering.chapters())
    if stretch.until is None:
        chapters[-1].blocks.extend(blocks_of("part", STANDING, gathering.standing()))
    return chapters


def abridgeable(session: Stretch, voice: Voice, watch: Watch) -> list[Beat]:
    """Returns the beats of one session, told so that any of them can be left out."""
    gathering = _Gathering(session, "rolls", voice, watch, abridged=True)
    return list(settled(gathering.session(session.frames()).draft.beats, has_asides=False))


def _end_before(stretch: Stretch) -> int | None:
    """Returns the move that ended the session before the stretch, if one did."""
    ancestry, is_before = stretch.timeline.ancestry, False
    for record in stretch.timeline.store.branch(ancestry.slot_of(stretch.first) or stretch.first):
        ancestry.reach_back(record.head)
        for move in reversed(list(ancestry.standing(record))):
            event = move.events[0]
            if is_before and isinstance(event, story.SessionEnded):
                return move.number
            if is_before and (
                isinstance(event, story.SessionStarted) or getattr(event, "is_play", False) or move.all(story.SceneSet)
            ):
                return None
            is_before = is_before or move.number == stretch.first
    return None


class _Session(NamedTuple):
    draft: Draft
    first: int  # move
    gm: str | None
    table: Table  # as it left it


class _Gathering:
    """Gathers chapters. What is made after a session's end, and any move about it, goes into the next one's draft."""

    def __init__(
        self,
        stretch: Stretch,
        detail: Detail,
        voice: Voice,
        watch: Watch,
        *,
        abridged: bool = False,
        was_met: WasMet | None = None,
    ) -> None:
        """With `was_met`, the stretch is an excerpt."""
        end = _end_before(stretch)
        # The words of these are told once, where they are revealed.
        reveals = secrets_of(stretch.today).revealed.as_dict().items()
        revealed = {secret for secret, reveal in reveals if was_met or not stretch.until or reveal < stretch.until}
        hindsight = Hindsight(
            was_met or Meetings(stretch, end or stretch.first).has_met, revealed, set(unveiled(stretch.today).lapsed)
        )
        self.teller = Teller([strand(voice) for strand in STRANDS], hindsight, detail, voice, abridged=abridged)
        if was_met and stretch.first > 1:
            self.teller.assume_read(visible(stretch.timeline.split(end or stretch.first)[0], stretch.viewer))
        self._stretch = stretch
        self._detail = detail
        self._watch = watch
        self._next, self._table = Draft(), Table()
        self.prepared: set[EntryId] = set()  # made since the latest session ended
        for frame in replace(stretch, first=end, until=stretch.first).frames() if end else ():
            if self._is_preparation(frame):
                self.teller.prepare(frame, self._next)
                self._watch(frame, True)

    def session(self, frames: Iterable[Frame]) -> _Session:
        draft, self._next, self.prepared = self._next, Draft(), set()
        first, gm, is_open = 0, None, True
        for frame in frames:
            if not first:
                first = frame.number
                if first == self._stretch.first:
                    self.teller.catch_up(frame.table)
                self.teller.begin(frame, draft)
            # A frame's table is costly, and narration has no need of it.
            if type(frame.event) in _SESSION_CHANGES:
                gm, is_open = frame.table.gm if is_open else gm, frame.table.session.open
            if type(frame.event) is story.SessionEnded:
                self.teller.cast.played()
            if ahead := not is_open and self._is_preparation(frame):
                self.teller.prepare(frame, self._next)
            else:
                self.teller.tell(frame)
            self._watch(frame, ahead)
        if is_open:
            self.teller.cast.played()
        self.teller.finish()
        return _Session(draft, first, gm, frame.table)

    def chapters(self) -> list[Chapter]:
        return [self._chapter(frames) for frames in self._stretch.sessions()]

    def standing(self) -> list[Phrase]:
        """Call it once the chapters are told."""
        return self.teller.standing.lines(self._table, self.prepared)

    def with_portraits(self, chapters: Iterable[Chapter]) -> list[Chapter]:
        return [chapter._replace(blocks=self.teller.portraits.settled(chapter.blocks)) for chapter in chapters]

    def _chapter(self, frames: Iterable[Frame]) -> Chapter:
        draft, first, gm, table = self.session(frames)
        session, self._table = table.session, table
        title = capitalised(session_title(session))
        heading = [f"Session {session.number}", *([": ", title] if title else [])]
        byline = long_date(session.date) + (f", run by {titled(gm)}" if gm else "")
        blocks = [
            Block("part", [Passage([*heading[:2], *(Span("name", each) for each in heading[2:])], first)]),
            block("paragraph", [label(byline)]),
            *laid_out(draft.beats, self._detail),
        ]
        return Chapter(session.number, "".join(heading), session.date, blocks, draft.met)

    def _is_preparation(self, frame: Frame) -> bool:
        events = [unwrapped(each) if isinstance(each, Ask) else each for each in frame.move.events]
        self.prepared.update(each.who for each in events if isinstance(each, cast.CharacterJoined | entries.EntryMade))
        return any(id in self.prepared for each in events for id in entries_in(each))
