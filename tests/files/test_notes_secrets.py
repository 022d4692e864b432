"""What a file of notes marks as secret becomes notes for the GM, and nothing public."""

import re
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.test_notes import bring
from tests.support.harness import CAST, scratch


@pytest.fixture
def played(journal):
    return journal.given("> So far.")


def moves(journal, text, name="2024-03-09.md"):
    """The session's moves as the GM sees them, from `session` to just before `end`."""
    bring(journal, text, name)
    lines = journal.text("edit", "--gm", "--output", "-").splitlines()
    return [line.partition("| ")[2] for line in lines if line[:1].isdigit()][:-1]


@pytest.mark.parametrize(
    "secret",
    [
        "%%He lies.%%",
        "%%\nHe lies.\n%%",
        "<!-- He lies. -->",
        "<!— He lies. —>",
        *(f"> [!{kind}]\n> He lies." for kind in ("secret", "GM", "dm", "Spoiler", "private", "gm-only|wide")),
        "> [!secret]- He lies.",
        ">[!secret]+\nHe lies.",
        "> [!secret]\n\n> He lies.",
        "> \\[!secret\\] He lies.",
        "- > [!gm]\n  > He lies.",
        "1. > > [!gm]\n   > He lies.",
        '<section class="secret">He lies.</section>',
        "<SECTION id='a>b' CLASS = 'wide secret'>\n\n<p>He lies.</p>\n\n</Section >",
        "<div class=secret><div>He</div> lies.</div>",
        "<span\nclass=“secret”>He lies.</span>",
    ],
)
def test_each_marker_becomes_a_note_in_its_place(played, secret):
    assert moves(played, f"Before.\n\n{secret}\n\nAfter.")[1:] == ["tell Before.", "note He lies.", "tell After."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He %%x%% smiles <!-- y -->, and goes.", ["tell He smiles, and goes.", "note x", "note y"]),
        ("He %%x\n\n# y%% smiles.", ["tell He smiles.", "note x\\n\\n# y"]),
        ("He\n%%x%%\nsmiles.", ["tell He smiles.", "note x"]),
        ("One.\n%%x%%\nTwo.", ["tell One.", "note x", "tell Two."]),
        ("%%x%% Wren: Hi %%y%%\nHeron: Ho", ["note x", "say Wren Alder: Hi", "note y", "say Heron: Ho"]),
        ("%%Wren: x --> y%%", ["note Wren: x --> y"]),
        ("# T\n## Gate %%x%%\n## %%y%%", ["scene Gate", "note x", "note y"]),
        ("[a %%x%%](u%%y%%) [[b%%z%%|c]]", ["tell a c", "note x", "note y", "note z"]),
        ("```%%x%%\na <!-- y -->\n```", ["note x", "tell a", "note y"]),
        ("| a | %%x%% |\n|--|--|\n| b | c |", ["note x", r"tell \l{-} a: b; c"]),
        ("- a\n- > [!gm] x\n  y\n- b", [r"tell \l{-} a", "note x\\ny", r"tell \l{-} b"]),
        ("> a\n> > [!gm] x\n>\n> b", ["tell a", "note x", "tell b"]),
        ("# T\n> [!gm] x\n>\n> # y\n> - z\n## Gate", ["note x\\n\\n# y\\n- z", "scene Gate"]),
        ("%% a %% b %% c %%", ["note a", "tell b", "note c"]),
        ("a %%%% b <!-- -->", ["tell a b"]),
        ("> [!note] A secret door", ["tell A secret door"]),
        ('<div class="secretary">a</div>', ["tell a"]),
    ],
)
def test_the_public_words_stay_whole_around_a_secret(played, text, expected):
    assert moves(played, text)[1:] == expected


@pytest.mark.parametrize(
    "text",
    [
        "<!-- a <!-- b --> ZZ -->",
        "%% a <!-- b %% ZZ -->",
        "%%forgotten\n\nText.\n\n%% ZZ %% more",
        "%%forgotten and %% ZZ %%",
        "%%forgotten\n\nText %%ZZ%% more\n\n%%forgotten too",
        "Type `%%` for %% ZZ %% and `%%` again.",
        "<!-- 5%% --> a %% ZZ %% b <!-- 6%% -->",
        "<div class=secret> <!-- </div> --> `</div>` ZZ </div>",
        "<b it's <div class=\"secret>ZZ</div> it's >",
        "    > [!gm] a\n> - ZZ",
        "> > [!gm] a\n> [!gm] b\n>\n> ZZ",
        "Secret: he lies.\nZZ killed him.",
        "ZZ did it.\nAnd ZZ (secret)\nSo ZZ.",
        *(f"## {heading}\nZZ" for heading in ("DM Notes (do not share)", "🔒 GM Prep", "Notes for the DM")),
        *(f"## {heading}\nZZ" for heading in ("Secrets & Clues", "Behind the screen", "Notizen (geheim)")),
        "Rain.\nGM notes:\nWren: ZZ\n\nZZ",
        "**GM Notes**\n\nZZ",
        "We danced. (Secret: ZZ (ZZ) ZZ) We left. [GM: ZZ] He bowed ||ZZ||.",
        "Don't tell the players: ZZ\n\nZZ #gm",
        "<details><summary>DM notes</summary>\n\nZZ</details>",
        "```ad-secret\nZZ\n```",
        "> [!danger]- Secret\n> ZZ",
        "---\nsecret: true\n---\n# ZZ\nZZ",
        "- GM notes:\n  - ZZ\n    - ZZ",
        "GM notes:\n\n- ZZ\n- ZZ",
        "GM notes\n---\nZZ",
        "# GM notes\n## Session 3\nZZ\n## Session 4\nZZ",
        "Wren (secretly): ZZ",
        "Name | Secret\n-|-\nBob | ZZ",
        "Name | Note\n-|-\nZZ | a spy (secret)",
        "---\nplan: ZZ\nmore: %% a\n---\nb",
    ],
)
def test_what_is_in_doubt_is_hidden(played, text):
    assert "ZZ" not in str(bring(played, text))


@pytest.mark.parametrize("opener", ["%%", "<!--", '<section class="secret">'])
def test_a_secret_that_is_never_closed_hides_the_rest(played, opener):
    text = f"%%x%% One.\n\nTwo. {opener} y\n\n# z"
    assert moves(played, text)[1:] == ["note x", "tell One.", "tell Two.", "note y\\n\\n# z"]
    Path("2024-03-10.md").write_text(text)
    assert played.type("run --notes 2024-03-10.md")["notices"] == [
        "2024-03-10.md has a secret that is never closed, so the rest is hidden, from line 3."
    ]


@pytest.mark.parametrize(
    "head",
    [
        "---\ndate: %%1999-01-01%%\n---",
        "---\ntags: a\n<!--\ndate: 03-04-1999\n-->\n---",
        "%%\n# 1999\n%%\n---\ntags: a\n---",
    ],
)
def test_a_secret_gives_no_title_and_no_date(played, head):
    session, note, *rest = moves(played, f"{head}\n# Night <!-- of the cook -->\nRain.")
    assert (session, rest) == ("session Night --date 2024-03-09", ["note of the cook", "tell Rain."])
    assert note.startswith("note") and "1999" in note


def test_a_long_secret_is_split_and_not_lost(played):
    words = [f"w{number}" for number in range(6_000)]
    lines = moves(played, f"%%{' '.join(words)}%%")[1:]
    assert [line[:5] for line in lines] == ["note "] * 2 and " ".join(line[5:] for line in lines).split() == words


def test_the_reply_counts_the_secrets_and_quotes_none(played):
    Path("2024-03-09.md").write_text("%%ZZ%%")
    Path("2024-03-10.md").write_text("One <!-- ZZ -->.\n\n> [!gm] ZZ")
    checked = played.type("run --notes 2024-03-09.md --check")
    assert "with 1 secret kept as a note" in checked["text"] and "notices" not in checked
    answer = played.say("run --notes 2024-03-09.md 2024-03-10.md")
    assert "with 3 secrets kept as notes" in answer
    assert "ZZ" not in answer + played.text("recap", "--session", "all") + played.text("--as", "Jo", "log")


@pytest.mark.parametrize(
    "unit",
    [
        "%%",
        "%% a\n",
        "<!--",
        "<a '",
        "<a \"'",
        "<div class=secret>",
        "class=",
        "(gm:",
        "[gm:",
        " ||a",
        "```gm\n",
        "<details>",
        "[!gm",
        "> [!gm]\n",
        "`",
        " ",
    ],
)
def test_a_file_of_nothing_but_markers_is_read(played, unit):
    Path("a.md").write_text(f"<!-- {unit * (400_000 // len(unit))}")
    played.say("run --notes a.md --check")


NOISE = ["W", "W", "W", *"\n \n\n|# |- |> |1. |*|`|```|[|]|[[|]]|:|---|    |Heron: |.".split("|")]
INLINE = ["%%{}%%", "<!--{}-->", '<section class="secret">{}</section>', "<span class='a secret'>{}</span>"]
TEXTS = st.lists(st.sampled_from(NOISE), max_size=6).map("".join)
SECRETS = st.one_of(
    st.builds(str.format, st.sampled_from(INLINE), TEXTS.map(lambda text: f"S{text.replace('W', 'S')}")),
    st.builds(
        lambda margin, text: f"\n{margin}[!gm] S" + text.replace("W", "S").replace("\n", "\n> > ") + "\n\n",
        st.sampled_from(["> ", "> > "]),
        TEXTS,
    ),
)


@settings(max_examples=150)
@given(st.lists(TEXTS | SECRETS, min_size=2, max_size=8))
def test_no_word_is_lost_and_no_marked_word_is_public(parts):
    numbers = count()
    text = re.sub("[WS]", lambda found: f" {found[0]}{next(numbers)}q ", "Begin\n\n" + "".join(parts))
    # The rest of a fence's opening line names its language, and is no part of the story.
    text = text.replace("```", "```\n> > ")
    with scratch() as journal:
        lines = moves(journal.given(CAST + "> So far."), text)
    assert sorted(re.findall(r"[WS]\d+q", str(lines))) == sorted(re.findall(r"[WS]\d+q", text))
    assert not re.search(r"S\d+q", str([line for line in lines if not line.startswith("note ")]))


def test_a_wish_for_secrecy_in_a_line_or_a_heading_makes_notes(played):
    text = """# Night
Rain.
Secret: he lies.

Wren: I took it --secret

## GM notes
The well.
### Deeper
A key.
## The secret door
It opens.
"""
    assert moves(played, text)[1:] == [
        "tell Rain.",
        "note Secret: he lies.",
        "note Wren: I took it \\--secret",
        *("note GM notes", "note The well.", "note Deeper", "note A key."),
        "scene The secret door",
        "tell It opens.",
    ]


def test_a_label_hides_until_the_next_heading_and_a_property_is_kept_as_a_note(played):
    text = "---\ngm: Ada\ngm_notes: x\n---\nGM notes:\n\ny\n\n## Secrets of the deep\nThe GM laughed."
    assert moves(played, text)[1:] == [
        *("note x", "note GM notes:", "note y", "scene Secrets of the deep", "tell The GM laughed.")
    ]


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("They reach the mill.\n\n[GM ONLY]\n\nZZ did it.\n\n## Gate\nOpen.", ["They reach the mill.", "Open."]),
        ("Rain.\n\n## NPC secrets\nZZ\n## Gate\nOpen.", ["Rain.", "Open."]),
        (">! ZZ did it.\n>! ZZ\n\nRain.", ["Rain."]),
        ("We eat. >!ZZ.!< We go.", ["We eat. We go."]),
        ("It was **||ZZ||** again.", ["It was again."]),
        ("Rain. <secret>ZZ\n\nZZ</secret>", ["Rain."]),
        ("Rain. [spoiler]ZZ\n\nZZ[/spoiler]", ["Rain."]),
        ("They meet him. GM note: ZZ did it.", ["They meet him."]),
        ("> [!danger] Secret: ZZ\n> ZZ\n>\n> ZZ\n\nRain.", ["Rain."]),
        ("Rain.\n\nZZ did it. #campaign/secret\n\nSun.", ["Rain.", "Sun."]),
        ("Rain.\n\n[//]: # (ZZ)", ["Rain."]),
        ("Rain.\n\n%%See[^1]%%\n\n[^1]: ZZ", ["Rain."]),
        ("Whisper Hollow: a village.\n\nWhisper Wern: ZZ\n\nwhisper dee: ZZ", ["Whisper Hollow: a village."]),
        ("GM: ZZ\nWren: Hello.", ["Hello."]),
        ("He smiles (GM: 1) ZZ 2) ZZ) and goes.", ["He smiles and goes."]),
        ("At last they found the\nsecret.\n\nRain.", ["At last they found the secret.", "Rain."]),
    ],
)
def test_a_label_or_a_spoiler_hides_that_much(played, text, public):
    lines = moves(played, text)[1:]
    assert [
        line.partition(": ")[2] if line[:3] == "say" else line[5:] for line in lines if line[:3] in ("tel", "say")
    ] == public
    assert str(lines).count("ZZ") == text.count("ZZ")


@pytest.mark.parametrize(
    "head",
    [
        *(f"---\n{line}\ntitle: ZZ\n---" for line in ("tags: [secret, gm]", "secret: on", "tags:\n - game/secret")),
        *(f"---\n{line}\ntitle: ZZ\n---" for line in ("visibility: gm", "meta:\n  private: true", "GM-only: yes")),
        '---\n{"secret": true, "title": "ZZ"}\n---',
        '{"secret": true, "title": "ZZ"}',
        '+++\nsecret = true\ntitle = "ZZ"\n+++',
        "#secret",
    ],
)
def test_a_property_hides_the_whole_file_and_its_title(played, head):
    assert "ZZ" not in str(bring(played, f"{head}\n\n# ZZ\n\nZZ\n\n# ZZ\n\nZZ", "ZZ did it.md"))


@pytest.mark.parametrize("name", ["GM notes.md", "Secrets/ZZ.md", "a/gm_only/b/ZZ.md", "NpcSecrets.txt", "mill-gm.md"])
def test_the_name_of_a_file_or_a_folder_hides_it(played, name):
    for path, text in ((Path("Private", "notes", name), "ZZ"), (Path("Private/notes/The Secret Stair.md"), "Rain.")):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    played.say("run --notes Private/notes")
    assert "ZZ" not in played.text("recap") and "Rain." in played.text("recap")


@pytest.mark.parametrize("check", ["", " --check"])
def test_the_reply_lists_each_doubtful_label_with_how_to_reveal_it(played, check):
    text = "---\ndate: 2024-03-09\n---\nRain. %%ZZ\nZZ%%\n\nHe bows (GM: ZZ).\n\n**Private!**\n\nZZ\n\nZZ"
    Path("a.md").write_text(text)
    assert played.type(f"run --notes a.md{check}")["notices"] == [
        "a.md, line 7: “GM” reads as a label, so move 12 is the GM's. If it is for the table, type `reveal 12`.",
        "a.md, line 9: “private” reads as a label, so moves 13 to 15 are the GM's. `reveal 13` shows the table the "
        "first, and so on.",
    ]
