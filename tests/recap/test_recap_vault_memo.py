"""A vault that is brought up to date skips what has not changed, and ends up as one written afresh would."""

import shutil
from random import Random
from unittest.mock import patch

import pytest

from projections.recap.formats import obsidian
from tests.support.campaigns import small_blocks
from tests.support.pictures import drawn
from tests.support.player import any_move
from tests.support.vaults import WRITE, files, vault


def notes_in(folder):
    return {name: data for name, data in files(folder).items() if not name.startswith(".")}


def play(journal, random, moves):
    for _ in range(moves):
        table, luck = journal.whole_table, random.random()
        if luck < 0.05:
            journal.type(random.choice(["end", "end --cliffhanger", "session", f"session Night {table.move}"]))
        elif luck < 0.08:
            earlier = random.randint(2, table.move)
            journal.type(random.choice([f"strike {earlier}", f"amend {earlier}: Other words.", "undo"]))
        elif luck < 0.10:
            drawn("face.png", (table.move % 256, 0, 0))
            journal.type(f'picture face.png --of "{random.choice(list(table.characters.values())).name}"')
        else:
            journal.type(any_move(table, random, table.move + 1))


@pytest.mark.parametrize("seed", (1, 2, 9))
def test_it_equals_a_vault_without_a_memo(journal, tmp_path, seed):
    random, viewer = Random(seed), ["--gm"] * (seed % 2)
    with small_blocks(5):
        for _ in range(12):
            play(journal, random, 20)
            afresh = tmp_path / "afresh"
            shutil.rmtree(afresh, ignore_errors=True)
            if (tmp_path / "vault").exists():
                shutil.copytree(tmp_path / "vault", afresh, ignore=shutil.ignore_patterns(".fatelog-memo"))
            answers = [
                journal.json(*WRITE[:-1], name, *viewer) | {"output": "", "text": ""} for name in ("vault", "afresh")
            ]
            ours, theirs = notes_in(tmp_path / "vault"), notes_in(afresh)
            assert ours.keys() == theirs.keys()
            for name, data in ours.items():
                assert data.splitlines() == theirs[name].splitlines(), name
            assert answers[0] == answers[1]


@pytest.fixture
def long_story(journal):
    with small_blocks(2):
        yield journal.given("".join(f"> Heron sees boat {number}.\n> Rain.\nsession\n" for number in range(1, 8)))


def sessions_told(journal, *options):
    with patch.object(obsidian, "excerpt", wraps=obsidian.excerpt) as excerpt:
        vault(journal, *options)
    stretches = [call.args[0] for call in excerpt.call_args_list]
    return [
        number
        for stretch in stretches
        for number, start in stretch.today.sessions.items()
        if stretch.first <= start < (stretch.until or 10**9)
    ]


def test_only_the_latest_sessions_are_told_again(long_story):
    assert sessions_told(long_story) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert sessions_told(long_story) == []
    assert sessions_told(long_story.given("> Sun.\nsession"), "--session", "last") == [6, 7, 8, 9]


def test_what_was_taken_back_leaves_an_old_session(long_story):
    assert "boat 1" in vault(long_story)["Session 1"]
    assert "boat 1" not in vault(long_story.given("strike 7"), "--session", "last")["Session 1"]


def test_links_in_old_sessions_follow_a_renamed_entry(long_story):
    vault(long_story)
    assert "NPCs/Egret|" in vault(long_story.given("rename heron --to Egret"), "--session", "last")["Session 1"]


@pytest.mark.parametrize("memo", [b"", b"{", b'{"a": 1}', b"\xff"])
def test_a_damaged_memo_changes_no_note(long_story, tmp_path, memo):
    before = vault(long_story)
    (tmp_path / "vault" / ".fatelog-memo").write_bytes(memo)
    assert vault(long_story) == before
    assert sessions_told(long_story) == []
