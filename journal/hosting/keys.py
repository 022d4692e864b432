"""The keys to one table's seats. They are kept in the user's settings folder, and nowhere else."""

import secrets
from contextlib import closing
from pathlib import Path

import click
from pydantic import BaseModel, Field, ValidationError

from events.errors import StorageError
from events.store.files import write_text
from events.store.record import checksum
from events.store.store import Store
from projections.table.seats import Seat


def _new_key() -> str:
    return secrets.token_urlsafe(16)


class Kept(BaseModel):
    gm: str = Field(default_factory=_new_key, min_length=22)
    join: str = Field(default_factory=_new_key, min_length=22)
    screen: str = Field(default_factory=_new_key, min_length=22)
    players: dict[str, str] = {}  # by name

    def kind_of(self, key: str) -> str | None:
        """Returns which of the three printed links has that key."""
        return next((kind for kind in ("gm", "join", "screen") if _same(key, getattr(self, kind))), None)


class Keys:
    def __init__(self, journal: Path, instead: Kept | None = None) -> None:
        """`instead` replaces any keys that the table had."""
        # A copy of the journal, or a new campaign at the same path, is another table.
        with closing(Store.open(journal)) as store:
            self.campaign = store.campaign
        self.table = checksum(ascii((str(journal.resolve()), self.campaign)))
        self._file = _folder() / f"{self.table}.json"
        if instead or not self._file.exists():
            self._save(instead or Kept())

    @property
    def kept(self) -> Kept:
        """The keys as the file has them now, so that --new-links also voids those of a running server."""
        try:
            return Kept.model_validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            raise StorageError("The table's keys cannot be read.", "Make new ones with `serve --new-links`.") from None

    def beside(self, what: str) -> Path:
        """Returns a path for something else of this table's that only this user may read."""
        return self._file.with_name(f"{self.table}-{what}")

    def is_join(self, key: str) -> bool:
        return _same(key, self.kept.join)

    def seat(self, key: str) -> Seat | None:
        kept = self.kept
        every = {"gm": kept.gm, "screen": kept.screen, **kept.players}
        return next((Seat.named(name) for name, each in every.items() if _same(key, each)), None)

    def held(self, name: str) -> str | None:
        """Returns the name as the player with that seat spelled it, or None if the seat is free."""
        return next(filter(Seat.named(name).is_called, self.kept.players), None)

    def add(self, name: str) -> str:
        kept, key = self.kept, _new_key()
        self._save(kept.model_copy(update={"players": kept.players | {name: key}}))
        return key

    def free(self, name: str) -> None:
        kept = self.kept
        others = {each: key for each, key in kept.players.items() if each != name}
        self._save(kept.model_copy(update={"players": others}))

    def _save(self, kept: Kept) -> None:
        write_privately(self._file, kept.model_dump_json())


def _folder() -> Path:
    return Path(click.get_app_dir("fatelog")) / "keys"


def shortcut_for(journal: Path) -> Path:
    """Returns where the page that leads to the GM's link is kept. The journal need not exist yet."""
    return _folder() / f"{checksum(ascii(str(journal.resolve())))}-gm.html"


def write_privately(path: Path, text: str) -> None:
    """Writes a file in the keys' folder, which only this user can enter."""
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.parent.chmod(0o700)
        write_text(path, [text], guard=lambda path: None, like=path.parent)
    except (OSError, StorageError):
        raise StorageError(
            "Could not save the table's keys.", "Check that fatelog's settings folder is writable."
        ) from None


def _same(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(), key.encode())
