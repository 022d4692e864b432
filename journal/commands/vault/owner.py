"""Keeps the GM's vault and the table's apart."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from events.errors import StorageError
from events.store.files import make_folder
from journal.commands.vault.found import Found, found_in
from projections.table.seats import AUDIENCES, GM_SEAT, SCREEN, Seat

# The empty file that says whose vault a folder is.
_SIGNS = {GM_SEAT: ".fatelog-vault-gm", SCREEN: ".fatelog-vault-table"}
_WARNING = b"\n> **For the GM only.** This recap holds secrets"
_SECRET = re.compile(rb"^secret: true\r?$|\*(?:\(secret\)|Secret:|GM's note:)\*", re.MULTILINE)


def require_owner(folder: Path, viewer: Seat, files: Sequence[Found]) -> None:
    """Refuses a folder in which the GM's vault and the table's would mix. `files` are all of its Markdown files."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise StorageError(f"{folder} is a file, and the vault is a folder.", "Name another --output.")
    if viewer.is_gm:
        _require_private(folder, files)
    else:
        _require_no_secrets(folder, files)


def claim(folder: Path, viewer: Seat, like: Path | None) -> None:
    """Makes the folder, no more readable than `like`, and signs it as this viewer's."""
    require_owner(folder, viewer, ())  # by the signs alone, in case another write has claimed it meanwhile
    make_folder(folder, like)
    if not _is_signed(folder, viewer):
        (folder / _SIGNS[viewer]).touch()


def tables_vault_around(path: Path) -> Path | None:
    """Returns the table's vault that the path is in, by its own name or by where a link leads."""
    outers = (*Path(os.path.realpath(path)).parents, *Path(os.path.abspath(path)).parents)  # noqa: PTH100, drops `..`
    return next((outer for outer in dict.fromkeys(outers) if _is_tables(outer, found_in(outer))), None)


def is_in_inner_vault(path: Path, folder: Path) -> bool:
    """True if the file belongs to a separate vault in one of that folder's subfolders."""
    between = path.relative_to(folder).parents[:-1]
    return any(_is_signed(folder / inner, viewer) for inner in between for viewer in AUDIENCES)


def outside_inner_vaults(files: Iterable[Found], folder: Path) -> Iterator[Found]:
    for _, together in groupby(files, lambda found: found.path.parts[:-1]):
        neighbours = list(together)
        if not is_in_inner_vault(neighbours[0].path, folder):
            yield from neighbours


def is_gms(found: Found, *, labels: bool = True) -> bool:
    """True if its seal or its warning says so or, with `labels`, if it is an edited old note that labels a secret."""
    if _WARNING in b"\n" + found.data or (found.seal and found.seal.viewer == GM_SEAT):
        return True
    return bool(labels and _SECRET.search(found.data) and found.is_old_and_edited)


def _is_signed(folder: Path, viewer: Seat) -> bool:
    return os.path.lexists(folder / _SIGNS[viewer])


def _require_no_secrets(folder: Path, files: Iterable[Found]) -> None:
    hint = "Name another --output folder for the table's."
    for each in (Path(parent) for parent, _, _ in os.walk(folder)):
        if _is_signed(each, GM_SEAT):
            raise StorageError(f"{each} is the GM's vault.", hint)
    # In a signed vault, a player may have typed what looks like a secret's label.
    labels = not _is_signed(folder, SCREEN)
    for found in files:
        if is_gms(found, labels=labels):
            raise StorageError(f"{folder} holds the GM's notes, such as {found.path}.", hint)


def _require_private(folder: Path, files: Iterable[Found]) -> None:
    hint = "Name another --output folder for the GM's, outside it."
    if _is_tables(folder, outside_inner_vaults(files, folder)):
        raise StorageError(f"{folder} is the table's vault.", hint)
    if outer := tables_vault_around(folder):
        raise StorageError(f"{folder} is inside the table's vault, {outer}.", hint)


def _is_tables(folder: Path, files: Iterable[Found]) -> bool:
    """True if the folder is signed as the table's or, with no sign, has notes and none of them is the GM's."""
    if any(_is_signed(folder, each) for each in AUDIENCES):
        return _is_signed(folder, SCREEN)
    notes = [each for each in files if each.seal]
    return bool(notes) and not any(map(is_gms, notes))
