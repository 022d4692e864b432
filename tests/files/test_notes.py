import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.commands.notes import reading
from journal.commands.notes.embeds import Embeds, Vault
from journal.commands.notes.inline import Inline
from journal.commands.notes.passages import moves_of
from journal.engine.attachments import Attachments
from journal.syntax.lookups import characters
from projections.table.state import Table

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
        r"tell \l{-} \b{Wren:} Open up.",
        r"tell \l{-} Stranger: No.",
        r"tell \l{>1.} A nested item",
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
        ("<sighs> and <b>waits</b> --> 5%", [r"<sighs> and \b{waits} --> 5%"]),
        ("    Indented\n\n\tand tabbed", ["Indented", "and tabbed"]),
        ("```\n# code\n```", ["# code"]),
        ("![A map](map.png) of 2*3*4 `miles`", ["A map of 2*3*4 miles"]),
        ("1984. A year", ["1984. A year"]),
        ("| a | b |\n|---|---|\n| c | d | e |\n| | *f* |", [r"\l{-} a: c; b: d; e", r"\l{-} b: \i{f}"]),
        ("She turned to\nWren: she had the well-\nknown purse.", ["She turned to Wren: she had the well-known purse."]),
        ("• rope\n• ==salt== ^a1b2\n```dataview\nLIST\n```", [r"\l{-} rope", r"\l{-} salt"]),
        ("See [the map][1].\n\n[1]: https://example.com/m", ["See the map."]),
        ("a|b\n-|-", [r"\l{-} a; b"]),
        ("a<br>b <span class=x>c</span><style>p {}</style>", [r"a\nb c"]),
        (
            "*Too quiet,* she thinks. **Not *at all*.** ~~No.~~",
            [r"\i{Too quiet,} she thinks. \b{Not} \bi{at all}\b{.} \x{No.}"],
        ),
        ("- **Wren**: took 2 harm", [r"\l{-} \b{Wren}: took 2 harm"]),
        ("1. a\n1. b\n   - c\n\n- [x] d\n- [ ] e", [r"\l{1.} a", r"\l{2.} b", r"\l{>-} c", r"\l{-} ☑ d", r"\l{-} ☐ e"]),
        ("We go.\n\nNobody spoke.\n---\nNight fell.", ["We go.", "Nobody spoke.", "Night fell."]),
        (
            "[[toll-keeper]], [[people/the-miller]], [[Old Mill#Cellar]], [[a_*b*]]",
            ["Toll Keeper, the miller, Old Mill, a *b*"],
        ),
        ("went to the mill\nfought rats\nfound a key", ["went to the mill", "fought rats", "found a key"]),
        ("We went down\nto see the\nMiller.\nHe was out.", ["We went down to see the Miller.", "He was out."]),
        ("Roses are red  \nViolets are blue", [r"Roses are red\nViolets are blue"]),
        ("我们走了很\n久。", ["我们走了很久。"]),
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
    sessions = reading.read("x.md", text, Inline({}, Embeds(Path(), Vault(Path()), Attachments())), Table(), [])
    kept = [
        (each.title, [told.ask for told in moves_of(each.blocks, each.secrets, characters(Table()))])
        for each in sessions
    ]
    assert set(re.findall(r"w\d+w", text)) == set(re.findall(r"w\d+w", str(kept)))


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


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("Wren (whispering): Down.", ["say Wren Alder: (whispering) Down."]),
        ("Wren：你好。", ["say Wren Alder: 你好。"]),
        ("**Wren:** Pay *up*.\nThen we left.", [r"say Wren Alder: Pay \i{up}.", "tell Then we left."]),
        ("Wren: Not one\ncopper more.", ["say Wren Alder: Not one copper more."]),
        ('- Wren: "Open up."', [r'say Wren Alder: \l{-} "Open up."']),
    ],
)
def test_a_name_and_a_colon_make_speech(played, text, moves):
    assert bring(played, text)[1:-1] == moves


@pytest.mark.parametrize("width", [45, 60, 72, 80, 120])
def test_a_wrapped_paragraph_stays_one(played, width):
    text = "They crossed at dawn. Nobody spoke, and Osric Pell counted every pane twice before he would sign. " * 6
    assert bring(played, textwrap.fill(text, width))[1:-1] == [f"tell {text.strip()}"]
