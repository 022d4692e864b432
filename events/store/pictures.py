"""The table `pictures`: each distinct picture once, under a checksum of its bytes. Its first picture makes it."""

import hashlib
import re
from typing import NamedTuple

from events import limits
from events.errors import ADD_IT_AGAIN, StorageError
from events.store import layout
from events.store.connection import Connection
from events.types.pictures import PictureId

# Users' text cannot pass for this, since JSON escapes its quotation marks.
_NAMED = re.compile(r'"picture":"([0-9a-f]{32})"')
_KINDS = {"jpeg": rb"\xff\xd8\xff", "png": rb"\x89PNG", "webp": rb"(?s)RIFF....WEBP"}


class Picture(NamedTuple):
    id: PictureId
    data: bytes

    @classmethod
    def of(cls, data: bytes) -> "Picture":
        return cls(hashlib.sha256(data).hexdigest()[:32], data)

    @property
    def kind(self) -> str:
        return next((kind for kind, start in _KINDS.items() if re.match(start, self.data)), "")

    @property
    def file_name(self) -> str:
        return f"{self.id}.{self.kind.replace('jpeg', 'jpg')}"

    @property
    def is_sound(self) -> bool:
        return bool(self.kind) and len(self.data) <= limits.PICTURE_BYTES and self == Picture.of(self.data)


def pictures_in(events: str) -> list[PictureId]:
    """Returns the pictures that a record's JSON names."""
    return _NAMED.findall(events) if '"picture":' in events else []


class Pictures:
    def __init__(self, connection: Connection) -> None:
        self._rows = connection.rows

    def has(self, id: PictureId) -> bool:
        return self._exists() and bool(self._rows("SELECT 1 FROM pictures WHERE id = ?", (id,)))

    def find(self, id: PictureId) -> Picture | None:
        """Returns None for a picture that is missing or damaged."""
        rows = self._rows("SELECT CAST(data AS BLOB) FROM pictures WHERE id = ?", (id,)) if self._exists() else []
        return picture if rows and (picture := Picture(id, rows[0][0] or b"")).is_sound else None

    def get(self, id: PictureId) -> Picture:
        if (picture := self.find(id)) is None:
            problem = "A picture in the journal is missing or damaged."
            raise StorageError(problem, "Run `verify` to see which.", ADD_IT_AGAIN)
        return picture

    def put(self, picture: Picture) -> None:
        """Adds a picture, or mends one that is damaged."""
        if self.find(picture.id) is None:
            self._rows(layout.PICTURES)
            self._rows("INSERT OR REPLACE INTO pictures VALUES (?, ?)", picture)

    def _exists(self) -> bool:
        return bool(self._rows("SELECT 1 FROM sqlite_master WHERE name = 'pictures'"))
