"""Helping, rolling together, both sides of a tie, nicknames, and what the GM keeps in hand."""

from pathlib import Path

import pytest

from tests.history.test_merge import copy_of, merge


def sides(journal):
    return [(side["name"], side["total"], side["helpers"]) for side in journal.table["roll"]["sides"]]


def test_a_helper_adds_one_once_and_may_invoke_with_their_own_points(journal):
    journal.given("roll wren 0000 vs 3\nassist osric").refuses("assist osric wren", "illegal", "already")
    journal.given("assist heron wren\ninvoke osric customs")
    assert sides(journal) == [("Wren Alder", 4, ["Osric Pell", "Heron"])]
    assert journal.points == {"Wren": 3, "Osric": 2, "pool": 1}
    assert "Osric and Heron vs 3" in journal.given("outcome: Over.").text("recap")
    journal.refuses("invoke osric customs", "illegal", "not in an open roll")


def test_a_helper_pays_the_other_side_and_invokes_in_their_own_roll_first(journal):
    journal.given("pc Ann / Bold\nroll wren 0000 vs ann 0000").refuses("assist osric", "ambiguous", "Wren Alder or Ann")
    journal.given("assist osric ann\ninvoke osric customs")
    assert (journal.points["Wren"], sides(journal)[1][1]) == (4, 3)
    journal.given("roll osric 0000 vs 1\ninvoke osric customs")
    assert [roll["sides"][-1]["total"] for roll in journal.table["open_rolls"]] == [3, 2]


@pytest.mark.parametrize(
    ("before", "line", "seat", "kind", "reason"),
    [
        ("", "assist osric", None, "illegal", "not in an open roll"),
        ("roll wren vs 1", "assist wren", None, "illegal", "is in that roll"),
        ("roll heron vs 1", "assist osric", "Jo", "forbidden", "own PC"),
        ("", "roll everyone vs 2", "Jo", "forbidden", "roll for everyone"),
        ("", "roll everyone vs heron", None, "invalid", "against a difficulty"),
        ("session --dice typed", "roll everyone vs 2", None, "illegal", "types its dice"),
        ("", "outcome everyone", None, "illegal", "No roll is open"),
        ("roll everyone vs 2", "outcome everyone", "Jo", "forbidden", "in the roll"),
        ("", "player heron Jo", "Jo", "forbidden", "claims a PC"),
        ("", "alias osric Oz", "Jo", "forbidden", "own PC"),
        ("alias osric Oz", "alias wren oz", None, "illegal", "is called oz"),
        ("alias osric Oz", "npc Oz", None, "illegal", "is called Oz"),
        ("", "alias osric Wren", None, "illegal", "already means Wren Alder"),
        ("", "alias wren pool", None, "invalid", "reserved"),
        ("", "alias heron Spy secret", None, "invalid", "meant to be secret"),
        ("", "dice d6 --secret", "Jo", "forbidden", "--secret"),
        ("", "prep", "Jo", "forbidden", "the GM"),
    ],
)
def test_refusals(journal, before, line, seat, kind, reason):
    journal.given(before).refuses(line, kind, reason, seat=seat)


def test_everyone_rolls_in_one_move_and_each_roll_goes_its_own_way(journal):
    assert journal.type("roll all vs fair: The deck tilts.")["move"] == 7
    rolls = journal.table["open_rolls"]
    assert [(each["sides"][0]["name"], each["difficulty"]) for each in rolls] == [("Wren Alder", 2), ("Osric Pell", 2)]
    journal.say("invoke wren river", "Jo")
    changed = journal.type("amend 7 roll everyone vs 9")["changed"]
    assert [each["move"] for each in changed] == [7, 7]
    totals = [each["sides"][0]["total"] for each in journal.table["open_rolls"]]
    assert totals == [rolls[0]["sides"][0]["total"] + 2, rolls[1]["sides"][0]["total"]]
    assert journal.given("outcome everyone: All slide.").table["open_rolls"] == []
    assert journal.text("recap").count("All slide.") == 1 and journal.json("stats")["dice"]["throws"] == 2


def test_a_group_roll_keeps_its_dice_and_its_pcs_in_a_merge_and_an_edit(journal):
    other = copy_of(journal).given("pc Ann / Bold\nroll everyone vs 1\ninvoke ann bold\noutcome osric: Falls.")
    merge(journal.given("> One\n> Two"), other)
    assert journal.table["open_rolls"] == other.table["open_rolls"]
    edited = journal.text("edit", "--output", "-").replace("everyone vs 1", "everyone vs 2")
    journal.text("edit", "--apply", "-", stdin=edited)
    assert [each["sides"] for each in journal.table["open_rolls"]] == [
        each["sides"] for each in other.table["open_rolls"]
    ]


def test_in_a_tie_each_side_tells_once_and_nothing_can_change_the_result_between(journal):
    journal.given("player osric Sam\nroll wren 0000 vs osric 0000")
    journal.refuses("outcome osric: Mine.", "forbidden", "their own side", seat="Jo")
    journal.say("outcome: He holds.", "Sam")
    journal.refuses("invoke wren river", "illegal", "not in an open roll")
    journal.refuses("outcome osric: Again.", "illegal", "not in an open roll")
    journal.say("outcome: So does she.", "Jo")
    journal.refuses("outcome: More.", "illegal", "No roll is open")
    recap = journal.text("recap")
    assert recap.count(", tie") == 1 and "He holds." in recap and "So does she." in recap


def test_a_nickname_names_mentions_links_and_shortens(journal):
    journal.given("npc Renard\nalias wren alder Ren\n> Ren waits.\nren: Now.\nroll ren 0000 vs 1")
    found = journal.json("who", "ren")
    assert (found["entries"][0]["aliases"], [each["move"] for each in found["moves"]]) == (["Ren"], [2, 8, 9, 10, 11])
    assert "**Ren:** “Now.”" in journal.text("recap")
    assert "**Wren Alder**, called Ren" in journal.given("session").text("recap", "--session", "last")
    journal.say("recap --format obsidian --output vault")
    assert any("/Wren Alder|Ren]] waits." in each.read_text("utf-8") for each in Path("vault").rglob("*.md"))
    assert journal.given("alias wren ren --drop").when("say ren: Hm.")[0].who == 7


def test_an_npc_becomes_a_pc_with_a_joiners_points(journal):
    journal.given("> So.\nplayer heron Lee").say("roll heron vs 1", "Lee")
    assert journal.points["Heron"] == 3 and "Heron: played by Lee" in journal.text("recap")


def test_a_secret_throw_shows_the_same_dice_when_it_is_revealed(journal):
    total = journal.type("dice 9d100 --secret: Hushword", "gm")["total"]
    assert "Hushword" not in journal.text("log") and "total" not in journal.type("dice d6 --secret")
    journal.say("amend 7 dice 9d100")
    assert f": {total}." in journal.say("reveal 7") and "Hushword" in journal.text("recap")
    journal.refuses("reveal 7", "illegal", "was revealed by")


def test_prep_lists_what_can_still_be_revealed_then_clocks_and_threads(journal):
    journal.given("""
        note Told
        reveal 7
        npc Spy --secret
        rename spy --to Duke --secret
        about heron --secret: Lame.
        place Gone --secret
        retire gone --secret
        session
        aspect wren Cursed --secret
        note Later
        clock Doom 4 --secret
        thread The debt
    """)
    prep = journal.json("prep")
    assert [each["move"] for each in prep["secrets"]] == [9, 11, 15, 16, 17] and "Enter Duke" in prep["secrets"][0][
        "text"
    ]
    assert ([each["name"] for each in prep["clocks"]], prep["threads"][0]["name"]) == (["Doom"], "The debt")
    for each in prep["secrets"]:
        journal.say(each["reveal"])
    assert journal.json("prep")["secrets"] == []


@pytest.mark.parametrize("ending", ["end\nnpc Guard\nsession", "session\nnpc Guard"])
def test_the_tables_text_only_counts_npcs_from_earlier_sessions(journal, ending):
    shown = journal.given(f"keeper: Halt.\n{ending}\nheron: Caw.").text("table")
    assert "Guard" in shown and "Heron" in shown and "Toll Keeper" not in shown and "1 more NPC" in shown
    assert len(journal.table["characters"]) == 5 and "Toll Keeper" in journal.text("table", "--at", "7")


def test_the_gms_outcome_in_a_tie_leaves_the_player_theirs(journal):
    journal.given("roll wren 0000 vs heron 0000").say("outcome: It holds.", "gm")
    assert "So does she." in journal.say("outcome: So does she.", "Jo")


def test_a_retyped_group_roll_keeps_its_rollers(journal):
    journal.given("roll everyone vs 1\noutcome everyone\ninsert 4 pc Late\namend 7 roll everyone vs 2")
    assert journal.table["open_rolls"] == []


def test_a_nickname_can_become_the_name(journal):
    assert journal.given("alias wren Ren\nrename wren --to Ren").table["characters"][0]["name"] == "Ren"
