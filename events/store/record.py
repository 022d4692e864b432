"""One row of the log: a move, or a step through history."""

import hashlib
from typing import NamedTuple

from events.errors import ADD_IT_AGAIN, Damaged

# SQLite's `user_version`, and `format` in an export.
FORMAT = 4
# The kinds of record that make no move. A `merge` holds what a merge must remember, and leaves the head where it is.
STEPS = ("undo", "redo", "restore", "merge")


class Record(NamedTuple):
    seq: int
    at: str
    kind: str  # "move", or one of STEPS
    move: int | None
    parent: int | None  # the move that this one was made after
    corrects: int | None  # in a correction, the first slot that it changes
    head: int  # the latest standing move from now on
    tip: int  # where redo leads
    events: str
    follows: str  # the checksum of the record before, so that two copies of a journal cannot be spliced
    checksum: str = ""
    # Format 1 has none of these.
    author: str | None = None  # the seat that made it; None for the owner
    token: str | None = None  # marks the request, so that one sent twice is played once
    origin: str | None = None  # the checksum of the record in another copy that it was merged from

    def digest(self) -> str:
        seq, at, kind, move, parent, corrects, head, tip, events, follows, _, author, token, origin = self
        text = f"{seq}|{at}|{kind}|{move or ''}|{parent or ''}|{corrects or ''}|{head}|{tip}|{events}|{follows}"
        if author is None and token is None and origin is None:
            return checksum(text)
        return checksum(f"{text}|{author or ''}|{token or ''}|{origin or ''}")

    def sealed(self) -> "Record":
        return self._replace(checksum=self.digest())

    def checked(self) -> "Record":
        if self.checksum != self.digest():
            raise self.damaged("its checksum does not match")
        return self

    def damaged(self, why: str, cure: str = "") -> Damaged:
        what = f"Move {self.move}" if isinstance(self.move, int) else f"Record {self.seq}"
        return Damaged(self.seq, what, why, cure)

    def picture_damaged(self) -> Damaged:
        return self.damaged("its picture is missing, or does not match its checksum", ADD_IT_AGAIN)


# What the first record follows.
BEGINNING = Record(0, "", "", None, None, None, 0, 0, "", "")


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
