"""Writes the vault's notes into a folder that may also hold other people's files.

Each note carries a seal: its campaign, and a checksum of its name and text. Only a file whose seal is
unbroken is ever replaced or removed.
"""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from events.errors import StorageError
from events.store.files import make_folder, restrict, write_text
from events.store.record import checksum
from projections.recap.formats.obsidian import Note, file_key
from projections.timeline.audience import Viewer

# The empty file that says whose vault a folder is.
MARKS = {Viewer.GM: ".fatelog-vault-gm", Viewer.TABLE: ".fatelog-vault-table"}
_SEAL = re.compile(r"---\nfatelog: c(\w+)-(\w+)\n")


class Found(NamedTuple):
    """A Markdown file, whoever wrote it."""

    path: Path
    text: str  # empty for a link, or a file that cannot be read

    @classmethod
    def at(cls, path: Path) -> "Found":
        if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
            return cls(path, "")
        # Text mode undoes line ends that syncing has changed.
        return cls(path, path.read_text("utf-8", errors="replace"))

    @property
    def campaign(self) -> str | None:
        """The campaign in its seal, or None if it has none. Obsidian keeps the seal first among the properties."""
        seal = _SEAL.match(self.text)
        return seal[1] if seal else None

    @property
    def is_intact(self) -> bool:
        """True if it is as fatelog wrote it. Making a note read-only counts as editing it."""
        seal = _SEAL.match(self.text)
        is_same = seal and seal[2] == _checksum(self.path.name, self.text[seal.end() :])
        return bool(is_same and self.path.stat().st_mode & 0o222)

    def is_in_inner_vault(self, folder: Path) -> bool:
        """True if it belongs to a separate vault in one of that folder's subfolders."""
        between = self.path.relative_to(folder).parents[:-1]
        return any(is_marked(folder / inner, viewer) for inner in between for viewer in Viewer)


class Written(NamedTuple):
    notes: list[str]  # every note of the vault, whether or not it had changed
    removed: list[str]
    edited: list[str]  # sealed once, and changed since
    in_the_way: list[str]  # someone else's files that have a note's name
    outdated: list[str]  # moved to a subfolder, and no longer what would be written


def is_marked(folder: Path, viewer: Viewer) -> bool:
    return os.path.lexists(folder / MARKS[viewer])


def found_in(folder: Path, *, deep: bool = False) -> Iterator[Found]:
    """Yields the folder's Markdown files and, with `deep`, those of its subfolders."""
    for parent, _, names in os.walk(folder):
        yield from (Found.at(Path(parent, name)) for name in sorted(names) if name.lower().endswith(".md"))
        if not deep:
            return


class Vault:
    """A folder's notes of one campaign, as they were when this object was made."""

    def __init__(self, folder: Path, campaign: str) -> None:
        self._folder, self._campaign = folder, campaign
        found = [each for each in found_in(folder, deep=True) if not each.is_in_inner_vault(folder)]
        self._top = [each for each in found if each.path.parent == folder]
        self._own = {each.path.name: each for each in self._top if each.is_intact}
        self._below = [each for each in found if each.path.parent != folder and each.campaign == campaign]
        # Obsidian shows no hidden folder, such as its .trash.
        self._moved = [each for each in self._below if not re.search(r"(^|/)\.", self._name(each))]
        if any(each.campaign != campaign for each in self._own.values()):
            raise StorageError(f"{folder} holds the notes of another campaign.", "Name another --output folder.")

    def texts(self) -> dict[str, str]:
        """Returns the text of each note that a link can reach, by the `file_key` of its name without .md."""
        return {file_key(each.path.stem): each.text for each in (*self._moved, *self._top)}

    def write(self, notes: Iterable[Note], like: Path | None) -> Written:
        """Makes the folder hold these notes and no other unedited ones, all no more readable than `like`."""
        sealed = {f"{note.name}.md": _sealed(note, self._campaign) for note in notes}
        present = sorted(path.name for path in self._folder.iterdir())
        others = {file_key(name): name for name in present if name not in self._own}
        blocked = [others[key] for key in map(file_key, sealed) if key in others]
        wanted = {name: text for name, text in sealed.items() if file_key(name) not in others}
        if like:
            for each in (*self._top, *self._below):
                if each.campaign == self._campaign:
                    restrict(each.path, like)
        # Removing comes first, since a name may have changed only in its case.
        removed = [name for name in self._own if name not in wanted]
        for name in removed:
            _require_intact(self._folder / name)
            (self._folder / name).unlink()
        for name, text in wanted.items():
            if name not in self._own or self._own[name].text != text:
                write_text(self._folder / name, [text], guard=_require_intact, like=like)
        edited = [each.path.name for each in self._top if each.campaign and each.path.name not in self._own]
        outdated = [self._name(each) for each in self._moved if each.text != sealed.get(each.path.name)]
        return Written(list(wanted), removed, edited, [name for name in blocked if name not in edited], outdated)

    def _name(self, found: Found) -> str:
        return found.path.relative_to(self._folder).as_posix()


def _require_intact(path: Path) -> None:
    if not Found.at(path).is_intact:
        raise StorageError(f"{path} was changed while the vault was being written.", "Write the vault again.")


def _sealed(note: Note, campaign: str) -> str:
    rest = f"{note.properties}---\n\n{note.body}"
    return f"---\nfatelog: c{campaign}-{_checksum(f'{note.name}.md', rest)}\n{rest}"


def _checksum(name: str, rest: str) -> str:
    return checksum(f"{file_key(name)}\n{rest}")


_WARNING = re.compile(r"^> \*\*For the GM only\.\*\* This recap holds secrets", re.MULTILINE)
_SECRET = re.compile(r"^secret: true$|\*(?:\(secret\)|Secret:|GM's note:)\*", re.MULTILINE)


def require_owner(folder: Path, viewer: Viewer) -> None:
    """Refuses a folder in which the GM's vault and the table's would mix."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise StorageError(f"{folder} is a file, and the vault is a folder.", "Name another --output.")
    if viewer is Viewer.GM:
        _require_private(folder)
    else:
        _require_no_secrets(folder)


def claim(folder: Path, viewer: Viewer, like: Path | None) -> None:
    """Makes the folder, no more readable than `like`, and marks it as this viewer's."""
    require_owner(folder, viewer)
    make_folder(folder, like)
    if not is_marked(folder, viewer):
        (folder / MARKS[viewer]).touch()


def _require_no_secrets(folder: Path) -> None:
    hint = "Name another --output folder for the table's."
    for each in (Path(parent) for parent, _, _ in os.walk(folder)):
        if is_marked(each, Viewer.GM):
            raise StorageError(f"{each} is the GM's vault.", hint)
    # In a marked vault, a player may have typed what looks like a secret's label.
    labels = not is_marked(folder, Viewer.TABLE)
    for found in found_in(folder, deep=True):
        if _is_gms(found, labels=labels):
            raise StorageError(f"{folder} holds the GM's notes, such as {found.path}.", hint)


def _require_private(folder: Path) -> None:
    hint = "Name another --output folder for the GM's, outside it."
    if _is_tables(folder, (each for each in found_in(folder, deep=True) if not each.is_in_inner_vault(folder))):
        raise StorageError(f"{folder} is the table's vault.", hint)
    for outer in Path(os.path.realpath(folder)).parents:
        if _is_tables(outer, found_in(outer)):
            raise StorageError(f"{folder} is inside the table's vault, {outer}.", hint)


def _is_tables(folder: Path, files: Iterable[Found]) -> bool:
    """True if the folder is marked as the table's or, with no mark, has notes and none of them is the GM's."""
    if any(is_marked(folder, each) for each in Viewer):
        return is_marked(folder, Viewer.TABLE)
    notes = [each for each in files if each.campaign]
    return bool(notes) and not any(_is_gms(each, labels=True) for each in notes)


def _is_gms(found: Found, *, labels: bool) -> bool:
    """True if it has the GM's warning or, with `labels`, is an edited note that still labels a secret."""
    if _WARNING.search(found.text):
        return True
    return bool(labels and found.campaign and not found.is_intact and _SECRET.search(found.text))
