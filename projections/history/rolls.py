from collections import Counter
from collections.abc import Container, Iterable

from events import rolls
from events.base import CharacterId
from events.handlers import Handlers
from projections.phrases import Phrase, Span, count, dice, emphasis, figure, joined, signed, spelled, stop, strong
from projections.table.state import Roll, Side, Table

SENTENCES = Handlers[Phrase]()


@SENTENCES.on
def roll_made(table: Table, event: rolls.RollMade) -> Phrase:
    roll = table.rolls[event.roll]
    return [*sums(table, roll, verb=" rolls "), *verdict(table, roll)]


@SENTENCES.on
def aspect_invoked(table: Table, event: rolls.AspectInvoked) -> Phrase:
    effect: Phrase = [" and rerolls to ", dice(event.dice)] if event.dice else [f" for {signed(event.bonus)}"]
    aspect = emphasis(table.aspect_name(event.aspect))
    return [
        f"{table.name(event.who)} invokes ",
        aspect,
        ", free," if event.free else "",
        *effect,
        ": ",
        *score(table, table.rolls[event.roll]),
    ]


@SENTENCES.on
def aspect_compelled(table: Table, event: rolls.AspectCompelled) -> Phrase:
    name, verb = table.aspect_name(event.aspect), "accepts" if event.accepted else "refuses"
    answer: Phrase = [f"{table.name(event.who)} {verb} a compel of ", emphasis(name)]
    if event.roll is None or not event.accepted:
        return [*answer, stop(name)]
    return [*answer, f" for {signed(-event.penalty)}: ", *score(table, table.rolls[event.roll])]


@SENTENCES.on
def outcome_told(table: Table, event: rolls.OutcomeTold) -> Phrase:
    return [strong(f"{' '.join(result(table, table.rolls[event.roll]))}.")]


@SENTENCES.on
def dice_thrown(table: Table, event: rolls.DiceThrown) -> Phrase:
    shown = (
        " ".join(str(each) if handful.sides else "-0+"[each + 1] for each in handful.shown)
        for handful in event.handfuls
    )
    return [f"Dice, {formula(event)} ({'; '.join(shown)}): ", strong(figure(event.total)), "."]


@SENTENCES.on
def roll_closed(table: Table, event: rolls.RollClosed) -> Phrase:
    return [f"Roll {event.roll} closes as it stood: {' '.join(result(table, table.rolls[event.roll]))}."]


@SENTENCES.on
def points_transferred(table: Table, event: rolls.PointsTransferred) -> Phrase:
    # Allowances and resets are summed up by the session's own sentence.
    return [] if "session" in (event.source, event.target) else transfers(table, [event])


def formula(event: rolls.DiceThrown) -> str:
    terms = "".join(f"{each.sign * each.count:+}d{each.sides or 'F'}" for each in event.handfuls)
    return terms.removeprefix("+") + (f"{event.plus:+}" if event.plus else "")


def result(table: Table, roll: Roll, *, brief: bool = False) -> tuple[str, str]:
    """Who, and how they fared. `brief` leaves the loser to the words around it."""
    first, *others = (table.name(side.who) for side in roll.sides)
    if not others:
        return first, "succeeds" if roll.result == "success" else "fails"
    if roll.result == "tie":
        return first, f"ties with {others[0]}"
    winner, loser = (first, others[0]) if roll.result == "success" else (others[0], first)
    return winner, "prevails" if brief else f"prevails over {loser}"


def score(table: Table, roll: Roll) -> Phrase:
    totals = [strong(figure(side.total)) for side in roll.sides]
    if roll.difficulty is not None:
        return [totals[0], f" against {figure(roll.difficulty)}", *verdict(table, roll)]
    first, second = (table.name(side.who) for side in roll.sides)
    return [f"{first} ", totals[0], f", {second} ", totals[1], *verdict(table, roll)]


def verdict(table: Table, roll: Roll) -> Phrase:
    """How a sentence of totals ends."""
    if roll.difficulty is not None:
        return [f", a {roll.result}."]
    return [". A tie." if roll.result == "tie" else f". {result(table, roll)[0]} prevails."]


def sums(table: Table, roll: Roll, *, verb: str = " ", told: Container[str] = ()) -> Phrase:
    """The sum behind each total. Aspects in `told` were named nearby, and are not named again."""
    sides = joined(". ", ([table.name(side.who), verb, *_sum(side, told)] for side in roll.sides))
    return sides if roll.difficulty is None else [*sides, f" against {figure(roll.difficulty)}"]


def _sum(side: Side, told: Container[str]) -> Phrase:
    throws = iter(side.throws)
    thrown: list[Span | str] = [dice(next(throws))]
    terms: list[Phrase] = []
    for modifier in side.modifiers:
        named: Phrase = [] if modifier.aspect in told else [" (", emphasis(modifier.aspect), ")"]
        if modifier.why == "aspect":
            terms.append([f"{signed(modifier.amount)} ", emphasis(modifier.aspect)])
        elif modifier.why == "bonus":
            terms.append([f"{signed(modifier.amount)} bonus"])
        elif modifier.amount:
            terms.append([f"{signed(modifier.amount)} {modifier.why}", *named])
        elif modifier.why == "invoked":
            thrown += [" rerolled to " if len(thrown) == 1 else ", then ", dice(next(throws)), *named]
        else:
            terms.append(["a compel refused", *named])
    return [*joined(", ", [thrown, *terms]), ": ", strong(figure(side.total))]


def transfers(table: Table, events: Iterable[rolls.PointsTransferred], understood: CharacterId | None = None) -> Phrase:
    """The `understood` character goes unnamed."""
    totals: Counter[tuple[rolls.Holder, rolls.Holder]] = Counter()
    for event in events:
        totals[event.source, event.target] += event.points
    clauses: list[str] = []
    previous = None
    for (source, target), points in totals.items():
        ends = (("from", source), ("to", target))
        way = " ".join(f"{word} {_holder_name(table, holder)}" for word, holder in ends if holder != understood)
        if not clauses:
            amount = "A fate point" if points == 1 else count(points, "fate point", spell=True).capitalize()
            clauses.append(f"{amount} {way}")
        else:
            clauses.append(f"{spelled(points)} {'back' if previous == (target, source) else way}")
        previous = source, target
    if len(clauses) > 1:
        clauses[-1] = f"and {clauses[-1]}"
    return [f"{', '.join(clauses)}."] if clauses else []


def _holder_name(table: Table, holder: rolls.Holder) -> str:
    return {"gm": "the GM", "pool": "the pool"}.get(str(holder)) or table.name(holder)
