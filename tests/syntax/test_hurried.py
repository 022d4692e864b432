"""Lines typed by someone who is also playing: taken at once, mended with one key, or refused, and never misread."""

import datetime
import json

import pytest

from events.errors import Refusal
from journal.syntax.dates import read_date
from tests.support.results import as_if, state

TABLE = """
new The Salt Road --gm Ada --date 2026-01-01
pc Mara Quill / Reads the Dunes / Quick Hands --player Jo
pc Bren Tally / Loyal to a Fault --player Sam
npc Gate Warden / Misses Nothing
scene The well
"""
ROLLED = "roll mara ++00 vs 3"
DEALT = "dilemma --physical: Get through\ncomplicate 5S"


@pytest.fixture
def table(blank):
    return blank.given(TABLE)


@pytest.mark.parametrize(
    ("before", "typed", "plain"),
    [
        ("", "r mara dunes +0-0 v 3", "roll mara dunes +0-0 vs 3"),
        ("", "roll mara +0-0 vs. 3", "roll mara +0-0 vs 3"),
        ("", "roll mara +0-0 versus 3", "roll mara +0-0 vs 3"),
        ("", "roll mara +0-0 against warden 0000", "roll mara +0-0 vs warden 0000"),
        ("aspect mara Against the Wind", "roll mara against the wind 0000 v 1", "roll mara wind 0000 vs 1"),
        ("aspect mara Against the Wind", "roll mara against 0000 vs 1", "roll mara wind 0000 vs 1"),
        ("", "roll mara +0-0 vs good", "roll mara +0-0 vs 3"),
        ("", "roll mara +0-0 vs Terrible", "roll mara +0-0 vs -2"),
        ("", "roll mara +0-0 vs Great (+4)", "roll mara +0-0 vs 4"),
        ("npc Goodwin", "roll mara +0-0 vs good 0000", "roll mara +0-0 vs goodwin 0000"),
        ("", "roll mara ++00+2 vs 3", "roll mara ++00 +2 vs 3"),
        ("", "roll mara +2++00 vs 3", "roll mara ++00 +2 vs 3"),
        ("", "roll mara ++00 + 2 vs 3", "roll mara ++00 +2 vs 3"),
        ("", "roll mara ++00 - 1 vs 3", "roll mara ++00 -1 vs 3"),
        ("", "roll mara ++00 +1 +2 vs 3", "roll mara ++00 +3 vs 3"),
        ("", "roll mara +1 dunes d6=6633+2 vs 3", "roll mara dunes ++00 +3 vs 3"),
        ("", "roll mara +1 +1 -1 +1 vs 3", "roll mara ++-+ vs 3"),
        ("", "roll mara [quick hands] (dunes) ++00 vs 3", "roll mara quick dunes ++00 vs 3"),
        ("", "roll jo ++00 vs 3", "roll mara ++00 vs 3"),
        ("npc Jonah", "roll jo ++00 vs 3", "roll jonah ++00 vs 3"),
        ("rename bren --to The Guide", "roll bren tally ++00 vs 3", "roll guide ++00 vs 3"),
        ("rename bren --to Bren the Bold", "say bren tally: Hm.", "say bold: Hm."),
        ("rename bren --to The Guide\nnpc Brenna", "say bren: Hm.", "say brenna: Hm."),
        (
            "",
            "roll mara ++00 vs @Dust Wight 0000: She kicks.",
            "npc Dust Wight\nroll mara ++00 vs wight 0000: She kicks.",
        ),
        ("", "roll mara ++00 vs @Guard 2 0000 +1", "npc Guard 2\nroll mara ++00 vs guard 0000 +1"),
        ("", "roll mara ++00 vs @Big Bobo 0 0 0 0", "npc Big Bobo\nroll mara ++00 vs big 0000"),
        ("", "roll mara ++00 vs @warden 0000", "roll mara ++00 vs warden 0000"),
        ("", "mara: Keep low.", "say mara: Keep low."),
        ("", "Gate Warden: Two coins: one each.", "say warden: Two coins: one each."),
        ("", "sam: It's dates.", "say bren: It's dates."),
        ("npc Samuel", "sam: It's dates.", "say bren: It's dates."),
        ("", "@Water Boy: Mind the rope.", "npc Water Boy\nsay boy: Mind the rope."),
        (ROLLED, "o: The gate gives.", "outcome: The gate gives."),
        (ROLLED, "i mara quick", "invoke mara quick"),
        (ROLLED, "c quick", "compel mara quick"),
        (ROLLED, "invoke quick: She palms it.", "invoke mara quick: She palms it."),
        (ROLLED, "invoke [quick hands] ++++", "invoke mara quick ++++"),
        (ROLLED, "u", "undo"),
        (DEALT, "p AC: She drops the skin.", "play AC: She drops the skin."),
    ],
)
def test_shorthand_is_taken(table, before, typed, plain):
    expected = as_if(table.given(before), plain)
    table.say(typed)
    assert state(table) == expected


@pytest.mark.parametrize(
    ("before", "typed", "plain"),
    [
        ("", "roll mara ++00 vs Wight 0000", "npc Wight\nroll mara ++00 vs wight 0000"),
        ("", "say Drover: Whoa.", "npc Drover\nsay drover: Whoa."),
        ("", "roll mara ++00 vs wardn 0000", "roll mara ++00 vs warden 0000"),
        ("", "roll mara ++00 vs @warden misses 0000", "roll mara ++00 vs warden misses 0000"),
        ("", "roll mara ++00 vs graet", "roll mara ++00 vs 4"),
        ("", "roll mara dunes ++00 3", "roll mara dunes ++00 vs 3"),
        ("", "roll mara ++00 gate warden 0000", "roll mara ++00 vs warden 0000"),
        ("", "roll mara ++00 3 she runs", "roll mara ++00 vs 3: she runs"),
        ("", "roll mara ++00 vs3", "roll mara ++00 vs 3"),
        ("", "roll mara vs 3 ++00", "roll mara ++00 vs 3"),
        ("", "roll mara dunes++00 vs 3", "roll mara dunes ++00 vs 3"),
        ("", "roll mara 6633 vs 3", "roll mara ++00 vs 3"),
        ("", "roll mara ++00 vs 3 she runs  for the gate", "roll mara ++00 vs 3: she runs  for the gate"),
        ("", "roll mara ++00 vs warden misses 0000 a quick lie", "roll mara ++00 vs warden misses 0000: a quick lie"),
        ("", "rol mara ++00 vs 3", "roll mara ++00 vs 3"),
        ("", "R mara ++00 vs 3", "roll mara ++00 vs 3"),
        ("", "mara dunes ++00 vs 3", "roll mara dunes ++00 vs 3"),
        ("", "roll mraa ++00 vs 3", "roll mara ++00 vs 3"),
        ("", "rlol mraa dnues ++00 vs 3", "roll mara dunes ++00 vs 3"),
        ("", "scnee The dunes", "scene The dunes"),
        ("", "bre: It's dates.", "say bren: It's dates."),
        ("", "wardn: Halt.", "say warden: Halt."),
        ("", "say mara Keep low.", "say mara: Keep low."),
        ("", "say mara quill q is for quiet", "say mara: q is for quiet"),
        ("", "say mara:Keep low.", "say mara: Keep low."),
        ("npc Star", "Star: Hello.", "say star: Hello."),
        ("", "The wind drops.", "> The wind drops."),
        ("", "No one moves.", "> No one moves."),
        ("", "Not a sound.", "> Not a sound."),
        ("", "Silence.", "> Silence."),
        ("", "Meanwhile: the sun sets.", "> Meanwhile: the sun sets."),
        ("", "I run for the gate.", "> I run for the gate."),
        ("", "i run for the gate", "> i run for the gate"),
        ("", "end of the rope is frayed", "> end of the rope is frayed"),
        ("", "Return to the well.", "> Return to the well."),
        ("", "gm: The gate opens.", "note The gate opens."),
        ("", "end They ride on.", "end: They ride on."),
        ("", "end --cliffhanger the rope snaps", "end --cliffhanger: the rope snaps"),
        (ROLLED, "o mara slips by", "outcome: mara slips by"),
        (ROLLED, "outcome The gate gives.", "outcome: The gate gives."),
        (ROLLED, "outcome Mara slips by", "outcome: Mara slips by"),
        (f"{ROLLED}\nroll bren 0000 vs 1", "o mara slips by", "outcome mara: slips by"),
        (ROLLED, "invoke mara quick reroll +++0", "invoke mara quick +++0"),
        (ROLLED, "i quick hnads", "invoke mara quick"),
        (ROLLED, "i quick She palms it.", "invoke mara quick: She palms it."),
        (ROLLED, "compel mara quick --refsued", "compel mara quick --refused"),
        (ROLLED, "compel mara quick: No. --refused", "compel mara quick --refused: No."),
        ("", "compel bren loyal: He stays.", "compel bren loyal --story: He stays."),
        ("", "compel loyal: He stays.", "compel bren loyal --story: He stays."),
        ("", "retire bren dead", "retire bren --dead"),
        ("", "about bren: Is a spy. --secret", "about bren --secret: Is a spy."),
        ("", "give mara 1", "give gm mara 1"),
        ("", "give mara bren 2 for the ale", "give mara bren 2: for the ale"),
        ("", "give mara 2 for the ale", "give gm mara 2: for the ale"),
        ("item Old Map --with bren", "give mara map", "give bren mara map"),
        ("item Old Map", "give map to mara", "give scene mara map"),
        ("", "amend 5 The deep well", "amend 5: The deep well"),
        (DEALT, "AC: She drops the skin.", "play AC: She drops the skin."),
        (DEALT, "AC she drops it", "play AC: she drops it"),
        ("", "secret npc Rat Queen / Fat", "npc Rat Queen / Fat --secret"),
        ("dilemma --physical: Get through", "5S", "complicate 5S"),
        ("", "udno", "undo"),
    ],
)
def test_a_slip_is_refused_with_its_fix(table, before, typed, plain):
    expected, untouched = as_if(table.given(before), plain), table.path.read_bytes()
    error = table.type(typed)["error"]
    assert table.path.read_bytes() == untouched
    table.say(error["fix"])
    assert state(table) == expected


@pytest.mark.parametrize(
    ("before", "typed", "cause"),
    [
        ("", "roll mara +0-0 vs Good (+4)", "+3 on the ladder"),
        ("", "roll mara +0-0 vs hard", "hard"),
        ("", "roll mara ++00", "`vs` is missing"),
        ("", "roll mara 0000", "`vs` is missing"),
        ("", "roll mara ++00 +2", "`vs` is missing"),
        ("", "roll mara +1 +1 -1 vs 3", "die missing"),
        ("", "roll mara ++0+2 vs 3", "++0+2"),
        ("", "rol nobody vs 3", "not a command"),
        ("", "give mara bren 9 for the ale", "for the ale"),
        ("", "odds mara vs troll", "No character"),
        ("give mara bren: Here.", "amend 6 give mara crow", "No character"),
        ("", "xyzzy", "not a command"),
        ("", "not the warden is her brother", "not a command"),
        ("", "abuot nobody --secret: A spy.", "secret"),
        ("pc Tam --player Jo", "roll jo ++00 vs 3", "No character"),
        ("npc Gate Dog", "gate: Woof.", "could be"),
        (f"aspect bren Quick Wits\n{ROLLED}\nroll bren vs 1", "invoke quick", "Put WHO"),
        ("", "roll mara +1 -0 vs 3", "die missing"),
        ("aspect bren Fond of Mara\nroll mara vs bren", "invoke mar", "aspect is missing"),
        ("end", "The wind drops.", "not a command"),
    ],
)
def test_a_line_with_no_likeliest_reading_has_no_fix(table, before, typed, cause):
    error = table.given(before).type(typed)["error"]
    assert cause in error["message"] and "fix" not in error, error


def test_a_fix_is_one_that_the_seat_could_play(table):
    assert "fix" not in table.type("roll mara ++00 vs Wight", "Jo")["error"]
    assert table.type("mar: Hello.", "Jo")["error"]["fix"] == "say mar: Hello."
    assert table.type("r dunes v 2", "Jo")["error"]["fix"] == "r mara dunes v 2"
    assert table.type("item Rope --with me", "Sam")["error"]["fix"] == "item Rope --with bren"
    assert "fix" not in table.type("give mara 1", "Jo")["error"]
    assert "fix" not in table.type("The wind drops.", "screen")["error"]


def test_a_slip_for_a_note_is_mended_into_a_note(table):
    assert table.type("noet He lies.")["error"]["fix"] == "note He lies."
    assert "fix" not in table.type("noet He lies.", "Jo")["error"]


def test_a_fix_does_not_tell_what_the_gm_holds(table):
    table.given('dilemma Cross --gm-deck "2S 3S 4S 5S 6S"')
    assert [table.type(f"complicat {card}")["error"].get("fix") for card in ("2S", "7S")] == [None, None]
    assert table.type("complicat 2S", "gm")["error"]["fix"] == "complicate 2S"


def test_a_script_never_applies_a_fix_and_the_shell_gets_one_that_it_can_type(table):
    assert "fix" not in json.loads(table.shell("--json", "run", "-", stdin="rol mara vs 1").out)["error"]
    assert json.loads(table.shell("--json", "The", "wind", "drops.").out)["error"]["fix"] == "tell The wind drops."
    assert table.table["move"] == 5


def test_several_aspects_are_one_move(table):
    assert table.type("aspect mara Half Elf / Half Troll")["move"] == 6
    assert table.table["characters"][0]["aspects"][2:] == ["Half Elf", "Half Troll"]
    assert table.given("roll mara troll elf 0000 vs 0").table["roll"]["sides"][0]["total"] == 2


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ('scene The "Lucky" Star', {"title": 'The "Lucky" Star'}),
        ('scene "The Lucky Star"', {"title": "The Lucky Star"}),
        ("scene “Run”, she said", {"title": "“Run”, she said"}),
        ('dilemma Find the "real" heir --extra 1', {"goal": 'Find the "real" heir'}),
        ('pc Rose "Thorn" Vale / Brave', {"name": 'Rose "Thorn" Vale'}),
        ('pc Rose "the Thorn" / Brave', {"name": 'Rose "the Thorn"'}),
        ('pc Rose "Thorn" Vale', {"name": 'Rose "Thorn" Vale', "aspects": ()}),
        ('pc Rose "Brave"', {"name": "Rose"}),
        ('pc Rose "Very Brave" Tall', {"name": "Rose"}),
        ('pc "Rose Vale" "Brave" / Tall', {"name": "Rose Vale"}),
        ('aspect mara Called "Red Hand"', {"name": 'Called "Red Hand"'}),
        ('rename mara --to Mara "Dust" Quill', {"name": 'Mara "Dust" Quill'}),
        ('place The "Dry" Well: Deep.', {"name": 'The "Dry" Well'}),
    ],
)
def test_quotes_inside_a_name_are_kept(table, line, fields):
    event = table.when(line)[0]
    assert {name: getattr(event, name) for name in fields} == fields


def test_a_name_with_a_nickname_is_found_as_it_is_spelled(table):
    assert table.given('pc Rose "Thorn" Vale / Brave').when('roll rose "thorn" vale brave vs 1')[0].sides[0].aspects


@pytest.mark.parametrize("command", ["tell", "note", "ooc"])
def test_in_the_shell_a_dash_reads_the_words_from_standard_input(table, command):
    table.text(command, "-", stdin="One.\r\nTwo --words x\n")
    assert table.json("log", "--gm")["moves"][-1]["text"].endswith("One.\nTwo --words x")
    assert table.json(command, "--words", "-")["move"] == 7
    assert "20,000" in table.shell(command, "-", stdin="x\n" * 10**5).err


def test_a_retyped_pc_keeps_its_player_unless_retyped(table):
    assert table.given("amend 2 pc Marra / Quick Hands").table["characters"][0]["player"] == "Jo"
    assert table.given("amend 2 pc Marra --player Kit").table["characters"][0]["player"] == "Kit"


@pytest.mark.parametrize(
    ("before", "line", "notice"),
    [
        ("", "pc mara --player Sam", "Mara Quill"),
        ("tell So.", "session 7", "This is session 2"),
        (f"{ROLLED}\nroll bren vs 1", "outcome", "Bren Tally's"),
    ],
)
def test_what_may_not_have_been_meant_is_played_with_a_notice(table, before, line, notice):
    (said,) = table.given(before).type(line)["notices"]
    assert notice in said


@pytest.mark.parametrize("line", ["pc Una", "session 2", "tell So.", "outcome"])
def test_an_ordinary_move_has_no_notice(table, line):
    assert table.given(ROLLED).type(line)["notices"] == []


def test_play_after_half_a_day_has_a_notice(table, monkeypatch):
    monkeypatch.setattr("journal.engine.asks._STALE", datetime.timedelta(seconds=-1))
    assert "12 hours" in table.type("tell So.")["notices"][0]
    assert table.type("note So.")["notices"] == table.type("session")["notices"] == []
    assert "Line 2: " in json.loads(table.text("--json", "run", "-", stdin="\ntell So."))["notices"][0]


SATURDAY = datetime.date(2026, 3, 14)


@pytest.mark.parametrize(
    ("typed", "date"),
    [("May 16", "2025-05-16"), ("16th May", "2025-05-16"), ("14 mar", "2026-03-14"), ("the 2nd of March", "2026-03-02")]
    + [
        ("friday", "2026-03-13"),
        ("Saturday", "2026-03-14"),
        ("last saturday", "2026-03-07"),
        ("last fri", "2026-03-13"),
    ]
    + [("Friday, 18 December 2026", "2026-12-18"), ("feb 29", "2024-02-29"), ("Wed 03/04/2026", "2026-03-04")],
)
def test_dates_with_no_year_or_week_are_the_latest_such_day(typed, date):
    assert read_date(typed, SATURDAY).isoformat() == date


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("Monday, 18 December 2026", "is a Friday")]
    + [(typed, "is not a date") for typed in ("next friday", "May", "3/4", "last", "16 May 26")],
)
def test_a_date_that_cannot_be_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_date(typed, SATURDAY)


def test_an_unknown_option_is_never_offered_as_story(journal):
    error = journal.type("item Bronze Key --carrier osric")["error"]
    assert "--carrier" in error["message"] and "fix" not in error


def test_a_question_from_an_unknown_speaker_is_told_how_to_bring_them_in(journal):
    journal.refuses("sexton: Who comes for my bell?", "invalid", "@NAME", "`reveal`")
