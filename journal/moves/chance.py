"""Dice and shuffles, passed in to the rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from events.types.base import Ask, Event
from events.types.cards import Hidden
from events.types.dice import FACES, Dice, Handful
from events.types.dilemma import DeckShuffled, DiscardsReshuffled
from events.types.rolls import DiceThrown
from events.types.secrets import unwrapped


@dataclass
class Chance:
    random: Random = field(default_factory=Random)
    recorded: Sequence[Event] = ()

    def repeating(self, events: Sequence[Event]) -> "Chance":
        """Returns a source of chance for judging a move again, with the same shuffles and the same loose dice."""
        return Chance(self.random, events)

    def dice(self) -> Dice:
        return Dice.showing("".join(self.random.choices(list(FACES), k=4)), typed=False)

    def handfuls(self, wanted: Sequence[Handful]) -> tuple[Handful, ...]:
        for event in (unwrapped(each) for each in self.recorded if isinstance(each, Ask)):
            if isinstance(event, DiceThrown) and _kinds(event.handfuls) == _kinds(wanted):
                return event.handfuls
        faces = [range(1, each.sides + 1) if each.sides else range(-1, 2) for each in wanted]
        return tuple(
            each.model_copy(update={"shown": tuple(self.random.choices(sides, k=each.count))})
            for each, sides in zip(wanted, faces, strict=True)
        )

    def shuffled(self, cards: Iterable[Hidden]) -> tuple[Hidden, ...]:
        pile = list(cards)
        for event in self.recorded:
            if isinstance(event, DeckShuffled | DiscardsReshuffled):
                order = event.cards if isinstance(event, DeckShuffled) else event.removed + event.deck
                if Counter(order) == Counter(pile):
                    return order
        self.random.shuffle(pile)
        return tuple(pile)


def _kinds(handfuls: Sequence[Handful]) -> list[tuple[int, int, int | None]]:
    return [(each.sign, each.count, each.sides) for each in handfuls]
