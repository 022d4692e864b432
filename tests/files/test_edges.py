"""Where fatelog meets files, locks, shells and odd text."""

import errno
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from events.errors import StorageError, Unreadable
from events.store.connection import Connection, file_uri
from events.store.store import Store
from journal.engine import path as door
from journal.engine.call import Request
from journal.terminal.shell_completion import choices
from projections.timeline import ancestry
from tests.support import faults
from tests.support.harness import PROGRAM, play, posix

THAI = "เจ้าหญิงแห่งแม่น้ำผู้ไม่เคยกลัวความมืดและความตายเลย"
MANY = 100_000
# Only a hung or a quadratic program comes near this; nothing here measures speed.
PATIENCE = 60


def during(action):
    """Passes a script's lines through, doing something else just before the last."""

    def track(items, total, weight=None):
        if weight is None:
            yield from items
            return
        *first, last = items
        yield from first
        action()
        yield last

    return track


def test_long_or_tangled_lines_are_each_answered(journal):
    journal.given(f"aspect wren {THAI}\nitem Key\nroll wren vs 1")
    lines = [f"roll wren {THAI}! vs 3", f"say {THAI * 3}!: x", f"roll wren {', ' * 1000} vs 3", f"undo {'0' * MANY}x"]
    starts = [
        "scene ",
        "pc ",
        "roll wren ",
        "roll wren vs @",
        "invoke ",
        "give wren ",
        "dice ",
        "session --date ",
        "@",
        "",
    ]
    starts += ["reveal ", "about ", "rename wren --to ", "log --session ", "insert 3 ", "odds wren ", "who ", "rol "]
    pieces = ["/ ", ", ", "+1 ", "+", "0", "b ", "( ", "v ", '"a" ', "1d6+", "न्", "-", "wren ", "--gm ", ": "]
    lines += [start + piece * (MANY // 10) + "!" for start in starts for piece in pieces]
    result = subprocess.run(
        faults.command(journal, "live"),
        input="\n".join(lines),
        capture_output=True,
        encoding="utf-8",
        timeout=5 * PATIENCE,
    )
    assert len(result.stdout.splitlines()) == len(lines) and "fatelog failed" not in result.stdout


def test_a_fault_in_one_line_does_not_end_live(journal):
    broken = "from journal.moves import catalog, story; catalog.RULES[story.story.SceneSet] = None"
    program = [sys.executable, "-c", f"{broken}; import journal.__main__", "--json", "live"]
    result = subprocess.run(program, input="scene Next\ntell So.\n", capture_output=True, encoding="utf-8", check=True)
    failed, told = map(json.loads, result.stdout.splitlines())
    assert "fatelog failed" in failed["error"]["message"] and told["move"] == 7


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: Path("copy.db").replace(path)])
@posix("only there can an open file be replaced")
def test_a_journal_that_is_replaced_during_a_script_says_that_nothing_was_saved(journal, spoil):
    journal.say("backup copy.db")
    Path("script.txt").write_text("tell A.\ntell B.")
    error = play(Request(journal.path, track=during(lambda: spoil(journal.path))), "run script.txt").data()["error"]
    assert error["kind"] == "storage" and "Nothing was saved" in error["message"]
    assert not journal.path.exists() or journal.json("verify")["moves"] == 6


def test_live_says_when_an_older_copy_was_swapped_in(journal):
    journal.say("backup copy.db")
    with subprocess.Popen(faults.command(journal, "live"), **faults.PIPES) as bot:

        def notices(line):
            print(line, file=bot.stdin, flush=True)
            return json.loads(bot.stdout.readline())["notices"]

        assert notices("tell A.") == notices("tell B.") == []
        Path("copy.db").replace(journal.path)
        assert "older" in notices("tell C.")[0] and notices("tell D.") == []


def test_a_long_script_keeps_no_reader_waiting(journal, monkeypatch):
    monkeypatch.setattr("events.store.connection.BUSY_SECONDS", 0.2)
    Path("script.txt").write_text(f"tell {'x' * 20_000}\n" * 300)
    seen = []
    play(Request(journal.path, track=during(lambda: seen.append(journal.table["move"]))), "run script.txt")
    assert (seen, journal.table["move"]) == ([6], 306)


def test_opening_the_journal_again_keeps_this_processs_write_lock(journal):
    intruder = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(Store.open(journal.path)) as store, store.writing():
        assert journal.table["move"] == 6
        assert b"locked" in subprocess.run([sys.executable, "-c", intruder, journal.path], capture_output=True).stderr


@posix("signals")
def test_ctrl_c_ends_a_wait_for_the_lock(journal, monkeypatch):
    monkeypatch.setattr("events.store.connection.BUSY_SECONDS", 10 * PATIENCE)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with closing(sqlite3.connect(journal.path, isolation_level=None)) as other, pytest.raises(KeyboardInterrupt):
        other.execute("BEGIN IMMEDIATE")
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        play(Request(journal.path), "tell So.")
    signal.signal(signal.SIGINT, usual)


@posix("signals")
def test_ctrl_c_while_the_libraries_load_is_quiet(journal):
    interrupt = """
import os, signal, sys
class Interrupting:
    def find_spec(self, name, *_):
        if name == "pydantic_core":
            try:
                os.kill(os.getpid(), signal.SIGINT)
                [each for each in range(1000)]
            except KeyboardInterrupt:
                raise ImportError("as a compiled module reports it")
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupting())
from journal.terminal.process import main
main()
"""
    result = subprocess.run([sys.executable, "-c", interrupt, "table"], capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


@pytest.mark.parametrize("ending", ["journal", "wal"])
def test_what_another_database_left_stops_a_new_journal(journal, ending):
    journal.say("export --output x.jsonl")
    Path(f"x.db-{ending}").write_bytes(b"x")
    for line in ("new T", "import x.jsonl"):
        journal.beside("x.db").refuses(line, "storage", f"x.db-{ending}")


@posix("/dev/stdout")
def test_an_output_to_standard_output_by_name_appends(journal):
    Path("all.md").write_text("earlier\n")
    with Path("all.md").open("a") as file:
        subprocess.run([*PROGRAM, "recap", "--output", "/dev/stdout"], stdout=file, check=True)
    assert Path("all.md").read_text("utf-8") == "earlier\n" + journal.text("recap")


def test_only_an_export_replaces_an_export_and_nothing_a_read_only_file(journal):
    journal.say("export --output x.jsonl")
    Path("wide.txt").write_text(Path("x.jsonl").read_text("utf-8"), "utf-16")
    Path("kept.md").write_text("kept")
    Path("kept.md").chmod(0o444)
    for target, cause in [
        ("x.jsonl", "an export"),
        ("wide.txt", "an export"),
        ("kept.md", "read-only"),
        (".", "folder"),
    ]:
        journal.refuses(f"recap --output {target}", "storage", cause)
    journal.refuses("export --output kept.md", "storage", "read-only")
    journal.given("tell So.").say("export --output x.jsonl")
    assert (len(Path("x.jsonl").read_bytes().splitlines()), Path("kept.md").read_text()) == (7, "kept")


@posix("file modes")
def test_a_copy_is_no_more_readable_than_the_journal(journal):
    journal.path.chmod(0o600)
    Path("old.jsonl").write_text("old")
    for line in (
        "backup copy.db",
        "export --output new.jsonl",
        "export --output old.jsonl --force",
        "recap --gm --output gm.md",
    ):
        journal.say(line)
    journal.beside("imported.db").say("import new.jsonl")
    assert {
        Path(name).stat().st_mode & 0o777 for name in ("copy.db", "new.jsonl", "old.jsonl", "imported.db", "gm.md")
    } == {0o600}


def test_a_recap_in_a_pipe_is_markdown_even_with_forced_colour(journal, monkeypatch):
    plain = journal.text("recap")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert journal.text("recap") == plain


def test_piped_output_is_utf8_under_any_locale(journal):
    legacy = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    journal.given("tell Река")
    assert "Река".encode() in subprocess.run([*PROGRAM, "log"], env=legacy, capture_output=True, check=True).stdout


def test_an_export_saved_as_utf16_is_imported_once_that_is_named(journal):
    Path("x.jsonl").write_text(journal.given("tell Noël").text("export"), "utf-16")
    copy = journal.beside("copy.db")
    copy.refuses("import x.jsonl", "invalid", "import --encoding")
    assert copy.json("import", "x.jsonl", "--encoding", "utf-16")["moves"] == 7


@pytest.mark.parametrize("given", [["--file", "~/c.db"], ["--file=~/c.db"], ["--file", "=", "c.db"]])
def test_the_shells_tab_uses_the_named_journal(journal, tmp_path, monkeypatch, given):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    journal.beside("c.db").given("new T\npc Tam")
    for words in ([*given, "say"], ["say", *given]):
        assert [each.value for each in choices(words, "")] == ["tam"]
    assert [each.type for each in choices(["backup"], "x") + choices(["--file"], "")] == ["file", "file"]


@posix("resource limits")
def test_a_full_temporary_folder_is_named(blank):
    Path("input.txt").write_text("# A long comment\n" * 20_000)
    result = subprocess.run(
        [*PROGRAM, "run", "input.txt"],
        preexec_fn=faults.limited("RLIMIT_FSIZE", MANY),
        capture_output=True,
        text=True,
    )
    assert "temporary folder" in result.stderr and "Could not read" not in result.stderr


@pytest.mark.parametrize("amend", ["amend 7: Words {}", "amend 6: Title {}"])
def test_verify_reads_each_of_many_amends_about_once(journal, monkeypatch, amend):
    journal.given("tell A.\n" + "\n".join(map(amend.format, range(200))))
    read, decode = [], ancestry.decode
    monkeypatch.setattr(ancestry, "decode", lambda record: read.append(record) or decode(record))
    assert journal.json("verify")["moves"] == 207 and len(read) < 20 * 200


def test_a_replay_is_written_as_it_is_read(journal):
    chunks = iter(play(Request(journal.given("tell So.\n" * 200).path), "replay").result.chunks())
    start = next(chunks) + next(chunks)
    journal.tamper("UPDATE records SET events = '' WHERE seq = 200")
    assert "The Glass Ferry" in start
    with pytest.raises(StorageError, match="Move 200"):
        list(chunks)


def test_a_windows_network_path_has_no_host():
    assert file_uri(PureWindowsPath(r"\\nas\games\a b.db")) == "file:////nas/games/a%20b.db"
    assert file_uri(PureWindowsPath(r"C:\games\a.db")) == "file:///C:/games/a.db"


@posix("the limit of SQLite's Unix layer on a path")
def test_a_path_that_is_too_long_is_called_that(journal, tmp_path):
    deep = tmp_path.joinpath(*["d" * 200] * 4)
    deep.mkdir(parents=True)
    assert "too long" in journal.shell("--file", shutil.copy(journal.path, deep), "table").err


def test_an_error_that_is_not_damage_is_not_called_damage(journal):
    with closing(Connection(journal.path, journal.path)) as connection, pytest.raises(StorageError) as caught:
        connection.rows("SELECT zeroblob(2000000000)")
    assert "SQLITE_TOOBIG" in str(caught.value) and not isinstance(caught.value, Unreadable)


def test_a_librarys_own_error_is_a_refusal(journal, monkeypatch):
    monkeypatch.setattr("events.store.layout.is_guarded", lambda connection: connection.execute("no such statement"))
    with closing(Store.open(journal.path)) as store, pytest.raises(StorageError, match="is damaged"):
        store.flaw()


def test_windows_reports_a_closed_pipe_as_an_invalid_argument(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    closed, of_file = OSError(errno.EINVAL, "Invalid argument"), OSError(errno.EINVAL, "Invalid argument", "a?.db")
    assert not door.is_closed_pipe(closed)
    monkeypatch.setattr(sys, "platform", "win32")
    assert door.is_closed_pipe(closed) and not door.is_closed_pipe(of_file)
