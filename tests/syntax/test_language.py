"""Moves as people type them."""

import shlex
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.harness import CAST, scratch, tab

SPELLINGS = {
    "+0-+": ["+0-+", "+ 0 - +", "[+][0][-][+]", "[+][ ][-][+]", "[+0-+]", "+b-+", "+O-+", "+_-+", "+0−+", "+0–+"]
    + ["⊞⊡⊟⊞", "＋▢−＋", "1 0 -1 1", "+1, 0, -1, +1", "d6=6315", "D6=6,3,1,5", "+ • 0 • - • +", "[+], [], [-], [+]"],
    "+-0+": ["(+, -, , +)", "+, -, blank, +"],
    "0+-0": ["(, +, -, )", "b + - b"],
    "--00": ["--00", "--bb", "-- 00"],
}


def side(journal):
    return journal.table["roll"]["sides"][0]


@pytest.mark.parametrize(("typed", "faces"), [(typed, faces) for faces, each in SPELLINGS.items() for typed in each])
def test_dice_read_the_same_bare_quoted_and_in_the_shell(journal, typed, faces):
    for line in (f"roll wren {typed} vs 1", f'roll wren river "{typed}" vs 1'):
        assert side(journal.given(line))["faces"] == faces
    for arguments in ([typed], typed.split()):
        journal.text("roll", "wren", *arguments, "vs", "1")
        assert side(journal)["faces"] == faces


def test_all_81_rolls_work_in_the_shell(journal):
    for faces in map("".join, product("-0+", repeat=4)):
        assert f"[{' '.join(faces)}]" in journal.text("roll", "wren", faces, "vs", "-2")


@pytest.mark.parametrize(
    ("typed", "total"),
    [("4dF=+1", 1), ("4df = -2 +1", -1), ("+2 0000", 2), ("+ 0 0 0 -3", -2), ("0000 +0", 0), ("-100 river ++00", -97)],
)
def test_totals_and_bonuses(journal, typed, total):
    assert side(journal.given(f"roll wren {typed} vs 1"))["total"] == total


@pytest.mark.parametrize(("typed", "bonus"), [("4dF+2", 2), ("4df-1", -1), ("+0", 0), ("4dF + 3", 3)])
def test_asking_for_a_roll(journal, typed, bonus):
    roller = journal.when(f"roll wren {typed} vs 1")[0].sides[0]
    assert (roller.bonus, roller.dice.typed) == (bonus, False)


@pytest.mark.parametrize(
    ("typed", "kind", "cause"),
    [
        ("1 1 1 1", "ambiguous", "d6=1111"),
        ("-1 0 0 1 +1", "ambiguous", "bonus"),
        ("6315", "invalid", "d6=6315"),
        ("+0-", "invalid", "has 3"),
        ("+0-+0", "invalid", "has 5"),
        ("—-", "invalid", "autocorrect"),
        ("d6=6317", "invalid", "1 to 6"),
        ("4dF=+5", "invalid", "-4 to 4"),
        ("+1 +1 -1", "invalid", "die missing"),
        ("+1 +1 -1 +2", "invalid", "die missing"),
        ("++0+2", "invalid", "“++0+2” cannot be read"),
        ("+ + 0 + 2", "invalid", "cannot be read"),
        ("+600 river +600", "invalid", "1,000"),
        ("0000 river 0000", "invalid", "two sets"),
        ("2", "invalid", "has no sign"),
        ("+1001", "invalid", "1,000"),
    ],
)
def test_dice_that_could_be_misread_are_refused(journal, typed, kind, cause):
    journal.refuses(f"roll wren {typed} vs 1", kind, cause)


def test_numbers_and_letters_in_names_are_not_taken_for_dice(journal):
    journal.given("pc Bob / Room 237 / -1 stress / Old Boots\npc Agent 47")
    for typed, aspects, bonus in [("room +2", 1, 2), ("237 b", 2, 0), ("-1 stress", 1, 0), ("o 0000 room 237", 2, 0)]:
        roller = journal.when(f"roll bob {typed} vs agent 47")[0].sides[0]
        assert (len(roller.aspects), roller.bonus) == (aspects, bonus), typed
    assert journal.when("roll bob vs 47")[0].difficulty == 47


@pytest.mark.parametrize(
    "typed", ["wren river", "ALDER kno", "wrén alder knows the river", '"Wren Alder" “Knows the River”', "w / riv"]
)
def test_known_names(journal, typed):
    roller = journal.when(f"roll {typed} VS 2")[0].sides[0]
    assert (roller.who, roller.aspects) == (2, ("2.1",))


def test_a_whole_name_beats_a_start_and_several_starts_are_listed(journal):
    journal.given("pc Her\npc Noël O'Hara-Ørn\npc 佐藤 ゆき")
    for typed, who in [("her", 7), ("noel", 8), ("hara", 8), ("o’hara", 8), ("orn", 8), ("ゆ", 9)]:
        assert journal.when(f"say {typed}: Hi")[0].who == who
    journal.refuses("say he: Hi", "ambiguous", "Heron", "Her")
    journal.refuses("say wern: Hi", "invalid", "Did you mean Wren Alder")


def test_a_word_that_fits_both_the_name_and_an_aspect_is_refused(journal):
    journal.given("aspect wren Always Late").refuses("roll wren al vs 1", "ambiguous", "Always Late")
    journal.given("npc Vey of the Watch / Watch Your Back").refuses("roll vey watch vs 1", "ambiguous", "Your Back")
    assert journal.given("roll wren alder vs 1").when("invoke wren al")[0].aspect == "7.1"


def test_an_invoke_looks_at_own_aspects_first_unless_an_owner_is_named(journal):
    journal.given("aspect scene River Mist\nroll wren vs 1")
    assert journal.when("invoke wren river")[0].aspect == "2.1"
    assert journal.when("invoke wren river mist")[0].aspect == "7.1"
    assert journal.when("invoke wren scene river")[0].aspect == "7.1"


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("say wren: it's Osric's \\ \"half", {"words": "it's Osric's \\ \"half"}),
        ("say wren : a:  b --refused", {"words": "a:  b --refused"}),
        ('say "Wren Alder": hi', {"words": "hi"}),
        ('say wren --words "ends in --words"', {"words": "ends in --words"}),
        ("tell: One: two", {"words": "One: two"}),
        (">--- and then", {"words": "--- and then"}),
        ("NOTE\u00a0-1 stress", {"words": "-1 stress"}),
        ("end: Done", {"words": "Done"}),
        ("scene Act 1: The Vault / Night", {"title": "Act 1: The Vault / Night"}),
        ("scene: -1 stress", {"title": "-1 stress"}),
        ("aspect wren Trouble: In Debt", {"name": "Trouble: In Debt"}),
        ("aspect wren alder Alder Wand", {"name": "Alder Wand"}),
        ("aspect wren: Alder Wand", {"name": "Alder Wand"}),
        ("aspect wr al / Bold", {"name": "Bold", "who": 2}),
        ("dilemma --physical: Escape", {"goal": "Escape", "physical": True}),
        ("dilemma --player wren alder: Get out --layers 2", {"goal": "Get out", "player": 2, "layers": 2}),
        ("pc Tam --player Jo Lind / Bold", {"name": "Tam", "player": "Jo Lind"}),
        ("pc Tam Reed —player Jo", {"name": "Tam Reed", "player": "Jo"}),
        ("rename wren --to Wren: The Return", {"name": "Wren: The Return"}),
        ("dilemma --deck 3C Ad Astra", {"goal": "Ad Astra"}),
        ("fatelog gm --change Bo", {"name": "Bo"}),
    ],
)
def test_words_titles_and_options(journal, line, fields):
    event = journal.when(line)[0]
    assert {name: getattr(event, name) for name in fields} == fields


@pytest.mark.parametrize(
    "move",
    [
        'pc "Tam Reed" "Born on a Barge" "Trouble: Wet"',
        "pc Tam Reed / Born on a Barge / Trouble: Wet",
        'roll wren river +0-0 vs 3: "Stuck, it seems"',
        "compel wren debt --story --refused: No",
        "session --date March 14, 2026: Act 2: Thaw",
        "tell -1 stress",
        "give wren pool 2",
    ],
)
def test_a_move_reads_the_same_in_the_shell_and_in_a_line(journal, move):
    other = journal.beside("other.db").given(CAST)
    journal.text(*shlex.split(move))
    other.given(move.replace('"Stuck, it seems"', "Stuck, it seems"))
    assert journal.text("log", "--session", "all") == other.text("log", "--session", "all")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("end of the corridor", "not part of"),
        ("undo the damage", "whole number"),
        ("gm: The door opens", "meant to be secret"),
        ("roll wren vs 3 she tries", "colon"),
        ("roll wren: she tries vs 3", "`vs` is missing"),
        ("roll wren vs 3 +0-0", "before `vs`"),
        ("say wren hello there", "colon"),
        ("say wren:", "missing"),
        ("roll wren river++++ vs 3", "No aspect"),
        ("roll wren+-+- vs 3", "No character"),
        ("roll wren vs osric----", "No character"),
        ("roll wren +/-/+/+ vs 3", "No aspect"),
        ("roll wren ⚀⚁⚂⚃ vs 3", "No aspect"),
        ("roll wren 4dF+2 3 vs 3", "number too many"),
        ("roll wren vs 2.", "whole number"),
        ("outcome she finds the path", "colon"),
        ('say "wren: Row harder"', "outside any quotes"),
        ("compel wren debt --story: No --refused", "hold the option --refused"),
        ("tell so --words x", "hold the option --words"),
        ("say wren --words a: b", "not part of"),
        ("scene The Vault --gm", "No such option"),
        ('pc "Tam Reed', "never closed"),
        ("session --date", "needs a value"),
        ("session --date 2026-02-30", "not a date"),
        ("rol wren vs 1", "Did you mean `roll`"),
        ("The door opens", "To narrate"),
    ],
)
def test_a_line_that_could_be_misread_is_refused(journal, line, cause):
    journal.refuses(line, "invalid", cause)


@pytest.mark.parametrize("date", ["2026-03-14", "14 Mar 2026", "March 14, 2026", "14th march 2026", "14/03/2026"])
def test_dates(journal, date):
    assert journal.given(f"session --date {date}").table["session"]["date"] == "2026-03-14"


@pytest.mark.parametrize("line", ["npc Tam, Bold", "aspect wren drop river"])
def test_a_name_that_looks_like_a_slip_is_taken_with_an_offer_to_undo(journal, line):
    assert journal.type(line)["next"] == ["undo"]


def test_an_ambiguous_date_is_refused(journal):
    journal.refuses("session --date 03/04/2026", "ambiguous", "2026-03-04 or 2026-04-03")


@given(st.lists(st.text(max_size=6), max_size=5).map(" ".join))
def test_any_text_in_any_place_gets_one_answer_and_a_refusal_changes_nothing(text):
    text = "".join(text.splitlines())
    with scratch() as journal:
        journal.given(CAST)
        for form in ("x{}", "roll wren {} vs 1", "pc {}", "say {}", "amend 2 {}", "session --date {}", "odds {}"):
            before = journal.path.read_bytes()
            assert "error" not in journal.type(form.format(text)) or journal.path.read_bytes() == before


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ('roll "Wren Alder" ri', ["river"]),
        ('amend 6 invoke "Osric Pell" hon', ["honest"]),
        ("item Key --with wr", ["wren"]),
        ("assist ", []),
        ("dilemma --suit c", ["clubs"]),
        ("log --session l", ["last"]),
        ("wren: Ask Osr", ["Osric"]),
    ],
)
def test_tab_reads_the_line_as_the_parser_does(journal, typed, offered):
    assert tab(journal.whole_table, typed) == offered


def test_the_shell_takes_the_journal_after_the_command_for_any_seat_but_never_an_empty_name(journal):
    other = journal.beside("other.db").given("new Other")
    assert "Other" in journal.text("--as", "gm", "log", "--file", str(other.path))
    assert journal.shell("tell", "--file", "", "So.").status == 1 and journal.table["move"] == 6


def test_words_beside_a_retyped_move_are_refused_and_not_dropped(journal):
    journal.refuses('amend --words "So" 6 scene Next', "invalid", "new words or the move retyped")
    journal.refuses('insert --words "So" 6 scene Next', "invalid", "whole move")


def test_the_short_form_of_tell_reads_standard_input_too(journal):
    assert "Rain." in journal.text(">", "-", stdin="Rain.")
