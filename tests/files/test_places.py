"""A secret's place decides who reads it, and no picture's file is deleted while a document may use it."""

from pathlib import Path

import pytest

from tests.support.pictures import drawn
from tests.support.vaults import WRITE


def pictures(folder):
    return sorted(Path(folder).rglob("*.png"))


@pytest.mark.parametrize("command", ["recap", "recap --format html", "edit"])
def test_the_tables_file_becomes_the_gms_only_by_force(journal, command):
    journal.given("note Hush").say(f"{command} --output shared.txt")
    journal.refuses(f"{command} --gm --output shared.txt", "storage", "was written for the table", "--force")
    assert "Hush" not in Path("shared.txt").read_text("utf-8")
    for options in ("--gm --force", "--gm", ""):
        journal.say(f"{command} {options} --output shared.txt")


@pytest.mark.parametrize(
    "line",
    ["recap --gm --force --output", "export --output", "export --rescue --output", "backup", "edit --gm --output"],
)
@pytest.mark.parametrize("place", ["vault/gm.md", "vault/NPCs/gm.md"])
def test_nothing_of_the_gms_is_written_into_the_tables_vault(journal, line, place):
    journal.given(f"picture {drawn('a.png')} --secret").text(*WRITE)
    journal.refuses(f"{line} {place}", "storage", "inside the table's vault")
    assert not Path(place).exists() and not pictures("vault")
    journal.say(f"recap --output {place}")


@pytest.fixture
def shown(journal):
    """Move 7 is a portrait in session 1, and session 2 has another."""
    first, second = drawn("a.png"), drawn("b.png", (9, 9, 9))
    return journal.given(f"picture {first} --of heron\nend\nsession\n> Dawn.\npicture {second} --of heron")


def test_a_renamed_recap_keeps_its_pictures(shown):
    shown.say("recap --session 1 --output recap.md")
    Path("recap.md").rename("one.md")
    assert "notices" not in shown.type("recap --session 2 --output recap.md")
    assert len(pictures("recap-pictures")) == 2


def test_a_picture_that_was_taken_back_goes_with_a_notice_from_the_output_that_wrote_it(shown):
    Path("vault").mkdir()
    shown.say("recap --output vault/story.md")
    shown.text(*WRITE)
    assert len(pictures("vault/story-pictures")) == len(pictures("vault/Pictures")) == 2
    notices = shown.given("strike 7").json(*WRITE)["notices"]
    assert sorted("is deleted" in each for each in notices) == [False, True]
    assert (len(pictures("vault/story-pictures")), len(pictures("vault/Pictures"))) == (2, 1)
    assert "is deleted" in shown.type("recap --output vault/story.md")["notices"][0]
    assert len(pictures("vault")) == 2


def test_a_vault_keeps_a_portrait_that_was_replaced(journal):
    journal.given(f"picture {drawn('a.png')} --of heron\nend\nsession").text(*WRITE, "--session", "2")
    journal.given(f"picture {drawn('b.png', (9, 9, 9))} --of heron").text(*WRITE, "--session", "2")
    assert len(pictures("vault")) == 2


def test_the_next_write_repairs_a_swap_of_names_that_was_cut_short(journal):
    journal.text(*WRITE)
    journal.given("rename heron --to X\nrename keeper --to Heron\nrename x --to Toll Keeper")
    Path("vault/NPCs/Heron.md").rename("vault/NPCs/Toll Keeper (2).md")
    Path("vault/NPCs/Toll Keeper.md").rename("vault/NPCs/Heron.md")
    journal.text(*WRITE)
    assert sorted(each.name for each in Path("vault/NPCs").iterdir()) == ["Heron.md", "Toll Keeper.md"]
    assert "Sees All" in Path("vault/NPCs/Toll Keeper.md").read_text("utf-8")


def test_a_secret_picture_is_not_put_among_those_of_a_renamed_recap(journal):
    journal.given(f"picture {drawn('a.png')}\npicture {drawn('b.png', (9, 9, 9))} --secret").say("recap --output r.md")
    Path("r.md").rename("players.md")
    journal.refuses("recap --gm --output r.md", "storage", "would gain a secret picture")
    assert len(list(Path("r-pictures").iterdir())) == 1
