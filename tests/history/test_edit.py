import sys
import tempfile
from pathlib import Path

import pytest

from journal.commands.shells import shell_word
from projections.topics.cards import game_of
from projections.topics.dice import rolls_of
from tests.support.harness import CAST

EVENING = """
roll wren river vs 3: poles for gap
invoke wren debt --reroll
outcome: scrapes thru
note The heron is her brother.
> fog
"""


@pytest.fixture
def evening(journal):
    """Moves 7 to 11."""
    return journal.given(EVENING)


def text_of(journal, *options):
    return journal.text("edit", "--output", "-", *options)


def lines_of(journal, *options):
    return [line for line in text_of(journal, *options).splitlines() if line[:1].isdigit()]


def changed(text, **lines):
    """With the line of move 7 replaced by `m7`, and so on."""
    return "\n".join(lines.get(f"m{line.partition('|')[0]}", line) for line in text.splitlines())


def saved(text):
    Path("edited.txt").write_text(text, "utf-8")
    return "edit --apply edited.txt"


def apply(journal, text):
    answer = journal.type(saved(text))
    assert "error" not in answer, answer
    journal.json("verify")
    return answer


def test_all_changes_are_one_move_that_one_undo_takes_back(evening):
    before = lines_of(evening)
    new = {"m8": "", "m9": "9| outcome: She scrapes\\nthrough.\nnpc Ghost\nghost: Boo.", "m11": "11| say wren: Fog!"}
    answer = apply(evening, changed(text_of(evening), **new))
    assert [answer[key] for key in ("move", "amended", "struck", "inserted")] == [14, [9, 11], [8], [12, 13]]
    assert lines_of(evening)[7:] == [
        "9| outcome: She scrapes\\nthrough.",
        "12| npc Ghost",
        "13| say Ghost: Boo.",
        "10| (hidden)",
        "11| say Wren Alder: Fog!",
    ]
    assert evening.points["Wren"] == 3
    evening.say("undo")
    assert lines_of(evening) == before


def test_the_line_is_the_whole_move(evening):
    apply(evening, changed(text_of(evening), m2="2| pc Wren Alder / Knows the River / In Debt", m9="9| outcome"))
    assert evening.table["characters"][0]["player"] is None
    assert lines_of(evening)[8] == "9| outcome"


def test_a_changed_result_is_listed(journal):
    text = text_of(journal.given("roll wren ++00 vs 2\noutcome: Made it."))
    answer = apply(journal, text.replace("vs 2", "vs 3"))
    assert [each["move"] for each in answer["changed"]] == [7] and "amend 8" in answer["notices"][0]


def test_chance_and_dates_survive_any_other_change(journal):
    journal.given("session Old --date 2020-02-02\nroll wren vs 3\ndice 9d100\ndilemma Go --extra 1 --deck 8H 7H")
    before, text = journal.whole_table, text_of(journal, "--gm")
    assert "8H" not in text and "7H" not in text
    thrown = journal.json("log")["moves"][-2]["text"]
    apply(
        journal,
        changed(text.replace("vs 3", "vs 4").replace("Go", "Cross").replace("d100", "d100: Ha"), m7="7| session"),
    )
    after = journal.whole_table
    assert (rolls_of(after)[8].sides, rolls_of(after)[8].difficulty) == (rolls_of(before)[8].sides, 4)
    assert (game_of(after).goal, game_of(after).deck, game_of(after).hand) == (
        "Cross",
        game_of(before).deck,
        game_of(before).hand,
    )
    assert (after.session.date, after.session.title) == (before.session.date, None)
    assert thrown in journal.text("log")
    assert '"deck":["8H","7H"]' in journal.sql("SELECT events FROM revisions WHERE move = 10")[0][0]


def test_new_words_hold_although_a_name_changes_above(evening):
    apply(evening, text_of(evening).replace("pc Wren Alder", "pc Robin").replace("for gap", "for the gap"))
    assert lines_of(evening)[6].startswith("7| roll Robin ") and lines_of(evening)[6].endswith("for the gap")


def test_a_secret_reads_as_a_note_and_is_kept(evening):
    evening.say("npc Ghost --secret")
    assert lines_of(evening)[-3:] == ["10| (hidden)", "11| tell fog", "12| (hidden)"]
    assert "brother" not in str(apply(evening, text_of(evening).replace("fog", "Fog.")))
    assert lines_of(evening, "--gm")[-3::2] == ["10| note The heron is her brother.", "12| npc Ghost --secret"]
    evening.refuses(saved(changed(text_of(evening), m10="10| outcome wren", m9="")), "illegal", "make it public")


def test_a_secret_and_its_reveal_can_change_together(journal):
    text = text_of(journal.given("note Old\nreveal 7: So"), "--gm")
    apply(journal, text.replace("note Old", "tell New").replace(": So", ": Thus") + "npc Ghost --secret\nreveal ghost")
    assert "New" in journal.text("log") and "Old" not in journal.text("log")
    assert journal.table["characters"][-1]["name"] == "Ghost"


@pytest.mark.parametrize(
    ("lines", "kind", "saying"),
    [
        ({"m11": "11| say nobody: Hi"}, "invalid", "Line 21 (move 11): No character"),
        ({"m11": "11| say {No One}: Hi"}, "invalid", "“No One”"),
        ({"m11": "and then a wrapped line"}, "invalid", "Line 21:"),
        ({"m11": "undo"}, "invalid", "only moves"),
        ({"m11": "11|"}, "invalid", "delete the whole line"),
        ({"m11": "11| tell"}, "invalid", "needs words"),
        ({"m10": "10| (hidden) more"}, "invalid", "no move"),
        ({"m11": "99| tell x"}, "invalid", "without a move 99"),
        ({"m11": "10| (hidden)"}, "invalid", "twice"),
        ({"m10": "11| tell fog", "m11": "10| (hidden)"}, "invalid", "out of order"),
        ({"m7": ""}, "illegal", "The deleted line of move 7: Move 8 depends"),
        ({"m1": ""}, "illegal", "Move 1"),
        ({"m1": "> Before\n1| new X"}, "illegal", "Nothing can go before"),
    ],
)
def test_a_refusal_names_the_line_and_changes_nothing(evening, lines, kind, saying):
    evening.refuses(saved(changed(text_of(evening), **lines)), kind, saying)


def test_the_header_must_be_of_this_journal(evening):
    text = text_of(evening)
    evening.refuses(saved(text.partition("\n")[2]), "invalid", "lacks the header")
    evening.refuses(saved(text.replace(", notation 2", "")), "invalid", "another release")
    evening.refuses(saved(""), "invalid", "lacks the header")
    evening.beside("other.db").given(CAST + "> x\n" * 5).refuses(saved(text), "invalid", "another journal")
    evening.refuses(saved(text), "forbidden", "may not use `edit`", seat="gm")


@pytest.mark.parametrize(("meanwhile", "saying"), [("amend 11: mist", "corrected"), ("undo", "undone")])
def test_a_line_whose_move_changed_meanwhile_is_refused(evening, meanwhile, saying):
    text = text_of(evening)
    evening.say(meanwhile)
    evening.refuses(saved(text.replace("fog", "Fog.")), "illegal", "(move 11)", saying)


def test_moves_made_meanwhile_stay_and_a_file_applies_once(evening):
    text = text_of(evening) + "> Added"
    evening.given("> Since\ninsert 10 > Between")
    apply(evening, text)
    assert [line.partition("tell ")[2] for line in lines_of(evening)[-4:]] == ["Between", "fog", "Added", "Since"]
    assert "Nothing was changed" in apply(evening, text)["text"]
    evening.say("undo")
    assert apply(evening, text)["inserted"] == [15]


def test_an_earlier_session_can_be_edited(evening):
    evening.given("session Two\n> Later")
    assert len(lines_of(evening)) == 2
    apply(evening, text_of(evening).replace("12|", "end: Bye.\n12|"))
    apply(evening, text_of(evening, "--session", "1").replace("fog", "Fog."))
    assert lines_of(evening, "--session", "1")[-2:] == ["11| tell Fog.", "14| end: Bye."]


@pytest.fixture
def editor(monkeypatch, tmp_path):
    """Make the user's editor one that replaces some text, and then exits with a status."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def use(old, new, status=0):
        code = "import sys, pathlib; p = pathlib.Path(sys.argv[1]); t = p.read_bytes(); "
        code += f"p.write_bytes(t.replace(b'{old}', b'{new}')); sys.exit({status})"
        monkeypatch.setenv("VISUAL", " ".join(map(shell_word, [sys.executable, "-c", code])))

    return use


def test_what_the_editor_saves_is_applied(evening, editor, tmp_path):
    editor("fog", "Fog.")
    assert evening.json("edit")["amended"] == [11]
    assert not list(tmp_path.glob("fatelog-edit-*"))


@pytest.mark.parametrize(("new", "status"), [("tel Fog.", 0), ("tell Fog.", 1)])
def test_refused_text_is_kept(evening, editor, tmp_path, new, status):
    editor("tell fog", new, status)
    result = evening.shell("edit")
    (kept,) = tmp_path.glob("fatelog-edit-*")
    assert result.status == 1 and str(kept) in result.err and new in kept.read_text("utf-8")
    assert evening.table["move"] == 11


def test_a_line_that_was_added_and_then_struck_does_not_come_back(evening):
    apply(evening, text := text_of(evening) + "reveal 10")
    evening.given("strike 12").refuses(saved(text.replace("fog", "Fog.")), "illegal", "struck after")
