"""What a correction, an edit or a merge must keep of the card game."""

from events.store.codec import Move, dealt_in
from events.types import dilemma
from events.types.base import Ask
from journal.moves.hooks import Invariant, guesses_hidden, invariant, stake, state_after, with_chance_of
from projections.table.state import Table
from projections.topics.cards import game_of, in_play


@stake.register
def _(event: dilemma.CardsDiscarded) -> object:
    """Only their number, so that a card typed wrongly can be mended after its Problem was solved."""
    return len(event.cards)


@state_after.register
def _(ask: dilemma.CardMove, table: Table) -> str:
    status = game_of(table).status
    return f"the game is {'on' if status == 'playing' else status.replace('_', ' ')}"


@invariant.register
def _(ask: dilemma.CardMove, move: Move, table: Table) -> Invariant:
    game = in_play(table)
    played = game and (game.goal, len(game.layers)), [type(event) for event in move.events], dealt_in(move.events)
    return Invariant(played, move.number, "A card move would meet another Problem, or have another effect.")


@guesses_hidden.register
def _(ask: dilemma.ComplicationPlayed, table: Table) -> bool:
    """To name a card of a dealt hand is to ask whether the GM holds it."""
    game = in_play(table)
    return ask.card != dilemma.UNNAMED and game is not None and not game.physical


@with_chance_of.register
def _(ask: dilemma.DilemmaPosed, earlier: Ask, *, keeps_dice: bool = False) -> Ask:
    if not isinstance(earlier, dilemma.DilemmaPosed) or ask.physical or ask.suit != earlier.suit:
        return ask
    return ask.model_copy(update={"deck": ask.deck or earlier.deck, "gm_deck": ask.gm_deck or earlier.gm_deck})
