"""The card game: how each event changes the table, and how it is worded."""

from collections.abc import Iterable

from events.types import dilemma
from events.types.cards import SUITS, Hidden, is_red, known, player_ace, player_deck, value
from projections.game.effects import fold, sentence
from projections.game.naming import named
from projections.game.state import Dilemma, Pile, Problem, Table
from projections.phrases import Phrase, Span, card, cards, count, stop, stressed


@fold.register
def _(event: dilemma.DilemmaPosed, table: Table) -> None:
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


@sentence.register
def _(event: dilemma.DilemmaPosed, table: Table) -> Phrase:
    return [*stressed(heading(table)), f"{stop(event.goal)} {setup(event)}"]


@fold.register
def _(event: dilemma.ComplicationPlayed, table: Table) -> None:
    game = table.game
    game.gm_hand = _without(game.gm_hand, [event.card])
    game.complications += (Problem(value(event.card), event.card),)


@sentence.register
def _(event: dilemma.ComplicationPlayed, table: Table) -> Phrase:
    return ["The GM plays ", card(event.card), " as a Complication."]


@fold.register
def _(event: dilemma.FailingPlayed, table: Table) -> None:
    table.game.hand = _without(table.game.hand, [event.card])


@sentence.register
def _(event: dilemma.FailingPlayed, table: Table) -> Phrase:
    return [player(table), " plays ", card(event.card), "."]


@fold.register
def _(event: dilemma.ProgressPlayed, table: Table) -> None:
    game = table.game
    game.hand = _without(game.hand, event.cards)
    old = game.problem(event.on)
    new = Problem(old.cost, old.card, old.cards + event.cards)
    game.layers = tuple(new if each is old else each for each in game.layers)
    game.complications = tuple(new if each is old else each for each in game.complications)


@sentence.register
def _(event: dilemma.ProgressPlayed, table: Table) -> Phrase:
    on = "the layer" if event.on == "layer" else card(event.on)
    return [player(table), " plays ", *cards(event.cards), " on ", on, "."]


@fold.register
def _(event: dilemma.LayerFlipped, table: Table) -> None:
    game = table.game
    game.hand = _without(game.hand, [event.ace])
    _clear(game, "layer")
    game.complications += (Problem(value(event.card), event.card),)


@sentence.register
def _(event: dilemma.LayerFlipped, table: Table) -> Phrase:
    return [
        player(table),
        " flips the layer with ",
        card(event.ace),
        ": it is now the Complication ",
        card(event.card),
        ".",
    ]


@fold.register
def _(event: dilemma.ComplicationAccepted, table: Table) -> None:
    _clear(table.game, event.card)


@sentence.register
def _(event: dilemma.ComplicationAccepted, table: Table) -> Phrase:
    return [player(table), " accepts ", card(event.card), " and its consequences."]


@fold.register
def _(event: dilemma.DeckShuffled, table: Table) -> None:
    if event.seat == "gm":
        table.game.gm_deck = event.cards
    else:
        table.game.deck = event.cards


@fold.register
def _(event: dilemma.LayerLaid, table: Table) -> None:
    game, layer = table.game, Problem(event.cost, event.card)
    game.gm_deck = game.gm_deck[1:]
    game.layers = (*game.layers, layer) if game.rising else (layer, *game.layers)


@fold.register
def _(event: dilemma.CardsDrawn, table: Table) -> None:
    game = table.game
    if event.seat == "gm":
        game.gm_deck = game.gm_deck[len(event.cards) :]
        game.gm_hand += event.cards
    else:
        game.deck = game.deck[len(event.cards) :]
        game.hand += event.cards
        game.unseen = _without(game.unseen, known(event.cards))


@sentence.register
def _(event: dilemma.CardsDrawn, table: Table) -> Phrase:
    if all(event.cards):
        return ["The GM draws " if event.seat == "gm" else "Drawn: ", *cards(event.cards), "."]
    return [] if event.seat == "gm" else [f"Drawn: {count(len(event.cards), 'card', spell=True)}."]


@fold.register
def _(event: dilemma.ProblemSolved, table: Table) -> None:
    _clear(table.game, event.on)


@sentence.register
def _(event: dilemma.ProblemSolved, table: Table) -> Phrase:
    if event.on == "layer":
        return [f"The layer ({event.cost}) is solved{excess(event)}"]
    return [f"The Complication is resolved{excess(event)}"]


@fold.register
def _(event: dilemma.CardsDiscarded, table: Table) -> None:
    if event.face_down:
        table.game.face_down += event.cards
    else:
        table.game.discard += event.cards


@fold.register
def _(event: dilemma.DiscardsReshuffled, table: Table) -> None:
    game = table.game
    game.unseen = (*sorted(known(game.discard)), *[None] * len(game.face_down))
    game.mixed = game.mixed or any(card is None or card[1] == game.suit for card in game.unseen)
    game.discard = game.face_down = ()
    game.removed += event.removed
    game.deck = event.deck


@sentence.register
def _(event: dilemma.DiscardsReshuffled, table: Table) -> Phrase:
    kept, removed = count(len(event.deck), "card", spell=True), count(len(event.removed), "card", spell=True)
    return [f"The deck ran out; a reshuffle kept {kept} and removed {removed}."]


@fold.register
def _(event: dilemma.PlayerExhausted, table: Table) -> None:
    table.game.exhausted = True


@sentence.register
def _(event: dilemma.PlayerExhausted, table: Table) -> Phrase:
    return ["With nothing left to draw, ", player(table, opening=False), " is exhausted."]


@fold.register
def _(event: dilemma.TurnPassed, table: Table) -> None:
    table.game.turn = event.to


@fold.register
def _(event: dilemma.DilemmaEnded, table: Table) -> None:
    table.game.status, table.game.turn = event.status, None


@sentence.register
def _(event: dilemma.DilemmaEnded, table: Table) -> Phrase:
    return stressed(ending(table, event.status))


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


def is_price(event: dilemma.CardMove) -> bool:
    """True for an accepted Complication, or a black card that an exhausted Player spent as progress."""
    if isinstance(event, dilemma.ProgressPlayed):
        return not all(map(is_red, event.cards))
    return isinstance(event, dilemma.ComplicationAccepted)


def player(table: Table, *, opening: bool = True) -> Span | str:
    """Returns the Player's name if they are a PC, and otherwise "the Player", so that a singular verb can follow."""
    who = table.game.player
    return named(table.entry(who)) if who and not table.entry(who).npc else "The Player" if opening else "the Player"


def heading(table: Table, *, continued: bool = False) -> Phrase:
    who = table.game.player
    whose: Phrase = [named(table.entry(who)), "'s dilemma"] if who else ["The dilemma"]
    return [*whose, ", continued: " if continued else ": ", Span("name", table.game.goal)]


def setup(event: dilemma.DilemmaPosed) -> str:
    rules = [
        count(event.layers, "layer", spell=True).capitalize(),
        "a real deck" if event.physical else "",
        count(event.extra, "extra card", spell=True) if event.extra else "",
        "costs rising" if event.rising else "",
        "accepting ends the turn" if event.accept_ends_turn else "",
    ]
    return f"{', '.join(filter(None, rules))}; the GM has {SUITS[event.suit]}."


def ending(table: Table, status: dilemma.Ending) -> Phrase:
    if status == "too_complex":
        return ["The dilemma is too complex: ", player(table, opening=False), " must quest for better tools."]
    return ["The dilemma is solved."] if status == "solved" else [player(table), " concedes."]


def excess(event: dilemma.ProblemSolved) -> str:
    return f", with {event.excess} over." if event.excess else "."
