"""What an edit file has done already, so that applying it again does only what is new in it."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from events.store.record import checksum
from events.types.corrections import Applied, AppliedLine, Correction
from journal.commands.edit.sheet import Header, SheetLine
from projections.timeline.timeline import Timeline


class Earlier:
    """The standing edits that came from files with this header.

    If one came from this very file, the file speaks for all of its lines: a line that it has lost since is taken
    back. A file under another name may be a copy or somebody else's, so it is only kept from repeating a line.
    """

    def __init__(self, timeline: Timeline, header: Header, file: str) -> None:
        self._header, self._file = digest(f"{header.sessions}{header.checksum}"), digest(ascii(file))
        edits = [
            (mark.number, edit, edit.applied)
            for mark in timeline.ancestry.corrections(header.move + 1)
            for edit in mark.all(Correction)
            if edit.applied and edit.applied.header == self._header
        ]
        own = [each for each in edits if each[2].file == self._file]
        self.is_same_file = bool(own)
        self.move = own[-1][0] if own else 0
        self.struck = {number for _, edit, _ in own for number in edit.strikes}
        self.lines = {line.move: line for *_, applied in own[-1:] or edits for line in applied.lines}
        self._added = [line for line in self.lines.values() if line.after is not None]

    @property
    def added(self) -> list[int]:
        """The moves that this very file added."""
        return [line.move for line in self._added] if self.is_same_file else []

    def moves_of(self, lines: Sequence[SheetLine], places: Mapping[int, int]) -> dict[SheetLine, int]:
        """Returns the move that each line with no number has made already. `places` orders the numbered lines."""
        now: defaultdict[int, list[SheetLine]] = defaultdict(list)
        above = 0
        for line in lines:
            above = line.move or above
            now[above] += [] if line.move else [line]
        # Lines are compared between the same two numbered ones, of those that the file still has.
        gaps = {0: 0}
        for number in places:
            gaps[number] = number if number in now else gaps[next(reversed(gaps))]
        then: defaultdict[int, list[AppliedLine]] = defaultdict(list)
        for applied in self._added:
            then[gaps.get(applied.after or 0, 0)].append(applied)
        return {line: move for gap, added in then.items() for line, move in self._paired(added, now[gap])}

    def superseded_by(self, lines: Sequence[AppliedLine]) -> Applied:
        return Applied(header=self._header, file=self._file, lines=tuple(lines))

    def _paired(self, then: list[AppliedLine], now: list[SheetLine]) -> list[tuple[SheetLine, int]]:
        was, is_now = [applied.text for applied in then], [digest(line.text) for line in now]
        matcher = SequenceMatcher(None, was, is_now, autojunk=False)
        kinds = ("equal", "replace") if self.is_same_file else ("equal",)
        return [
            (line, applied.move)
            for kind, start, end, first, last in matcher.get_opcodes()
            if kind in kinds
            for applied, line in zip(then[start:end], now[first:last], strict=False)
        ]


def digest(text: str) -> str:
    """Returns a checksum of the text, however an editor stores its accents."""
    return checksum(unicodedata.normalize("NFC", text))
