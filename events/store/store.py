"""The log of one campaign."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from events import limits
from events.errors import RESCUE, Damaged, OtherCampaign, StorageError, Unreadable
from events.store import files, layout
from events.store.cache import Cache
from events.store.connection import Connection
from events.store.header import header_of, holding, is_at
from events.store.index import Digests
from events.store.pictures import Pictures
from events.store.record import FORMAT, Record

_RECENT = 32
# With `*`, a format 1 file gives its shorter rows, even if another process upgrades it meanwhile.
_SELECT = "SELECT * FROM records"
_INSERT = f"INSERT INTO records VALUES ({', '.join('?' * len(Record._fields))})"
# SQLite locks readers out once a write spills from its cache, so a long script stays in memory up to this many KB.
_UNSPILLED = 512 * 1024


class Store:
    """An open journal. Records never change, so reads take them in batches and hold no lock in between."""

    def __init__(self, connection: Connection, file: BinaryIO | None = None) -> None:
        self.path = connection.path
        self.cache = Cache(connection)
        self.index = Digests(connection)
        self.pictures = Pictures(connection)
        # Set when the disk reported an error although the write took effect.
        self.warning = ""
        # Where a crash's `-journal` file is now, if opening the file had to move one out of the way.
        self.set_aside: Path | None = None
        self._db = connection
        self._file = file
        self._padded = False
        self._appended: Record | None = None
        self._open = ExitStack()
        self._open.callback(connection.close)

    @classmethod
    def open(cls, path: Path, campaign: str | None = None) -> "Store":
        """Opens a journal. With `campaign`, the file must be that campaign or a copy of it."""
        with ExitStack() as stack:
            layout.check_header(path, header_of(path))
            set_aside = _set_aside_stale_journal(path)
            file = stack.enter_context(holding(path))
            db = stack.enter_context(closing(Connection(path, path)))
            db.make_durable()
            if db.is_cut_short():
                raise db.unreadable()
            store = cls(db, file)
            store.set_aside = set_aside
            if campaign and store.campaign != campaign:
                raise OtherCampaign(f"{path} now holds another campaign.")
            store._open = stack.pop_all()
            return store

    @classmethod
    def salvage(cls, path: Path) -> "Store":
        """Opens a journal as `open` does, but reads one that was cut short from a copy padded with zeros."""
        try:
            return cls.open(path)
        except Unreadable:
            with ExitStack() as stack:
                copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "copy.db"
                shutil.copyfile(path, copy)
                size, stated = copy.stat().st_size, layout.stated_size(header_of(copy))
                os.truncate(copy, max(size, min(stated, 16 * limits.FILE_BYTES)))
                store = cls(stack.enter_context(closing(Connection(copy, path))))
                store._open, store._padded = stack.pop_all(), stated > size
                return store

    @classmethod
    def draft(cls, path: Path) -> "Store":
        """Returns an empty journal in temporary storage. Nothing is at `path` until `copy_to` puts it there."""
        db = Connection(None, path)
        with db.lent() as raw:
            layout.create(raw)
        return cls(db)

    @classmethod
    def scratch(cls, path: Path) -> "Store":
        """Returns a temporary store with no log, for a cache that must not go into the journal at `path`."""
        db = Connection(None, path)
        for statement in (*layout.CACHE, "BEGIN"):
            db.rows(statement)
        return cls(db)

    @property
    def campaign(self) -> str:
        """The checksum of the first record, which all copies of one campaign share."""
        return self.record_of(1).checksum

    def close(self) -> None:
        self._open.close()

    def reading(self) -> AbstractContextManager[None]:
        """Keeps every writer from committing until the block ends."""
        return self._db.reading()

    def fill_from(self, other: "Store") -> None:
        self._db.fill_from(other._db)

    def copy_to(self, path: Path, like: Path | None = None) -> None:
        """Copies the journal to a new file, no more readable than the file `like`."""
        with files.creating(path, like) as scratch, closing(Connection(scratch, path)) as copy:
            copy.make_durable()
            copy.rows("PRAGMA journal_mode = OFF")
            copy.fill_from(self._db)

    @contextmanager
    def writing(self, *, keep: bool = True) -> Iterator[None]:
        """Runs the block as one transaction. The write lock comes first, so nothing is decided on a stale table."""
        self._appended = None
        try:
            if self._file:
                self._db.rows(f"PRAGMA cache_size = -{_UNSPILLED}")
            self._db.rows("BEGIN IMMEDIATE")
            yield
            self._require_same_file()
        except BaseException as error:
            self._db.roll_back()
            if isinstance(error, StorageError):
                raise error.within("Nothing was saved") from error
            raise
        if keep:
            self._commit()
        else:
            self._db.roll_back()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Inside `writing`, takes back what the block wrote if it fails."""
        self._db.rows("SAVEPOINT attempt")
        try:
            yield
        except Exception:
            self._db.rows("ROLLBACK TO attempt")
            raise

    def upgrade(self) -> bool:
        """Brings an older file to the present format, inside `writing`. True if the file was older."""
        if (version := self._db.value("PRAGMA user_version")) == FORMAT:
            return False
        for statement in layout.upgrade_from(version):
            self._db.rows(statement)
        return True

    def append(self, record: Record) -> None:
        self._db.rows(_INSERT, record)
        self._appended = record

    def last(self) -> Record:
        """Returns the last record. It checks the few before it too, so that fresh damage is noticed at once."""
        rows = self._db.rows(f"{_SELECT} ORDER BY seq DESC LIMIT {_RECENT}")
        if not rows:
            raise StorageError(f"{self.path} is damaged: it holds no moves.", "Go back to a backup.")
        recent = [Record(*row).checked() for row in reversed(rows)]
        if recent[-1].seq - recent[0].seq >= len(recent):
            raise StorageError(f"{self.path} is damaged: a record is missing.", RESCUE)
        return recent[-1]

    def last_move(self) -> int:
        number: int = self._db.value("SELECT coalesce(max(move), 0) FROM records")
        return number

    def size(self) -> int:
        """Returns the number of records, or 0 if the end of the log cannot be read."""
        try:
            return int(self._db.value("SELECT coalesce(max(seq), 0) FROM records"))
        except Unreadable:
            return 0

    def record_of(self, move: int) -> Record:
        """Returns the record that made a move. An edit makes several moves, and has the last of their numbers."""
        for row in self._db.rows(f"{_SELECT} WHERE move >= ? ORDER BY move LIMIT 1", (move,)):
            return Record(*row).checked()
        raise _missing(move)

    def with_token(self, token: str) -> list[Record]:
        """Returns every record with that token, oldest first, whether or not it stands."""
        if self._db.value("PRAGMA user_version") == 1:
            return []
        return [Record(*row).checked() for row in self._db.rows(f"{_SELECT} WHERE token = ? ORDER BY seq", (token,))]

    def mentioning(self, letters: str) -> list[Record]:
        """Returns every record whose events hold those letters, whether or not it stands. It reads the whole log."""
        return [Record(*row).checked() for row in self._db.rows(f"{_SELECT} WHERE instr(events, ?)", (letters,))]

    def checksum_at(self, seq: int) -> str | None:
        return next((text for (text,) in self._db.rows("SELECT checksum FROM records WHERE seq = ?", (seq,))), None)

    def holds(self, record: Record) -> bool:
        return [Record(*row) for row in self._db.rows(f"{_SELECT} WHERE seq = ?", (record.seq,))] == [record]

    def branch(self, head: int) -> Iterator[Record]:
        """Yields the record of `head`, then its parent's, and so on back to move 1."""
        wanted: int | None = head
        size = 32
        while wanted:
            first = wanted
            for row in self._db.rows(f"{_SELECT} WHERE move <= ? ORDER BY move DESC LIMIT ?", (wanted, size)):
                if (record := Record(*row)).move == wanted:
                    yield record.checked()
                    wanted = record.parent
            if wanted == first:
                raise _missing(first)
            size = min(size + size // 2, 1000)

    def run_of(self, first: int, last: int) -> Iterator[Record]:
        """Yields the records of moves `first` to `last`, and raises Damaged if one is missing."""
        size = 64
        while first <= last:
            until = min(first + size - 1, last)
            for row in self._db.rows(f"{_SELECT} WHERE move BETWEEN ? AND ? ORDER BY move", (first, until)):
                if (record := Record(*row)).move != first:
                    break
                yield record.checked()
                first += 1
            if first <= until:
                raise _missing(first)
            size = min(2 * size, 1000)

    def forks(self, first: int, last: int) -> list[tuple[int, int]]:
        """Returns (move, parent) for each move in the range whose parent is not the number before it, latest first."""
        sql = "SELECT move, parent FROM records WHERE parent != move - 1 AND move BETWEEN ? AND ? ORDER BY move DESC"
        return self._db.rows(sql, (first, last))

    def corrections(self, first: int, last: int) -> list[Record]:
        sql = f"{_SELECT} WHERE corrects IS NOT NULL AND move BETWEEN ? AND ? ORDER BY move"
        return [Record(*row) for row in self._db.rows(sql, (first, last))]

    def spans(self) -> list[tuple[int, int, int]]:
        """Returns each correction's move, its first slot and the move where the table settled, without decoding it."""
        settled = "CASE WHEN json_valid(events) THEN json_extract(events, '$[0].settled') END"
        where = "corrects IS NOT NULL AND move IS NOT NULL"
        return self._db.rows(f"SELECT move, corrects, coalesce({settled}, move) FROM records WHERE {where}")

    def steps(self, seq: int) -> list[tuple[int, Record]]:
        """Returns each record after that one which is no move, with the head that stood before it."""
        before = "SELECT head FROM records AS earlier WHERE earlier.seq = records.seq - 1"
        rows = self._db.rows(f"SELECT ({before}), * FROM records WHERE move IS NULL AND seq > ? ORDER BY seq", (seq,))
        return [(head, Record(*row).checked()) for head, *row in rows]

    def naming(self, picture: str = "") -> list[int]:
        """Returns the moves whose records name that picture or, by default, any picture. The latest comes first."""
        sql = f"SELECT move FROM records WHERE {layout.NAMES_A_PICTURE} AND instr(events, ?) ORDER BY seq DESC"
        return [move for (move,) in self._db.rows(sql, (f'"picture":"{picture}',))]

    def records(self, seq: int = 0) -> Iterator[Record]:
        """Yields the records after `seq`, oldest first, and raises Damaged at the first damaged one."""
        move = 0
        size = 1000
        while True:
            try:
                rows = self._db.rows(f"{_SELECT} WHERE seq > ? ORDER BY seq LIMIT ?", (seq, size))
            except Unreadable:
                if size == 1:
                    raise Damaged(seq + 1, f"Move {move + 1}", "it cannot be read") from None
                size = 1
                continue
            if not rows:
                return
            for record in (Record(*row) for row in rows):
                seq += 1
                if record.seq != seq or record.checksum != record.digest():
                    # Its own number may be the damaged part.
                    what = f"Move {move + 1}" if record.move else f"The record after move {move}"
                    why = "its checksum does not match" if record.seq == seq else "it is missing or out of place"
                    raise Damaged(seq, what, why)
                move = record.move or move
                yield record

    def flaw(self) -> str | None:
        """Returns what is wrong with the file apart from its records, or None."""
        with self._db.reading(), self._db.lent() as raw:
            if not layout.is_guarded(raw):
                return "the triggers that keep it append-only are missing"
            if self._padded:
                return "it was cut short"
            return None if self._db.rows("PRAGMA integrity_check(1)") == [("ok",)] else "it fails SQLite's own check"

    def _require_same_file(self) -> None:
        """Refuses if the file was replaced or deleted, as by a sync. SQLite would still commit to the old one."""
        if self._file and not is_at(self._file, self.path):
            raise StorageError(f"{self.path} was replaced or deleted meanwhile.", "Check the file, and type it again.")

    def _commit(self) -> None:
        try:
            self._db.rows("COMMIT")
        except StorageError as error:
            self._db.roll_back()
            # SQLite can report an error after the commit took effect, so look before saying which.
            try:
                saved = self._appended is not None and self.holds(self._appended)
            except StorageError:
                raise StorageError(
                    f"It is not known whether the move was saved: {error.problem}",
                    "Look with `log` before you type it again.",
                ) from error
            if not saved:
                raise error.within("Nothing was saved") from error
            self.warning = "The move was saved, but the disk reported an error afterwards. Make a `backup` soon."


def _set_aside_stale_journal(path: Path) -> Path | None:
    if not files.rollback_journal(path).exists():
        return None
    # Only a command that follows a crash, or meets another's write, pays for importing this.
    from events.store.recovery import set_aside_if_stale

    return set_aside_if_stale(path)


def _missing(move: int) -> Damaged:
    return Damaged(0, f"Move {move}", "it is missing")
