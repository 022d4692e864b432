"""The filter itself: no view shows these fields today, so only here would a missing redaction be noticed."""

from typing import Literal

import pytest

from events.store.codec import Move
from events.types import dilemma
from events.types.base import Ask, Event
from events.types.cards import known
from events.types.corrections import MoveAmended, Revision
from events.types.entries import FactNoted
from events.types.secrets import SecretPrepared
from events.types.story import NoteMade, StoryTold
from projections.table.accounts import account
from projections.table.audience import Frame, seen, visible
from projections.table.seats import AUDIENCES, GM_SEAT, SCREEN
from projections.table.secrets import NO_SECRETS, secrets_of
from projections.table.state import Table
from projections.topics.cards import game_of

TOLD = StoryTold(words="So.")
NOTE = NoteMade(words="Hush")
SECRET = SecretPrepared(ask=FactNoted(who=2, words="Hush"))


def through(event, viewer):
    return list(seen(Move(1, [TOLD, event]), viewer).events[1:])


@pytest.mark.parametrize("viewer", AUDIENCES)
@pytest.mark.parametrize(
    ("event", "left"),
    [
        (dilemma.DilemmaPosed(goal="X", deck=("2H",), gm_deck=("2S",)), [dilemma.DilemmaPosed(goal="X")]),
        (
            dilemma.DiscardsReshuffled(removed=("2H",), deck=("3H",)),
            [dilemma.DiscardsReshuffled(removed=(None,), deck=(None,))],
        ),
        (MoveAmended(target=1, settled=3, revisions=(Revision(move=1, events=(NOTE,)),)), [MoveAmended(target=1)]),
        (dilemma.DeckShuffled(seat="gm", cards=("2S",)), []),
        (dilemma.LayerLaid(cost=3, card="2S"), []),
        (dilemma.CardsDiscarded(cards=("2S",), face_down=True), []),
    ],
)
def test_what_nobody_sees(event, left, viewer):
    assert through(event, viewer) == left


def test_what_only_the_gm_sees():
    drawn = dilemma.CardsDrawn(seat="gm", cards=("2S",))
    assert through(drawn, GM_SEAT) == [drawn]
    assert through(drawn, SCREEN) == [dilemma.CardsDrawn(seat="gm", cards=(None,))]
    for hidden in (NOTE, SECRET):
        assert [seen(Move(1, [hidden]), viewer).events for viewer in (GM_SEAT, SCREEN)] == [
            [hidden],
            [NoteMade()],
        ]


def test_a_visible_table_holds_no_hidden_card_or_secret(journal):
    journal.given('npc Spy --secret\ndilemma X --deck "8C 7C 6C 5C 4C 3C 2C 6H 7H" --gm-deck "2S 3S 4S 5S 6S"')
    journal.given("complicate 6S\nplay AC\nplay 8C\nplay 7C\nplay 6C\nplay 3C\naccept\nplay 7H")
    whole = journal.whole_table

    def piles(game):
        return [game.deck, game.gm_deck, game.face_down, game.removed, [layer.card for layer in game.layers]]

    game_of(whole).deck += ("2D",)
    assert all(map(known, piles(game_of(whole)))) and known(game_of(whole).gm_hand)
    for viewer in AUDIENCES:
        assert not any(map(known, piles(game_of(visible(whole, viewer)))))
    table, gms = visible(whole, SCREEN), visible(whole, GM_SEAT)
    assert (known(game_of(table).gm_hand), secrets_of(table)) == ([], NO_SECRETS)
    assert (game_of(gms).gm_hand, secrets_of(gms)) == (game_of(whole).gm_hand, secrets_of(whole))


@pytest.mark.parametrize("viewer", AUDIENCES)
def test_an_event_that_does_not_say_it_is_public_is_withheld(viewer):
    class Whispered(Ask):
        type: Literal["whispered"] = "whispered"

    assert through(Event(), viewer) == []
    assert account(Frame(Move(1, [Whispered(), TOLD]), Table(), viewer)).data()["text"] == "The GM makes a note."
