"""A picture is a move like any other, and lives in the journal."""

import json
import shutil
from pathlib import Path

import pytest

from events import limits
from tests.support.pictures import drawn, noise, stored


@pytest.fixture(autouse=True)
def _files(journal):
    for colour in ("red", "blue", "green"):
        drawn(f"{colour}.png", colour)


def portrait(journal, name, *options):
    return journal.json("who", name, *options)["entries"][0]["picture"]


def shown(journal, *options):
    return [each["picture"] for each in journal.json("log", *options)["moves"] if each["picture"]]


def test_a_later_portrait_takes_the_place_of_the_earlier(journal):
    red, blue = shown(journal.given("picture red.png --of wren\npicture blue.png --of Wren Alder: Older"))
    assert portrait(journal, "wren") == journal.table["characters"][0]["picture"] == blue
    assert portrait(journal.given("strike 8"), "wren") == red and portrait(journal, "heron") is None


def test_each_distinct_picture_is_stored_once(journal):
    shutil.copy("red.png", "copy.png")
    journal.given("picture red.png\npicture copy.png --of heron\npicture blue.png").text("picture", "red.png")
    assert len(stored(journal)) == 2


@pytest.mark.parametrize(
    ("line", "same", "text"),
    [
        ("amend 7: New", True, "A picture.\nNew"),
        ("amend 7 picture --of heron", True, "A picture of Heron.\nOld"),
        ("amend 7 picture blue.png", False, "A picture.\nOld"),
    ],
)
def test_an_amend_keeps_what_is_not_typed_again(journal, line, same, text):
    before = shown(journal.given("picture red.png: Old"))
    moves = journal.given(line).json("log")["moves"]
    assert ([moves[6]["picture"]] == before, moves[6]["text"]) == (same, text) and journal.json("verify")


def test_an_edit_file_keeps_moves_and_adds_pictures(journal):
    (red,) = shown(journal.given("picture red.png: Old"))
    text = journal.text("edit", "--output", "-").replace(": Old", " --of wren: New\npicture blue.png")
    journal.text("edit", "--apply", "-", stdin=text)
    assert portrait(journal, "wren") == red and len(shown(journal)) == 2 and journal.json("verify")


def test_a_script_finds_its_pictures_beside_it(journal):
    drawn("prep/maps/the map.png")
    Path("prep/night.txt").write_text('picture maps/the map.png: A map\ninsert 6 picture "maps/the map.png"')
    journal.text("run", "prep/night.txt", "--check")
    assert not journal.sql("SELECT 1 FROM sqlite_master WHERE name = 'pictures'")
    journal.text("run", "prep/night.txt")
    assert len(shown(journal)) == 2


@pytest.mark.parametrize("seat", ["gm", "Jo"])
@pytest.mark.parametrize(
    "line", ["picture red.png", "picture none.png", "insert 6 picture red.png", "amend 7 picture a"]
)
def test_no_seat_may_name_a_file(journal, seat, line):
    journal.say("> So.", seat)
    journal.refuses(line, "forbidden", "name a file", seat=seat)


def test_a_secret_is_revealed_as_a_fact_is(journal):
    journal.given("npc Pilot --secret\npicture red.png --of pilot --secret: Hush\npicture blue.png --secret")
    assert shown(journal) == [] and [each["move"] for each in journal.json("prep")["secrets"]] == [7, 8, 9]
    red, blue = shown(journal, "--gm")
    assert portrait(journal, "pilot", "--gm") == red
    journal.refuses("reveal 8", "illegal", "still secret")
    assert portrait(journal.given("reveal pilot"), "pilot") is None
    assert portrait(journal.given("reveal 8\nreveal 9"), "pilot") == red and shown(journal) == [red, blue]
    journal.refuses("reveal 8", "illegal", "was revealed")
    journal.refuses("amend 9 picture green.png --secret", "illegal", "reveal")
    assert shown(journal.given("undo 2"), "--undone") == []


def test_a_seat_is_not_told_of_a_picture_that_another_took_back(journal):
    journal.given("picture red.png\nundo")
    assert [each["picture"] for each in journal.type("log --undone", "Jo")["moves"]] == [None] * 7


def test_backup_export_import_and_merge_carry_pictures(journal):
    shutil.copy(journal.path, "other.db")
    journal.given("picture red.png\npicture blue.png --secret\ninsert 6 picture green.png --of wren\npicture red.png")
    journal.text("backup", "backup.db")
    for _ in range(2):
        journal.text("export", "--output", "all.jsonl")
    assert sum("data" in json.loads(line) for line in Path("all.jsonl").read_text("utf-8").splitlines()) == 3
    journal.beside("imported.db").text("import", "all.jsonl")
    journal.beside("other.db").given("> Meanwhile.").say("merge imported.db")
    for name in ("backup.db", "imported.db", "other.db"):
        copy = journal.beside(name)
        assert sorted(stored(copy)) == sorted(stored(journal)) and copy.json("verify")
        assert shown(copy, "--gm") == shown(journal, "--gm")


def test_pictures_do_not_count_toward_the_limit_of_an_import(journal, monkeypatch):
    noise((200, 200)).save("noise.png")
    exported = journal.given("picture noise.png").text("export")
    monkeypatch.setattr(limits, "FILE_BYTES", 20_000)
    assert len(exported) > 100_000 and journal.beside("copy.db").shell("import", "-", stdin=exported).status == 0
    monkeypatch.setattr(limits, "FILE_BYTES", 2_000)
    assert "256 MB" in journal.beside("other.db").shell("import", "-", stdin=exported).err


@pytest.mark.parametrize(
    ("old", "new", "saying"), [("iVBOR", "iVBOS", "Line 7: Its picture"), (None, "", "picture is missing")]
)
def test_an_export_with_a_spoiled_picture_is_refused(journal, old, new, saying):
    exported = journal.given("picture red.png").text("export")
    spoiled = exported.replace(old or exported.splitlines()[6], new)
    assert saying in journal.beside("copy.db").shell("import", "-", stdin=spoiled).err


def test_verify_finds_a_damaged_picture_and_adding_it_again_mends_it(journal):
    journal.given("picture red.png").sql("UPDATE pictures SET data = data || 'x'")
    for line in ("verify", "export --output x.jsonl", "backup x.db"):
        journal.refuses(line, "storage", "Move 7", "picture")
    assert journal.given("picture red.png").json("verify")


NOTES = """![The *river*](maps/my%20river.png) and ![[blue.png|300]]

<img src="maps/my river.png" alt="Again"> ![Gone](gone.png) ![](https://example.com/a.png) ![](../red.png) ![](a.svg)

![](maps/cave-gm.png)

> [!secret]
> ![[lair.png]]
"""


def test_notes_bring_the_pictures_in_their_folder_and_name_the_others(journal):
    for name, colour in {"my river": "cyan", "blue": "navy", "cave-gm": "gray", "lair": "pink"}.items():
        drawn(f"notes/maps/{name}.png", colour)
    Path("notes/2024-01-05.md").write_text(NOTES)
    Path("notes/a.svg").write_text("<svg/>")
    answer = journal.json("run", "--notes", "notes")
    assert (answer["sessions"][0]["pictures"], answer["sessions"][0]["secret_pictures"]) == (3, 2)
    causes = {
        "gone.png": "not in that folder",
        "example.com": "fetches nothing",
        "../red": "not in that",
        "a.svg": "SVG",
    }
    assert all(any(name in each and why in each for each in answer["notices"]) for name, why in causes.items())
    assert (
        len(stored(journal)) == 4
        and "*Picture:* The river." in journal.text("recap")
        and "Gone" in journal.text("recap")
    )
