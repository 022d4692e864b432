"""An edit file that is saved and applied many times, and the paths that people type."""

import sys
import tempfile
from pathlib import Path

import pytest

FILE = Path("evening.txt")
APPLY = f"edit --apply {FILE}"
GIFT = "give gm osric 1\n"


@pytest.fixture
def written(journal):
    """Moves 7 and 8, and their file."""
    journal.given("tell rain\ntell fog").say(f"edit --output {FILE}")
    return journal


def save(old="", new="", add=""):
    text = FILE.read_text("utf-8")
    assert old in text
    FILE.write_text(text.replace(old, new) + add, "utf-8")


def story(journal):
    """The lines after the cast, without their numbers."""
    lines = journal.text("edit", "--output", "-").splitlines()
    return [line.partition("| ")[2] for line in lines if line[:1].isdigit()][6:]


@pytest.mark.parametrize(
    ("old", "new", "lines", "points"),
    [
        ("tell rain", "tell Rain.", ["tell Rain.", "tell fog", "give gm Osric Pell 1"], 4),
        ("osric 1", "osric 2", ["tell rain", "tell fog", "give gm Osric Pell 2"], 5),
        (GIFT, "", ["tell rain", "tell fog"], 3),
        (GIFT, GIFT * 2, ["tell rain", "tell fog", *["give gm Osric Pell 1"] * 2], 5),
        (f"8| tell fog\n{GIFT}", f"{GIFT}8| tell fog\n", ["tell rain", "give gm Osric Pell 1", "tell fog"], 4),
    ],
)
def test_a_file_applied_again_does_only_what_is_new(written, old, new, lines, points):
    save(add=GIFT)
    written.say(APPLY)
    save(old, new)
    written.say(APPLY)
    assert (story(written), written.points["Osric"]) == (lines, points)
    assert "Nothing was changed" in written.say(APPLY)
    written.json("verify")


def test_a_line_can_be_changed_back_and_a_deleted_one_put_back(written):
    first = FILE.read_text("utf-8")
    save("7| tell rain\n8| tell fog", "8| tell Mist.")
    written.say(APPLY)
    FILE.write_text(first, "utf-8")
    written.say(APPLY)
    assert story(written) == ["tell rain", "tell fog"]


def test_an_added_roll_keeps_its_dice(written):
    save(add="roll osric vs 2\n")
    written.say(APPLY)
    before = story(written)
    save("vs 2", "vs 3: He jumps.")
    written.say(APPLY)
    assert story(written) == [line.replace("vs 2", "vs 3: He jumps.") for line in before]


def test_a_copy_of_the_file_repeats_nothing(written):
    save(add=GIFT)
    written.say(APPLY)
    assert "Nothing was changed" in written.text("edit", "--apply", "-", stdin=FILE.read_text("utf-8"))
    assert written.points["Osric"] == 4


@pytest.mark.parametrize("words", ["The rope snaps", "The rope snaps!"])
@pytest.mark.parametrize("above", ["7|", "9|", "10|", "11|"])
def test_a_star_follows_its_line(journal, words, above):
    journal.given("tell rain\ntell The rope snaps\ntell fog\nstar 8\ntell dusk").say(f"edit --output {FILE}")
    save("8| tell The rope snaps\n", "")
    save(f"\n{above}", f"\ntell {words}\n{above}")
    (moved,) = journal.type(APPLY)["inserted"]
    assert f"star {moved}" in story(journal)
    # With room for one passage, it is the starred one.
    assert words in journal.given("end").text("previously", "--limit", "16")


def test_an_editor_that_returns_at_once_leaves_a_file_to_apply(journal, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" -c pass')
    reply = journal.json("edit")["text"]
    (kept,) = tmp_path.glob("fatelog-edit-*")
    assert all(part in reply for part in (str(kept), "--apply", "--wait"))
    kept.write_text(kept.read_text("utf-8") + GIFT, "utf-8")
    journal.text("edit", "--apply", str(kept))
    assert journal.points["Osric"] == 4


def test_unapplied_edits_are_written_over_only_by_force(written):
    save(add=GIFT)
    refused = written.type(f"edit --output {FILE}")["error"]
    assert "--force" in refused["hint"] and "fix" not in refused and GIFT in FILE.read_text("utf-8")
    written.say(f"edit --output {FILE} --force")
    assert GIFT not in FILE.read_text("utf-8")


@pytest.fixture
def home(monkeypatch, tmp_path):
    (folder := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.mark.parametrize(
    "start",
    [
        "recap --output ",
        "recap --output=",
        "recap --format obsidian --output ",
        "edit --output ",
        "export --output ",
        "backup ",
    ],
)
@pytest.mark.parametrize("at_prompt", [True, False])
def test_a_tilde_writes_to_the_home_folder(journal, home, start, at_prompt):
    line = f"{start}~/kept"
    journal.say(line) if at_prompt else journal.text(*line.split())
    assert (home / "kept").exists() and not Path("~").exists()


@pytest.mark.parametrize("start", ["run", "run --notes", "edit --apply"])
def test_a_tilde_reads_from_the_home_folder(journal, home, start):
    header = journal.text("edit", "--output", "-") if "edit" in start else ""
    (home / "more.txt").write_text(f"{header}heron: Thunder.\n", "utf-8")
    journal.say(f"{start} ~/more.txt")
    assert "Thunder." in journal.text("log")
