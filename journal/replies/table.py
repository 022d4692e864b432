"""Draws the table in a terminal."""

from collections.abc import Container

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.panel import Panel
from rich.table import Table as Grid

from events.types.base import EntryId
from journal.replies.screen import Reply
from journal.replies.styles import text
from projections.reports import board
from projections.reports.board import table_data
from projections.table.state import Table
from projections.text.blocks import Block, blocks_of
from projections.text.phrases import joined, plain, quiet


def table_reply(table: Table, recent: Container[EntryId] | None = None) -> Reply:
    def blocks() -> list[Block]:
        heading, *rows = board.rows(table, recent)
        return blocks_of("part", plain(heading.phrase), (joined(": ", [row.label, row.phrase]) for row in rows))

    return Reply(lambda: table_data(table), lambda screen: screen.render(TableView(table, recent)), blocks=blocks)


class TableView:
    """The table as a panel. With `compact`, each row is cut to one line, for a screen that cannot scroll."""

    def __init__(self, table: Table, recent: Container[EntryId] | None = None, *, compact: bool = False) -> None:
        self._rows = list(board.rows(table, recent))
        if compact:
            self._rows = [row._replace(phrase=row.brief or row.phrase) for row in self._rows if row.brief != []]
        self._title = text([table.title], "bold")
        self._footer = text([quiet(f"move {table.move}")])
        self._compact = compact

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        heading, *rows = self._rows
        labels = min(max((cell_len(plain(row.label)) for row in rows), default=0), options.max_width // 3)
        grid = Grid.grid(padding=(0, 2), expand=True)
        grid.add_column(width=labels, no_wrap=self._compact, overflow="ellipsis" if self._compact else "fold")
        grid.add_column(ratio=1, no_wrap=self._compact, overflow="ellipsis" if self._compact else "fold")
        group = heading.key[0]
        for row in rows:
            if row.key[0] not in (group, "c") and grid.row_count and not self._compact:
                grid.add_row()
            group = row.key[0]
            grid.add_row(text(row.label), text(row.phrase))
        whole = Grid.grid(expand=True)
        whole.add_column(no_wrap=self._compact)
        whole.add_row(text(heading.phrase))
        if rows:
            whole.add_row(grid)
        yield Panel(
            whole, box.ROUNDED, title=self._title, title_align="left", subtitle=self._footer, subtitle_align="right"
        )
