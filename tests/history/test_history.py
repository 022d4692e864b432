"""Undo, redo, restore, amend and strike."""

import pytest

from projections.topics.cards import game_of
from tests.support.harness import CAST


def moves(journal, *options):
    return {each["move"]: each for each in journal.json("log", "--session", "all", *options)["moves"]}


def test_undo_says_what_it_took_back_and_redo_brings_back_the_same_dice(journal):
    before, after = journal.table, journal.given("roll wren vs 1: She tries.\ninvoke wren debt --reroll").table
    undone = journal.type("undo 2")
    assert (undone["move"], journal.table) == (6, before) and "She tries." in undone["text"]
    assert undone["next"] == ["redo 2"]
    assert (journal.type("redo 2")["move"], journal.table) == (8, after)


def test_too_many_steps_change_nothing_and_move_one_stays(journal):
    journal.refuses("undo 6", "illegal", "Only 5")
    journal.refuses("redo", "illegal", "nothing to redo")
    journal.given("undo 5").refuses("undo", "illegal", "nothing to undo")
    journal.refuses("redo 6", "illegal", "Only 5")


@pytest.mark.parametrize("move", ["tell Another way.", "restore 3"])
def test_a_new_move_or_a_restore_leaves_nothing_to_redo(journal, move):
    journal.given(f"undo\n{move}").refuses("redo", "illegal", "nothing to redo")


def test_numbers_are_never_reused(journal):
    assert journal.given("undo 2").type("tell So.")["move"] == 7


def test_undo_reopens_a_session_with_its_points(journal):
    before = journal.given("give wren pool").table
    assert journal.given("end\nsession\nundo 2").table == before


def test_an_undone_draw_gives_the_same_cards_with_a_warning(journal):
    hand = journal.given("dilemma Cross --deck 5C\ncomplicate\nplay AC\nplay 5C").game["hand"]
    assert "were seen" in journal.say("undo")
    assert journal.given("play 5C").game["hand"] == hand


def test_restore_returns_an_abandoned_line_whole(journal):
    first = journal.given("roll wren vs 1\ninvoke wren debt\noutcome\ntell A.\ngive gm osric").table
    recap = journal.text("recap")
    journal.given("undo 5\ntell Another line.")
    assert [move for move, each in moves(journal, "--undone").items() if not each["standing"]] == [7, 8, 9, 10, 11]
    assert journal.json("table", "--at", "11") == first
    assert "restore 12" in journal.say("restore 11")
    assert (journal.table, journal.text("recap")) == (first, recap)
    assert journal.type("undo")["move"] == 10


@pytest.mark.parametrize(
    ("command", "reason"),
    [(command, "There is no move 7") for command in ("restore 7", "amend 7: X", "strike 7", "table --at 7")]
    + [("export --until 7 --output x", "There is no move 7"), ("restore 0", "number must be from 1")],
)
def test_a_move_that_was_never_made(journal, command, reason):
    journal.refuses(command, "invalid", reason)


def test_amended_words_show_in_no_standing_view(journal):
    journal.given("roll wren vs 1: Wrongword.\noutcome\namend 7: Oddword.\namend 7: Rightword.")
    for view in ("log", "replay", "recap --detail full", "recap --format html", "search word"):
        shown = journal.text(*view.split())
        assert "Rightword" in shown and "Wrongword" not in shown and "Oddword" not in shown, view
    assert "Wrongword" in journal.text("log", "--undone")
    assert "Wrongword" in journal.given("undo 2").text("log")


def test_titles_are_amended_and_table_at_looks_behind(journal):
    journal.given("dilemma Old\namend 1: New Title\namend 6: Act 1: Landing\namend 7: New Goal")
    table = journal.table
    assert (table["title"], table["scene"]["title"], table["dilemma"]["goal"]) == (
        "New Title",
        "Act 1: Landing",
        "New Goal",
    )
    assert journal.json("table", "--at", "7")["title"] == "The Glass Ferry"


def test_a_retyped_move_reads_as_if_it_had_been_typed_right(journal):
    later = "invoke wren debt: So.\noutcome: Done.\n" + "tell More.\n" * 60
    journal.given("roll wren ---- vs 3: She tries.\n" + later)
    answer = journal.type("amend 7 roll wren river +0+0 vs 3")
    assert answer["changed"] == [{"move": 7, "before": "−2 against 3, a failure", "after": "5 against 3, a success"}]
    right = journal.beside("right.db").given(CAST + "roll wren river +0+0 vs 3: She tries.\n" + later)
    assert (journal.text("recap"), journal.table | {"move": 0}) == (right.text("recap"), right.table | {"move": 0})


def test_each_side_keeps_its_dice_unless_retyped(journal):
    journal.given("roll wren ++++ vs osric ----")
    for retyped, faces in [("osric vs wren", ["----", "++++"]), ("heron vs wren 0000", ["----", "0000"])]:
        assert [side["faces"] for side in journal.given(f"amend 7 roll {retyped}").table["roll"]["sides"]] == faces


def test_a_retyped_session_or_game_keeps_its_title_date_and_shuffles(journal):
    journal.given("session Two --date 2020-01-02\ndilemma Cross")
    deck = game_of(journal.whole_table).deck
    journal.given("amend 7 session --points 5\namend 8 dilemma --rising")
    table = journal.table
    assert (table["session"]["title"], table["session"]["date"], journal.points["Wren"]) == ("Two", "2020-01-02", 5)
    assert (table["dilemma"]["goal"], game_of(journal.whole_table).deck) == ("Cross", deck)


def test_mending_a_characters_spelling_mends_later_moves(journal):
    journal.given("roll wren river debt vs 1\ninvoke wren debt")
    journal.given("amend 2 pc Wrenna / In Debt to the Toll House / Knows the Rivers")
    assert (
        "Wrenna rolls" in moves(journal)[7]["text"] and "+1 Knows the Rivers, +1 In Debt" in moves(journal)[7]["text"]
    )
    journal.refuses("amend 2 pc Wrenna / Knows the Rivers", "illegal", "Move 7 depends")
    journal.refuses("amend 2 pc Wrenna / Knows the Rivers / Bold", "illegal", "Move 7 depends")


def test_a_correction_too_large_to_import_again_is_refused(journal, monkeypatch):
    monkeypatch.setattr("events.limits.LINE_BYTES", 2000)
    journal.given("end\nsession\n" * 5).refuses("amend 1 new --gm Ada --points 4", "invalid", "1 MB")


def test_a_move_is_retyped_as_the_table_stood_then(journal):
    journal.given("roll wren vs 1\nrename wren --to Tam\npc Una")
    journal.refuses("amend 7 roll una vs 1", "invalid", "No character matches “una”")
    assert journal.type("amend 7 roll wren vs 2")["move"] == 10


def test_a_strike_changes_later_resets_and_closes_rolls_anew(journal):
    journal.given("give gm wren 4\nroll wren vs 1\noutcome\nsession\nstrike 7\nstrike 9")
    assert list(moves(journal)) == [1, 2, 3, 4, 5, 6, 8, 10, 11, 12]
    assert moves(journal, "--undone")[7]["status"] == "struck"
    assert (journal.points["Wren"], journal.table["open_rolls"]) == (3, [])


@pytest.mark.parametrize(
    ("script", "correction", "dependent"),
    [
        ("roll wren vs 1\ntell A.\ninvoke wren debt", "strike 7", 9),
        ("roll wren vs 1\nroll wren vs 2\noutcome", "strike 8", 9),
        ("roll wren vs 1\ninvoke wren debt", "amend 7 roll wren vs osric", 8),
        ("give gm pool\ngive pool wren", "strike 7", 8),
        ("say wren: Hi", "strike 2", 7),
        ("compel wren debt --story", "amend 1 new --points 3", 7),
        ("dilemma X --extra 2 --deck 2C 3C\ncomplicate\nplay 2C\nplay 3C", "strike 9", 10),
    ],
)
def test_a_correction_names_the_first_move_that_depends_on_it(journal, script, correction, dependent):
    journal.given(script).refuses(correction, "illegal", f"Move {dependent} depends")


def test_a_card_of_a_real_deck_is_mended_after_its_problem_was_solved(journal):
    journal.given("dilemma X --physical --extra 3\ncomplicate 5S\nplay 2H\nplay 3H\namend 9 play 2D\ncomplicate 6S")
    journal.refuses("play 2D", "illegal", "discard")
    journal.say("play 2H")


@pytest.mark.parametrize(
    ("command", "kind", "reason"),
    [
        ("strike 1", "illegal", "Move 1 cannot be struck"),
        ("strike 8", "illegal", "Move 8 is itself a correction"),
        ("amend 8: X", "illegal", "Move 8 is itself a correction"),
        ("amend 7: X", "illegal", "Move 7 does not stand"),
        ("amend 1 tell X", "illegal", "Move 1 stays a `new`"),
        ("amend 2: X", "invalid", "has no words or title"),
        ("amend 6 undo", "invalid", "takes a move or a colon"),
        ("amend 6", "invalid", "takes new words or the move retyped"),
    ],
)
def test_what_cannot_be_corrected(journal, command, kind, reason):
    journal.given("tell A.\nstrike 7").refuses(command, kind, reason)
