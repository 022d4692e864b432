"""Dice outside the rules."""

from collections.abc import Iterable, Sequence

from events import limits
from events.errors import Invalid
from events.types import rolls
from events.types.base import Event
from events.types.dice import Handful
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.syntax import dice
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument, Fields, Parts, Sample, Words
from journal.syntax.controls import Control, Values
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import PLAYERS
from projections.table.state import Table
from projections.topics.dice import formula

section = Section(Activity.ROLLING)


class Handfuls(Argument):
    """A sum of any dice and numbers."""

    usage = "NdS[+N]..."

    def read(self, reading: Reading) -> Fields:
        handfuls, plus = dice.read_handfuls(" ".join(reading.take_all() or reading.missing("The dice are")))
        return {"handfuls": handfuls, "plus": plus}

    def write(self, ask: rolls.DiceThrown, writer: Writer) -> Parts:
        return [formula(ask)]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample("NdS", {"handfuls": ()})]

    def controls(self) -> Sequence[Control]:
        return [Control("dice", "name", "Dice", True, "Such as d20, 2d6+1 or 4dF.")]

    def filled(self, given: Values, reading: Reading) -> Fields:
        return dict(zip(("handfuls", "plus"), dice.read_handfuls(given["dice"]), strict=True))

    def values(self, ask: rolls.DiceThrown) -> Values:
        return {"dice": formula(ask)}


@section.move(
    "dice",
    rolls.DiceThrown,
    handfuls=Handfuls(),
    words=Words().labelled("What for"),
    can_be_secret=True,
    label="Other dice",
    seats=PLAYERS,
    example="dice 2d6+1: What is in the crate?",
)
def throw(table: Table, ask: rolls.DiceThrown, chance: Chance) -> list[Event]:
    """Throw any dice, outside the rules, for a table or an oracle."""
    if sum(each.count for each in ask.handfuls) > limits.DICE:
        raise Invalid(f"One throw is at most {limits.DICE} dice.", "Throw fewer.")
    return [ask.model_copy(update={"handfuls": _thrown(ask.handfuls, chance)})]


def _thrown(wanted: Sequence[Handful], chance: Chance) -> tuple[Handful, ...]:
    earlier = chance.first_as(rolls.DiceThrown)
    if earlier and _kinds(earlier.handfuls) == _kinds(wanted):
        return earlier.handfuls
    faces = [range(1, handful.sides + 1) if handful.sides else range(-1, 2) for handful in wanted]
    return tuple(
        handful.model_copy(update={"shown": tuple(chance.random.choices(sides, k=handful.count))})
        for handful, sides in zip(wanted, faces, strict=True)
    )


def _kinds(handfuls: Sequence[Handful]) -> list[tuple[int, int, int | None]]:
    return [(handful.sign, handful.count, handful.sides) for handful in handfuls]
