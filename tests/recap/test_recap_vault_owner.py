"""A vault is the GM's or the table's for good."""

import re
from pathlib import Path

import pytest

from tests.support.harness import linked, posix

TABLE, GM = "recap --format obsidian --output", "recap --gm --format obsidian --output"
WIKI = Path("wiki")


@pytest.fixture(autouse=True)
def _secrets(journal):
    journal.given("npc Hushman --secret\nabout wren --secret: Hush.")


def files():
    return {path: path.is_file() and path.read_bytes() for path in WIKI.rglob("*")}


def refused(journal, line, *saying):
    before = files()
    for force in ("", " --force"):
        journal.refuses(line + force, "storage", "another --output folder", *saying)
    assert files() == before


def unmark():
    """Leave the vault as release 0.2.0 wrote it, or as a sync that skips hidden files does."""
    for mark in WIKI.rglob(".fatelog-vault-*"):
        mark.unlink()


def edit():
    for note in WIKI.rglob("*.md"):
        note.write_text(re.sub(r"\*\*For the GM only.*", "", note.read_text("utf-8")) + "Mine.\n", "utf-8")


def move():
    (WIKI / "a" / "b").mkdir(parents=True)
    for note in list(WIKI.rglob("*.md")):
        note.rename(WIKI / "a" / "b" / note.name)


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("change", [edit, move, (WIKI / "Index.md").unlink], ids=["edited", "moved", "no index"])
@pytest.mark.parametrize(("own", "other", "whose"), [(GM, TABLE, "the GM's"), (TABLE, GM, "the table's")])
def test_the_other_kind_is_refused(journal, own, other, whose, change, marked):
    journal.say(f"{own} wiki")
    change()
    if not marked:
        unmark()
    refused(journal, f"{other} wiki", f"wiki {'is' if marked or own == TABLE else 'holds'} {whose}")
    journal.say(f"{own} wiki")


@pytest.mark.parametrize(("own", "other"), [(GM, TABLE), (TABLE, GM)])
def test_a_vault_with_every_note_rewritten_keeps_its_owner(journal, own, other):
    journal.say(f"{own} wiki")
    for note in WIKI.rglob("*.md"):
        note.write_text("In my own words.")
    refused(journal, f"{other} wiki", "vault.")


def test_an_old_vault_of_both_kinds_is_the_gms(journal):
    journal.say(f"{TABLE} wiki")
    journal.say(f"{GM} other")
    Path("other/NPCs/Hushman.md").rename(WIKI / "Hushman.md")
    unmark()
    refused(journal, f"{TABLE} wiki", "Hushman.md")
    journal.say(f"{GM} wiki")


def test_a_gms_note_copied_into_the_tables_vault_does_not_change_its_owner(journal):
    journal.say(f"{TABLE} wiki")
    journal.say(f"{GM} other")
    Path("other/NPCs/Hushman.md").rename(WIKI / "Hushman.md")
    refused(journal, f"{TABLE} wiki", "Hushman.md")
    refused(journal, f"{GM} wiki", "is the table's vault")


def test_a_players_own_label_is_no_secret(journal):
    journal.say(f"{TABLE} wiki")
    with (WIKI / "NPCs/Heron.md").open("a") as note:
        note.write("*Secret:* I suspect him.\n")
    journal.say(f"{TABLE} wiki")


@pytest.mark.parametrize("marked", [True, False])
def test_the_gms_vault_cannot_be_inside_the_tables(journal, marked):
    journal.say(f"{TABLE} wiki")
    if not marked:
        unmark()
    for inside in ("wiki/gm", "wiki/a/b", *["link/gm"] * linked("link", WIKI)):
        refused(journal, f"{GM} {inside}", "inside the table's vault")


def test_the_tables_vault_cannot_be_around_the_gms(journal):
    journal.say(f"{GM} wiki/gm")
    refused(journal, f"{TABLE} wiki", "is the GM's vault")


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("gm", ["wiki", "wiki/gm"])
def test_the_tables_vault_can_be_inside_or_beside_the_gms(journal, gm, step):
    for line in [f"{GM} {gm}", f"{TABLE} wiki/table"][::step] * 2:
        assert not journal.type(line).get("notices")
    assert "Hush" not in "".join(note.read_text("utf-8") for note in (WIKI / "table").rglob("*.md"))


@posix("file modes")
def test_the_gms_notes_and_new_folders_are_no_more_readable_than_the_journal(journal):
    journal.path.chmod(0o600)
    journal.say(f"{GM} wiki/gm")
    assert {path.stat().st_mode & 0o777 for path in WIKI.rglob("*.md")} == {0o600}
    assert {path.stat().st_mode & 0o777 for path in (WIKI, WIKI / "gm", WIKI / "gm/NPCs")} == {0o700}


@pytest.mark.parametrize("change", [unmark, edit, move])
@posix("file modes")
def test_the_gms_earlier_notes_become_no_more_readable_than_the_journal(journal, change):
    journal.say(f"{GM} wiki")
    for note in WIKI.rglob("*.md"):
        note.chmod(0o644)
    change()
    journal.path.chmod(0o600)
    journal.say(f"{GM} wiki")
    assert {path.stat().st_mode & 0o777 for path in WIKI.rglob("*.md")} == {0o600}


def test_the_gms_vault_never_takes_over_a_tables_vault_that_has_lost_its_sign(journal):
    journal.say(f"{GM} wiki")
    journal.say(f"{TABLE} wiki/players")
    (WIKI / "players/.fatelog-vault-table").unlink()
    before = files()
    journal.say(f"{GM} wiki")
    assert files() == before
