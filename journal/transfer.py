"""A whole log out to JSON Lines, and back into a new journal."""

from collections.abc import Callable, Iterable, Iterator

from events import jsonl
from events.codec import Move
from events.dilemma import CardMove, DilemmaPosed
from events.errors import Damaged, Invalid, Refusal
from events.record import Record
from events.store import Store
from journal.verify import Counts, rebuild
from projections import board
from projections.audience import Frame
from projections.history.entries import entry
from projections.table.state import Table


def export(records: Iterable[Record], until: int | None) -> Iterator[str]:
    for record in records:
        yield jsonl.to_line(record)
        if until is not None and record.move == until:
            return


def load(draft: Store, lines: Iterable[tuple[int, str]], track: Callable[[Store], Iterable[Record]]) -> Counts:
    """Fill a draft from numbered lines, and check all of it. `track` reads it back, showing progress."""
    line_of_record = []
    moves = 0
    for number, line in lines:
        if line.strip():
            line_of_record.append(number)
            try:
                record = jsonl.from_line(line)
                moves += record.move is not None
                if record.seq != len(line_of_record) or record.move not in (None, moves):
                    raise Invalid("It is out of order, or a line before it is missing.", "Import a whole export.")
            except Refusal as refusal:
                raise refusal.within(f"Line {number}") from None
            draft.append(record)
    if not line_of_record:
        raise Invalid("There is nothing to import: the file is empty.", "Import takes a file written by `export`.")
    try:
        return rebuild(draft, track(draft), also=_require_readable)
    except Damaged as damaged:
        raise Invalid(
            f"Line {line_of_record[damaged.seq - 1]}: {damaged.problem}", "Import an unedited export."
        ) from None


def _require_readable(move: Move, table: Table) -> None:
    """The fold checks little, so a missing character, roll or layer may come to light only in a view."""
    frame = Frame(move, table, gm=True)
    entry(frame)
    if isinstance(frame.event, DilemmaPosed | CardMove):
        list(board.cards(frame.table))
