"""The pictures that a file of notes embeds. Nothing outside its vault, or the folder that was given, is read."""

import base64
import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from events.errors import Invalid, Refusal
from events.text import spelling
from journal.commands.notes.parting import Hiding
from journal.engine.attachments import Attachments
from journal.syntax.lexer import shown
from projections.text.secrecy.labels import name_label
from projections.text.secrecy.words import label_word_in

_IMAGE = re.compile(r"\.(?:jpe?g|png|webp|gif|svg|heic|avif|bmp|tiff?)$", re.IGNORECASE)
_OTHER_ATTACHMENT = re.compile(r"\.(?:pdf|mp[34]|m4a|wav|ogg|flac|webm|mov|canvas|base)$", re.IGNORECASE)


class Embed(NamedTuple):
    picture: str
    caption: str
    hiding: Hiding | None


def is_attachment(target: str) -> bool:
    return bool(_IMAGE.search(target) or _OTHER_ATTACHMENT.search(target))


def caption_in(given: str) -> str:
    """Editors fill in a size, a file's name or a stock word where the writer gave no caption."""
    caption = re.sub(r"(?:^|\|) *\d+(?:x\d+)? *$", "", given)
    return "" if _IMAGE.search(caption) or caption.lower() in ("image", "alt text", "untitled") else caption


class Vault:
    """Where the pictures of some notes may be: in the Obsidian vault that holds a folder, or else in that folder."""

    def __init__(self, folder: Path) -> None:
        folder = folder.resolve()
        self.root = next((each for each in (folder, *folder.parents) if (each / ".obsidian").is_dir()), folder)

    def find(self, name: str, beside: Path) -> Path:
        """Returns the file that a note in the folder `beside` means. Obsidian also finds one by the end of its path."""
        paths = [(folder / name).resolve() for folder in (beside, self.root)]
        path = next(filter(Path.is_file, paths), None)
        if path is None and ".." not in name:
            same = self._by_name.get(spelling(Path(name).name), [])
            same = [each for each in same if spelling(each.as_posix()).endswith(spelling(f"/{name}"))] or same
            if len(same) > 1:
                raise Invalid("Several files have that name.")
            path = same[0].resolve() if same else None
        if path is None or not path.is_relative_to(self.root):
            raise Invalid("It is not in that folder or its vault.")
        return path

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        files: dict[str, list[Path]] = {}
        for path in files_in(self.root):
            files.setdefault(spelling(path.name), []).append(path)
        return files


def files_in(folder: Path) -> Iterator[Path]:
    """Yields the files in and below the folder, apart from hidden ones."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [each for each in folders if each[0] != "."]
        yield from (Path(parent, name) for name in names if name[0] != ".")


class Embeds:
    def __init__(self, folder: Path, vault: Vault, attachments: Attachments) -> None:
        self._folder, self._vault, self._attachments = folder, vault, attachments
        self._found: list[Embed] = []
        self.missed: dict[str, str] = {}  # each target that could not be brought in, and why

    def add(self, target: str, caption: str) -> bool:
        """True if the picture is found, and then waits to be taken."""
        try:
            picture, hiding = self._read(target)
        except (Refusal, OSError, ValueError) as error:
            self.missed[shown(unquote(target))] = error.problem if isinstance(error, Refusal) else "It cannot be read."
            return False
        self._found.append(Embed(picture, caption_in(caption), hiding))
        return True

    def take(self) -> list[Embed]:
        found, self._found = self._found, []
        return found

    def _read(self, target: str) -> tuple[str, Hiding | None]:
        if target.startswith("data:"):
            return self._attachments.add(base64.b64decode(target.partition(",")[2])), None
        if re.match(r"[a-z]+://|//", target, re.IGNORECASE):
            raise Invalid("fatelog fetches nothing.")
        path = self._vault.find(unquote(re.sub(r"[#?].*", "", target)).replace("\\", "/"), self._folder)
        inside = path.relative_to(self._vault.root)
        # Any such word counts in a picture's name, as in secret-door.png beside the players' door.png.
        word = label_word_in(path.stem) or next(filter(None, map(name_label, (*inside.parent.parts, path.stem))), "")
        return self._attachments.picture_at(path), Hiding(word, "the path of a picture") if word else None
