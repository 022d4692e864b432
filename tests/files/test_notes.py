import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.commands.notes import reading
from projections.game.state import Table

NOTES = """---
date: 2024-03-09T19:30
tags:
  - fate
---
# The *First* Night

They reach [the weir](https://example.com/w) and [[Sallow Reach|the landing]],
near [[Toll House]].

## At the gate

- **Wren:** Open up.
- Stranger: No.
  1. A nested item

> Osric Pell: I have papers.
Toll Keeper: Forged.

Jo: brought snacks
"""


def bring(journal, text, name="night.md"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    journal.text("run", "--notes", name)
    lines = journal.text("edit", "--output", "-").splitlines()
    return [line.partition("| ")[2] for line in lines if line[:1].isdigit()]


@pytest.fixture
def played(journal):
    return journal.given("> So far.")


@pytest.mark.parametrize("text", [NOTES, "\ufeff" + NOTES.replace("\n", "\r\n"), NOTES.replace("# ", "#\xa0")])
def test_a_file_becomes_a_session_that_has_ended(played, text):
    assert bring(played, text) == [
        "session The First Night --date 2024-03-09",
        "tell They reach the weir and the landing, near Toll House.",
        "scene At the gate",
        "say Wren Alder: Open up.",
        "tell Stranger: No.",
        "tell A nested item",
        "say Osric Pell: I have papers.",
        "say Toll Keeper: Forged.",
        "tell Jo: brought snacks",
        "end",
    ]


@pytest.mark.parametrize("name", ["2024-03-09 Weir", "s3_20240309", "9 March 2024", "Mar 9th, 2024", "2024.3.9"])
def test_the_file_name_gives_a_title_and_a_date(played, name):
    assert (
        bring(played, "Words.", f"{name}.txt")[0].replace("{", "").replace("}", "")
        == f"session {name} --date 2024-03-09"
    )


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[Ghost]: Boo", ["[Ghost]: Boo"]),
        ("<sighs> and <b>waits</b> --> 5%", ["<sighs> and <b>waits</b> --> 5%"]),
        ("    Indented\n\n\tand tabbed", ["Indented", "and tabbed"]),
        ("```\n# code\n```", ["# code"]),
        ("![A map](map.png) of 2*3*4 `miles`", ["A map of 2*3*4 miles"]),
        ("1984. A year", ["1984. A year"]),
        ("| a | b |\n|---|---|\n| c | d |", ["| a | b |\\n| c | d |"]),
        ("---\nOnly a rule.\n\n---\nundo", ["Only a rule.", "undo"]),
        ("Wren:", ["Wren:"]),
    ],
)
def test_odd_markdown_keeps_its_words(played, text, told):
    assert bring(played, text)[1:-1] == [f"tell {words}" for words in told]


def test_what_is_too_long_is_split_and_not_lost(played):
    words = [f"w{number}" for number in range(6_000)]
    lines = bring(played, f"# {' '.join(words[:90])}\n\n## {' '.join(words[90:200])}\n\n{' '.join(words[200:])}")
    assert " ".join(line[5:] for line in lines if line.startswith("tell")).split() == words


@given(
    st.lists(st.sampled_from(["W", "W", "W", *"\n \n\n|# |- |> |1. |*|**|_|`|[|]|[[|]]|:|<|>|---|    |\\".split("|")]))
)
def test_no_word_of_the_body_is_lost(parts):
    text = "Start\n\n" + "".join(f" w{at}w " if part == "W" else part for at, part in enumerate(parts))
    asks = reading.read("x.md", text.split("\n"), []).asks(Table())
    assert set(re.findall(r"w\d+w", text)) == set(re.findall(r"w\d+w", str(list(asks))))


def test_it_is_all_or_nothing(played):
    Path("a.md").write_text("First.")
    Path("b.md").write_bytes("Café".encode("cp1252"))
    Path("03-04-2024.md").write_text("When?")
    Path("deep.md").write_text(">" * 200 + " Down")
    played.refuses("run --notes a.md b.md", "invalid", "b.md: Line 1", "--encoding")
    played.refuses("run --notes a.md 03-04-2024.md", "invalid", "ambiguous")
    played.refuses("run --notes a.md deep.md", "invalid", "nested")
    played.refuses("run --notes a.md missing.md", "storage", "missing.md")
    played.refuses("run a.md b.md", "invalid", "--notes")
    assert played.type("run --notes a.md b.md --encoding cp1252 --check")["move"] == played.table["move"] == 7
    answer = played.type("run --notes a.md b.md --encoding cp1252")
    assert (answer["move"], played.whole_table.session.number) == (13, 3) and "dated today" in answer["notices"][0]


@pytest.mark.parametrize("prose", ["# Night\n\nThey cross the river.", "Return to the river, they said."])
def test_a_script_of_prose_suggests_notes(played, prose):
    Path("night.md").write_text(prose)
    played.refuses("run night.md", "invalid", "--notes")
