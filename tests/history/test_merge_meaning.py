"""A merge never changes what a move meant: its place, its result, its secrecy, or that it was declined."""

import pytest

from tests.history.test_merge import copy_of, lines_from, merge, story


def refused(journal, other, *saying):
    return journal.refuses(f"merge {other.path}", "illegal", *saying)


@pytest.mark.parametrize("flipped", [False, True])
def test_a_secret_amended_in_one_copy_and_revealed_in_the_other_is_a_conflict(journal, flipped):
    other = copy_of(journal.given("about heron --secret: Has a nest."))
    copies = [journal.given("amend 7: Robs nests."), other.given("reveal 7")]
    here, there = copies[::-1] if flipped else copies
    assert "Robs" not in refused(here, there, "Move 8 of", "reveal", "--skip 8")
    merge(here, there, "--skip", "8")
    assert "Robs" not in here.text("log") + here.text("recap")


def test_a_public_amend_of_a_revealed_secret_comes(journal):
    other = copy_of(journal.given("npc Ghost / Pale --secret\nreveal ghost"))
    merge(journal, other.given("amend 7 npc Ghost / Grey"))
    assert journal.table["characters"][-1]["aspects"] == ["Grey"]


@pytest.mark.parametrize("flipped", [False, True])
def test_an_outcome_stays_with_the_result_that_it_was_told_of(journal, flipped):
    other = copy_of(journal.given("roll wren +000 vs 3"))
    journal.say("amend 7 roll wren ++++ vs 3" if flipped else "invoke wren river")
    other.say("outcome: She sinks.")
    refused(*((other, journal) if flipped else (journal, other)), "Move 8 of", "another result")


def test_an_outcome_comes_when_the_result_is_the_same_or_it_has_no_words(journal):
    other = copy_of(journal.given("roll wren ---- vs 3\nroll osric +000 vs 3"))
    journal.given("invoke wren river\ninvoke osric customs")
    assert merge(journal, other.given("outcome wren: She sinks.\noutcome osric"))["merged"] == 2


def test_moves_go_into_the_session_and_scene_in_which_they_were_made(journal):
    other = copy_of(journal.given("> One"))
    journal.given("> Ours\nscene The bank\n> Bank\nsession Two\n> Later")
    merge(journal, other.given("give gm wren 2\n> Theirs\nend: Closed."))
    assert lines_from(journal, 7)[:7] == [
        *("tell One", "tell Ours", "give gm Wren Alder 2", "tell Theirs"),
        *("scene The bank", "tell Bank", "end: Closed."),
    ]
    assert (journal.points["Wren"], journal.whole_table.session.open) == (3, True)
    merge(other, journal)
    assert story(other) == ["One", "Theirs", "Ours", "Bank", "Later"]
    assert merge(journal, other)["merged"] == merge(other, journal)["merged"] == 0


def test_both_copies_may_end_the_session_but_not_with_different_words(journal):
    other, third = copy_of(journal), copy_of(journal, "third.db")
    merge(journal.given("> Ours\nend: Dusk."), other.given("> Theirs\nend"))
    assert lines_from(journal, 7) == ["tell Ours", "tell Theirs", "end: Dusk."]
    refused(journal, third.given("end: Dawn."), "Move 7 of", "--skip 7")


def test_a_move_of_a_scene_that_was_skipped_is_refused(journal):
    other = copy_of(journal).given("scene The bank\n> There")
    journal.refuses(f"merge {other.path} --skip 7", "illegal", "Move 8 of", "another scene", "--take 7")


def test_a_skip_is_remembered_until_the_move_is_taken(journal):
    other = copy_of(journal.given("> One")).given("> Junk\n> Good\namend 7: Junk too")
    merge(journal, other, "--skip", "8", "--skip", "10")
    journal.beside("imported.db").text("import", "-", stdin=journal.text("export"))
    for copy in (journal, journal.beside("imported.db")):
        assert "moves 8 and 10" in merge(copy, other)["notices"][0]
        assert story(copy) == ["One", "Good"]
    merge(journal, other.given("> Later"), "--take", "8")
    assert sorted(story(journal)) == ["Good", "Junk", "Later", "One"]


@pytest.mark.parametrize("back", ["undo", "restore 7", "strike 8"])
def test_a_reveal_that_was_taken_back_does_not_come_again(journal, back):
    other = copy_of(journal.given("npc Ghost --secret"))
    merge(journal, other.given("reveal ghost"))
    merge(journal.given(back), other.given("> Later"))
    assert story(journal) == ["Later"] and "Ghost" not in journal.text("table") + journal.text("recap")


@pytest.mark.parametrize("is_shared", [True, False])
def test_a_strike_travels_through_a_third_copy(journal, is_shared):
    third = copy_of(journal.given("> One" * is_shared), "third.db")
    other = copy_of(journal.given("> One" * (not is_shared)))
    merge(third, other.given("strike 7"))
    merge(journal, third)
    assert story(journal) == []


@pytest.mark.parametrize(
    "ours", ["npc Miller / Old / Deaf", "scene The mill\nnpc Miller / Old / Deaf\nroll miller old vs 1"]
)
def test_an_entry_that_both_copies_added_is_one_with_the_aspects_of_both(journal, ours):
    other, third = copy_of(journal), copy_of(journal, "third.db")
    other.given("npc miller / Old / Rich\nmiller: Hello.\nroll miller old rich vs 2\noutcome: Ground.")
    assert "so they are one" in merge(journal.given(ours), other)["notices"][0]
    merge(third, other)
    merge(journal, other.given("aspect miller Tired"))
    merge(third, journal)
    merge(other, journal)
    for copy in (journal, other, third):
        (miller,) = (each for each in copy.table["characters"] if each["name"].lower() == "miller")
        assert sorted(miller["aspects"]) == ["Deaf", "Old", "Rich", "Tired"]
        assert copy.text("log").count("Hello.") == 1
        assert merge(copy, journal)["merged"] == merge(journal, copy)["merged"] == 0


def test_a_newcomer_or_a_place_that_both_copies_added_is_one(journal):
    other = copy_of(journal).given("@Miller: Two.\nplace Mill: Damp.")
    merge(journal.given("@Miller: One.\nplace Mill: Tall."), other)
    assert lines_from(journal, 9) == ["say Miller: Two.", "about {Mill}: Damp."]


@pytest.mark.parametrize("flipped", [False, True])
def test_a_secret_entry_stays_apart_from_a_public_one_of_its_name(journal, flipped):
    copies = [copy_of(journal).given("npc Miller / Poisoner --secret"), journal.given("npc Miller / Old")]
    here, there = copies[::-1] if flipped else copies
    assert "Poisoner" not in str(merge(here, there))
    assert here.table["characters"][-1]["aspects"] == ["Old"] and "Poisoner" in here.text("log", "--gm")


def test_two_players_pcs_of_one_name_are_not_joined(journal):
    other = copy_of(journal).given("pc Kit --player Sam")
    refused(journal.given("pc Kit --player Lee"), other, "Move 7 of", "--skip 7")
