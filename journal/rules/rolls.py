from events import limits
from events.errors import Illegal, Invalid
from events.handlers import Handlers
from events.types import rolls
from events.types.base import UNDECIDED, CharacterId, Event, RollId
from events.types.dice import Dice, Unthrown
from journal.moves.chance import Chance
from journal.rules.cast import aspect_in, character, newcomer
from projections.game.state import Roll, Table
from projections.phrases import count

RULES = Handlers[list[Event]]()
INVOKE_BONUS = 2
COMPEL_PENALTY = 2
NO_ROLL_HINT = "Narrate with `>`, or put a forgotten outcome in its place with `insert M outcome: WORDS`."


@RULES.on
def roll(table: Table, event: rolls.RollMade, chance: Chance) -> list[Event]:
    if (len(event.sides) == 1) != (event.difficulty is not None) or (event.newcomer and len(event.sides) == 1):
        raise Illegal("A roll is against a difficulty or one opponent.")
    sides = []
    for side in event.sides:
        joining = event.newcomer if side is event.sides[-1] else None
        own = {} if joining else character(table, side.who).aspects
        for aspect in side.aspects:
            aspect_in(own, aspect)
        dice = _thrown(table, joining or table.name(side.who), side.dice, chance)
        sides.append(side.model_copy(update={"dice": dice, "aspects": tuple(dict.fromkeys(side.aspects))}))
    rollers = [side.who for side in sides]
    require_opponent(table, rollers)
    superseded = [each for each in table.open_rolls if any(side.who in rollers for side in each.sides)]
    return [
        event.model_copy(update={"sides": tuple(sides)}),
        *(rolls.RollClosed(roll=each.id) for each in superseded),
        *newcomer(table, rollers[-1], event.newcomer, chance),
    ]


@RULES.on
def invoke(table: Table, event: rolls.AspectInvoked, chance: Chance) -> list[Event]:
    if not event.free:
        require_points_in_play(table)
    invoker = character(table, event.who)
    if invoker.npc and not table.gm:
        raise Illegal(f"{invoker.name} is an NPC, and cannot invoke without a GM.", "Name one with `gm NAME`.")
    roll = _reached(table, event.roll, event.who, "An invoke changes a roll, so `roll` first.")
    aspect_in(table.aspects_in_play(), event.aspect)
    dice = event.dice and _thrown(table, invoker.name, event.dice, chance)
    invoked = event.model_copy(update={"roll": roll.id, "dice": dice, "bonus": 0 if dice else INVOKE_BONUS})
    source = _purse(table, event.who)
    target: rolls.Holder = next((_purse(table, side.who) for side in roll.sides if side.who != event.who), "pool")
    return [invoked] if event.free or source == target else [invoked, _transfer(table, source, target, 1, "invoke")]


@RULES.on
def compel(table: Table, event: rolls.AspectCompelled, chance: Chance) -> list[Event]:
    require_points_in_play(table)
    if not table.gm:
        raise Illegal("A compel needs a GM.", "Name one with `gm NAME`, or hand over a point with `give`.")
    if character(table, event.who).npc:
        raise Illegal(f"{table.name(event.who)} is an NPC, and only a PC can be compelled.", "A PC can `invoke` it.")
    hint = "To compel the story instead, add --story."
    roll = None if event.roll is None else _reached(table, event.roll, event.who, hint).id
    aspect_in(table.aspects_in_play(), event.aspect)
    compelled = event.model_copy(update={"roll": roll, "penalty": COMPEL_PENALTY if event.accepted and roll else 0})
    return [compelled, _transfer(table, "gm", event.who, 1, "compel")] if event.accepted else [compelled]


@RULES.on
def outcome(table: Table, event: rolls.OutcomeTold, chance: Chance) -> list[Event]:
    if event.roll == UNDECIDED:
        raise Illegal("No roll is open.", NO_ROLL_HINT)
    if event.roll not in table.untold.values():
        raise Illegal(f"It needs the roll of move {event.roll} to be waiting for its outcome.")
    return [event]


@RULES.on
def give(table: Table, event: rolls.PointsGiven, chance: Chance) -> list[Event]:
    require_points_in_play(table)
    if event.points < 1 or "session" in (event.source, event.target):
        raise Illegal("A gift is one point or more, between PCs, the pool and the GM.")
    for holder in (event.source, event.target):
        if holder == "gm" and not table.gm:
            raise Illegal("There is no GM to give or take points.", "Use the `pool`, or name one with `gm NAME`.")
        if isinstance(holder, int) and character(table, holder).npc:
            raise Illegal(f"{table.name(holder)} is an NPC, and holds no fate points.", "Use `gm` instead.")
    if event.source == event.target:
        raise Illegal("The points would stay where they are.", "Name two different holders: `give FROM TO`.")
    return [event, _transfer(table, event.source, event.target, event.points, "give")]


@RULES.on
def throw(table: Table, event: rolls.DiceThrown, chance: Chance) -> list[Event]:
    if sum(each.count for each in event.handfuls) > limits.DICE:
        raise Invalid(f"One throw is at most {limits.DICE} dice.", "Throw fewer.")
    return [event.model_copy(update={"handfuls": chance.handfuls(event.handfuls)})]


def require_opponent(table: Table, rollers: list[CharacterId]) -> None:
    if len(set(rollers)) < len(rollers):
        raise Illegal(f"{table.name(rollers[0])} is on both sides.", "Roll against another character or a number.")


def require_points_in_play(table: Table) -> None:
    if not table.allowance:
        raise Illegal("This table plays without fate points.", "`session --points 3` brings them in.")


def _thrown(table: Table, name: str, dice: Dice, chance: Chance) -> Dice:
    if not isinstance(dice, Unthrown):
        return Dice.showing(dice.faces, typed=dice.typed) if dice.faces else dice
    if table.dice == "typed" and not dice.asked:
        raise Illegal(
            f"This table types its dice, and {name}'s are missing.",
            "Add them, such as +0-+, or add 4dF to have them rolled.",
        )
    return chance.dice()


def _reached(table: Table, id: RollId, who: CharacterId, hint: str) -> Roll:
    roll = table.untold_roll_of(who)
    if id != UNDECIDED and (roll is None or roll.id != id):
        raise Illegal(f"It needs the roll of move {id} to be waiting for its outcome, with the same character in it.")
    if roll is None:
        raise Illegal(f"{table.name(who)} is not in an open roll.", hint)
    return roll


def _purse(table: Table, who: CharacterId) -> rolls.Holder:
    """The pool stands in for a GM that there is not, and for a PC who has left."""
    entry = table.entry(who)
    if entry.npc:
        return "gm" if table.gm else "pool"
    return who if entry.is_present else "pool"


def _transfer(table: Table, source: rolls.Holder, target: rolls.Holder, points: int, reason: rolls.Reason) -> Event:
    if source != "gm":
        held = table.characters[source].points if isinstance(source, int) else table.pool
        if held < points:
            name = "The pool" if source == "pool" else table.name(source)
            hint = "Points come from a `compel` or a `give`." if reason == "invoke" else "Give fewer."
            raise Illegal(f"{name} has {count(held, 'fate point', spell=not held)}.", hint)
    return rolls.PointsTransferred(source=source, target=target, points=points, reason=reason)
