"""The vault's pictures. One that was moved or drawn on stays as it is."""

import os
from collections.abc import Sequence
from pathlib import Path

from journal.commands import picture_files
from journal.commands.vault.found import Found
from journal.commands.vault.layout import home_of
from journal.commands.vault.owner import is_in_inner_vault
from projections.timeline.sessions import Stretch


class Pictures:
    def __init__(self, folder: Path, stretch: Stretch, notes: Sequence[Found]) -> None:
        """`notes` are the files that fatelog has sealed."""
        self._stretch, self._notes = stretch, notes
        self._home = home_of(folder, "Pictures")
        self._files = [each for each in picture_files.named_as_pictures(folder) if not is_in_inner_vault(each, folder)]
        # Of several copies of a picture, the vault's is the one where it writes them, or else one that was moved.
        movable = (each for each in self._files if each.parent == self._home or not picture_files.is_a_recaps(each))
        self.present = {each.stem: each for each in sorted(movable, key=lambda each: each.parent == self._home)}

    def write(self, wanted: set[str], like: Path | None, notices: list[str]) -> dict[str, Path]:
        """Returns where each picture is."""
        stored = self._stretch.timeline.store.pictures
        withdrawn = picture_files.withdrawn((each for each in self._files if each.stem not in wanted), self._stretch)
        picture_files.remove(withdrawn, self._has_written, notices)
        paths = picture_files.paths_in(self._home, wanted - self.present.keys(), stored)
        paths |= {id: path for id, path in self.present.items() if id in wanted}
        own = (each for each in paths.values() if not os.path.lexists(each) or picture_files.is_unchanged(each))
        picture_files.write(own, stored, lambda path: Found(path, b"").require_unchanged(), like)
        return paths

    def _has_written(self, picture: Path) -> bool:
        """True if it is the vault's copy, and is where the vault writes them or one of the vault's notes shows it."""
        if picture not in self.present.values():
            return False
        return picture.parent == self._home or any(picture.name.encode() in note.data for note in self._notes)
