"""The card game's moves. No refusal here names a card that the table cannot see, even one just typed.

Each rule yields its ask before it deals, so that a table with hidden cards can still be asked what it accepts.
"""

from collections.abc import Iterator, Sequence

from events.errors import Ambiguous, Hint, Illegal, Invalid, suggest
from events.types import dilemma
from events.types.base import Event
from events.types.cards import Card, Role, is_red, is_red_ace, known, player_deck, suit_cards, value
from events.types.sheets import Conceded
from journal.moves.cards.arguments import GmCard, PlayedCards, RedAce, StandingCard
from journal.moves.cards.dealer import Dealer
from journal.moves.cards.quests import Extra, Goal, LostDilemma, Retry, linked
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.hooks import guesses_hidden
from journal.moves.requirements import character
from journal.moves.sheets.conflicts import Conceder
from journal.syntax.activities import Activity
from journal.syntax.arguments import Words
from journal.syntax.options import CharacterOption, ChoiceOption, Flag, NumberOption, SecretCards
from projections.table.permissions import GM, Player, Seats
from projections.table.state import Table
from projections.text.phrases import count, names
from projections.topics.cards import Dilemma, Problem, in_play

section = Section(Activity.CARDS)

LAYER_COSTS = (3, 4, 5)
LAYERS = NumberOption("--layers", "1 to 3 layers. Default: 3.", 1, 3)
EXTRA = Extra("--extra", "House rule: start with 0 to 3 more cards.", 0, 3).labelled("Extra cards")
RISING = Flag("--rising", "House rule: solve the cheapest layer first.", is_rare=True)


def _is_the_player(player: Player) -> bool:
    game = in_play(player.table)
    return game is None or not player.is_anothers(game.player)


_THE_PLAYER = Seats("the GM, and any player unless the Dilemma names another's PC", admits=_is_the_player)
_COMPLICATOR = Seats(
    "the GM or, while no GM is named, any player who names no card of a dealt hand",
    admits=GM.admits,
    allows=lambda player, ask: not guesses_hidden(ask, player.table),
)


@section.move(
    "dilemma",
    dilemma.DilemmaPosed,
    goal=Goal("GOAL", if_missing="After --player or --for, put a colon before the goal."),
    quest_for=LostDilemma("--for", "It is a quest for this Dilemma, which was lost."),
    again=Retry("--again", "Pose this lost Dilemma again. Each solved quest gives one more card."),
    player=CharacterOption("--player", "Whose dilemma it is."),
    suit=ChoiceOption("--suit", "The GM's suit. Default: spades.", {"spades": "S", "clubs": "C"}, is_rare=True),
    layers=LAYERS,
    physical=Flag("--physical", "Play with a real deck, naming what lands face up."),
    extra=EXTRA,
    rising=RISING,
    accept_ends_turn=Flag("--accept-ends-turn", "House rule: accepting a Complication ends the turn.", is_rare=True),
    deck=SecretCards("--deck", "Stack the top of the Player's deck, first card first."),
    gm_deck=SecretCards("--gm-deck", "Stack the top of the GM's deck."),
    label="Pose a Dilemma",
    seats=GM,
    example="dilemma --player wren --extra 1: Cross before dawn",
)
def pose(table: Table, ask: dilemma.DilemmaPosed, chance: Chance) -> Iterator[Event]:
    """Start a card game about one goal.

    --for and --again name a Dilemma that was lost or conceded, by words of its goal.
    """
    ask = linked(table, ask)
    if game := in_play(table):
        raise Illegal(f"“{game.goal}” is still being played.", suggest("concede", "Finish it, or {}."))
    if ask.player is not None:
        character(table, ask.player)
    if ask.physical and (ask.deck or ask.gm_deck):
        raise Invalid("fatelog cannot stack a real deck.", "Leave out --physical, or --deck and --gm-deck.")
    deck, gm_deck = tuple(player_deck(ask.suit)), tuple(suit_cards(ask.suit))
    _require_stack(ask.deck, deck, "--deck takes the Player's cards, other than their black Ace")
    _require_stack(ask.gm_deck, gm_deck, "--gm-deck takes cards of the GM's suit")
    yield ask
    dealer = Dealer(table, ask, chance)
    dealer.shuffle("player", deck, ask.deck)
    dealer.shuffle("gm", gm_deck, ask.gm_deck)
    dealer.draw(ask.extra)
    dealer.draw_for_gm(until=1)
    for cost in LAYER_COSTS[: ask.layers]:
        dealer.add(dilemma.LayerLaid(cost=cost, card=dealer.game.gm_deck[0]))
    yield from dealer.finish(ends_turn=True)


@section.move(
    "complicate",
    dilemma.ComplicationPlayed,
    card=GmCard(),
    words=Words(),
    seats=_COMPLICATOR,
    example="complicate: The rope has been cut.",
)
def complicate(table: Table, ask: dilemma.ComplicationPlayed, chance: Chance) -> list[Event]:
    """Play the GM's card: in a dealt game, by default the highest."""
    game = require_turn(table, "gm")
    if game.physical:
        if ask.card == dilemma.UNNAMED:
            raise Invalid("With a real deck, name the card that the GM plays.", "Type `complicate CARD`.")
        _require_gm_card(game, ask.card)
    elif ask.card == dilemma.UNNAMED:
        ask = ask.model_copy(update={"card": max(known(game.gm_hand), key=value, default=dilemma.UNNAMED)})
    elif ask.card not in game.gm_hand:
        raise Illegal(
            "The GM cannot play that card.",
            suggest("complicate", "{} alone plays the highest."),
            suggest("table --gm", "{} shows the hand."),
        )
    return [ask, dilemma.TurnPassed(to="player")]


@section.move(
    "play",
    dilemma.FailingPlayed,
    dilemma.ProgressPlayed,
    cards=PlayedCards(),
    words=Words(),
    short="p",
    label="Play cards",
    seats=_THE_PLAYER,
    example="play AC: She drops the pole.",
)
def play_failing(table: Table, ask: dilemma.FailingPlayed, chance: Chance) -> Iterator[Event]:
    """Play a black card to draw, or red cards for progress.

    Progress goes on the only Complication or, if none stands, on the current layer.
    """
    game = require_turn(table, "player")
    _require_held(game, [ask.card])
    if game.exhausted or is_red(ask.card):
        raise Illegal("That card draws nothing: it is red, or the Player is exhausted.")
    yield ask
    dealer = Dealer(table, ask, chance)
    dealer.draw(value(ask.card))
    dealer.discard(ask.card)
    yield from dealer.finish(ends_turn=False)


@section.rule(dilemma.ProgressPlayed)
def play_progress(table: Table, ask: dilemma.ProgressPlayed, chance: Chance) -> Iterator[Event]:
    game = require_turn(table, "player")
    _require_held(game, ask.cards)
    if not game.exhausted and not all(map(is_red, ask.cards)):
        raise Illegal("A black card draws, and makes no progress.", "Play it alone, with no `on`.")
    if ask.on == dilemma.UNNAMED:
        on = _only_complication(game, f"play {' '.join(ask.cards)} on") if game.complications else "layer"
        ask = ask.model_copy(update={"on": on})
    if ask.on != "layer":
        _complication(game, ask.on)
    elif game.complications:
        raise Illegal("A Complication stands in the way of the layer.", "Play red cards on it, or accept it.")
    yield ask
    dealer = Dealer(table, ask, chance)
    problem = dealer.game.problem(ask.on)
    solved = problem.progress >= problem.cost
    if solved:
        dealer.add(dilemma.ProblemSolved(on=ask.on, cost=problem.cost, excess=problem.progress - problem.cost))
        dealer.discard(*problem.cards)
        dealer.discard(problem.card, face_down=ask.on == "layer")
    yield from dealer.finish(ends_turn=solved)


@section.move(
    "flip", dilemma.LayerFlipped, ace=RedAce(), words=Words(), seats=_THE_PLAYER, example="flip AH: She goes around."
)
def flip(table: Table, ask: dilemma.LayerFlipped, chance: Chance) -> Iterator[Event]:
    """Turn the current layer into a Complication with a red Ace.

    With a real deck, also name the card that turned up.
    """
    game = _require_flippable(table, ask.ace)
    if game.physical:
        if ask.card == dilemma.UNNAMED:
            raise Invalid("With a real deck, also name the card that turned up.", f"Type `flip {ask.ace} CARD`.")
        _require_gm_card(game, ask.card)
    elif ask.card == dilemma.UNNAMED:
        ask = ask.model_copy(update={"card": game.layers[0].card})
    elif ask.card != game.layers[0].card:
        raise Illegal("Another card would turn up.")
    yield ask
    dealer = Dealer(table, ask, chance)
    dealer.discard(ask.ace, *game.layers[0].cards)
    yield from dealer.finish(ends_turn=True)


@section.move(
    "accept",
    dilemma.ComplicationAccepted,
    card=StandingCard(),
    words=Words(),
    seats=_THE_PLAYER,
    example="accept: The cargo goes overboard.",
)
def accept(table: Table, ask: dilemma.ComplicationAccepted, chance: Chance) -> Iterator[Event]:
    """Let a Complication come true, and clear it."""
    game = require_turn(table, "player")
    ask = ask.model_copy(update={"card": ask.card or _only_complication(game, "accept")})
    complication = _complication(game, ask.card)
    yield ask
    dealer = Dealer(table, ask, chance)
    dealer.shuffle("gm", (*game.gm_deck, ask.card))
    dealer.discard(*complication.cards)
    yield from dealer.finish(ends_turn=game.accept_ends_turn)


def _may_concede(player: Player, ask: dilemma.DilemmaConceded | Conceded) -> bool:
    return player.acts_for(ask.who) if isinstance(ask, Conceded) else _is_the_player(player)


@section.move(
    "concede",
    dilemma.DilemmaConceded,
    Conceded,
    who=Conceder(),
    words=Words(),
    seats=Seats(f"{_THE_PLAYER.who}; with WHO, the GM and that PC's player", allows=_may_concede),
    example="concede: Not tonight.",
)
def concede(table: Table, ask: dilemma.DilemmaConceded, chance: Chance) -> list[Event]:
    """Give the Dilemma up or, with WHO, give in to a conflict of Fate.

    A character who gives in is owed a fate point, and one more for each consequence of this conflict.
    """
    if table.rule_set.is_fate and not in_play(table):
        raise Illegal("No Dilemma is being played.", "For a character to give in, type `concede WHO`.")
    require_game(table)
    return [ask, dilemma.DilemmaEnded(status="conceded")]


def require_game(table: Table) -> Dilemma:
    if (game := in_play(table)) is None:
        raise Illegal("No Dilemma is being played.", "Start one with `dilemma GOAL`.")
    return game


def require_turn(table: Table, seat: Role) -> Dilemma:
    game = require_game(table)
    if game.turn == seat:
        return game
    if seat == "player":
        hint = "Type `complicate CARD` first." if game.physical else suggest("complicate", "Type {} first.")
        raise Illegal("It is the GM's turn.", hint)
    raise Illegal("It is the Player's turn.", "It lasts until a Problem is solved or a layer is flipped; see `table`.")


def _require_flippable(table: Table, ace: Card) -> Dilemma:
    game = require_turn(table, "player")
    if not is_red_ace(ace):
        raise Illegal("Only a red Ace can flip a layer.", "Other cards are played with `play`.")
    _require_held(game, [ace])
    if len(game.layers) == 1:
        raise Illegal(
            "The only layer left cannot be flipped.",
            suggest(f"play {ace}", "The Ace still counts as 1: {}.", shows_cards=True),
        )
    return game


def _only_complication(game: Dilemma, command: str) -> Card:
    standing = game.complication_cards
    if not standing:
        raise Illegal("No Complication stands.", "Play red cards on the layer.")
    if len(standing) > 1:
        choices = names((f"`{command} {card}`" for card in standing), "or")
        raise Ambiguous("Several Complications stand.", Hint(f"Type {choices}.", shows_cards=True))
    return standing[0]


def _complication(game: Dilemma, card: Card) -> Problem:
    if card not in game.complication_cards:
        standing = f"Standing: {names(game.complication_cards)}." if game.complications else "None stands."
        raise Illegal("That card is not a Complication on the table.", Hint(standing, shows_cards=True))
    return game.problem(card)


def _require_stack(stacked: Sequence[Card], deck: Sequence[Card], rule: str) -> None:
    if len(set(stacked)) < len(stacked) or not set(stacked) <= set(deck):
        raise Invalid(f"{rule}, each once.", "Check the cards against --suit.")


def _require_held(game: Dilemma, cards: Sequence[Card]) -> None:
    if len(set(cards)) < len(cards):
        raise Invalid("The same card is named twice.", "Name each once.")
    unknown = [card for card in cards if card not in game.hand]
    if len(cards) > 1 and cards[-1] in game.complication_cards:
        raise Illegal(
            "That last card cannot be played.",
            suggest(f"play {cards[0]} on {cards[-1]}", "To play on it, type {}.", shows_cards=True),
        )
    if unknown and None not in game.hand:
        raise Illegal(
            "The Player can only play from their hand.", Hint(f"It holds {names(known(game.hand))}.", shows_cards=True)
        )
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
