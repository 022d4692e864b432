"""Keeps a vault the GM's or the table's for good, so that secrets never reach a folder that is shared.

An empty hidden file marks whose a folder is. Release 0.2.0 left no mark, and some sync tools skip hidden files, so
the notes are read as well.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from events.errors import StorageError
from events.files import make_folder
from journal.vault import MARKS, Found, found_in, is_marked
from projections.audience import Viewer

_WARNING = re.compile(r"^> \*\*For the GM only\.\*\* This recap holds secrets", re.MULTILINE)
_SECRET = re.compile(r"^secret: true$|\*(?:\(secret\)|Secret:|GM's note:)\*", re.MULTILINE)


def require_owner(folder: Path, viewer: Viewer) -> None:
    """Refuse a folder in which this viewer's vault would mix with the other's."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise StorageError(f"{folder} is a file, and the vault is a folder.", "Name another --output.")
    if viewer is Viewer.GM:
        _require_private(folder)
    else:
        _require_no_secrets(folder)


def claim(folder: Path, viewer: Viewer, like: Path | None) -> None:
    """Make the folder, no more readable than `like`, and mark it as this viewer's."""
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
