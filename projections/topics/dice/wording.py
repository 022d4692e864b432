"""The dice game in words."""

from collections.abc import Container, Iterable

from events.types import rolls
from events.types.base import CharacterId, roll_id, roll_parts
from events.types.dice import Throw, Total
from projections.table.state import Table
from projections.table.wording import ended, named, sentence, subject
from projections.text.phrases import (
    Phrase,
    Span,
    count,
    emphasis,
    figure,
    joined,
    names,
    signed,
    spelled,
    stressed,
    strong,
)
from projections.topics.dice.state import ASSIST_BONUS, Modifier, Roll, Side, rolls_of

NAMED = ("skill", "stunt", "aspect")  # the modifiers that a roll is made with


@sentence.register
def _(event: rolls.RollMade, table: Table) -> Phrase:
    roll = rolls_of(table)[event.roll]
    return [*sums(table, roll, verb=" rolls "), *verdict(table, roll)]


@sentence.register
def _(event: rolls.GroupRolled, table: Table) -> Phrase:
    made = (rolls_of(table)[roll_id(table.move, roller.who)] for roller in event.sides)
    return joined("\n", ([*sums(table, roll, verb=" rolls "), *verdict(table, roll)] for roll in made))


@sentence.register
def _(event: rolls.RollAssisted, table: Table) -> Phrase:
    helper, roller = table.entry(event.who), named(table.entry(event.roller))
    lead = [*subject(helper, "assists ", "Help from"), " to " if helper.npc else "", roller]
    return [*lead, f" for {signed(ASSIST_BONUS)}: ", *score(table, rolls_of(table)[event.roll])]


@sentence.register
def _(event: rolls.AspectInvoked, table: Table) -> Phrase:
    effect: Phrase = [" and rerolls to ", faces(event.dice)] if event.dice else [f" for {signed(event.bonus)}"]
    if other := event.helps or event.hinders:
        effect = [*effect, ", to help " if event.helps else ", against ", named(table.entry(other))]
    invoker = table.entry(event.who)
    return [
        *subject(invoker, "invokes ", "For"),
        ", the GM invokes " if invoker.npc else "",
        emphasis(event.boost or table.aspect_name(event.aspect)),
        ", a boost," if event.boost else ", free," if event.free else "",
        *effect,
        ": ",
        *score(table, rolls_of(table)[event.roll]),
    ]


@sentence.register
def _(event: rolls.AspectCompelled, table: Table) -> Phrase:
    name, verb = table.aspect_name(event.aspect), "accepts" if event.accepted else "refuses"
    compelled = table.entry(event.who)
    answer = [
        *subject(compelled, f"{verb} ", "For"),
        f", the GM {verb} " if compelled.npc else "",
        "a compel of ",
        emphasis(name),
    ]
    answer += [", from ", named(table.entry(event.by))] if event.by else []
    if event.roll is None or not event.accepted:
        return ended(answer)
    return [*answer, f" for {signed(-event.penalty)}: ", *score(table, rolls_of(table)[event.roll])]


@sentence.register
def _(event: rolls.OutcomeTold, table: Table) -> Phrase:
    return stressed(ended(outcome(table, rolls_of(table)[event.roll])))


@sentence.register
def _(event: rolls.OutcomesTold, table: Table) -> Phrase:
    return stressed(joined(" ", (ended(outcome(table, rolls_of(table)[id])) for id in event.rolls)))


@sentence.register
def _(event: rolls.RollClosed, table: Table) -> Phrase:
    return [
        f"Roll {roll_parts(event.roll)[0]} closes as it stood: ",
        *ended(outcome(table, rolls_of(table)[event.roll])),
    ]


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


def formula(event: rolls.DiceThrown) -> str:
    terms = "".join(f"{each.sign * each.count:+}d{each.sides or 'F'}" for each in event.handfuls)
    return terms.removeprefix("+") + (f"{event.plus:+}" if event.plus else "")


def outcome(table: Table, roll: Roll) -> Phrase:
    """Returns how the roll came out, told from a PC's side if it has one."""
    first, *others = [table.entry(side.who) for side in roll.sides]
    result = roll.result
    if roll.at_a_cost:
        return [*subject(table.entry(roll.at_a_cost), "succeeds", "A success for"), " at a cost"]
    if not others:
        verb = {"success": "succeeds", "failure": "fails", "tie": "ties"}[result]
        return subject(first, verb + roll.style, f"A {result}{roll.style} for")
    if result == "tie":
        return ["A tie between ", named(first), " and ", named(others[0])]
    winner, loser = (first, others[0]) if result == "success" else (others[0], first)
    if winner.npc and not loser.npc:
        return [named(loser), " loses to ", named(winner), *_by(roll)[:1]]
    return [*subject(winner, "prevails", "A win for"), " over ", named(loser), *_by(roll)]


def _by(roll: Roll) -> list[str]:
    """Returns the shifts and then the style of a roll that counts them, to follow its result."""
    if not roll.counts_shifts or not roll.margin:
        return []
    return [f" by {count(abs(roll.margin), 'shift')}", *([f",{roll.style}"] if roll.style else [])]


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
        return [f", a {result}", *_by(roll), "."]
    if result == "tie":
        return [". A tie."]
    winner = table.entry(roll.sides[result == "failure"].who)
    return [". ", *ended([*subject(winner, "prevails", "A win for"), *_by(roll)])]


def sums(table: Table, roll: Roll, *, verb: str = " ", told: Container[str] = ()) -> Phrase:
    """Returns the sum behind each total. Aspects in `told` were named nearby, and are not named again."""
    sides: list[Span | str] = []
    for side in roll.sides:
        roller = table.entry(side.who)
        sides += [". ", named(roller), " " if roller.npc else verb, *_sum(side, told)]
    return sides[1:] if roll.difficulty is None else [*sides[1:], f" against {figure(roll.difficulty)}"]


def named_term(modifier: Modifier, side: Side) -> Phrase:
    """Returns a skill, a stunt or an aspect that was named in the roll, with what it adds."""
    name = emphasis(modifier.aspect) if modifier.why == "aspect" else Span("name", modifier.aspect)
    adds_nothing = isinstance(side.throws[0], Total) or (modifier.why == "stunt" and not modifier.amount)
    return [", with " if adds_nothing else f", {signed(modifier.amount)} ", name]


def _sum(side: Side, told: Container[str]) -> Phrase:
    throws = list(side.throws)
    thrown: list[Span | str] = [faces(throws.pop(0))]
    terms: list[Span | str] = []
    for modifier in side.modifiers:
        if modifier.why == "assisted":
            terms += [f", {signed(modifier.amount)} from ", Span("name", modifier.aspect)]
            continue
        if modifier.why in NAMED:
            terms += named_term(modifier, side)
            continue
        which: Phrase = (
            [] if modifier.why == "bonus" or modifier.aspect in told else [" (", emphasis(modifier.aspect), ")"]
        )
        if modifier.amount:
            terms += [f", {signed(modifier.amount)} {modifier.why}", *which]
        elif modifier.why == "invoked":
            thrown += [" rerolled to " if len(thrown) == 1 else ", then ", faces(throws.pop(0)), *which]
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
        elif (source, target) == ("gm_pool", "gm"):
            way = way[:2]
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
    return {"gm": "the GM", "gm_pool": "the GM's pool"}.get(holder, f"the {holder}")


def faces(thrown: Throw) -> Span:
    if isinstance(thrown, Total):
        return Span("dice", f"total={thrown.total}")
    return Span("dice", " ".join(thrown.faces) if thrown.faces else f"4dF={thrown.total:+}")


def narrators(table: Table, roll: Roll) -> list[str]:
    """Returns who describes what happens: characters' names, `gm` or `table`."""
    first, *opponent = (table.name(side.who) for side in roll.sides)
    match roll.result:
        case "success":
            return [first]
        case "tie":
            return [first, *opponent]
        case "failure":
            return opponent or ["gm" if table.gm else "table"]


def narration(table: Table, roll: Roll) -> str:
    labels = {"gm": f"{table.gm}, the GM,", "table": "the table"}
    tellers = [labels.get(name, name) for name in narrators(table, roll)]
    return f"{names(tellers)} {'both describe' if len(tellers) > 1 else 'describes'} what happens"
