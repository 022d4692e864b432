"""Narrows the log down by its raw text, since decoding every move takes seconds.

The sieve knows nothing of secrets, and lets through more than is wanted. What passes is then judged as a move.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from events.text import fold
from events.types.base import AspectId, EntryId
from events.types.catalog import EVENT_TYPES
from events.types.ids import entry_fields
from projections.memory.mentions import WORD
from projections.timeline.timeline import Timeline

_ENTRY_KEYS = tuple({f'"{field}"'.encode() for each in EVENT_TYPES for field in entry_fields(each)})
_MOVES_TO_A_SHEET = 250
_NOT_ASCII = re.compile(rb"[\x80-\xff][\x80-\xff]*")
_SIGNS_TO_SPACES = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))


class Clue(NamedTuple):
    """Folded text that a record must hold, and a test of what is around it, given where it starts and ends."""

    text: bytes
    fits: Callable[[bytes, int, int], bool] = lambda sheet, start, end: True
    word: bytes = b""  # a whole word that the record then holds, if one is known


def letters(text: str) -> Clue:
    return Clue(text.encode())


def whole_word(word: str) -> Clue:
    return (
        Clue(word.encode(), _stands_alone, word.encode()) if word.isascii() else Clue(word.encode(), word=word.encode())
    )


def entry_id(id: EntryId) -> Clue:
    return Clue(b":%d" % id, _names_an_entry, b"%d" % id)


def aspect_id(id: AspectId) -> Clue:
    return letters(f'"{id}"')


class Sieve:
    def __init__(self, timeline: Timeline) -> None:
        self._ancestry = timeline.ancestry
        starts = range(1, timeline.head + 1, _MOVES_TO_A_SHEET)
        self._sheets = [_Sheet(timeline.store.texts(first, first + _MOVES_TO_A_SHEET - 1)) for first in starts]

    def slots(self, clues: Collection[Clue]) -> set[int]:
        """Returns every slot in which a standing move may hold one of the clues."""
        numbers = sorted(number for sheet in self._sheets for number in sheet.holding(clues))
        return {slot for number in numbers for slot in self._ancestry.slots_written_by(number)}

    def backwards(self, clues: Collection[Clue], *, one_of_many: bool) -> Iterator[int]:
        """Yields what `slots` returns, latest first, for clues that are whole words or ids.

        With `one_of_many`, it lists each sheet's words first, which pays off over many calls.
        """
        waiting: set[int] = set()
        words = {clue.word for clue in clues}
        for sheet in reversed(self._sheets):
            if one_of_many and words.isdisjoint(sheet.words):
                continue
            held = [clue for clue in clues if not one_of_many or clue.word in sheet.words]
            for number in sorted(sheet.holding(held), reverse=True):
                # A correction writes into earlier slots, which must wait their turn.
                waiting |= self._ancestry.slots_written_by(number)
                due = sorted((slot for slot in waiting if slot >= number), reverse=True)
                waiting.difference_update(due)
                yield from due
        yield from sorted(waiting, reverse=True)


def forwards(timeline: Timeline, clues: Collection[Clue], first: int) -> Iterator[int]:
    """Yields the slots in which moves from `first` on may have put a clue. It reads no further than it is asked to."""
    for start in range(first, timeline.head + 1, _MOVES_TO_A_SHEET):
        sheet = _Sheet(timeline.store.texts(start, start + _MOVES_TO_A_SHEET - 1))
        for number in sorted(sheet.holding(clues)):
            yield from timeline.ancestry.slots_written_by(number)


class _Sheet:
    """The folded text of some records, a line to each."""

    def __init__(self, text: bytes) -> None:
        text = text.lower()
        self._text = text if text.isascii() else _NOT_ASCII.sub(lambda found: _folded(found[0]), text)

    @cached_property
    def words(self) -> set[bytes]:
        text = self._text
        if b"\\" in text:
            text += b" " + text.replace(b"\\n", b" ").replace(b"\\t", b" ")
        words = set(text.translate(_SIGNS_TO_SPACES).split())
        unsplit = b" ".join(word for word in words if not word.isascii()).decode()
        return words | {word.encode() for word in WORD.findall(unsplit)}

    def holding(self, clues: Collection[Clue]) -> set[int]:
        sheet, numbers = self._text, set()
        for text, fits, _ in clues:
            start = sheet.find(text)
            while start >= 0:
                end = start + len(text)
                if fits(sheet, start, end):
                    end = sheet.index(b"\n", end)
                    # Only a damaged record has a line without a number.
                    if (number := sheet[sheet.rfind(b"\t", 0, end) + 1 : end]).isdigit():
                        numbers.add(int(number))
                start = sheet.find(text, end)
        return numbers


@lru_cache(maxsize=65_536)
def _folded(text: bytes) -> bytes:
    return fold(text.decode(errors="replace")).encode()


def _stands_alone(sheet: bytes, start: int, end: int) -> bool:
    """True if the match is a whole word, and no key of the JSON. An escaped line break or tab ends a word."""
    opens = not sheet[start - 1 : start].isalnum() or sheet.endswith((b"\\n", b"\\t"), 0, start)
    return opens and not sheet[end : end + 1].isalnum() and not sheet.startswith(b'":', end)


def _names_an_entry(sheet: bytes, start: int, end: int) -> bool:
    return sheet.endswith(_ENTRY_KEYS, 0, start) and not sheet[end : end + 1].isdigit()
