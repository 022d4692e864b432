"""The card game. Decks list their top card first; a null card was never typed in a physical game."""

from typing import Annotated, Literal

from pydantic import Field

from events.types.base import IF_SET, Ask, CharacterId, Event, MoveId, Name, Worded
from events.types.cards import BlackSuit, Card, Hidden, Role

Target = Card | Literal["layer"]
Ending = Literal["solved", "too_complex", "conceded"]
# In an ask, a card that only `decide` can know or choose.
UNNAMED = ""


class DilemmaPosed(Ask):
    """`deck` and `gm_deck` are the cards that were stacked on top.

    It may be a quest for the Dilemma that the move `quest_for` first posed, or pose that of `again` once more.
    With `earns_extra`, a retry's `extra` cards come from its solved quests.
    """

    text_field = "goal"
    needs_text = True

    type: Literal["dilemma_posed"] = "dilemma_posed"
    goal: Name
    player: CharacterId | None = None
    suit: BlackSuit = "S"
    layers: Annotated[int, Field(ge=1, le=3)] = 3
    physical: bool = False
    extra: Annotated[int, Field(ge=0, le=3)] = 0
    rising: bool = False
    accept_ends_turn: bool = False
    deck: tuple[Card, ...] = ()
    gm_deck: tuple[Card, ...] = ()
    quest_for: Annotated[MoveId | None, IF_SET] = None
    again: Annotated[MoveId | None, IF_SET] = None
    earns_extra: Annotated[bool, IF_SET] = False


class CardMove(Worded):
    """A move in a game that is under way."""


class ComplicationPlayed(CardMove):
    public = True
    type: Literal["complication_played"] = "complication_played"
    card: Card = UNNAMED


class FailingPlayed(CardMove):
    """A black card, played to draw."""

    public = True
    type: Literal["failing_played"] = "failing_played"
    card: Card


class ProgressPlayed(CardMove):
    public = True
    type: Literal["progress_played"] = "progress_played"
    cards: Annotated[tuple[Card, ...], Field(min_length=1)]
    on: Target = UNNAMED


class LayerFlipped(CardMove):
    public = True
    type: Literal["layer_flipped"] = "layer_flipped"
    ace: Card
    card: Card = UNNAMED


class ComplicationAccepted(CardMove):
    public = True
    type: Literal["complication_accepted"] = "complication_accepted"
    card: Card = UNNAMED


class DilemmaConceded(CardMove):
    public = True
    type: Literal["dilemma_conceded"] = "dilemma_conceded"


class DeckShuffled(Event):
    is_dealt = True
    type: Literal["deck_shuffled"] = "deck_shuffled"
    seat: Role
    cards: tuple[Hidden, ...]


class LayerLaid(Event):
    type: Literal["layer_laid"] = "layer_laid"
    cost: Annotated[int, Field(ge=3, le=5)]
    card: Hidden


class CardsDrawn(Event):
    is_dealt = True
    type: Literal["cards_drawn"] = "cards_drawn"
    seat: Role
    cards: tuple[Hidden, ...]


class ProblemSolved(Event):
    public = True
    type: Literal["problem_solved"] = "problem_solved"
    on: Target
    cost: int
    excess: int


class CardsDiscarded(Event):
    type: Literal["cards_discarded"] = "cards_discarded"
    cards: tuple[Hidden, ...]
    face_down: bool = False


class DiscardsReshuffled(Event):
    is_dealt = True
    type: Literal["discards_reshuffled"] = "discards_reshuffled"
    removed: tuple[Hidden, ...]
    deck: tuple[Hidden, ...]


class PlayerExhausted(Event):
    public = True
    type: Literal["player_exhausted"] = "player_exhausted"


class TurnPassed(Event):
    public = True
    type: Literal["turn_passed"] = "turn_passed"
    to: Role


class DilemmaEnded(Event):
    public = True
    type: Literal["dilemma_ended"] = "dilemma_ended"
    status: Ending
