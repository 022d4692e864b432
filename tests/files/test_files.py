"""The journal file, exports, backups and `verify`."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from events.store.record import FORMAT
from events.store.store import Store
from journal.engine.verify import verify
from tests.support.campaigns import write_campaign
from tests.support.harness import linked, resealed

LIVELY = (
    "note Hush\nroll wren vs 1: Oddword\namend 8: Right\ndilemma Cross\ncomplicate\nstrike 7\ntell A\ntell B\nundo 2"
)


def views(journal):
    return [journal.json(*view.split(), "--gm") for view in ("table", "log --undone --session all", "recap")]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE records SET events = '[]'",
        "DELETE FROM records WHERE seq = 6",
        "REPLACE INTO records SELECT * FROM records",
    ]
    + ["REPLACE INTO records SELECT 7, at, kind, 1, 0, 0, 1, 1, events, '', '', '', '', '' FROM records LIMIT 1"],
)
def test_the_file_itself_is_append_only(journal, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        journal.sql(statement)


def foreign(journal):
    journal.path.unlink()
    journal.sql("PRAGMA journal_mode = WAL")
    journal.sql("CREATE TABLE records (x)")


SPOILED = {
    "not a fatelog journal": [lambda j: j.path.write_text("Dear diary"), lambda j: j.path.write_bytes(b""), foreign],
    "newer fatelog": [lambda j: j.sql(f"PRAGMA user_version = {FORMAT + 1}")],
    "damaged": [lambda j, size=size: j.path.write_bytes(j.path.read_bytes()[:size]) for size in (100, 4096, -4096, -9)],
}


@pytest.mark.parametrize(("cause", "spoil"), [(cause, each) for cause in SPOILED for each in SPOILED[cause]])
def test_a_file_that_is_not_a_sound_journal_is_refused_untouched(journal, tmp_path, cause, spoil):
    spoil(journal)
    for command in ("tell So.", "table", "undo", "verify", "backup copy.db"):
        journal.refuses(command, "storage", cause)
    journal.refuses("new T", "storage", "already exists")
    assert list(tmp_path.iterdir()) == [journal.path]


def test_a_mistyped_path_creates_nothing(blank):
    blank.refuses("tell So.", "storage", "no journal")
    assert "Could not write" in blank.shell("--file", "nowhere/x.db", "new", "T").err


def test_a_path_may_hold_anything(blank):
    odd = blank.beside("a b#é%20.db" if os.name == "nt" else "a b?mode=ro#é%20.db")
    assert odd.given("new T\ntell So.").type("tell More.")["move"] == 3


def test_an_output_replaces_a_file_but_never_a_journal(journal):
    journal.say("backup copy.db")
    links = ["link.md"] * linked("link.md", "copy.db")
    for target in ("fatelog.db", "copy.db", *links, "fatelog.db-journal", "fatelog.db-wal"):
        beside = "for part of the journal beside it" if target.startswith("fatelog.db-") else None
        journal.refuses(f"backup {target}", "storage", beside or "never replaces a journal")
        for line in ("recap", "export", "recap --force", "export --force"):
            refusal = journal.refuses(f"{line} --output {target}", "storage", beside or "is a journal or another")
            assert "--force" not in refusal
    Path("recap.md").write_text("old")
    assert journal.json("recap", "--output", "recap.md", "--force")["output"] == "recap.md"
    assert Path("recap.md").read_text("utf-8") == journal.text("recap")


def test_export_and_import_are_exact_redo_included(journal):
    counts = journal.given(LIVELY).json("verify")
    exported, copy = journal.text("export"), journal.beside("copy.db")
    assert json.loads(copy.text("--json", "import", "-", stdin=exported))["events"] == counts["events"]
    assert (copy.text("export"), views(copy)) == (exported, views(journal))
    assert views(copy.given("redo 2")) == views(journal.given("redo 2"))


def test_an_export_survives_reformatting(journal):
    exported, copy = journal.given("tell Noël\u202e 雨").text("export"), journal.beside("copy.db")
    lines = [json.dumps(json.loads(line), sort_keys=True) for line in exported.splitlines()]
    copy.text("import", "-", stdin="\ufeff" + "\r\n\r\n".join(lines))
    assert copy.text("export") == exported


@pytest.mark.parametrize(
    "spoil",
    [
        lambda line: line[:50] + "\n",
        lambda line: "",
        lambda line: line.replace("Oddword", "Badword"),
        lambda line: line.replace(f'"format": {FORMAT}', f'"format": {FORMAT + 1}'),
        lambda line: line.replace('"seq": 8', '"seq": ' + "9" * 5000),
        lambda line: "[" * 100_000 + "\n",
        lambda line: "null\n",
        lambda line: resealed(line, parent=3),
        lambda line: resealed(line, corrects=3),
        lambda line: resealed(line, kind="redo"),
        lambda line: resealed(line, events=('"who":2', '"who":99')),
        lambda line: resealed(line, events=('"version":1', '"version":2')),
        lambda line: resealed(line, events=("roll_made", "roll_unmade")),
    ],
)
def test_import_names_the_line_that_it_refuses_and_leaves_no_file(journal, tmp_path, spoil):
    lines = journal.given(LIVELY).text("export").splitlines(keepends=True)
    lines[7] = spoil(lines[7])
    result = journal.beside("copy.db").shell("import", "-", stdin="".join(lines))
    assert (result.status, result.err[:7], list(tmp_path.iterdir())) == (1, "Line 8:", [journal.path])


@pytest.mark.parametrize("changes", [{"head": 99, "tip": 99}, {"tip": 13}, {"kind": "restore"}, {"kind": "jump"}])
def test_import_refuses_an_undo_that_leads_astray(journal, changes):
    *lines, undo = journal.given(LIVELY).text("export").splitlines(keepends=True)
    result = journal.beside("copy.db").shell("import", "-", stdin="".join([*lines, resealed(undo, **changes)]))
    assert result.err.startswith("Line 15:")


@pytest.mark.parametrize(
    ("script", "change"),
    [
        (
            "give wren pool",
            ('"source":2,"target":"pool","type":"points_given"', '"source":99,"target":"pool","type":"points_given"'),
        ),
        ("clock Tide 4 --secret", ('"who":7', '"who":99')),
        ("roll wren 0000 vs 2\ninvoke wren debt", ('"bonus":2', '"bonus":0')),
    ],
)
def test_import_refuses_a_move_that_no_view_could_show(journal, script, change):
    *lines, last = journal.given(script).text("export").splitlines(keepends=True)
    result = journal.beside("copy.db").shell("import", "-", stdin="".join([*lines, resealed(last, events=change)]))
    assert result.err.startswith(f"Line {len(lines) + 1}:") and "checksum" not in result.err


def test_import_refuses_points_for_a_character_who_never_joined(journal):
    *lines, last = journal.given("pc Tam").text("export").splitlines(keepends=True)
    lines.append(resealed(last, events=('"target":7', '"target":99')))
    assert journal.beside("copy.db").shell("import", "-", stdin="".join(lines)).err.startswith("Line 7:")


@pytest.mark.parametrize(
    "change",
    [
        ('"cost":3', '"cost":1000000000000'),
        ('"cost":3', '"cost":0'),
        ('{"card":null,"cost":3,"type":"layer_laid","version":1},', ""),
    ],
)
def test_import_refuses_a_dilemma_that_cannot_be_shown(journal, change):
    *lines, last = journal.given("dilemma Cross --physical --layers 1").text("export").splitlines(keepends=True)
    lines.append(resealed(last, events=change))
    assert journal.beside("copy.db").shell("import", "-", stdin="".join(lines)).err.startswith("Line 7:")


def test_two_copies_of_a_journal_cannot_be_spliced(journal):
    journal.say("backup copy.db")
    ours = journal.given("tell A\ntell B").text("export").splitlines()
    theirs = journal.beside("copy.db").given("tell C\ntell D").text("export").splitlines()
    result = journal.beside("both.db").shell("import", "-", stdin="\n".join(ours[:7] + theirs[7:]))
    assert result.err.startswith("Line 8: Move 8 is damaged: it comes from another copy")


def test_sql_sees_what_a_correction_revised(journal):
    ((correction, move, events),) = journal.given("amend 6: Midstream").sql("SELECT * FROM revisions")
    assert (correction, move, json.loads(events)[0]["title"]) == (7, 6, "Midstream")


def test_a_backup_is_the_same_journal(journal):
    assert journal.given(LIVELY).json("backup", "copy.db")["moves"] == 14
    assert journal.beside("copy.db").text("export") == journal.text("export")


@pytest.mark.parametrize("byte", [b"X", b"\xff", b"\0", b'"'])
@pytest.mark.parametrize(("word", "move"), [(b"Oddword", 8), (b"Heron", 5), (b"move_struck", 12)])
def test_verify_names_a_changed_byte_and_the_rescue_works(journal, word, move, byte):
    journal.given(LIVELY).sql("DELETE FROM snapshots")
    journal.sql("VACUUM")
    journal.path.write_bytes(journal.path.read_bytes().replace(word, byte + word[1:]))
    journal.refuses("verify", "storage", f"Move {move} is damaged", "export --rescue")
    journal.refuses("tell So.", "storage", "damaged")
    Path("rescue.jsonl").write_text("earlier")
    journal.refuses("export --output rescue.jsonl --force", "storage", "damaged")
    assert Path("rescue.jsonl").read_text() == "earlier"
    journal.say(f"export --until {move - 1} --output rescue.jsonl --force")
    journal.say(f"export --until {move - 1} --output rescue.jsonl")
    assert journal.beside("rescued.db").json("import", "rescue.jsonl")["moves"] == move - 1


@pytest.mark.parametrize("change", ["at = 'x'", "kind = 'undo'", "move = 99", "parent = 1", "head = 1", "tip = 1"])
def test_verify_finds_a_change_in_any_column(journal, change):
    journal.tamper(f"UPDATE records SET {change} WHERE seq = 4")
    journal.refuses("verify", "storage", "Move 4 is damaged")


def test_verify_finds_a_missing_move_and_missing_guards(journal):
    journal.say("backup copy.db")
    journal.tamper("DELETE FROM records WHERE seq = 4")
    journal.refuses("verify", "storage", "Move 4")
    journal.refuses("table", "storage", "missing")
    journal.beside("copy.db").sql("DROP TRIGGER records_no_delete")
    journal.beside("copy.db").refuses("verify", "storage", "append-only")
    assert "saved" not in journal.beside("copy.db").shell("verify", "--rebuild").err


def test_the_start_of_a_truncated_journal_can_be_rescued(blank):
    write_campaign(blank.path, 300)
    blank.path.write_bytes(blank.path.read_bytes()[: blank.path.stat().st_size // 2])
    blank.refuses("verify", "storage", "--rescue")
    blank.say("export --rescue --output rescue.jsonl")
    assert blank.beside("rescued.db").json("import", "rescue.jsonl")["moves"] > 100


def test_a_wrong_snapshot_changes_no_answer_and_verify_finds_it(journal):
    before = views(journal.given("give gm wren\n" * 60))
    journal.sql("""UPDATE snapshots SET state = replace(state, '"pool":0', '"pool":7')""")
    assert views(journal) == before
    journal.refuses("verify", "storage", "snapshot at move 50", "--rebuild")
    assert journal.json("verify", "--rebuild")["moves"] == 66


def test_verify_is_safe_during_play(journal):
    def while_playing(records):
        for record in records:
            journal.say("tell Meanwhile.")
            yield record

    with closing(Store.open(journal.path)) as store:
        assert verify(store, while_playing(list(store.records()))).moves == 6


def test_a_long_campaign_is_not_replayed_from_its_start(journal):
    journal.given("tell So.\n" * 120 + "session\ntell More.").tamper("UPDATE records SET events = '' WHERE seq = 9")
    for command in (
        "tell Again.",
        "undo",
        "amend 128: X",
        "strike 128",
        "table --at 110",
        "log",
        "recap --session last",
    ):
        assert "error" not in journal.type(command), command
