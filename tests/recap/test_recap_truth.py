"""A failed attempt is never told as a deed, a picture stands where it was shown, and a loss is what was lost."""

import base64

import pytest

from tests.support.pictures import drawn, stored


@pytest.mark.parametrize(
    ("script", "told"),
    [
        (
            "roll wren ---- vs 4: picks the lock\noutcome: a guard hears",
            "Wren picks the lock, but fails. A guard hears.",
        ),
        ("roll wren ---- vs 4: picks the lock\noutcome", "Wren picks the lock, but fails."),
        ("roll wren ---- vs 4: Wren leaps. She lands.\noutcome: ouch", "Wren leaps. She lands. Wren fails. Ouch."),
        ("roll wren ---- vs heron ++++: grabs the key\noutcome: no", "Wren grabs the key, but fails. No."),
        (
            "roll wren 0000 vs heron 0000: grabs the key\noutcome: no",
            "Wren grabs the key, but neither has the better of it. No.",
        ),
        ("roll wren ---- vs 4: picks the lock\n> Rain.\noutcome: a guard hears", "Wren picks the lock, but fails."),
        ("roll wren ---- vs 4\ninvoke wren debt: forces the door\noutcome: no", "forces the door, but fails. No."),
        (
            "roll everyone vs 9: They leap the gap.\noutcome everyone: Oh.",
            "They leap the gap. Wren fails. Osric fails.",
        ),
        ("roll wren ---- vs 4: swings at it\noutcome: she misses", "Wren swings at it. She misses."),
        ("roll wren ++++ vs 1: picks the lock\noutcome: it opens", "Wren picks the lock. It opens."),
        ("roll wren 0000 vs 1: picks the lock\ninvoke wren debt\noutcome: it opens", "Wren picks the lock. It opens."),
    ],
)
def test_an_attempt_that_failed_says_so_at_every_detail(journal, script, told):
    journal.given(f"{script}\nend")
    for view in ("previously", "recap --detail story", "recap", "recap --detail full"):
        assert told in journal.text(*view.split()).replace("\n", " ")


def test_an_attempt_that_is_losing_when_the_session_stops_is_still_open(journal):
    journal.given("roll wren ---- vs 4: picks the lock\nend --cliffhanger")
    assert "Wren picks the lock, and it hangs in the balance." in journal.text("recap", "--detail", "story")


def test_each_portrait_stands_in_its_own_session_with_its_own_caption(journal):
    first, second = drawn("a.png"), drawn("b.png", (9, 9, 9))
    journal.given(f"picture {first} --of heron: A stranger\nheron: Hello.\nend\nsession\n> Dawn.")
    journal.given(f"picture {second} --of heron: Her father\nend")
    one, two = (base64.b64encode(each).decode() for each in stored(journal))
    page = journal.text("recap", "--format", "html")
    places = [one, "Hello.", "Dawn.", two]
    assert sorted(places, key=page.index) == places
    early = journal.text("recap", "--format", "html", "--session", "1")
    assert one in early and "A stranger" in early and two not in early and "father" not in early


@pytest.mark.parametrize(
    ("line", "told"), [("hp -2", "Wren: hp −1 (0/10)"), ("hp +20", "Wren: hp +9 (10/10)"), ("hp 4", "Wren: hp 4/10")]
)
@pytest.mark.parametrize("session", ["all", "last"])
def test_a_counter_at_its_end_says_what_changed(journal, line, told, session):
    journal.given(f"count wren hp 1/10\nend\nsession\n> Dawn.\ncount wren {line}")
    assert told in journal.text("recap", "--session", session)


def test_a_roll_that_the_next_session_closes_is_told_once(journal):
    assert journal.given("roll wren 0000 vs 0: leaps\nsession\ntell So.").text("recap").count(" vs 0, success") == 1
