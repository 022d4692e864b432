"""`search` and `who`, which must find through the index just what a scan of the log finds."""

import re
from contextlib import closing
from random import Random
from unittest.mock import patch

import pytest

from events.store.store import Store
from events.text import simplified
from journal.engine.call import Request
from projections.memory.columns import NAMING
from projections.memory.search import hits_for
from projections.memory.who import Memory
from projections.prose.mentions import Mentions, forms
from projections.prose.mentions import whole as whole_name
from projections.table.accounts import account
from projections.table.seats import AUDIENCES, GM_SEAT
from projections.table.secrets import secrets_of, unveiled
from projections.text.phrases import plain
from projections.timeline.sessions import stretch
from projections.timeline.timeline import Timeline
from tests.support.campaigns import small_blocks
from tests.support.harness import play
from tests.support.player import any_move, next_move

ODD = [
    "Noël",
    "Straße",
    "ΟΔΟΣ",
    "Ольга",
    "太郎",
    "Ærø",
    "ﬁnch",
    "Zoe\u0308y",
    "Ｗｉｄｅ",
    "O’Hara",
    "Toll-bar",
    "İpek",
    "Who",
]


def found(journal, *arguments):
    return [each["move"] for each in journal.json("search", *arguments)["moves"]]


def test_words_in_any_order_count_only_when_the_text_is_found_nowhere(journal):
    journal.given("tell The key is brass.\ntell A half-sunk barge.\ntell Brass, and no more.\ntell A sea wall.")
    queries = ("brass key", "key, brass", "barge half sunk", "sea-wall", "brass barge", "-")
    assert [found(journal, query) for query in queries] == [[7], [7], [8], [10], [], [8]]
    assert found(journal.given("session\ntell A brass key."), "brass key") == [12]
    assert found(journal, "brass key", "--session", "1") == [7]


def test_a_former_name_finds_the_moves_under_the_new_one(journal):
    journal.given("rename heron --to Ida\nida: Hello.\ntell So.\ntell Ida waits.\nroll wren vs ida\noutcome")
    assert found(journal, "heron") == [5, 7, 8, 10, 11, 12]


def test_facts_are_searched_and_secret_ones_only_by_the_gm(journal):
    journal.given("place Weir: Eels.\nabout heron: Eats eels.\nabout wren --secret: Fears eels.")
    assert (found(journal, "eels"), found(journal, "eels", "--gm")) == ([7, 8], [7, 8, 9])


def test_a_secret_that_holds_the_text_does_not_stop_the_search_by_words(journal):
    assert found(journal.given("tell The key is brass.\nnote A brass key."), "brass key") == [7]


def test_names_and_our_own_wording_are_found_where_no_record_holds_them(journal):
    journal.given("roll osric honest ++++ vs 1\n" + "tell So.\n" * 60 + "outcome")
    assert [found(journal, query) for query in ("pell", "fault", "succeeds")] == [[3, 7, 68], [3, 7], [68]]


def odd_line(table, random, number):
    """It may well be refused."""
    word, new = random.choice(ODD), f"{random.choice(ODD)} Q{number}z"
    entries = [*table.entries(), *secrets_of(table).entries.values()]
    any_name, move = random.choice(entries).name, random.randint(2, number - 1)
    who, other = (each.name for each in random.sample(list(table.characters.values()), 2))
    item = random.choice([each for each in entries if each.kind == "item"] or entries)
    holder = table.name(item.holder) if item.holder and table.has(item.holder) else "scene"
    secret = random.choice(["", "", "--secret"])
    lines = [
        f"tell {word} met {any_name.split()[0]}—then {word.upper()}.",
        f"npc {new} / Mark{number} {word} {secret}",
        f"{random.choice(['place', 'thread', f'item --with {who.split()[-1]}'])} {new} {secret}: {word}",
        f'about "{any_name}" {secret}: {word} {who}',
        f'rename "{any_name}" {secret} --to {new}',
        f'rename "{who}" "{next(iter(table.pcs[0].aspects.values()), "x")}" --to {new}',
        f'aspect "{who}" {new} {secret}',
        f'give "{holder}" "{other}" "{item.name}"',
        f'dilemma Goal {word} --player "{who}"',
        f'roll "{who}" vs @Q{number}z',
        f"reveal {random.choice([move, *secrets_of(table).pending.as_dict()])}",
        f"amend {move}: {word} and {any_name}",
        f"amend {random.choice(entries).id} npc {new} / Quick Hands / Never Lost / Iron Stomach",
        f"insert {move} {random.choice([f'tell {any_name}', f'npc {new}', 'session', f'place {new}: {word}'])}",
        f"strike {move}",
        random.choice(["undo", "undo 3", "session", "end --cliffhanger", "end"]),
    ]
    return random.choice(lines)


@pytest.fixture(scope="module", params=range(3))
def timeline(request, tmp_path_factory):
    path, random = tmp_path_factory.mktemp("campaign") / "fatelog.db", Random(request.param)
    with (
        patch("journal.engine.call.Random", lambda: random),
        patch("events.store.connection.Connection.make_durable"),
        small_blocks(),
    ):
        play(Request(path), "new Odd Road --gm Ada --date 2026-01-01")
        with closing(Store.open(path)) as store:
            while (number := store.last_move() + 1) < 260:
                table = Timeline(store, store.last().head).table()
                odd = len(table.characters) > 4 and table.pcs and random.random() < 0.45
                play(
                    Request(path),
                    (odd_line if odd else random.choice([next_move, next_move, any_move]))(table, random, number),
                )
            yield Timeline(store, store.last().head)


def scanned(part, query):
    """The moves that hold the query as typed or, if none does, all its words."""
    texts = {frame.number: simplified(plain(account(frame).phrase)) for frame in part.frames()}
    words = [word.strip(",.;:!?\"'()") for word in re.split(r"[\s\-\u2010-\u2015]", simplified(query))]
    typed = [move for move, text in texts.items() if " ".join(simplified(query).split()) in " ".join(text.split())]
    return typed or [move for move, text in texts.items() if any(words) and all(word in text for word in words)]


def appearing(frame, mentions):
    ids, *texts = NAMING.of(frame)
    named, table = set(ids).union(*map(mentions.within, texts)), frame.table
    return {id for id in named if table.has(id) or id in secrets_of(table).entries}


def under_another_name(part, query):
    """The moves of each entry that has the query as a nickname or a former name."""
    entries = list(unveiled(part.today).table.entries())
    called = {each.id for each in entries if whole_name(query) in forms(each, each.names[1:])}
    mentions = Mentions(entries).seeking(entries)
    return [frame.number for frame in part.frames() if called & appearing(frame, mentions)] if called else []


@pytest.mark.parametrize("viewer", AUDIENCES)
def test_search_finds_what_a_full_scan_finds(timeline, viewer):
    random, whole = Random(0), stretch(timeline, "all", viewer)
    texts = [plain(account(frame).phrase) for frame in stretch(timeline, "all", GM_SEAT).frames()]
    queries = [*ODD, *random.sample(sorted(set(re.findall(r"\w*\d[zx]", " ".join(texts)))), 12)]
    for text in random.sample(texts, 24):
        start = random.randrange(len(text) - 2)
        queries += [text[start : start + random.randint(3, 14)], " ".join(random.choices(text.split(), k=2))]
    hits = 0
    for query in queries:
        part = (
            whole if random.random() < 0.8 else stretch(timeline, (random.choice([*whole.today.sessions]),) * 2, viewer)
        )
        wanted = {*scanned(part, query), *under_another_name(part, query)}
        expected = [frame.number for frame in part.frames() if frame.number in wanted]
        assert [each.move for each in hits_for(part, query)] == expected, query
        assert [each.move for each in hits_for(part, query, 3)] == expected[-3:], query
        hits += len(expected)
    assert hits > 200


@pytest.mark.parametrize("viewer", AUDIENCES)
def test_who_finds_the_appearances_that_a_full_scan_finds(timeline, viewer):
    whole = stretch(timeline, "all", viewer)
    memory = Memory(whole)
    mentions = Mentions(memory.entries).seeking(memory.entries)
    scan = [
        (session, frame.number, appearing(frame, mentions))
        for session, frames in zip(whole.today.sessions, whole.sessions(), strict=True)
        for frame in frames
    ]
    assert len(memory.entries) > 12
    for profile in memory.profiles(memory.entries):
        sessions, moves = zip(*((session, move) for session, move, ids in scan if profile.entry.id in ids), strict=True)
        assert (profile.first_session, profile.last_session) == (sessions[0], sessions[-1]), profile.entry
        assert tuple(each.move for each in memory.appearances([profile.entry])) == moves, profile.entry
        assert tuple(each.move for each in memory.appearances([profile.entry], 3)) == moves[-3:], profile.entry


def test_a_person_is_shown_the_latest_fifty_and_how_to_get_the_rest(journal):
    journal.given("tell A salt bell.\n" + "".join(f"tell The bell of salt {number}.\n" for number in range(70)))
    shown = journal.text("search", "bell")
    assert re.findall(r"salt (\d+)", shown) == [str(number) for number in range(20, 70)] and "--all" in shown
    assert "71 moves found" in journal.text("search", "bell", "--all") and len(found(journal, "bell")) == 71
    assert "1 move found" in journal.text("search", "salt", "bell")
