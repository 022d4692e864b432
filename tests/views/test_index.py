"""The index is a cache: whatever state it is in, it changes no answer and tells no seat a secret."""

import shutil
import zlib
from random import Random

import pytest

from events.store.record import checksum
from projections.memory import index
from tests.support.campaigns import small_blocks
from tests.support.harness import ROOT
from tests.support.player import any_move, sentence

VIEWS = [
    "who",
    "who wren",
    "prep",
    "stats",
    "stats --session last",
    "search salt",
    "search bell salt",
    "recap --session last",
]


@pytest.fixture(autouse=True)
def _small_blocks():
    with small_blocks(10):
        yield


def answers(journal):
    return [journal.type(view, seat) for seat in ("gm", "Jo") for view in VIEWS]


def without_index(journal):
    shutil.copy(journal.path, (bare := journal.beside("bare.db")).path)
    bare.sql("DROP TABLE digests")
    return bare


def play_on(journal, random, moves):
    for _ in range(moves):
        table = journal.whole_table
        line, earlier = any_move(table, random, table.move + 1), random.randint(2, table.move)
        slips = [
            "undo 3",
            "redo",
            f"amend {earlier}: {sentence(random)}",
            f"strike {earlier}",
            f"insert {earlier} {line}",
        ]
        slips += [
            f"amend 2 pc Wren Salt{earlier} / Knows the River / In Debt to the Toll House",
            f"restore {table.move - 1}",
        ]
        journal.type(random.choice(slips) if random.random() < 0.25 else line)


@pytest.mark.parametrize("seed", range(2))
def test_it_gives_the_logs_own_answers_through_undos_and_corrections(journal, seed):
    random = Random(seed)
    for _ in range(8):
        play_on(journal, random, 18)
        assert answers(journal) == answers(without_index(journal))
    assert len(journal.sql("SELECT DISTINCT block FROM digests")) > 6


def test_a_correction_that_is_undone_is_no_longer_found(journal):
    journal.given("> A bell.\n" + "> Rain.\n" * 30).given("amend 7: A zephyr.")
    assert "zephyr" in str(journal.sql("SELECT data FROM digests"))
    journal.given("undo")
    assert [len(journal.json("search", word)["moves"]) for word in ("zephyr", "bell")] == [0, 1]


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM digests WHERE block = 1",
        "DELETE FROM digests WHERE name LIKE '%gm'",
        "UPDATE digests SET seal = 'old'",
        "UPDATE digests SET data = replace(data, 'salt', 'sand') WHERE name = 'text'",
        "UPDATE digests SET data = CAST(data || 'x' AS BLOB) WHERE block = 0",
    ],
)
def test_a_missing_stale_or_damaged_digest_changes_no_answer_and_no_view_writes(journal, harm):
    play_on(journal, Random(3), 60)
    expected = answers(journal)
    journal.sql(harm)
    before = journal.path.read_bytes()
    assert (answers(journal), journal.path.read_bytes()) == (expected, before)


def test_verify_finds_a_damaged_digest_and_rebuilds_it(journal):
    journal.given("> Rain.\n" * 30)
    sound = journal.sql("SELECT * FROM digests ORDER BY block, name")
    journal.sql("UPDATE digests SET data = replace(data, 'rain', 'snow') WHERE block = 1 AND name = 'text'")
    journal.refuses("verify", "storage", "index is wrong", "from 11 on", "--rebuild")
    journal.say("verify --rebuild")
    assert journal.sql("SELECT * FROM digests ORDER BY block, name") == sound


def test_what_other_seats_read_of_it_is_the_same_whatever_the_secrets(journal):
    shutil.copy(journal.path, (other := journal.beside("other.db")).path)
    journal.given("npc Mole / Spy --secret\nabout wren --secret: A twin.\ndice d6 --secret\n" + "> Rain.\n" * 20)
    other.given("note One.\nnote Two.\nplace Lair --secret\n" + "> Rain.\n" * 20)
    public = "SELECT block, name, data FROM digests WHERE name NOT LIKE '%gm' ORDER BY block, name"
    assert journal.sql(public) == other.sql(public) != []


def test_the_version_is_raised_when_what_it_stores_changes(blank):
    """If this fails, raise `VERSION` in `projections/memory/index.py`, and then put both new values here."""
    blank.text("import", str(ROOT / "tests" / "frozen" / "format-3.jsonl"))
    stored = blank.sql("SELECT name, data FROM digests ORDER BY block, name")
    texts = [data if name.startswith("text") else zlib.decompress(data) for name, data in stored]
    assert (index.VERSION, checksum(str(texts))) == (4, "f1ce3a04cdf5881b")


def test_a_journal_without_todays_caches_gets_them_at_its_first_write(journal):
    journal.given("> Rain.\n" * 51).sql("UPDATE snapshots SET version = 1")
    journal.sql("DROP TABLE digests")
    assert len(journal.given("> On.").sql("SELECT DISTINCT block FROM digests")) == 5


def test_verify_finds_a_damaged_page(journal):
    journal.given("> Rain.\n" * 50).sql("UPDATE pages SET state = 'x'")
    journal.refuses("verify", "storage", "page of the snapshots", "--rebuild")
