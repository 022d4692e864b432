"""A roll's result in the recap. It is known only once no later move can change the roll."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from events.types.base import CharacterId
from projections.prose.draft import Beat
from projections.prose.glosses import Gloss
from projections.text.capitals import unstopped
from projections.text.phrases import Phrase, Span, emphasis, figure, joined, listed, plain, strong
from projections.topics.dice.state import Modifier, Roll, Side

_ONE_CLAUSE = re.compile(r"(?!.*\bbut\b)[^.!?…:;—\n\"“”]+\.")
_SAYS_SO = re.compile(r"(?i)\b(?:fails?|failed|misses|in vain)\b")


class Attempt(NamedTuple):
    """The place of a passage that tells what the first side tries."""

    beat: Beat
    place: int


@dataclass(slots=True)
class Untold:
    """A roll that a later move may still reach, even once it has closed."""

    roll: Roll
    # Its place in the aside of its latest paragraph.
    gloss: Gloss = field(default_factory=Gloss)
    beat: Beat | None = None
    # Those who take part, as of its latest move, since the table will have moved on when the roll is summed up.
    names: dict[CharacterId, Span] = field(default_factory=dict)
    is_one: bool = True  # the first roller takes a singular verb
    attempts: list[Attempt] = field(default_factory=list)

    def sum_up(self) -> None:
        roll = self.roll
        first, *others = roll.sides
        used = [[Span("name", first.skill)]] if first.skill else []
        used += ([emphasis(each.aspect)] for each in first.modifiers if each.why == "aspect")
        against: Phrase = [figure(roll.difficulty or 0), *_with([[emphasis(each.aspect)] for each in roll.raised_by])]
        if others:
            against = [self.names[others[0].who], f" {figure(others[0].total)}", *self._helped(others[0])]
        self.gloss.phrase = [
            *joined(", ", [[self.names[first.who]], *used]),
            ": ",
            strong(figure(first.total)),
            *self._helped(first),
            " vs ",
            *against,
            ", ",
            *self._result(),
        ]
        # A tie against a difficulty is a success, at a small cost.
        is_short = roll.result == "failure" or (roll.result == "tie" and bool(others))
        if is_short and roll.at_a_cost != first.who:
            self._say_it_fell_short()

    def _helped(self, side: Side) -> Phrase:
        def aspects(modifiers: list[Modifier]) -> list[Phrase]:
            return [[emphasis(name)] for name in dict.fromkeys(each.aspect for each in modifiers)]

        invoked = aspects([each for each in side.modifiers if each.why == "invoked"])
        compelled = aspects([each for each in side.modifiers if each.why == "compelled" and each.amount])
        helpers: list[Phrase] = [[self.names[who]] for who in side.helpers]
        return [*_with(invoked + helpers), *([" under ", *listed(compelled)] if compelled else [])]

    def _result(self) -> Phrase:
        roll = self.roll
        if roll.open:
            return [f"{roll.result} so far"]
        if roll.at_a_cost:
            is_first = roll.at_a_cost == roll.sides[0].who
            return ["success at a cost"] if is_first else ["success at a cost for ", self.names[roll.at_a_cost]]
        return [roll.result + (roll.style if roll.result == "success" else "")]

    def _say_it_fell_short(self) -> None:
        """Adds the result to the roller's words, which a reader would otherwise take for a deed.

        It goes into their own passage, once in each paragraph, so that no cut can part the two.
        """
        name, s = self.names[self.roll.sides[0].who], "s" if self.is_one else ""
        alone: Phrase
        if self.roll.open:
            clause, alone = ", and it hangs in the balance.", ["It hangs in the balance."]
        elif self.roll.result == "tie":
            clause, alone = ", but neither has the better of it.", ["Neither has the better of it."]
        else:
            clause, alone = f", but fail{s}.", [name, f" fail{s}."] if self.is_one else ["It fails."]
        for beat, place in {id(each.beat): each for each in self.attempts}.values():
            passage = beat.passages[place]
            text = plain(passage.phrase).removeprefix(f"{name.text}: ")
            following = beat.passages[place:] if beat.run == self.roll.id else [passage]
            if text.endswith("?") or any(_says_so(each.phrase) for each in following):
                continue
            if text.startswith("I ") and self.roll.result == "failure" and not self.roll.open:
                clause, alone = ", but fail.", ["I fail."]
            is_theirs = text.startswith((f"{name.text} ", "I ", "He ", "She "))
            if is_theirs and _ONE_CLAUSE.fullmatch(text):
                phrase = [*unstopped(passage.phrase), clause]
            elif not is_theirs and len(following) > 1:
                # Such words claim no deed, and the outcome's own say how it went.
                continue
            else:
                phrase = [*passage.phrase, " ", *alone]
            beat.passages[place] = passage._replace(phrase=phrase)


def _says_so(phrase: Phrase) -> bool:
    return any(isinstance(part, Span) and part.kind == "words" and _SAYS_SO.search(part.text) for part in phrase)


def _with(helps: list[Phrase]) -> Phrase:
    return [" with ", *listed(helps)] if helps else []
