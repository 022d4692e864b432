"""A Markdown file in the vault's folder, whoever wrote it, and its text once fatelog's parts are changed."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from pathlib import Path

from events.errors import Invalid, StorageError
from journal.commands import front_matter
from journal.commands.front_matter import Parts, Value
from journal.commands.vault import unmarked
from journal.commands.vault.block import Body, Changed, Unmarked, title_of
from journal.commands.vault.seal import Seal, digest
from projections.recap.formats.file_names import unnumbered
from projections.recap.formats.obsidian import PROPERTIES, Note, name_for


class Obstacle(Enum):
    BLOCK = "someone has written in fatelog's block"
    MARKER = "one of the two comments around fatelog's block is missing or repeated"
    PROPERTIES = "the properties are not valid YAML"
    READ_ONLY = "it is read-only"


@dataclass(eq=False)
class Found:
    path: Path
    data: bytes  # empty for a link, or a file that cannot be read
    is_writable: bool = True

    @classmethod
    def at(cls, path: Path) -> "Found":
        with suppress(PermissionError, FileNotFoundError, NotADirectoryError):
            if stat.S_ISREG(mode := path.lstat().st_mode):
                return cls(path, path.read_bytes(), bool(mode & 0o222))
        return cls(path, b"")

    @cached_property
    def parts(self) -> Parts:
        return Parts.of(self.data.decode(errors="surrogateescape"))

    @cached_property
    def seal(self) -> Seal | None:
        return Seal.among(self.parts.properties)

    @cached_property
    def properties(self) -> dict[str, Value]:
        """Empty if they cannot be read."""
        with suppress(Invalid):
            return {key: each.value for key, each in front_matter.read(self.parts.properties).items()}
        return {}

    @property
    def kind(self) -> str:
        return str(self.properties.get("kind"))

    @property
    def title(self) -> str:
        """The heading that fatelog gave it, if its block is there to say."""
        return "" if self.obstacle else title_of(self.body.block)

    @cached_property
    def body(self) -> Body:
        """Raises `Changed` if fatelog may not write its block."""
        if self.seal and not self.seal.key:
            return unmarked.body(self.parts.body, self.properties, self.path.stem, self.seal.names[0])
        return Body.of(self.parts.body)

    @cached_property
    def obstacle(self) -> Obstacle | None:
        """Why fatelog must leave this note of its own alone, if it must."""
        if not self.properties:
            return Obstacle.PROPERTIES
        try:
            _ = self.body
        except Unmarked:
            return Obstacle.MARKER
        except Changed:
            return Obstacle.BLOCK
        return None if self.is_writable else Obstacle.READ_ONLY

    @property
    def is_old_and_edited(self) -> bool:
        """True for a note from 0.2.0 in which fatelog's words can no longer be told from the user's."""
        return bool(self.seal and not self.seal.key and not self.body.block)

    def require_unchanged(self) -> None:
        if Found.at(self.path).data != self.data:
            raise StorageError(f"{self.path} was changed while the vault was being written.", "Write the vault again.")

    def is_named_by_fatelog(self) -> bool:
        assert self.seal
        if self.seal.key:
            return digest(self.path.stem) == self.seal.names[0]
        return not self.title or name_for(self.kind, self.title) in (self.path.stem, unnumbered(self.path.stem))

    def holding(self, note: Note, text: str, seal: Seal) -> bytes:
        """Returns the file with the note's properties, and the text in its block."""
        values = {"fatelog": str(seal), **note.properties}
        if isinstance(aliases := values.get("aliases"), list):
            wanted = [*aliases, *(each for each in self._users_aliases() if each not in aliases)]
            values["aliases"] = self._aliases if sorted(self._aliases) == sorted(wanted) else wanted
        if not self.data:
            return _encoded(f"---\n{front_matter.changed('', values)}---\n{self.body.holding(text, self._line_end)}")
        opening, properties, closing, _ = self.parts
        properties = front_matter.changed(properties, values, self._line_end)
        return _encoded(opening + properties + closing + self.body.holding(text, self._line_end))

    def released(self) -> bytes:
        """Returns the file without fatelog's block and properties, which is empty if nothing in it is the user's."""
        owned = PROPERTIES.get(self.kind, PROPERTIES["npc"])
        values: dict[str, Value | None] = dict.fromkeys(("fatelog", *owned))
        if "aliases" in owned:
            values["aliases"] = self._users_aliases() or None
        opening, properties, closing, _ = self.parts
        properties = front_matter.changed(properties, values, self._line_end)
        head = opening + properties + closing if properties.strip() else opening.rpartition("---")[0]
        text = head + self.body.above + self.body.below
        return _encoded(text) if text.lstrip("\ufeff").strip() else b""

    @property
    def _line_end(self) -> str:
        return "\r\n" if self.parts.opening.endswith("\r\n") else "\n"

    @property
    def _aliases(self) -> list[str]:
        aliases = self.properties.get("aliases") or []
        return aliases if isinstance(aliases, list) else [aliases]

    def _users_aliases(self) -> list[str]:
        if self.seal and not self.seal.key:
            # The old checksum covers the aliases too.
            return [] if self.body.block else self._aliases
        return [each for each in self._aliases if self.seal and digest(each) not in self.seal.names[1:]]


def found_in(folder: Path, *, deep: bool = False) -> Iterator[Found]:
    """Yields the folder's Markdown files and, with `deep`, those of its subfolders."""
    for parent, _, names in os.walk(folder):
        home = Path(parent)
        yield from (Found.at(home / name) for name in sorted(names) if name.lower().endswith(".md"))
        if not deep:
            return


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
