"""A roll's result and sums in the recap. They follow its latest move, wherever that falls."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from events.types.base import CharacterId
from projections.prose.draft import Beat
from projections.text.blocks import Passage
from projections.text.capitals import ended, unstopped
from projections.text.phrases import Phrase, Span, emphasis, figure, joined, listed, plain, signed, strong
from projections.topics.dice.state import Roll, Side
from projections.topics.dice.wording import faces, named_term

_ONE_CLAUSE = re.compile(r" (?!—)(?!.*\bbut\b)[^.!?…:;\n\"“”]+\.")


_UNOPPOSED = {
    "success": (" succeeds", "A success for "),
    "failure": (" fails", "A failure for "),
    "tie": (" ties", "A tie for "),
}


_OPPOSED = {
    "success": (" beats ", "A win for "),
    "failure": (" loses to ", "A loss for "),
    "tie": (" ties with ", "A tie for "),
}


class Attempt(NamedTuple):
    """The place of a passage that tells what one side tries."""

    beat: Beat
    place: int
    who: CharacterId


@dataclass(slots=True)
class Untold:
    """A roll that a later move may still reach, even once it has closed."""

    roll: Roll
    # Its latest move, and the places kept there for its result and its sums.
    move: int = 0
    beat: Beat | None = None
    places: tuple[int, int] = 0, 0
    # Those who take part, as of that move, since the table will have moved on when the roll is summed up.
    names: dict[CharacterId, Span] = field(default_factory=dict)
    is_one: bool = True  # the first roller takes a singular verb
    # The modifiers for which a fate point changed hands, by roller and place.
    paid: set[tuple[CharacterId, int]] = field(default_factory=set)
    attempts: list[Attempt] = field(default_factory=list)

    def sum_up(self, *, is_told: bool) -> None:
        assert self.beat
        roll, (result_at, sums_at) = self.roll, self.places
        first, *others = roll.sides
        lead = still_open([self.names[side.who] for side in roll.sides]) if roll.open else self._result()
        is_said_here = self._say_what_failed(lead)
        if not roll.open and not is_told and not is_said_here:
            self.beat.passages[result_at] = Passage(ended(lead), self.move)
        against = f" to {figure(others[0].total)}" if others else f" against {figure(roll.difficulty or 0)}"
        raised = [emphasis(each.aspect) for each in roll.raised_by]
        theirs = [", against ", *self._sum(others[0])] if others else []
        sums = [*lead, ", ", strong(figure(first.total)), f"{against}: ", *self._sum(first), *theirs]
        sums += [*([", against ", *listed([[name] for name in raised])] if raised else []), "."]
        self.beat.asides[sums_at] = Passage(sums, self.move)

    def _say_what_failed(self, result: Phrase) -> bool:
        """Adds the result to the words of a side that did not win, which a reader would otherwise take for a deed.

        It goes into their own passage, once in each paragraph, so that no cut can part the two. True if the roll's last
        paragraph has it.
        """
        roll = self.roll
        winner = {"success": roll.sides[0], "failure": roll.sides[-1] if len(roll.sides) > 1 else None}.get(roll.result)
        winner = roll.side(roll.at_a_cost) if roll.at_a_cost else winner
        failed = [each for each in self.attempts if winner is None or roll.side_with(each.who) is not winner]
        for beat, place, who in {id(each.beat): each for each in failed}.values():
            passage = beat.passages[place]
            is_rollers = who == roll.sides[0].who and self.is_one and not roll.open
            if is_rollers and passage.phrase[0] == result[0] and _ONE_CLAUSE.fullmatch(plain(passage.phrase[1:])):
                phrase = ended([*unstopped(passage.phrase), ", but", *result[1:]])
            else:
                phrase = [*passage.phrase, " ", *ended(result)]
            beat.passages[place] = passage._replace(phrase=phrase)
        return any(each.beat is self.beat for each in failed)

    def _result(self) -> Phrase:
        name, *others = (self.names[side.who] for side in self.roll.sides)
        if self.roll.at_a_cost:
            return ["Success at a cost for ", self.names[self.roll.at_a_cost]]
        verb, noun = (_OPPOSED if others else _UNOPPOSED)[self.roll.result]
        style = [self.roll.style] if self.roll.style and self.roll.result == "success" else []
        return (
            [name, verb, *others, *style]
            if self.is_one
            else [noun, name, *[" against "] * len(others), *others, *style]
        )

    def _sum(self, side: Side) -> Phrase:
        throws, helpers = iter(side.throws), iter(side.helpers)
        thrown: list[Span | str] = [faces(next(throws))]
        terms: list[Span | str] = []
        named: set[str] = set()
        for place, modifier in enumerate(side.modifiers):
            amount, aspect, is_paid = signed(modifier.amount), emphasis(modifier.aspect), (side.who, place) in self.paid
            cost: Phrase = [" for a fate point"] if is_paid else []
            cost = cost if cost and modifier.aspect in named else [*cost, " on " if cost else " for ", aspect]
            match modifier.why:
                case "skill" | "stunt" | "aspect":
                    terms += named_term(modifier, side)
                case "bonus":
                    terms += [f", {amount}"]
                case "assisted":
                    terms += [f", {amount} from ", self.names[next(helpers)]]
                case "invoked" if modifier.amount:
                    terms += [f", {amount}", *cost]
                case "invoked":
                    thrown += [" rerolled to " if len(thrown) == 1 else ", then ", faces(next(throws)), *cost]
                case "compelled" if modifier.amount:
                    terms += [f", {amount}{' and a fate point' * is_paid} for ", aspect]
                case "compelled":
                    terms += [", a fate point to resist " if is_paid else ", resisting ", aspect]
            named.add(modifier.aspect)
        return [*thrown, *terms]


def still_open(rollers: list[Span]) -> Phrase:
    return ["The roll by ", *joined(" against ", ([each] for each in rollers)), " is still open"]
