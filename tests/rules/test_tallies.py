"""Clocks and counters."""

import pytest

from tests.history.test_merge import copy_of, lines_from, merge


def clocks(journal, *options):
    return {each["name"]: (each["value"], each["size"]) for each in journal.json("table", *options)["clocks"]}


def counters(journal, name="Wren Alder"):
    table = journal.table
    owner = next((each for each in table["characters"] if each["name"] == name), table)
    return {each["name"]: (each["value"], each["max"]) for each in owner["counters"]}


@pytest.mark.parametrize(
    ("ticks", "value", "said"),
    [("", 3, "3/6"), ("2", 4, "+2"), ("+ 2", 4, "+2"), ("−1", 1, "1/6"), ("9", 6, "is full"), ("-9", 0, "is empty")],
)
def test_a_clock_moves_and_stops_at_either_end(journal, ticks, value, said):
    assert said in journal.given("clock The Tide 2/6").say(f"tick tide {ticks}", "Jo")
    assert clocks(journal) == {"The Tide": (value, 6)}


def test_a_clock_is_an_entry_that_stays_until_it_is_resolved(journal):
    journal.given("clock Floor 3 4: Creaks.\ntick floor 3\nabout floor: Wet.\nrename floor --to Attic\nsession")
    (entry,) = journal.json("who", "attic")["entries"]
    assert (entry["kind"], entry["status"], entry["facts"]) == ("clock", "open", ["Creaks.", "Wet."])
    assert clocks(journal) == {"Attic": (1, 4)} and "●○○○ 1/4" in journal.text("table")
    assert clocks(journal.given("resolve attic")) == {}
    journal.refuses("tick attic", "illegal", "already resolved")


@pytest.mark.parametrize(
    ("line", "kind", "reason"),
    [
        ("clock Doom", "invalid", "size is missing"),
        ("clock 6", "invalid", "name is missing"),
        ("clock Doom 0", "invalid", "from 1 to 100"),
        ("clock Doom 101", "invalid", "from 1 to 100"),
        ("clock Doom 7/6", "invalid", "from 0 to 6"),
        ("tick tide 0", "illegal", "change nothing"),
        ("tick wren", "invalid", "No clock matches"),
        ("tick tide --secret", "illegal", "not secret"),
        ("count wren arrows -1", "illegal", "no counter called"),
        ("count wren arrows --drop", "illegal", "no counter called"),
        ("count everyone hp -1", "illegal", "Osric Pell has no counter"),
        ("count wren xp +1", "invalid", "Did you mean hp"),
        ("count wren crown +1", "invalid", "Did you mean crowns"),
        ("count wren crowns", "invalid", "amount is missing"),
        ("count wren 5", "invalid", "name is missing"),
        *((f"count wren {slip}", "ambiguous", "or a slip") for slip in ("hp to 3", "hp +2 +3", "and xp 1", "xp 1 000")),
        ("count wren hp 4/3", "invalid", "from 0 to 3"),
        ("count wren hp +1/3", "invalid", "takes no maximum"),
        ("count wren crowns +1000000000", "invalid", "stays within"),
    ],
)
def test_refusals(journal, line, kind, reason):
    journal.given("clock Tide 4\ncount wren hp 3\ncount wren crowns 1").refuses(line, kind, reason)


def test_a_secret_clock_is_revealed_at_its_value_and_the_words_of_its_ticks_stay_secret(journal):
    journal.given("clock Doom 6 --secret\ntick doom 2 --secret: Hushword\ntick doom --secret")
    assert clocks(journal) == {} and journal.json("table", "--gm")["clocks"][0]["secret"]
    journal.refuses("reveal 8", "illegal", "still secret")
    assert clocks(journal.given("reveal doom")) == {"Doom": (3, 6)}
    assert "Hushword" not in journal.text("log") + journal.text("recap") + journal.text("who", "doom")
    assert [each["reveal"] for each in journal.json("prep")["secrets"]] == ["reveal 8"]
    journal.refuses("strike 9", "illegal", "the table would see")
    journal.refuses("reveal 9", "illegal", "no words")
    assert "Hushword" in journal.say("reveal 8") and clocks(journal) == {"Doom": (3, 6)}


@pytest.mark.parametrize(
    ("lines", "kept"),
    [
        (["crowns +20", "Crowns -25"], {"crowns": (-5, None)}),
        (["hp 3", "xp 1,200", "+2 arrows"], {"hp": (3, None), "xp": (1200, None), "arrows": (2, None)}),
        (["stress 0/3", "stress +5"], {"stress": (3, 3)}),
        (["hp 3 of 10", '"level 1" 4', "level 1 -1"], {"hp": (3, 10), "level 1": (3, None)}),
        (["stress 2 / 3", "stress -5"], {"stress": (0, 3)}),
        (["stress 0/3", "stress 9", "stress 4/5"], {"stress": (4, 5)}),
        (["alder oil flasks 2", "hp 1", "hp --drop"], {"oil flasks": (2, None)}),
    ],
)
def test_a_counter_is_made_changed_set_and_dropped_and_lasts(journal, lines, kept):
    for line in lines:
        journal.say(f"count wren {line}", "Jo")
    assert counters(journal.given("session")) == kept


def test_the_party_and_everyone_yield_to_a_character_of_that_name(journal):
    journal.given("count party rations 4\ncount all xp +2\nnpc Party Boss\ncount party debts 1")
    assert counters(journal, "party") == {"rations": (4, None)}
    assert counters(journal, "Osric Pell") == counters(journal) == {"xp": (2, None)}
    assert counters(journal, "Party Boss") == {"debts": (1, None)}
    assert "{#party}" in lines_from(journal.given("insert 6 npc Party Guest"), 8)[0]


def test_a_player_counts_only_for_their_pc_or_the_party(journal):
    journal.say("count party rations 4", "Jo")
    for line in ("count osric hp 1", "count everyone hp 1", "count heron hp 1"):
        journal.refuses(line, "forbidden", "own PC or the party", seat="Jo")


def test_amending_an_old_change_corrects_every_later_total(journal):
    journal.given("count wren crowns +20\nclock Tide 6\ntick tide 2\nsession\ncount wren crowns -5\ntick tide")
    journal.given("amend 7 count wren crowns +30\namend 9 tick tide 4")
    assert (counters(journal), clocks(journal)) == ({"crowns": (25, None)}, {"Tide": (5, 6)})
    assert "now 25" in journal.text("log") and journal.json("verify")
    journal.refuses("strike 7", "illegal", "Move 11 depends")


def test_both_copies_changes_add_up_in_a_merge(journal):
    other = copy_of(journal.given("count wren target 5"))
    other.given("npc Ghost\nclock Tide 6\ntick tide 2\ncount ghost target 3\ncount wren target +1")
    merge(journal.given("clock Tide 6\ntick tide\ncount wren target +2"), other)
    assert (clocks(journal), counters(journal)) == ({"Tide": (3, 6)}, {"target": (8, None)})
    assert counters(journal, "Ghost") == {"target": (3, None)}


def test_every_view_knows_them(journal):
    journal.given("clock Tide 6\ntick tide 2: It rises.\ncount wren crowns +20\ncount party rations 3\nend")
    assert all(each in journal.text("previously") for each in ("Tide is at 2 of 6", "20 crowns", "3 rations"))
    assert all(each in journal.text("recap") for each in ("**Tide**: ●●○○○○ 2/6", "crowns 20", "rations 3"))
    assert "crowns 20" in journal.text("who", "wren") and "rations 3" in journal.text("replay")
    assert [each["move"] for each in journal.json("search", "tide")["moves"]] == [7, 8]
    assert "2/6" in journal.text("recap", "--format", "html") and "crowns" not in journal.text("ledger")


def test_a_merge_that_would_set_a_counter_changed_here_is_refused(journal):
    other = copy_of(journal).given("count wren hp 5/5\ncount wren hp -1\nalias wren Ren")
    journal.given("> Ours\ncount wren hp 5/5\ncount wren hp -2\nalias wren Ren")
    journal.refuses(f"merge {other.path}", "illegal", "wipe out", "--skip 7")
    merge(journal, other, "--skip", "7")
    assert counters(journal) == {"hp": (2, 5)} and journal.json("who", "ren")["entries"][0]["aliases"] == ["Ren"]


def test_a_secret_tick_that_arrives_after_the_reveal_is_marked_as_lapsed(journal):
    other = copy_of(journal.given("clock Doom 6 --secret")).given("tick doom 2 --secret: Late.")
    merge(journal.given("reveal doom"), other)
    assert journal.json("table", "--gm")["lapsed"] == [9] and clocks(journal) == {"Doom": (0, 6)}


def test_a_revealed_clock_can_be_resized_but_not_secretly_moved(journal):
    journal.given("clock Doom 4 --secret\ntick doom --secret\nreveal doom\namend 7 clock Doom 6")
    assert clocks(journal) == {"Doom": (1, 6)}
    journal.refuses("amend 8 tick doom 2", "illegal", "use `tick CLOCK N`")


def test_a_tick_finds_its_clock_and_never_loses_its_number(journal):
    journal.given("clock Doom 9 --secret\nclock Doom 6\ntick doom --secret\ntick 3 doom\ncount the party food 3")
    assert [each["value"] for each in journal.json("table", "--gm")["clocks"]] == [1, 3]
    assert all("fix" not in journal.type(f"tick doom {number}")["error"] for number in ("3/6", "1000"))


def test_whoever_sees_secrets_cannot_count_a_secret_counter_in_the_open(journal):
    journal.say("count party doom 3 --secret")
    assert "counter is secret" in journal.type("count party doom +1", "gm")["error"]["message"]
    assert "error" not in journal.type("count party doom +1 --secret", "gm")
