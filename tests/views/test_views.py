"""Replies and views, through the command line."""

import json
import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.support.harness import PROGRAM

VIEWS = ["table", "log", "log --undone", "replay", "search e", "ledger", "stats", "recap --detail full"]
VIEWS += ["recap --format html"]


def test_the_table_as_json(journal):
    journal.given("amend 1 new --gm Ada --date 2026-03-14\naspect scene Fog\nroll wren river 4dF=+1 vs heron 00-0")
    roll = {
        "open": True,
        "difficulty": None,
        "result": "success",
        "shifts": 3,
        "style": True,
        "cost": False,
        "narrators": ["Wren Alder"],
        "sides": [
            {"name": "Wren Alder", "skill": None, "faces": None, "total": 2, "helpers": []},
            {"name": "Heron", "skill": None, "faces": "00-0", "total": -1, "helpers": []},
        ],
    }
    table, more = journal.table, {"player": None, "secret": False, "counters": [], "picture": None}
    more |= {"skills": {}, "stunts": [], "stress": [], "consequences": [], "owed": 0, "out": False}
    assert table.pop("characters")[1:3] == [
        {"name": "Osric Pell", "npc": False, "aspects": ["Once a Customs Man", "Honest to a Fault"], "fate_points": 3}
        | more
        | {"refresh": 3},
        {"name": "Toll Keeper", "npc": True, "aspects": ["Counts Everything"], "fate_points": None, "refresh": None}
        | more,
    ]
    assert table == {
        "title": "The Glass Ferry",
        "move": 9,
        "gm": "Ada",
        "pool": 0,
        "allowance": 3,
        "rules": "light",
        "aspects": [],
        "gm_points": None,
        "turn": None,
        "free_invokes": [],
        "dice": "rolled",
        "session": {"number": 1, "title": None, "date": "2026-03-14", "open": True},
        "scene": {"title": "The landing", "aspects": ["Fog"]},
        "clocks": [],
        "counters": [],
        "roll": roll,
        "open_rolls": [roll],
        "dilemma": None,
        "cliffhanger": False,
    }


def test_the_reply_to_a_roll(journal):
    assert journal.text("roll", "wren", "river", "+0-0", "vs", "3:", "She tries.") == (
        "  7  Wren Alder rolls [+ 0 - 0], +1 Knows the River: 1 against 3, a failure.\n"
        "     She tries.\n"
        "     As it stands, Ada, the GM, describes what happens.\n"
        "     Wren Alder could invoke (3 fate points): +2 would turn it; a reroll's chance is 19%.\n"
        "     Next: invoke wren ASPECT [--reroll] · outcome: WORDS\n"
    )


@pytest.mark.parametrize(
    ("roll", "prospects"),
    [
        ("wren ---- vs 5", "+2 would not be enough; a reroll cannot turn it"),
        (
            "wren 0000 vs osric ++00",
            "Wren Alder could invoke (3 fate points): +2 would tie it; a reroll's chance is 6%",
        ),
        ("wren +000 vs heron 0000", "Heron could invoke: +2 would turn it; a reroll's chance is 19%"),
    ],
)
def test_a_reply_says_what_could_turn_a_roll(journal, roll, prospects):
    assert prospects in journal.say(f"roll {roll}")


def test_a_note_shows_only_with_gm(journal):
    replies = [journal.say(line) for line in ("note Hushword.", "amend 7: Quietword.", "undo 2", "redo 2", "restore 8")]
    replies += [journal.say(line) for line in ("amend 7 note Hushword too.", "strike 7", "undo")]
    for view in VIEWS:
        replies += [journal.text(*view.split()), journal.text("--json", *view.split())]
    assert not re.search("Hushword|Quietword", "".join(replies))
    assert journal.json("search", "hushword")["moves"] == []
    for view in ("log", "replay", "search hushword", "recap", "recap --format html"):
        assert "Hushword too" in journal.text(*view.split(), "--gm"), view


def test_users_text_is_never_markup_or_a_control_sequence(journal, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    text = "[/] [bold]x :100: \x1b]0;title\x07\x9b2J\u202e"
    shown = [journal.text(*move, text) for move in (["amend", "1:"], ["tell"], ["scene"], ["pc"], ["aspect", "wren"])]
    shown += [journal.text(*view.split()) for view in ("table", "log", "replay", "stats", "search bold")]
    shown.append(journal.shell("say", f"no{text}:", "x").err)
    for output in shown:
        plain = re.sub(r"\x1b\[[\d;]*m", "", output)
        assert "[/] [bold]x :100:" in plain and not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", plain)


def test_a_console_that_cannot_encode_everything(journal):
    journal.given("tell 雨 – Noël\ndilemma Cross\ncomplicate\nroll wren ---- vs 1")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    output = {
        view: subprocess.run([*PROGRAM, *view.split()], env=environment, capture_output=True, check=True).stdout
        for view in ("table", "log", "stats", "recap", "--json log")
    }
    assert b"AC" in output["table"] and b"-4 against 1" in output["log"]
    assert "雨 – Noël".encode() in output["recap"] and "雨 – Noël".encode() in output["--json log"]


def test_no_color(journal, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    colour = r"\x1b\[[\d;]*(3\d|10\d)m"
    assert re.search(colour, journal.text("table"))
    monkeypatch.setenv("NO_COLOR", "1")
    assert not re.search(colour, journal.text("table"))


@pytest.mark.parametrize(
    ("query", "found"),
    [("Zird's", [7]), ("zird’s  HAT", [7]), ("noel", [7]), ("剣を", [9]), ("ΟΔΟΣ", [10]), ("100%", [10]), (".*", [])],
)
def test_search(journal, query, found):
    journal.given("tell Noël took Zird's hat.\nsession\ntell 彼女は剣を抜いた。\ntell οδός 100%\ntell Noël\nundo")
    assert [each["move"] for each in journal.json("search", query)["moves"]] == found


def test_a_hit_gives_its_session_and_scene_and_is_highlighted(journal, monkeypatch):
    assert "Session 1 · The landing" in journal.given("tell Ach, die Straße, Noël!").text("search", "noel")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[1;7mStraße, Noël\x1b[0m!" in journal.text("search", "strasse, noel")


def test_the_ledger_uses_todays_names_and_leaves_out_what_was_undone(journal):
    journal.given("roll wren vs 1\ninvoke wren debt\ngive gm osric\nundo\noutcome\nretire osric\nrename wren --to Tam")
    assert [tuple(each.values()) for each in journal.json("ledger")["transfers"]] == [
        (2, "session", "Tam", 3, "allowance"),
        (3, "session", "Osric Pell", 3, "allowance"),
        (8, "Tam", "pool", 1, "invoke"),
        (11, "Osric Pell", "session", 3, "retire"),
    ]


def test_stats(journal):
    journal.given("roll wren river 0000 vs heron ++00\ninvoke wren river ++00\nsay wren: Ha\ndilemma Cross\nconcede")
    stats = journal.json("stats")
    assert {row["total"]: row["seen"] for row in stats["dice"]["totals"] if row["seen"]} == {0: 1, 2: 2}
    assert stats["dice"]["totals"][4]["expected"] == 3 * 19 / 81
    wren, _, _, heron = stats["characters"]
    assert (wren["success"], wren["invokes"], wren["spotlight"], heron["failure"]) == (1, 1, 0.75, 1)
    assert stats["aspects"]["used"] == [{"aspect": "Knows the River", "owner": "Wren Alder", "uses": 2}]
    assert len(stats["aspects"]["never_used"]) == 5
    assert [game["status"] for game in stats["dilemmas"]] == ["conceded"]


def test_sessions_narrow_views_and_replay_gives_every_frame(journal):
    journal.given("session Two\ngive wren pool")
    assert [(each["move"], each["table"]["pool"]) for each in journal.json("replay")["frames"]] == [(7, 0), (8, 1)]
    assert journal.json("replay", "--session", "all")["frames"][-1]["table"] == journal.table
    journal.refuses("log --session 3", "invalid", "latest is session 2")


def test_views_leave_the_file_as_it_is(journal):
    before = journal.path.read_bytes()
    for view in [*VIEWS, "export", "verify", "odds cards"]:
        journal.text(*view.split())
    assert journal.path.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "status", "kind"),
    [("outcome", 1, "illegal"), ("say o", 1, "invalid"), ("rol", 2, "invalid"), ("log --bogus", 2, "invalid")]
    + [("--bogus", 2, "invalid"), ("--file none.db table", 1, "storage")],
)
def test_refusals_and_their_exit_status(journal, arguments, status, kind):
    plain, as_json = journal.shell(*arguments.split()), journal.shell("--json", *arguments.split())
    assert (plain.status, plain.out, bool(plain.err)) == (status, "", True)
    assert (as_json.status, json.loads(as_json.out)["error"]["kind"], as_json.err) == (status, kind, "")


def test_the_version_is_read_from_the_installed_package():
    assert subprocess.check_output([*PROGRAM, "--version"], text=True) == f"fatelog {version('fatelog')}\n"


def test_the_journal_is_the_option_else_the_variable_else_the_default(tmp_path):
    named = os.environ | {"FATELOG_FILE": "b.db"}
    for arguments, environment in [([], None), ([], named), (["--file", "c.db"], named)]:
        subprocess.run([*PROGRAM, *arguments, "new", "T"], env=environment, check=True, capture_output=True)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["b.db", "c.db", "fatelog.db"]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", {"pydantic", "sqlite_utils", "rich"}),
        ("roll wren vs 1", {"prompt_toolkit", "jinja2", "starlette", "uvicorn"}),
    ],
)
def test_heavy_imports_stay_out_of_quick_commands(journal, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], *arguments.split()]
    imported = re.findall(
        r"\| +(\w+)", subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    )
    assert "journal" in imported and unwanted.isdisjoint(imported)
