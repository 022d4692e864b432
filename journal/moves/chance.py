"""Dice and shuffles, passed in to the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from events.store.codec import ask_in
from events.types.base import Ask, Event
from events.types.dice import FACES, Dice
from events.types.secrets import unwrapped

Recorded = TypeVar("Recorded", bound=Ask)


@dataclass
class Chance:
    random: Random = field(default_factory=Random)
    recorded: Sequence[Event] = ()

    def repeating(self, events: Sequence[Event]) -> "Chance":
        """Returns a source of chance for judging a move again, with the same shuffles and the same loose dice."""
        return Chance(self.random, events)

    def first_as(self, kind: type[Recorded]) -> Recorded | None:
        """Returns the ask that the move had before, secret or not, if it is of that kind."""
        ask = ask_in(self.recorded)
        return inner if ask and isinstance(inner := unwrapped(ask), kind) else None

    def dice(self) -> Dice:
        return Dice.showing("".join(self.random.choices(list(FACES), k=4)), typed=False)
