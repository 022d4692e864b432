"""`merge` and `edit --apply`, killed at random, are whole or absent."""

import shutil
import subprocess
import time
from random import Random

from tests.support.faults import PIPES, command
from tests.support.harness import CAST

_MOVES = 400


def kill_while_mending(journal, random, rounds):
    """For each command, how many of its `rounds` of kills came before it took effect. `journal` is a free path."""
    journal.given(CAST + "> Fog.\n" * 50)
    other, target, edited = journal.beside("other.db"), journal.beside("target.db"), journal.path.with_suffix(".txt")
    shutil.copy(journal.path, other.path)
    other.given("amend 7: Rain.\n" + "give gm pool\n" * _MOVES)
    text = journal.text("edit", "--output", "-")
    edited.write_text(text.replace("Fog.", "Rain.", 1) + "give gm pool\n" * _MOVES, "utf-8")

    def attempt(arguments, seconds=None):
        for leftover in target.path.parent.glob("target.db*"):
            leftover.unlink()
        shutil.copy(journal.path, target.path)
        start = time.monotonic()
        with subprocess.Popen(command(target, *arguments), **PIPES) as process:
            if seconds:
                time.sleep(seconds)
                process.kill()
            answered = process.stdout.read()
        taken = time.monotonic() - start
        target.json("verify")
        state = target.table["pool"], "Rain." in target.text("recap")
        assert state == (_MOVES, True) or (state == (0, False) and not answered)
        return taken, not state[1]

    lost = {}
    for arguments in (("merge", other.path), ("edit", "--apply", edited)):
        whole, _ = attempt(arguments)
        lost[arguments[0]] = sum(attempt(arguments, whole * random.uniform(0.55, 1.05))[1] for _ in range(rounds))
    return lost


def test_a_killed_merge_or_edit_is_whole_or_absent(blank):
    assert kill_while_mending(blank, Random(0), 3).keys() == {"merge", "edit"}
