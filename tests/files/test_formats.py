"""Every released journal and export opens, whole."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from events.store.codec import schema
from events.store.record import FORMAT, Record
from tests.support import faults
from tests.support.harness import ROOT, needs

FROZEN = sorted((ROOT / "tests" / "frozen").glob("*.db"))
VIEWS = ["table", "log --undone --session all", "recap --detail full", "ledger --session all", "stats", "replay", "who"]


@pytest.fixture
def old(blank):
    shutil.copy(FROZEN[0], blank.path)
    return blank


def views(journal):
    return [journal.json(*view.split(), *gm) for view in VIEWS for gm in ([], ["--gm"])]


def cut_to(expected, found):
    """Without the keys that later releases added."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: cut_to(expected[key], found[key]) for key in expected}
    if isinstance(expected, list) and len(expected) == len(found):
        return list(map(cut_to, expected, found))
    return found


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.stem)
def test_every_released_format_still_opens_whole(blank, frozen):
    shutil.copy(frozen, blank.path)
    imported = blank.beside("imported.db")
    imported.text("import", str(frozen.with_suffix(".jsonl")))
    expected = json.loads(frozen.with_suffix(".json").read_text("utf-8"))
    for journal in (blank, imported):
        assert journal.json("verify")["events"] == expected["events"]
        assert journal.json("ledger", "--session", "all")["transfers"] == expected["transfers"]
        assert cut_to(expected["table"], journal.json("table", "--gm")) == expected["table"]
        # A passage's first word may give way to a name, and its full stop to what follows.
        recap = journal.text("recap", "--gm")
        assert [each for each in expected["words"] if each.partition(" ")[2].rstrip(".") not in recap] == []
        assert journal.type("redo")["move"] == expected["redo"]


def test_the_latest_frozen_journal_holds_every_event_type(blank):
    shutil.copy(FROZEN[-1], blank.path)
    types = {each["properties"]["type"]["const"] for each in schema()["$defs"].values() if "type" in each["properties"]}
    # A staged scene is only ever held by a secret.
    held = {kind for (data,) in blank.sql("SELECT data FROM events") for kind in re.findall(r'"type": ?"(\w+)"', data)}
    assert {name for (name,) in blank.sql("SELECT type FROM events")} | held == types


def test_the_schema_names_its_dialect_and_requires_each_events_type():
    events = [each for each in schema()["$defs"].values() if "type" in each["properties"]]
    assert "json-schema.org" in schema()["$schema"] and all("type" in each["required"] for each in events)


def test_views_and_refusals_leave_an_old_journal_as_it_is(old):
    views(old)
    for line in ("verify", "backup copy.db", "export --output x.jsonl", "search gap", "previously", "odds cards"):
        assert "error" not in old.type(line), line
    for line in ("rol noel 0000 vs 1", "udno"):
        old.refuses(line, "invalid", "is not a command")
    old.refuses("strike 2", "illegal", "depends on move 2")
    old.text("run", "-", "--check", stdin="tell So.")
    assert old.path.read_bytes() == FROZEN[0].read_bytes()


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.stem)
def test_the_first_write_upgrades_it_and_rewrites_no_record(old, frozen):
    shutil.copy(frozen, old.path)
    before, rows = views(old), old.sql("SELECT * FROM records")
    old.say("undo", "gm")
    old.say("redo")
    assert old.sql("PRAGMA user_version") == [(FORMAT,)]
    assert old.sql("SELECT * FROM records")[:-2] == [tuple(Record(*row)) for row in rows]
    assert views(old) == before and old.json("verify")
    fresh = old.beside("fresh.db").given("new T")
    parts = "SELECT name FROM sqlite_master WHERE tbl_name != 'pictures'"
    assert set(old.sql(parts)) == set(fresh.sql(parts))


def test_someone_who_left_an_old_journal_can_return(old):
    (gone,) = [each for each in old.whole_table.notebook if each.is_character]
    assert old.given(f"return {gone.name}").table["characters"][-1]["aspects"] == list(gone.aspects.values())


@pytest.mark.skipif(sys.platform != "linux", reason="POSIX: it traces Linux's system calls")
@pytest.mark.parametrize("earlier", range(1, FORMAT))
@pytest.mark.parametrize("call", ["pwrite64", "/f(data)?sync", "/unlink(at)?"])
def test_a_kill_at_any_write_of_the_upgrade_leaves_one_format_or_the_other(old, call, earlier):
    shutil.copy(FROZEN[earlier - 1], old.path)
    moves = old.json("verify")["moves"]
    for step in range(1, 200):
        shutil.copy(FROZEN[earlier - 1], old.path)
        tracer = [needs("strace"), "-o", "log", "-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={step}"]
        finished = subprocess.run([*tracer, *faults.command(old, "tell", "So.")], capture_output=True).returncode == 0
        state = old.json("verify")["moves"], old.sql("PRAGMA user_version")[0][0]
        assert state in ([(moves + 1, FORMAT)] if finished else [(moves, earlier), (moves + 1, FORMAT)])
        Path(f"{old.path}-journal").unlink(missing_ok=True)
        if finished:
            break
    assert finished and step > 1


@pytest.mark.parametrize("keep", [0, 40, -3], ids=["after a line", "in a line", "in a character"])
def test_an_export_that_was_cut_short_imports_and_says_what_is_missing(journal, keep):
    lines = journal.given("tell A.\ntell 雨\ntell C.").text("export").encode().splitlines(keepends=True)
    assert [json.loads(line).get("records") for line in lines[:2]] == [9, None]
    # Earlier releases did not escape it.
    line = lines[7].replace(rb"\u96e8", "雨".encode())
    part = line[: keep if keep >= 0 else line.index("雨".encode()) + 1]
    answer = json.loads(journal.beside("copy.db").text("--json", "import", "-", stdin=b"".join([*lines[:7], part])))
    assert answer["moves"] == 7 and "2 records" in answer["notices"][0]


def test_a_whole_export_has_no_notice_even_if_it_stops_early(journal):
    exported = journal.text("export", "--until", "4")
    assert "notices" not in json.loads(journal.beside("copy.db").text("--json", "import", "-", stdin=exported))


def test_authors_survive_an_export_and_are_under_its_checksum(journal):
    journal.say("tell So.", "Jo")
    exported, copy = journal.text("export"), journal.beside("copy.db")
    assert "checksum" in copy.shell("import", "-", stdin=exported.replace('"author": "Jo"', '"author": "Al"')).err
    copy.text("import", "-", stdin=exported)
    assert copy.json("log")["moves"][-1]["author"] == "Jo"


def test_a_missing_or_damaged_page_of_the_cache_changes_no_answer(journal, monkeypatch):
    monkeypatch.setattr("projections.timeline.snapshots._MOST_PAGES", 0)
    before = journal.given("place Weir\nretire heron").json("who")
    for spoil in ("UPDATE pages SET state = replace(state, 'Weir', 'Wear')", "DELETE FROM pages"):
        journal.sql(spoil)
        monkeypatch.setattr("projections.timeline.snapshots._pages_read", {})
        monkeypatch.setattr("projections.timeline.snapshots._tables_saved", [])
        assert journal.json("who") == before
