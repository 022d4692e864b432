"""The card game's consequences: draws, discards, shuffles, turns and endings."""

from collections import Counter

from events.types import dilemma
from events.types.base import Event
from events.types.cards import Hidden, Role
from journal.moves.chance import Chance
from projections.table.folding import fold
from projections.table.state import Table
from projections.topics.cards import DILEMMA, Dilemma, Pile, dilemma_of, game_of

GM_HAND = 2


class Dealer:
    """Folds each event into a copy of the game as it goes, so that the next rule sees its effect."""

    def __init__(self, table: Table, ask: Event, chance: Chance) -> None:
        self.events: list[Event] = []
        self._table = Table()
        DILEMMA.set(self._table, DILEMMA.copy(dilemma_of(table)))
        self._chance = chance
        fold(ask, self._table)

    @property
    def game(self) -> Dilemma:
        return game_of(self._table)

    def add(self, event: Event) -> None:
        self.events.append(event)
        fold(event, self._table)

    def shuffled(self, cards: Pile) -> Pile:
        """Returns the cards in a new order or, if the move is being judged again, in the one that they had."""
        if self.game.physical:
            return (None,) * len(cards)
        for event in self._chance.recorded:
            if isinstance(event, dilemma.DeckShuffled | dilemma.DiscardsReshuffled):
                order = event.cards if isinstance(event, dilemma.DeckShuffled) else event.removed + event.deck
                if Counter(order) == Counter(cards):
                    return order
        pile = list(cards)
        self._chance.random.shuffle(pile)
        return tuple(pile)

    def shuffle(self, seat: Role, cards: Pile, on_top: Pile = ()) -> None:
        rest = self.shuffled(cards)
        self.add(dilemma.DeckShuffled(seat=seat, cards=(*on_top, *(card for card in rest if card not in on_top))))

    def draw(self, wanted: int) -> None:
        while wanted:
            if not self.game.deck:
                self._reshuffle()
            drawn = self.game.deck[:wanted]
            if not drawn:
                self.add(dilemma.PlayerExhausted())
                return
            self.add(dilemma.CardsDrawn(seat="player", cards=drawn))
            wanted -= len(drawn)

    def draw_for_gm(self, until: int) -> None:
        if drawn := self.game.gm_deck[: until - len(self.game.gm_hand)]:
            self.add(dilemma.CardsDrawn(seat="gm", cards=drawn))

    def discard(self, *cards: Hidden, face_down: bool = False) -> None:
        if cards:
            self.add(dilemma.CardsDiscarded(cards=cards, face_down=face_down))

    def finish(self, *, ends_turn: bool) -> list[Event]:
        """Returns the ask's consequences. The end is checked before the turn passes, so the GM draws nothing more."""
        if not self.game.layers:
            self.add(dilemma.DilemmaEnded(status="solved"))
        elif not self.game.hand:
            self.add(dilemma.DilemmaEnded(status="too_complex"))
        elif ends_turn:
            self.add(dilemma.TurnPassed(to="gm"))
            self.draw_for_gm(until=GM_HAND)
            if not self.game.gm_hand:
                self.add(dilemma.TurnPassed(to="player"))
        return self.events

    def _reshuffle(self) -> None:
        if pile := self.shuffled(self.game.discard + self.game.face_down):
            half = (len(pile) + 1) // 2
            self.add(dilemma.DiscardsReshuffled(removed=pile[:half], deck=pile[half:]))
