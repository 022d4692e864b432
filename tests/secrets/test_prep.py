"""Staged scenes, secret counters, and the briefing."""

import pytest

from tests.support.pictures import drawn


@pytest.fixture
def staged(journal):
    """Moves 7 to 10."""
    return journal.given(
        "scene The Old Mill --secret\naspect old mill Dark Water / Rats --secret\n"
        f"about mill --secret: A body lies under the wheel.\npicture {drawn('map.png')} --of mill --secret: The loft."
    )


def waiting(journal, *arguments):
    return [each["move"] for each in journal.json("prep", *arguments)["secrets"]]


def test_nothing_starts_until_the_reveal(staged):
    assert staged.json("table", "--gm")["scene"]["title"] == "The landing"
    assert "Mill" not in str([staged.json(*view.split()) for view in ("table", "who", "log", "recap")])
    staged.refuses("reveal 9", "illegal", "still secret")
    table = staged.given("roll wren vs 1\nreveal mill: The wheel creaks.").table
    assert (table["scene"], table["open_rolls"]) == ({"title": "The Old Mill", "aspects": ["Dark Water", "Rats"]}, [])
    recap = staged.text("recap")
    assert "### The Old Mill\n\nThe wheel creaks." in recap and "body" not in recap and "loft" not in recap


def test_its_facts_and_pictures_wait_under_its_title(staged):
    staged.given("reveal mill\nscene Later")
    assert [(each["move"], each["about"]) for each in staged.json("prep", "mill")["secrets"]] == [
        (9, "The Old Mill"),
        (10, "The Old Mill"),
    ]
    recap = staged.given("reveal 9\nreveal 10\namend 9: A man lies under the wheel.").text("recap")
    assert "A man lies under the wheel." in recap and "The loft" in recap
    staged.json("verify")


def test_it_is_changed_as_any_secret_is(staged):
    staged.given(
        "rename mill --to The Weir --secret\naspect weir rats --drop --secret\naspect weir Slick --boost --secret"
    )
    table = staged.given("reveal weir").table
    assert table["scene"] == {"title": "The Weir", "aspects": ["Dark Water", "Slick"]} and table["free_invokes"]
    staged.refuses("amend 8 aspect mill Gold / Rats --secret", "illegal", "the table would see")


def test_starting_it_is_play(blank):
    blank.given("new T --gm Ada --rules core\npc Wren\nscene Mill --secret\nend")
    blank.refuses("reveal mill", "illegal", "has ended")
    assert blank.given("session\ngive pool gm\nreveal mill").table["gm_points"] == 1
    assert blank.given("session").table["session"]["number"] == 3


def test_it_may_share_a_places_name(staged):
    staged.given("place The Old Mill").refuses("about mill --secret: So.", "ambiguous", "`place`", "`scene`")
    staged.given("about scene mill --secret: One.\nabout place mill --secret: Two.\nabout mill: Three.")
    assert waiting(staged, "the", "old", "mill") == [7, 8, 9, 10, 12, 13]
    staged.refuses("scene the old mill --secret", "illegal", "already")


def test_the_gms_views_know_it(staged):
    assert staged.json("who", "mill", "--gm")["entries"][0]["aspects"] == ["Dark Water", "Rats"]
    assert (
        "Staged scenes/The Old Mill.md"
        in staged.json("recap", "--gm", "--format", "obsidian", "--output", "v")["notes"]
    )


def test_a_counter_can_be_secret(journal):
    journal.given("count keeper guilt 3 --secret\ncount keeper guilt +1 --secret\ncount party doom 2 --secret")
    assert "guilt" not in str(journal.table) and journal.table["counters"] == []
    assert journal.json("table", "--gm")["secret_counters"] == ["doom"] and "now 4" in journal.text("prep")
    assert journal.given("reveal 7").table["characters"][2]["counters"] == [{"name": "guilt", "value": 3, "max": None}]


def test_the_briefing_has_what_is_staged_or_new_and_counts_the_rest(staged):
    staged.given("note Stale.\nabout keeper --secret: Stale too.\nend\nnote Between.\nsession")
    staged.given("about keeper --secret: Fresh.\nabout heron --secret: Moot.\nretire heron\nrename keeper --to Reeve")
    text = staged.text("prep")
    assert text.index("The Old Mill") < text.index("body") < text.index("About Reeve: Fresh.") < text.index("Between.")
    assert "Stale" not in text and "Moot" not in text and "2 older and 1 about what is gone" in text
    assert "Stale too." in staged.text("prep", "reeve") and "Moot." in staged.text("prep", "heron")
    assert staged.text("prep", "--all").count("Stale") == 2 and len(waiting(staged)) == 9
    staged.refuses("prep nobody", "invalid", "matches")


def test_only_the_gm_marks_a_secret_done_or_sees_that(journal):
    journal.given("note Ask about the bell.\nclock Tide 4 --secret")
    for move in (6, 7, 99):
        journal.refuses(f"resolve {move}", "forbidden", "the GM", seat="Jo")
    assert journal.say("resolve 7") == "The GM makes a note."
    assert (waiting(journal.given("resolve 8")), journal.json("prep")["clocks"]) == ([], [])
    assert "Ask about the bell." in journal.text("recap", "--gm")
    journal.refuses("resolve 7", "illegal", "already")
    journal.refuses("resolve 6", "illegal", "no note or secret")
    journal.refuses("reveal 9", "illegal", "nothing to reveal")
    assert waiting(journal.given("strike 9")) == [7]


def test_a_number_in_a_threads_name_still_means_the_thread(journal):
    assert "Resolved" in journal.given("note Hm.\nthread Room 7").say("resolve 7")
    assert waiting(journal.given("undo\nresolve #7")) == []
