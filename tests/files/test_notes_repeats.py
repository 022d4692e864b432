"""The same file of notes makes one session, however often it is brought in."""

import shutil
from pathlib import Path

import pytest

from journal.engine.call import Request
from tests.support.harness import ROOT, play

NIGHT = "# Night\n\nThey cross. %%ZZ%%\n"


@pytest.fixture
def brought(journal):
    """Moves 8 to 11 are session 2, from a.md."""
    Path("a.md").write_text(NIGHT)
    journal.given("> So far.").say("run --notes a.md")
    return journal


@pytest.mark.parametrize("name", ["a.md", "copy.txt", "2024-03-09.md"])
@pytest.mark.parametrize("text", [NIGHT, "\ufeff" + NIGHT.replace("\n", "\r\n"), NIGHT.strip()])
def test_the_same_notes_are_refused_by_name(brought, name, text):
    Path(name).write_bytes(text.encode())
    Path("new.md").write_text("Other words.")
    for line in (f"run --notes new.md {name}", f"run --notes {name} --check"):
        assert "ZZ" not in brought.refuses(line, "illegal", f"{name} is already session 2, “Night”", "`restore 7`")


@pytest.mark.parametrize("second", ["b.md", "c.md"])
def test_twice_in_one_command_is_refused(brought, second):
    for name in ("b.md", "c.md"):
        Path(name).write_text("Other words.")
    brought.refuses(f"run --notes b.md {second}", "illegal", f"{second} holds the same notes as b.md", "session 3")


@pytest.mark.parametrize("line", ["undo 4", "restore 7", "strike 8"])
def test_notes_that_were_taken_back_come_in_once_more(brought, line):
    brought.say(line)
    brought.say("run --notes a.md")
    brought.refuses("run --notes a.md", "illegal", "already session 2")


@pytest.mark.parametrize(
    ("lines", "session"),
    [(["undo"], 2), (["undo 4", "redo 4"], 2), (["amend 8 session Dusk --number 5 --date 2020-01-02"], 5)],
)
def test_a_session_that_still_stands_is_named_as_it_is_now(brought, lines, session):
    for line in lines:
        brought.say(line)
    brought.refuses("run --notes a.md", "illegal", f"already session {session}")


def test_only_different_dates_tell_the_same_words_apart(brought):
    for name in ("2024-03-09.md", "2024-03-16.md", "9 March 2024.md", "undated.md"):
        Path(name).write_text("No game tonight.")
    brought.say("run --notes 2024-03-09.md 2024-03-16.md")
    brought.refuses('run --notes "9 March 2024.md"', "illegal", "already session 3")
    brought.refuses("run --notes 2024-03-16.md", "illegal", "already session 4")
    brought.refuses("run --notes undated.md", "illegal", "already session 3")


def test_empty_files_are_told_apart_by_their_paths(brought):
    for name in ("b.md", "c.md"):
        Path(name).touch()
    brought.say("run --notes b.md c.md")
    brought.refuses("run --notes ./c.md", "illegal", "already session 4")


def test_a_request_sent_twice_is_answered_and_not_refused(brought):
    Path("b.md").write_text("Other words.")
    first, again = (play(Request(brought.path, id="1"), "run --notes b.md") for _ in range(2))
    assert first.saved and again.notices[-1] == "That line was played already."
    brought.refuses("run --notes b.md", "illegal", "already session 3")


def test_a_format_1_journal_takes_notes_once(blank):
    shutil.copyfile(ROOT / "tests/frozen/format-1.db", blank.path)
    Path("a.md").write_text(NIGHT)
    blank.say("run --notes a.md")
    blank.refuses("run --notes a.md", "illegal", "a.md is already session")
