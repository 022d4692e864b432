"""Sheets, skills in rolls, free invokes and turns: what every rule set has."""

import pytest

from tests.support.fate import sheet_of


@pytest.fixture
def rated(journal):
    return journal.given("sheet wren Boating 3 / Notice 1\nstunt wren Deep Lungs +2: Under water.\nsheet heron Fight 2")


@pytest.mark.parametrize(
    "typed",
    [
        "Fight 4 / Athletics 3 / Notice 3",
        "Great (+4) Fight / +3 Athletics, Notice",
        "Fight: Great (+4), Athletics: Good (+3), Notice: Good(+3)",
        "Great (+4): Fight; Good (+3): Athletics and Notice",
        "fight +4, athletics +3, notice +3.",
        "+4 Fight +3 Athletics Notice",
        "Great Fight / Good Athletics, Notice",
        "fight+4 ath 3 NOTICE=3",
        "Fight (+4) / Athletics, Notice [+3]",
        "Fight - 4, Athletics - 3 | Notice to 3",
        "Great (+4) - Fight; Skilled (+3) at: Athletics, Notice",
    ],
)
def test_skills_are_read_as_sheets_print_them(journal, typed):
    journal.given(f"session --rules core\nsheet wren alder {typed}")
    assert sheet_of(journal, "Wren")["skills"] == {"Fight": 4, "Athletics": 3, "Notice": 3}


def test_a_shell_may_quote_the_whole_of_a_printed_sheet(journal):
    journal.text("sheet", "wren", "Fair (+2) at Biting People / Poor (-1) Will")
    assert sheet_of(journal, "Wren")["skills"] == {"Biting People": 2, "Will": -1}


def test_a_word_of_the_ladder_may_be_part_of_a_skill(journal):
    journal.given('sheet wren Great Axe 2 / "Level 9" 1')
    assert sheet_of(journal, "Wren")["skills"] == {"Great Axe": 2, "Level 9": 1}


@pytest.mark.parametrize(
    ("line", "kind", "reason"),
    [
        ("sheet wren Fight", "invalid", "has no rating"),
        ("sheet wren Fight 3 2", "invalid", "has no skill"),
        ("sheet wren Great (+3) Fight", "invalid", "Great is +4"),
        ("sheet wren Fight 3, Athletics, Notice 2", "ambiguous", "the rating before it"),
        ("sheet wren Fight 3 / fight 2", "invalid", "named twice"),
        ("sheet wren Athletcs 3", "invalid", "Did you mean Athletics"),
        ("sheet wren Fight 1 Refresh 2", "ambiguous", "--refresh"),
        ("sheet wren", "invalid", "changes nothing"),
        ("sheet wren fight --drop", "invalid", "No skill of Wren Alder"),
        ("sheet wren --stress 99", "invalid", "from 0 to 20"),
        ("stunt wren Deep Lungs 2", "ambiguous", "could be a bonus"),
        ("stunt wren Fight +2", "illegal", "tell the two apart"),
        ("stunt wren lungs --drop", "invalid", "No stunt of Wren Alder"),
        ("aspect wren Wet --boost --invokes 2", "invalid", "either"),
        ("aspect wren River --invokes 1", "ambiguous", "Knows the River"),
        ("roll wren total=3 +1 vs 2", "invalid", "in it already"),
        ("roll wren total=3 ++00 vs 2", "invalid", "in it already"),
        ("roll wren fight will vs 2", "invalid", "one skill"),
        ("roll wren vs @Iron Will", "ambiguous", "small letters"),
        ("turn --end", "illegal", "no conflict"),
    ],
)
def test_a_doubtful_line_is_refused(journal, line, kind, reason):
    journal.given("session --rules core").refuses(line, kind, reason)


def test_ratings_and_stunts_are_changed_and_dropped(rated):
    rated.given("sheet wren notice 4 / Lore 1\nsheet wren boat --drop\nstunt wren lungs +1")
    wren = sheet_of(rated, "Wren")
    assert list(wren["skills"].items()) == [("Notice", 4), ("Lore", 1)]
    assert wren["stunts"] == [{"name": "Deep Lungs", "bonus": 1, "words": "Under water."}]
    assert sheet_of(rated.given("stunt wren lungs --drop"), "Wren")["stunts"] == []


def test_a_roll_adds_a_skill_its_stunts_and_under_the_light_rules_aspects(rated):
    roll = rated.given("roll wren boating lungs river +0-0 vs heron fight 0000").table["roll"]
    assert [(side["skill"], side["total"]) for side in roll["sides"]] == [("Boating", 6), ("Fight", 2)]
    assert (roll["shifts"], roll["style"]) == (4, True)


def test_anothers_skill_counts_0_and_any_other_word_is_refused(rated):
    (side,) = rated.given("roll wren fight 0000 vs 0").table["roll"]["sides"]
    assert (side["skill"], side["total"]) == ("Fight", 0)
    rated.refuses("roll wren athletics vs 0", "invalid", "athletics")
    rated.refuses("roll osric lungs vs 0", "invalid", "lungs")


def test_an_aspect_wins_only_over_a_skill_that_the_roller_lacks(rated):
    (side,) = rated.given("aspect wren Fights Dirty\nroll wren fight 0000 vs 0").table["roll"]["sides"]
    assert (side["skill"], side["total"]) == (None, 1)
    (side,) = rated.given("sheet wren Fight 3\nroll wren fight 0000 vs 0").table["roll"]["sides"]
    assert (side["skill"], side["total"]) == ("Fight", 3)


def test_a_skill_is_named_for_everyone_for_a_newcomer_and_for_the_odds(rated):
    rolls = rated.given("roll everyone boating vs 2").table["open_rolls"]
    dice = [sum("-0+".index(face) - 1 for face in roll["sides"][0]["faces"]) for roll in rolls]
    assert [roll["sides"][0]["total"] - thrown for roll, thrown in zip(rolls, dice, strict=True)] == [3, 0]
    thug = rated.given("roll wren 0000 vs @Big Thug fight 0000 +2").table["roll"]["sides"][1]
    assert (thug["name"], thug["skill"], thug["total"]) == ("Big Thug", "Fight", 2)
    assert rated.json("odds", "wren", "boating", "lungs", "vs", "5") == rated.json("odds", "wren", "vs", "0")


@pytest.mark.parametrize("typed", ["total=8", "total = 8", "TOTAL=+8", "total 8"])
def test_a_reported_total_has_the_skill_in_it_and_invokes_add(rated, typed):
    (side,) = rated.given(f"roll wren boating lungs {typed} vs 2\ninvoke wren river").table["roll"]["sides"]
    assert (side["skill"], side["faces"], side["total"]) == ("Boating", None, 10)
    assert rated.json("stats")["dice"]["throws"] == 0


def test_a_reported_total_is_rerolled_by_reporting_another(rated):
    rated.given("roll wren boating total=1 vs 2").refuses("invoke wren river --reroll", "illegal", "total=5")
    assert rated.given("invoke wren river total=4").table["roll"]["sides"][0]["total"] == 4


def test_a_roll_keeps_its_rating_until_that_is_corrected(rated):
    rated.given("roll wren boating lungs 0000 vs 2\nsheet wren Boating 4")
    assert rated.table["roll"]["sides"][0]["total"] == 5
    rated.given("amend 7 sheet wren Boating 1\namend 8 stunt wren Iron Lungs +1")
    assert rated.table["roll"]["sides"][0]["total"] == 2
    rated.refuses("strike 8", "illegal", "Move 10", "Iron Lungs")


def test_a_stunts_words_are_corrected_on_the_sheet(rated):
    rated.given("> Rain.\n" * 60 + "amend 8: In a flood.").json("verify")
    assert sheet_of(rated, "Wren")["stunts"][0]["words"] == "In a flood."


def test_the_games_aspects_outlast_sessions_and_can_be_invoked(journal):
    journal.given("aspect game Magic Has a Price\nend\nsession\nroll wren 0000 vs 2\ninvoke wren game price")
    assert journal.table["aspects"] == ["Magic Has a Price"]
    assert journal.given("rename game price --to All Is Paid").table["aspects"] == ["All Is Paid"]
    journal.refuses("aspect game Mine", "forbidden", "the GM", seat="Jo")
    assert journal.given("aspect game paid --drop").table["aspects"] == []


def test_game_yields_to_a_character_with_that_in_their_name(journal):
    assert "{#game}" in journal.given("npc Game Warden").say("aspect game Stern")
    assert journal.given("aspect {#game} Long Winter").table["aspects"] == ["Long Winter"]
    assert sheet_of(journal, "Game")["aspects"] == ["Stern"]


def test_a_situation_aspect_goes_with_the_scene_and_an_older_one_stays(journal):
    journal.given("aspect heron Dazzled --invokes 2\naspect heron sees --invokes 1\naspect scene Smoke --boost")
    assert journal.table["free_invokes"] == [
        {"aspect": "Dazzled", "count": 2, "boost": False},
        {"aspect": "Sees All", "count": 1, "boost": False},
        {"aspect": "Smoke", "count": 1, "boost": True},
    ]
    journal.given("scene Later")
    assert sheet_of(journal, "Heron")["aspects"] == ["Sees All"]
    assert [each["aspect"] for each in journal.table["free_invokes"]] == ["Sees All"]


def test_a_free_invoke_is_spent_and_the_light_rules_need_none(journal):
    journal.given("aspect scene Smoke --invokes 1\nroll wren 0000 vs 9" + "\ninvoke wren smoke --free" * 2)
    table = journal.table
    assert (table["free_invokes"], table["scene"]["aspects"], table["roll"]["shifts"]) == ([], ["Smoke"], -5)


def test_a_boost_is_free_and_goes_when_it_is_used(journal):
    assert "Off Balance" in journal.given("aspect heron Off Balance --boost\nroll wren vs heron").say("i wren balance")
    assert (sheet_of(journal, "Heron")["aspects"], journal.points["Wren"]) == (["Sees All"], 3)


def test_turns_make_exchanges_and_block_nothing(journal):
    assert "Yet to act: Wren Alder and Osric Pell" in journal.say("turn heron")
    journal.given("turn wren\nroll osric vs 1\nturn osric")
    assert journal.table["turn"] == {"name": "Osric Pell", "exchange": 1, "acted": ["Heron", "Wren Alder"]}
    assert journal.given("turn wren").table["turn"] == {"name": "Wren Alder", "exchange": 2, "acted": []}


@pytest.mark.parametrize("ending", ["turn --end", "scene Later", "end", "session"])
def test_a_conflict_ends(journal, ending):
    assert journal.given(f"turn wren\n{ending}").table["turn"] is None


@pytest.mark.parametrize("name", ["Hit Man", "Turn Coat", "Sheet Ghost", "Stunt Double"])
def test_speech_may_begin_with_the_name_of_a_sheets_move(journal, name):
    for line in (f"{name}: Hello.", f"{name.split()[0].lower()}: Hello."):
        assert journal.given(f"npc {name}").say(line).startswith(f"{name}: Hello.")
        journal.given("undo 2")


@pytest.mark.parametrize("line", ["sheet {} Lore 2", "stunt {} Sly +2", "turn {}", "hit {} 1", "concede {}"])
def test_a_player_makes_these_moves_for_their_own_pc(journal, line):
    journal.given("session --rules core")
    for other in ("osric", "heron"):
        journal.refuses(line.format(other), "forbidden", "Jo may not", seat="Jo")
    journal.say(line.format("wren"), "Jo")


def test_a_secret_npcs_sheet_comes_with_the_reveal(journal):
    journal.given("npc Eel --secret\nsheet eel Lurking 3 --secret\nstunt eel Slime +2 --secret: When grabbed.")
    journal.refuses("roll wren lurking vs 2", "invalid", "No aspect of Wren Alder matches")
    assert sheet_of(journal, "Eel", "--gm")["skills"] == {"Lurking": 3}
    eel = sheet_of(journal.given("reveal eel"), "Eel")
    assert (eel["skills"], eel["stunts"]) == ({"Lurking": 3}, [{"name": "Slime", "bonus": 2, "words": "When grabbed."}])
    assert journal.json("prep")["secrets"] == []


def test_a_revealed_sheet_is_corrected_only_in_the_open(journal):
    journal.given("npc Eel --secret\nsheet eel Lurking 3 --secret\nreveal eel\nroll eel lurking 0000 vs 0")
    journal.refuses("amend 8 sheet eel Lurking 5 --secret", "illegal", "the table would see")
    assert journal.given("amend 8 sheet eel Lurking 5").table["roll"]["shifts"] == 5


def test_a_known_npcs_secret_stunt_waits_for_its_own_reveal(journal):
    journal.given("stunt heron Stab +2 --secret").refuses("roll heron stab vs 1", "invalid", "stab")
    assert journal.given("reveal 7\nroll heron stab 0000 vs 0").table["roll"]["shifts"] == 2


@pytest.mark.parametrize(
    ("typed", "stunt"),
    [
        ("Surgeon (+2 to treat wounds)", ("Surgeon", 2, "+2 to treat wounds")),
        ("Shield Wall +2 when defending", ("Shield Wall", 2, "+2 when defending")),
        ("Warmaster. +2 to Fight.", ("Warmaster", 2, "+2 to Fight.")),
        ("Because I Duel, I get +2 to attack", ("Because I Duel", 2, "I get +2 to attack")),
        ("Backstab. Attack with Stealth", ("Backstab", 0, "Attack with Stealth")),
        ("Luck of St. Elmo +1", ("Luck of St. Elmo", 1, "")),
    ],
)
def test_a_stunt_is_read_as_a_sheet_prints_it(journal, typed, stunt):
    assert [tuple(each.values()) for each in sheet_of(journal.given(f"stunt wren {typed}"), "Wren")["stunts"]] == [
        stunt
    ]


def test_a_boost_is_always_a_new_aspect_with_one_use(journal):
    journal.given("aspect wren debt --boost").refuses("aspect wren debt --invokes 2", "illegal", "used only once")
    assert journal.table["free_invokes"] == [{"aspect": "debt", "count": 1, "boost": True}]


def test_a_secret_advantage_waits_for_a_later_scene(journal):
    journal.given("aspect heron Asleep --invokes 2 --secret\nscene Later\nreveal 7")
    assert journal.table["free_invokes"] == [{"aspect": "Asleep", "count": 2, "boost": False}]
