"""The oracle, and playing with no GM."""

from collections import Counter
from pathlib import Path

import pytest

from journal.moves.oracle.tables import rows_of

ANSWERS = ["no, and", "no", "no, but", "yes, but", "yes", "yes, and"]


@pytest.mark.parametrize(("word", "better"), [("", None), ("likely", max), ("unlikely", min)])
def test_one_die_answers_or_the_better_or_worse_of_two(journal, word, better):
    events = [journal.when(f"oracle {word}: Is it locked?")[0] for _ in range(40)]
    assert all(
        len(each.dice) == (2 if better else 1) and each.answer == ANSWERS[(better or max)(each.dice) - 1]
        for each in events
    )
    assert len({each.answer for each in events}) >= 4


@pytest.mark.parametrize("typed", ["Rain / Thick Fog / Sun", "Rain/Thick Fog/Sun"])
def test_it_picks_one(journal, typed):
    assert {journal.type(f"oracle {typed}")["answer"] for _ in range(20)} == {"Rain", "Thick Fog", "Sun"}


def test_it_picks_what_the_table_can_see_or_in_secret_a_secret(journal):
    journal.given("npc Eel --secret\nretire heron")
    assert {journal.type("oracle npc", "gm")["answer"] for _ in range(10)} == {"Toll Keeper"}
    picks = {(answer := journal.type("oracle npc --secret", "gm"))["answer"]: answer["move"] for _ in range(10)}
    assert picks.keys() == {"Toll Keeper", "Eel"} and "answer" not in journal.type("oracle npc --secret")
    journal.refuses(f"reveal {picks['Eel']}", "illegal", "still secret")
    assert "Pike" in journal.given("rename eel --to Pike --secret\nreveal pike").say(f"reveal {picks['Eel']}")
    assert "Eel" not in journal.text("export").splitlines()[-1]
    journal.given("place Cove --secret").refuses("oracle place", "illegal", "no place to pick")


@pytest.mark.parametrize("asked", ["likely", "a / b / c / d / e / f", "npc", "--from table.txt"])
def test_no_correction_or_merge_asks_again(journal, asked):
    Path("table.txt").write_text("".join(f"Row {number}\n" for number in range(100)))
    journal.given("".join(f"npc Guard{number}x\n" for number in range(9))).text("backup", "other.db")
    told = journal.say(f"oracle {asked}: Well?").splitlines()[0]
    journal.given(f"amend 16 oracle {asked}: And so?\ninsert 6 npc Late\nundo\nredo")
    Path("table.txt").unlink()
    text = journal.text("edit", "--output", "-")
    journal.text("edit", "--apply", "-", stdin=text.replace(": And so?", " --words Then?"))
    other = journal.beside("other.db", seed=5).given("> Meanwhile.")
    other.say(f'merge "{journal.path}"')
    assert all(f"{told}\nThen?" in [move["text"] for move in each.json("log")["moves"]] for each in (journal, other))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Rain\r\n\r\nFog \r\n", {"Rain": 1, "Fog": 1}),
        ("\ufeff# Weather\nRain\n3 wolves", {"Rain": 1, "3 wolves": 1}),
        ("1-3 Rain\n4–5: Fog\n6\tSun", {"Rain": 3, "Fog": 2, "Sun": 1}),
        ("2 wolves\n5 bandits", {"2 wolves": 1, "5 bandits": 1}),
        ("---\ntags: [a]\n---\nRoll here.\n\n- **Rain**\n- [[Mist|Fog]]\n  - thick", {"Rain": 1, "Fog": 1}),
        ("1. Rain\n2. Fog %% too often %%", {"Rain": 1, "Fog": 1}),
        ("| d6 | Sky |\n|---|---|\n| 1-4 | Rain |\n| 5 – 6 | Fog |", {"Rain": 4, "Fog": 2}),
        ("d100 | Who | Mood\n-|-|-\n01-95 | Crow | Sly\n96-00 | Owl | ", {"Crow · Sly": 95, "Owl": 5}),
        ("| 2d6 | Sky |\n|-|-|\n| 2 | Hail |\n| 3-9 | Rain |\n| 10+ | Fog |", {"Hail": 1, "Rain": 29, "Fog": 6}),
        ("| d66 | Sky |\n|-|-|\n| 11-26 | Rain |\n| 31-66 | Fog |", {"Rain": 12, "Fog": 24}),
        ("| Sky |\n|-|\n| Rain |\n| Fog |", {"Rain": 1, "Fog": 1}),
    ],
)
def test_a_table_is_read_as_people_write_it(text, rows):
    Path("table.md").write_bytes(text.encode())
    assert {row.text: row.ways for row in rows_of("table.md")} == rows


def test_a_range_makes_its_row_likelier(journal):
    Path("my table.md").write_text("| d20 | Sky |\n|-|-|\n| 1-19 | Rain |\n| 20 | Sun |")
    assert Counter(journal.type("oracle --from my table.md")["answer"] for _ in range(30))["Rain"] > 24
    assert "rows" not in journal.text("export")


@pytest.mark.parametrize(
    ("data", "kind", "reason"),
    [
        (b"", "invalid", "no rows"),
        ("Rain".encode("utf-16"), "invalid", "not UTF-8"),
        (b"Rain\n" * 300_000, "invalid", "at most 1 MB"),
        (b"|a|b|\n|-|-|\n|1-3|Rain|\n|3-6|Fog|", "invalid", "3 is in more than one"),
        (b"|a|b|\n|-|-|\n|1-3|Rain|\n|rest|Fog|", "invalid", "has no range"),
        (b"|a|b|\n|-|-|\n|3-1|Rain|", "invalid", "backwards"),
        (b"|a|b|a|b|\n|-|-|-|-|\n|1|Rain|2|Fog|", "ambiguous", "side by side"),
        (b"- Rain\n\n# Night\n\n- Fog", "ambiguous", "2 tables or lists"),
    ],
    ids=range(8),
)
def test_a_doubtful_table_is_refused(journal, data, kind, reason):
    Path("table.md").write_bytes(data)
    journal.refuses("oracle --from table.md", kind, reason)


def test_only_the_owner_names_a_file(journal):
    journal.refuses("oracle --from table.md", "forbidden", "name a file", seat="gm")
    journal.refuses("oracle --from table.md", "storage", "table.md")
    journal.refuses("oracle --from .", "storage", "not a file")


def test_a_question_needs_its_colon(journal):
    assert journal.type("oracle is it raining?")["error"]["fix"] == "oracle: is it raining?"


def test_an_npc_called_oracle_still_speaks(journal):
    assert journal.given("npc The Oracle").say("Oracle: Beware.") == "The Oracle: Beware."
    assert "answer" in journal.type("oracle even: Is she right?")


def test_with_no_gm_the_table_pays_for_a_compel(blank):
    assert blank.given("new Alone\npc Wren / Rash\ncompel wren rash --story").points == {"Wren": 4, "pool": 0}
    assert blank.json("ledger")["transfers"][-1]["from"] == "table"
