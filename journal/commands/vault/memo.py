"""What each note was made from when the vault was last written, so that those which would not change are skipped.

It is only a cache: a memo that is missing, damaged or from another version of fatelog costs time, and changes no note.
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

import projections
from events.store.files import write_bytes
from events.store.record import checksum
from journal.commands.vault.found import Found
from projections.recap.formats.obsidian import Note, Subject, Told
from projections.text.blocks import pictures_of

_NAME = ".fatelog-memo"


class Made(NamedTuple):
    """How one note was made."""

    stamp: str  # a checksum of its source, of where it and its links are, and of its file as it was left
    links: list[int]
    pictures: list[str]
    told: Told | None  # for a session's


@dataclass
class Places:
    """Paths inside the vault."""

    notes: Mapping[int, str]  # by their subjects' ids
    pictures: Mapping[str, str]


_NOTES = TypeAdapter(dict[int, Made])


class Memo:
    def __init__(self, folder: Path, places: Places) -> None:
        self._file, self._places = Found.at(folder / _NAME), places
        self._program = _program()
        self._last: dict[int, Made] = {}
        self._current: dict[int, Made] = {}
        with suppress(ValidationError):
            self._last = _NOTES.validate_json(self._file.data)

    def unchanged(self, subject: Subject, source: str, file: Found) -> Made | None:
        """Returns how the note was made, if making it from that source would leave its file as it is."""
        made = self._last.get(subject.id)
        if made is None or made.stamp != self._stamp(subject, source, file, made):
            return None
        self._current[subject.id] = made
        return made

    def record(self, note: Note, source: str, file: Found, told: Told | None) -> None:
        made = Made("", note.links, sorted(pictures_of(note.blocks)), told)
        self._current[note.subject.id] = made._replace(stamp=self._stamp(note.subject, source, file, made))

    def save(self, like: Path | None) -> None:
        data = _NOTES.dump_json(dict(sorted(self._current.items())))
        if data != self._file.data and not self._file.path.is_symlink() and not self._file.path.is_dir():
            write_bytes(self._file.path, [data], guard=lambda path: None, like=like)

    def _stamp(self, subject: Subject, source: str, file: Found, made: Made) -> str:
        notes, pictures = self._places.notes, self._places.pictures
        places = [notes[subject.id], *map(notes.get, made.links), *map(pictures.get, made.pictures)]
        described = ascii((self._program, source, file.is_writable, places, made.told))
        return hashlib.sha256(described.encode() + file.data).hexdigest()[:16]


def _program() -> str:
    """Returns a checksum of the code that tells and draws the notes."""
    folders = Path(projections.__file__).parent, Path(__file__).parent
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    return checksum("".join(file.read_text(encoding="utf-8") for file in files))
