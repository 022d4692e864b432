"""The recap reads as a story, however hurried the notes were."""

import re

import pytest

from tests.support.recaps import body, standing, story

NPC_VERB = re.compile(r"Eel Priests\** (?:[a-z]+s|is|has)\b")


def test_a_roll_with_its_invokes_compels_and_outcome_is_one_paragraph(journal):
    journal.given("roll wren river +0-0 vs 3: poles across\ncompel wren debt: it nags\naspect scene Fog")
    assert body(journal.given("invoke wren honest ++++\noutcome: thru\nitem Oar --with wren")) == [
        "Wren poles across. It nags. Thru.",
        "> Wren, *Knows the River*: **3** with *Honest to a Fault* under *In Debt to the Toll House* vs 3, success · "
        "Scene: *Fog* · **Oar** → Wren",
    ]
    assert "+ 0 - 0" not in journal.text("recap") and "`+ 0 - 0`" in journal.text("recap", "--detail", "full")


def test_passages_stay_in_order_while_several_rolls_are_open(journal):
    journal.given("roll wren 0000 vs 1: a\nroll osric 0000 vs 0: b\ninvoke wren debt: c\noutcome osric: d\ntell e")
    assert story(journal.given("outcome wren: f")) == ["A.", "B.", "C.", "D.", "E.", "F."]


def test_a_rolls_result_is_under_its_last_words(journal):
    journal.given("roll wren 0000 vs heron +000: leaps\nroll osric 0000 vs heron +000: swings\ninvoke wren debt: c")
    assert body(journal.given("outcome wren: d\nend")) == [
        "Wren leaps.",
        "> Enter **Heron**, *Sees All*",
        "Osric swings, but fails.",
        "> Osric: **0** vs Heron 1, failure",
        "C. D.",
        "> Wren: **2** with *In Debt to the Toll House* vs Heron 1, success",
    ]


def test_wordless_rolls_are_only_asides_and_no_aside_is_endless(journal):
    journal.given("roll wren 0000 vs 0\noutcome\n" * 8 + "tell So.")
    assert story(journal) == ["So."] and [each.count("success") for each in body(journal)] == [6, 0, 2]


def test_neighbouring_narration_runs_together_but_a_whole_paragraph_stays_one(journal):
    long = "The road goes on. " * 20
    journal.given(f"> one\n> two\nwren: hm\n> three\n> {long}\n> four")
    assert story(journal) == ["One. Two.", "**Wren:** “Hm.”", "Three.", long.strip(), "Four."]


def test_a_scene_with_only_bookkeeping_keeps_its_heading_and_an_empty_continuation_has_none(journal):
    recap = journal.given("aspect scene Fog\nscene the mill\n> dark\nend --cliffhanger\nsession\nscene B").text("recap")
    assert "### The landing\n\n> Scene: *Fog*\n\n### The mill\n\nDark.\n" in recap and "continued" not in recap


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
        ("retire heron --dead: goes under", "Heron goes under."),
        ("retire heron --dead: runs it through", "Runs it through."),
    ],
)
def test_a_death_or_departure_is_told_once(journal, line, told):
    assert story(journal.given(line)) == [told]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("item Key --with wren: opens the weir", ["> **Key** → Wren: opens the weir"]),
        ("item Key: black iron\nabout key: Sticky.\nplace Mill", ["> **Key**: black iron; sticky · Place: **Mill**"]),
        ("about osric: owes money", ["> **Osric**: owes money"]),
        ("about osric: osric owes money", ["> Osric owes money"]),
        ("about heron: 60s, limps", ["> Enter **Heron**, *Sees All*: 60s, limps"]),
        ("thread Who did it?\nscene B\nresolve who: the cook did", ["The cook did.", "> Closed: **Who did it?**"]),
        ("> so\ncount wren crowns +2\ncount wren crowns -1", ["So.", "> Wren: crowns +1"]),
        ("> so\ncount wren xp +1\ncount osric xp +1\naspect wren Wet", ["So.", "> Everyone: xp +1 · Wren: *Wet*"]),
        ("pc Una\nscene B\n> so\ncount wren osric xp +1", ["So.", "> Wren, Osric: xp +1"]),
        ("> so\ncount wren xp +1\naspect wren Wet\ncount wren xp -1\naspect wren wet --drop", ["So."]),
        ("item Key --with wren\ngive wren osric key", ["> **Key** → Osric"]),
        ("item Key --with wren\nscene B\ngive wren osric key: with a wink", ["With a wink.", "> **Key** → Osric"]),
        ("item Key --with wren\ngive wren osric key: tosses it over", ["Wren tosses it over.", "> **Key** → Osric"]),
        ("item Key --with wren\ngive wren osric key: lifts it", ["Osric lifts it.", "> **Key** → Osric"]),
        ("clock Tide 3\ntick tide 2: a bell", ["A bell.", "> **Tide** ●●○ 2/3"]),
        ("npc Eel Priests\nretire eel --dead", ["> Eel Priests: dead"]),
        (
            "give wren pool 2\ncompel wren debt --story",
            ["> 2 fate points: Wren → pool · Wren: compel on *In Debt to the Toll House*"],
        ),
    ],
)
def test_words_are_story_and_bookkeeping_is_an_aside(journal, lines, told):
    assert body(journal.given(lines)) == told
    assert story(journal) == [each for each in told if each[0] != ">"]


def test_an_npc_is_introduced_once_whichever_sessions_are_told(journal):
    journal.given("heron: One.\nsession\nheron: Two.\nkeeper: Three.\nsession\nkeeper: Four.")
    entrances = [re.findall(r"Enter \*\*(\w+)", journal.text("recap", "--session", each)) for each in ("all", "2", "3")]
    assert entrances == [["Heron", "Toll"], ["Toll"], []]
    assert "- **Toll Keeper**: *Counts Everything*\n\n## Session 3" in journal.text("recap", "--session", "3")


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
        "> Complication 6♠ · A♣: draw 1 · 2♣: draw 2 · 6♠: price paid",
        "Wren is home. The dilemma is solved.",
        "> 4♥ on the layer: solved",
    ]
    assert not re.search("[♠♣♥`>]", "".join(story(journal)))


def test_the_opening_spoils_nothing_and_changes_are_told_where_they_happen(journal):
    journal.given("aspect wren Soaked\nrename heron --to Crane\nsay crane: Hm.\npc Una / Late\nrename wren --to Tam")
    journal.given("retire osric --away\nreturn osric: limping\nretire tam --dead: drowned\nsay @Ferry Boy: Oi!")
    opening = journal.text("recap").split("## Session")[0]
    assert re.findall(r"\*\*(.*?)\*\*", opening) == ["Wren Alder", "Osric Pell", "Una"] and "Soaked" not in opening
    assert body(journal) == [
        "**Crane:** “Hm.”",
        "> Wren: *Soaked* · Enter **Heron**, *Sees All* · Heron: now **Crane** · Enter **Una**, *Late* · "
        "Wren Alder: now **Tam**",
        "Osric goes away. Osric is back, limping. Tam dies, drowned.",
        "**Ferry Boy:** “Oi!”",
    ]
    assert "Toll Keeper" not in journal.text("recap")


def test_changing_a_character_before_play_is_part_of_making_them(blank):
    blank.given("new T --gm A\npc Wrn\nrename wrn --to Wren\naspect wren Bold\npc Oops\nretire oops\ntell So.")
    recap = blank.given("npc Gul\nrename gul --to Gull\naspect gull Loud\nsay gull: Aa!").text("recap")
    assert "- **Wren**: *Bold*" in recap and "Enter **Gull**, *Loud*\n" in recap
    assert not re.search(r"Wrn|Oops|Gul\b|Where things", recap)


def test_where_things_stand(journal):
    assert "Where things stand" not in journal.given("give wren pool").text("recap")
    journal.given("aspect wren Soaked / Cold\naspect wren cold --drop\naspect osric honest --drop\nretire heron --dead")
    journal.given("retire keeper --away\nthread A debt\nthread Done\nresolve done\nitem Key --with wren\nitem Rope")
    journal.given("dilemma Cross --deck 2H\ncomplicate\naccept: a pane\nplay AC\nroll wren 0000 vs 1")
    assert standing(journal) == [
        "**Wren**: Key · *Soaked*",
        "**Toll Keeper**: away",
        "**Dilemma**: Cross · 3 layers to go",
        "**Open**: A debt",
        "**Still rolling**: Wren",
    ]
    journal.given("play 2H\nsession\ngive wren osric key")
    expected = ["**Osric**: Key", "**Unsolved**: Cross", "**Open**: A debt"]
    assert standing(journal) == standing(journal, "--session", "2") == expected
    assert journal.text("recap").count("Where things stand") == 1


def test_every_unsolved_dilemma_stands(journal):
    journal.given("dilemma One\nconcede\ndilemma Two\nconcede\ndilemma Three\nconcede")
    journal.given("dilemma --again two\nconcede")
    assert standing(journal) == ["**Unsolved**: One · Two · Three"]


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
    assert "**Still rolling**: Wren vs Heron" in standing(journal, "--session", "1")
    recap = journal.text("recap", "--session", which)
    assert recap.count("Enter **Heron**") == (which == "all")
    assert re.search(r"### The landing, continued\n\n> Wren: \*\*\d\*\* .*vs Heron 0, success", recap)


def test_a_secret_enters_the_story_at_its_reveal(journal):
    journal.given(
        "npc Spy / Masked --secret\nabout wren --secret: is a twin\nplace Crypt --secret\nnote hush\ntell So."
    )
    journal.given("reveal spy: a door opens\nreveal 8")
    assert body(journal) == ["So. A door opens.", "> Enter **Spy**, *Masked* · **Wren**: is a twin"]
    marked = journal.text("recap", "--gm")
    assert marked.split("\n\n")[1].startswith("> **For the GM only.**") and marked.count("a twin") == 1
    assert "*Secret:* A new place: **Crypt**." in marked and "*GM's note:* Hush." in marked


def test_table_talk_is_only_in_the_full_recap_and_other_dice_are_an_aside(journal):
    journal.given("ooc pizza\ndice 2d6: weather")
    assert story(journal) == ["Weather."] and body(journal)[1].startswith("> 2d6: **")
    assert "*Out of character:* Pizza." in body(journal, "--detail", "full")


def test_an_inserted_move_is_told_in_its_place(journal):
    journal.given("roll wren 0000 vs 0: a\nscene Two\nend\nsession\ninsert 7 outcome: b\ninsert 9 place Mill")
    assert "A. B.\n\n> Wren: **0** vs 0, success" in journal.text("recap", "--session", "1")
    assert ["Mill" in journal.text("recap", "--session", number) for number in "12"] == [False, True]


def test_full_detail_accounts_for_every_standing_move(journal):
    journal.given("roll wren vs 1\nnote X\nsay wren: A\noutcome\ntell B\nundo\namend 9: C\ndilemma D\ncomplicate\nend")
    numbers = re.findall(r"\*\*Move (\d+)\.\*\*", journal.text("recap", "--detail", "full"))
    assert list(map(int, numbers)) == [each["move"] for each in journal.json("log")["moves"]]


@pytest.mark.parametrize("name", ["recap.DOCX", "recap.odt"])
def test_a_file_is_not_named_for_what_it_is_not(journal, tmp_path, name):
    journal.refuses(f"recap --output {name}", "invalid", "recap.html")
    assert not (tmp_path / name).exists()
    assert journal.json("recap", "--format", "markdown", "--output", name)["output"] == name


@pytest.mark.parametrize("form", ["markdown", "html", "discord"])
def test_one_file_is_not_written_to_a_folder(journal, tmp_path, form):
    (tmp_path / "notes").mkdir()
    journal.refuses(f"recap --format {form} --output notes", "storage", "is a folder")
    journal.refuses(f"recap --format {form} --output not-yet/", "storage", "is a folder")
