"""Seeded random games, under every house rule."""

import json
import re
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from events.types.cards import RANKS, SUITS, known
from projections.topics.cards import game_of
from tests.support.harness import scratch
from tests.support.player import card_move, house_rules

ALL_CARDS = sorted(rank + suit for rank in RANKS for suit in SUITS)
SEEDS = st.integers(0, 10**6)
VIEWS = ["table", "log --undone", "replay", "recap --detail full", "recap --format html", "stats", "odds cards"]


def moves_of(journal, seed):
    """Play a dealt game, yielding each line and its answer."""
    random = Random(seed)
    line = f"dilemma Cross {house_rules(random)}"
    journal.given("new T")
    for _ in range(40):
        answer = journal.type(line)
        assert "error" not in answer, (line, answer)
        yield line, answer
        table = journal.whole_table
        if not game_of(table).turn:
            return
        line = card_move(table, random)


def named(text):
    found = re.findall(r"(?<![\w#])([A2-8])(?:([HDSC])\b|([♥♦♠♣]))", text)
    letters = {symbol: letter for letter, symbol in SUITS.items()}
    return {rank + (letter or letters[symbol]) for rank, letter, symbol in found}


@settings(max_examples=40)
@given(SEEDS)
def test_all_32_cards_are_always_in_exactly_one_place(seed):
    with scratch(seed) as journal:
        for _ in moves_of(journal, seed):
            game = game_of(journal.whole_table)
            on_table = [card for each in game.layers + game.complications for card in (each.card, *each.cards)]
            piles = game.hand + game.deck + game.gm_hand + game.gm_deck + game.discard + game.face_down + game.removed
            assert sorted([*piles, *on_table]) == ALL_CARDS


@settings(max_examples=30)
@given(SEEDS)
def test_the_same_moves_as_a_physical_game_give_the_same_table(seed):
    with scratch(seed) as dealt:
        physical = dealt.beside("physical.db").given("new T")
        for line, _ in moves_of(dealt, seed):
            table = dealt.table
            turned_up = table["dilemma"]["complications"][-1]["card"] if line.startswith("flip") else ""
            physical.say(f"{line} {'--physical' if line.startswith('dilemma') else turned_up}")
            assert physical.table["dilemma"] == table["dilemma"] | {"hand": None}


@settings(max_examples=15)
@given(SEEDS)
def test_no_public_output_names_a_card_that_was_never_seen(seed):
    with scratch(seed) as journal:
        seen = set()
        for _, answer in moves_of(journal, seed):
            game = game_of(journal.whole_table)
            seen |= {*known(game.hand + game.discard), *game.complication_cards}
            assert named(answer["text"]) <= seen
        for view in VIEWS:
            output = journal.text(*view.split()) + json.dumps(journal.json(*view.split()), ensure_ascii=False)
            assert named(output) <= seen, view
        assert named(journal.text("log", "--gm")) >= set(game.gm_hand)
        assert named(journal.text("log", "--gm")).isdisjoint({*game.face_down, *(x.card for x in game.layers)} - seen)


@settings(max_examples=15)
@given(SEEDS)
def test_a_refused_card_move_changes_nothing_and_names_no_hidden_card(seed):
    random = Random(seed)
    with scratch(seed) as journal:
        for _ in moves_of(journal, seed):
            game, before = game_of(journal.whole_table), journal.path.read_bytes()
            hidden = known(game.deck + game.gm_deck + game.face_down) + [layer.card for layer in game.layers]
            line = f"{random.choice(['play', 'flip', 'accept', 'complicate', 'play AC on'])} {random.choice(hidden)}"
            assert named(journal.type(line)["error"]["message"]).isdisjoint([*hidden, *game.gm_hand])
            assert journal.path.read_bytes() == before


def test_a_stacked_deck_shows_nowhere(journal):
    output = journal.say('dilemma Cross --deck "7H 8D" --gm-deck "2S 3S 4S 5S 6S"')
    output += journal.say('amend 7 dilemma --deck "8D 7H"') + journal.say("undo 2") + journal.say("redo")
    output += "".join(journal.text(*view.split()) for view in VIEWS)
    assert named(output) == {"AC"}
    assert journal.json("search", "7H", "--gm")["moves"] == []
    assert named(journal.text("table", "--gm")) == {"AC", "2S", "6S"}
