"""What the dice game waits for, and what is said after each of its moves."""

from events.types import rolls
from journal.moves.hooks import Cues, Game, OffersOf, chance_in, cues
from journal.syntax.lookups import characters
from projections.table.state import Table
from projections.text.phrases import Phrase, count, figure
from projections.topics.dice import Roll, narration, prospects, rolls_of

_MOST_ROLLS = 40


class DiceGame(Game):
    key, depending = "rolls", ("invoke", "compel", "assist", "outcome")
    if_changed = "The rolls on the table have changed since you saw them."

    def state(self, table: Table) -> object:
        return sorted(rolls_of(table).untold.items())

    def waiting(self, table: Table, offers: OffersOf) -> Cues | None:
        still_open = rolls_of(table).open
        return _after_roll(table, still_open[-1], offers) if still_open else None

    def status(self, table: Table) -> list[str]:
        return [_in_brief(table, roll) for roll in rolls_of(table).open[:_MOST_ROLLS]]


@cues.register
def _(event: rolls.GroupRolled, table: Table, offers: OffersOf) -> Cues:
    return [], [offer.line for offer in offers("outcome") if "everyone" in offer.line or len(event.sides) == 1]


@cues.register
def _(
    event: rolls.RollMade | rolls.AspectInvoked | rolls.AspectCompelled | rolls.RollAssisted,
    table: Table,
    offers: OffersOf,
) -> Cues:
    return _after_roll(table, rolls_of(table)[event.roll], offers) if event.roll else ([], [])


@cues.register
def _(event: rolls.OutcomeTold, table: Table, offers: OffersOf) -> Cues:
    phrases: list[Phrase] = []
    if not event.words:
        who = narration(table, rolls_of(table)[event.roll])
        phrases.append([f"{who[0].upper()}{who[1:]}."])
    if waiting := [table.name(roll.sides[0].who) for roll in rolls_of(table).open]:
        phrases.append([f"Still open: {', '.join(waiting)}."])
    return phrases, [offer.line for offer in offers("outcome") if offer.roll == event.roll] if event.who else []


@chance_in.register
def _(event: rolls.RollMade | rolls.GroupRolled | rolls.DiceThrown | rolls.AspectInvoked) -> str:
    return "an invoke" if isinstance(event, rolls.AspectInvoked) else "a roll"


def _after_roll(table: Table, roll: Roll, offers_of: OffersOf) -> Cues:
    phrases: list[Phrase] = [[f"As it stands, {narration(table, roll)}."]]
    behind = []
    for side in roll.sides:
        character = table.entry(side.who)
        could_turn_it = table.allowance and rolls_of(table).untold.get(side.who) == roll.id
        if could_turn_it and roll.result_for(side) != "success":
            behind.append(side.who)
            if character.points or (character.npc and table.gm):
                phrases.append([f"{character.name} could invoke{_held(table, side.who)}: {prospects(roll, side)}."])
            elif not character.npc:
                phrases.append([f"{character.name} has no fate point to invoke with."])
    offers = [offer for offer in offers_of("invoke", "outcome") if offer.roll == roll.id]
    # A free invoke is named only for someone who cannot pay for one.
    invokes = {offer.who: offer.line for offer in offers[::-1] if offer.command == "invoke" and offer.who in behind}
    return phrases, [*reversed(invokes.values()), *[offer.line for offer in offers if offer.command == "outcome"][:1]]


def _held(table: Table, who: int) -> str:
    character = table.characters[who]
    return "" if character.npc else f" ({count(character.points, 'fate point')})"


def _in_brief(table: Table, roll: Roll) -> str:
    cast = characters(table)
    sides = [f"{(cast.handle(side.who) or '').capitalize()} {figure(side.total)}" for side in roll.sides]
    return "Open: " + " vs ".join(sides + ([] if roll.difficulty is None else [figure(roll.difficulty)]))
