"""A replay's frames, drawn or printed in full."""

from collections.abc import Container, Iterable, Iterator
from itertools import zip_longest

from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.segment import Segment, SegmentLines
from rich.text import Text

from events.text import json_line
from events.types.base import EntryId
from journal.replies.answers import numbered
from journal.replies.screen import Reply, Screen
from journal.replies.styles import Hanging
from journal.replies.table import TableView
from projections.reports.board import table_data
from projections.table.accounts import account
from projections.table.audience import Frame
from projections.table.state import Table
from projections.text.blocks import block
from projections.text.phrases import Row

SIDE_BY_SIDE = 80


def in_full(frames: Iterable[Frame]) -> Reply:
    """Returns a reply that prints every frame. Each is read as it is written, so a long campaign costs no memory."""
    described = (account(frame).data() | {"table": table_data(frame.table)} for frame in frames)

    def draw(screen: Screen) -> None:
        for frame in frames:
            screen.rows([numbered(account(frame))])
            screen.render(Group(TableView(frame.table), Text()))

    def chunks() -> Iterator[str]:
        yield '{"frames": ['
        yield from ((", " if at else "") + json_line(each) for at, each in enumerate(described))
        yield "]}\n"

    return Reply(
        lambda: {"frames": list(described)},
        draw,
        chunks=chunks,
        blocks=lambda: [block("paragraph", account(each).phrase) for each in frames],
    )


class Stage:
    """The table and some moves on one screen: side by side if it is wide, and cut to fit its height.

    The last of the moves matters most, so earlier ones give way first.
    """

    def __init__(self, table: Table, moves: list[Row], height: int, recent: Container[EntryId] | None = None) -> None:
        self._recent = recent
        self._table = table
        self._moves = moves
        self._height = height

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        wide = options.max_width >= SIDE_BY_SIDE
        table_width = options.max_width * 3 // 5 if wide else options.max_width
        moves_width = options.max_width - table_width - 1 if wide else options.max_width
        room = self._height if wide else self._height - min(3, self._height // 3)
        for compact in (False, True):
            table = console.render_lines(
                TableView(self._table, self._recent, compact=compact), options.update(width=table_width)
            )
            if len(table) <= room:
                break
        if len(table) > room:
            # The rolls and the cards are at the bottom, so the cast gives way.
            table = [*table[: room // 3], [Segment(" …".ljust(table_width))], *table[room // 3 + 1 - room :]]
        room = self._height if wide else self._height - len(table)
        moves: list[list[Segment]] = []
        for move in reversed(self._moves):
            rows = console.render_lines(Hanging([move]), options.update(width=moves_width))
            if moves and len(moves) + len(rows) > room:
                break
            moves = rows[:room] + moves
        if wide:
            pairs = zip_longest(table, moves)
            rows = [[*(left or [Segment(" " * table_width)]), Segment(" "), *(right or [])] for left, right in pairs]
        else:
            rows = table + moves
        yield SegmentLines(rows, new_lines=True)
