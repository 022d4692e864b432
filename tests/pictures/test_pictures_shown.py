"""Pictures in each format of the recap."""

import base64
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.support.pictures import drawn, stored
from tests.support.vaults import WRITE, files

STORY = """place Mill
picture wren.png --of wren
> Dawn.
picture map.png: the *river* ](x)
heron: Hello.
picture old.png --of heron
picture heron.png --of heron: In profile
picture mill.png --of mill
picture secret.png --secret: Hush
picture map.png: Again
picture undone.png
undo
"""


@pytest.fixture
def pictures(journal):
    """The stored bytes of each, by its name."""
    names = dict.fromkeys(re.findall(r"(\w+)\.png", STORY))
    for shade, name in enumerate(names):
        drawn(f"{name}.png", (shade * 30, 0, 0))
    return dict(zip(names, stored(journal.given(STORY)), strict=True))


def linked(note, pictures):
    names = {data: name for name, data in pictures.items()}
    targets = re.findall(r"^!\[.*]\((\S+)\)$", note.read_text("utf-8"), re.MULTILINE)
    return [names[(note.parent / unquote(each)).read_bytes()] for each in targets]


def test_the_page_holds_each_picture_once_and_in_its_place(journal, pictures):
    page = journal.text("recap", "--format", "html")
    codes = {name: base64.b64encode(data).decode() for name, data in pictures.items()}
    assert [name for name in codes for _ in range(page.count(codes[name]))] == ["wren", "map", "old", "heron", "mill"]
    places = [
        codes["wren"],
        "Dawn.",
        codes["map"],
        "Hello.",
        codes["old"],
        codes["heron"],
        "In profile",
        codes["mill"],
        "data-repeats",
    ]
    assert sorted(places, key=page.index) == places
    assert codes["secret"] in journal.text("recap", "--format", "html", "--gm")


@pytest.mark.parametrize("form", ["markdown", "discord"])
def test_a_format_without_pictures_has_their_captions(journal, pictures, form):
    text = journal.text("recap", "--format", form)
    assert "*Picture:* The \\*river\\*" in text and "*Picture:* Heron: In profile." in text and "![" not in text


def test_markdown_has_its_pictures_in_a_folder_beside_it(journal, pictures):
    write = ("recap", "--output", "my story.md")
    journal.text(*write, "--gm")
    assert linked(Path("my story.md"), pictures) == ["wren", "map", "old", "heron", "mill", "secret", "map"]
    folder = Path("my story-pictures")
    (folder / "mine.png").write_bytes(b"mine")
    journal.text(*write)
    assert set(files(folder).values()) == {
        b"mine",
        *(pictures[each] for each in ("wren", "map", "old", "heron", "mill")),
    }
    changed = next(each for each in folder.iterdir() if each.read_bytes() == pictures["map"])
    changed.write_bytes(b"drawn on")
    journal.refuses('recap --output "my story.md"', "storage", "has been changed", "--force")
    journal.text(*write, "--force")
    assert changed.read_bytes() == pictures["map"]


def test_a_recap_without_pictures_makes_no_folder(journal, tmp_path):
    journal.text("recap", "--output", "story.md")
    assert not Path("story-pictures").exists()


def test_the_vault_shows_them_and_drops_one_that_was_taken_back(journal, pictures):
    journal.given("reveal 15").text(*WRITE)
    vault = Path("vault")
    assert linked(vault / "Sessions/Session 1.md", pictures) == ["wren", "map", "old", "heron", "mill", "map", "secret"]
    assert linked(vault / "PCs/Wren Alder.md", pictures) == ["wren"]
    (vault / "Pictures").rename(vault / "My files")
    journal.given("undo").text(*WRITE)
    assert linked(vault / "NPCs/Heron.md", pictures) == ["heron"] and not (vault / "Pictures").exists()
    assert not {pictures[each] for each in ("secret", "undone")} & set(files(vault).values())


def test_an_npc_who_never_takes_part_has_their_portrait_where_it_was_added(journal):
    assert "data:image/png" in journal.given(f"picture {drawn('a.png')} --of heron").text("recap", "--format", "html")
