"""Dice and shuffles, passed in to the rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from events.base import Event
from events.cards import Hidden
from events.dice import FACES, Dice
from events.dilemma import DeckShuffled, DiscardsReshuffled


@dataclass
class Chance:
    random: Random = field(default_factory=Random)
    recorded: Sequence[Event] = ()

    def repeating(self, events: Sequence[Event]) -> "Chance":
        """For judging a move again: the same cards are shuffled into the same order."""
        return Chance(self.random, events)

    def dice(self) -> Dice:
        return Dice.showing("".join(self.random.choices(list(FACES), k=4)), typed=False)

    def shuffled(self, cards: Iterable[Hidden]) -> tuple[Hidden, ...]:
        pile = list(cards)
        for event in self.recorded:
            if isinstance(event, DeckShuffled | DiscardsReshuffled):
                order = event.cards if isinstance(event, DeckShuffled) else event.removed + event.deck
                if Counter(order) == Counter(pile):
                    return order
        self.random.shuffle(pile)
        return tuple(pile)
