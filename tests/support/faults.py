"""Faults, each with its checks. The tests run a few rounds, and `make soak` many."""

import json
import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.campaigns import write_campaign
from tests.support.harness import CAST, PROGRAM, needs

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}


def limited(kind, most):
    import resource

    return lambda: resource.setrlimit(getattr(resource, kind), (most, most))


def command(journal, *arguments):
    return [*PROGRAM, "--file", str(journal.path), "--json", *map(str, arguments)]


def kill_during_moves(journal, random):
    """True if the kill left a write for the next command to roll back."""
    before = journal.table
    with subprocess.Popen(command(journal, "live"), **PIPES) as live:
        live.stdin.write("give gm pool\n" * 500)
        live.stdin.flush()
        answered = [live.stdout.readline()]
        time.sleep(random.random() * 0.03)
        live.kill()
        answered += [line for line in live.stdout if line.endswith("\n")]
    torn = journal.path.with_name(journal.path.name + "-journal").exists()
    made = journal.json("verify")["moves"] - before["move"]
    assert json.loads(answered[-1])["move"] == before["move"] + len(answered)
    assert made - len(answered) in (0, 1)
    assert journal.table["pool"] == before["pool"] + made
    return torn


def crash(journal, step):
    """Kills a move that many writes before its last or, for 0, as it deletes its `-journal`, which it must leave."""

    def traced(target, call, *injection):
        tracer = [needs("strace"), "-o", str(log), "-e", f"trace={call}", *injection]
        subprocess.run([*tracer, *command(target, "tell", "Lost. " * 900)], capture_output=True)

    log, trial = journal.path.with_suffix(".log"), journal.beside("trial.db")
    shutil.copy(journal.path, trial.path)
    traced(trial, "pwrite64")
    call, when = ("pwrite64", log.read_text().count("pwrite64(") + 1 - step) if step else ("/unlink(at)?", 1)
    traced(journal, call, "-e", f"inject={call}:signal=KILL:when={when}")
    leftover = journal.path.with_name(journal.path.name + "-journal").read_bytes()
    assert leftover[0], "the kill came before the commit began"
    return leftover


def crash_then_replace(journal, step, arriving):
    """After a crash in mid-commit, a sync brings an `older`, a `newer` or the `same` copy, or `none`."""
    copy = journal.beside("arriving.db")
    shutil.copy(journal.path, copy.path)
    journal.given("give gm pool\n" * 60)
    if arriving != "older":
        shutil.copy(journal.path, copy.path)
    copy.given(f"tell {'Newer. ' * 300}\n" * (1 + step % 3 * 20) * (arriving == "newer"))
    expected, leftover = copy.text("export").splitlines()[1:], crash(journal, step)
    if arriving != "none":
        # Some tools write over the file, and some put another in its place.
        (shutil.copyfile if step % 2 else os.replace)(copy.path, journal.path)
    journal.json("verify")
    # With every page written, the move that was never answered is whole, and stays.
    is_whole = arriving == "none" and not step
    assert journal.text("export").splitlines()[1 : -1 if is_whole else None] == expected
    if arriving in ("older", "newer"):
        assert [each.read_bytes() for each in journal.path.parent.glob("*-journal-set-aside-*")] == [leftover]
    journal.say("tell On.")


class Killer:
    """Kills `run`, `import` and `backup` in the later part of their time, after Python's start."""

    def __init__(self, journal):
        self.source = journal
        self.script, self.export = journal.path.with_suffix(".txt"), journal.path.with_suffix(".jsonl")
        write_campaign(journal.path, 600)
        self.script.write_text("give gm pool\n" * 300)
        journal.text("export", "--output", str(self.export))
        self.target = journal.beside("target.db")
        self.commands = {
            "run": command(self.target, "run", self.script),
            "import": command(self.target, "import", self.export),
            "backup": command(journal, "backup", self.target.path),
        }
        self.seconds = {}

    def kill(self, name, random):
        """True if the work was lost whole, false if it was finished whole."""
        if name not in self.seconds:
            start = time.monotonic()
            self._attempt(name, None)
            self.seconds[name] = time.monotonic() - start
        answered = self._attempt(name, self.seconds[name] * random.uniform(0.55, 1.05))
        moves = self.target.json("verify")["moves"] if self.target.path.exists() else 0
        untouched, finished = (600, 900) if name == "run" else (0, 600)
        assert moves == finished or (moves == untouched and not answered)
        assert self.source.json("verify")["moves"] == 600
        return moves == untouched

    def _attempt(self, name, seconds):
        for leftover in self.target.path.parent.glob("target.db*"):
            leftover.unlink()
        if name == "run":
            shutil.copy(self.source.path, self.target.path)
        with subprocess.Popen(self.commands[name], **PIPES) as process:
            if seconds:
                time.sleep(seconds)
                process.kill()
            return process.stdout.read()


def write_at_once(journal, each):
    """Four writers compete for too few points, so a move decided on a stale table would overdraw the pool."""
    journal.given(CAST + "give gm pool\n" * (2 * each))

    def write(_):
        lines = subprocess.run(
            command(journal, "live"), input="give pool wren\n" * each, stdout=subprocess.PIPE, text=True
        )
        return [json.loads(line) for line in lines.stdout.splitlines()]

    with subprocess.Popen(command(journal, "watch"), **PIPES) as watch, ThreadPoolExecutor(5) as pool:
        first = watch.stdout.readline()
        watched = pool.submit(watch.stdout.readlines)
        try:
            answers = [answer for some in pool.map(write, range(4)) for answer in some]
        finally:
            watch.kill()
        tables = [json.loads(line) for line in [first, *watched.result()] if line.endswith("\n")]
    assert [answer["error"]["kind"] for answer in answers if "error" in answer] == ["illegal"] * (2 * each)
    assert len({answer["move"] for answer in answers if "move" in answer}) == 2 * each
    assert journal.points == {"Wren": 3 + 2 * each, "Osric": 3, "pool": 0}
    assert all(table["pool"] + table["characters"][0]["fate_points"] == 3 + 2 * each for table in tables)
    assert journal.json("verify")["moves"] == 6 + 4 * each


def failing(call, error, when, arguments, log):
    """Run with one kind of system call failing. None once there is no such call left to fail."""
    tracer = [needs("strace"), "-o", str(log), "-e", f"trace={call}", "-e", f"inject={call}:error={error}:when={when}"]
    result = subprocess.run([*tracer, *arguments], capture_output=True, text=True)
    assert not result.stderr, result.stderr
    return json.loads(result.stdout) if "(INJECTED)" in log.read_text() else None


def fail_each_step(journal, call, error, *, for_good):
    """Fail the first such call of a move, then the second, and so on. Returns how many there were."""
    for step in range(1, 100):
        before = journal.table["pool"]
        move = command(journal, "give", "gm", "pool")
        answer = failing(call, error, f"{step}{'+' * for_good}", move, journal.path.with_suffix(".log"))
        if answer is None:
            return step - 1
        saved = journal.table["pool"] - before
        message = answer.get("error", {}).get("message", "")
        if "not known" not in message:
            assert (saved, bool(message)) in ((1, False), (0, True)), answer
            assert saved or "Nothing was saved" in message
        journal.json("verify")
    raise AssertionError("a move makes no such number of calls")
