"""The table just after a move, cached. It holds the corrections made by then, so it is never stale.

A snapshot has a line for the table's own fields, for each run of the cast and for each topic's part. What grows over
the years is in pages, which it names by their checksums and shares with other snapshots.
"""

from collections import deque
from functools import cache
from itertools import groupby
from operator import is_
from typing import Any

from pydantic import TypeAdapter

from events.store.cache import Cache
from events.store.codec import Move
from events.store.record import checksum
from events.types.base import EntryId
from events.types.corrections import Correction
from projections import topics as topics
from projections.table.notebook import ENTRIES, Entry
from projections.table.paged import KEYS_TO_A_PAGE, Codec, Page
from projections.table.state import PARTS, Table

# Raise this when the table's fields or the fold change: other versions are then ignored.
VERSION = 7
INTERVAL = 50
# The latest few moves have one too, so that the next move or undo folds next to nothing.
RECENT = 4

_MOST_PAGES = 5_000
_OWN_PAGE = "\npage "
# By checksum, so that it can serve any journal and any thread.
_pages_read: dict[str, Page[Any]] = {}
# The latest page of each run of NPCs, by its first, so that one which has not changed is not written out again.
_cast_pages: dict[EntryId, Page[Entry]] = {}
# The tables that this process saved last, by their seals, so that a prompt or a server need not parse them again.
_tables_saved: deque[tuple[str, Table]] = deque(maxlen=2 * RECENT)


@cache
def _adapter() -> TypeAdapter[Table]:
    return TypeAdapter(Table)


def dump(table: Table, pages: dict[str, Page[Any]] | None = None) -> str:
    """Returns the table as text, and puts the pages that it names into `pages`."""
    pages = {} if pages is None else pages
    lines = [_adapter().dump_json(table, exclude={"characters", "cast_cache", "parts"}, context=pages).decode()]
    if "runs" not in table.cast_cache:
        runs = groupby(table.characters.values(), _run_of)
        table.cast_cache["runs"] = [(key, [character.id for character in run]) for key, run in runs]
    for key, ids in table.cast_cache["runs"]:
        page = _cast_page(list(map(table.characters.__getitem__, ids)))
        if key is None:
            lines.append(f"pcs {page.text}")
        else:
            lines.append(f"npcs {page.checksum}")
            pages[page.checksum] = page
    for name, share in table.parts.in_use().items():
        lines.append(f"{name} {PARTS[name].adapter.dump_json(share, context=pages).decode()}")
    return "\n".join(lines)


def seal(move: int, state: str) -> str:
    return checksum(f"{move}|{state}")


def save(cache: Cache, table: Table, *, for_good: bool) -> None:
    """A snapshot that will soon be deleted holds its new pages itself, so that they go with it."""
    pages: dict[str, Page[Any]] = {}
    state = dump(table, pages)
    for key in sorted(cache.lacking(pages)) if pages else ():
        if for_good:
            cache.put_page(key, pages[key].text)
        else:
            state += f"{_OWN_PAGE}{key} {pages[key].text}"
    cache.put(table.move, VERSION, state, sealed := seal(table.move, state))
    _tables_saved.append((sealed, table.copy()))


def is_kept(move: Move) -> bool:
    """True if the move's snapshot is kept for good. A correction's is, since earlier ones may not hold after it."""
    return move.number % INTERVAL == 0 or isinstance(move.events[0], Correction)


def is_wrong(cache: Cache, table: Table) -> bool:
    """True if the table's move has a snapshot, and that is not of this table."""
    if (found := cache.get(table.move)) is None:
        return False
    state, stored = found
    return stored != seal(table.move, state) or state.partition(_OWN_PAGE)[0] != dump(table)


def load(cache: Cache, move: int) -> Table | None:
    """Returns the table after that move, or None if its snapshot is damaged, which only costs time."""
    state, stored = cache.get(move) or ("", "")
    if stored != seal(move, state):
        return None
    if saved := dict(_tables_saved.copy()).get(stored):
        return saved.copy()
    try:
        return _parsed(cache, state)
    except (ValueError, KeyError):
        return None


def _parsed(cache: Cache, state: str) -> Table:
    named, *own_pages = state.split(_OWN_PAGE)
    own = dict(page.split(" ", 1) for page in own_pages)

    def page_of(codec: Codec[Any], key: str) -> Page[Any]:
        if (page := _pages_read.get(key)) is None:
            page = Page.of_text(codec, own.get(key) or cache.page(key))
            if page.checksum != key:
                raise ValueError("a damaged page")
            if len(_pages_read) >= _MOST_PAGES:
                _pages_read.clear()
            _pages_read[key] = page
        return page

    first, *lines = named.split("\n")
    table = _adapter().validate_json(first, context=page_of)
    for name, text in (line.split(" ", 1) for line in lines):
        if name == "pcs":
            table.characters |= ENTRIES.parse(text)
        elif name == "npcs":
            page = page_of(ENTRIES, text)
            table.characters |= page.values
            _cast_pages[next(iter(page.values))] = page
        else:
            table.parts[name] = PARTS[name].adapter.validate_json(text, context=page_of)
    return table


def _run_of(character: Entry) -> int | None:
    """PCs change with every fate point, so they stay out of the pages."""
    return character.id // KEYS_TO_A_PAGE if character.kind == "npc" else None


def _cast_page(run: list[Entry]) -> Page[Entry]:
    page = _cast_pages.get(run[0].id)
    # Equal entries may hold their aspects in another order, so only the very same ones will do.
    if page is None or len(page.values) != len(run) or not all(map(is_, page.values.values(), run)):
        page = _cast_pages[run[0].id] = Page.of_values(ENTRIES, {character.id: character for character in run})
    return page
