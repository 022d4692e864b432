"""What the bot must remember besides the journal: its channel, its members, and what it has read and sent.

It is a small SQLite file beside the table's keys. Each change is saved at once, so the bot may be killed anywhere.
"""

import json
import sqlite3
from pathlib import Path
from typing import Any, Literal, NamedTuple

from events.errors import StorageError
from projections.table.seats import Seat

_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS members (account INTEGER PRIMARY KEY, name TEXT, since INTEGER);
CREATE TABLE IF NOT EXISTS requests (account INTEGER PRIMARY KEY, name TEXT, since INTEGER);
CREATE TABLE IF NOT EXISTS posts (message INTEGER PRIMARY KEY, channel, account, name TEXT, digest TEXT, state TEXT);
CREATE INDEX IF NOT EXISTS waiting ON posts (message) WHERE state = 'waiting';
CREATE TABLE IF NOT EXISTS tokens (token TEXT PRIMARY KEY, message INTEGER);
CREATE INDEX IF NOT EXISTS tokens_of_posts ON tokens (message);
CREATE TABLE IF NOT EXISTS sent (account, key TEXT, move, channel, digest TEXT, message, after, held TEXT,
    PRIMARY KEY (account, key));
CREATE INDEX IF NOT EXISTS sent_of_moves ON sent (move);
CREATE INDEX IF NOT EXISTS sent_in_order ON sent (channel, message);
CREATE INDEX IF NOT EXISTS held ON sent (account) WHERE held IS NOT NULL;
CREATE TABLE IF NOT EXISTS choices (id INTEGER PRIMARY KEY AUTOINCREMENT, account, choice TEXT);
"""
_MOST_CHOICES = 5_000
# In place of an account, for what is sent to the table's channel.
EVERYONE = 0


class Member(NamedTuple):
    account: int
    name: str  # of their seat
    since: int = 0  # Discord's ids grow with time, so their posts are those with a larger one

    @property
    def seat(self) -> Seat:
        return Seat.named(self.name)


class Post(NamedTuple):
    """A member's message that is `begun` until all of it is played. The journal follows its changes until `closed`."""

    message: int
    channel: int
    account: int
    name: str
    digest: str
    state: Literal["begun", "open", "waiting", "closed"]

    @property
    def author(self) -> Member:
        return Member(self.account, self.name)


class Sent(NamedTuple):
    """One of the bot's messages. Until `message` is known, it may or may not be in the channel, later than `after`."""

    account: int
    key: str
    move: int  # that it goes with, if any
    channel: int
    digest: str
    message: int | None = None
    after: int = 0
    held: str | None = None  # its text and buttons as JSON, while the member refuses direct messages


class Told(NamedTuple):
    """The last record that the channel has had the news of."""

    seq: int
    checksum: str
    head: int


class Register:
    def __init__(self, path: Path) -> None:
        path.touch(0o600)
        self._db = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            self._db.executescript(_SCHEMA)
        except sqlite3.DatabaseError as error:
            self._db.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StorageError("This journal's bot is running already.", "Stop the other one first.") from None
            raise StorageError(f"The bot cannot read {path}.", "Delete it, and use /here and /join again.") from None

    def close(self) -> None:
        self._db.close()

    @property
    def channel(self) -> int:
        """The table's channel, or 0 until /here."""
        return int(self._setting("place", [0, 0])[0])

    @property
    def since(self) -> int:
        return int(self._setting("place", [0, 0])[1])

    def bind(self, channel: int, since: int) -> None:
        self._set("place", [channel, since])

    @property
    def read_up_to(self) -> int:
        """No earlier message in the channel has been missed."""
        return max(int(self._setting("read_up_to", 0)), self.since)

    def has_read(self, message: int) -> None:
        if message > self.read_up_to:
            self._set("read_up_to", message)

    @property
    def told(self) -> Told:
        return Told(*self._setting("told", [0, "", 0]))

    def has_told(self, told: Told) -> None:
        self._set("told", told)

    @property
    def unsettled(self) -> list[int]:
        """The moves whose messages were being changed, which may have been cut short."""
        return list(self._setting("unsettled", []))

    def set_unsettled(self, moves: list[int]) -> None:
        self._set("unsettled", moves)

    def members(self) -> list[Member]:
        return [Member(*row) for row in self._rows("SELECT * FROM members")]

    def member(self, account: int) -> Member | None:
        return next((each for each in self.members() if each.account == account), None)

    def seat(self, member: Member) -> None:
        for rival in self.members():
            if rival.seat.is_called(member.name) and rival.account != member.account:
                self.unseat(rival.account)
        self._put("members", member)

    def unseat(self, account: int) -> None:
        self._rows("DELETE FROM members WHERE account = ?", account)
        self._rows("UPDATE sent SET held = NULL WHERE account = ? AND move > 0", account)

    def keep_request(self, wanted: Member) -> None:
        """Keeps an account's latest request for a seat, under the id in `since`."""
        self._put("requests", wanted)

    def take_request(self, id: int) -> Member | None:
        rows = self._rows("SELECT * FROM requests WHERE since = ?", id)
        self._rows("DELETE FROM requests WHERE since = ?", id)
        return Member(*rows[0]) if rows else None

    def post(self, message: int) -> Post | None:
        return next((Post(*row) for row in self._rows("SELECT * FROM posts WHERE message = ?", message)), None)

    def latest_posts(self, most: int) -> list[Post]:
        """Returns those in the table's channel, oldest first."""
        rows = self._rows("SELECT * FROM posts WHERE message > ? ORDER BY message DESC LIMIT ?", self.since, most)
        return [Post(*row) for row in reversed(rows)]

    def first_waiting(self) -> Post | None:
        rows = self._rows("SELECT * FROM posts WHERE state = 'waiting' ORDER BY message LIMIT 1")
        return Post(*rows[0]) if rows else None

    def keep_post(self, post: Post) -> None:
        self._put("posts", post)

    def keep_token(self, token: str, message: int) -> None:
        """Notes, before they are written, that the records with that token say what the message does."""
        self._put("tokens", (token, message))

    def tokens_of(self, message: int) -> list[str]:
        return [token for (token,) in self._rows("SELECT token FROM tokens WHERE message = ?", message)]

    def is_from_post(self, token: str | None) -> bool:
        return bool(token and self._rows("SELECT 1 FROM tokens WHERE token = ?", token))

    def sent(self, account: int, key: str) -> Sent | None:
        rows = self._rows("SELECT * FROM sent WHERE account = ? AND key = ?", account, key)
        return Sent(*rows[0]) if rows else None

    def sent_of(self, move: int) -> list[Sent]:
        return [Sent(*row) for row in self._rows("SELECT * FROM sent WHERE move = ?", move)]

    def held_for(self, account: int) -> list[Sent]:
        sql = "SELECT * FROM sent INDEXED BY held WHERE account = ? AND held IS NOT NULL ORDER BY rowid"
        return [Sent(*row) for row in self._rows(sql, account)]

    def latest_sent_in(self, channel: int) -> int:
        return int(self._rows("SELECT max(message) FROM sent WHERE channel = ?", channel)[0][0] or 0)

    def keep_sent(self, sent: Sent) -> None:
        self._put("sent", sent)

    def forget_sent(self, sent: Sent) -> None:
        self._rows("DELETE FROM sent WHERE account = ? AND key = ?", sent.account, sent.key)

    def forget_moves(self) -> None:
        """For a journal that was replaced, in which the same numbers may mean other moves."""
        self._rows("DELETE FROM sent WHERE move > 0")
        self.set_unsettled([])

    def keep_choice(self, account: int, choice: str) -> int:
        """Keeps what a private button or menu item stands for, which is more than Discord will hold."""
        id = self._db.execute("INSERT INTO choices VALUES (NULL, ?, ?)", (account, choice)).lastrowid or 0
        self._rows("DELETE FROM choices WHERE id <= ?", id - _MOST_CHOICES)
        return id

    def choice(self, account: int, id: int) -> str | None:
        rows = self._rows("SELECT choice FROM choices WHERE id = ? AND account = ?", id, account)
        return rows[0][0] if rows else None

    def _setting(self, name: str, default: object) -> Any:
        rows = self._rows("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else default

    def _set(self, name: str, value: object) -> None:
        self._put("settings", (name, json.dumps(value)))

    def _put(self, table: str, row: tuple[object, ...]) -> None:
        self._rows(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", *row)

    def _rows(self, statement: str, *parameters: object) -> list[Any]:
        return self._db.execute(statement, parameters).fetchall()
