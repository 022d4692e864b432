"""People write in the vault's notes, move them and rename them, and lose nothing."""

import os
import re
import shutil
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.harness import CAST, ROOT, scratch
from tests.support.vaults import WRITE, block, files, has_sound_links, links, properties

VAULT = Path("vault")
HERON = VAULT / "NPCs/Heron.md"


@pytest.fixture
def written(journal):
    journal.given("place Mill: by the weir\ntell Heron and Wren look at the Mill.").text(*WRITE)
    return journal


def rewrite(path, *pairs):
    data = path.read_bytes()
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old.encode() in data
        data = data.replace(old.encode(), new.encode())
    path.write_bytes(data)


def add(path, text):
    path.write_bytes(path.read_bytes() + text.encode())


MINE = ["# about her\ntags: [ bird,  'spy' ]\n", "motive: |\n  kind: cruel\n\n# done\n", "Above  \n\n\n", "\n\tBelow é"]


@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_everything_of_the_users_survives_byte_for_byte(written, start, end):
    rewrite(HERON, "---\nfatelog", f"{start}---\n{MINE[0]}fatelog", "status:", f"{MINE[1]}status:")
    rewrite(HERON, "<!-- fatelog writes", f"{MINE[2]}<!-- fatelog writes")
    add(HERON, MINE[3])
    rewrite(HERON, "\n", end)
    HERON.write_bytes(HERON.read_bytes() + b"\xe9")
    assert "notices" not in written.given("retire heron --dead\nabout heron: was a spy").json(*WRITE)
    data = HERON.read_bytes()
    assert all(each.replace("\n", end).encode() in data for each in MINE) and data.count(b"\n") == data.count(
        end.encode()
    )
    assert data.startswith(f"{start}---".encode()) and data.endswith(b"\xe9")
    assert b"status: dead" in data and b"a spy" in data


def test_writing_again_touches_no_note(written):
    front, rest = HERON.read_text("utf-8").split("---\n")[1:]
    HERON.write_text(f"---\n{yaml.safe_dump(yaml.safe_load(front), default_style=chr(39))}---\n{rest}Mine", "utf-8")
    rewrite(VAULT / "Index.md", "\n", "\r\n")
    for path in VAULT.rglob("*"):
        os.utime(path, (0, 0))
    assert "nothing to change" in written.text(*WRITE)
    assert {path.stat().st_mtime for path in VAULT.rglob("*") if path.name != ".fatelog-memo"} == {0}


def test_a_users_alias_stays_and_one_that_was_taken_back_goes(written):
    written.given("alias heron Stilts").text(*WRITE)
    rewrite(HERON, '  - "Stilts"\n', "  - Stilts\n  - Old Grey\n")
    written.given("undo\nalias heron Beak").text(*WRITE)
    assert properties(HERON)["aliases"] == ["Beak", "Old Grey"]


@pytest.mark.parametrize("name", ["People/Birds/The grey one.md", "a #1 [x]/50% off.md"])
def test_a_note_that_was_moved_and_named_is_updated_where_it_is(written, name):
    (VAULT / name).parent.mkdir(parents=True)
    HERON.rename(VAULT / name)
    written.given("rename heron --to Crane\nabout crane: nests at the Mill").text(*WRITE)
    assert "# Crane" in (VAULT / name).read_text("utf-8") and not list(VAULT.rglob("[CH]*.md"))
    assert name in links(VAULT, "Sessions/Session 1.md") and has_sound_links(VAULT)


@pytest.mark.parametrize("link", ["[[Bird|Heron]]", "[[Bird]]", "[[NPCs/Bird|Bird]]", "[Heron](NPCs/Bird.md)"])
def test_links_that_obsidian_has_rewritten_are_no_change(written, link):
    HERON.rename(HERON.with_stem("Bird"))
    rewrite(VAULT / "Sessions/Session 1.md", "[[../NPCs/Heron|Heron]]", link)
    assert written.given("> Later.").json(*WRITE)["kept"] == []
    assert "NPCs/Bird.md" in links(VAULT, "Sessions/Session 1.md")


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("rename heron --to Crane", "Crane"),
        ("rename heron --to HERON", "HERON"),
        ("amend 5 npc Herne / Sees All", "Herne"),
        ("rename keeper --to X\nrename heron --to Toll Keeper\nrename x --to Heron", "Toll Keeper"),
    ],
)
def test_a_renamed_entry_takes_its_note_along(written, lines, name):
    add(HERON, "Mine.")
    written.given(lines).text(*WRITE)
    assert [path.stem for path in VAULT.rglob("*.md") if "Mine." in path.read_text("utf-8")] == [name]
    assert len(list(HERON.parent.iterdir())) == 2 and has_sound_links(VAULT)


def test_a_note_follows_its_session_and_its_entry_through_a_merge(written):
    shutil.copyfile(written.path, "laptop.db")
    laptop = written.beside("laptop.db").given("session Away\nplace Ford\n> Far.")
    laptop.text(*WRITE)
    for name in ("Sessions/Session 2.md", "Places/Ford.md"):
        add(VAULT / name, "Mine.")
    written.given("session Home\nplace Weir\n> Near.").say("merge laptop.db")
    written.text(*WRITE)
    mine = [block(data.decode()).split()[1:4] for _, data in sorted(files(VAULT).items()) if b"Mine." in data]
    assert mine == [["Ford", "A", "place."], ["Session", "3:", "Away"]]


def test_a_reveal_that_was_taken_back_leaves_only_the_users_words(written):
    written.given("npc Hushman / Hushed --secret\nitem Hushkey --secret\nreveal hushman\nreveal hushkey").text(*WRITE)
    note = VAULT / "NPCs/Hushman.md"
    rewrite(note, "aliases: []\n", "aliases: [Him]\ntags: foe\n")
    add(note, "Mine.\n")
    answer = written.given("undo 2").json(*WRITE)
    assert answer["removed"] == ["Items/Hushkey.md"] and "NPCs/Hushman.md" in answer["notices"][0]
    assert note.read_text() == "---\naliases: [Him]\ntags: foe\n---\n\n\nMine.\n"
    assert not any(b"Hush" in data for data in files(VAULT).values())


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("An NPC", "A liar", "between them"),
        ("<!-- fatelog's block ends", "<!-- ", "is missing"),
        ("kind: npc", "kind: [npc", "YAML"),
    ],
)
@pytest.mark.parametrize("line", ["rename heron --to Crane", "restore 4"])
def test_a_note_that_cannot_be_updated_safely_is_left_alone(written, old, new, why, line):
    rewrite(HERON, old, new)
    before = HERON.read_bytes()
    answer = written.given(line).json(*WRITE, "--force")
    assert HERON.read_bytes() == before and answer["kept"] == ["NPCs/Heron.md"] and why in answer["notices"][0]
    assert ("taken back" in answer["notices"][-1]) == (line == "restore 4")


def test_following_the_notice_frees_the_note(written):
    text = HERON.read_text("utf-8")
    HERON.write_text(text.replace(block(text), "\n") + "A liar.\n", "utf-8")
    assert written.json(*WRITE)["kept"] == [] and HERON.read_text("utf-8") == text + "A liar.\n"


def test_a_copy_is_kept_up_to_date_and_one_in_the_trash_is_not(written):
    (VAULT / ".trash").mkdir()
    for name in ("NPCs/Heron (conflicted copy).md", ".trash/Heron.md"):
        shutil.copyfile(HERON, VAULT / name)
    written.given("about heron: Limps.").text(*WRITE)
    limping = {name for name, data in files(VAULT).items() if b"imps." in data and "Heron" in name}
    assert limping == {"NPCs/Heron.md", "NPCs/Heron (conflicted copy).md"} and "NPCs/Heron.md" in links(
        VAULT, "Index.md"
    )


@pytest.mark.parametrize("step", range(4))
def test_a_crash_leaves_whole_notes_that_the_next_write_completes(written, monkeypatch, step):
    add(HERON, "Mine.")
    written.given("rename heron --to Crane\nretire crane --dead\nabout mill: burnt\nitem Key")
    shutil.copytree(VAULT, "clean")
    written.text(*WRITE[:-1], "clean")
    before, calls, replace = files(VAULT), iter(range(99)), Path.replace
    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(Path, "replace", lambda *paths: replace(*paths) if next(calls) < step else exit())
        written.text(*WRITE)
    assert set(files(VAULT).values()) <= {*before.values(), *files(Path("clean")).values()}
    written.text(*WRITE)
    assert files(VAULT) == files(Path("clean"))


LINES = ["npc Bob", "npc Ann", "rename bob --to Ann", "rename ann --to Bob", "retire bob --dead", "undo", "redo"]
LINES += ["session", "> Bob meets Ann.", "restore 6"]


@settings(max_examples=20)
@given(
    st.lists(st.tuples(st.sampled_from(LINES), st.sampled_from(["above", "below", "tag", "move"]), st.integers(0, 99)))
)
def test_no_word_of_a_users_is_ever_lost(steps):
    with scratch() as journal:
        folder = journal.path.with_name("vault")
        journal.given(CAST).text(*WRITE[:-1], str(folder))
        for at, (line, how, pick) in enumerate(steps):
            own = sorted(name for name, data in files(folder).items() if b"fatelog: " in data)[::-1]
            note, word = folder / own[pick % len(own)], f"w{at}w"
            if how == "tag":
                rewrite(note, "kind:", f"{word}: 1\nkind:")
            elif how == "above":
                rewrite(note, "<!-- fatelog writes", f"{word}\n<!-- fatelog writes")
            else:
                add(note.rename(folder / f"{at}.md") if how == "move" else note, word)
            journal.type(line)
            assert journal.json(*WRITE[:-1], str(folder))["kept"] == [] and has_sound_links(folder)
        assert len(re.findall(rb"w\d+w", b" ".join(files(folder).values()))) == len(steps)


@pytest.fixture
def old(blank):
    """A vault that release 0.2.0 wrote, and its journal."""
    shutil.copyfile(ROOT / "tests/frozen/vault/fatelog.db", blank.path)
    shutil.copytree(ROOT / "tests/frozen/vault/notes", VAULT)
    return blank


def test_an_old_vault_is_taken_over_where_it_lies(old):
    before = files(VAULT)
    answer = old.given("rename mill --to Ruin\nitem Key").json(*WRITE)
    assert set(answer["notes"]) == before.keys() - {"Mill.md"} | {"Ruin.md", "Items/Key.md"} and "notices" not in answer
    assert all(data.count(b"\n# ") == 1 for name, data in files(VAULT).items() if name.endswith(".md"))
    assert (
        b"dead" in files(VAULT)["Guard.md"] and b"dead" not in files(VAULT)["Guard (2).md"] and has_sound_links(VAULT)
    )


@pytest.mark.parametrize("name", ["Heron.md", "Birds/Grey.md"])
def test_what_was_added_to_an_old_note_is_told_from_fatelogs_text(old, name):
    (VAULT / "Birds").mkdir()
    note = (VAULT / "Heron.md").rename(VAULT / name)
    rewrite(note, "kind:", "tags: bird\nkind:", "# Heron", "# Mine\n\n# Heron", "\n", "\r\n")
    add(note, "Mine too.")
    assert "notices" not in old.given("retire heron --dead").json(*WRITE)
    text = note.read_text("utf-8")
    assert text.count("# Heron") == 1 and "# Mine\n\n<!--" in text and text.endswith("-->\nMine too.")
    assert (properties(note)["status"], properties(note)["tags"]) == ("dead", "bird")


def test_an_old_note_whose_text_was_changed_keeps_all_of_it(old):
    rewrite(note := VAULT / "Heron.md", "An NPC", "A liar")
    body = note.read_text("utf-8").split("---\n")[2]
    assert "Heron.md" in old.given("retire heron --dead").json(*WRITE)["notices"][0]
    assert body in note.read_text("utf-8") and properties(note)["status"] == "dead"
