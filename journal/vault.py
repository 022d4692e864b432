"""Write the vault's notes into a folder that may also hold other people's files.

Each note carries a seal: its campaign, and a checksum of its name and text. Only a file whose seal is
unbroken is ever replaced or removed.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from events.errors import StorageError
from events.files import write_text
from events.record import checksum
from projections.recap.obsidian import Note, file_key

_SEAL = re.compile(r"---\nfatelog: c(\w+)-(\w+)\n")
_SEAL_LENGTH = 64


class Written(NamedTuple):
    notes: list[str]  # every note of the vault, whether or not it had changed
    removed: list[str]
    edited: list[str]  # sealed once, and changed since
    in_the_way: list[str]  # someone else's files that have a note's name


def write_vault(folder: Path, notes: Iterable[Note], campaign: str) -> Written:
    if os.path.lexists(folder) and not folder.is_dir():
        raise StorageError(f"{folder} is a file, and the vault is a folder.", "Name another --output.")
    wanted = {f"{note.name}.md": _sealed(note, campaign) for note in notes}
    folder.mkdir(parents=True, exist_ok=True)
    present = sorted(path for path in folder.iterdir() if path.name.lower().endswith(".md"))
    sealed = {path.name: text for path in present if (text := _read_sealed(path))}
    own = {name: text for name, text in sealed.items() if _is_intact(folder / name, text)}
    if any(not text.startswith(f"---\nfatelog: c{campaign}-") for text in own.values()):
        raise StorageError(f"{folder} holds the notes of another campaign.", "Name another --output folder.")
    others = {file_key(path.name): path.name for path in present if path.name not in own}
    blocked = [others[key] for key in map(file_key, wanted) if key in others]
    wanted = {name: text for name, text in wanted.items() if file_key(name) not in others}
    # Removing comes first, since a name may have changed only in its case.
    removed = [name for name in own if name not in wanted]
    for name in removed:
        (folder / name).unlink()
    for name, text in wanted.items():
        if own.get(name) != text:
            write_text(folder / name, [text], guard=_require_intact)
    edited = [name for name in sealed if name not in own]
    return Written(list(wanted), removed, edited, [name for name in blocked if name not in sealed])


def _require_intact(path: Path) -> None:
    if not _is_intact(path, _read_sealed(path)):
        raise StorageError(f"{path} was changed while the vault was being written.", "Write the vault again.")


def _sealed(note: Note, campaign: str) -> str:
    rest = f"{note.properties}---\n\n{note.body}"
    return f"---\nfatelog: c{campaign}-{_checksum(f'{note.name}.md', rest)}\n{rest}"


def _checksum(name: str, rest: str) -> str:
    return checksum(f"{file_key(name)}\n{rest}")


def _read_sealed(path: Path) -> str:
    """Empty for any file that was not written as a note. Line ends may have been changed by syncing."""
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        start = file.read(_SEAL_LENGTH)
        # Obsidian keeps the properties' order, so the seal stays first.
        return start + file.read() if _SEAL.match(start) else ""


def _is_intact(path: Path, text: str) -> bool:
    """Making a note read-only counts as editing it."""
    seal = _SEAL.match(text)
    return bool(seal and seal[2] == _checksum(path.name, text[seal.end() :]) and path.stat().st_mode & 0o222)
