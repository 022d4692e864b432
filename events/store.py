"""The log of one campaign."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from events import files, layout
from events.cache import Cache
from events.connection import Connection
from events.errors import Damaged, StorageError, Unreadable
from events.record import Record

_RECENT = 32
_SELECT = f"SELECT {', '.join(Record._fields)} FROM records"
_INSERT = f"INSERT INTO records VALUES ({', '.join('?' * len(Record._fields))})"


class Store:
    """Records never change, so reads take them in batches and hold no lock in between."""

    def __init__(self, connection: Connection) -> None:
        self.path = connection.path
        self.cache = Cache(connection)
        # Set when the disk reported an error although the write took effect.
        self.warning = ""
        self._db = connection
        self._appended: Record | None = None

    @classmethod
    def open(cls, path: Path, *, salvage: bool = False) -> "Store":
        """With `salvage`, read what there is of a file that was cut short."""
        layout.check_header(path)
        db = Connection(path, path)
        try:
            if salvage:
                db.rows("PRAGMA writable_schema = ON")
            db.make_durable()
            if not salvage and db.is_cut_short():
                raise db.unreadable()
        except StorageError:
            db.close()
            raise
        return cls(db)

    @classmethod
    def draft(cls, path: Path) -> "Store":
        """An empty journal in temporary storage. Nothing is at `path` until `copy_to` puts it there."""
        files.require_vacant(path)
        db = Connection(None, path)
        layout.create(db.raw)
        return cls(db)

    def close(self) -> None:
        self._db.close()

    def fill_from(self, other: "Store") -> None:
        self._db.fill_from(other._db)

    def copy_to(self, path: Path) -> None:
        with files.creating(path) as scratch, closing(Connection(scratch, path)) as copy:
            copy.make_durable()
            copy.rows("PRAGMA journal_mode = OFF")
            copy.fill_from(self._db)

    @contextmanager
    def writing(self, *, keep: bool = True) -> Iterator[None]:
        """One transaction. It takes the write lock before it reads, so nothing is decided on a stale table."""
        self._appended = None
        try:
            self._db.rows("BEGIN IMMEDIATE")
            yield
        except BaseException as error:
            self._db.roll_back()
            if isinstance(error, StorageError):
                raise error.within("Nothing was saved") from error
            raise
        if keep:
            self._commit()
        else:
            self._db.roll_back()

    def append(self, record: Record) -> None:
        self._db.rows(_INSERT, record)
        self._appended = record

    def last(self) -> Record:
        """Checks the few before it too: moves added after damage could not be rescued, and this much is cheap."""
        rows = self._db.rows(f"{_SELECT} ORDER BY seq DESC LIMIT {_RECENT}")
        if not rows:
            raise StorageError(f"{self.path} is damaged: it holds no moves.", "Go back to a backup.")
        recent = [Record._make(row).checked() for row in reversed(rows)]
        if recent[-1].seq - recent[0].seq >= len(recent):
            raise StorageError(
                f"{self.path} is damaged: a record is missing.", "Run `verify` to see what can be saved."
            )
        return recent[-1]

    def last_move(self) -> int:
        number: int = self._db.value("SELECT coalesce(max(move), 0) FROM records")
        return number

    def size(self) -> int:
        """How many records there are, or 0 if the end of the log cannot be read."""
        try:
            return int(self._db.value("SELECT coalesce(max(seq), 0) FROM records"))
        except Unreadable:
            return 0

    def line(self, head: int) -> Iterator[Record]:
        """A move, its parent, and so on back to move 1."""
        wanted: int | None = head
        size = 32
        while wanted:
            rows = self._db.rows(f"{_SELECT} WHERE move <= ? ORDER BY move DESC LIMIT ?", (wanted, size))
            first = wanted
            for record in map(Record._make, rows):
                if record.move == wanted:
                    yield record.checked()
                    wanted = record.parent
            if wanted == first:
                raise Damaged(0, f"Move {first}", "it is missing", first - 1)
            size = min(size + size // 2, 1000)

    def records(self) -> Iterator[Record]:
        """The whole log, oldest first, checked, as far as the first damaged record."""
        seq = move = 0
        size = 1000
        while True:
            try:
                rows = self._db.rows(f"{_SELECT} WHERE seq > ? ORDER BY seq LIMIT ?", (seq, size))
            except Unreadable:
                if size == 1:
                    raise Damaged(seq + 1, f"Move {move + 1}", "it cannot be read", move) from None
                size = 1
                continue
            if not rows:
                return
            for record in map(Record._make, rows):
                seq += 1
                if record.seq != seq or record.checksum != record.digest():
                    # Its own number may be the damaged part.
                    what = f"Move {move + 1}" if record.move else f"The record after move {move}"
                    why = "its checksum does not match" if record.seq == seq else "it is missing or out of place"
                    raise Damaged(seq, what, why, move)
                move = record.move or move
                yield record

    def fork_points(self) -> set[int]:
        """The moves that play went back to."""
        return {parent for (parent,) in self._db.rows("SELECT parent FROM records WHERE parent != move - 1")}

    def flaw(self) -> str | None:
        """What is wrong with the file around its records, if anything."""
        if not layout.is_guarded(self._db.raw):
            return "the triggers that keep it append-only are missing"
        if self._db.is_cut_short():
            return "it was cut short"
        return None if self._db.rows("PRAGMA integrity_check(1)") == [("ok",)] else "it fails SQLite's own check"

    def _commit(self) -> None:
        try:
            self._db.rows("COMMIT")
        except StorageError as error:
            self._db.roll_back()
            # SQLite can report an error after the commit took effect, so look before saying which.
            try:
                saved = self._appended is not None and self._holds(self._appended)
            except StorageError:
                raise StorageError(
                    f"It is not known whether the move was saved: {error.problem}",
                    "Look with `log` before you type it again.",
                ) from error
            if not saved:
                raise error.within("Nothing was saved") from error
            self.warning = "The move was saved, but the disk reported an error afterwards. Make a `backup` soon."

    def _holds(self, record: Record) -> bool:
        return self._db.rows(f"{_SELECT} WHERE seq = ?", (record.seq,)) == [record]
