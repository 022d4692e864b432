"""The dice game's moves."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from events.errors import Ambiguous, Illegal
from events.types import rolls
from events.types.base import UNDECIDED, AspectId, CharacterId, Event, RollId, roll_parts
from events.types.dice import Dice, Unthrown
from journal.moves.cast import newcomer
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.dice.aspects import Compelled, Invocation
from journal.moves.dice.outcomes import IN_THE_ROLL, NO_ROLL, WaitingRoll
from journal.moves.dice.rollers import Sides
from journal.moves.gifts import require_points_in_play, transfer
from journal.moves.requirements import aspect_in, character
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.controls import ROLL, Control, character_control
from journal.syntax.lookups import characters
from journal.syntax.options import Flag
from journal.syntax.reading import Reading
from journal.syntax.sampling import sampled
from journal.syntax.writing import Writer
from projections.table.notebook import Entry
from projections.table.permissions import OWN_PC, Player, Seats
from projections.table.state import Table
from projections.text.phrases import names
from projections.topics.dice import INVOKE_BONUS, Roll, Side, rolls_of

section = Section("The dice game")

COMPEL_PENALTY = 2


def _may_roll(player: Player, ask: rolls.RollMade | rolls.GroupRolled) -> bool:
    if isinstance(ask, rolls.GroupRolled):
        return player.stands_in or (not ask.everyone and all(player.owns(side.who) for side in ask.sides))
    return player.acts_for(ask.sides[0].who) and (player.stands_in or not ask.newcomer)


_FIRST_SIDE = Seats(
    "the GM, and a player whose PC is the first side, but not to add an NPC, roll for everyone or roll for another's",
    allows=_may_roll,
)


@section.move(
    "roll",
    rolls.RollMade,
    rolls.GroupRolled,
    sides=Sides(),
    words=Words().labelled("The attempt"),
    short="r",
    seats=_FIRST_SIDE,
    example="roll wren river +0-+ vs 3: She poles for the gap.",
)
def roll(table: Table, ask: rolls.RollMade, chance: Chance) -> list[Event]:
    """Roll against a difficulty, or against another character.

    Each of the roller's own aspects adds 1. fatelog rolls unless you type the dice: +0-+, ordinary dice
    as d6=6315, or a total as 4dF=+1. An opponent takes aspects, dice and a bonus in the same way, and
    `@Name` adds a new NPC as the opponent. `roll everyone vs N` makes a roll for each PC present, and
    `roll WHO WHO vs N` one for each who is named.
    """
    if (len(ask.sides) == 1) != (ask.difficulty is not None) or (ask.newcomer and len(ask.sides) == 1):
        raise Illegal("A roll is against a difficulty or one opponent.")
    sides = []
    for side in ask.sides:
        joining = ask.newcomer if side is ask.sides[-1] else None
        own = {} if joining else character(table, side.who).aspects
        for aspect in side.aspects:
            aspect_in(own, aspect)
        dice = _thrown(table, joining or table.name(side.who), side.dice, chance)
        sides.append(side.model_copy(update={"dice": dice, "aspects": tuple(dict.fromkeys(side.aspects))}))
    rollers = [side.who for side in sides]
    require_opponent(table, rollers)
    return [
        ask.model_copy(update={"sides": tuple(sides)}),
        *_superseded(table, rollers),
        *newcomer(table, rollers[-1], ask.newcomer, chance),
    ]


@section.rule(rolls.GroupRolled)
def roll_everyone(table: Table, ask: rolls.GroupRolled, chance: Chance) -> list[Event]:
    if table.dice == "typed" and any(isinstance(side.dice, Unthrown) for side in ask.sides):
        raise Illegal(
            "This table types its dice, so each PC rolls for themselves.", "Type `roll WHO DICE vs N` for each."
        )
    names = [character(table, side.who).name for side in ask.sides]
    sides = (
        side.model_copy(update={"dice": _thrown(table, name, side.dice, chance)})
        for name, side in zip(names, ask.sides, strict=True)
    )
    return [ask.model_copy(update={"sides": tuple(sides)}), *_superseded(table, [side.who for side in ask.sides])]


class Assistance(Argument):
    """A helper, and the roller whom they help unless only one could be meant."""

    usage = "WHO [ROLLER]"

    def read(self, reading: Reading) -> Fields:
        table = reading.table
        who, rest = reading.who(reading.take_all())
        rollers = [reading.only_who(rest)] if rest else [side.who for side in _to_assist(table, who)]
        if len(rollers) > 1:
            raise Ambiguous(
                f"That could help {names(map(table.name, rollers), 'or')}.", "Add whom: `assist WHO ROLLER`."
            )
        # With nobody to help, the rule says why.
        last = rolls_of(table).open[-1].sides[0].who if rolls_of(table).open else who
        return {"who": who, "roller": rollers[0] if rollers else last}

    def write(self, ask: rolls.RollAssisted, writer: Writer) -> Parts:
        return [writer.entry(ask.who, before_name=True), writer.entry(ask.roller)]

    def choices(self, cursor: Cursor) -> list[Choice]:
        cast = characters(cursor.table)
        if not cursor.words:
            return cursor.names(cast, {offer.who or 0 for offer in cursor.offers()})
        return cursor.names(
            cast, {side.who for who in cast.found(cursor.words) for side in _to_assist(cursor.table, who)}
        )

    def samples(self, table: Table) -> Iterable[Sample]:
        for who in sampled(table):
            for side in islice(_to_assist(table, who), 1):
                yield Sample("WHO ROLLER", {"who": who, "roller": side.who}, {"who": who})

    def controls(self) -> Sequence[Control]:
        return [character_control("who", "Who helps", offered=True), character_control("roller", "Whom"), ROLL]


@section.move(
    "assist",
    rolls.RollAssisted,
    who=Assistance(),
    words=Words(),
    seats=OWN_PC,
    example="assist osric wren: He steadies the pole.",
)
def assist(table: Table, ask: rolls.RollAssisted, chance: Chance) -> list[Event]:
    """Add 1 to another's open roll, once for each helper.

    The helper may then `invoke` in it with their own fate points, unless they have an open roll of their own.
    """
    helper, roll = character(table, ask.who), rolls_of(table).open_of(ask.roller)
    if roll is None or ask.roll not in (UNDECIDED, roll.id):
        raise Illegal(f"{character(table, ask.roller).name} is not in an open roll.", "Help follows the `roll`.")
    if roll.side(ask.who):
        raise Illegal(f"{helper.name} is in that roll, so cannot assist in it.", "An `invoke` adds 2.")
    if roll.side_with(ask.who):
        raise Illegal(f"{helper.name} has assisted in that roll already.", "They can still `invoke` in it.")
    return [ask.model_copy(update={"roll": roll.id})]


@section.move(
    "invoke",
    rolls.AspectInvoked,
    aspect=Invocation(),
    words=Words(),
    short="i",
    seats=OWN_PC,
    example="invoke wren debt: She cannot afford to sink.",
)
def invoke(table: Table, ask: rolls.AspectInvoked, chance: Chance) -> list[Event]:
    """Pay a fate point to add 2 to an open roll, or to reroll.

    The aspect may be anyone's, or the scene's. The character's own are looked at first; to choose
    another, put its owner before it: `invoke wren scene fog`. WHO may be left out for a roller's own aspect.
    """
    if not ask.free:
        require_points_in_play(table)
    invoker = character(table, ask.who)
    if invoker.npc and not table.gm:
        raise Illegal(f"{invoker.name} is an NPC, and cannot invoke without a GM.", "Name one with `gm NAME`.")
    roll = _reached(
        rolls_of(table).invoking_in(ask.who),
        ask.roll,
        invoker,
        "An invoke changes a roll, so `roll` or `assist` first.",
    )
    _require_in_play(table, ask.aspect)
    dice = ask.dice and _thrown(table, invoker.name, ask.dice, chance)
    invoked = ask.model_copy(update={"roll": roll.id, "dice": dice, "bonus": 0 if dice else INVOKE_BONUS})
    source, own = _purse(table, ask.who), roll.side_with(ask.who)
    target: rolls.Holder = next((_purse(table, side.who) for side in roll.sides if side is not own), "pool")
    return [invoked] if ask.free or source == target else [invoked, transfer(table, source, target, 1, "invoke")]


@section.move(
    "compel",
    rolls.AspectCompelled,
    aspect=Compelled(),
    accepted=Flag("--refused", "The player said no, which costs nothing.", sets=False),
    words=Words(),
    short="c",
    seats=OWN_PC,
    example="compel wren debt: The collector is watching.",
)
def compel(table: Table, ask: rolls.AspectCompelled, chance: Chance) -> list[Event]:
    """Offer a PC a fate point to take 2 off their roll."""
    require_points_in_play(table)
    if not table.gm:
        raise Illegal("A compel needs a GM.", "Name one with `gm NAME`, or hand over a point with `give`.")
    if character(table, ask.who).npc:
        raise Illegal(f"{table.name(ask.who)} is an NPC, and only a PC can be compelled.", "A PC can `invoke` it.")
    hint = "To compel the story instead, add --story."
    roll = (
        None
        if ask.roll is None
        else _reached(rolls_of(table).untold_of(ask.who), ask.roll, table.entry(ask.who), hint).id
    )
    _require_in_play(table, ask.aspect)
    compelled = ask.model_copy(update={"roll": roll, "penalty": COMPEL_PENALTY if ask.accepted and roll else 0})
    return [compelled, transfer(table, "gm", ask.who, 1, "compel")] if ask.accepted else [compelled]


@section.move(
    "outcome",
    rolls.OutcomeTold,
    rolls.OutcomesTold,
    roll=WaitingRoll(),
    words=Words(),
    short="o",
    seats=IN_THE_ROLL,
    example="outcome: The hull scrapes through.",
)
def outcome(table: Table, ask: rolls.OutcomeTold, chance: Chance) -> list[Event]:
    """Close a roll, by default the latest, with what happened.

    With WHO, it also reaches their latest roll of this scene if that closed without an outcome. In a tie, each
    side may give one. `outcome everyone` closes every open roll with one passage.
    """
    if ask.roll == UNDECIDED:
        raise Illegal("No roll is open.", NO_ROLL)
    _require_waiting(table, ask.roll, ask.who)
    return [ask]


@section.rule(rolls.OutcomesTold)
def outcomes(table: Table, ask: rolls.OutcomesTold, chance: Chance) -> list[Event]:
    for roll in ask.rolls:
        _require_waiting(table, roll, None)
    return [ask]


def require_opponent(table: Table, rollers: list[CharacterId]) -> None:
    if len(set(rollers)) < len(rollers):
        raise Illegal(f"{table.name(rollers[0])} is on both sides.", "Roll against another character or a number.")


def _require_in_play(table: Table, aspect: AspectId) -> None:
    if table.aspect_in_play(aspect) is None:
        raise Illegal("Its aspect is not there to be used.")


def _thrown(table: Table, name: str, dice: Dice, chance: Chance) -> Dice:
    if not isinstance(dice, Unthrown):
        return Dice.showing(dice.faces, typed=dice.typed) if dice.faces else dice
    if table.dice == "typed" and not dice.asked:
        raise Illegal(
            f"This table types its dice, and {name}'s are missing.",
            "Add them, such as +0-+, or add 4dF to have them rolled.",
        )
    return chance.dice()


def _reached(roll: Roll | None, id: RollId, who: Entry, hint: str) -> Roll:
    """Returns the roll that the character would change, unless it has been told or is not the one that was meant."""
    if id != UNDECIDED and (roll is None or roll.id != id or roll.told):
        move, _ = roll_parts(id)
        raise Illegal(f"It needs the roll of move {move} to be waiting for its outcome, with the same character in it.")
    if roll is None or roll.told:
        raise Illegal(f"{who.name} is not in an open roll.", hint)
    return roll


def _require_waiting(table: Table, roll: RollId, who: CharacterId | None) -> None:
    is_waiting = (
        rolls_of(table).untold.get(who) == roll
        if who
        else roll in rolls_of(table).untold.values() and not rolls_of(table)[roll].told
    )
    if not is_waiting:
        raise Illegal(f"It needs the roll of move {roll_parts(roll)[0]} to be waiting for its outcome.")


def _superseded(table: Table, rollers: Collection[CharacterId]) -> list[Event]:
    """Returns the closing of each open roll that one of those characters is in."""
    return [
        rolls.RollClosed(roll=roll.id)
        for roll in rolls_of(table).open
        if any(side.who in rollers for side in roll.sides)
    ]


def _to_assist(table: Table, who: CharacterId) -> Iterator[Side]:
    return (side for roll in rolls_of(table).open if not roll.side_with(who) for side in roll.sides)


def _purse(table: Table, who: CharacterId) -> rolls.Holder:
    """Returns who pays and is paid for the character. That is the pool if there is no GM, or the PC has left."""
    entry = table.entry(who)
    if entry.npc:
        return "gm" if table.gm else "pool"
    return who if entry.is_present else "pool"
