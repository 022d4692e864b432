"""Which sessions some files of notes become, and in what order."""

import datetime
from pathlib import Path

import pytest

TODAY = str(datetime.date.today())
LOG = (
    "# Salt\n## Session 2\nDate: 2024-01-05\n\nWe left. %%a%%\n## Session 3: Home\n**Date:** 12 Jan 2024\n\nWe arrived."
)


@pytest.fixture
def played(journal):
    return journal.given("> So far.")


def saved(**texts):
    Path("notes").mkdir(exist_ok=True)
    for name, text in texts.items():
        Path(f"notes/{name}.md").write_text(text, "utf-8")
    return [f"notes/{name}.md" for name in texts]


def sessions(journal, *names):
    keys = ("number", "title", "date", "scenes", "passages")
    return [tuple(map(each.get, keys)) for each in journal.json("run", "--notes", *names, "--check")["sessions"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\ntitle: The Ford\n---\nWe set out.\n\n## The toll house\nWe paid.", (2, "The Ford", TODAY, 1, 2)),
        ("---\nTitle: 'A: B'\nsession: 9\ndate: 14/03/2024\n---\n# A: B\nGo.", (9, "A: B", "2024-03-14", 0, 1)),
        ("We set out.\n\nNobody spoke for an hour.\n---\nNight fell.", (2, "night", TODAY, 0, 3)),
        ("The Ford\n---\nGo.", (2, "The Ford", TODAY, 0, 1)),
        ("# Session 7 - The Ford", (7, "The Ford", TODAY, 0, 0)),
        ("# Session 1 - The Ford", (2, "The Ford", TODAY, 0, 0)),
        ("# Session #07 (2024-01-05): The Ford\n## Session 6 recap\nGo.", (7, "The Ford", "2024-01-05", 1, 1)),
        ("# The Ford\n## Session 7\n- Date: Friday, 5 January 2024\n- Go.", (7, "The Ford", "2024-01-05", 0, 1)),
        ("# Session 7\nDate: 3 March 1925", (7, None, TODAY, 0, 1)),
        ("## Loot\n- rope\n## NPCs met\n- a miller", (2, "night", TODAY, 2, 2)),
    ],
)
def test_the_number_title_and_date(played, text, expected):
    assert sessions(played, *saved(night=text)) == [expected]


def test_a_log_of_several_sessions_is_parted(played):
    assert sessions(played, *saved(log=LOG)) == [(2, None, "2024-01-05", 0, 1), (3, "Home", "2024-01-12", 0, 1)]
    assert played.text("run", "--notes", "notes", "--check").splitlines()[:2] == [
        f"Session 2, 2024-01-05, from {Path('notes/log.md')}",
        "  0 scenes, 1 passage, 0 spoken lines, 1 GM's note",
    ]


def test_a_plain_log_with_its_latest_session_on_top_is_turned_round(played):
    text = "Session Three\nPlayed on 26th January 2024\nWe won.\n\nSession 2 - Mud\nDatum: 19.01.2024\nWe met."
    assert sessions(played, *saved(log=text)) == [(2, "Mud", "2024-01-19", 0, 1), (3, None, "2024-01-26", 0, 1)]


def test_the_first_notes_take_the_place_of_an_empty_first_session(journal):
    assert [each[0] for each in sessions(journal.given("undo"), *saved(a="# Session 0\nGo.", b="Stay."))] == [0, 1]


def test_a_log_that_has_grown_does_not_bring_its_old_sessions_again(played):
    played.text("run", "--notes", *saved(log=LOG))
    saved(log=LOG + "\n## Session 4\nMore.")
    played.refuses("run --notes notes", "illegal", "already session 2", "a file of their own")


def test_a_folder_goes_by_date_and_then_by_number(played):
    saved(s10="Ten.", s2="Two.", s1="Date: 2024-02-01\n\nOne.", x99="Date: 2024-01-01\n\nZero.", **{".s0": "Hidden."})
    Path("notes/map.png").touch()
    Path("notes/GM").mkdir()
    Path("notes/GM/plan.md").write_text("ZZ")
    assert [each[1] for each in sessions(played, "notes")] == [None, "x99", "s1", "s2", "s10"]
    assert str(Path("notes/GM/plan.md")) in played.json("run", "--notes", "notes")["notices"][-1]
    assert "ZZ" not in played.text("recap") and "ZZ" in played.text("recap", "--gm")


@pytest.mark.parametrize(
    ("texts", "why"),
    [
        ({"s1": "One.", "s10": "Ten.", "s2": "Two."}, "a lower number in its name"),
        ({"a": "Date: 2024-02-01", "b": "Date: 2024-01-01"}, "an earlier date"),
        ({"a": "# Session 9", "b": "# Session 8"}, "a lower number"),
    ],
)
def test_files_keep_the_order_given_with_a_notice(played, texts, why):
    answer = played.json("run", "--notes", *(names := saved(**texts)))
    assert [each["file"] for each in answer["sessions"]] == names and why in answer["notices"][-1]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.html", "<h1>The Ford</h1><p>We crossed.</p>", "HTML"),
        ("a.txt", "<!DOCTYPE html>\n<p>We crossed.", "HTML"),
        ("a.txt", "WEBVTT\n\n00:01.000 --> 00:02.000\nHi", "WebVTT"),
        ("a.txt", "1\n00:00:01,000 --> 00:00:02,000\nHi", "SRT"),
        ("a.docx", "PK\0", "word processor"),
        ("a.md", "---\ntitle: Act 1: Dawn\nplan: ZZ\n---\nGo.", "not YAML, at line 2"),
        ("a.md", "Date: 03/04/2024", "ambiguous"),
        ("a.md", "---\nfatelog: cab-12\n---\n", "fatelog wrote"),
        pytest.param("a.md", ("x" * 999 + "\n") * 17_000, "16 MB", id="large"),
    ],
)
def test_what_is_not_notes_is_refused_by_name(played, name, text, cause):
    Path(name).write_text(text)
    assert "ZZ" not in played.refuses(f"run --notes {name}", "invalid", name, cause)


def test_previously_tells_the_passages_and_not_just_the_headings(played):
    text = "".join(f"## A rather long heading, number {number}\n- found thing {number}\n" for number in range(60))
    played.text("run", "--notes", *saved(night=text + "\nShe stays. ~~She runs.~~"))
    told = played.json("previously")["text"]
    assert told.count("Found thing") > 5 * told.count("heading") > 0 and "stays" in told and "runs" not in told
