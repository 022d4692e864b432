"""The pictures of a recap or a vault, as files.

A file's name is its picture's id, which is a checksum of its bytes. So the file itself shows that it is fatelog's.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from events import limits
from events.errors import StorageError
from events.store.files import Guard, make_folder, restrict, write_bytes
from events.store.pictures import Picture, Pictures
from projections.reports.pictures import shown_pictures
from projections.table.seats import SCREEN
from projections.timeline.sessions import Stretch

_NAME = re.compile(r"[0-9a-f]{32}\.(?:jpg|png|webp)")
_FOLDER_ENDING = "-pictures"


def folder_beside(recap: Path) -> Path:
    return recap.with_name(recap.name.removesuffix(".md") + _FOLDER_ENDING)


def is_a_recaps(picture: Path) -> bool:
    return picture.parent.name.endswith(_FOLDER_ENDING)


def named_as_pictures(folder: Path) -> Iterator[Path]:
    """Yields the files in and below the folder that have a picture's name, apart from those in hidden folders."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if each[0] != ".")
        yield from (Path(parent, name) for name in sorted(names) if _NAME.fullmatch(name))


def is_unchanged(path: Path) -> bool:
    is_small = path.is_file() and not path.is_symlink() and path.stat().st_size <= limits.PICTURE_BYTES
    return is_small and Picture.of(path.read_bytes()).id == path.stem


def paths_in(folder: Path, wanted: Iterable[str], pictures: Pictures) -> dict[str, Path]:
    paths = {id: folder / pictures.get(id).file_name for id in wanted}
    if paths and (folder.is_symlink() or folder.is_file()):
        raise StorageError(f"{folder} is a file or a link, and the pictures need a folder there.", "Move it away.")
    return paths


def write(paths: Iterable[Path], pictures: Pictures, guard: Guard, like: Path | None) -> None:
    for path in paths:
        if not is_unchanged(path):
            make_folder(path.parent, like)
            write_bytes(path, [pictures.get(path.stem).data], guard=guard, like=like)
        elif like:
            restrict(path, like)


def would_be_first_secret(folder: Path, wanted: Iterable[str], stretch: Stretch) -> bool:
    """True if the folder may be shared, as that of a renamed recap may, and one of the pictures is secret."""
    there = {each.stem for each in named_as_pictures(folder)}
    public = shown_pictures(stretch.timeline, SCREEN) if there and stretch.viewer.is_gm else None
    return public is not None and there <= public and not public.issuperset(wanted)


def withdrawn(paths: Iterable[Path], stretch: Stretch) -> list[Path]:
    """Returns the files of this journal's pictures that the viewer may no longer see, in any session.

    Any other may be in use, by a recap that was renamed or by someone's own note.
    """
    stored = [each for each in paths if stretch.timeline.store.pictures.has(each.stem)]
    shown = shown_pictures(stretch.timeline, stretch.viewer) if stored else set()
    return [each for each in stored if each.stem not in shown]


def remove(paths: Iterable[Path], is_own: Callable[[Path], bool], notices: list[str]) -> None:
    """Removes those of the withdrawn pictures that this output wrote, and names them all."""
    for path in paths:
        if is_own(path) and is_unchanged(path):
            path.unlink()
            notices.append(f"{path} is deleted, since its picture was taken back or is secret.")
        else:
            why = "was changed" if is_own(path) else "was not written here"
            notices.append(f"{path} is no longer in the story, but {why}, so it is left.")
