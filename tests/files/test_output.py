"""What --output replaces, and what it needs --force for."""

import json
import shutil
import subprocess
from pathlib import Path

import click
import pytest

from journal.commands import recap
from tests.support.harness import CAST, PROGRAM, ROOT

DOCUMENTS = ["recap", "recap --format html", "recap --format discord", "edit"]
OUT = Path("out.txt")


def settings():
    return Path(click.get_app_dir("fatelog"))


def kept(journal, line, *saying):
    """Check that the line is refused with a hint of --force, and leaves the file as it was."""
    before = OUT.read_bytes()
    journal.refuses(f"{line} --output {OUT}", "storage", "--force", *saying)
    assert OUT.read_bytes() == before


@pytest.mark.parametrize("line", DOCUMENTS)
def test_a_document_replaces_its_own_work_until_someone_changes_it(journal, line):
    OUT.touch()
    journal.say(f"{line} --output {OUT}")
    before = journal.given("tell More.").path.read_bytes()
    journal.say(f"{line} --output {OUT}")
    assert OUT.read_bytes() == journal.text(*line.split(), "--output", "-").encode()
    assert journal.path.read_bytes() == before
    OUT.write_bytes(OUT.read_bytes().replace(b"More.", b"Less."))
    kept(journal, line, "has been changed")


def test_a_file_that_fatelog_did_not_write_needs_force_once(journal):
    OUT.write_text(journal.text("recap"), "utf-8")
    kept(journal, "recap", "no record")
    journal.say(f"recap --output {OUT} --force")
    journal.given("tell More.").say(f"recap --output {OUT}")
    assert "More." in OUT.read_text("utf-8")


@pytest.mark.parametrize("line", ["recap", "export"])
def test_force_leaves_a_read_only_file(journal, line):
    OUT.write_text("mine")
    OUT.chmod(0o444)
    journal.refuses(f"{line} --output {OUT} --force", "storage", "read-only")


def test_a_read_only_journal_does_not_make_its_copy_read_only(journal):
    journal.path.chmod(0o400)
    for _ in range(3):
        journal.say(f"recap --gm --output {OUT}")


@pytest.mark.parametrize("line", ["recap", "export"])
def test_a_file_is_known_after_a_move_and_new_line_ends(journal, line):
    journal.say(f"{line} --output first.txt")
    OUT.write_bytes(Path("first.txt").read_bytes().replace(b"\n", b"\r\n"))
    journal.given("tell More.").say(f"{line} --output {OUT}")
    assert "More." in OUT.read_text("utf-8")


def test_without_a_settings_folder_the_file_is_still_written(journal):
    settings().parent.mkdir(parents=True, exist_ok=True)
    settings().write_text("not a folder")
    journal.say(f"recap --output {OUT}")
    kept(journal, "recap", "no record")


def test_only_the_latest_contents_are_remembered(journal, monkeypatch):
    monkeypatch.setattr("journal.commands.documents._MOST_REMEMBERED", 2)
    for name in (OUT, "second.md", "third.md"):
        journal.given("tell More.").say(f"recap --output {name}")
    assert len(list((settings() / "written").iterdir())) == 2
    kept(journal, "recap", "no record")
    journal.say("recap --output second.md")


def test_processes_that_write_at_once_are_all_remembered(journal, tmp_path):
    forms = ("markdown", "html", "discord")
    running = [subprocess.Popen([*PROGRAM, "recap", "--format", form, "--output", form]) for form in forms]
    assert [each.wait() for each in running] == [0, 0, 0]
    assert settings().is_relative_to(tmp_path.parent)
    for form in forms:
        journal.say(f"recap --output {form}")


def test_the_refusal_comes_before_the_story_is_gathered(journal, monkeypatch):
    monkeypatch.setattr(recap, "gather", None)
    OUT.write_text("mine")
    kept(journal, "recap", "no record")


def test_a_file_saved_during_the_write_is_kept(journal, monkeypatch, tmp_path):
    journal.say(f"recap --output {OUT}")
    monkeypatch.setattr("os.fsync", lambda descriptor: OUT.write_text("just saved"))
    journal.refuses(f"recap --output {OUT}", "storage", "has been changed")
    assert (OUT.read_text(), list(tmp_path.glob(".*"))) == ("just saved", [])


def test_an_export_replaces_only_one_that_it_continues(journal):
    shutil.copy(journal.path, "fork.db")
    OUT.touch()
    for line in ("export --until 2", "export", "export"):
        journal.given("tell More.").say(f"{line} --output {OUT}")
    kept(journal, "export --until 2", "does not continue")
    kept(journal.beside("fork.db").given("tell Else.\n" * 5), "export", "does not continue")
    kept(journal.beside("other.db").given(CAST.replace("Glass", "Iron") + "tell So.\n" * 5), "export", "not continue")
    journal.say(f"export --until 2 --output {OUT} --force")
    assert len(OUT.read_bytes().splitlines()) == 2


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_an_export_in_a_released_format_is_continued(blank, name):
    shutil.copyfile(ROOT / "tests" / "frozen" / f"{name}.db", blank.path)
    shutil.copyfile(ROOT / "tests" / "frozen" / f"{name}.jsonl", OUT)
    blank.given("ooc More.").say(f"export --output {OUT}")
    assert OUT.read_text("utf-8") == blank.text("export")


def test_an_export_that_was_reformatted_or_cut_short_is_continued(journal):
    whole = journal.text("export")
    reformatted = "\n\n".join(json.dumps(json.loads(line), sort_keys=True) for line in whole.splitlines())
    for earlier in ("\ufeff" + reformatted, whole[:-40]):
        OUT.write_text(earlier, "utf-8")
        journal.say(f"export --output {OUT}")
        assert OUT.read_text("utf-8") == whole


def test_an_export_with_someones_words_in_it_is_kept(journal):
    whole = journal.text("export")
    journal.given("tell More.")
    for earlier in (whole + "My remark\n", whole.replace("Heron", "Egret")):
        OUT.write_text(earlier, "utf-8")
        kept(journal, "export", "does not continue")


def test_a_recap_and_an_export_replace_each_other_only_by_force(journal):
    journal.say(f"recap --output {OUT}")
    kept(journal, "export", "not an export")
    journal.say(f"export --output {OUT} --force")
    kept(journal, "recap", "is an export")
    journal.say(f"recap --output {OUT} --force")
