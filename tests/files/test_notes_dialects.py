"""Notes as groups keep them: in vaults, on sites, in plain text and as posts."""

import re
from pathlib import Path

import pytest

from tests.files.test_notes import bring
from tests.support.pictures import drawn


@pytest.fixture
def played(journal):
    return journal.given("> So far.")


@pytest.mark.parametrize("given", ["vault", "vault/Sessions", "vault/Sessions/1.md"])
def test_an_embed_is_found_anywhere_in_the_vault(played, given):
    for folder in (".obsidian", ".trash", "Sessions", "Attachments", "Secrets"):
        Path("vault", folder).mkdir(parents=True)
    Path("vault/.trash/old.md").write_text("Thrown away.")
    Path("vault/Sessions/1.md").write_text("![[map.png#outline]]\n\n![[root.png|100]]\n\n![[lair.png]]\n\nRain.")
    for shade, name in enumerate(("Attachments/map.png", "root.png", "Secrets/lair.png")):
        drawn(f"vault/{name}", (shade * 50, 0, 0))
    (session,) = played.json("run", "--notes", given)["sessions"]
    assert (session["pictures"], session["secret_pictures"], session["passages"]) == (2, 1, 1)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Rain. ![[gone.png|100x145]]", ["tell Rain."]),
        ("Rain. ^37066f\n\n^ab12cd\n\n## Gate ^f00\n\n## Mill", ["tell Rain.", "scene Gate", "scene Mill"]),
        ("Rain.[^2]\n\n[^2]: map.png", ["tell Rain.[2]", r"tell \l{-} [2] map.png"]),
        ('We reach [the Old Mill]({{ "/places/mill/" | relative_url }}).', ["tell We reach the Old Mill."]),
        ("---\ndate: 1492-13-02\n---\nRain.", ["tell 1492-13-02", "tell Rain."]),
        ("---\ndate: 3 Frostfall 412\n---\nRain.", ["tell 3 Frostfall 412", "tell Rain."]),
    ],
)
def test_only_the_writers_words_are_told(played, text, told):
    assert bring(played, text)[1:-1] == told


def test_a_missing_picture_has_a_notice(played):
    Path("a.md").write_text("![[gone.png|100x145]]\n\nRain.")
    assert "“gone.png” is left out" in played.type("run --notes a.md")["notices"][0]


@pytest.mark.parametrize(
    "line", ["*Date: 2024-03-02 | Duration: 2h*", "[Date] 2024-03-02", "GM-led · Date: 2 March 2024"]
)
def test_a_date_under_the_heading_dates_the_session(played, line):
    first, *rest = bring(played, f"# Session 2\n{line}\n\nRain.")
    assert "--date 2024-03-02" in first and "2024" not in str(rest) and "tell Rain." in rest


@pytest.mark.parametrize("heading", ["=== Session {} ===", "<h2>Session {}</h2>", "--- Session {}: Dusk ---"])
def test_other_headings_part_sessions(played, heading):
    Path("a.txt").write_text(f"{heading.format(2)}\nOne.\n\n{heading.format(3)}\nTwo.")
    assert [(each["number"], each["passages"]) for each in played.json("run", "--notes", "a.txt")["sessions"]] == [
        (2, 1),
        (3, 1),
    ]


def test_each_post_is_a_paragraph_and_its_byline_no_story(played):
    posts = {"Mira (Jo)": "She lights the lamp.", "GM": "The door opens.", "Tam (Sam)": "He hides."}
    lines = bring(played, "\n\n".join(f"**{who}** - *2024-03-02*\n\n{post}" for who, post in posts.items()))
    assert lines[:3] == [
        "session night --date 2024-03-02",
        "ooc Mira (Jo) - 2024-03-02",
        r"tell \p She lights the lamp.",
    ]
    assert "\n\n".join(posts.values()) in played.text("recap")
    assert not re.search("Mira|2024", played.text("previously"))
    played.given("amend 10: She lights a lamp.")
    edited = played.text("edit", "--output", "-").replace("He hides", "He runs")
    played.text("edit", "--apply", "-", stdin=edited)
    assert "She lights a lamp.\n\nThe door opens.\n\nHe runs." in played.text("recap")


@pytest.mark.parametrize(("name", "text"), [("log.php", "Rain."), ("log.txt", "<?php echo 1; ?>")])
def test_a_page_of_code_is_refused_as_html(played, name, text):
    Path(name).write_text(text)
    played.refuses(f"run --notes {name}", "invalid", "It is HTML")


def test_one_file_in_another_encoding_is_named_and_can_come_alone(played):
    Path("notes").mkdir()
    Path("notes/1.md").write_text("Café.", "utf-8")
    Path("notes/2.md").write_text("Crème.", "cp1252")
    assert "utf-16" not in played.refuses("run --notes notes", "invalid", "2.md", "Save it as UTF-8", "alone", "cp1252")
    played.say("run --notes --encoding cp1252 notes/2.md")
    assert "Crème." in played.text("recap")
