"""Recovery never destroys: a crash's leftover harms no file, and a rescue keeps all that is sound."""

import json
import shutil
from pathlib import Path
from random import Random
from typing import Literal

import pytest

from events.errors import StorageError
from events.store import codec
from events.types.base import Ask
from events.types.secrets import SecretPrepared
from events.types.story import SceneSet, StoryTold
from tests.support import faults
from tests.support.campaigns import write_campaign
from tests.support.harness import ROOT, linux
from tests.support.pictures import drawn


@linux("strace")
@pytest.mark.parametrize("arriving", ["older", "newer", "same", "none"])
@pytest.mark.parametrize("step", [0, 1, 4])
def test_a_crash_and_then_a_sync_leave_a_whole_journal(journal, step, arriving):
    faults.crash_then_replace(journal, step, arriving)


@linux("strace")
def test_the_reply_says_where_the_leftover_is(journal):
    journal.say("backup older.db")
    faults.crash(journal.given("> One."), 0)
    shutil.copy("older.db", journal.path)
    assert "fatelog.db-journal-set-aside-1" in journal.json("log")["notices"][0]


def rescued(journal):
    answer = journal.json("export", "--rescue", "--output", "rescue.jsonl", "--force")
    (copy := journal.beside("rescued.db")).path.unlink(missing_ok=True)
    copy.text("import", "rescue.jsonl")
    return copy, answer


def damage(journal, move, old="{", new="{ "):
    journal.tamper("UPDATE records SET events = replace(events, ?, ?) WHERE move = ?", old, new, move)


def texts(journal, *options):
    return {each["move"]: each["text"] for each in journal.json("log", "--session", "all", *options)["moves"]}


def test_one_damaged_move_costs_only_itself(journal):
    later = "roll wren river vs 3: poles\ninvoke wren debt --reroll\nundo\noutcome: done\namend 8: rows\nstrike 7\n"
    journal.given("> First.\n" + later.replace("strike 7", "insert 8 > Between.") + "> More.\n" * 100)
    before = texts(journal)
    damage(journal, 7, "First", "Fursd")
    copy, answer = rescued(journal)
    assert answer["lost"] == [7] and "Move 7 was damaged" in answer["notices"][0]
    assert texts(copy) == before | {7: "The GM makes a note."}
    assert "Fursd" in texts(copy, "--gm")[7] and copy.type("restore 9")["move"] == 9


def test_what_needs_a_damaged_move_keeps_its_words_as_notes(journal):
    journal.given("osric: Papers.\nwren: Hello.\nroll osric vs 1: bluffs\noutcome: it works\namend 7: My papers.")
    damage(journal, 3)
    copy, answer = rescued(journal)
    assert answer["lost"] == [3, 7, 9, 10] and "moves 7, 9 and 10" in answer["notices"][1]
    for words in ("Osric Pell", "My papers.", "bluffs", "it works"):
        assert words in copy.text("log", "--gm") and words not in copy.text("log")
    assert "Hello." in copy.text("log")


@pytest.mark.parametrize(("move", "old", "new"), [(1, "Glass", "Gloss"), (9, "Two", "Twa"), (9, '"', "'")])
def test_a_damaged_start_of_a_session_costs_none_of_its_play(journal, move, old, new):
    journal.given("> One.\nend\nsession Two\ngive gm wren\n> Two.")
    damage(journal, move, old, new)
    copy, _ = rescued(journal)
    assert (copy.points, copy.table["session"]["number"], copy.table["title"]) == (
        {"Wren": 4, "Osric": 3, "pool": 0},
        2,
        "The Glass Ferry",
    )


@pytest.mark.parametrize("hiding", ["amend 7 note", "strike 7", "undo"])
@pytest.mark.parametrize("then", ["", "> On."])
def test_a_rescue_shows_nothing_that_a_damaged_record_hid(journal, hiding, then):
    journal.given(f"> ZZ did it.\n{hiding}\n{then}")
    journal.tamper("UPDATE records SET at = 'x' WHERE seq = 8")
    assert "ZZ" not in rescued(journal)[0].text("log")


@pytest.mark.parametrize(
    ("script", "column", "old", "new"),
    [
        ("> ZZ did it.\namend 7 note\n> On.", "events", "note_made", "nnte_made"),
        ("> ZZ did it.\namend 7 note", "events", '"revisions"', '#revisions"'),
        ("> ZZ did it.\namend 7: Someone did it.\n> On.", "at", "T", "t"),
        ("npc Baker / Kindly / ZZ --secret\naspect baker zz --drop --secret\nreveal baker", "at", "T", "t"),
        ("npc ZZ --secret\nrename zz --to Stranger --secret\nreveal stranger\nstranger: Hi.", "at", "T", "t"),
        ("> ZZ did it.\nundo", "kind", "undo", "tndo"),
        ("> ZZ did it.\nundo", "head", "6", "70"),
    ],
)
def test_what_a_damaged_record_may_have_hidden_stays_hidden(journal, script, column, old, new):
    journal.given(script).tamper(f"UPDATE records SET {column} = replace({column}, ?, ?) WHERE seq = 8", old, new)
    copy, _ = rescued(journal)
    assert "ZZ" not in copy.text("log") and "ZZ" in copy.text("export")


def test_a_rescue_says_that_a_file_was_cut_short(blank):
    write_campaign(blank.path, 400)
    whole = blank.path.read_bytes()
    blank.path.write_bytes(whole[: len(whole) * 7 // 10])
    copy, answer = rescued(blank)
    assert f"Any move after move {copy.json('verify')['moves']} is lost" in answer["notices"][-1]
    blank.path.write_bytes(whole[:4096])
    blank.refuses("export --rescue --output x.jsonl", "illegal", "No move in it can be read")


def test_a_reveal_stands_without_its_secret(journal):
    damage(journal.given("npc Ghost --secret\nreveal ghost\nghost: Boo."), 7)
    copy, answer = rescued(journal)
    assert answer["lost"] == [7] and "Boo." in copy.text("log")


def test_a_damaged_picture_is_lost_alone_and_adding_it_again_repairs_it(journal):
    journal.given(f"picture {drawn('a.png')}: A map.\npicture {drawn('b.png', (9, 9, 9))}\n> On.\nstrike 7")
    journal.sql("UPDATE pictures SET data = CAST(data || 'x' AS BLOB) WHERE rowid = 1")
    for line in ("export --output x.jsonl", "backup x.db", "verify"):
        journal.refuses(line, "storage", "Move 7", "Adding the same image again", "--rescue")
    copy, answer = rescued(journal)
    assert answer["lost"] == [7] and texts(copy) == texts(journal)
    journal.given("picture a.png\nundo").say("verify")


@pytest.mark.parametrize("frozen", sorted((ROOT / "tests" / "frozen").glob("*.db")), ids=lambda path: path.stem)
def test_a_sound_journal_is_rescued_as_it_is_exported(blank, frozen):
    shutil.copy(frozen, blank.path)
    assert blank.text("export", "--rescue") == blank.text("export")


def test_every_kind_of_move_comes_through_after_the_damage(blank):
    shutil.copy(ROOT / "tests" / "frozen" / "format-3.db", blank.path)
    before, table = texts(blank, "--gm"), blank.json("table", "--gm")
    # The next move says where a lost undo led, so from there on all is judged again and nothing need be lost.
    lines = blank.text("export").splitlines()
    blank.tamper("UPDATE records SET at = 'x' WHERE seq = (SELECT min(seq) FROM records WHERE move IS NULL)")
    copy, answer = rescued(blank)
    assert (answer["lost"], texts(copy, "--gm"), copy.json("table", "--gm")) == ([], before, table)
    assert len(copy.text("export").splitlines()) >= len(lines) - 1


def test_any_page_may_be_lost_the_first_too(blank):
    write_campaign(blank.path, 400)
    whole, random = blank.path.read_bytes(), Random(1)
    for page in (0, 1, *random.sample(range(2, len(whole) // 4096), 4)):
        blank.path.write_bytes(whole[: page * 4096] + bytes(4096) + whole[(page + 1) * 4096 :])
        copy, answer = rescued(blank)
        assert copy.json("verify")["moves"] > 380
        assert page > 1 or answer["lost"] == []


def test_a_rescued_journal_still_merges_with_another_copy(journal):
    journal.given("> One.\n> Two.").say("backup other.db")
    damage(journal, 7)
    copy, _ = rescued(journal)
    journal.beside("other.db").given("> Three.")
    assert copy.json("merge", "other.db")["merged"] == 2
    assert [copy.text("log").count(each) for each in ("One.", "Two.", "Three.")] == [1, 1, 1]


def test_a_file_with_nothing_to_rescue_is_refused(blank):
    blank.refuses("export --rescue --output x.jsonl", "storage", "There is no journal")
    blank.path.write_text("Shopping")
    blank.refuses("export --rescue --output x.jsonl", "storage", "not a fatelog journal")
    assert not Path("x.jsonl").exists()


class Unlisted(Ask):
    type: Literal["unlisted"] = "unlisted"


@pytest.mark.parametrize(
    "event",
    [Unlisted(), SecretPrepared.model_construct(ask=Unlisted()), SceneSet.model_construct(title="")],
    ids=["no such type", "not in its union", "not valid"],
)
def test_no_event_is_stored_that_would_not_read_back(event):
    with pytest.raises(StorageError, match="could not be read again"):
        codec.encode([StoryTold(words="So."), event])
    assert json.loads(codec.encode([StoryTold(words="So.")]))[0]["words"] == "So."
