"""The recap as a PDF."""

import base64
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from projections.recap.formats.book import binding
from tests.support.harness import PROGRAM
from tests.support.pictures import drawn
from tests.support.recaps import book_pages


@pytest.fixture
def campaign(journal):
    journal.given(f"picture {drawn('face.png')} --of heron\nabout heron: Once a king.\nsheet wren Rowing 2")
    for session in range(1, 4):
        prose = "".join(
            f"wren: Line {session}x{line} of an extraordinarily uncomfortable conversation.\n" for line in range(50)
        )
        journal.given(
            f"scene Place {session}x\n{prose}heron: Word {session}x.\n" + ("session\n" if session < 3 else "end")
        )
    return journal


def printed_number(page):
    return int(re.findall(r"\d+", page)[-1])


@pytest.mark.parametrize("part_size", [binding._PART_SIZE, 1_000])
def test_contents_running_heads_and_who_is_who_give_true_pages(campaign, monkeypatch, part_size):
    monkeypatch.setattr(binding, "_PART_SIZE", part_size)
    title, _, contents, *rest = book_pages(campaign)
    body = rest[next(at for at, page in enumerate(rest) if "Session 1" in page) :]
    assert "The Glass Ferry" in title and len(rest) % 2 != len(body) % 2
    assert list(map(printed_number, body)) == list(range(1, len(body) + 1))
    for heading in ("Session 2", "Place 3x", "Who is who"):
        assert heading in body[int(re.search(rf"{heading}[ .]*(\d+)", contents)[1]) - 1]
    assert body[1].startswith("The Glass Ferry") and body[2].startswith("Session")
    back = "".join(body).partition("Who is who")[2]
    listed = re.search(r"Once a king\.\s*Pages: ([\d, ]+)", back)[1]
    assert listed == ", ".join(
        str(at) for at, page in enumerate(body[:-1], 1) if re.search(r"Heron: “Word|[Oo]nce a king", page)
    )
    assert "Rowing +2" in back


@pytest.mark.parametrize(
    ("options", "size"), [([], (420, 595)), (["--paper", "A4"], (595, 842)), (["--paper=letter"], (612, 792))]
)
def test_the_paper(journal, options, size):
    journal.given(f"picture {drawn('map.webp')}\npicture {drawn('face.gif')} --of wren")
    journal.text("recap", "--output", "book.PDF", *options)
    pages = PdfReader("book.PDF").pages
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {size}
    assert sum(len(page.images) for page in pages) == 3


def test_users_text_is_never_markup(blank):
    text = '#panic("x") #read("/etc/passwd") $x$ @ref <label> *b* _i_ // c \\ ] = d'
    blank.text("new", "--", text)
    for move in (["pc", "--", text], ["scene", "--", text], ["tell", f"--words={text}"]):
        blank.text(*move)
    squashed = "".join("".join(book_pages(blank)).split()).lower()
    assert squashed.count("".join(text.split())) >= 6


def test_characters_that_no_font_has_are_named(journal):
    journal.given("tell Café ♠ → \U00013000 \U000110d0")
    (notice,) = journal.json("recap", "--output", "book.pdf")["notices"]
    assert "\U000110d0" in notice and not re.search("[é♠→]", notice)


def test_it_follows_the_rules_for_secrets_and_for_replacing_files(journal):
    journal.given(
        f"npc Zebra --secret\nabout wren --secret: Okapi\npicture {drawn('a.png')} --secret\nwhisper wren: Yak"
    )
    assert not re.search("Zebra|Okapi|Yak", "".join(book_pages(journal)))
    assert all(each in "".join(book_pages(journal, "--gm")) for each in ("Zebra", "Okapi", "Yak", "For the GM only"))
    for _ in range(2):
        journal.say("recap --output book.pdf")
    assert not any(page.images for page in PdfReader("book.pdf").pages)
    journal.refuses("recap --gm --output book.pdf", "storage", "was written for the table")
    Path("book.pdf").write_bytes(b"%PDF mine")
    journal.refuses("recap --output book.pdf", "storage", "has been changed")


def test_a_range_of_sessions_lists_only_who_is_in_it(journal):
    journal.given("keeper: One.\nsession\nheron: Two.")
    text = "".join(book_pages(journal, "--session", "2"))
    assert "Heron. An NPC" in text and "Keeper" not in text


def test_it_goes_to_a_pipe_as_bytes_and_to_json_as_base64(journal):
    piped = subprocess.run([*PROGRAM, "recap", "--format", "pdf"], capture_output=True, check=True).stdout
    for pdf in (piped, base64.b64decode(journal.json("recap", "--format", "pdf")["base64"])):
        assert PdfReader(io.BytesIO(pdf)).metadata.title == "The Glass Ferry"
    assert "--output book.pdf" in "".join(journal.shell("live", stdin="recap --format pdf")[1:])


def test_refusals(journal, monkeypatch):
    journal.refuses("recap --paper a4", "invalid", "only for the book")
    monkeypatch.setitem(sys.modules, "typst", None)
    journal.refuses("recap --output book.pdf", "invalid", "fatelog[pdf]")
    assert not Path("book.pdf").exists()
