"""The recap reads as a story, however hurried the notes were."""

import re

import pytest

NPC_VERB = re.compile(r"Eel Priests\** (?:[a-z]+s|is|has)\b")


def body(journal, *options):
    """The paragraphs of the last scene."""
    recap = journal.text("recap", *options).split("### Where things stand")[0]
    return recap.split("###")[-1].strip().split("\n\n")[1:]


def story(journal, *options):
    return body(journal, "--detail", "story", *options)


def standing(journal, *options):
    return [line[2:] for line in journal.text("recap", *options).split("### Where things stand\n\n")[-1].splitlines()]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("fog on the water", "Fog on the water."),
        ("who's there?", "Who's there?"),
        ("and then…", "And then…"),
        ('he said "no"', 'He said "no".'),
        ("(nobody saw it.)", "(Nobody saw it.)"),
        ("iPhones everywhere", "iPhones everywhere."),
        ("ßo", "ßo."),
        ("¿quién es?", "¿Quién es?"),
        ("туман", "Туман."),
        ("ნისლი", "ნისლი."),
        ("雨が降る", "雨が降る。"),
        ("बारिश होती है", "बारिश होती है।"),
        ("ฝนตก", "ฝนตก"),
        ("he smiles ❤️", "He smiles ❤️"),
    ],
)
def test_a_fragment_gets_a_capital_and_its_scripts_stop(journal, typed, told):
    journal.text("tell", f"--words={typed}")
    assert story(journal) == [told]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("we'll go", "“We'll go.”"),
        ('"we\'ll go"', "“We'll go.”"),
        ("“go!”", "“Go!”"),
        ('"go".', "“Go.”"),
        ("'we'll go'", "“We'll go.”"),
        ('"go on', "“Go on.”"),
        ("«allons»", "«Allons.»"),
        ('"run," she says', '"Run," she says.'),
        ("'tis late", "“'Tis late.”"),
    ],
)
def test_dialogue_has_one_pair_of_quotes(journal, typed, told):
    journal.text("say", "wren", f"--words={typed}")
    assert story(journal) == [f"**Wren Alder:** {told}"]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("picks lock", "Wren Alder — picks lock."),
        ("wren picks lock", "Wren picks lock."),
        ("the lock is Wren's", "The lock is Wren's."),
        ("uses a wrench", "Wren Alder — uses a wrench."),
        ("climbs an alder", "Wren Alder — climbs an alder."),
        ("hides behind Osric", "Wren Alder — hides behind Osric."),
    ],
)
def test_a_passage_says_who_acts(journal, typed, told):
    assert story(journal.given(f"roll wren 0000 vs 0: {typed}\noutcome: opens")) == [
        f"{told} **Wren Alder succeeds.** Opens."
    ]


def test_a_name_that_two_share_does_not_say_who_acts(journal):
    assert story(journal.given("pc Tam Alder\nroll wren 0000 vs 0: calls Alder over"))[-1].startswith("Wren Alder — ")


def test_a_roll_with_its_invokes_compels_and_outcome_is_one_paragraph(journal):
    journal.given("roll wren river +0-0 vs 3: poles\ncompel wren debt: it nags\ninvoke wren honest ++++\noutcome: thru")
    assert body(journal) == [
        "Wren Alder — poles. Wren Alder, compelled by *In Debt to the Toll House* — it nags. "
        "**Wren Alder succeeds.** Thru.",
        "> Wren Alder `+ 0 - 0` rerolled to `+ + + +` (*Honest to a Fault*), +1 *Knows the River*, −2 compelled: "
        "**3** against 3. A fate point from the GM, and one to the pool.",
    ]


def test_passages_stay_in_order_while_several_rolls_are_open(journal):
    journal.given("roll wren 0000 vs 1: a\nroll osric 0000 vs 0: b\ninvoke wren debt: c\noutcome osric: d\ntell e")
    assert story(journal.given("aspect scene Dusk\noutcome wren: f")) == [
        "Wren Alder — a.",
        "Osric Pell — b.",
        "Wren Alder, *In Debt to the Toll House* — c.",
        "**Osric Pell succeeds.** D.",
        "E.",
        "The scene gains *Dusk*.",
        "**Wren Alder succeeds.** F.",
    ]


def test_a_closed_roll_has_one_result_after_all_that_reached_it(journal):
    journal.given("roll wren 0000 vs heron +000: a\nroll osric 0000 vs heron +000: b\ninvoke wren debt: c")
    assert story(journal.given("outcome wren: d\nend"))[1:] == [
        "Wren Alder — a.",
        "Osric Pell — b. **Osric Pell loses to Heron.**",
        "Wren Alder, *In Debt to the Toll House* — c. **Wren Alder prevails over Heron.** D.",
    ]


def test_wordless_rolls_are_gathered(journal):
    journal.given("roll wren 0000 vs 0\n" * 2 + "roll wren 0000 vs 1\noutcome\ntell So.")
    assert story(journal) == ["Wren Alder succeeds twice. Wren Alder fails.", "So."]
    assert [block.count("\n> - ") for block in body(journal)] == [2, 0]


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
        "**Wren Alder's dilemma: Cross**",
        "*The GM's complication:* A chain.",
        "Wren Alder — slips.",
        "Wren Alder, paying the price — a pane.",
        "> Complication 6♠. A♣ drew one card. 2♣ drew two cards. 6♠ accepted.",
        "Wren is home. **The dilemma is solved.**",
        "> 4♥ solved the last layer (3), with 1 over.",
    ]
    assert not re.search("[♠♣♥`>]", "".join(story(journal)))


def test_the_opening_spoils_nothing_and_changes_are_told_where_they_happen(journal):
    journal.given("aspect wren Soaked\nrename heron --to Crane\nsay crane: Hm.\npc Una / Late\nrename wren --to Tam")
    journal.given("retire osric --away\nreturn osric: limping\nretire tam --dead: drowned\nsay @Ferry Boy: Oi!")
    opening = journal.text("recap").split("## Session")[0]
    assert re.findall(r"\*\*(.*?)\*\*", opening) == ["Wren Alder", "Osric Pell"] and "Soaked" not in opening
    assert story(journal) == [
        "Wren Alder gains *Soaked*.",
        "Enter **Heron**: *Sees All*.",
        "A new name for Heron: **Crane**.",
        "**Crane:** “Hm.”",
        "Enter **Una**: *Late*.",
        "Wren Alder is now known as **Tam**.",
        "Osric Pell goes away.",
        "**Osric Pell** is back. Limping.",
        "**Tam dies.** Drowned.",
        "Enter **Ferry Boy**.",
        "**Ferry Boy:** “Oi!”",
    ]
    assert "Toll Keeper" not in journal.text("recap")


def test_changing_a_character_before_play_is_part_of_making_them(blank):
    blank.given("new T --gm A\npc Wrn\nrename wrn --to Wren\naspect wren Bold\npc Oops\nretire oops\ntell So.")
    recap = blank.given("npc Gul\nrename gul --to Gull\naspect gull Loud\nsay gull: Aa!").text("recap")
    assert "- **Wren**: *Bold*" in recap and "Enter **Gull**: *Loud*." in recap
    assert not re.search(r"Wrn|Oops|Gul\b|Where things", recap)


def test_where_things_stand(journal):
    assert "Where things stand" not in journal.given("give wren pool").text("recap")
    journal.given("aspect wren Soaked / Cold\naspect wren cold --drop\naspect osric honest --drop\nretire heron --dead")
    journal.given("retire keeper --away\nthread A debt\nthread Done\nresolve done\nitem Key --with wren\nitem Rope")
    journal.given("dilemma Cross --deck 2H\ncomplicate\naccept: a pane\nplay AC\nroll wren 0000 vs 1")
    assert standing(journal) == [
        "Unfinished: the roll by Wren Alder is still open.",
        "Still unsolved: *Cross*, with three layers to go.",
        "Dead: Heron.",
        "Away: Toll Keeper.",
        "New for Wren Alder: *Soaked*.",
        "No longer true of Osric Pell: *Honest to a Fault*.",
        "A price paid: A pane.",
        "Open thread: A debt.",
        "Held by Wren Alder: Key.",
    ]
    journal.given("play 2H\nsession\nreturn keeper\ngive wren osric key")
    expected = ["Dead: Heron.", "Open thread: A debt.", "Held by Osric Pell: Key."]
    assert standing(journal) == standing(journal, "--session", "2") == expected
    assert "A quest ahead for the Player: better tools for *Cross*." in standing(journal, "--session", "1")


def test_a_long_list_is_given_whole_only_at_the_end(journal):
    journal.given("".join(f"thread Debt {number}x\n" for number in range(20)) + "session\ntell So.\n" * 5)
    assert journal.text("recap").count("Open thread: Debt 7x") == 2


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
    assert "- **Wren Alder** (Jo)" in recap and "The dilemma, continued: Cross" in recap
    assert "- **Tam** (Jo)" in journal.text("recap", "--session", "3-4")
    journal.refuses("recap --session 3-5", "invalid", "no session 5")


def test_the_contents_link_as_github_does(journal):
    journal.given("scene Session 2\nsession\ntell So.\nsession हिंदी, ½ & a_b!")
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
    assert all(each in second for each in ("Una", "It burns", "Slowly", "Zed"))
    assert ("Orb" in second) == (options == ["--gm"])
    assert journal.text("recap", *options).index("Mill") > journal.text("recap", *options).index("Rested")


@pytest.mark.parametrize("which", ["2", "all"])
@pytest.mark.parametrize("moves", ["invoke wren debt\noutcome", "scene Next", "roll wren 0000 vs 9", "end"])
def test_a_cliffhangers_roll_is_settled_in_the_next_session(journal, which, moves):
    journal.given(f"aspect scene Fog\nroll wren +000 vs heron 0000: leaps\nend --cliffhanger\nsession\n{moves}")
    assert "A cliffhanger: the roll by Wren Alder against Heron is still open." in standing(journal, "--session", "1")
    recap = journal.text("recap", "--session", which)
    assert recap.count("Enter **Heron**") == recap.count("prevails over Heron") == 1
    assert re.search(r"The landing, continued\n\n\*Fog\*.*prevails over Heron", recap, re.DOTALL)


def test_a_secret_enters_the_story_at_its_reveal(journal):
    journal.given(
        "npc Spy / Masked --secret\nabout wren --secret: is a twin\nplace Crypt --secret\nnote hush\ntell So."
    )
    journal.given("reveal spy: a door opens\nreveal 8")
    assert story(journal) == [
        "So.",
        "A door opens. Enter **Spy**: *Masked*.",
        "*Revealed:* About **Wren Alder**: Is a twin.",
    ]
    marked = journal.text("recap", "--gm")
    assert marked.split("\n\n")[1].startswith("> **For the GM only.**") and marked.count("a twin") == 1
    assert "*Secret:* A new place: **Crypt**." in marked and "*GM's note:* Hush." in marked


def test_table_talk_is_only_in_the_full_recap_and_other_dice_are_an_aside(journal):
    journal.given("ooc pizza\ndice 2d6: weather")
    assert story(journal) == ["Weather."] and body(journal)[1].startswith("> Dice, 2d6 (")
    assert "*Out of character:* Pizza." in body(journal, "--detail", "full")


def test_an_inserted_move_is_told_in_its_place(journal):
    journal.given("roll wren 0000 vs 0: a\nscene Two\nend\nsession\ninsert 7 outcome: b\ninsert 9 place Mill")
    assert "Wren Alder — a. **Wren Alder succeeds.** B.\n" in journal.text("recap", "--session", "1")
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
