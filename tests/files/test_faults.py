"""After any fault the journal verifies, every answered move is there, and no half move is."""

import os
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.support import faults, fuzz
from tests.support.harness import CAST, PROGRAM, linux, posix, scratch

linux_only = linux("strace, /dev/full or a cap on memory")


def test_a_kill_during_moves(journal):
    random = Random(1)
    for _ in range(5):
        faults.kill_during_moves(journal, random)
    assert journal.table["pool"] >= 5


@pytest.mark.parametrize("name", ["run", "import", "backup"])
def test_a_kill_during_a_long_command(blank, name):
    killer, random = faults.Killer(blank), Random(1)
    for _ in range(2):
        killer.kill(name, random)


def test_four_writers_and_a_watcher(blank):
    faults.write_at_once(blank, 25)


@linux_only
@pytest.mark.parametrize(("call", "error", "at_least"), [("pwrite64", "ENOSPC", 6), ("/f(data)?sync", "EIO", 3)])
def test_a_write_or_sync_that_fails_at_each_point_of_a_move(journal, call, error, at_least):
    assert faults.fail_each_step(journal, call, error, for_good=False) >= at_least


@linux_only
def test_a_failed_output_leaves_the_earlier_file_whole(journal, tmp_path):
    Path("recap.md").write_text("earlier")
    recap = faults.command(journal, "recap", "--output", "recap.md", "--force")
    assert faults.failing("fsync", "EIO", 1, recap, tmp_path / "log")["error"]["kind"] == "storage"
    assert (Path("recap.md").read_text(), list(tmp_path.glob(".*"))) == ("earlier", [])


@posix("resource limits")
def test_a_full_disk(journal, tmp_path):
    full = faults.limited("RLIMIT_FSIZE", journal.path.stat().st_size - 4096)
    for arguments in (["tell", "x" * 20_000], ["backup", "copy.db"], ["--file", "other.db", "new", "T"]):
        result = subprocess.run([*PROGRAM, *arguments], preexec_fn=full, capture_output=True, text=True)
        assert (result.returncode, result.stderr[:17]) == (1, "Nothing was saved")
    assert (journal.json("verify")["moves"], list(tmp_path.iterdir())) == (6, [journal.path])


@linux_only
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_reply_that_cannot_be_printed_says_that_the_move_was_saved(journal, options):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*PROGRAM, *options, "tell", "So."], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.stderr.startswith("The move was saved") and "Exception" not in result.stderr
    assert journal.table["move"] == 7


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
@posix("file modes")
def test_a_read_only_file_or_folder_can_be_viewed_but_not_written(file_mode, folder_mode):
    with scratch() as journal:
        table = journal.given(CAST + "tell So.").table
        # Another user could not import the modules that a move needs.
        journal.say("tell More.")
        journal.say("undo")
        journal.path.chmod(file_mode)
        journal.path.parent.chmod(folder_mode)
        user = os.geteuid()
        os.seteuid(user or 65534)  # permissions do not bind root
        try:
            journal.refuses("tell More.", "storage", "Nothing was saved", "read-only")
            assert journal.table == table
        finally:
            os.seteuid(user)
            journal.path.parent.chmod(0o700)


def test_a_writer_gives_up_on_a_busy_file(journal, monkeypatch):
    monkeypatch.setattr("events.store.connection.BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(journal.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "busy" in journal.type("tell So.")["error"]["message"]
        assert journal.table["move"] == 6


@linux_only
@pytest.mark.parametrize(
    ("source", "command", "limit"),
    [
        ("yes 'tell So.'", "run -", "256 MB"),
        ("cat /dev/zero", "run -", "1 MB"),
        ("cat /dev/zero", "--file new.db import -", "4 MB"),
        ("cat /dev/zero", "live", "1 MB"),
        ("printf 'amend 1 %.0s' $(seq 15000)", "run -", "takes a move"),
        ("printf 'roll wren'; printf ' k%.0s' $(seq 200000); echo ' vs 1'", "run -", "at most"),
    ],
)
def test_endless_or_nested_input_is_refused_within_a_gigabyte(journal, source, command, limit):
    with subprocess.Popen(["bash", "-c", source], stdout=subprocess.PIPE) as producer:
        cap = faults.limited("RLIMIT_AS", 2**30)
        result = subprocess.run(
            [*PROGRAM, *command.split()], stdin=producer.stdout, preexec_fn=cap, capture_output=True
        )
        producer.kill()
    assert result.returncode == 1 and limit in result.stderr.decode() and b"Traceback" not in result.stderr
    assert journal.table["move"] == 6


@pytest.mark.parametrize("view", ["log", "recap", "export", "replay", "--json log"])
def test_a_closed_pipe_ends_quietly(journal, view):
    journal.given(f"tell {'x' * 20_000}\n" * 10)
    with subprocess.Popen([*PROGRAM, *view.split()], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(("arguments", "closed"), [("tell So.", 1), ("live", 0), ("run -", 0)])
@posix("closing a descriptor before exec")
def test_a_closed_standard_stream(journal, arguments, closed):
    result = subprocess.run([*PROGRAM, *arguments.split()], preexec_fn=lambda: os.close(closed), stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("arguments", ["live", "watch"])
@posix("signals")
def test_ctrl_c_ends_quietly(journal, arguments):
    def interruptible():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    pipes = faults.PIPES | {"stderr": subprocess.PIPE, "preexec_fn": interruptible}
    with subprocess.Popen(faults.command(journal, arguments), **pipes) as process:
        print("table", file=process.stdin, flush=True)
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 130)


@pytest.mark.parametrize(("fuzzer", "rounds"), list(zip(fuzz.FUZZERS, (4, 3, 3, 30), strict=True)))
def test_fuzzing(blank, fuzzer, rounds):
    for seed in range(rounds):
        fuzzer(blank, Random(seed))
