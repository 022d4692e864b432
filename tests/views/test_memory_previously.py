"""`previously`: the last session, to read aloud."""

import re

from tests.support.harness import ROOT

NIGHT = """
tell A long and winding passage about the weather on the river.
roll wren vs 1: She leaps.
outcome: She lands.
say osric: Remember this.
star
ooc Pizza.
note Hush note.
thread Hush plot --secret
thread Pay the toll
thread Find the oar
resolve oar
dilemma Cross --physical --player wren
complicate 3S
accept: The cargo sinks.
retire heron --dead
end --cliffhanger: The rope parts.
"""


def sentences(text):
    return re.findall(r"\S.*?[.…]”?", text)


def told(journal, *options):
    return journal.json("previously", *options)["text"]


def test_there_is_nothing_to_tell_until_a_session_has_ended(journal):
    assert journal.json("previously") == {"session": None, "text": "No session has ended yet."}
    assert journal.given("tell First.\nsession\ntell Second.").json("previously")["session"] == 1
    assert "First." in told(journal) and "Second." not in told(journal)
    assert "Second." in told(journal.given("end")) and "First." not in told(journal)


def test_it_tells_what_matters_in_the_storys_order(journal):
    text = told(journal.given(NIGHT))
    parts = ["The landing", "Wren leaps. She lands.", "Osric: “Remember this.”", "The cargo sinks."]
    parts += ["Heron dies.", "The rope parts.", "Still open: Pay the toll.", "Still unsolved"]
    assert sorted(parts, key=text.index) == parts
    assert "Pizza" not in text and "open: Find" not in text and journal.text("previously") == text + "\n"


def test_it_is_prose_without_the_bookkeeping(journal):
    journal.given("roll wren 0000 vs 2: picks the lock\ninvoke wren debt: Wren tries harder\noutcome: it opens")
    journal.given("item Key --with wren\naspect wren Smug\nroll osric 0000 vs 1\nclock Tide 4\nend")
    assert told(journal).split("\n\n") == [
        "Previously, in The Glass Ferry…",
        "The landing. Wren picks the lock. Wren tries harder. It opens.",
        "The clock for Tide is at 0 of 4.",
    ]


def test_it_holds_no_secret_for_anyone(journal):
    text = told(journal.given(NIGHT))
    assert "Hush" not in text and told(journal, "--gm") == journal.type("previously", "gm")["text"] == text


def test_it_cuts_whole_passages_and_stars_and_closing_words_last(journal):
    whole = told(journal.given(NIGHT))
    kept = "Osric: “Remember this.” The rope parts."
    assert (told(journal, "--limit", str(len(kept))), told(journal, "--limit", str(len(whole)))) == (kept, whole)
    for limit in range(1, len(whole), 17):
        text = told(journal, "--limit", str(limit))
        assert len(text) <= limit and set(sentences(text)) <= set(sentences(whole))
        assert limit < len(kept) or ("Remember this." in text and "The rope parts." in text)
    journal.refuses("previously --limit 0", "invalid", "--limit must be from 1")


def test_a_long_session_is_cut_to_1000_characters_from_every_scene(journal):
    journal.given("".join(f"scene S{scene}\n" + f"tell Passage of scene {scene}.\n" * 60 for scene in range(3)) + "end")
    text = told(journal)
    assert 950 < len(text) <= 1000 and min(text.count(f"of scene {scene}.") for scene in range(3)) > 12


def test_the_latest_standing_star_holds_even_from_a_later_session(journal):
    journal.given("tell One.\ntell Two.\ntell Six.\nsession\ntell Later.")
    steps = [("star 7", "One."), ("star 7 --drop\nstar 8", "Two."), ("undo 2", "One."), ("strike 7", "Six.")]
    for lines, first in steps:
        assert told(journal.given(lines), "--limit", "4") == first


def test_preparation_after_the_end_waits_for_its_session(journal):
    before = told(journal.given(NIGHT))
    assert told(journal.given("thread Next week: Soon.\nplace Mill: Old.\nsession")) == before
    assert "Pay the toll" not in told(journal.given("resolve toll"))


def test_the_sample_tells_a_missed_evening_in_a_short_message(blank):
    script = (ROOT / "sample_sessions" / "the-salt-road.txt").read_text("utf-8")
    text = told(blank.given(script[: script.rindex("\nsession")]), "--limit", "700")
    for part in (
        "I sold the town's water",
        "guards take all four",
        "Gaffer Tull dies",
        "ring of muskets",
        "Four mules owed",
    ):
        assert part in text
    assert "Grell" not in text and "Glass Flats: Salt" not in text
