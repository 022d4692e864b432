"""Drive fatelog through its command line, on real files."""

import io
import json
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pytest
from prompt_toolkit.document import Document

from events.store import jsonl
from events.store.codec import decode
from events.store.record import Record
from events.store.store import Store
from journal.assist import masking, playing
from journal.commands.catalog import CATALOG, line_of
from journal.terminal.completer import MoveCompleter
from journal.terminal.shell import run
from projections.timeline.timeline import Timeline

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, "-m", "journal"]
COMMANDS = {name: CATALOG.get(name) for name in CATALOG.names}
CAST = """
new The Glass Ferry --gm Ada
pc Wren Alder / Knows the River / In Debt to the Toll House --player Jo
pc Osric Pell / Once a Customs Man / Honest to a Fault
npc Toll Keeper / Counts Everything
npc Heron / Sees All
scene The landing
"""
WREN, OSRIC, KEEPER, HERON = 2, 3, 4, 5


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Journal:
    def __init__(self, path, seed=0):
        self.path = path
        self._random = Random(seed)

    def shell(self, *arguments, stdin=""):
        """One run of the program, in this process."""
        typed = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()))
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
        with (
            patch.multiple(sys, stdin=typed, stdout=out, stderr=err),
            patch("journal.engine.call.Random", lambda: self._random),
        ):
            status = run(["--file", str(self.path), *arguments])
        result = Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
        # The door turns a crash into a refusal, which must not pass for an intended one.
        assert "fatelog failed on that line" not in result.out + result.err, (arguments, result)
        return result

    def text(self, *arguments, stdin=""):
        result = self.shell(*arguments, stdin=stdin)
        assert result.status == 0, result
        return result.out

    def json(self, *arguments):
        return json.loads(self.text("--json", *arguments))

    def type(self, line, seat=None):
        """One line at `live`, and its answer."""
        return json.loads(self.text(*(["--as", seat] if seat else []), "--json", "live", stdin=line))

    def given(self, script):
        if script:
            self.text("run", "-", stdin=script)
        return self

    def say(self, line, seat=None):
        answer = self.type(line, seat)
        assert "error" not in answer, answer
        return answer["text"]

    def when(self, line):
        """The events that the line appends."""
        self.say(line)
        with closing(Store.open(self.path)) as store:
            return list(decode(store.last()).events)

    def refuses(self, line, kind, *saying, seat=None):
        """Check that the line is refused in words that hold each of `saying`, and that the file is as it was."""
        assert saying and all(part.strip() for part in saying), "Give words of the reason, or any refusal would pass."
        before = self.path.read_bytes() if self.path.exists() else None
        error = self.type(line, seat).get("error")
        assert error and error["kind"] == kind, error
        assert all(part in error["message"] for part in saying), error
        assert (self.path.read_bytes() if self.path.exists() else None) == before
        return error["message"]

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()

    def tamper(self, statement, *parameters):
        """Get past the guards, as damage would, and leave them in place."""
        guards = self.sql("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
        for name, _ in guards:
            self.sql(f"DROP TRIGGER {name}")
        self.sql(statement, *parameters)
        for _, guard in guards:
            self.sql(guard)

    def beside(self, name, seed=0):
        return Journal(self.path.with_name(name), seed)

    @property
    def table(self):
        return self.json("table")

    @property
    def game(self):
        return self.json("table", "--gm")["dilemma"]

    @property
    def points(self):
        table = self.table
        held = {each["name"].split()[0]: each["fate_points"] for each in table["characters"] if not each["npc"]}
        return held | {"pool": table["pool"]}

    @property
    def whole_table(self):
        """With every secret."""
        with closing(Store.open(self.path)) as store:
            return Timeline(store, store.last().head).table()


def play(request, text):
    """One line's outcome, as the prompt and the web table get it."""
    return playing.answer(request, line_of(text))


def masked(text, path):
    return masking.masked(line_of(text), path)


def tab(table, text):
    """The words that Tab offers at the prompt."""
    return [each.text.strip() for each in MoveCompleter(lambda: table).get_completions(Document(text), None)]


def resealed(line, **changes):
    record, _ = jsonl.from_line(line)
    events = record.events.replace(*changes.pop("events", ("", "")))
    return jsonl.to_line(Record(*record._replace(events=events, **changes)).sealed())


def needs(*names):
    """The first of these programs that is installed. Without one the test is skipped, except in CI."""
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"{names[0]} is not installed, or this is Wine, which runs none of Linux's programs"
        )
    return found


@contextmanager
def scratch(seed=0):
    """A journal's path for one Hypothesis example."""
    with tempfile.TemporaryDirectory() as folder:
        yield Journal(Path(folder) / "fatelog.db", seed)


def posix(what):
    """Marks a test that is about something that only POSIX has."""
    return pytest.mark.skipif(sys.platform == "win32", reason=f"POSIX: {what}")


def linux(what):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"POSIX, on Linux: {what}")


def linked(path, target):
    """Makes a symbolic link, and says whether it could. Windows needs a privilege, and Wine 8 only pretends."""
    with suppress(OSError):
        Path(path).symlink_to(target)
    assert Path(path).is_symlink() or sys.platform == "win32"
    return Path(path).is_symlink()
