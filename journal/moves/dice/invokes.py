"""The rules of invokes and compels: which roll they reach, and who pays whom."""

from events.errors import Illegal, Invalid
from events.types import rolls
from events.types.base import UNDECIDED, AspectId, Event, RollId, roll_parts
from events.types.dice import Dice, Throw, Total, Unthrown
from journal.moves.chance import Chance
from journal.moves.points import purse_of, require_points_in_play, transfer
from journal.moves.requirements import character, require_fate
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.topics.cast import free_invokes_on
from projections.topics.dice import INVOKE_BONUS, Roll, rolls_of

COMPEL_PENALTY = 2


def invoking(table: Table, ask: rolls.AspectInvoked, chance: Chance) -> list[Event]:
    free = free_invokes_on(table, ask.aspect)
    is_free = ask.free or free.is_boost
    if not is_free:
        require_points_in_play(table)
    invoker = character(table, ask.who)
    if invoker.npc and not table.gm and not table.rule_set.is_fate:
        raise Illegal(f"{invoker.name} is an NPC, and cannot invoke without a GM.", "Name one with `gm NAME`.")
    roll = _roll_invoked_in(table, ask)
    name = _in_play(table, ask.aspect)
    if table.rule_set.is_fate and is_free and not free.left:
        raise Illegal(f"“{name}” has no free invoke.", "Leave out --free, and pay a fate point.")
    dice = ask.dice and _rerolled(table, ask, roll, chance)
    bonus, boost = 0 if dice else INVOKE_BONUS, name if free.is_boost else ""
    invoked = ask.model_copy(update={"roll": roll.id, "dice": dice, "bonus": bonus, "free": is_free, "boost": boost})
    if is_free:
        return [invoked]
    return [invoked, *(_paying_in_fate if table.rule_set.is_fate else _paying_opponent)(table, ask, roll)]


def compelling(table: Table, ask: rolls.AspectCompelled) -> list[Event]:
    require_points_in_play(table)
    compelled = character(table, ask.who)
    if ask.by:
        require_fate(table, "A compel that a PC proposes")
    if table.rule_set.is_fate:
        return _compelling_in_fate(table, ask)
    if compelled.npc:
        raise Illegal(f"{compelled.name} is an NPC, and only a PC can be compelled.", "A PC can `invoke` it.")
    hint = "To compel the story instead, add --story."
    roll = None if ask.roll is None else _reached(rolls_of(table).untold_of(ask.who), ask.roll, compelled, hint).id
    _in_play(table, ask.aspect)
    offered = ask.model_copy(update={"roll": roll, "penalty": COMPEL_PENALTY if ask.accepted and roll else 0})
    return [offered, transfer(table, _compeller(table), ask.who, 1, "compel")] if ask.accepted else [offered]


def thrown_for(table: Table, name: str, dice: Throw, chance: Chance) -> Throw:
    if not isinstance(dice, Unthrown):
        return Dice.showing(dice.faces, typed=dice.typed) if dice.faces else dice
    if table.dice == "typed" and not dice.asked:
        raise Illegal(
            f"This table types its dice, and {name}'s are missing.",
            "Add them, such as +0-+, or add 4dF to have them rolled.",
        )
    return chance.dice()


def require_no_hit(roll: Roll) -> None:
    if roll.is_hit:
        raise Illegal(
            "That roll's hit has been taken, so it can no longer change.", "To change it, `undo` the hit first."
        )


def _roll_invoked_in(table: Table, ask: rolls.AspectInvoked) -> Roll:
    if ask.helps and ask.hinders:
        raise Invalid("It is either --for or --against.", "Leave one of the two out.")
    if roller := ask.helps or ask.hinders:
        require_fate(table, "An invoke in another's roll")
    hint = "An invoke changes a roll, so `roll` or `assist` first."
    if table.rule_set.is_fate:
        hint = "An invoke changes a roll. For another's, add --for ROLLER or --against ROLLER."
    who = character(table, roller or ask.who)
    roll = _reached(rolls_of(table).invoking_in(who.id), ask.roll, who, hint)
    require_no_hit(roll)
    return roll


def _rerolled(table: Table, ask: rolls.AspectInvoked, roll: Roll, chance: Chance) -> Throw:
    side = roll.gaining(ask)
    if ask.hinders or side is None:
        raise Illegal("An invoke against a roll adds 2, and cannot reroll.", "To reroll a side, use --for.")
    assert ask.dice
    if isinstance(side.throws[0], Total) and not isinstance(ask.dice, Total):
        raise Illegal("That side gave only its total, so a reroll needs its new one.", "Type it, as in total=5.")
    if isinstance(ask.dice, Total) and not isinstance(side.throws[0], Total):
        raise Illegal("That side has dice, so a reroll needs dice too.", "Type them, as in +0-+ or 4dF=+1.")
    return thrown_for(table, table.name(side.who), ask.dice, chance)


def _paying_opponent(table: Table, ask: rolls.AspectInvoked, roll: Roll) -> list[Event]:
    source, own = purse_of(table, ask.who), roll.side_with(ask.who)
    target: rolls.Holder = next((purse_of(table, side.who) for side in roll.sides if side is not own), "pool")
    return [] if source == target else [transfer(table, source, target, 1, "invoke")]


def _paying_in_fate(table: Table, ask: rolls.AspectInvoked, roll: Roll) -> list[Event]:
    """The point is gone, unless the aspect was turned against its owner."""
    gaining = roll.gaining(ask)
    if any(each.paid_for == ask.aspect for each in (gaining.modifiers if gaining else roll.raised_by)):
        has_free = free_invokes_on(table, ask.aspect).left
        raise Illegal(
            f"“{table.aspect_name(ask.aspect)}” has been paid for once in this roll already.",
            "It has a free invoke, so add --free." if has_free else "Invoke another aspect.",
        )
    paid = transfer(table, purse_of(table, ask.who), "gm", 1, "invoke")
    owner = table.owner_of(ask.aspect)
    if not isinstance(owner, int) or owner == ask.who or roll.side_with(owner) in (None, gaining):
        return [paid]
    is_carried = table.rule_set.carries_hostile_invokes and not table.entry(ask.who).npc
    return [paid, rolls.PointsOwed(who=owner, points=1)] if is_carried or not table.entry(owner).npc else [paid]


def _compelling_in_fate(table: Table, ask: rolls.AspectCompelled) -> list[Event]:
    name = _in_play(table, ask.aspect)
    if free_invokes_on(table, ask.aspect).is_boost:
        raise Illegal(f"“{name}” is a boost, which cannot be compelled.")
    events: list[Event] = [ask.model_copy(update={"roll": None, "penalty": 0})]
    if ask.by and character(table, ask.by).npc:
        raise Illegal(f"{table.name(ask.by)} is an NPC, and the GM's compels cost nothing.", "Leave out --by.")
    # To compel oneself is free.
    if ask.by and ask.by != ask.who:
        events.append(transfer(table, ask.by, "gm", 1, "compel"))
    purse = purse_of(table, ask.who)
    if ask.accepted:
        return [*events, transfer(table, _compeller(table), purse, 1, "compel")]
    try:
        return [*events, transfer(table, purse, "gm", 1, "compel")]
    except Illegal as refusal:
        raise Illegal(f"{refusal.problem} To refuse a compel costs one.", "Leave out --refused.") from None


def _compeller(table: Table) -> rolls.Holder:
    return "gm" if table.gm else "table"


def _in_play(table: Table, aspect: AspectId) -> str:
    if (name := table.aspect_in_play(aspect)) is None:
        raise Illegal("Its aspect is not there to be used.")
    return name


def _reached(roll: Roll | None, id: RollId, who: Entry, hint: str) -> Roll:
    """Returns the roll that the character would change, unless it has been told or is not the one that was meant."""
    if id != UNDECIDED and (roll is None or roll.id != id or roll.told):
        move, _ = roll_parts(id)
        raise Illegal(f"It needs the roll of move {move} to be waiting for its outcome, with the same character in it.")
    if roll is None or roll.told:
        raise Illegal(f"{who.name} is not in an open roll.", hint)
    return roll
