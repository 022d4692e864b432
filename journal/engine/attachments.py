"""The pictures that come with a line, from when they are read until its move stores them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from events import limits
from events.errors import Refusal, StorageError
from events.store.pictures import Picture, Pictures
from events.types.pictures import PictureId
from journal.syntax.lexer import shown


class Attachments:
    def __init__(self, uploaded: Iterable[Picture] = ()) -> None:
        self.folder = Path()  # that a file's name is relative to
        self.elsewhere: Pictures | None = None  # those of a journal that is being merged in
        self._waiting = {each.id: each for each in uploaded}
        self._files: dict[Path, PictureId] = {}

    def __contains__(self, id: PictureId) -> bool:
        return id in self._waiting

    def read(self, spellings: Sequence[str]) -> tuple[PictureId, str]:
        """Returns the picture of the first of those names that is a file's, and that name.

        It can take a second, so ask first outside the write lock.
        """
        paths = {name: self.folder / os.path.expanduser(name) for name in spellings}  # noqa: PTH111, keeps a ~name
        name = next((name for name, path in paths.items() if os.path.lexists(path)), spellings[0])
        try:
            return self.picture_at(paths[name]), name
        except Refusal as refusal:
            raise refusal.within(shown(name)) from None

    def picture_at(self, path: Path) -> PictureId:
        if path not in self._files:
            # A pipe or a device could keep the table waiting for ever.
            if not path.is_file():
                raise StorageError("There is no such file.", "Check the path.")
            with path.open("rb") as file:
                self._files[path] = self.add(file.read(limits.PHOTO_BYTES + 1))
        return self._files[path]

    def add(self, image: bytes) -> PictureId:
        from journal.engine.photos import picture_from

        picture = picture_from(image)
        self._waiting[picture.id] = picture
        return picture.id

    def store(self, id: PictureId, pictures: Pictures) -> None:
        if picture := self._waiting.pop(id, None):
            pictures.put(picture)
        elif not pictures.has(id):
            pictures.put((self.elsewhere or pictures).get(id))
