"""The table just after a move, cached. It holds the corrections made by then, so it is never stale."""

from collections import deque
from functools import cache

from pydantic import TypeAdapter

from events.store.cache import Cache
from events.store.codec import Move
from events.store.record import checksum
from events.types.corrections import Correction
from projections.game.notebook import Entry, Notebook, Page
from projections.game.state import Table

# Raise this when the table's fields or the fold change: other versions are then ignored.
VERSION = 4
INTERVAL = 50
# The latest few moves have one too, so that the next move or undo folds next to nothing.
RECENT = 4
_MOST_PAGES = 1_000
# By checksum, so that it can serve any journal and any thread.
_pages_read: dict[str, Page] = {}
# The tables that this process saved last, by their seals, so that a prompt or a server need not parse them again.
_tables_saved: deque[tuple[str, Table]] = deque(maxlen=2 * RECENT)


@cache
def _table_adapter() -> TypeAdapter[Table]:
    return TypeAdapter(Table)


@cache
def _page_adapter() -> TypeAdapter[list[Entry]]:
    return TypeAdapter(list[Entry])


def dump(table: Table) -> str:
    """Returns the table on one line, then a line for each page of its notebook: its number and its checksum."""
    pages = (f"\n{number} {_checksum(page)}" for number, page in table.notebook.pages.items())
    return _table_adapter().dump_json(table, exclude={"notebook"}).decode() + "".join(pages)


def seal(move: int, state: str) -> str:
    return checksum(f"{move}|{state}")


def save(cache: Cache, table: Table) -> None:
    state = dump(table)
    cache.put(table.move, VERSION, state, sealed := seal(table.move, state))
    _tables_saved.append((sealed, table.copy()))
    if pages := {page.checksum: page for page in table.notebook.pages.values()}:
        for lacking in cache.lacking(pages):
            cache.put_page(lacking, _dump_page(pages[lacking]))


def is_kept(move: Move) -> bool:
    """True if the move's snapshot is kept for good. A correction's is, since earlier ones may not hold after it."""
    return move.number % INTERVAL == 0 or isinstance(move.events[0], Correction)


def load(cache: Cache, move: int) -> Table | None:
    """Returns the table after that move, or None if its snapshot is damaged, which only costs time."""
    state, stored = cache.get(move) or ("", "")
    if stored != seal(move, state):
        return None
    if saved := dict(_tables_saved.copy()).get(stored):
        return saved.copy()
    first, *pages = state.split("\n")
    try:
        table = _table_adapter().validate_json(first)
        table.notebook = Notebook({int(number): _page(cache, key) for number, key in map(str.split, pages)})
    except ValueError:
        return None
    return table


def _page(cache: Cache, key: str) -> Page:
    if page := _pages_read.get(key):
        return page
    if checksum(state := cache.page(key)) != key:
        raise ValueError("a damaged page")
    page = Page({entry.id: entry for entry in _page_adapter().validate_json(state)})
    page.checksum = key
    if len(_pages_read) >= _MOST_PAGES:
        _pages_read.clear()
    _pages_read[key] = page
    return page


def _checksum(page: Page) -> str:
    page.checksum = page.checksum or checksum(_dump_page(page))
    return page.checksum


def _dump_page(page: Page) -> str:
    return _page_adapter().dump_json(list(page.entries.values())).decode()
