"""What happens at a table besides the two games: given some moves, when another is typed, then this follows."""

import pytest

from events.types.rolls import AspectInvoked, OutcomeTold, PointsTransferred
from tests.support.harness import KEEPER, OSRIC, WREN


def point(source, target, reason, points=1):
    return PointsTransferred(source=source, target=target, points=points, reason=reason)


def entry(journal, name):
    return next(each for each in journal.whole_table.entries() if each.name == name)


def test_a_free_invoke_needs_and_pays_no_point(journal):
    events = journal.given("session --points 0\nroll wren 0000 vs 1").when("invoke wren debt --free")
    assert events == [AspectInvoked(roll=8, who=WREN, aspect="2.2", bonus=2, free=True)]


@pytest.mark.parametrize(
    ("dice", "lowest", "highest"),
    [("2d6+1", 3, 13), ("d20", 1, 20), ("4dF", -4, 4), ("1d1 + 2D1 - 1d1 -5", -3, -3), ("100d1000", 100, 10**5)],
)
def test_loose_dice(journal, dice, lowest, highest):
    totals = [journal.type(f"dice {dice}: Well?")["total"] for _ in range(12)]
    assert lowest <= min(totals) <= max(totals) <= highest and (len(set(totals)) > 1) == (lowest < highest)
    assert f"{totals[-1]}".replace("-", "−") in journal.json("log")["moves"][-1]["text"]


@pytest.mark.parametrize(
    ("dice", "reason"),
    [
        ("", "dice are missing"),
        *((dice, "is not a throw of dice") for dice in ("5", "2d", "2d6 3", "2d6+", "2d6*2")),
        *((dice, "number of dice must be from 1 to 100") for dice in ("0d6", "101d6")),
        ("60d6+41d6", "at most 100 dice"),
        *((dice, "number of sides must be from 1 to 1,000") for dice in ("1d1001", "1d0")),
    ],
)
def test_dice_that_cannot_be_thrown(journal, dice, reason):
    journal.refuses(f"dice {dice}", "invalid", reason)


def test_loose_dice_stay_as_they_fell_through_corrections(journal):
    total = journal.given("give gm wren").type("dice 50d1000")["total"]
    journal.given("strike 7\namend 8 dice 50d1000: Again")
    assert f": {total}." in journal.json("log")["moves"][6]["text"]


def test_a_pc_changes_player(journal):
    assert journal.given("player wren Kit Lund").table["characters"][0]["player"] == "Kit Lund"
    assert journal.when("say kit: Hi")[0].who == WREN


def test_someone_returns_with_their_aspects_and_the_points_that_they_left_with(journal):
    journal.given("give gm wren 2\nretire wren --away")
    assert entry(journal, "Wren Alder").status == "away"
    assert journal.when("return wren: Back.")[1:] == [point("session", WREN, "return", 5)]
    assert journal.table["characters"][-1]["aspects"] == ["Knows the River", "In Debt to the Toll House"]
    journal.refuses("return wren", "illegal", "has not left")


def test_in_a_later_session_they_return_with_a_joiners_points(journal):
    journal.given("give wren pool 3\nretire wren --dead\nretire osric\nsession --points 2")
    assert journal.when("return wren")[1:] == [point("session", WREN, "allowance", 2)]
    assert journal.given("end").when("return osric")[1:] == []


def test_a_taken_name_is_changed_before_a_return(journal):
    journal.given("retire heron --away\nnpc Heron").refuses("return heron", "illegal", "already")
    assert journal.given("rename heron --to Young Heron\nreturn heron").table["characters"][-1]["aspects"] == [
        "Sees All"
    ]


def test_a_cliffhanger_keeps_the_scene_and_its_rolls_but_not_the_points(journal):
    journal.given("aspect scene Fog\ngive gm wren\nroll wren 0000 vs 1\nend --cliffhanger")
    journal.refuses("outcome", "illegal", "has ended")
    table = journal.given("session\nsession Renamed").table
    assert (table["scene"], len(table["open_rolls"])) == ({"title": "The landing", "aspects": ["Fog"]}, 1)
    assert (table["session"]["number"], journal.points["Wren"]) == (2, 3)
    assert journal.given("invoke wren fog\noutcome\nsession").table["scene"] is None


def test_sessions_can_start_from_any_number(blank):
    blank.given(
        "new T\npc Wren\nsession --number 0\ntell A.\nsession\ntell B.\nsession --number 14\nsession Titled\ntell C."
    )
    assert [each["session"] for each in blank.json("log", "--session", "all")["moves"]][2:] == [0, 0, 1, 1, 14, 14, 14]
    assert [each["move"] for each in blank.json("log", "--session", "0")["moves"]] == [1, 2, 3, 4]
    assert [each["move"] for each in blank.json("log", "--session", "1-14")["moves"]] == [5, 6, 7, 8, 9]
    blank.refuses("session --number 14", "illegal", "Session 14 came before")
    blank.refuses("log --session 2", "invalid", "no session 2")
    blank.refuses("log --session 14-1", "invalid", "1-14")


def test_a_roll_that_another_closed_is_still_reached_and_stays_closed(journal):
    journal.given("roll wren 0000 vs keeper +000\nroll osric 0000 vs keeper 0000")
    assert journal.when("invoke wren debt")[0].roll == journal.when("compel wren debt")[0].roll == 7
    assert journal.when("invoke keeper counts") == [
        AspectInvoked(roll=8, who=KEEPER, aspect="4.1", bonus=2),
        point("gm", OSRIC, "invoke"),
    ]
    assert len(journal.table["open_rolls"]) == 1
    assert journal.when("outcome wren") == [OutcomeTold(roll=7)]
    journal.refuses("invoke wren debt", "illegal", "not in an open roll")


@pytest.mark.parametrize("then", ["scene Next", "roll wren vs 1\noutcome wren"])
def test_only_the_latest_roll_of_this_scene_is_reached(journal, then):
    journal.given(f"roll wren vs keeper\nroll osric vs keeper\n{then}")
    journal.refuses("outcome wren", "illegal", "Wren Alder is not in an open roll")


def test_alone_at_the_table_npcs_roll_and_speak_but_do_not_invoke(blank):
    blank.given("new T\npc Wren / Bold\nnpc Troll / Big\ntroll: Grr.\nroll wren vs troll big")
    blank.refuses("invoke troll big", "illegal", "without a GM")
    assert blank.when("invoke wren bold")[1:] == [point(2, "pool", "invoke")]


def test_entries_are_made_between_sessions_and_no_two_present_share_a_name(journal):
    journal.given(
        "end\nplace The Weir: Loud.\nitem Brass Key --with wren alder: Warm.\nthread A Debt\nabout weir: Deep."
    )
    for line in ("place the weir", "pc Brass Key", "thread Heron", "rename debt --to The Weir"):
        journal.refuses(line, "illegal", "is already in the story", "`about")
    journal.given("resolve debt\nthread A Debt\nretire weir\nplace The Weir")


def test_an_item_is_handed_on_without_fate_points(journal):
    journal.given("session --points 0\nitem 2 Keys")
    for line, holder in [
        ("scene wren keys", WREN),
        ("wren alder toll keeper 2 keys", KEEPER),
        ("keeper scene key", None),
    ]:
        assert entry(journal.given(f"give {line}"), "2 Keys").holder == holder
    journal.refuses("give wren osric keys", "illegal", "held by nobody")
    journal.refuses("give pool wren keys", "invalid", "hold fate points")


def test_the_dead_keep_their_items_until_they_are_given_on(journal):
    assert entry(journal.given("item Key --with osric\nretire osric --dead"), "Key").holder == OSRIC
    assert entry(journal.given("give osric wren key"), "Key").holder == WREN
    journal.refuses("give wren osric key", "invalid", "No character matches “osric”")


def test_rename_and_retire_look_among_characters_first(journal):
    journal.given("place Toll House\nrename toll --to Old Keeper\nrename toll --to Customs House\nretire toll house")
    assert (journal.table["characters"][2]["name"], entry(journal, "Customs House").status) == ("Old Keeper", "retired")
    journal.given("place Weir").refuses("retire weir --dead", "illegal", "not a character")


def test_a_star_goes_by_default_to_the_latest_words_of_the_story(journal):
    journal.refuses("star", "illegal", "No move has words")
    journal.given("tell So.\nnote Hm.\nooc Pizza\nroll wren vs 1\nabout wren --secret: Spy.")
    assert journal.when("star")[0].starred == 7
    assert journal.when("star 10 --drop")[0].drop
    note, secret = (journal.refuses(f"star {move}", "invalid", "no part of the story") for move in (8, 11))
    assert note.replace("8", "11") == secret
    journal.given("strike 7").refuses("star 7", "illegal", "does not stand")


def test_accents_tell_names_apart_and_an_exact_spelling_wins(journal):
    journal.given("pc Bà\npc Ba\npc Мой Дом\npc Мои Дом\npc Zoë / Má / Ma")
    assert [journal.when(f"say {name}: Hi")[0].who for name in ("bà", "BA", "мой", "мои дом", "zoe")] == [
        7,
        8,
        9,
        10,
        11,
    ]
    assert journal.when("roll zoe má vs 1")[0].sides[0].aspects == ("11.1",)
    journal.refuses("say bá: Hi", "ambiguous", "could be “Bà” or “Ba”")
    journal.refuses("pc BA\u0300", "illegal", "already")
