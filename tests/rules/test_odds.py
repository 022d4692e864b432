from fractions import Fraction
from itertools import product

import pytest

from journal.moves.cards.odds import odds_before_deal


@pytest.mark.parametrize(
    ("options", "percent"),
    [("", 27.58), ("--rising", 27.53), ("--layers 2", 29.85), ("--layers 1", 82.59), ("--extra 1", 51.38)]
    + [("--extra 2", 88.13)],
)
def test_the_chance_of_a_win_before_the_deal(journal, options, percent):
    odds = journal.json("odds", "cards", *options.split())
    assert (round(odds["chance"] * 100, 2), odds["exact"]) == (percent, True)


def test_the_default_chance_as_a_fraction():
    assert odds_before_deal(3, 0, rising=False).chance == Fraction(25309, 91770)


def test_a_stacked_deck_counts_as_shuffled(journal):
    assert journal.given("dilemma Cross --deck 8C").json("odds", "cards")["chance"] == 25309 / 91770


@pytest.mark.parametrize(
    ("hand", "chance"), [("AH AD 3H", 1), ("5H 4H 3H", 1), ("8H 8D 2H", 0), ("AH 8H 2H", 0)], ids=str
)
def test_a_position_with_no_draws_left_is_won_or_lost(journal, hand, chance):
    journal.given(f"dilemma Cross --extra 2 --deck {hand}\ncomplicate\nplay AC")
    assert journal.json("odds", "cards") | {"text": ""} == {"chance": chance, "tie": 0, "exact": True, "text": ""}


def test_one_draw_left(journal):
    # With 5H and 4H in hand, only a red 2 loses: a red Ace flips a layer, and a black card draws enough.
    assert journal.given("dilemma Cross --extra 2 --deck 5H 4H").json("odds", "cards")["chance"] == 19 / 21


def test_it_says_when_a_reshuffle_could_matter(journal):
    reds = "8H 8D 7H 7D 6H 6D 5H 5D 4H 4D 3H 3D 2H 2D AH AD"
    journal.given(f"dilemma Cross --deck 8C 7C 6C 2C 3C {reds}\ncomplicate\nplay AC\nplay 8C\nplay 7C\nplay 6C")
    odds = journal.given(f"play {reds}").json("odds", "cards")
    assert (odds["chance"], odds["exact"]) == (0, False) and "lower bound" in odds["text"]


@pytest.mark.parametrize("option", ["--physical", "--accept-ends-turn"])
def test_it_says_when_it_cannot_know(journal, option):
    odds = journal.given(f"dilemma Cross {option}").json("odds", "cards")
    assert (odds["chance"], odds["exact"]) == (None, False)


def test_the_chances_of_a_roll_match_counting_every_throw(journal):
    throws = [sum(faces) for faces in product((-1, 0, 1), repeat=4)]
    assert journal.json("odds", "wren", "river", "+1", "vs", "3")["chance"] == sum(x + 2 >= 3 for x in throws) / 81
    opposed = journal.json("odds", "wren", "river", "vs", "heron")
    assert opposed["chance"] == sum(x + 1 > y for x in throws for y in throws) / 81**2
    assert opposed["tie"] == sum(x + 1 == y for x in throws for y in throws) / 81**2
    assert journal.json("odds", "wren", "vs", "heron", "++00")["chance"] == 5 / 81
