"""The dice game: how each event changes the table, and how it is worded."""

from collections.abc import Container, Iterable

from events.types import rolls
from events.types.base import CharacterId, RollId, roll_id, roll_parts
from projections.game.effects import fold, sentence
from projections.game.naming import ended, named, subject
from projections.game.state import Modifier, Roll, Side, Table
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

ASPECT_BONUS = 1
ASSIST_BONUS = 1


@fold.register
def _(event: rolls.RollMade, table: Table) -> None:
    sides = []
    for roller in event.sides:
        modifiers = [Modifier("aspect", ASPECT_BONUS, table.aspects_of(roller.who)[each]) for each in roller.aspects]
        if roller.bonus:
            modifiers.append(Modifier("bonus", roller.bonus))
        sides.append(Side(roller.who, [roller.dice], modifiers))
        table.untold[roller.who] = event.roll
    table.rolls[event.roll] = Roll(event.roll, sides, event.difficulty)
    table.latest_roll = event.roll
    forget_rolls(table)


@sentence.register
def _(event: rolls.RollMade, table: Table) -> Phrase:
    roll = table.rolls[event.roll]
    return [*sums(table, roll, verb=" rolls "), *verdict(table, roll)]


@fold.register
def _(event: rolls.GroupRolled, table: Table) -> None:
    for roller in event.sides:
        id = table.untold[roller.who] = table.latest_roll = roll_id(table.move, roller.who)
        table.rolls[id] = Roll(id, [Side(roller.who, [roller.dice], [])], event.difficulty)
    forget_rolls(table)


@sentence.register
def _(event: rolls.GroupRolled, table: Table) -> Phrase:
    made = (table.rolls[roll_id(table.move, roller.who)] for roller in event.sides)
    return joined("\n", ([*sums(table, roll, verb=" rolls "), *verdict(table, roll)] for roll in made))


@fold.register
def _(event: rolls.RollAssisted, table: Table) -> None:
    side = _side(table, event.roll, event.roller)
    side.helpers += (event.who,)
    side.modifiers.append(Modifier("assisted", ASSIST_BONUS, table.name(event.who)))


@sentence.register
def _(event: rolls.RollAssisted, table: Table) -> Phrase:
    helper, roller = table.entry(event.who), named(table.entry(event.roller))
    lead = [*subject(helper, "assists ", "Help from"), " to " if helper.npc else "", roller]
    return [*lead, f" for {signed(ASSIST_BONUS)}: ", *score(table, table.rolls[event.roll])]


@fold.register
def _(event: rolls.AspectInvoked, table: Table) -> None:
    side = _side(table, event.roll, event.who)
    if event.dice:
        side.throws.append(event.dice)
    side.modifiers.append(Modifier("invoked", event.bonus, table.aspect_name(event.aspect)))


@sentence.register
def _(event: rolls.AspectInvoked, table: Table) -> Phrase:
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


@fold.register
def _(event: rolls.AspectCompelled, table: Table) -> None:
    if event.roll is not None:
        modifier = Modifier("compelled", -event.penalty, table.aspect_name(event.aspect))
        _side(table, event.roll, event.who).modifiers.append(modifier)


@sentence.register
def _(event: rolls.AspectCompelled, table: Table) -> Phrase:
    name, verb = table.aspect_name(event.aspect), "accepts" if event.accepted else "refuses"
    answer: Phrase = [named(table.entry(event.who)), f" {verb} a compel of ", emphasis(name)]
    if event.roll is None or not event.accepted:
        return ended(answer)
    return [*answer, f" for {signed(-event.penalty)}: ", *score(table, table.rolls[event.roll])]


@fold.register
def _(event: rolls.OutcomeTold, table: Table) -> None:
    _tell(table, table.rolls[event.roll], event.who)


@sentence.register
def _(event: rolls.OutcomeTold, table: Table) -> Phrase:
    return stressed(ended(outcome(table, table.rolls[event.roll])))


@fold.register
def _(event: rolls.OutcomesTold, table: Table) -> None:
    for id in event.rolls:
        _tell(table, table.rolls[id], None)


@sentence.register
def _(event: rolls.OutcomesTold, table: Table) -> Phrase:
    return stressed(joined(" ", (ended(outcome(table, table.rolls[id])) for id in event.rolls)))


@fold.register
def _(event: rolls.RollClosed, table: Table) -> None:
    table.rolls[event.roll].open = False


@sentence.register
def _(event: rolls.RollClosed, table: Table) -> Phrase:
    return [f"Roll {roll_parts(event.roll)[0]} closes as it stood: ", *ended(outcome(table, table.rolls[event.roll]))]


@fold.register
def _(event: rolls.PointsTransferred, table: Table) -> None:
    for holder, change in ((event.source, -event.points), (event.target, event.points)):
        if holder == "pool":
            table.pool += change
        elif isinstance(holder, int) and (character := table.entry(holder)).is_present:
            table.characters[holder] = character._replace(points=character.points + change)


@sentence.register
def _(event: rolls.PointsTransferred, table: Table) -> Phrase:
    # Allowances and resets are summed up by the session's own sentence.
    return [] if "session" in (event.source, event.target) else transfers(table, [event])


@sentence.register
def _(event: rolls.DiceThrown, table: Table) -> Phrase:
    shown = (
        " ".join(str(each) if handful.sides else "-0+"[each + 1] for each in handful.shown)
        for handful in event.handfuls
    )
    return [f"Dice, {formula(event)} ({'; '.join(shown)}): ", strong(figure(event.total)), "."]


def forget_rolls(table: Table) -> None:
    """Drops the rolls that no move can reach and no view shows any more."""
    kept = {table.latest_roll, *table.untold.values()}
    table.rolls = {id: roll for id, roll in table.rolls.items() if roll.open or id in kept}


def _side(table: Table, roll: RollId, who: CharacterId) -> Side:
    if (side := table.rolls[roll].side_with(who)) is None:
        raise KeyError(who)
    return side


def _tell(table: Table, roll: Roll, teller: CharacterId | None) -> None:
    """Closes the roll with an outcome. In a tie, only the side that told it stops waiting."""
    done = [teller] if teller and roll.result == "tie" else [side.who for side in roll.sides]
    table.untold = {who: id for who, id in table.untold.items() if id != roll.id or who not in done}
    roll.open, roll.told = False, True


def formula(event: rolls.DiceThrown) -> str:
    terms = "".join(f"{each.sign * each.count:+}d{each.sides or 'F'}" for each in event.handfuls)
    return terms.removeprefix("+") + (f"{event.plus:+}" if event.plus else "")


def outcome(table: Table, roll: Roll) -> Phrase:
    """Returns how the roll came out, told from a PC's side if it has one."""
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
    """Returns the roll's result, as the end of a sentence that gave its totals."""
    result = roll.result
    if roll.difficulty is not None:
        return [f", a {result}."]
    if result == "tie":
        return [". A tie."]
    return [". ", *ended(subject(table.entry(roll.sides[result == "failure"].who), "prevails", "A win for"))]


def sums(table: Table, roll: Roll, *, verb: str = " ", told: Container[str] = ()) -> Phrase:
    """Returns the sum behind each total. Aspects in `told` were named nearby, and are not named again."""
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
        if modifier.why == "assisted":
            terms += [f", {signed(modifier.amount)} from ", Span("name", modifier.aspect)]
            continue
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
    """Returns a sentence on the fate points that changed hands. The `understood` character goes unnamed."""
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
