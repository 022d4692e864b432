"""Where another copy's new moves go in this one's story: each into the session and scene in which it was made."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum

from events.errors import Refusal
from events.types.base import Ask
from events.types.secrets import SecretRevealed
from events.types.story import SceneSet, SessionEnded, SessionStarted
from journal.commands.merge.gains import Gain, Gains
from journal.commands.merge.renumbering import named_by


class _Break(IntEnum):
    """How much of the story a move brings to a close."""

    NONE = 0
    SCENE = 1
    END = 2
    SESSION = 3


_BREAKS: dict[type[Ask], _Break] = {SceneSet: _Break.SCENE, SessionEnded: _Break.END, SessionStarted: _Break.SESSION}


class Placing:
    """Places new moves.

    One that was inserted keeps its place; any other goes as late as its scene or session allows.
    """

    def __init__(self, gains: Gains, new: Sequence[Gain], corrected: Mapping[int, Ask | None]) -> None:
        """Lays out this copy's story.

        `corrected` has the moves that the merge amends, and None for those it strikes.
        """
        self._gains, self._corrected = gains, corrected
        self._new = {gain.move: gain for gain in new}
        self.story = [number for number in gains.ours.story if corrected.get(number, True)]
        self.index = {number: index for index, number in enumerate(self.story)}
        self._theirs = gains.theirs.story
        self._places = gains.theirs.places
        self._last_new = self._places[new[-1].move] if new else 0
        self._late: set[int] = set()
        # Each move that both have: its place in their story, and its index in this one.
        indexes = enumerate(map(self._index_of, self._theirs))
        self._shared = [(place, index) for place, index in indexes if index is not None]

    def gaps(self, homeless: Callable[[Gain, int], Refusal]) -> dict[int, int]:
        """Returns each new move's gap: the index in `story` of the move that it follows.

        Moves in one gap keep their order. An `end` that this copy has made too is left out.
        """
        gaps: dict[int, int] = {}
        at = floor = 0  # `floor` is where the present scene or session begins here
        absent, absent_kind = 0, _Break.NONE  # the present scene or session, if it is not here
        for number in self._theirs[self._first_shared() : self._last_new + 1]:
            ask = self._gains.theirs.ask(number)
            kind = _break_of(ask)
            if (index := self._index_of(number)) is not None:
                at, absent_kind = index if kind else max(index, floor), _Break.NONE
            elif gain := self._new.get(number):
                if kind < absent_kind:
                    raise homeless(gain, absent)
                at, absent_kind = self._gap(gain, kind, at), _Break.NONE
                if not self._is_said_already(ask, at):
                    gaps[number] = at
            elif _closes(ask) in (_Break.SCENE, _Break.SESSION) and not self._gains.is_struck_here(number):
                absent, absent_kind = (number, kind) if kind >= absent_kind else (absent, absent_kind)
            floor = at if kind else floor
        return gaps

    def _first_shared(self) -> int:
        """Returns the place in their story of the last shared move before any new one."""
        first = self._places[next(iter(self._new))] if self._new else 1
        return next(place for place in reversed(range(first)) if self._index_of(self._theirs[place]) is not None)

    def _index_of(self, number: int) -> int | None:
        return self.index.get(self._gains.numbering.moves.get(number, 0))

    def _ask_at(self, index: int) -> Ask:
        return self._corrected.get(self.story[index]) or self._gains.ours.ask(self.story[index])

    def _gap(self, gain: Gain, kind: _Break, at: int) -> int:
        if self._keeps_its_place(gain, kind):
            return at
        self._late.add(gain.move)
        for index in range(at + 1, len(self.story)):
            here = _closes(self._ask_at(index))
            if here == kind == _Break.END:
                return index
            if here > kind or (here and self._must_precede(gain, self.story[index])):
                return index - 1
        return len(self.story) - 1

    def _keeps_its_place(self, gain: Gain, kind: _Break) -> bool:
        if not self._gains.theirs.is_inserted(gain.move) or named_by(gain.ask) & self._late:
            return False
        # A break would take this copy's later moves into its scene, and a merge inserts what was played at an end.
        if not kind and not gain.record.origin:
            return True
        following = bisect_left(self._shared, (self._places[gain.move], 0))
        return following < len(self._shared) and not _closes(self._ask_at(self._shared[following][1]))

    def _must_precede(self, gain: Gain, break_here: int) -> bool:
        """True if their story has that break after the move, and the order matters."""
        theirs = self._gains.theirs
        place = self._places.get(theirs.numbers.get(self._gains.ours.marks[break_here], 0), 0)
        return place > self._places[gain.move] and (theirs.is_inserted(gain.move) or place < self._last_new)

    def _is_said_already(self, ask: Ask, gap: int) -> bool:
        if not isinstance(ask, SessionEnded) or not isinstance(ours := self._ask_at(gap), SessionEnded):
            return False
        return ask.cliffhanger == ours.cliffhanger and ask.words in ("", ours.words) and self._is_unshared(gap)

    def _is_unshared(self, index: int) -> bool:
        return self._gains.ours.marks[self.story[index]] not in self._gains.theirs.numbers


def _break_of(ask: Ask) -> _Break:
    starts_scene = isinstance(ask, SecretRevealed) and ask.starts_scene
    return _Break.SCENE if starts_scene else _BREAKS.get(type(ask), _Break.NONE)


def _closes(ask: Ask) -> _Break:
    """Returns the kind of break that a move is where it stands. A session that replaces an empty one is none."""
    is_replacing = isinstance(ask, SessionStarted) and ask.replaces
    return _Break.NONE if is_replacing else _break_of(ask)
