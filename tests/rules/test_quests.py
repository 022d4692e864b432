"""Quests for a lost Dilemma, and retries."""

import pytest


@pytest.fixture
def lost(journal):
    return journal.given(
        "dilemma --player wren --layers 2: Cross before dawn\ncomplicate\naccept: The oar breaks.\nconcede"
    )


def solve_a_quest(journal, goal):
    journal.given(f"dilemma --for cross --layers 1 --extra 2 --deck 8H 7H: {goal}\ncomplicate")
    while (game := journal.game)["status"] == "playing":
        answer = journal.type(f"accept {game['complications'][0]['card']}" if game["complications"] else "play 7H")
        assert "error" not in answer, answer
    return answer


def test_a_loss_offers_the_quest_and_a_solved_quest_the_retry(lost):
    assert lost.given("undo").type("concede")["next"] == ["dilemma --for cross: GOAL", "dilemma --again cross"]
    assert solve_a_quest(lost, "Find a rope")["next"] == ["dilemma --again cross"]


@pytest.mark.parametrize(("solved", "option", "hand"), [(0, "", 1), (2, "", 3), (4, "", 4), (2, "--extra 0", 1)])
def test_each_solved_quest_gives_the_retry_a_card(lost, solved, option, hand):
    for number in range(solved):
        solve_a_quest(lost, f"Find rope {number}")
    game = lost.given(f"dilemma --for cross: Find a friend\nconcede\ndilemma --again before dawn {option}").game
    assert (game["goal"], game["hand_size"], len(game["layers"])) == ("Cross before dawn", hand, 2)


def test_who_lists_them_and_finds_one_by_its_goal(lost):
    solve_a_quest(lost, "Find a rope")
    listed = lost.given("dilemma --again cross").json("who")["dilemmas"]
    assert [(each["goal"], each["status"], each["for"]) for each in listed] == [
        ("Cross before dawn", "playing", None),
        ("Find a rope", "solved", "Cross before dawn"),
    ]
    (found,) = lost.json("who", "dawn")["dilemmas"]
    assert (found["tries"], found["quests"], found["prices"]) == (2, ["Find a rope"], ["The oar breaks."])
    assert "Prices: The oar breaks." in lost.text("who", "dawn")
    assert "quest:** Find a rope.\n\n> For: **Cross before dawn**" in lost.text("recap")


def test_only_a_lost_one_can_be_named(lost):
    solve_a_quest(lost, "Find a rope")
    lost.refuses("dilemma --again rope", "illegal", "is solved")
    lost.refuses("dilemma --for moon: Fly", "invalid", "No lost Dilemma matches")
    lost.refuses("dilemma --again cross: Swim", "invalid", "takes no goal")
    lost.given("dilemma Cross the marsh\nconcede").refuses("dilemma --again cross", "ambiguous", "could be")


def test_a_corrected_goal_carries_and_a_struck_loss_is_refused(lost):
    assert (
        lost.given("dilemma --again cross\namend 7 dilemma --player wren --layers 2: Cross by night").game["goal"]
        == "Cross by night"
    )
    lost.refuses("strike 10", "illegal", "Move 11")


def test_a_dilemma_that_is_too_complex_offers_a_quest(journal):
    assert (
        "dilemma --for swim: GOAL"
        in journal.given("dilemma Swim --deck 8H\ncomplicate\nplay AC").type("play 8H")["next"]
    )
