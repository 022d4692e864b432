"""Corrections of secrets, before and after a reveal, and what a seat sees of moves that were taken back."""

import json
from pathlib import Path

import pytest

SPY = "npc Spy / Polite --secret\nreveal spy"
REVEALED = "is a reveal, and the table would see"


def shown(journal, seat, *views):
    """All that those views tell the seat, whether they answer or refuse."""
    views = views or ("log", "table", "who", "recap --detail full")
    return json.dumps([journal.type(view, seat) for view in views]).lower()


def edited(journal, old, new, *options):
    text = journal.text("edit", "--output", "-", *options)
    assert old in text
    Path("edited.txt").write_text(text.replace(old, new), "utf-8")
    return "edit --apply edited.txt"


@pytest.mark.parametrize(
    ("secret", "retyped"),
    [
        ("npc Smugler --secret", "npc Smuggler / Armed"),
        ("npc Smugler --secret", "place Smuggler's Cove"),
        ("aspect heron Smugler --secret", "aspect keeper Smuggler"),
        ("about heron --secret: A smugler.", "about keeper: A smuggler."),
        ("note A smugler.", "thread The smuggler"),
    ],
)
@pytest.mark.parametrize("in_edit", [False, True])
def test_a_retyped_secret_stays_secret(journal, secret, retyped, in_edit):
    journal.given(secret)
    line = edited(journal, "7| (hidden)", f"7| {retyped}") if in_edit else f"amend 7 {retyped}"
    reply = journal.say(line).lower()
    assert "move 7 is still secret" in reply and "smug" not in reply + shown(journal, "Jo")
    assert "smuggler" in shown(journal, "gm", "log --gm")


@pytest.mark.parametrize("secret", ["note A smugler.", "npc Smugler --secret"])
@pytest.mark.parametrize("retyped", ["tell A smuggler.", "heron: A smuggler.", "pc Smuggler", "session Smugglers"])
def test_a_secret_is_not_retyped_as_a_move_that_is_always_public(journal, secret, retyped):
    journal.given(secret)
    for line in (f"amend 7 {retyped}", edited(journal, "7| (hidden)", f"7| {retyped}")):
        journal.refuses(line, "illegal", "would make it public", "`reveal")


@pytest.mark.parametrize(
    ("secret", "public"), [("note A smuggler.", "tell A smuggler."), ("npc Smuggler --secret", "npc Smuggler")]
)
def test_the_gms_edit_can_publish_a_secret_and_says_so(journal, secret, public):
    reply = journal.given(secret).say(edited(journal, f"7| {secret}", f"7| {public}", "--gm"))
    assert "smuggler" in reply.partition("Move 7 was secret, and is now public")[2].lower()
    assert "smuggler" in shown(journal, "Jo")


@pytest.mark.parametrize(
    ("given", "line", "hint"),
    [
        (SPY, "amend 7 npc Spy / Polite / Armed --secret", "`aspect spy Armed --secret`"),
        (SPY, "amend 7 npc The Duke / Polite --secret", "new secret"),
        (SPY, "insert 7 rename spy --to The Duke --secret", "new secret"),
        ("npc Spy / Armed --secret\naspect spy --drop armed --secret\nreveal spy", "strike 8", "Armed --secret"),
        ("npc Duke --secret\nrename duke --to Spy --secret\nreveal spy", "strike 8", "new secret"),
        ("place Cove --secret: Calm.\nreveal cove", "amend 7 place Cove --secret: Mined.", "`about"),
        ("about heron --secret: Old.\nreveal 7", "amend 7 about heron --secret: A spy.", "`about"),
        ("note Rain.\nreveal 7", "amend 7 note Poisoned rain.", "`tell`"),
    ],
)
def test_a_secret_correction_cannot_reach_the_table_through_a_reveal(journal, given, line, hint):
    journal.given(given).refuses(line, "illegal", REVEALED, hint)


def test_nor_can_a_secret_line_in_an_edit(journal):
    journal.given(SPY).refuses(edited(journal, "/ Polite", "/ Polite / Armed", "--gm"), "illegal", REVEALED)


@pytest.mark.parametrize(
    ("given", "line"),
    [
        (SPY, "amend 7 npc Spy / Polite / Armed"),
        ("note Rain.\nreveal 7", "amend 7 tell Armed men."),
        ("about heron --secret: Old.\nreveal 7", "amend 7: Armed."),
    ],
)
def test_a_public_amend_of_a_revealed_secret_shows_what_the_table_reads(journal, given, line):
    assert "Armed" in journal.given(given).say(line).partition("The table now reads")[2]
    assert "armed" in shown(journal, "Jo")


@pytest.mark.parametrize("back", ["undo 2", "restore 7", "strike 9\nstrike 8"])
@pytest.mark.parametrize("view", ["table --at 8", "table --at 9", "log --undone"])
def test_a_reveal_that_was_taken_back_needs_gm_again(journal, back, view):
    journal.given(f"{SPY}\nspy: Evening.\n{back}")
    for seat in (None, "Jo", "screen"):
        assert "spy" not in shown(journal, seat, view)
    assert "spy" in shown(journal, None, f"{view} --gm")


@pytest.mark.parametrize("back", ["undo", "restore 6", "strike 7", "amend 7 note Later.", "amend 7: Rain."])
@pytest.mark.parametrize(
    ("move", "view"), [("tell A smuggler.", "log --undone"), ("scene The smuggler", "table --at 7")]
)
def test_a_seat_cannot_read_what_another_took_back(journal, move, view, back):
    journal.given(f"{move}\n{back}")
    for seat in ("Jo", "screen"):
        assert "smuggler" not in shown(journal, seat, view, "log --undone")
    for seat in (None, "gm"):
        assert "smuggler" in shown(journal, seat, view)


def test_a_seat_sees_whose_move_was_taken_back_and_reads_only_its_own(journal):
    journal.say("wren: I smuggle.", "Jo")
    journal.say("undo", "Jo")
    assert "I smuggle." in journal.text("--as", "Jo", "log", "--undone")
    for seat in ("Sam", "screen"):
        log = journal.text("--as", seat, "log", "--undone")
        assert "smuggle" not in log and "Jo" in log.partition(" 7 ")[2]


def test_a_resolved_thread_that_is_retyped_as_an_npc_comes_out_present(journal):
    journal.given("thread Doom --secret\nresolve doom --secret\namend 7 npc Doom --secret\nreveal 7")
    assert journal.table["characters"][-1]["name"] == "Doom"


def test_a_secret_aspect_that_a_correction_doubles_is_revealed_once(journal):
    journal.given("aspect heron / Aa / Bb --secret\nrename heron Bb --to Cc --secret\namend 7 aspect heron / Cc / Bb")
    assert journal.given("reveal 7").table["characters"][-1]["aspects"] == ["Sees All", "Cc"]
