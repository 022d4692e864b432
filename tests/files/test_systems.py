"""What differs from one system, shell or drive to another."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from itertools import count, repeat
from pathlib import Path

import pytest

from events.errors import StorageError
from events.store.store import Store
from tests.support.harness import PROGRAM, posix


def test_a_wildcard_is_expanded_in_a_files_name_and_nowhere_else(journal):
    for name in ("night 10", "night 9", "night [x]"):
        Path(f"{name}.md").write_text(f"It was {name[6:].strip('[]')}.\n", "utf-8")
    journal.text("run", "--notes", "night *.md")
    journal.given("session").text("tell", "*.md")
    assert re.findall(r"It was (\w+)|(\*\.md)", journal.text("log", "--session", "all")) == [
        *((each, "") for each in ("x", "9", "10")),
        ("", "*.md"),
    ]
    journal.refuses("run --notes day*.md", "storage", "day*.md")


def test_what_the_demo_suggests_can_be_typed_in_this_systems_shell(tmp_path):
    (scratch := tmp_path / "Ada's $files").mkdir()
    settings = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch)) | {"COLUMNS": "500"}
    said = subprocess.run([*PROGRAM, "demo"], env=settings, capture_output=True, encoding="utf-8", check=True).stdout
    subprocess.run(re.search(r"`(.* recap --output recap\.html)`", said)[1], shell=True, check=True)
    assert "The Glass Ferry" in Path("recap.html").read_text("utf-8")


@pytest.mark.parametrize("named", ["{home}/Ada's tools/ed", "~/Ada's tools/ed", '"{home}/Ada\'s tools/ed" --wait'])
def test_the_editor_is_a_path_or_a_line_for_the_shell(journal, tmp_path, monkeypatch, named):
    journal.say("tell Rian.")
    (tools := tmp_path / "Ada's tools").mkdir()
    code = (
        "import sys, pathlib; p = pathlib.Path(sys.argv[-1]); p.write_bytes(p.read_bytes().replace(b'Rian', b'Rain'))"
    )
    ending, script = (".bat", '@"{}" -c "{}" %*') if sys.platform == "win32" else ("", '#!/bin/sh\n"{}" -c "{}" "$@"')
    (tools / f"ed{ending}").write_text(script.format(sys.executable, code))
    (tools / f"ed{ending}").chmod(0o700)
    monkeypatch.setattr(tempfile, "tempdir", str(tools))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("VISUAL", named.replace("/ed", f"/ed{ending}").replace("/", os.sep).format(home=tmp_path))
    journal.text("edit")
    assert "Rain." in journal.text("log")


@pytest.fixture(params=[repeat(0), count(1)], ids=["always 0", "never the same"])
def network_drive(request, monkeypatch):
    class Status:
        def __init__(self, real):
            self._real, self.st_ino = real, next(request.param)

        def __getattr__(self, name):
            return getattr(self._real, name)

    for real in (os.stat, os.fstat):
        monkeypatch.setattr(os, real.__name__, lambda *given, real=real, **more: Status(real(*given, **more)))


def test_a_drive_without_inode_numbers_takes_moves_and_outputs(journal, network_drive):
    for line in ("tell One.", "recap --output recap.md", "tell Two.", "recap --output recap.md"):
        journal.say(line)
    assert "Two." in Path("recap.md").read_text("utf-8")


@posix("only there can an open file be replaced")
def test_on_such_a_drive_a_replaced_journal_is_still_noticed(journal, network_drive):
    with closing(Store.open(journal.path)) as store, pytest.raises(StorageError, match="replaced"), store.writing():
        Path(shutil.copyfile(journal.path, "copy.db")).replace(journal.path)


def test_an_export_is_ascii_so_that_no_shell_can_change_it(journal):
    journal.say("say wren: Déjà vu, 雨 and 🎲.", seat="Jo")
    journal.say("tell Ça va.", seat="Zoë")
    exported = journal.text("export")
    assert exported.isascii()
    # As Windows PowerShell 5 saves it.
    Path("saved.jsonl").write_bytes(exported.replace("\n", "\r\n").encode("utf-16"))
    (copy := journal.beside("copy.db")).text("import", "saved.jsonl", "--encoding", "utf-16")
    assert copy.text("export") == exported and "Déjà vu, 雨 and 🎲." in copy.text("log")


def test_the_longest_correction_is_still_imported_once_it_is_escaped(journal):
    journal.given(f"tell {'я' * 20_000}\n" * 24)
    journal.text("edit", "--output", "evening.txt")
    Path("evening.txt").write_text(Path("evening.txt").read_text("utf-8").replace("я", "ю"), "utf-8")
    journal.text("edit", "--apply", "evening.txt")
    journal.text("export", "--output", "all.jsonl")
    assert max(map(len, Path("all.jsonl").read_bytes().splitlines())) > 2 * 2**20
    assert journal.beside("copy.db").json("import", "all.jsonl")["moves"] == 31
