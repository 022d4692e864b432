"""To anyone who does not see secrets, the journal behaves exactly as if each secret move were a note."""

import pytest

from tests.support.harness import masked

SPY = "npc Hush Spy / Hush Knife --secret"


def cast(journal, *options):
    return {each["name"]: each for each in journal.json("table", *options)["characters"]}


def entries(journal, *options):
    return {each["name"]: each for each in journal.json("who", *options)["entries"]}


def test_a_secret_shows_only_to_the_gm_and_is_marked(journal):
    assert journal.type(SPY)["text"] == "The GM makes a note."
    journal.given("aspect wren Hush Curse --secret\naspect scene Hush Trap --secret")
    assert "Hush" not in journal.text("table") + journal.text("log")
    seen = journal.json("table", "--gm")
    assert [each["secret"] for each in seen["characters"]] == [False] * 4 + [True]
    assert (seen["characters"][0]["secret_aspects"], seen["scene"]["secret_aspects"]) == (["Hush Curse"], ["Hush Trap"])
    assert (journal.text("table", "--gm").count("secret"), journal.text("log", "--gm").count("Secret:")) == (4, 3)


def test_a_secret_cannot_be_played_and_only_the_gm_is_told_why(journal):
    journal.given(f"{SPY}\naspect wren Hush Curse --secret\nroll osric vs 1")
    for line, reason in [
        ("roll wren vs spy", "No character matches “spy”"),
        ("spy: Boo.", "“spy” is not a command"),
        ("roll wren curse vs 1", "No aspect of Wren Alder matches “curse”"),
        ("invoke osric curse", "No aspect in play matches “curse”"),
        ("about spy: Tall.", "thread or clock matches “spy”"),
    ]:
        assert "reveal" not in journal.refuses(line, "invalid", reason)
        error = journal.type(line, "gm")["error"]
        if line.startswith("about"):
            assert error["fix"] == "about spy --secret: Tall."
        else:
            assert "reveal" in error["hint"] and "fix" not in error


def test_a_reveal_brings_what_it_was_created_with_under_its_latest_name(journal):
    journal.given(f"{SPY}\naspect spy Hush Limp --secret\nabout spy --secret: Hush fact.\npc Hush Spy")
    journal.refuses("reveal 7", "illegal", "Hush Spy is already in the story", "`rename")
    journal.given("rename spy --secret --to Ferryman\nrename ferryman knife --secret --to Long Knife\nretire spy")
    assert "He steps out." in journal.say("reveal ferry: He steps out.")
    assert (cast(journal)["Ferryman"]["aspects"], entries(journal)["Ferryman"]["facts"]) == (["Long Knife"], [])
    assert "Ferryman" not in journal.text("table", "--at", "13")
    assert journal.json("search", "ferryman")["moves"][0]["move"] == 14
    journal.given("reveal ferryman limp\nreveal 9")
    assert cast(journal)["Ferryman"]["aspects"] == ["Long Knife", "Hush Limp"]
    assert entries(journal)["Ferryman"]["facts"] == ["Hush fact."]
    journal.refuses("reveal 7", "illegal", "was revealed by move 14")
    journal.refuses("reveal 9", "illegal", "was revealed by move 16")
    journal.refuses("reveal 6", "illegal", "is no note or secret")


def test_what_belongs_to_a_secret_waits_for_it(journal):
    journal.given(f"{SPY}\naspect spy Limp --secret\nabout spy --secret: Tall.")
    for line in ("reveal spy limp", "reveal 8", "reveal 9"):
        journal.refuses(line, "illegal", "still secret")


def test_a_note_is_revealed_by_its_number(journal):
    journal.given("note The letter is forged.\nreveal 7: She reads it out.")
    assert "The letter is forged." in journal.text("recap") and "The GM makes a note." in journal.text("log")


def test_an_item_is_held_by_nobody_until_its_holder_is_revealed(journal):
    journal.given(f"{SPY}\nitem Key --with spy --secret: Warm.\nreveal key")
    assert (entries(journal)["Key"]["holder"], entries(journal)["Key"]["facts"]) == (None, ["Warm."])
    assert (
        entries(journal, "--gm")["Key"]["holder"] == entries(journal.given("reveal spy"))["Key"]["holder"] == "Hush Spy"
    )
    assert entries(journal.given("undo\ngive scene wren key\nreveal spy"))["Key"]["holder"] == "Wren Alder"


def test_only_a_character_holds_a_revealed_item(journal):
    assert (
        entries(journal.given("item Key --with heron --secret\namend 5 place Heron\nreveal key"))["Key"]["holder"]
        is None
    )


def test_only_what_is_still_secret_is_changed_secretly(journal):
    journal.given(f"{SPY}\nthread Hush Plot --secret\nthread Debt")
    for line in ("rename wren --secret --to X", "retire wren --secret", "resolve debt --secret"):
        journal.refuses(line, "illegal", "That is not secret")
    journal.refuses("aspect wren debt --drop --secret", "illegal", "not secret")
    journal.given("resolve plot --secret\nretire spy --secret")
    assert "Hush Spy" not in cast(journal, "--gm") and entries(journal, "--gm")["Hush Plot"]["status"] == "resolved"


@pytest.mark.parametrize("public", ["strike 5", "retire heron", "aspect heron Hush Limp", "insert 6 retire heron"])
def test_a_secret_blocks_nothing_and_lapses(journal, public):
    journal.given(f"aspect heron Hush Limp --secret\n{public}")
    assert journal.json("table", "--gm")["lapsed"] == [7] and "lapsed" in journal.text("log", "--gm")
    assert "lapsed" not in journal.text("log") + journal.text("--json", "table")
    journal.refuses("reveal 7", "illegal", "lapsed")
    assert journal.json("verify") and journal.text("recap", "--gm", "--detail", "full")


def test_a_scenes_secret_goes_with_the_scene(journal):
    assert journal.given("aspect scene Trap --secret\nscene Next").json("table", "--gm")["lapsed"] == [7]


@pytest.mark.parametrize("back", ["undo", "strike 8", "restore 7"])
def test_taking_a_reveal_back_hides_it_again_and_says_that_it_was_seen(journal, back):
    assert "was seen" in journal.given(f"{SPY}\nreveal spy").type(back)["notices"][0]
    assert "Hush" not in journal.text("table") + journal.text("log", "--undone") + journal.text("recap")


@pytest.mark.parametrize(
    ("line", "is_masked"),
    [('amend --words "the 2 brothers" 7', True), ("insert 6\tnote Hush", True), ("amend 7 Hush", True)]
    + [("insert 6 noet: Hush", True), ("secret npc Hush", True), ("npc Hush secret", True), ("Noted: Hush", True)]
    + [(f"{start} Hush", True) for start in ("amend 7:the", "amend 7,", "amend move 7:", "insert after 5 note")]
    + [(f"{start} Hush", True) for start in ("amend 6:secret:", "note --help", "insert 5: note", "npc Bo: GM only:")]
    + [("insert 7 tell So.", False), ("amend 6: Note well", False), ("secret doors line the hall", False)],
)
def test_which_lines_leave_a_shared_screen(journal, line, is_masked):
    assert bool(masked(line, journal.given("note Old.").path)) == is_masked


def test_correcting_a_revealed_secret_corrects_its_reveal(journal):
    journal.given(f"{SPY}\nnote Forgd.\nreveal spy\n" + "tell So.\n" * 3 + "reveal 8\nroll spy knife vs 1")
    journal.given("amend 7 npc Ferryman / Long Knife\namend 8 tell Forged.")
    log = journal.text("log")
    assert "Ferryman [" in log and "Forged." in log and "Forgd" not in log
    for line in ("strike 7", "strike 8"):
        journal.refuses(line, "illegal", "depends")


@pytest.mark.parametrize(
    "line", ["about wren: --secret A spy.", "place Den: Damp —secret", "about wren: A --secret spy"]
)
def test_secret_among_the_words_is_never_taken_for_a_word(journal, line):
    assert "--secret:" in journal.type(line)["error"]["fix"]


@pytest.mark.parametrize(("line", "kind"), [("reveal zed", "ambiguous"), ("reveal vampyre", "invalid")])
def test_a_refusal_names_secrets_only_to_the_gm(journal, line, kind):
    journal.given("npc Zed Vampire --secret\nnpc Zed Killer --secret")
    assert "Zed Vampire" not in journal.refuses(line, kind, "`prep`")
    journal.refuses(line, kind, "Zed Vampire", seat="gm")
