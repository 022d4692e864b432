"""The card game's moves. No refusal here names a card that the table cannot see, even one just typed."""

from collections.abc import Sequence

from events.errors import Ambiguous, Illegal, Invalid
from events.handlers import Handlers
from events.types import dilemma
from events.types.base import Ask, Event
from events.types.cards import Card, Role, is_red, is_red_ace, known, player_deck, suit_cards, value
from journal.moves.chance import Chance
from journal.moves.dealer import Dealer
from journal.rules.cast import character
from projections.game.state import Dilemma, Problem, Table
from projections.phrases import count, names

RULES = Handlers[list[Event]]()
LAYER_COSTS = (3, 4, 5)


@RULES.on
def pose(table: Table, event: dilemma.DilemmaPosed, chance: Chance) -> list[Event]:
    if table.in_play:
        raise Illegal(f"“{table.in_play.goal}” is still being played.", "Finish it, or `concede`.")
    if event.player is not None:
        character(table, event.player)
    if event.physical and (event.deck or event.gm_deck):
        raise Invalid("fatelog cannot stack a real deck.", "Leave out --physical, or --deck and --gm-deck.")
    deck, gm_deck = tuple(player_deck(event.suit)), tuple(suit_cards(event.suit))
    _require_stack(event.deck, deck, "--deck takes the Player's cards, other than their black Ace")
    _require_stack(event.gm_deck, gm_deck, "--gm-deck takes cards of the GM's suit")
    dealer = Dealer(table, event, chance)
    dealer.shuffle("player", deck, event.deck)
    dealer.shuffle("gm", gm_deck, event.gm_deck)
    dealer.draw(event.extra)
    dealer.draw_for_gm(until=1)
    for cost in LAYER_COSTS[: event.layers]:
        dealer.add(dilemma.LayerLaid(cost=cost, card=dealer.game.gm_deck[0]))
    return dealer.finish(ends_turn=True)


@RULES.on
def complicate(table: Table, event: dilemma.ComplicationPlayed, chance: Chance) -> list[Event]:
    game = require_turn(table, "gm")
    if event.card == dilemma.UNNAMED:
        if game.physical:
            raise Invalid("With a real deck, name the card that the GM plays.", "Type `complicate CARD`.")
        event = event.model_copy(update={"card": max(known(game.gm_hand), key=value)})
    if game.physical:
        _require_gm_card(game, event.card)
    elif event.card not in game.gm_hand:
        raise Illegal(
            "The GM cannot play that card.", "`complicate` alone plays the highest. `table --gm` shows the hand."
        )
    return [event, dilemma.TurnPassed(to="player")]


@RULES.on
def play_failing(table: Table, event: dilemma.FailingPlayed, chance: Chance) -> list[Event]:
    game = require_turn(table, "player")
    _require_held(game, [event.card])
    if game.exhausted or is_red(event.card):
        raise Illegal("That card draws nothing: it is red, or the Player is exhausted.")
    dealer = Dealer(table, event, chance)
    dealer.draw(value(event.card))
    dealer.discard(event.card)
    return dealer.finish(ends_turn=False)


@RULES.on
def play_progress(table: Table, event: dilemma.ProgressPlayed, chance: Chance) -> list[Event]:
    game = require_turn(table, "player")
    _require_held(game, event.cards)
    if not game.exhausted and not all(map(is_red, event.cards)):
        raise Illegal("A black card draws, and makes no progress.", "Play it alone, with no `on`.")
    if event.on == dilemma.UNNAMED:
        on = _only_complication(game, f"play {' '.join(event.cards)} on") if game.complications else "layer"
        event = event.model_copy(update={"on": on})
    if event.on != "layer":
        _complication(game, event.on)
    elif game.complications:
        raise Illegal("A Complication stands in the way of the layer.", "Play red cards on it, or accept it.")
    dealer = Dealer(table, event, chance)
    problem = dealer.game.problem(event.on)
    solved = problem.progress >= problem.cost
    if solved:
        dealer.add(dilemma.ProblemSolved(on=event.on, cost=problem.cost, excess=problem.progress - problem.cost))
        dealer.discard(*problem.cards)
        dealer.discard(problem.card, face_down=event.on == "layer")
    return dealer.finish(ends_turn=solved)


@RULES.on
def flip(table: Table, event: dilemma.LayerFlipped, chance: Chance) -> list[Event]:
    game = _require_flippable(table, event.ace)
    if game.physical:
        if event.card == dilemma.UNNAMED:
            raise Invalid("With a real deck, also name the card that turned up.", f"Type `flip {event.ace} CARD`.")
        _require_gm_card(game, event.card)
    elif event.card == dilemma.UNNAMED:
        event = event.model_copy(update={"card": game.layers[0].card})
    elif event.card != game.layers[0].card:
        raise Illegal("Another card would turn up.")
    dealer = Dealer(table, event, chance)
    dealer.discard(event.ace, *game.layers[0].cards)
    return dealer.finish(ends_turn=True)


@RULES.on
def accept(table: Table, event: dilemma.ComplicationAccepted, chance: Chance) -> list[Event]:
    game = require_turn(table, "player")
    event = event.model_copy(update={"card": event.card or _only_complication(game, "accept")})
    complication = _complication(game, event.card)
    dealer = Dealer(table, event, chance)
    dealer.shuffle("gm", (*game.gm_deck, event.card))
    dealer.discard(*complication.cards)
    return dealer.finish(ends_turn=game.accept_ends_turn)


@RULES.on
def concede(table: Table, event: dilemma.DilemmaConceded, chance: Chance) -> list[Event]:
    require_game(table)
    return [event, dilemma.DilemmaEnded(status="conceded")]


def names_hidden_card(table: Table, ask: Ask) -> bool:
    """Whether judging it would tell which cards the GM holds."""
    named = isinstance(ask, dilemma.ComplicationPlayed) and ask.card != dilemma.UNNAMED
    return named and table.in_play is not None and not table.in_play.physical


def require_game(table: Table) -> Dilemma:
    if table.in_play is None:
        raise Illegal("No Dilemma is being played.", "Start one with `dilemma GOAL`.")
    return table.in_play


def require_turn(table: Table, seat: Role) -> Dilemma:
    game = require_game(table)
    if game.turn == seat:
        return game
    if seat == "player":
        raise Illegal("It is the GM's turn.", f"Type `complicate{' CARD' if game.physical else ''}` first.")
    raise Illegal("It is the Player's turn.", "It lasts until a Problem is solved or a layer is flipped; see `table`.")


def _require_flippable(table: Table, ace: Card) -> Dilemma:
    game = require_turn(table, "player")
    if not is_red_ace(ace):
        raise Illegal("Only a red Ace can flip a layer.", "Other cards are played with `play`.")
    _require_held(game, [ace])
    if len(game.layers) == 1:
        raise Illegal("The only layer left cannot be flipped.", f"The Ace still counts as 1: `play {ace}`.")
    return game


def _only_complication(game: Dilemma, command: str) -> Card:
    standing = game.complication_cards
    if not standing:
        raise Illegal("No Complication stands.", "Play red cards on the layer.")
    if len(standing) > 1:
        choices = names((f"`{command} {card}`" for card in standing), "or")
        raise Ambiguous("Several Complications stand.", f"Type {choices}.")
    return standing[0]


def _complication(game: Dilemma, card: Card) -> Problem:
    if card not in game.complication_cards:
        standing = f"Standing: {names(game.complication_cards)}." if game.complications else "None stands."
        raise Illegal("That card is not a Complication on the table.", standing)
    return game.problem(card)


def _require_stack(stacked: Sequence[Card], deck: Sequence[Card], rule: str) -> None:
    if len(set(stacked)) < len(stacked) or not set(stacked) <= set(deck):
        raise Invalid(f"{rule}, each once.", "Check the cards against --suit.")


def _require_held(game: Dilemma, cards: Sequence[Card]) -> None:
    if len(set(cards)) < len(cards):
        raise Invalid("The same card is named twice.", "Name each once.")
    unknown = [card for card in cards if card not in game.hand]
    if cards[1:] and cards[-1] in game.complication_cards:
        raise Illegal("That last card cannot be played.", f"To play on it, type `play {cards[0]} on {cards[-1]}`.")
    if unknown and None not in game.hand:
        raise Illegal("The Player can only play from their hand.", f"It holds {names(known(game.hand))}.")
    if len(unknown) > game.hand.count(None):
        held = count(len(game.hand), "card") + (f", {names(known(game.hand))} included" if any(game.hand) else "")
        raise Illegal(f"The Player holds only {held}.", "Check the hand, or undo a slip.")
    for card in unknown:
        _require_unseen(game, card)
        if card[1] == game.suit and not game.mixed:
            raise Illegal(f"{card} is of the GM's suit, which has not reached the Player's deck.", "Check the suit.")


def _require_gm_card(game: Dilemma, card: Card) -> None:
    if card[1] != game.suit:
        raise Illegal(f"{card} is not of the GM's suit.", f"The GM has {'spades' if game.suit == 'S' else 'clubs'}.")
    _require_unseen(game, card)


def _require_unseen(game: Dilemma, card: Card) -> None:
    on_table = any(card == each.card or card in each.cards for each in game.layers + game.complications)
    if on_table or card in game.discard:
        place = "on the table" if on_table else "in the discard pile"
        raise Illegal(f"{card} is {place}.", "Check the card, or `amend` the move that played it.")
