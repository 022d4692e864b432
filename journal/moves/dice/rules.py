"""The dice game's moves."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from events.errors import Ambiguous, Illegal
from events.types import rolls
from events.types.base import UNDECIDED, CharacterId, Event, RollId, roll_parts
from events.types.dice import Unthrown
from journal.moves.cast import newcomer
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.dice.aspects import Compelled, Invocation
from journal.moves.dice.helps import rated
from journal.moves.dice.invokes import compelling, invoking, require_no_hit, thrown_for
from journal.moves.dice.outcomes import IN_THE_ROLL, NO_ROLL, WaitingRoll
from journal.moves.dice.rollers import Sides
from journal.moves.requirements import character, require_fate
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.controls import ROLL, Control, character_control
from journal.syntax.lookups import characters
from journal.syntax.options import CharacterOption, Flag
from journal.syntax.reading import Reading
from journal.syntax.sampling import sampled
from journal.syntax.writing import Writer
from projections.table.permissions import OWN_PC, Player, Seats
from projections.table.state import Table
from projections.text.phrases import names
from projections.topics.dice import Side, rolls_of

section = Section(Activity.ROLLING)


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

    A side may name one skill, and stunts. Under the light rules, each of its own aspects adds 1. fatelog
    rolls unless you type the dice: +0-+, ordinary dice as d6=6315, their sum as 4dF=+1, or the side's whole
    result as total=5. An opponent is typed in the same way, and `@Name` adds a new NPC as one.
    `roll everyone vs N` makes a roll for each PC present, and `roll WHO WHO vs N` one for each who is named.
    """
    if (len(ask.sides) == 1) != (ask.difficulty is not None) or (ask.newcomer and len(ask.sides) == 1):
        raise Illegal("A roll is against a difficulty or one opponent.")
    sides = []
    for side in ask.sides:
        joining = ask.newcomer if side is ask.sides[-1] else None
        dice = thrown_for(table, joining or character(table, side.who).name, side.dice, chance)
        sides.append(rated(table, side).model_copy(update={"dice": dice}))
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
        rated(table, side).model_copy(update={"dice": thrown_for(table, name, side.dice, chance)})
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
    require_no_hit(roll)
    if roll.side(ask.who):
        raise Illegal(f"{helper.name} is in that roll, so cannot assist in it.", "An `invoke` adds 2.")
    if roll.side_with(ask.who):
        raise Illegal(f"{helper.name} has assisted in that roll already.", "They can still `invoke` in it.")
    return [ask.model_copy(update={"roll": roll.id})]


@section.move(
    "invoke",
    rolls.AspectInvoked,
    aspect=Invocation(),
    helps=CharacterOption("--for", "Help this character's roll.", "ROLLER").for_fate(),
    hinders=CharacterOption("--against", "Add 2 to what this character rolls against.", "ROLLER").for_fate(),
    words=Words(),
    short="i",
    seats=OWN_PC,
    example="invoke wren debt: She cannot afford to sink.",
)
def invoke(table: Table, ask: rolls.AspectInvoked, chance: Chance) -> list[Event]:
    """Pay a fate point to add 2 to an open roll, or to reroll.

    The aspect may be anyone's, the scene's or the game's. The character's own are looked at first; to choose
    another, put its owner before it: `invoke wren scene fog`. WHO may be left out for a roller's own aspect.
    """
    return invoking(table, ask, chance)


def _may_compel(player: Player, ask: rolls.AspectCompelled) -> bool:
    """Nobody spends another player's point, by proposing or by refusing."""
    if ask.by is None:
        return player.acts_for(ask.who)
    return player.acts_for(ask.by) and (ask.accepted or player.acts_for(ask.who))


@section.move(
    "compel",
    rolls.AspectCompelled,
    aspect=Compelled(),
    accepted=Flag("--refused", "The player said no. In Fate, that costs a point.", sets=False),
    by=CharacterOption("--by", "The PC who proposes it, and pays a point.", "PC").for_fate(),
    words=Words(),
    short="c",
    seats=Seats(
        "the GM, and a player for their own PC, or with --by for one that their PC proposes", allows=_may_compel
    ),
    example="compel wren debt: The collector is watching.",
)
def compel(table: Table, ask: rolls.AspectCompelled, chance: Chance) -> list[Event]:
    """Offer a fate point for the trouble that an aspect brings.

    Under the light rules it takes 2 off a PC's roll. In Fate it needs no roll, and an NPC can be compelled.
    """
    return compelling(table, ask)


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
    if ask.cost:
        require_fate(table, "Success at a cost")
        roll = rolls_of(table)[ask.roll]
        side = roll.side(ask.who or 0) or roll.sides[0]
        if roll.result_for(side) == "success":
            hint = "Leave out --cost, or name whoever lost: `outcome WHO --cost`."
            raise Illegal(f"{table.name(side.who)} succeeded, so there is no cost to pay.", hint)
    return [ask]


@section.rule(rolls.OutcomesTold)
def outcomes(table: Table, ask: rolls.OutcomesTold, chance: Chance) -> list[Event]:
    for roll in ask.rolls:
        _require_waiting(table, roll, None)
    return [ask]


def require_opponent(table: Table, rollers: list[CharacterId]) -> None:
    if len(set(rollers)) < len(rollers):
        raise Illegal(f"{table.name(rollers[0])} is on both sides.", "Roll against another character or a number.")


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
