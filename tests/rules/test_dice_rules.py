"""Given some moves, when another is typed, then these events follow."""

from collections import Counter
from random import Random

import pytest

from events.types.dice import CURVE, Dice
from events.types.rolls import (
    AspectCompelled,
    AspectInvoked,
    OutcomeTold,
    PointsTransferred,
    RollClosed,
    Roller,
    RollMade,
)
from journal.moves.chance import Chance
from tests.support.harness import OSRIC, WREN


def point(source, target, reason, points=1):
    return PointsTransferred(source=source, target=target, points=points, reason=reason)


def totals(journal):
    return [side["total"] for side in journal.table["roll"]["sides"]]


def test_a_roll_adds_one_for_each_own_aspect_and_any_bonus(journal):
    side = Roller(who=WREN, dice=Dice(faces="+0-+", total=1, typed=True), aspects=("2.1", "2.2"), bonus=2)
    assert journal.when("roll wren river +0-+ debt +2 vs 3: Go.") == [
        RollMade(roll=7, sides=(side,), difficulty=3, words="Go.")
    ]
    assert totals(journal) == [5]
    assert journal.points == {"Wren": 3, "Osric": 3, "pool": 0}


def test_an_aspect_named_twice_counts_once(journal):
    assert totals(journal.given("roll wren river 0000 knows vs 0")) == [1]


def test_anothers_aspect_adds_nothing(journal):
    journal.refuses("roll wren customs vs 1", "illegal", "Once a Customs Man", "invoke")


@pytest.mark.parametrize(
    ("roll", "result", "narrators"),
    [
        ("wren ++00 vs 2", "success", ["Wren Alder"]),
        ("wren +000 vs 2", "failure", ["gm"]),
        ("wren ---- vs -4", "success", ["Wren Alder"]),
        ("wren +000 vs osric 0000", "success", ["Wren Alder"]),
        ("wren +000 vs osric 000+", "tie", ["Wren Alder", "Osric Pell"]),
        ("wren 0000 vs heron +000", "failure", ["Heron"]),
    ],
)
def test_who_describes_what_happens(journal, roll, result, narrators):
    made = journal.given(f"roll {roll}").table["roll"]
    assert (made["result"], made["narrators"]) == (result, narrators)


def test_without_a_gm_the_table_describes_a_failure(blank):
    assert blank.given("new T\npc Wren\nroll wren 0000 vs 1").table["roll"]["narrators"] == ["table"]


def test_nobody_rolls_against_themselves(journal):
    journal.refuses("roll wren vs alder", "illegal", "both sides")


def test_several_rolls_stay_open_and_a_new_roll_closes_only_its_characters(journal):
    journal.given("roll wren vs 1\nroll osric vs 1\nroll heron vs 1")
    assert journal.when("roll wren vs heron")[1:] == [RollClosed(roll=7), RollClosed(roll=9)]
    assert [roll["sides"][0]["name"] for roll in journal.table["open_rolls"]] == ["Osric Pell", "Wren Alder"]


@pytest.mark.parametrize("move", ["scene Next", "session", "end"])
def test_a_scene_or_session_closes_every_roll(journal, move):
    events = journal.given("roll wren vs 1\nroll osric vs 1").when(move)
    assert events[1:3] == [RollClosed(roll=7), RollClosed(roll=8)]
    assert journal.table["open_rolls"] == []


def test_an_outcome_closes_the_latest_open_roll_or_the_named_one(journal):
    journal.given("roll wren vs 1\nroll osric vs keeper\nroll heron vs 1")
    assert journal.when("outcome keeper: So.") == [OutcomeTold(roll=8, words="So.")]
    assert journal.when("outcome") == [OutcomeTold(roll=9)]
    assert journal.when("outcome") == [OutcomeTold(roll=7)]
    journal.refuses("outcome", "illegal", "No roll is open")


@pytest.mark.parametrize(
    ("roll", "invoker", "transfer"),
    [
        ("wren vs 1", "wren", [point(WREN, "pool", "invoke")]),
        ("wren vs osric", "wren", [point(WREN, OSRIC, "invoke")]),
        ("keeper vs wren", "wren", [point(WREN, "gm", "invoke")]),
        ("keeper vs 1", "keeper", [point("gm", "pool", "invoke")]),
        ("wren vs keeper", "keeper", [point("gm", WREN, "invoke")]),
        ("keeper vs heron", "keeper", []),
    ],
)
def test_where_an_invokes_point_goes(journal, roll, invoker, transfer):
    assert journal.given(f"roll {roll}").when(f"invoke {invoker} honest")[1:] == transfer


def test_an_invoke_adds_two(journal):
    events = journal.given("roll wren 0000 vs 1").when("invoke wren debt")
    assert events[0] == AspectInvoked(roll=7, who=WREN, aspect="2.2", bonus=2)
    assert totals(journal) == [2]


@pytest.mark.parametrize("invokes", [("debt", "debt ---+"), ("debt ---+", "debt")])
def test_a_reroll_keeps_every_modifier_and_stands_even_if_worse(journal, invokes):
    journal.given("roll wren river +1 ++00 vs 9\n" + "\n".join(f"invoke wren {each}" for each in invokes))
    assert totals(journal) == [2]
    assert all(faces in journal.text("log") for faces in ("+ + 0 0", "- - - +"))


def test_invokes_repeat_while_points_last(journal):
    journal.given("roll wren vs 9" + "\ninvoke wren debt --reroll" * 3)
    journal.refuses("invoke wren debt", "illegal", "no fate points")


def test_both_sides_invoke_in_turn(journal):
    journal.given("roll wren 0000 vs osric +000")
    for invoker, narrator in [("wren", "Wren Alder"), ("osric", "Osric Pell"), ("wren", "Wren Alder")]:
        assert journal.given(f"invoke {invoker} river").table["roll"]["narrators"] == [narrator]


def test_a_bystander_cannot_invoke_and_nobody_can_after_the_outcome(journal):
    journal.given("roll wren vs 1").refuses("invoke osric honest", "illegal", "not in an open roll")
    journal.given("outcome").refuses("invoke wren debt", "illegal", "not in an open roll")


def test_a_scene_aspect_can_be_added_in_mid_roll_and_goes_with_the_scene(journal):
    assert totals(journal.given("roll wren 0000 vs 1\naspect scene Thick Fog\ninvoke wren fog")) == [2]
    journal.given("scene Later\nroll wren vs 1").refuses("invoke wren fog", "invalid", "No aspect in play")


def test_an_accepted_compel_pays_a_point_and_costs_two(journal):
    assert journal.given("roll keeper 0000 vs wren 0000").when("compel wren debt") == [
        AspectCompelled(roll=7, who=WREN, aspect="2.2", penalty=2),
        point("gm", WREN, "compel"),
    ]
    assert totals(journal) == [0, -2]


def test_a_refused_compel_is_logged_and_costs_nothing(journal):
    events = journal.given("roll wren 0000 vs 1").when("compel wren debt --refused")
    assert events == [AspectCompelled(roll=7, who=WREN, aspect="2.2", accepted=False)]
    assert totals(journal) == [0]


def test_a_compel_of_the_story_needs_no_roll_and_changes_no_total(journal):
    journal.refuses("compel wren debt", "illegal", "--story")
    events = journal.given("roll wren 0000 vs 1").when("compel wren debt --story")
    assert events == [AspectCompelled(roll=None, who=WREN, aspect="2.2"), point("gm", WREN, "compel")]
    assert totals(journal) == [0]


def test_a_compel_needs_a_pc(journal):
    journal.given("roll heron vs 1").refuses("compel heron sees", "illegal", "only a PC can be compelled")


def test_points_are_given_between_pcs_the_pool_and_the_gm(journal):
    assert journal.when("give wren alder osric pell 2")[1:] == [point(WREN, OSRIC, "give", 2)]
    journal.given("give gm pool 1000\ngive pool wren 4\ngive osric gm")
    assert journal.points == {"Wren": 5, "Osric": 4, "pool": 996}


@pytest.mark.parametrize(
    ("give", "kind", "reason"),
    [
        ("wren osric 4", "illegal", "Wren Alder has 3 fate points"),
        ("pool wren", "illegal", "The pool has no fate points"),
        ("wren heron", "illegal", "Heron is an NPC"),
        ("wren wren", "illegal", "would stay where they are"),
        *((f"gm wren {points}", "invalid", "points must be from 1 to 1,000") for points in (0, -1, 1001)),
        ("gm wren two", "invalid", "points must be a whole number"),
    ],
)
def test_a_give_that_cannot_be(journal, give, kind, reason):
    journal.refuses(f"give {give}", kind, reason)


def test_there_is_no_gms_store_without_a_gm(blank):
    blank.given("new T\npc Wren").refuses("give gm wren", "illegal", "no GM")


@pytest.mark.parametrize("move", ["invoke wren debt", "compel wren debt", "give gm wren"])
def test_an_allowance_of_zero_means_no_fate_points(journal, move):
    journal.given("session --points 0\nroll wren vs 1").refuses(move, "illegal", "without fate points")


def test_typed_dice_are_never_invented(journal):
    journal.given("session --dice typed\ntell So.\nsession")
    journal.refuses("roll wren vs 1", "illegal", "types its dice", "4dF")
    journal.refuses("roll wren 0000 vs osric", "illegal", "Osric Pell's")
    assert journal.when("roll wren 4dF vs 1")[0].sides[0].dice.typed is False
    journal.refuses("invoke wren debt --reroll", "illegal", "types its dice", "4dF")
    assert journal.when("invoke wren debt 4dF")[0].dice.typed is False


def test_rolled_dice_follow_the_curve():
    chance = Chance(Random(1))
    seen = Counter(chance.dice().total for _ in range(16_200))
    assert list(CURVE.values()) == [1, 4, 10, 16, 19, 16, 10, 4, 1]
    # Chi-squared with 8 degrees of freedom is over 26.1 once in a thousand.
    assert sum((seen[total] - 200 * ways) ** 2 / (200 * ways) for total, ways in CURVE.items()) < 26.1
