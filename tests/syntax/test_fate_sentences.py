"""Fate's moves as people say them in a hurry."""

import pytest

from tests.support.results import as_if, state

TABLE = """
new The Salt Road --gm Ada --rules condensed --date 2026-01-01
pc Mara Quill / Never Refuses a Dare --player Jo
sheet mara Shoot 3 / Athletics 2
npc Gate Warden
sheet warden Fight 2 / Athletics 1
npc Duke Orsay --secret
scene The well
"""
LOST = "roll warden fight ++00 vs mara athletics 0000"


@pytest.fixture
def table(blank):
    return blank.given(TABLE)


@pytest.mark.parametrize(
    ("before", "typed", "plain"),
    [
        ("", "maras turn", "turn mara"),
        ("", "it's mara's turn", "turn mara"),
        ("", "over to the warden", "turn warden"),
        ("turn mara", "end conflict", "turn --end"),
        ("turn mara", "the fight is over", "turn --end"),
        ("turn mara", "warden concedes", "concede warden"),
        ("", "warden is taken out: He falls.", "hit warden --out: He falls."),
        ("", "hit warden --taken-out: He falls.", "hit warden --out: He falls."),
        ("", "mara takes 2 stress", "hit mara 2"),
        ("", "mara takes 2 mental stress", "hit mara 2 --mental"),
        ("", "2 shifts to mara", "hit mara 2"),
        (LOST, "hit mara mild Bruised Ribs", "hit mara --mild Bruised Ribs"),
        (LOST, "hit mara 5 moderate Cut Arm", "hit mara 5 --moderate Cut Arm"),
        (LOST, "hit mara --mod Cut Arm", "hit mara --moderate Cut Arm"),
        (LOST, "mara takes a mild consequence: Bruised Ribs", "hit mara --mild Bruised Ribs"),
        (LOST, "invoke dare mara", "invoke mara dare"),
        ("", "boost warden Off Balance", "aspect warden Off Balance --boost"),
        ("", "advantage scene Missing Page --free 2", "aspect scene Missing Page --invokes 2"),
        ("", "create advantage on warden Dazed", "aspect warden Dazed --invokes 1"),
        ("", "aspect Flooding Quay --invokes 1", "aspect scene Flooding Quay --invokes 1"),
        ("", "warden attacks mara fight ++00 vs athletics 0000", LOST),
        ("", f"{LOST} swings from the hip", f"{LOST}: swings from the hip"),
        ("", f"{LOST}; cuts low", f"{LOST}: cuts low"),
        ("", "roll shoot mara 0+00 vs 2", "roll mara shoot 0+00 vs 2"),
        (f"aspect warden Dazed --invokes 1\n{LOST}", "invoke mara free dazed", "invoke mara dazed --free"),
        ("", "mara We only want a look.", "mara: We only want a look."),
        ("", "skills mara Deceive 4 / Will 1", "sheet mara Deceive 4 / Will 1"),
        ("", "narrate Rain on the roof.", "tell Rain on the roof."),
        ("", "mara; I never touched it", "mara: I never touched it"),
        ("", "mara says We have a pass", "mara: We have a pass"),
        ("", 'mara "Only salt."', 'mara: "Only salt."'),
        ("", "mara says Warden is lying", "tell mara says Warden is lying"),
        ("", "item Brass Key --holder mara", "item Brass Key --with mara"),
    ],
)
def test_the_offer_is_the_move_that_was_meant(table, before, typed, plain):
    expected = as_if(table.given(before), plain)
    table.say(table.type(typed)["error"]["fix"])
    assert state(table) == expected


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("whisper to mara: He lies.", "whisper mara: He lies."),
        ("whisper gm the duke is alive", "whisper gm: the duke is alive"),
        ("whisper mara is the traitor", None),
    ],
)
def test_a_whisper_is_mended_only_where_its_reader_is_clear(table, typed, fix):
    error = table.type(typed, "gm")["error"]
    assert error.get("fix") == fix and "reveal" not in error["message"]


def test_a_stunts_bonus_may_come_first(table):
    assert as_if(table, "stunt mara Honest Face +2") == state(table.given("stunt mara +2 Honest Face"))


def test_a_secret_aspect_is_revealed_without_its_owner(table):
    table.given("aspect warden Spy for the Duke --secret\naspect duke Spymaster --secret\nreveal spy")
    assert "Spy for the Duke" in table.text("table") and "Spymaster" not in table.text("table")


def test_a_refused_hit_says_how_to_get_what_was_wanted(table):
    table.given("sheet warden --stress 2").refuses("hit warden 3 --mild Cut", "illegal", "no slots", "--consequences")
    table.given(f"{LOST}\nhit mara").refuses("hit mara --mild Cut", "illegal", "has taken the hit", "`amend`")


def test_a_scenes_slashes_are_said_to_be_its_title(table):
    assert "aspect scene" in table.type("scene The Lens Room / Cracked Floor")["notices"][0]
