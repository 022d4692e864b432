"""The pictures that a file of notes embeds. Only its own folder and those below it are read."""

import base64
import os
import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from events.errors import Invalid, Refusal
from events.text import spelling
from journal.engine.attachments import Attachments
from journal.syntax.lexer import shown

_IMAGE = re.compile(r"\.(?:jpe?g|png|webp|gif|svg|heic|avif|bmp|tiff?)$", re.IGNORECASE)
# As in map-gm.png, beside the players' map.png.
_GMS = re.compile(r"(?<![a-z])(?:[gd]m|secrets?|spoilers?)(?![a-z])", re.IGNORECASE)


class Embed(NamedTuple):
    picture: str
    caption: str
    is_gms: bool


def is_image(target: str) -> bool:
    return bool(_IMAGE.search(target))


class Embeds:
    def __init__(self, folder: Path, attachments: Attachments) -> None:
        self._folder, self._attachments = folder.resolve(), attachments
        self._found: list[Embed] = []
        self.missed: dict[str, str] = {}  # each target that could not be brought in, and why

    def add(self, target: str, caption: str) -> bool:
        """True if the picture is found, and then waits to be taken."""
        try:
            picture = self._read(target)
        except (Refusal, OSError, ValueError) as error:
            self.missed[shown(unquote(target))] = error.problem if isinstance(error, Refusal) else "It cannot be read."
            return False
        # Editors fill in a size, a file's name or a stock word where the writer gave no caption.
        is_stock = is_image(caption) or re.fullmatch(r"(?i)\d+(?:x\d+)?|image|alt text|untitled", caption)
        name = "" if target.startswith("data:") else unquote(target)
        self._found.append(
            Embed(picture, "" if is_stock else re.sub(r"\|\d+(?:x\d+)?$", "", caption), bool(_GMS.search(name)))
        )
        return True

    def take(self) -> list[Embed]:
        found, self._found = self._found, []
        return found

    def _read(self, target: str) -> str:
        if target.startswith("data:"):
            return self._attachments.add(base64.b64decode(target.partition(",")[2]))
        if re.match(r"[a-z]+://|//", target, re.IGNORECASE):
            raise Invalid("fatelog fetches nothing.")
        name = unquote(target).replace("\\", "/")
        path = (self._folder / name).resolve()
        if not path.is_file() and ".." not in name:
            # Obsidian finds a file by its name alone.
            same = self._by_name.get(spelling(Path(name).name), [])
            if same[1:]:
                raise Invalid("Several files have that name.")
            path = same[0].resolve() if same else path
        if not path.is_relative_to(self._folder) or not path.is_file():
            raise Invalid("It is not in that folder, or below it.")
        return self._attachments.picture_at(path)

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        files: dict[str, list[Path]] = {}
        for parent, folders, names in os.walk(self._folder):
            folders[:] = [each for each in folders if each[0] != "."]
            for name in filter(is_image, names):
                files.setdefault(spelling(name), []).append(Path(parent, name))
        return files
