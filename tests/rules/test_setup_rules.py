import datetime

import pytest

from events.types.rolls import PointsTransferred
from tests.support.harness import WREN


def test_a_new_session_sets_every_pc_to_the_allowance_and_empties_the_pool(journal):
    journal.given("give wren pool 2\ngive gm osric 4\nsession Two")
    assert journal.points == {"Wren": 3, "Osric": 3, "pool": 0}
    table = journal.table
    assert (table["session"]["number"], table["scene"], table["roll"]) == (2, None, None)


def test_the_allowance_holds_until_changed(journal):
    assert journal.given("session --points 5\ntell So.\nsession").points == {"Wren": 5, "Osric": 5, "pool": 0}


def test_a_session_with_no_play_yet_is_replaced(blank):
    blank.given("new T\npc Wren\nnote Hm.\nsession First --date 2026-03-14 --points 2")
    assert blank.table["session"] == {"number": 1, "title": "First", "date": "2026-03-14", "open": True}
    assert blank.points == {"Wren": 2, "pool": 0}
    assert blank.given("end\nsession").table["session"]["number"] == 2


def test_a_date_defaults_to_today(blank):
    before = datetime.date.today().isoformat()
    assert blank.given("new T").table["session"]["date"] in (before, datetime.date.today().isoformat())


def test_a_pc_gets_the_allowance_only_in_an_open_session(journal):
    journal.given("pc Tam\nend\npc Una")
    assert (journal.points["Tam"], journal.points["Una"]) == (3, 0)
    assert journal.given("session").points["Una"] == 3


@pytest.mark.parametrize(
    "move",
    ["scene X", "tell X", "say wren: X", "roll wren vs 1", "invoke wren debt", "outcome", "give gm wren", "end"]
    + ["compel wren debt --story", "dilemma X", "complicate", "play AC", "flip AH", "accept", "concede"],
)
def test_play_needs_an_open_session(journal, move):
    journal.given("end").refuses(move, "illegal", "`session`")


def test_moves_between_sessions_belong_to_the_one_that_ended(journal):
    journal.given("end\nnote Later.\nsession")
    assert [each["move"] for each in journal.json("log")["moves"]] == [9]
    assert journal.json("log", "--session", "1")["moves"][-1]["move"] == 8


def test_replacing_the_gm_needs_change(blank):
    blank.given("new T\ngm Ada").refuses("gm Bo", "illegal", "--change")
    assert blank.given("gm Bo Lind --change").table["gm"] == "Bo Lind"


@pytest.mark.parametrize("name", ["gm", "Pool", "SCENE", "session", "table", "vs"])
def test_reserved_names(journal, name):
    journal.refuses(f"pc {name}", "invalid", "reserved")
    journal.refuses(f"rename wren --to {name}", "invalid", "reserved")


def test_names_and_aspects_are_not_repeated(journal):
    journal.refuses("npc wren ALDER", "illegal", "already")
    journal.refuses("rename osric --to Heron", "illegal", "already")
    journal.refuses("aspect wren knows the river", "illegal", "twice")
    journal.refuses("pc Tam / Bold / bold", "illegal", "twice")


def test_renames_and_drops(journal):
    journal.given("rename wren --to WREN ALDER\nrename wren debt --to Trouble: Paid Up\naspect wren river --drop")
    assert journal.table["characters"][0] == {
        "name": "WREN ALDER",
        "npc": False,
        "aspects": ["Trouble: Paid Up"],
        "fate_points": 3,
        "player": "Jo",
        "refresh": 3,
        "skills": {},
        "stunts": [],
        "stress": [],
        "consequences": [],
        "owed": 0,
        "out": False,
        "secret": False,
        "picture": None,
        "counters": [],
    }


def test_a_dropped_aspect_still_counts_in_the_roll_that_used_it(journal):
    journal.given("roll wren river 0000 vs 1\naspect wren river --drop")
    assert journal.table["roll"]["result"] == "success"


def test_retiring_returns_the_points_and_frees_the_name(journal):
    journal.given("roll wren vs 1").refuses("retire wren", "illegal", "open roll")
    events = journal.given("outcome").when("retire wren")
    assert events[1:] == [PointsTransferred(source=WREN, target="session", points=3, reason="retire")]
    assert journal.given("pc Wren Alder").table["characters"][-1]["aspects"] == []
    assert journal.table["roll"]["sides"][0]["name"] == "Wren Alder"


def test_a_scene_aspect_needs_a_scene(blank):
    blank.given("new T").refuses("aspect scene Fog", "illegal", "scene TITLE")
