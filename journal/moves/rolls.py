"""The dice game's moves."""

from collections.abc import Iterable
from itertools import islice

from events import limits
from events.errors import Illegal, Invalid
from events.types import rolls
from events.types.base import UNDECIDED, CharacterId, Event, RollId
from events.types.dice import Dice, Unthrown
from journal.moves.aspects import AspectInPlay, who_and_aspect
from journal.moves.cast import aspect_in, character, newcomer
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.gifts import require_points_in_play, transfer
from journal.moves.sides import Sides, dice_or_kept
from journal.moves.story import require_session
from journal.syntax import dice
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.command import Option
from journal.syntax.lookups import characters
from journal.syntax.options import Flag
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.game.rolls import formula
from projections.game.seats import OWN_PC, PLAYERS, Player, Seat, Seats
from projections.game.state import Roll, Table

section = Section("The dice game")

INVOKE_BONUS = 2
COMPEL_PENALTY = 2
_NO_ROLL = "Narrate with `>`, or put a forgotten outcome in its place with `insert M outcome: WORDS`."

_FIRST_SIDE = Seats(
    "the GM, and a player whose PC is the first side and who adds no NPC",
    allows=lambda player, ask: player.acts_for(ask.sides[0].who) and (player.stands_in or not ask.newcomer),
)


@section.move(
    "roll",
    rolls.RollMade,
    sides=Sides(),
    words=Words(),
    short="r",
    seats=_FIRST_SIDE,
    example="roll wren river +0-+ vs 3: She poles for the gap.",
)
def roll(table: Table, ask: rolls.RollMade, chance: Chance) -> list[Event]:
    """Roll against a difficulty, or against another character.

    Each of the roller's own aspects adds 1. fatelog rolls unless you type the dice: +0-+, ordinary dice
    as d6=6315, or a total as 4dF=+1. An opponent takes aspects, dice and a bonus in the same way, and
    `@Name` adds a new NPC as the opponent.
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
    superseded = [each for each in table.open_rolls if any(side.who in rollers for side in each.sides)]
    return [
        ask.model_copy(update={"sides": tuple(sides)}),
        *(rolls.RollClosed(roll=each.id) for each in superseded),
        *newcomer(table, rollers[-1], ask.newcomer, chance),
    ]


class Invocation(AspectInPlay):
    """A roller and an aspect, and the dice of a reroll."""

    usage = "[WHO] ASPECT [DICE] [--reroll] [--free]"
    options = (
        Option("--reroll", "Reroll instead. Typed dice imply it."),
        Option("--free", "No fate point is paid or needed."),
    )

    def read(self, reading: Reading) -> Fields:
        who, aspect, thrown = who_and_aspect(reading, reading.take_all())
        rerolled = reading.line.has("--reroll") or thrown.dice is not None
        if thrown.bonus is not None and (rerolled or thrown.bonus != INVOKE_BONUS):
            raise Invalid("An invoke adds 2 or rerolls, and takes no other bonus.", "Leave the bonus out.")
        earlier = reading.was(rolls.AspectInvoked)
        new_dice = dice_or_kept(thrown, earlier.dice if earlier else None) if rerolled else None
        return {"who": who, "aspect": aspect, "dice": new_dice, "free": reading.line.has("--free")}

    def write(self, ask: rolls.AspectInvoked, writer: Writer) -> Parts:
        reroll = f"--reroll {writer.dice(ask.dice)}" if ask.dice else None
        return [*super().write(ask, writer), reroll, "--free" * ask.free]

    def samples(self, table: Table) -> Iterable[Sample]:
        for text, fields, about in super().samples(table):
            yield Sample(f"{text} [{'DICE' if table.dice == 'typed' else '--reroll'}]", fields, about)
            yield Sample(f"{text} --free", {**fields, "free": True}, {**about, "free": True})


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
    roll = _reached(table, ask.roll, ask.who, "An invoke changes a roll, so `roll` first.")
    aspect_in(table.aspects_in_play(), ask.aspect)
    dice = ask.dice and _thrown(table, invoker.name, ask.dice, chance)
    invoked = ask.model_copy(update={"roll": roll.id, "dice": dice, "bonus": 0 if dice else INVOKE_BONUS})
    source = _purse(table, ask.who)
    target: rolls.Holder = next((_purse(table, side.who) for side in roll.sides if side.who != ask.who), "pool")
    return [invoked] if ask.free or source == target else [invoked, transfer(table, source, target, 1, "invoke")]


class Compelled(AspectInPlay):
    """A PC and an aspect, in their roll or apart from any."""

    usage = "[WHO] ASPECT [--story]"
    options = (Option("--story", "Compel the story, apart from any roll."),)

    def read(self, reading: Reading) -> Fields:
        who, aspect, thrown = who_and_aspect(reading, reading.take_all())
        if thrown != dice.Thrown():
            raise Invalid("A compel takes no dice or bonus.", f"Type `{reading.form}`.")
        return {"who": who, "aspect": aspect, "roll": None if reading.line.has("--story") else UNDECIDED}

    def write(self, ask: rolls.AspectCompelled, writer: Writer) -> Parts:
        return [*super().write(ask, writer), "--story" * (ask.roll is None)]

    def samples(self, table: Table) -> Iterable[Sample]:
        yield from super().samples(table)
        for aspect in islice(table.aspects_in_play(), 1):
            for pc in table.pcs:
                yield Sample("WHO ASPECT --story", {"who": pc.id, "aspect": aspect, "roll": None}, {"who": pc.id})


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
    roll = None if ask.roll is None else _reached(table, ask.roll, ask.who, hint).id
    aspect_in(table.aspects_in_play(), ask.aspect)
    compelled = ask.model_copy(update={"roll": roll, "penalty": COMPEL_PENALTY if ask.accepted and roll else 0})
    return [compelled, transfer(table, "gm", ask.who, 1, "compel")] if ask.accepted else [compelled]


class WaitingRoll(Argument):
    """A roll that waits for its outcome, named by a character in it. By default it is the seat's latest."""

    usage, kind, is_required = "[WHO]", "roll", False

    def read(self, reading: Reading) -> Fields:
        table = reading.table
        if reading.left:
            if (roll := table.untold_roll_of(who := reading.only_who(reading.take_all()))) is None:
                require_session(table)
                raise Illegal(f"{table.name(who)} is not in an open roll.", _NO_ROLL)
            return {self.field: roll.id}
        waiting = own_rolls(table, reading.seat)
        if waiting[1:]:
            whose = table.name(waiting[-1].sides[0].who)
            reading.notices.append(f"Several rolls were open, and this closed {whose}'s. `outcome WHO` picks another.")
        return {self.field: waiting[-1].id if waiting else UNDECIDED}

    def write(self, ask: rolls.OutcomeTold, writer: Writer) -> Parts:
        table = writer.table
        waiting = [who for who, roll in table.untold.items() if roll == ask.roll and who in table.characters]
        is_clear = [roll.id for roll in table.open_rolls] == [ask.roll]
        return [writer.entry(waiting[0]) if waiting and not is_clear else None]

    def choices(self, cursor: Cursor) -> list[Choice]:
        offered = {offer.roll for offer in cursor.offers()}
        waiting = {who for who, roll in cursor.table.untold.items() if roll in offered}
        return [] if cursor.words else cursor.names(characters(cursor.table), waiting)

    def samples(self, table: Table) -> Iterable[Sample]:
        cast, latest = characters(table), [roll.id for roll in table.open_rolls[-1:]]
        for roll in dict.fromkeys(table.untold.values()):
            who = next(who for who, its in table.untold.items() if its == roll)
            text = ": WORDS" if roll in latest else f"{cast.handle(who)}: WORDS"
            yield Sample(text, {self.field: roll}, {"who": who, "roll": roll})


def _may_tell(player: Player, ask: rolls.OutcomeTold) -> bool:
    roll = player.table.rolls.get(ask.roll)
    sides = [side.who for side in roll.sides] if roll else []
    return any(map(player.owns, sides)) or all(map(player.acts_for, sides))


_IN_THE_ROLL = Seats("the GM, and a player whose PC is in the roll", allows=_may_tell)


@section.move(
    "outcome",
    rolls.OutcomeTold,
    roll=WaitingRoll(),
    words=Words(),
    short="o",
    seats=_IN_THE_ROLL,
    example="outcome: The hull scrapes through.",
)
def outcome(table: Table, ask: rolls.OutcomeTold, chance: Chance) -> list[Event]:
    """Close a roll, by default the latest, with what happened.

    With WHO, it also reaches their latest roll of this scene if that closed without an outcome.
    """
    if ask.roll == UNDECIDED:
        raise Illegal("No roll is open.", _NO_ROLL)
    if ask.roll not in table.untold.values():
        raise Illegal(f"It needs the roll of move {ask.roll} to be waiting for its outcome.")
    return [ask]


def own_rolls(table: Table, seat: Seat) -> list[Roll]:
    """Returns the open rolls that a bare `outcome` chooses among."""
    every, player = table.open_rolls, Player(seat, table, table)
    if seat.kind != "player":
        return every
    own = [roll for roll in every if any(player.owns(side.who) for side in roll.sides)]
    return own or [roll for roll in every if _may_tell(player, rolls.OutcomeTold(roll=roll.id))] or every[-1:]


class Handfuls(Argument):
    """A sum of any dice and numbers."""

    usage, kind = "NdS[+N]...", "dice"

    def read(self, reading: Reading) -> Fields:
        handfuls, plus = dice.read_handfuls(" ".join(reading.take_all() or reading.missing("The dice are")))
        return {"handfuls": handfuls, "plus": plus}

    def write(self, ask: rolls.DiceThrown, writer: Writer) -> Parts:
        return [formula(ask)]

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample("NdS", {"handfuls": ()})]


@section.move(
    "dice",
    rolls.DiceThrown,
    handfuls=Handfuls(),
    words=Words(),
    seats=PLAYERS,
    example="dice 2d6+1: What is in the crate?",
)
def throw(table: Table, ask: rolls.DiceThrown, chance: Chance) -> list[Event]:
    """Throw any dice, outside the rules, for a table or an oracle."""
    if sum(each.count for each in ask.handfuls) > limits.DICE:
        raise Invalid(f"One throw is at most {limits.DICE} dice.", "Throw fewer.")
    return [ask.model_copy(update={"handfuls": chance.handfuls(ask.handfuls)})]


def require_opponent(table: Table, rollers: list[CharacterId]) -> None:
    if len(set(rollers)) < len(rollers):
        raise Illegal(f"{table.name(rollers[0])} is on both sides.", "Roll against another character or a number.")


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
    """Returns who pays and is paid for the character. That is the pool if there is no GM, or the PC has left."""
    entry = table.entry(who)
    if entry.npc:
        return "gm" if table.gm else "pool"
    return who if entry.is_present else "pool"
