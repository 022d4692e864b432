"""The bar under the prompt."""

import textwrap

from rich.cells import cell_len, set_cell_size

from events.text import printable
from journal.commands.catalog import line_of
from journal.moves.games import GAMES
from journal.syntax.lookups import characters
from projections.table.state import Table
from projections.table.wording import session_name
from projections.topics.dice import OWED, pool_in_words

_MOST_ROWS = 3


def status(table: Table, typed: str, width: int) -> str:
    """Returns the scene, the fate points, what the table waits for, and the form of the command being typed."""
    command = line_of(typed).command
    if not table.move:
        return "No journal yet: new TITLE"
    rows = [_fitted(_place(table), width), *_packed(_points(table), width), *_packed(_waiting(table), width)]
    return printable("\n".join(rows + (textwrap.wrap(command.form, width) if command else [])))


def _place(table: Table) -> str:
    if not table.session.open:
        return f"Session {table.session.number} has ended"
    return f"Session {table.session.number} · {table.scene.title}" if table.scene else session_name(table.session)


def _points(table: Table) -> list[str]:
    if not table.allowance or not table.pcs:
        return []
    cast = characters(table)
    held = [
        f"{(cast.handle(pc.id) or '')[:12].capitalize()} {pc.points}" + (f"+{OWED.of(pc)}" if OWED.of(pc) else "")
        for pc in table.pcs[:40]
    ]
    return [*held, pool_in_words(table).removeprefix("the ")]


def _waiting(table: Table) -> list[str]:
    return [item for game in reversed(GAMES) for item in game.status(table)]


def _packed(items: list[str], width: int) -> list[str]:
    """Packs the items into a few rows, splitting none."""
    rows: list[str] = []
    for item in items:
        if rows and (cell_len(f"{rows[-1]} · {item}") <= width or len(rows) == _MOST_ROWS):
            rows[-1] += f" · {item}"
        else:
            rows.append(item)
    return [_fitted(row, width) for row in rows]


def _fitted(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"
