"""`insert`, retyping with another command, what a correction says, and how far it reaches."""

import json

import pytest

from tests.support.harness import CAST, resealed


def order(journal, *options):
    return [each["move"] for each in journal.json("log", *options)["moves"]]


def test_an_inserted_move_stands_in_its_place_session_and_scene(journal):
    later = "scene Midstream\ntell B.\nsession\ntell C."
    answer = journal.given(f"roll wren 0000 vs 0: A.\n{later}").type("insert 7 outcome: The chain gives.")
    assert (answer["move"], answer["before"], journal.table["move"]) == (12, None, 12)
    assert (order(journal, "--session", "1")[6:], order(journal)) == ([7, 12, 8, 9], [10, 11])
    (hit,) = journal.json("search", "chain")["moves"]
    assert (hit["move"], hit["session"], hit["scene"]) == (12, 1, "The landing")
    right = journal.beside("right.db").given(f"{CAST}roll wren 0000 vs 0: A.\noutcome: The chain gives.\n{later}")
    assert journal.text("recap") == right.text("recap")


def test_undo_and_table_at_go_by_the_order_of_typing(journal):
    journal.given("tell A.\ntell B.\ninsert 7 give gm wren\ntell C.")
    assert [journal.json("table", "--at", at)["characters"][0]["fate_points"] for at in "789"] == [3, 3, 4]
    assert len(journal.text("export", "--until", "8").splitlines()) == 8
    assert "Wren Alder" in journal.say("undo 2") and order(journal)[6:] == [7, 8]
    assert [each["status"] for each in journal.json("log", "--undone")["moves"]][8:] == ["undone", "undone"]
    assert order(journal.given("redo"))[6:] == [7, 9, 8]


def test_an_inserted_move_is_amended_struck_and_inserted_after(journal):
    journal.given(
        "tell A.\ninsert 6 npc Ghoul / Damp\ninsert 8 ghoul: Boo.\ninsert 6 > First.\namend 8 npc Wight / Damp"
    )
    assert order(journal)[5:] == [6, 10, 8, 9, 7, 11] and "Wight: Boo." in journal.text("log")
    journal.refuses("strike 8", "illegal", "Move 9 depends")
    assert order(journal.given("strike 10\ninsert 12 tell Last."))[5:] == [6, 8, 9, 7, 13, 11, 12]
    assert journal.json("verify")["moves"] == 13


def test_an_inserted_star_goes_to_the_words_before_it(journal):
    assert "Move 7 is starred" in journal.given("tell First.\ntell Last.").say("insert 7 star")


def test_an_inserted_session_renumbers_the_later_ones(journal):
    journal.given("tell A.\ntell B.\nsession\ntell C.\ninsert 7 session")
    assert [order(journal, "--session", number) for number in "23"] == [[11, 8], [9, 10]]


@pytest.mark.parametrize(
    ("script", "line", "kind", "cause"),
    [
        ("pc Una", "insert 6 say una: Hi", "invalid", "No character"),
        ("say wren: Hi", "insert 6 retire wren", "illegal", "Move 7 depends"),
        ("roll wren vs 1\ninvoke wren debt", "insert 7 outcome", "illegal", "Move 8 depends"),
        ("tell A.\nundo", "insert 7 tell B.", "illegal", "does not stand"),
        ("", "insert 6: Words", "invalid", "whole move"),
        ("note Hush", "insert 6 reveal 7", "illegal", "before it is made"),
        ("", "insert 6 undo", "invalid", "takes a move"),
        ("", "insert 6 new Again", "illegal", "already begun"),
    ],
)
def test_what_cannot_be_inserted(journal, script, line, kind, cause):
    journal.given(script).refuses(line, kind, cause)


def test_a_retyped_move_may_change_its_command_and_keeps_its_words(journal):
    answer = journal.given("tell Keep low.\nroll osric honest vs 1").type("amend 7 say wren")
    assert (answer["before"], answer["after"]) == ("Keep low.", "Wren Alder: Keep low.")
    assert "Keep low.\n" in answer["text"] and "Wren Alder: Keep low." in answer["text"]
    assert journal.given("amend 3 npc Osric Pell / Honest to a Fault").table["characters"][1]["npc"]
    journal.given("give wren pool").refuses("amend 2 npc Wren Alder", "illegal", "depends")


@pytest.mark.parametrize("secret", ["note Hushword", "about wren --secret: Hushword", "place Den --secret: Hushword"])
def test_secret_words_never_carry_over_into_a_public_move(journal, secret):
    journal.given(secret).refuses("amend 7 tell", "illegal", "make it public")
    journal.say("amend 7 place Lair")
    assert "Hushword" not in journal.text("log", "--undone") + journal.text("recap")


def test_striking_an_invoke_says_that_the_roll_turned_and_what_to_reword(journal):
    answer = journal.given("roll wren 0000 vs 2\ninvoke wren debt\noutcome: Through.\nsession").type("strike 8")
    assert answer["changed"] == [{"move": 7, "before": "2 against 2, a success", "after": "0 against 2, a failure"}]
    assert "amend 9" in answer["notices"][0]
    answer = journal.type("amend 7 roll wren 000+ vs 2")
    assert (len(answer["changed"]), answer["notices"]) == (1, [])
    assert journal.type("insert 7 invoke wren debt")["changed"][0]["after"] == "3 against 2, a success"


def test_undoing_a_correction_that_drew_cards_says_that_they_were_seen(journal):
    journal.given("dilemma X --deck 2C\ncomplicate\ntell So.\ninsert 8 play AC")
    assert "were seen" in journal.type("undo")["notices"][0]
    assert journal.given("amend 9: Thus.").type("undo")["notices"] == []


def test_a_refused_correction_does_not_tell_what_the_gm_held(journal):
    journal.given('dilemma X --gm-deck "2S 3S 4S 5S 6S"\ncomplicate 6S\naccept')
    for form in ("amend 8 complicate {}", "insert 7 complicate {}"):
        held, not_held = form.format("2S"), form.format("7S")
        assert len({journal.refuses(line, "illegal", "Either the GM could not") for line in (held, not_held)}) == 1
        journal.refuses(held, "illegal", "depends on", seat="gm")
        journal.refuses(not_held, "illegal", "The GM cannot play that card", seat="gm")


@pytest.mark.parametrize("line", ["amend 7: New", "strike 8", "insert 7 give wren pool", "amend 6: Title"])
def test_a_correction_reads_nothing_past_where_its_effect_ends(journal, line):
    journal.given("tell A.\ngive gm wren\nsession\n" + "tell So.\n" * 150 + "session\ntell More.")
    journal.tamper("UPDATE records SET events = '' WHERE seq = 80")
    for command in (line, "log", "recap --session last", "tell Again.", "undo 2"):
        assert "error" not in journal.type(command), command
    journal.refuses("amend 2 pc Wrenna", "storage", "Move 80")


def test_import_refuses_a_correction_that_claims_to_end_too_soon(journal):

    *lines, last = journal.given("give gm wren\ntell A.\nsession\ntell B.\nstrike 7").text("export").splitlines(True)
    assert json.loads(last)["events"][0]["settled"] == 10
    lines.append(resealed(last, events=('"settled":10', '"settled":8')))
    assert journal.beside("copy.db").shell("import", "-", stdin="".join(lines)).err.startswith("Line 11:")
