"""What is arranged around the table, and is no part of the story: the screen's picture, and who is at the door."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock

from pydantic import BaseModel, ValidationError

from events.errors import StorageError
from events.store.codec import Move
from events.types.corrections import Correction
from events.types.secrets import SecretRevealed
from events.types.story import TableTalked
from journal.hosting.keys import write_privately
from projections.reports.pictures import PublicPicture, public_picture
from projections.table.audience import is_private
from projections.table.state import SceneBreak, Table
from projections.timeline.timeline import Timeline


class _Direction(BaseModel):
    move: int | None = None  # whose picture is up
    head: int = 0  # when that was decided
    scene: str = ""  # that it was decided for


class Room:
    def __init__(self, file: Path) -> None:
        self.changes = 0  # so that a page can wait for the next, as it does for the next record
        self.run = secrets.token_hex(4)  # tells this run of the server from the last
        self.asking: list[str] = []
        self._file, self._lock, self._direction = file, Lock(), _Direction()
        with suppress(OSError, ValidationError):
            self._direction = _Direction.model_validate_json(file.read_bytes())

    def set_asking(self, names: list[str]) -> None:
        if names != self.asking:
            self.asking, self.changes = names, self.changes + 1

    def put_up(self, move: int | None, table: Table) -> None:
        with self._lock:
            self._direct(move, table.move, table)
            self.changes += 1

    def picture_up(self, timeline: Timeline, table: Table, latest: Sequence[Move]) -> PublicPicture | None:
        """Returns what is on the screen. A picture that the GM adds to the story goes up by itself.

        If nothing is up, a portrait or a player's picture shows until the next line.
        """
        with self._lock:
            for move in reversed(latest):
                if move.number <= self._direction.head or _may_end_scene(move):
                    break
                is_gms = move.author in (None, "gm") or not table.gm
                if is_gms and (picture := public_picture(move, table)) and not picture.is_portrait:
                    self._direct(move.number, move.number, table)
                    break
            direction = self._direction
        shown = timeline.move(direction.move) if direction.move and direction.scene == _scene_of(table) else None
        if shown and (picture := public_picture(shown, table)):
            return picture
        last = next((move for move in reversed(latest) if not _is_aside(move)), None)
        return public_picture(last, table) if last and last.number > direction.head else None

    def _direct(self, move: int | None, head: int, table: Table) -> None:
        self._direction = _Direction(move=move, head=max(head, self._direction.head), scene=_scene_of(table))
        # If it cannot be saved, it is only forgotten at a restart.
        with suppress(StorageError):
            write_privately(self._file, self._direction.model_dump_json())


def _is_aside(move: Move) -> bool:
    return is_private(move) or isinstance(move.events[0], TableTalked | Correction)


def _may_end_scene(move: Move) -> bool:
    first = move.events[0]
    return isinstance(first, SceneBreak) or (isinstance(first, SecretRevealed) and first.starts_scene)


def _scene_of(table: Table) -> str:
    return f"scene {table.scene.id}" if table.scene else f"session {table.session.number}, open: {table.session.open}"
