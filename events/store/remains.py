"""What is left in a damaged journal, read page by page.

SQLite gives up on all that lies behind a bad page, and on the whole file if its first is bad. A row's own checksum
says whether it is sound, so this needs none of the file's trees. The layout is that of sqlite.org/fileformat.html.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from events.store import layout
from events.store.pictures import Picture
from events.store.record import Record

_TABLE_LEAF = 0x0D
_PAGE_SIZES = [2**power for power in range(9, 17)]
_USUAL_PAGE_SIZE = 4096
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}  # by a value's type
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FIRST_SIZED_TYPE = 12
_FORMAT_1_COLUMNS = 11


@dataclass
class Remains:
    sound: dict[int, Record] = field(default_factory=dict)  # by `seq`, as are the damaged
    damaged: dict[int, Record] = field(default_factory=dict)  # any column of these may hold anything
    pictures: dict[str, Picture] = field(default_factory=dict)
    snapshots: dict[int, tuple[str, str]] = field(default_factory=dict)  # each one's state and checksum, unchecked
    is_cut_short: bool = False  # the file has fewer pages than its header says

    @classmethod
    def of(cls, file: bytes) -> "Remains":
        found = cls(is_cut_short=len(file) < layout.stated_size(file))
        for key, values in _Pages(file).rows():
            match values:
                case [str(id), bytes(data)] if Picture(id, data).is_sound:
                    found.pictures[id] = Picture(id, data)
                case [None, int(), str(state), str(checksum)]:
                    found.snapshots[key] = state, checksum
                case [None, *columns] if len(values) in (_FORMAT_1_COLUMNS, len(Record._fields)):
                    record = Record(key, *columns)
                    (found.sound if record.checksum == record.digest() else found.damaged)[key] = record
        return found


class _Pages:
    def __init__(self, file: bytes) -> None:
        self._file = file
        self._size = layout.page_size(file) if layout.page_size(file) in _PAGE_SIZES else _USUAL_PAGE_SIZE
        self._count = -(-len(file) // self._size)

    def rows(self) -> Iterator[tuple[int, list[Any]]]:
        """Yields the key and the values of each row of any table that can still be made out."""
        free = self._free()
        for page in (self._page(number) for number in range(2, self._count + 1) if number not in free):
            if page[0] != _TABLE_LEAF:
                continue
            for cell in range(min(int.from_bytes(page[3:5]), self._size // 2)):
                with suppress(IndexError, KeyError):
                    key, payload = self._cell(page, int.from_bytes(page[8 + 2 * cell : 10 + 2 * cell]))
                    yield key, _values(payload)

    def _page(self, number: int) -> bytes:
        return self._file[(number - 1) * self._size : number * self._size] if number else b""

    def _free(self) -> set[int]:
        """Returns the unused pages, which may hold rows that were never committed. None, if their list is damaged."""
        free: set[int] = set()
        trunk = int.from_bytes(self._file[32:36])
        while trunk and trunk not in free and (page := self._page(trunk)):
            listed = page[8 : 8 + 4 * int.from_bytes(page[4:8])]
            free |= {trunk, *(int.from_bytes(listed[at : at + 4]) for at in range(0, len(listed), 4))}
            trunk = int.from_bytes(page[:4])
        return free if len(free) == int.from_bytes(self._file[36:40]) else set()

    def _cell(self, page: bytes, start: int) -> tuple[int, bytes]:
        """Returns a row's key and its bytes. What does not fit on its page goes on in a chain of others."""
        length, start = _varint(page, start)
        key, start = _varint(page, start)
        most, least = self._size - 35, (self._size - 12) * 32 // 255 - 23
        if length <= most:
            return key, page[start : start + length]
        here = least + (length - least) % (self._size - 4)
        here = here if here <= most else least
        parts, following = [page[start : start + here]], page[start + here : start + here + 4]
        for _ in range(min(-(-(length - here) // (self._size - 4)), self._count)):
            overflow = self._page(int.from_bytes(following))
            if not overflow:
                break
            following = overflow[:4]
            parts.append(overflow[4:])
        return key, b"".join(parts)[:length]


def _values(payload: bytes) -> list[Any]:
    """Returns a row's values. They follow a header that gives each one's type and size."""
    values: list[Any] = []
    start, at = _varint(payload, 0)
    header_end = start
    while at < header_end and len(values) <= len(Record._fields):
        kind, at = _varint(payload, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        size = _INTEGER_BYTES[kind] if kind < _FIRST_SIZED_TYPE else (kind - _FIRST_SIZED_TYPE) // 2
        data, start = payload[start : start + size], start + size
        if kind < _FIRST_SIZED_TYPE:
            values.append(int.from_bytes(data, signed=True))
        else:
            values.append(data.decode(errors="replace") if kind % 2 else data)
    return values


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """Returns a number that is stored seven bits to a byte, and where it ends."""
    number = 0
    for at in range(start, start + 8):
        number = number << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return number, at + 1
    raise IndexError("no key or size of a journal is that large")
