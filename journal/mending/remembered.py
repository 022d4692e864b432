"""What earlier merges noted that is no move: skips, strikes of moves that this copy lacks, and joined entries.

Each note is a word in the `origin` of a `merge` record, with its parts separated by colons.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

from events.record import Record

# Few enough for a record to fit in one line of an export.
_NOTES_TO_A_RECORD = 10_000


@dataclass
class Remembered:
    # A move's mark, with the mark of the correction that was skipped, or "" if the move itself was.
    skipped: set[tuple[str, str]] = field(default_factory=set)
    struck: dict[str, str] = field(default_factory=dict)  # from a move's mark to its strike's
    joined: set[tuple[str, str]] = field(default_factory=set)  # the marks of two moves that made one entry

    @classmethod
    def read(cls, log: Iterable[Record], line: Container[int]) -> "Remembered":
        """Returns the log's notes. A join holds only while the first move of its merge is in `line`."""
        found = cls()
        for note in (note for record in log if record.kind == "merge" for note in (record.origin or "").split()):
            match note.split(":"):
                case ["skipped", move, correction]:
                    found.skipped.add((move, correction))
                case ["struck", move, strike]:
                    found.struck[move] = strike
                case ["joined", one, other, first] if first.isdecimal() and int(first) in line:
                    found.joined.add((one, other))
        return found

    def texts(self, first: int | None) -> Iterator[str]:
        """Yields the `origin` of each record to append. `first` is the merge's first move, if it made any."""
        notes = [
            *(f"skipped:{move}:{correction}" for move, correction in sorted(self.skipped)),
            *(f"struck:{move}:{strike}" for move, strike in self.struck.items()),
            *(f"joined:{one}:{other}:{first}" for one, other in sorted(self.joined) if first),
        ]
        for start in range(0, len(notes), _NOTES_TO_A_RECORD):
            yield " ".join(notes[start : start + _NOTES_TO_A_RECORD])
