from events import rolls
from events.base import CharacterId, Event, RollId
from events.errors import Illegal
from events.handlers import Handlers
from journal.rules.cast import aspect_in, character
from journal.rules.chance import Chance
from projections.phrases import count
from projections.table.state import Roll, Table

RULES = Handlers[list[Event]]()
INVOKE_BONUS = 2
COMPEL_PENALTY = 2


@RULES.on
def roll(table: Table, event: rolls.RollMade, chance: Chance) -> list[Event]:
    rollers = {side.who for side in event.sides}
    for side in event.sides:
        own = character(table, side.who).aspects
        for aspect in side.aspects:
            aspect_in(own, aspect)
    require_opponent(table, [side.who for side in event.sides])
    superseded = [each for each in table.open_rolls if any(side.who in rollers for side in each.sides)]
    return [event, *(rolls.RollClosed(roll=each.id) for each in superseded)]


@RULES.on
def invoke(table: Table, event: rolls.AspectInvoked, chance: Chance) -> list[Event]:
    require_points_in_play(table)
    roll = _open_roll(table, event.roll, event.who)
    aspect_in(table.aspects_in_play(), event.aspect)
    source = _purse(table, event.who)
    opponents = [_purse(table, side.who) for side in roll.sides if side.who != event.who]
    target: rolls.Holder = opponents[0] if opponents else "pool"
    invoked = event.model_copy(update={"bonus": 0 if event.dice else INVOKE_BONUS})
    return [invoked] if source == target else [invoked, _transfer(table, source, target, 1, "invoke")]


@RULES.on
def compel(table: Table, event: rolls.AspectCompelled, chance: Chance) -> list[Event]:
    require_compellable(table, event.who)
    if event.roll is not None:
        _open_roll(table, event.roll, event.who)
    aspect_in(table.aspects_in_play(), event.aspect)
    compelled = event.model_copy(update={"penalty": COMPEL_PENALTY if event.accepted and event.roll else 0})
    return [compelled, _transfer(table, "gm", event.who, 1, "compel")] if event.accepted else [compelled]


@RULES.on
def outcome(table: Table, event: rolls.OutcomeTold, chance: Chance) -> list[Event]:
    _open_roll(table, event.roll)
    return [event]


@RULES.on
def give(table: Table, event: rolls.PointsGiven, chance: Chance) -> list[Event]:
    require_points_in_play(table)
    for holder in (event.source, event.target):
        if holder == "gm" and not table.gm:
            raise Illegal("There is no GM to give or take points.", "Use the `pool`, or name one with `gm NAME`.")
        if isinstance(holder, int) and character(table, holder).npc:
            raise Illegal(f"{table.name(holder)} is an NPC, and holds no fate points.", "Use `gm` instead.")
    if event.source == event.target:
        raise Illegal("The points would stay where they are.", "Name two different holders: `give FROM TO`.")
    return [event, _transfer(table, event.source, event.target, event.points, "give")]


def require_opponent(table: Table, rollers: list[CharacterId]) -> None:
    if len(set(rollers)) < len(rollers):
        raise Illegal(f"{table.name(rollers[0])} is on both sides.", "Roll against another character or a number.")


def require_points_in_play(table: Table) -> None:
    if not table.allowance:
        raise Illegal("This table plays without fate points.", "`session --points 3` brings them in.")


def require_compellable(table: Table, who: CharacterId) -> None:
    require_points_in_play(table)
    if not table.gm:
        raise Illegal("A compel needs a GM.", "Name one with `gm NAME`, or hand over a point with `give`.")
    if character(table, who).npc:
        raise Illegal(f"{table.name(who)} is an NPC, and only a PC can be compelled.", "A PC can `invoke` the aspect.")


def _open_roll(table: Table, id: RollId, who: CharacterId | None = None) -> Roll:
    roll = table.rolls.get(id)
    if roll is None or not roll.open or (who is not None and roll.side(who) is None):
        raise Illegal(f"It needs the roll of move {id} to be open, with the same character in it.")
    return roll


def _purse(table: Table, who: CharacterId) -> rolls.Holder:
    return "gm" if character(table, who).npc else who


def _transfer(table: Table, source: rolls.Holder, target: rolls.Holder, points: int, reason: rolls.Reason) -> Event:
    if source != "gm":
        held = table.characters[source].points if isinstance(source, int) else table.pool
        if held < points:
            name = "The pool" if source == "pool" else table.name(source)
            hint = "Points come from a `compel` or a `give`." if reason == "invoke" else "Give fewer."
            raise Illegal(f"{name} has {count(held, 'fate point', spell=not held)}.", hint)
    return rolls.PointsTransferred(source=source, target=target, points=points, reason=reason)
