"""Pictures that a page has sent and no move has named yet. They are on disk, so that they outlast the server."""

import re
import time
from contextlib import suppress
from pathlib import Path

from events.store.files import write_bytes
from events.store.pictures import Picture
from events.store.record import checksum

_MOST_OF_A_KEY = 8
_KEPT_SECONDS = 30 * 24 * 3600


class Uploads:
    def __init__(self, folder: Path) -> None:
        """`folder` is in one that only this user can enter."""
        self._folder = folder
        for path in folder.glob("*"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                    path.unlink()

    def keep(self, key: str, picture: Picture) -> None:
        self._folder.mkdir(0o700, exist_ok=True)
        write_bytes(self._path(key, picture.id), [picture.data], guard=lambda path: None, like=self._folder)
        own = sorted(self._folder.glob(self._path(key, "*").name), key=lambda path: path.stat().st_mtime_ns)
        for path in own[:-_MOST_OF_A_KEY]:
            path.unlink(missing_ok=True)

    def find(self, key: str, id: object) -> tuple[Picture, ...]:
        """Returns the picture with that id, if that key sent it."""
        if isinstance(id, str) and re.fullmatch("[0-9a-f]{32}", id):
            with suppress(OSError):
                if (picture := Picture(id, self._path(key, id).read_bytes())).is_sound:
                    return (picture,)
        return ()

    def _path(self, key: str, id: str) -> Path:
        return self._folder / f"{checksum(key)}-{id}"
