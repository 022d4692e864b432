"""One event takes cards out of a place, and the same or a later event of the move puts them down."""

from collections.abc import Iterable

from events import dilemma
from events.cards import Hidden, known, player_ace, player_deck, value
from events.handlers import Handlers
from projections.table.state import Dilemma, Pile, Problem, Table

FOLDS = Handlers[None]()


@FOLDS.on
def dilemma_posed(table: Table, event: dilemma.DilemmaPosed) -> None:
    table.dilemma = Dilemma(
        event.goal,
        event.player,
        event.suit,
        event.physical,
        event.rising,
        event.accept_ends_turn,
        hand=(player_ace(event.suit),),
        unseen=tuple(player_deck(event.suit)),
    )


@FOLDS.on
def deck_shuffled(table: Table, event: dilemma.DeckShuffled) -> None:
    if event.seat == "gm":
        table.game.gm_deck = event.cards
    else:
        table.game.deck = event.cards


@FOLDS.on
def layer_laid(table: Table, event: dilemma.LayerLaid) -> None:
    game, layer = table.game, Problem(event.cost, event.card)
    game.gm_deck = game.gm_deck[1:]
    game.layers = (*game.layers, layer) if game.rising else (layer, *game.layers)


@FOLDS.on
def cards_drawn(table: Table, event: dilemma.CardsDrawn) -> None:
    game = table.game
    if event.seat == "gm":
        game.gm_deck = game.gm_deck[len(event.cards) :]
        game.gm_hand += event.cards
    else:
        game.deck = game.deck[len(event.cards) :]
        game.hand += event.cards
        game.unseen = _without(game.unseen, known(event.cards))


@FOLDS.on
def complication_played(table: Table, event: dilemma.ComplicationPlayed) -> None:
    game = table.game
    game.gm_hand = _without(game.gm_hand, [event.card])
    game.complications += (Problem(value(event.card), event.card),)


@FOLDS.on
def failing_played(table: Table, event: dilemma.FailingPlayed) -> None:
    table.game.hand = _without(table.game.hand, [event.card])


@FOLDS.on
def progress_played(table: Table, event: dilemma.ProgressPlayed) -> None:
    game = table.game
    game.hand = _without(game.hand, event.cards)
    old = game.problem(event.on)
    new = Problem(old.cost, old.card, old.cards + event.cards)
    game.layers = tuple(new if each is old else each for each in game.layers)
    game.complications = tuple(new if each is old else each for each in game.complications)


@FOLDS.on
def layer_flipped(table: Table, event: dilemma.LayerFlipped) -> None:
    game = table.game
    game.hand = _without(game.hand, [event.ace])
    _clear(game, "layer")
    game.complications += (Problem(value(event.card), event.card),)


@FOLDS.on
def complication_accepted(table: Table, event: dilemma.ComplicationAccepted) -> None:
    _clear(table.game, event.card)


@FOLDS.on
def problem_solved(table: Table, event: dilemma.ProblemSolved) -> None:
    _clear(table.game, event.on)


@FOLDS.on
def cards_discarded(table: Table, event: dilemma.CardsDiscarded) -> None:
    if event.face_down:
        table.game.face_down += event.cards
    else:
        table.game.discard += event.cards


@FOLDS.on
def discards_reshuffled(table: Table, event: dilemma.DiscardsReshuffled) -> None:
    game = table.game
    game.unseen = (*sorted(known(game.discard)), *[None] * len(game.face_down))
    game.mixed = game.mixed or any(card is None or card[1] == game.suit for card in game.unseen)
    game.discard = game.face_down = ()
    game.removed += event.removed
    game.deck = event.deck


@FOLDS.on
def player_exhausted(table: Table, event: dilemma.PlayerExhausted) -> None:
    table.game.exhausted = True


@FOLDS.on
def turn_passed(table: Table, event: dilemma.TurnPassed) -> None:
    table.game.turn = event.to


@FOLDS.on
def dilemma_ended(table: Table, event: dilemma.DilemmaEnded) -> None:
    table.game.status, table.game.turn = event.status, None


def _clear(game: Dilemma, on: str) -> None:
    problem = game.problem(on)
    game.layers = tuple(each for each in game.layers if each is not problem)
    game.complications = tuple(each for each in game.complications if each is not problem)


def _without(pile: Pile, cards: Iterable[Hidden]) -> Pile:
    """A card that the pile does not show was one of its unknown cards."""
    left = list(pile)
    for card in cards:
        left.remove(card if card in left else None)
    return tuple(left)
