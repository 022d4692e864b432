"""What the dice game waits for, and what is said after each of its moves."""

from collections.abc import Iterator

from events.types import rolls
from events.types.base import CharacterId
from events.types.dice import Total
from journal.moves.hooks import Cues, Game, OffersOf, chance_in, cues, oversights
from journal.syntax.arguments import Offer
from journal.syntax.lookups import characters
from projections.table.state import Table
from projections.text.phrases import Phrase, count, figure
from projections.topics.cast import free_invokes_on
from projections.topics.dice import Roll, narration, prospects, rolls_of
from projections.topics.sheets import CONSEQUENCES, SKILLS

_MOST_ROLLS = 40
_ATTACKS = ("Fight", "Shoot", "Provoke")
_MOST_WAYS = 2  # to absorb a hit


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


@oversights.register
def _(event: rolls.AspectInvoked, table: Table) -> Iterator[str]:
    if table.rule_set.is_fate and event.roll and not event.free and free_invokes_on(table, event.aspect).left:
        yield "That aspect has a free invoke. To spend it and keep the point, `undo` and add --free."


@oversights.register
def _(event: rolls.RollMade, table: Table) -> Iterator[str]:
    for side in event.sides if table.rule_set.is_fate else ():
        if not (side.skill or side.bonus or isinstance(side.dice, Total)) and SKILLS.of(table.entry(side.who)):
            yield f"No {table.rule_set.skill_word} was named for {table.name(side.who)}, so none was added."


@cues.register
def _(event: rolls.OutcomeTold, table: Table, offers: OffersOf) -> Cues:
    phrases: list[Phrase] = []
    if not event.words:
        who = narration(table, rolls_of(table)[event.roll])
        phrases.append([f"{who[0].upper()}{who[1:]}."])
    roll = rolls_of(table)[event.roll]
    hits = _hits(roll, offers("hit"))[:1] if roll.counts_shifts else []
    if waiting := [table.name(roll.sides[0].who) for roll in rolls_of(table).open]:
        phrases.append([f"Still open: {', '.join(waiting)}."])
    other_side = (
        [offer.line for offer in offers("outcome") if offer.roll == roll.id and not offer.on] if event.who else []
    )
    return phrases, hits + other_side


@chance_in.register
def _(event: rolls.RollMade | rolls.GroupRolled | rolls.DiceThrown | rolls.AspectInvoked) -> str:
    return "an invoke" if isinstance(event, rolls.AspectInvoked) else "a roll"


def _after_roll(table: Table, roll: Roll, offers_of: OffersOf) -> Cues:
    phrases: list[Phrase] = [[f"As it stands, {narration(table, roll)}."]]
    behind = []
    for side in roll.sides:
        character = table.entry(side.who)
        could_turn_it = table.allowance and rolls_of(table).untold.get(side.who) == roll.id and not roll.is_hit
        if could_turn_it and roll.result_for(side) != "success":
            behind.append(side.who)
            if character.points or (character.npc and (table.gm_points if roll.counts_shifts else table.gm)):
                phrases.append([f"{character.name} could invoke{_held(table, side.who)}: {prospects(roll, side)}."])
            elif not character.npc:
                phrases.append([f"{character.name} has no fate point to invoke with."])
    offers = [offer for offer in offers_of("invoke", "outcome") if offer.roll == roll.id]
    invokes = [offer for offer in offers if offer.command == "invoke"]
    # An invoke that the table simply grants is named only for someone who cannot pay for one.
    first = {offer.who: offer.line for offer in invokes[::-1] if offer.who in behind and not offer.on}
    outcomes = [offer for offer in offers if offer.command == "outcome"]
    told = [offer.line for offer in outcomes if not offer.on][:1] + [offer.line for offer in outcomes if offer.on]
    following = _what_can_follow(table, roll, offers_of) if roll.counts_shifts else []
    return phrases, [*reversed(first.values()), *_worth_using(table, roll, invokes), *following, *told]


def _worth_using(table: Table, roll: Roll, invokes: list[Offer]) -> list[str]:
    """Returns the latest free invokes that seem to be for a side: those on its opponent, the scene or the game."""
    lines = []
    for offer in invokes:
        if offer.on and offer.who:
            owner, side = free_invokes_on(table, offer.on).who, roll.side_with(offer.who)
            is_on_opponent = isinstance(owner, int) and roll.side_with(owner) not in (None, side)
            # A PC's boost is their own.
            is_on_opponent &= not (free_invokes_on(table, offer.on).is_boost and table.entry(offer.who).npc)
            is_own = owner == offer.who and offer.on not in (
                taken.aspect for taken in CONSEQUENCES.of(table.entry(offer.who)).taken
            )
            if is_on_opponent or (not table.entry(offer.who).npc and (is_own or not isinstance(owner, int))):
                lines.append(offer.line)
    return lines[-2:]


def _what_can_follow(table: Table, roll: Roll, offers_of: OffersOf) -> list[str]:
    """Returns the hit, the advantage and the boost, since nobody said which action the roll was."""
    offers, cast = offers_of("hit", "aspect"), characters(table)
    lines = _hits(roll, offers)
    may_have = {offer.who for offer in offers if offer.command == "aspect"}
    first, *opponent = (side.who for side in roll.sides)

    def on(*owners: CharacterId | None) -> list[str]:
        return [f"aspect {cast.handle(who) if who else 'scene'} ASPECT" for who in owners if who in may_have][:1]

    if roll.result == "success":
        lines += [f"{line} --invokes {2 if roll.has_style else 1}" for line in on(*opponent, None, first)]
    if roll.result == "tie" or roll.has_style:
        lines += [f"{line} --boost" for line in on(opponent[0] if roll.result == "failure" else first)]
    return lines


def _hits(roll: Roll, offers: list[Offer]) -> list[str]:
    """An attack that misses does not hurt the attacker, and a success at a cost has its cost."""
    if roll.at_a_cost or (roll.result == "failure" and roll.sides[0].skill in _ATTACKS):
        return []
    return [offer.line for offer in offers if offer.command == "hit" and offer.roll == roll.id][:_MOST_WAYS]


def _held(table: Table, who: int) -> str:
    character = table.characters[who]
    if character.npc:
        return f" ({table.gm_points} in the GM's pool)" if table.rule_set.is_fate else ""
    return f" ({count(character.points, 'fate point')})"


def _in_brief(table: Table, roll: Roll) -> str:
    cast = characters(table)
    sides = [f"{(cast.handle(side.who) or '').capitalize()} {figure(side.total)}" for side in roll.sides]
    return "Open: " + " vs ".join(sides + ([] if roll.difficulty is None else [figure(roll.difficulty)]))
