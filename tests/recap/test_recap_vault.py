"""The vault's notes, their names and their links."""

import json
import re

import pytest

from tests.support.harness import CAST, linked
from tests.support.vaults import WRITE, files, has_sound_links, links, vault


@pytest.fixture
def folder(journal, tmp_path):
    journal.given("place Mill: by the weir\nitem Key --with wren\ntell Wren looks at the Mill.").text(*WRITE)
    return tmp_path / "vault"


def test_each_session_and_entry_has_a_linked_note(journal, tmp_path):
    journal.given("session --date 2027-01-02\nplace Old Mill: Heron nests here\nthread A debt\nitem Key --with wren")
    notes = vault(journal.given("tell Osric finds the old mill.\nrename wren --to Tam\nretire heron --dead"))
    entries = {"Tam", "Osric Pell", "Toll Keeper", "Heron", "Old Mill", "A debt", "Key"}
    assert notes.keys() == {"Index", "Session 1", "Session 2", *entries}
    assert links(tmp_path / "vault", "Index.md") == {
        *("Sessions/Session 1.md", "Sessions/Session 2.md", "PCs/Tam.md", "PCs/Osric Pell.md", "NPCs/Toll Keeper.md"),
        *("NPCs/Heron.md", "Places/Old Mill.md", "Threads/A debt.md", "Items/Key.md"),
    }
    assert "[[../PCs/Osric Pell|Osric]] finds the [[../Places/Old Mill|Old Mill]]." in notes["Session 2"]
    assert "/Tam|Wren Alder]]: now" in notes["Session 2"]
    assert 'aliases:\n  - "Wren Alder"\n' in notes["Tam"] and "- [[../Items/Key|Key]]" in notes["Tam"]
    assert "kind: place\ndate: 2027-01-02\n" in notes["Old Mill"] and "|Heron]] nests here." in notes["Old Mill"]
    assert "kind: session\ndate: 2027-01-02\n" in notes["Session 2"] and "status: dead" in notes["Heron"]


def test_a_range_has_its_sessions_and_every_entry_as_of_today(journal, tmp_path):
    journal.given("about wren: is left-handed\nsession\ntell So.\nend\nplace Mill\nsession\nabout wren: can swim")
    notes = vault(journal, "--session", "2")
    assert "left-handed" in notes["Wren Alder"] and "swim" in notes["Wren Alder"] and "Mill" in notes
    assert [name for name in notes if name.startswith("Session")] == ["Session 2"]
    assert has_sound_links(tmp_path / "vault")


def test_writing_the_last_session_keeps_and_lists_the_others(journal, folder):
    notes = vault(journal.given("session\nrename mill --to Ruin\nwren: Hello."), "--session", "last")
    assert "/Ruin|Mill]]" in notes["Session 1"]
    sessions = {"Sessions/Session 1.md", "Sessions/Session 2.md"}
    assert sessions <= links(folder, "Index.md") & links(folder, "PCs/Wren Alder.md")
    assert notes == vault(journal) and has_sound_links(folder)


def test_the_other_sessions_keep_their_detail_and_emphasis(journal):
    vault(journal.given("ooc Pizza\ntell *So* cold."), "--detail", "story")
    vault(journal.given("session\nooc Salad\ntell *So* hot."), "--session", "2", "--detail", "full", "--emphasis")
    notes = vault(journal.given("session"), "--session", "last")
    assert "Pizza" not in notes["Session 1"] and "\\*So\\* cold" in notes["Session 1"]
    assert "detail: story" in notes["Session 1"] and "Salad" in notes["Session 2"] and "*So* hot" in notes["Session 2"]


@pytest.mark.parametrize(("back", "which"), [("session\nstrike 9", "last"), ("undo 2", "1")])
def test_a_reveal_that_was_taken_back_leaves_every_session(journal, back, which):
    assert "Hush" in vault(journal.given("note Hush\nsession\nreveal 7"))["Session 2"]
    assert "Hush" not in json.dumps(vault(journal.given(back), "--session", which))


def test_secrets_are_there_only_for_the_gm(journal):
    journal.given("npc Hushman --secret\nabout wren --secret: hush\naspect wren Hushed --secret\nnote hush")
    notes = vault(journal, "--gm")
    assert "secret: true" in notes["Hushman"] and notes["Wren Alder"].count("*(secret)*") == 2
    assert "hush" not in json.dumps(vault(journal)).lower()


def test_a_note_saved_during_the_write_is_kept(journal, folder, monkeypatch):
    journal.given("about key: bent")
    monkeypatch.setattr("os.fsync", lambda descriptor: (folder / "Items/Key.md").write_text("just saved"))
    journal.refuses(" ".join(WRITE), "storage", "Key.md was changed")
    assert (folder / "Items/Key.md").read_text() == "just saved"


def test_any_name_gives_a_safe_and_unique_file(journal, tmp_path):
    names = [
        "CON",
        "nul.txt",
        "a/b",
        "a\\b",
        "A:B",
        "../../out",
        "..",
        ".obsidian",
        "index",
        "session 1",
        "end. ",
        "雨" * 200,
    ]
    names += ["???", "***", "a|b]]#c^d", "ı", "i", "Plan.md", "Plan"]
    for place, name in enumerate(names):
        journal.given(f"place Stand-in {place}x").text("rename", f"{place}x", f"--to={name}")
    notes = vault(journal)
    assert len({name.upper() for name in notes}) == len(names) + 6
    assert {path.name for path in tmp_path.iterdir()} == {"vault", "fatelog.db"}
    for name in notes:
        assert not re.search(r'[<>:"/\\|?*#^[\]]|^\.|[. ]$|^(?i:con|nul)\b', name) and len(name.encode()) < 120
    assert has_sound_links(tmp_path / "vault")


def test_no_name_that_a_users_file_has_is_given_again(journal, folder, tmp_path):
    (tmp_path / "outside").write_text("mine")
    if not linked(folder / "Items/Rope.md", tmp_path / "outside"):
        (folder / "Items/Rope.md").write_text("mine")
    (folder / "Items/Bell.md").mkdir()
    (folder / "LAMP.md").write_text("mine")
    before = files(folder)
    assert "Items/Lamp (2).md" in journal.given("item Rope\nitem Lamp\nitem Bell").json(*WRITE)["notices"][0]
    assert links(folder, "Index.md") > {"Items/Rope (2).md", "Items/Lamp (2).md", "Items/Bell (2).md"}
    assert all(files(folder)[name] == before[name] for name in ("Items/Rope.md", "LAMP.md"))


def test_a_folder_for_a_kind_is_used_as_the_user_spelled_it_unless_it_leads_elsewhere(journal, folder, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    tide = "Tide.md" if linked(folder / "Clocks", tmp_path / "elsewhere") else "Clocks/Tide.md"
    (folder / "threads").mkdir()
    assert {tide, "threads/Debt.md"} < set(journal.given("clock Tide 4\nthread Debt").json(*WRITE)["notes"])


def test_it_needs_a_folder_of_its_own(journal, folder):
    journal.refuses("recap --format obsidian", "invalid", "--output")
    journal.refuses("recap --format obsidian --output fatelog.db", "storage", "is a file")
    other = journal.beside("other.db").given(CAST.replace("Glass", "Iron"))
    other.refuses(" ".join(WRITE), "storage", "another campaign")
    assert (folder / "Places/Mill.md").exists()
