"""The dice game in the table's rows, its JSON, the pages and `stats`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from events.types import rolls
from events.types.base import AspectId, CharacterId, RollId, roll_id, roll_parts
from events.types.dice import CURVE, THROWS, Dice, Throw, Total
from projections.table.audience import Frame
from projections.table.secrets import Unveiled
from projections.table.state import Table
from projections.table.topic import Count, Json, TableRow, Topic, counted, taking_part
from projections.text.phrases import count, plain
from projections.topics.dice.odds import prospects
from projections.topics.dice.state import Roll, rolls_of
from projections.topics.dice.wording import narration, narrators, outcome, score, sums, verdict


class DiceGame(Topic):
    events = rolls
    unfolded = (rolls.DiceThrown,)
    unworded = (rolls.PointsGiven,)
    deeds = ("rolls", "invokes", "compels")

    def rows(self, known: Unveiled) -> Iterator[TableRow]:
        table, kept = known.table, rolls_of(known.table)
        if table.allowance and table.pcs:
            label, points = ("GM's pool", table.gm_points) if table.rule_set.is_fate else ("Pool", table.pool)
            yield TableRow("c", [label], [count(points, "fate point")])
        for roll in kept.open or ([kept[kept.latest]] if kept.latest else []):
            move, roller = roll_parts(roll.id)
            lead = [f"{table.name(roll.sides[0].who)} "] if roll.difficulty is not None else []
            yield TableRow(
                f"d{move:09}{roller or ''}",
                ["Open roll" if roll.open else "Last roll"],
                [*sums(table, roll), *verdict(table, roll)],
                [*lead, *score(table, roll)],
                is_over=not roll.open,
            )

    def data(self, known: Unveiled) -> Json:
        table, kept = known.table, rolls_of(known.table)
        return {
            "pool": table.pool,
            "gm_points": table.gm_points if table.rule_set.is_fate else None,
            "allowance": table.allowance,
            "dice": table.dice,
            "roll": kept.latest and _roll_data(table, kept[kept.latest]),
            "open_rolls": [_roll_data(table, roll) for roll in kept.open],
        }

    def page(self, known: Unveiled) -> Json:
        table, kept = known.table, rolls_of(known.table)
        latest = kept.latest and roll_parts(kept.latest)[0]
        # A roll for everyone is shown whole.
        shown = {*kept.untold.values(), *(id for id in kept.kept if roll_parts(id)[0] == latest)}
        shown |= {roll.id for pc in table.pcs if (roll := kept.lost_by(pc.id))}
        return {
            "pool": table.pool,
            "gm_points": table.gm_points if table.rule_set.is_fate else None,
            "allowance": table.allowance,
            "types_dice": table.dice == "typed",
            "rolls": [_roll_for_page(table, roll) for roll in kept.kept.values() if roll.id in shown],
        }

    def busy(self, table: Table) -> set[CharacterId]:
        return {who for roll in rolls_of(table).open for side in roll.sides for who in (side.who, *side.helpers)}

    def stats(self, counts: Sequence[Count], today: Table) -> Json:
        seen = Counter(each[1] for each in counts if each[0] == "throw")
        throws = seen.total()
        mean = sum(total * times for total, times in seen.items()) / throws if throws else None
        totals = [
            {"total": total, "seen": seen[total], "expected": throws * ways / THROWS} for total, ways in CURVE.items()
        ]
        return {"dice": {"throws": throws, "mean": mean, "totals": totals}}


TOPIC = DiceGame()


@taking_part.register
def _(
    event: rolls.AspectInvoked | rolls.AspectCompelled | rolls.OutcomeTold | rolls.RollAssisted, table: Table
) -> set[CharacterId]:
    return {side.who for side in rolls_of(table)[event.roll].sides} if event.roll else set()


@taking_part.register
def _(event: rolls.OutcomesTold, table: Table) -> set[CharacterId]:
    return {side.who for id in event.rolls for side in rolls_of(table)[id].sides}


@counted.register
def _(event: rolls.RollMade, frame: Frame) -> Iterator[Count]:
    for side in event.sides:
        yield from _rolled(side)
    yield from _results(frame, event.roll)


@counted.register
def _(event: rolls.GroupRolled, frame: Frame) -> Iterator[Count]:
    for side in event.sides:
        yield from _rolled(side)
        yield from _results(frame, roll_id(frame.number, side.who))


@counted.register
def _(event: rolls.RollAssisted | rolls.AspectInvoked | rolls.AspectCompelled, frame: Frame) -> Iterator[Count]:
    if isinstance(event, rolls.AspectInvoked):
        yield from _deed(event.who, "invokes", [event.aspect], event.dice)
    elif isinstance(event, rolls.AspectCompelled):
        yield from _deed(event.who, "compels", [event.aspect], None)
    if event.roll is not None:
        yield from _results(frame, event.roll)


def _rolled(side: rolls.Roller) -> Iterator[Count]:
    yield from _deed(side.who, "rolls", side.aspects, side.dice)
    if side.skill:
        yield "skill", side.who, side.skill


def _deed(who: CharacterId, kind: str, aspects: Iterable[AspectId], thrown: Throw | None) -> Iterator[Count]:
    yield "deed", who, kind
    for aspect in aspects:
        yield "use", aspect
    if isinstance(thrown, Dice):
        yield "throw", thrown.total


def _results(frame: Frame, id: RollId) -> Iterator[Count]:
    roll = rolls_of(frame.table)[id]
    for side in roll.sides:
        yield "result", id, side.who, roll.result_for(side)


def _roll_data(table: Table, roll: Roll) -> Json:
    return {
        "open": roll.open,
        "difficulty": roll.difficulty,
        "result": roll.result,
        "shifts": roll.margin,
        "style": roll.has_style,
        "cost": roll.at_a_cost is not None,
        "narrators": narrators(table, roll),
        "sides": [
            {
                "name": table.name(side.who),
                "faces": side.throws[-1].faces,
                "skill": side.skill,
                "total": side.total,
                "helpers": list(map(table.name, side.helpers)),
            }
            for side in roll.sides
        ],
    }


def _roll_for_page(table: Table, roll: Roll) -> Json:
    sides = []
    for side in roll.sides:
        waits = rolls_of(table).untold.get(side.who) == roll.id
        is_behind = roll.result_for(side) != "success"
        sides.append(
            {
                "who": side.who,
                "name": table.name(side.who),
                "faces": side.throws[-1].faces,
                "is_typed": side.throws[-1].typed,
                "is_total": isinstance(side.throws[0], Total),
                "may_be_hit": rolls_of(table).lost_by(side.who) is roll,
                "skill": side.skill,
                "modifier": side.modifier,
                "total": side.total,
                "helpers": side.helpers,
                "odds": prospects(roll, side) if is_behind and waits and not roll.is_hit else None,
            }
        )
    return {
        "id": roll.id,
        "move": roll_parts(roll.id)[0],
        "is_open": roll.open,
        "is_latest": roll.id == rolls_of(table).latest,
        "waits": roll.id in rolls_of(table).untold.values(),
        "difficulty": roll.difficulty,
        "result": roll.result,
        "shifts": roll.margin,
        "has_style": roll.counts_shifts and roll.has_style,
        "is_hit": roll.is_hit,
        "verdict": plain(outcome(table, roll)),
        "narration": narration(table, roll),
        "sides": sides,
    }
