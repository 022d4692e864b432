from collections.abc import Container, Iterable

from events import rolls
from events.base import CharacterId
from events.handlers import Handlers
from projections.history.naming import ended, named, subject
from projections.phrases import (
    Phrase,
    Span,
    count,
    dice,
    emphasis,
    figure,
    joined,
    signed,
    spelled,
    stressed,
    strong,
)
from projections.table.state import Roll, Side, Table

SENTENCES = Handlers[Phrase]()


@SENTENCES.on
def roll_made(table: Table, event: rolls.RollMade) -> Phrase:
    roll = table.rolls[event.roll]
    return [*sums(table, roll, verb=" rolls "), *verdict(table, roll)]


@SENTENCES.on
def aspect_invoked(table: Table, event: rolls.AspectInvoked) -> Phrase:
    effect: Phrase = [" and rerolls to ", dice(event.dice)] if event.dice else [f" for {signed(event.bonus)}"]
    invoker = table.entry(event.who)
    return [
        *subject(invoker, "invokes ", "For"),
        ", the GM invokes " if invoker.npc else "",
        emphasis(table.aspect_name(event.aspect)),
        ", free," if event.free else "",
        *effect,
        ": ",
        *score(table, table.rolls[event.roll]),
    ]


@SENTENCES.on
def aspect_compelled(table: Table, event: rolls.AspectCompelled) -> Phrase:
    name, verb = table.aspect_name(event.aspect), "accepts" if event.accepted else "refuses"
    answer: Phrase = [named(table.entry(event.who)), f" {verb} a compel of ", emphasis(name)]
    if event.roll is None or not event.accepted:
        return ended(answer)
    return [*answer, f" for {signed(-event.penalty)}: ", *score(table, table.rolls[event.roll])]


@SENTENCES.on
def outcome_told(table: Table, event: rolls.OutcomeTold) -> Phrase:
    return stressed(ended(outcome(table, table.rolls[event.roll])))


@SENTENCES.on
def dice_thrown(table: Table, event: rolls.DiceThrown) -> Phrase:
    shown = (
        " ".join(str(each) if handful.sides else "-0+"[each + 1] for each in handful.shown)
        for handful in event.handfuls
    )
    return [f"Dice, {formula(event)} ({'; '.join(shown)}): ", strong(figure(event.total)), "."]


@SENTENCES.on
def roll_closed(table: Table, event: rolls.RollClosed) -> Phrase:
    return [f"Roll {event.roll} closes as it stood: ", *ended(outcome(table, table.rolls[event.roll]))]


@SENTENCES.on
def points_transferred(table: Table, event: rolls.PointsTransferred) -> Phrase:
    # Allowances and resets are summed up by the session's own sentence.
    return [] if "session" in (event.source, event.target) else transfers(table, [event])


def formula(event: rolls.DiceThrown) -> str:
    terms = "".join(f"{each.sign * each.count:+}d{each.sides or 'F'}" for each in event.handfuls)
    return terms.removeprefix("+") + (f"{event.plus:+}" if event.plus else "")


def outcome(table: Table, roll: Roll) -> Phrase:
    """How the roll came out, told from a PC's side if it has one."""
    first, *others = [table.entry(side.who) for side in roll.sides]
    result = roll.result
    if not others:
        return subject(first, "succeeds" if result == "success" else "fails", f"A {result} for")
    if result == "tie":
        return ["A tie between ", named(first), " and ", named(others[0])]
    winner, loser = (first, others[0]) if result == "success" else (others[0], first)
    if winner.npc and not loser.npc:
        return [named(loser), " loses to ", named(winner)]
    return [*subject(winner, "prevails", "A win for"), " over ", named(loser)]


def score(table: Table, roll: Roll) -> Phrase:
    totals = [strong(figure(side.total)) for side in roll.sides]
    if roll.difficulty is not None:
        return [totals[0], f" against {figure(roll.difficulty)}", *verdict(table, roll)]
    first, second = (named(table.entry(side.who)) for side in roll.sides)
    return [first, " ", totals[0], ", ", second, " ", totals[1], *verdict(table, roll)]


def verdict(table: Table, roll: Roll) -> Phrase:
    """How a sentence of totals ends."""
    result = roll.result
    if roll.difficulty is not None:
        return [f", a {result}."]
    if result == "tie":
        return [". A tie."]
    return [". ", *ended(subject(table.entry(roll.sides[result == "failure"].who), "prevails", "A win for"))]


def sums(table: Table, roll: Roll, *, verb: str = " ", told: Container[str] = ()) -> Phrase:
    """The sum behind each total. Aspects in `told` were named nearby, and are not named again."""
    sides: list[Span | str] = []
    for side in roll.sides:
        roller = table.entry(side.who)
        sides += [". ", named(roller), " " if roller.npc else verb, *_sum(side, told)]
    return sides[1:] if roll.difficulty is None else [*sides[1:], f" against {figure(roll.difficulty)}"]


def _sum(side: Side, told: Container[str]) -> Phrase:
    throws = iter(side.throws)
    thrown: list[Span | str] = [dice(next(throws))]
    terms: list[Span | str] = []
    for modifier in side.modifiers:
        if modifier.why == "aspect":
            terms += [f", {signed(modifier.amount)} ", emphasis(modifier.aspect)]
            continue
        which: Phrase = (
            [] if modifier.why == "bonus" or modifier.aspect in told else [" (", emphasis(modifier.aspect), ")"]
        )
        if modifier.amount:
            terms += [f", {signed(modifier.amount)} {modifier.why}", *which]
        elif modifier.why == "invoked":
            thrown += [" rerolled to " if len(thrown) == 1 else ", then ", dice(next(throws)), *which]
        else:
            terms += [", a compel refused", *which]
    return [*thrown, *terms, ": ", strong(figure(side.total))]


def transfers(table: Table, events: Iterable[rolls.PointsTransferred], understood: CharacterId | None = None) -> Phrase:
    """The `understood` character goes unnamed."""
    totals: dict[tuple[rolls.Holder, rolls.Holder], int] = {}
    for event in events:
        totals[event.source, event.target] = totals.get((event.source, event.target), 0) + event.points
    clauses: list[Phrase] = []
    previous = None
    for (source, target), points in totals.items():
        way: Phrase = ["from ", _holder(table, source), " to ", _holder(table, target)]
        if understood in (source, target):
            way = ["to ", way[3]] if understood == source else way[:2]
        if not clauses:
            amount = "A fate point" if points == 1 else count(points, "fate point", spell=True).capitalize()
            clauses.append([f"{amount} ", *way])
        else:
            clauses.append([f"{spelled(points)} ", *(["back"] if previous == (target, source) else way)])
        previous = source, target
    if len(clauses) > 1:
        clauses[-1] = ["and ", *clauses[-1]]
    return [*joined(", ", clauses), "."] if clauses else []


def _holder(table: Table, holder: rolls.Holder) -> Span | str:
    if isinstance(holder, int):
        return named(table.entry(holder))
    return "the GM" if holder == "gm" else f"the {holder}"
