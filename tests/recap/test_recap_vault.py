"""The vault: linked notes, in a folder that other people also write in."""

import json
import re
from urllib.parse import unquote

import pytest

from tests.recap.test_recap_formats import WIKILINK, vault
from tests.support.harness import CAST

WRITE = ("recap", "--format", "obsidian", "--output", "vault")


@pytest.fixture
def folder(journal, tmp_path):
    journal.given("place Mill: by the weir\nitem Key --with wren\ntell Wren looks at the Mill.").text(*WRITE)
    return tmp_path / "vault"


def test_each_session_and_entry_has_a_linked_note(journal):
    journal.given("session --date 2027-01-02\nplace Old Mill: Heron nests here\nthread A debt\nitem Key --with wren")
    notes = vault(journal.given("tell Osric finds the old mill.\nrename wren --to Tam\nretire heron --dead"))
    entries = {"Tam", "Osric Pell", "Toll Keeper", "Heron", "Old Mill", "A debt", "Key"}
    assert notes.keys() == {"Index", "Session 1", "Session 2", *entries}
    assert {link[0] for link in WIKILINK.findall(notes["Index"])} == notes.keys() - {"Index"}
    assert "[[Osric Pell|Osric]] finds the [[Old Mill]]." in notes["Session 2"]
    assert "[[Tam|Wren Alder]] is now called" in notes["Session 2"]
    assert 'aliases:\n  - "Wren Alder"\n' in notes["Tam"] and "- [[Key]]" in notes["Tam"]
    assert "kind: place\ndate: 2027-01-02\n" in notes["Old Mill"] and "- [[Heron]] nests here." in notes["Old Mill"]
    assert "kind: session\ndate: 2027-01-02\n" in notes["Session 2"] and "status: dead" in notes["Heron"]


def links(notes):
    return {link[0] for note in notes.values() for link in WIKILINK.findall(note)}


def test_a_range_has_its_sessions_and_every_entry_as_of_today(journal):
    journal.given("about wren: is left-handed\nsession\ntell So.\nend\nplace Mill\nsession\nabout wren: can swim")
    notes = vault(journal, "--session", "2")
    assert "left-handed" in notes["Wren Alder"] and "swim" in notes["Wren Alder"] and "Mill" in notes
    assert [name for name in notes if name.startswith("Session")] == ["Session 2"] and links(notes) <= notes.keys()


def test_writing_the_last_session_keeps_and_lists_the_others(journal, folder):
    notes = vault(journal.given("session\nrename mill --to Ruin\nwren: Hello."), "--session", "last")
    assert "[[Ruin|Mill]]" in notes["Session 1"]
    assert {"Session 1", "Session 2"} <= links({"": notes["Index"]}) & links({"": notes["Wren Alder"]})
    assert notes == vault(journal) and links(notes) <= notes.keys()


def test_an_edited_or_moved_session_stays_listed(journal, folder):
    vault(journal.given("session\ntell Two."))
    (folder / "Session 1.md").write_text("Mine.")
    (folder / "old").mkdir()
    (folder / "Session 2.md").rename(folder / "old" / "Session 2.md")
    answer = journal.given("session").json(*WRITE, "--session", "last", "--force")
    assert answer["kept"] == ["Session 1.md", "old/Session 2.md"] and "old/Session 2.md" in answer["notices"][-1]
    assert all(f"[[Session {number}" in (folder / "Index.md").read_text("utf-8") for number in (1, 2, 3))
    assert (folder / "Session 1.md").read_text() == "Mine."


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
    monkeypatch.setattr("os.fsync", lambda descriptor: (folder / "Key.md").write_text("just saved"))
    journal.refuses(" ".join(WRITE), "storage", "Key.md was changed")
    assert (folder / "Key.md").read_text() == "just saved"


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
    for name, note in notes.items():
        assert not re.search(r'[<>:"/\\|?*#^[\]]|^\.|[. ]$|^(?i:con|nul)\b', name) and len(name.encode()) < 120
        targets = [link[0] for link in WIKILINK.findall(note)] + re.findall(r"[^\\]]\((\S+)\.md\)", note)
        assert set(map(unquote, targets)) <= notes.keys()


def test_writing_again_updates_and_removes_only_its_own_notes(journal, folder):
    (folder / "Mine.md").write_text("mine")
    (folder / "Copy.md").write_bytes((folder / "Key.md").read_bytes())
    (folder / ".obsidian").mkdir()
    (folder / "Key.md").write_bytes((folder / "Key.md").read_bytes().replace(b"\n", b"\r\n"))
    answer = journal.given("rename mill --to Ruin\nabout key: bent").json(*WRITE)
    assert answer["removed"] == ["Mill.md"] and "Ruin.md" in answer["notes"]
    assert "Bent." in (folder / "Key.md").read_text() and (folder / "Mine.md").read_text() == "mine"
    assert [(folder / name).exists() for name in ("Mill.md", "Copy.md", ".obsidian")] == [False, True, True]


@pytest.mark.parametrize("edit", [lambda text: text + "Mine.\n", lambda text: "Mine.\n"], ids=["added to", "replaced"])
def test_an_edited_note_is_left_alone_and_named(journal, folder, edit):
    edited = {name: edit((folder / name).read_text()) for name in ("Key.md", "Mill.md")}
    for name, text in edited.items():
        (folder / name).write_text(text)
    journal.given("about key: bent\nrename mill --to Ruin")
    for force in ([], ["--force"]):
        assert "Key.md" in " ".join(journal.json(*WRITE, *force)["notices"])
        assert {name: (folder / name).read_text() for name in edited} == edited


def test_a_link_or_a_name_in_another_case_is_not_written_over(journal, folder, tmp_path):
    (tmp_path / "outside").write_text("mine")
    (folder / "Rope.md").symlink_to(tmp_path / "outside")
    (folder / "LAMP.md").write_text("mine")
    assert journal.given("item Rope\nitem Lamp").json(*WRITE)["kept"] == ["Rope.md", "LAMP.md"]
    assert (tmp_path / "outside").read_text() == "mine" and not list(folder.glob("Lamp*"))


def test_it_needs_a_folder_of_its_own(journal, folder):
    journal.refuses("recap --format obsidian", "invalid", "--output")
    journal.refuses("recap --format obsidian --output fatelog.db", "storage", "is a file")
    other = journal.beside("other.db").given(CAST.replace("Glass", "Iron"))
    other.refuses(" ".join(WRITE), "storage", "another campaign")
    assert (folder / "Mill.md").exists()
