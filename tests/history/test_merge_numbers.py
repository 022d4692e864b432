"""A merge changes no number unasked, and copies that have merged both ways have the same table."""

from random import Random

import pytest

from tests.history.test_merge import copy_of, merge, story
from tests.history.test_merge_meaning import refused
from tests.support.harness import CAST, scratch

START = "count wren crowns 20\ncount wren hp 8/10\nclock Tide 4/6\nclock Doom 4/6 --secret"


def crowns(journal):
    return journal.table["characters"][0]["counters"][0]["value"]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("count wren crowns +500", "count wren crowns --drop"),
        ("count wren crowns --drop", "count wren crowns +5"),
        ("count wren hp 8/12", "count wren hp 8/9"),
        ("count wren hp +5", "count wren hp -3"),
        ("tick tide 4", "tick tide -1"),
        ("tick doom -1 --secret", "tick doom 4 --secret"),
        ("clock Flood 1/6", "clock Flood 5/6"),
    ],
)
def test_changes_whose_order_matters_are_refused_both_ways(journal, ours, theirs):
    other = copy_of(journal.given(START)).given(theirs)
    refused(journal.given(ours), other, "Move 11 of", "--skip 11")
    refused(other, journal, "Move 11 of", "--skip 11")


def test_changes_in_any_order_are_added_up(journal):
    other = copy_of(journal.given(START)).given("count wren crowns +5\ntick tide -2\ncount wren hp +1")
    merge(journal.given("count wren crowns -7\ntick tide\ncount wren hp -3"), other)
    assert (crowns(journal), journal.table["clocks"][0]["value"]) == (18, 3)


@pytest.mark.parametrize(("option", "total"), [("--skip", 520), ("--take", 570)])
def test_a_change_typed_in_place_of_an_undone_one_must_be_settled(journal, option, total):
    other = copy_of(journal.given(START + "\ncount wren crowns +500")).given("undo\ncount wren crowns +50")
    refused(journal, other, "Move 12 of", "+50", "its move 11", "+500", "--skip 12", "--take 12")
    merge(journal, other, option, "12")
    merge(journal, other.given("count wren crowns +1"))
    assert crowns(journal) == total + 1


def test_a_third_copy_does_not_bring_an_undone_change_to_its_replacement(journal):
    journal.given(START).say("backup early.db"), journal.say("backup late.db")
    early, late = journal.beside("early.db"), journal.beside("late.db")
    merge(early, journal.given("count wren crowns +300"))
    merge(late, journal.given("undo\ncount wren crowns +30"))
    refused(early, late, "a third copy undid", "--take 11")
    refused(late, early, "a third copy undid", "--skip 11")
    merge(late, early, "--skip", "11")
    assert crowns(late) == crowns(journal) == 50


def test_fate_points_given_again_after_an_undo_must_be_settled(journal):
    other = copy_of(journal.given("give gm wren 2")).given("undo\ngive gm wren 1")
    refused(journal, other, "Move 8 of", "its move 7")


def random_line(random):
    who, name, small = random.choice(["wren", "party"]), random.choice(["hp", "gold"]), random.randint(1, 5)
    clock, sign = random.choice(["Tide", "Flood"]), random.choice("+-")
    return random.choice(
        [
            *[f"count {who} {name} {sign}{small}"] * 4,
            f"count {who} {name} {small}",
            f"count {who} {name} {small}/{random.randint(5, 9)}",
            f"count {who} {name} --drop",
            f"clock {clock} {small % 2}/6",
            *[f"tick {clock} {sign}{small}"] * 2,
            f"give gm wren {small}",
            "> Rain.",
        ]
    )


def numbers(journal):
    table = journal.table
    owners = [table, *table["characters"]]
    return journal.points, [
        sorted(map(str, each)) for each in (table["clocks"], *(each["counters"] for each in owners))
    ]


def test_copies_that_have_merged_both_ways_have_equal_tables():
    merged = 0
    for seed in range(80):
        random = Random(seed)
        with scratch() as one:
            two = copy_of(one.given(CAST + START))
            for _ in range(2):
                for copy in (one, two):
                    for _ in range(random.randint(1, 3)):
                        copy.type(random_line(random))
                if seed % 3 == 0:
                    random.choice([one, two]).say("scene Later")
                before = copy_of(one, f"before-{random.random()}.db")
                # The second merge is of the first's result, or of the copy as it was before.
                answers = one.type(f"merge {two.path}"), two.type(f"merge {random.choice([one, before]).path}")
                if any("error" in each for each in answers):
                    break
                assert numbers(one) == numbers(two), seed
                merged += 1
    assert 50 < merged < 150


def test_a_long_merge_into_an_earlier_scene_makes_few_corrections_and_keeps_each_author(journal):
    other = copy_of(journal)
    for number in range(60):
        other.say(f"> W{number}", seat=["Jo", "Sam", None][number % 3])
    assert merge(journal.given("scene Later\n> Ours"), other)["merged"] == 60
    assert journal.sql("SELECT count(*) FROM records WHERE corrects") == [(12,)]
    for copy in (journal, other):
        merge(copy, journal)
        assert story(copy) == [*(f"W{number}" for number in range(60)), "Ours"]
        told = [
            each for each in copy.json("log")["moves"] if each["text"].startswith("W") and each["text"][1].isdigit()
        ]
        assert [each["author"] for each in told] == ["Jo", "Sam", None] * 20
    assert merge(journal, other)["merged"] == merge(other, journal)["merged"] == 0
    assert "Uno" in journal.say("amend last: Uno", seat="Jo")
