"""How each event of the card game changes the table."""

from collections.abc import Iterable

from events.types import dilemma
from events.types.cards import Hidden, known, player_ace, player_deck, value
from projections.table.folding import folds
from projections.table.state import Table
from projections.topics.cards.state import DILEMMA, Dilemma, Pile, Problem, game_of


@folds
def _(event: dilemma.DilemmaPosed, table: Table) -> None:
    game = Dilemma(
        event.goal,
        event.player,
        event.suit,
        event.physical,
        event.rising,
        event.accept_ends_turn,
        hand=(player_ace(event.suit),),
        unseen=tuple(player_deck(event.suit)),
    )
    DILEMMA.set(table, game)


@folds
def _(event: dilemma.ComplicationPlayed, table: Table) -> None:
    game = game_of(table)
    game.gm_hand = _without(game.gm_hand, [event.card])
    game.complications += (Problem(value(event.card), event.card),)


@folds
def _(event: dilemma.FailingPlayed, table: Table) -> None:
    game_of(table).hand = _without(game_of(table).hand, [event.card])


@folds
def _(event: dilemma.ProgressPlayed, table: Table) -> None:
    game = game_of(table)
    game.hand = _without(game.hand, event.cards)
    old = game.problem(event.on)
    new = Problem(old.cost, old.card, old.cards + event.cards)
    game.layers = tuple(new if each is old else each for each in game.layers)
    game.complications = tuple(new if each is old else each for each in game.complications)


@folds
def _(event: dilemma.LayerFlipped, table: Table) -> None:
    game = game_of(table)
    game.hand = _without(game.hand, [event.ace])
    _clear(game, "layer")
    game.complications += (Problem(value(event.card), event.card),)


@folds
def _(event: dilemma.ComplicationAccepted, table: Table) -> None:
    _clear(game_of(table), event.card)


@folds
def _(event: dilemma.DeckShuffled, table: Table) -> None:
    if event.seat == "gm":
        game_of(table).gm_deck = event.cards
    else:
        game_of(table).deck = event.cards


@folds
def _(event: dilemma.LayerLaid, table: Table) -> None:
    game, layer = game_of(table), Problem(event.cost, event.card)
    game.gm_deck = game.gm_deck[1:]
    game.layers = (*game.layers, layer) if game.rising else (layer, *game.layers)


@folds
def _(event: dilemma.CardsDrawn, table: Table) -> None:
    game = game_of(table)
    if event.seat == "gm":
        game.gm_deck = game.gm_deck[len(event.cards) :]
        game.gm_hand += event.cards
    else:
        game.deck = game.deck[len(event.cards) :]
        game.hand += event.cards
        game.unseen = _without(game.unseen, known(event.cards))


@folds
def _(event: dilemma.ProblemSolved, table: Table) -> None:
    _clear(game_of(table), event.on)


@folds
def _(event: dilemma.CardsDiscarded, table: Table) -> None:
    if event.face_down:
        game_of(table).face_down += event.cards
    else:
        game_of(table).discard += event.cards


@folds
def _(event: dilemma.DiscardsReshuffled, table: Table) -> None:
    game = game_of(table)
    game.unseen = (*sorted(known(game.discard)), *[None] * len(game.face_down))
    game.mixed = game.mixed or any(card is None or card[1] == game.suit for card in game.unseen)
    game.discard = game.face_down = ()
    game.removed += event.removed
    game.deck = event.deck


@folds
def _(event: dilemma.PlayerExhausted, table: Table) -> None:
    game_of(table).exhausted = True


@folds
def _(event: dilemma.TurnPassed, table: Table) -> None:
    game_of(table).turn = event.to


@folds
def _(event: dilemma.DilemmaEnded, table: Table) -> None:
    game_of(table).status, game_of(table).turn = event.status, None


def _clear(game: Dilemma, on: str) -> None:
    problem = game.problem(on)
    game.layers = tuple(each for each in game.layers if each is not problem)
    game.complications = tuple(each for each in game.complications if each is not problem)


def _without(pile: Pile, cards: Iterable[Hidden]) -> Pile:
    """Returns the pile without those cards. A card that it does not show is taken from its unknown ones."""
    left = list(pile)
    for each in cards:
        left.remove(each if each in left else None)
    return tuple(left)
