"""The recap reads as a story, however hurried the notes were."""

import re

import pytest

from tests.support.recaps import body, standing, story

NPC_VERB = re.compile(r"Eel Priests\** (?:[a-z]+s|is|has)\b")


def test_a_roll_with_its_invokes_compels_and_outcome_is_one_paragraph(journal):
    journal.given("roll wren river +0-0 vs 3: poles across\ncompel wren debt: it nags\naspect scene Fog")
    assert body(journal.given("invoke wren honest ++++\noutcome: thru\nitem Oar --with wren")) == [
        "Wren poles across. It nags. Thru.",
        "> *Fog*. Wren succeeds, **3** against 3: `+ 0 - 0` rerolled to `+ + + +` for a fate point on "
        "*Honest to a Fault*, +1 *Knows the River*, −2 and a fate point for *In Debt to the Toll House*. "
        "Wren has **Oar**.",
    ]


def test_passages_stay_in_order_while_several_rolls_are_open(journal):
    journal.given("roll wren 0000 vs 1: a\nroll osric 0000 vs 0: b\ninvoke wren debt: c\noutcome osric: d\ntell e")
    assert story(journal.given("outcome wren: f")) == ["Wren — a.", "Osric — b.", "C.", "D.", "E.", "F."]


def test_only_a_roll_with_no_outcome_words_has_its_result_in_the_story(journal):
    journal.given("roll wren 0000 vs heron +000: a\nroll osric 0000 vs heron +000: b\ninvoke wren debt: c")
    journal.given("outcome wren: d\nend")
    assert story(journal) == ["Wren — a.", "Osric — b. Osric loses to Heron.", "C. D."]
    assert body(journal)[-1].startswith("> Wren beats Heron, **2** to 1: `0 0 0 0`, +2 for a fate point on ")


def test_wordless_rolls_are_gathered(journal):
    journal.given("roll wren 0000 vs 0\n" * 2 + "roll wren 0000 vs 1\nroll wren 0000 vs 0\noutcome\ntell So.")
    assert story(journal) == ["Wren succeeds twice. Wren fails. Wren succeeds again.", "So."]
    assert body(journal)[1].count("against") == 4


def test_neighbouring_narration_runs_together_but_a_whole_paragraph_stays_one(journal):
    long = "The road goes on. " * 20
    journal.given(f"> one\n> two\nwren: hm\n> three\n> {long}\n> four")
    assert story(journal) == ["One. Two.", "**Wren:** “Hm.”", "Three.", long.strip(), "Four."]


def test_a_scene_in_which_nothing_is_told_has_no_heading(journal):
    recap = journal.given("aspect scene Fog\nscene the mill\n> dark").text("recap")
    assert recap.endswith("*\n\nThe landing.\n\n> *Fog*.\n\n### The mill\n\nDark.\n")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("retire osric --dead", "Osric dies."),
        ("retire osric --dead: osric dies", "Osric dies."),
        ("retire osric --dead: drowns in the weir", "Osric drowns in the weir."),
        ("retire osric --dead: wren kills osric", "Wren kills Osric."),
        ("retire osric --dead: wren kills a rat", "Osric dies. Wren kills a rat."),
        ("retire osric --dead: osric looks at the sky", "Osric looks at the sky. Osric dies."),
        ("retire osric --away: slips off at dawn", "Osric slips off at dawn."),
        ("retire osric --away: osric does not leave a note", "Osric does not leave a note. Osric goes away."),
        ("npc Eel Priests\nretire eel --dead", "That is the end of Eel Priests."),
    ],
)
def test_a_death_or_departure_is_told_once(journal, line, told):
    assert story(journal.given(line)) == [told]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("item Key --with wren: opens the weir", ["**Key**: opens the weir.", "> Wren has the **Key**."]),
        ("about osric: owes money", ["**Osric** owes money."]),
        ("about osric: osric owes money", ["Osric owes money."]),
        (
            "thread Who did it?\nresolve who: the cook",
            ["**Who did it?** The cook.", "> A new thread: **Who did it?** That settles **Who did it?**"],
        ),
        (
            "> so\ncount wren crowns +2\ncount wren crowns -1",
            ["So.", "> Wren gains 2 crowns. Wren loses 1 crown, and has 1."],
        ),
        (
            "item Key --with wren\nscene B\ngive wren osric key: wren tosses osric the key",
            ["Wren tosses Osric the key."],
        ),
        (
            "item Key --with wren\nscene B\ngive wren osric key: with a wink",
            ["**Key**, to Osric: with a wink.", "> Wren gives the **Key** to Osric."],
        ),
        ("clock Tide 3\ntick tide 2: a bell", ["A bell.", "> **Tide** ○○○. **Tide** ●●○."]),
    ],
)
def test_words_are_story_and_bookkeeping_is_an_aside(journal, lines, told):
    assert body(journal.given(lines)) == told


def test_an_npc_is_introduced_once_whichever_sessions_are_told(journal):
    journal.given("heron: One.\nsession\nheron: Two.\nkeeper: Three.\nsession\nkeeper: Four.")
    entrances = [re.findall(r"Enter \*\*(\w+)", journal.text("recap", "--session", each)) for each in ("all", "2", "3")]
    assert entrances == [["Heron", "Toll"], ["Toll"], []]


def test_no_verb_agrees_with_an_npcs_name(journal):
    journal.given("npc Eel Priests / Many\ntell So.\naspect eel Wet\naspect eel wet --drop")
    for against in ("0", "9", "wren ----", "wren ++++", "wren +000", "heron ----", "heron ++++"):
        journal.given(f"roll eel +000 vs {against}\ninvoke eel many 000+\noutcome: x\nroll eel +000 vs {against}")
    journal.given("outcome\ndilemma G --physical --player eel\ncomplicate 2S\naccept: y\nconcede\nsay eel: z")
    journal.given("retire eel --away\nreturn eel\nrename eel --to Many Eel Priests\nretire eel --dead")
    for options in (["--detail=story"], [], ["--detail=full"], ["--format=html"]):
        text = re.sub(r"<.*?>", "", journal.text("recap", *options))
        assert "Eel Priests" in text and not NPC_VERB.findall(text)


def test_the_gms_words_and_the_players_are_told_apart(journal):
    journal.given("dilemma Cross --physical --layers 1 --player wren\ncomplicate 6S: a chain\nplay AC: slips\nplay 2C")
    journal.given("accept: a pane\nplay 4H: Wren is home")
    assert body(journal) == [
        "**Wren's dilemma:** Cross.",
        "A chain. Wren slips. A pane.",
        "> The GM plays 6♠. A♣ draws one card. 2♣ draws two cards. The price of 6♠ is paid.",
        "Wren is home.",
        "> 4♥ solves the last layer, with 1 over. The dilemma is solved.",
    ]
    assert not re.search("[♠♣♥`>]", "".join(story(journal)))


def test_the_opening_spoils_nothing_and_changes_are_told_where_they_happen(journal):
    journal.given("aspect wren Soaked\nrename heron --to Crane\nsay crane: Hm.\npc Una / Late\nrename wren --to Tam")
    journal.given("retire osric --away\nreturn osric: limping\nretire tam --dead: drowned\nsay @Ferry Boy: Oi!")
    opening = journal.text("recap").split("## Session")[0]
    assert re.findall(r"\*\*(.*?)\*\*", opening) == ["Wren Alder", "Osric Pell"] and "Soaked" not in opening
    assert body(journal) == [
        "**Crane:** “Hm.”",
        "> Wren gains *Soaked*. Enter **Heron**, *Sees All*. Heron is now called **Crane**. Enter **Una**, *Late*. "
        "Wren Alder is now called **Tam**.",
        "Osric goes away. Osric is back: limping. Tam dies: drowned.",
        "**Ferry Boy:** “Oi!”",
    ]
    assert "Toll Keeper" not in journal.text("recap")


def test_changing_a_character_before_play_is_part_of_making_them(blank):
    blank.given("new T --gm A\npc Wrn\nrename wrn --to Wren\naspect wren Bold\npc Oops\nretire oops\ntell So.")
    recap = blank.given("npc Gul\nrename gul --to Gull\naspect gull Loud\nsay gull: Aa!").text("recap")
    assert "- **Wren**: *Bold*" in recap and "Enter **Gull**, *Loud*." in recap
    assert not re.search(r"Wrn|Oops|Gul\b|Where things", recap)


def test_where_things_stand(journal):
    assert "Where things stand" not in journal.given("give wren pool").text("recap")
    journal.given("aspect wren Soaked / Cold\naspect wren cold --drop\naspect osric honest --drop\nretire heron --dead")
    journal.given("retire keeper --away\nthread A debt\nthread Done\nresolve done\nitem Key --with wren\nitem Rope")
    journal.given("dilemma Cross --deck 2H\ncomplicate\naccept: a pane\nplay AC\nroll wren 0000 vs 1")
    assert standing(journal) == [
        "Wren has the Key and the aspect *Soaked*.",
        "Osric no longer has *Honest to a Fault*.",
        "Toll Keeper is away.",
        "Heron is dead.",
        "A price was paid: a pane.",
        "Still unsolved, with three layers to go: Cross.",
        "Still open: A debt.",
        "The roll by Wren is still open.",
    ]
    journal.given("play 2H\nsession\nreturn keeper\ngive wren osric key")
    expected = ["Osric has the Key.", "Heron is dead.", "Still open: A debt."]
    assert standing(journal) == standing(journal, "--session", "2") == expected
    assert "Unsolved, and waiting for better tools: Cross." in standing(journal, "--session", "1")


def test_every_unsolved_dilemma_of_the_session_stands(journal):
    journal.given("dilemma One\nconcede\ndilemma Two\nconcede\ndilemma Three\nconcede")
    journal.given("dilemma two --physical --layers 1\ncomplicate 2S\nplay AC\naccept\nplay 8H")
    assert [each for each in standing(journal) if "solved" in each] == ["Left unsolved: One.", "Left unsolved: Three."]


def test_a_long_list_is_given_whole_only_at_the_end(journal):
    journal.given("".join(f"thread Debt {number}x\n" for number in range(20)) + "session\ntell So.\n" * 5)
    assert journal.text("recap").count("Still open: Debt 7x") == 2


@pytest.mark.parametrize(
    ("title", "heading"),
    [
        ("2", ""),
        ("Session 2", ""),
        ("two", ""),
        ("Session 2: thaw", ": Thaw"),
        ("2 Towers", ": 2 Towers"),
        ("3", ": 3"),
    ],
)
def test_a_title_does_not_repeat_the_number(journal, title, heading):
    journal.text("session", "--", title)
    assert f"\n## Session 2{heading}\n" in journal.text("recap")


def test_a_range_has_its_sessions_and_the_cast_as_it_was(journal):
    journal.given("dilemma Cross\nsession\nrename wren --to Tam\ntell Two.\nsession\ncomplicate\nsession\npc Una")
    recap = journal.text("recap", "--session", "2-3")
    assert re.findall(r"## Session (\d)", recap) == ["2", "3"] and "Una" not in recap
    assert "- **Wren Alder** (Jo)" in recap and "**The dilemma, continued:** Cross." in recap
    assert "- **Tam** (Jo)" in journal.text("recap", "--session", "3-4")
    journal.refuses("recap --session 3-5", "invalid", "no session 5")


def test_the_contents_link_as_github_does(journal):
    journal.given("scene Session 2\ntell So.\nsession\ntell So.\nsession हिंदी, ½ & a_b!")
    assert re.findall(r"\(#(.*)\)", journal.text("recap")) == ["session-1", "session-2-1", "session-3-हिंदी---a_b"]


@pytest.mark.parametrize("options", [["--detail=full"], ["--format=html"], ["--gm"]])
def test_preparation_is_told_with_the_next_session(journal, options):
    journal.given(
        "end\npc Una\nplace Mill: it burns\naspect wren Rested\nabout mill: slowly\nnpc Zed\nitem Orb --secret"
    )
    prepared = "Una|Mill|burns|lowly|Zed|Orb"
    assert not re.search(prepared, journal.text("recap", *options))
    journal.given("session\nsay zed: Hm.")
    first, second = (journal.text("recap", "--session", number, *options) for number in "12")
    assert "Rested" in first and not re.search(prepared, first)
    assert all(each in second for each in ("Una", "it burns", "slowly", "Zed"))
    assert ("Orb" in second) == (options == ["--gm"])
    assert journal.text("recap", *options).index("Mill") > journal.text("recap", *options).index("Rested")


@pytest.mark.parametrize("which", ["2", "all"])
@pytest.mark.parametrize("moves", ["invoke wren debt\noutcome", "scene Next", "roll wren 0000 vs 9", "end"])
def test_a_cliffhangers_roll_is_settled_in_the_next_session(journal, which, moves):
    journal.given(f"aspect scene Fog\nroll wren +000 vs heron 0000: leaps\nend --cliffhanger\nsession\n{moves}")
    assert "The roll by Wren against Heron is still open." in standing(journal, "--session", "1")
    recap = journal.text("recap", "--session", which)
    assert recap.count("Enter **Heron**") == (which == "all") and recap.count("Wren beats Heron.") == 1
    assert re.search(r"### The landing, continued\n\nWren beats Heron.*> \*Fog\*", recap, re.DOTALL)


def test_a_secret_enters_the_story_at_its_reveal(journal):
    journal.given(
        "npc Spy / Masked --secret\nabout wren --secret: is a twin\nplace Crypt --secret\nnote hush\ntell So."
    )
    journal.given("reveal spy: a door opens\nreveal 8")
    assert body(journal) == ["So. A door opens. **Wren** is a twin.", "> Enter **Spy**, *Masked*."]
    marked = journal.text("recap", "--gm")
    assert marked.split("\n\n")[1].startswith("> **For the GM only.**") and marked.count("a twin") == 1
    assert "*Secret:* A new place: **Crypt**." in marked and "*GM's note:* Hush." in marked


def test_table_talk_is_only_in_the_full_recap_and_other_dice_are_an_aside(journal):
    journal.given("ooc pizza\ndice 2d6: weather")
    assert story(journal) == ["Weather."] and body(journal)[1].startswith("> Dice, 2d6 (")
    assert "*Out of character:* Pizza." in body(journal, "--detail", "full")


def test_an_inserted_move_is_told_in_its_place(journal):
    journal.given("roll wren 0000 vs 0: a\nscene Two\nend\nsession\ninsert 7 outcome: b\ninsert 9 place Mill")
    assert "Wren — a. B.\n\n> Wren succeeds" in journal.text("recap", "--session", "1")
    assert ["Mill" in journal.text("recap", "--session", number) for number in "12"] == [False, True]


def test_full_detail_accounts_for_every_standing_move(journal):
    journal.given("roll wren vs 1\nnote X\nsay wren: A\noutcome\ntell B\nundo\namend 9: C\ndilemma D\ncomplicate\nend")
    numbers = re.findall(r"\*\*Move (\d+)\.\*\*", journal.text("recap", "--detail", "full"))
    assert list(map(int, numbers)) == [each["move"] for each in journal.json("log")["moves"]]


@pytest.mark.parametrize("name", ["recap.pdf", "recap.DOCX", "recap.odt"])
def test_a_file_is_not_named_for_what_it_is_not(journal, tmp_path, name):
    journal.refuses(f"recap --output {name}", "invalid", "recap.html")
    assert not (tmp_path / name).exists()
    assert journal.json("recap", "--format", "markdown", "--output", name)["output"] == name


@pytest.mark.parametrize("form", ["markdown", "html", "discord"])
def test_one_file_is_not_written_to_a_folder(journal, tmp_path, form):
    (tmp_path / "notes").mkdir()
    journal.refuses(f"recap --format {form} --output notes", "storage", "is a folder")
    journal.refuses(f"recap --format {form} --output not-yet/", "storage", "is a folder")
