"""The card game's part of the table, and what each viewer sees of it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from events.types import dilemma
from events.types.base import CharacterId, Event
from events.types.cards import BlackSuit, Hidden, Role, known, value
from events.types.dilemma import Ending
from projections.table.audience import censored
from projections.table.seats import Seat
from projections.table.state import Part, Table, shallow


class Problem(NamedTuple):
    """A layer of the Dilemma or a Complication, with the cards played on it."""

    cost: int
    card: Hidden
    cards: tuple[str, ...] = ()

    @property
    def progress(self) -> int:
        return sum(map(value, self.cards))


Pile = tuple[Hidden, ...]


@dataclass
class Dilemma:
    goal: str
    player: CharacterId | None
    suit: BlackSuit
    physical: bool
    rising: bool
    accept_ends_turn: bool
    hand: Pile
    # The cards that may be in the Player's deck, as far as the table can tell. Their order gives nothing away.
    unseen: Pile
    status: Ending | Literal["playing"] = "playing"
    turn: Role | None = None
    exhausted: bool = False
    # Whether a reshuffle has let the GM's suit into the Player's deck.
    mixed: bool = False
    layers: tuple[Problem, ...] = ()  # the current one first
    complications: tuple[Problem, ...] = ()
    deck: Pile = ()
    gm_deck: Pile = ()
    gm_hand: Pile = ()
    discard: Pile = ()
    face_down: Pile = ()  # solved layers, in the discard pile but never seen
    removed: Pile = ()
    # Set by the audience filter, since an empty hand looks the same shown or hidden.
    gm_hand_shown: bool = False

    def copy(self) -> "Dilemma":
        """Returns a shallow copy. That is enough, since the fold replaces piles and Problems and never changes one."""
        return shallow(self)

    def problem(self, on: str) -> Problem:
        return self.layers[0] if on == "layer" else {each.card: each for each in self.complications}[on]

    @property
    def complication_cards(self) -> list[str]:
        return known(each.card for each in self.complications)

    @property
    def discard_size(self) -> int:
        return len(self.discard) + len(self.face_down)


def _as_seen(game: Dilemma | None, viewer: Seat) -> Dilemma | None:
    """Hidden cards are blanked, which keeps the piles' sizes."""
    if game is None:
        return None
    shown = game.copy()
    shown.layers = tuple(Problem(layer.cost, None, layer.cards) for layer in game.layers)
    shown.deck, shown.gm_deck = blank(game.deck), blank(game.gm_deck)
    shown.face_down, shown.removed = blank(game.face_down), blank(game.removed)
    shown.gm_hand = game.gm_hand if viewer.is_gm else blank(game.gm_hand)
    shown.gm_hand_shown = viewer.is_gm and not game.physical
    return shown


DILEMMA: Part[Dilemma | None] = Part(
    "dilemma", Dilemma | None, lambda: None, seen_by=_as_seen, copy=lambda game: game and game.copy()
)
dilemma_of = DILEMMA.of


def game_of(table: Table) -> Dilemma:
    """Returns the latest Dilemma. It raises LookupError if there is none."""
    if (game := dilemma_of(table)) is None:
        raise LookupError("no Dilemma")
    return game


def in_play(table: Table) -> Dilemma | None:
    game = dilemma_of(table)
    return game if game and game.status == "playing" else None


def blank(pile: Pile) -> Pile:
    return (None,) * len(pile)


@censored.register
def _(event: dilemma.CardsDrawn, viewer: Seat) -> Event:
    is_hidden = event.seat == "gm" and not viewer.is_gm
    return event.model_copy(update={"cards": blank(event.cards)}) if is_hidden else event


@censored.register
def _(event: dilemma.DilemmaPosed, viewer: Seat) -> Event:
    return event.model_copy(update={"deck": (), "gm_deck": ()})


@censored.register
def _(event: dilemma.DiscardsReshuffled, viewer: Seat) -> Event:
    return event.model_copy(update={"removed": blank(event.removed), "deck": blank(event.deck)})
