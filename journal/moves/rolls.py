from events.errors import Ambiguous, Illegal, Invalid
from events.types import entries, rolls
from events.types.base import UNDECIDED, Ask, AspectId, CharacterId
from events.types.dice import Dice, Unthrown
from journal.moves.sides import read_sides, scan
from journal.rules.decide import require_session
from journal.rules.rolls import INVOKE_BONUS, NO_ROLL_HINT
from journal.syntax import dice, values
from journal.syntax.command import Section, option
from journal.syntax.lexer import Word
from journal.syntax.lookups import aspects_in_play, aspects_of, characters, named
from journal.syntax.names import Names, Unknown
from journal.syntax.reading import Typed
from projections.game.seats import OWN_PC, PLAYERS, Player, Seats
from projections.game.state import Roll
from projections.phrases import names

section = Section("The dice game")


def _may_tell(player: Player, ask: rolls.OutcomeTold) -> bool:
    roll = player.table.rolls.get(ask.roll)
    sides = [side.who for side in roll.sides] if roll else []
    return any(map(player.owns, sides)) or all(map(player.acts_for, sides))


def _may_give(player: Player, ask: rolls.PointsGiven | entries.ItemGiven) -> bool:
    if isinstance(ask, rolls.PointsGiven):
        return player.acts_for(ask.source)
    if ask.source is None:
        return True
    # What someone left with is the GM's to give on.
    return player.acts_for(ask.source) and (ask.source in player.table.characters or player.stands_in)


_FIRST_SIDE = Seats(
    "the GM, and a player whose PC is the first side",
    allows=lambda player, ask: player.acts_for(ask.sides[0].who) and (player.stands_in or not ask.newcomer),
)
_IN_THE_ROLL = Seats("the GM, and a player whose PC is in the roll", allows=_may_tell)
_GIVER = Seats("the GM, and a player from their own PC or from the scene", allows=_may_give)


@section.move(
    "roll WHO [ASPECT]... [DICE] [+N] vs N|WHO ...[: WORDS]",
    "roll wren river +0-+ vs 3: She poles for the gap.",
    _FIRST_SIDE,
    short="r",
)
def roll(typed: Typed) -> Ask:
    """Roll against a difficulty, or against another character.

    Each of the roller's own aspects adds 1. fatelog rolls unless you type the dice: +0-+, ordinary dice
    as d6=6315, or a total as 4dF=+1. An opponent takes aspects, dice and a bonus in the same way, and
    `@Name` adds a new NPC as the opponent.
    """
    sides, difficulty = read_sides(typed)
    earlier = typed.was(rolls.RollMade)
    # Kept dice follow their character; a character who is new to the roll takes over the dice left free.
    kept = {side.who: side.dice for side in earlier.sides} if earlier else {}
    free = [thrown for who, thrown in kept.items() if who not in {side.who for side in sides}]
    rollers = tuple(
        rolls.Roller(
            who=side.who,
            dice=_dice(side.thrown, kept.get(side.who) or (free.pop(0) if free else None)),
            aspects=side.aspects,
            bonus=side.thrown.bonus or 0,
        )
        for side in sides
    )
    return rolls.RollMade(sides=rollers, difficulty=difficulty, newcomer=sides[-1].newcomer, words=typed.story())


@section.move(
    "invoke [WHO] ASPECT [--reroll] [--free] [DICE][: WORDS]",
    "invoke wren debt: She cannot afford to sink.",
    OWN_PC,
    short="i",
)
@option("--reroll", is_flag=True, help="Reroll instead. Typed dice imply it.")
@option("--free", is_flag=True, help="No fate point is paid or needed.")
def invoke(typed: Typed, reroll: bool, free: bool) -> Ask:
    """Pay a fate point to add 2 to an open roll, or to reroll.

    The aspect may be anyone's, or the scene's. The character's own are looked at first; to choose
    another, put its owner before it: `invoke wren scene fog`. WHO may be left out for a roller's own aspect.
    """
    who, aspect, thrown = _who_and_aspect(typed)
    rerolled = reroll or thrown.dice is not None
    if thrown.bonus is not None and (rerolled or thrown.bonus != INVOKE_BONUS):
        raise Invalid("An invoke adds 2 or rerolls, and takes no other bonus.", "Leave the bonus out.")
    earlier = typed.was(rolls.AspectInvoked)
    new_dice = _dice(thrown, earlier.dice if earlier else None) if rerolled else None
    return rolls.AspectInvoked(who=who, aspect=aspect, dice=new_dice, free=free, words=typed.story())


@section.move(
    "compel [WHO] ASPECT [--refused] [--story][: WORDS]",
    "compel wren debt: The collector is watching.",
    OWN_PC,
    short="c",
)
@option("--refused", is_flag=True, help="The player said no, which costs nothing.")
@option("--story", is_flag=True, help="Compel the story, apart from any roll.")
def compel(typed: Typed, refused: bool, story: bool) -> Ask:
    """Offer a PC a fate point to take 2 off their roll."""
    who, aspect, thrown = _who_and_aspect(typed)
    if thrown != dice.Thrown():
        raise Invalid("A compel takes no dice or bonus.", f"Type `{typed.form}`.")
    roll = None if story else UNDECIDED
    return rolls.AspectCompelled(roll=roll, who=who, aspect=aspect, accepted=not refused, words=typed.story())


@section.move("outcome [WHO][: WORDS]", "outcome: The hull scrapes through.", _IN_THE_ROLL, short="o")
def outcome(typed: Typed) -> Ask:
    """Close a roll, by default the latest, with what happened.

    With WHO, it also reaches their latest roll of this scene if that closed without an outcome.
    """
    table = typed.table
    if typed.arguments:
        if (roll := table.untold_roll_of(who := typed.only_who())) is None:
            require_session(table)
            raise Illegal(f"{table.name(who)} is not in an open roll.", NO_ROLL_HINT)
        return rolls.OutcomeTold(roll=roll.id, words=typed.story())
    waiting = own_rolls(Player(typed.seat, table, table))
    if waiting[1:]:
        whose = table.name(waiting[-1].sides[0].who)
        typed.notices.append(f"Several rolls were open, and this closed {whose}'s. `outcome WHO` picks another.")
    return rolls.OutcomeTold(roll=waiting[-1].id if waiting else UNDECIDED, words=typed.story())


def own_rolls(player: Player) -> list[Roll]:
    """The open rolls that a bare `outcome` chooses among."""
    every = player.table.open_rolls
    if player.seat.kind != "player":
        return every
    own = [roll for roll in every if any(player.owns(side.who) for side in roll.sides)]
    return own or [roll for roll in every if _may_tell(player, rolls.OutcomeTold(roll=roll.id))] or every[-1:]


@section.move("give FROM TO [N|ITEM][: WORDS]", "give wren pool 1", _GIVER)
def give(typed: Typed) -> Ask:
    """Move fate points, or hand over an item.

    Points move between PCs, `pool` and `gm`. `scene` holds an item that nobody does.
    """
    source, rest = _holder(typed, typed.arguments, leave=1)
    target, rest = _holder(typed, rest)
    items = named((each for each in typed.table.notebook if each.kind == "item" and each.is_present), "item")
    counted = not rest or (values.as_number(rest[0]) is not None and not (rest[1:] and items.found(rest)))
    if source in ("pool", "gm") or target in ("pool", "gm") or (counted and None not in (source, target)):
        if source is None or target is None or (not counted and items.found(rest)):
            raise Invalid("`pool` and `gm` hold fate points, and `scene` holds items.", f"Type `{typed.form}`.")
        typed.nothing_more(rest[1:])
        points = values.number(rest[0], "A number of points", lowest=1) if rest else 1
        return rolls.PointsGiven(source=source, target=target, points=points, words=typed.story())
    item = items.one(rest or typed.missing("The item is"))
    return entries.ItemGiven.model_validate({"item": item, "source": source, "target": target, "words": typed.story()})


@section.move("dice NdS[+N]...[: WORDS]", "dice 2d6+1: What is in the crate?", PLAYERS)
def dice_(typed: Typed) -> Ask:
    """Throw any dice, outside the rules, for a table or an oracle."""
    handfuls, plus = dice.read_handfuls(" ".join(typed.arguments or typed.missing("The dice are")))
    return rolls.DiceThrown(handfuls=handfuls, plus=plus, words=typed.story())


def _who_and_aspect(typed: Typed) -> tuple[CharacterId, AspectId, dice.Thrown]:
    try:
        who, rest = typed.who(typed.arguments, leave=1)
        return who, *_one_aspect(typed, *_scopes(typed, who, rest))
    except (Invalid, Ambiguous):
        if reading := _rollers_aspect(typed):
            return reading
        raise


def _rollers_aspect(typed: Typed) -> tuple[CharacterId, AspectId, dice.Thrown] | None:
    """With no WHO: an aspect of exactly one character in an open roll."""
    table, cast = typed.table, characters(typed.table)
    rolling = [side.who for roll in table.open_rolls for side in roll.sides]
    words = [word for word in typed.arguments if word.isalpha() or not dice.looks_like(word)]
    # A roller's name alone is an invoke with its aspect missing, whatever aspects mention them.
    if set(cast.found(words)) & set(rolling):
        return None
    readings, refusal = [], None
    for who in rolling:
        own = aspects_of(table, who)
        try:
            readings.append((who, *_one_aspect(typed, typed.arguments, [own])))
        except Invalid as error:
            # It began as this reading does, so this is what went wrong with it.
            refusal = error if own.matches(words[:1]) and not cast.found(words[:1]) else refusal
    if readings[1:]:
        owners = names((table.name(who) for who, *_ in readings), "and")
        raise Ambiguous(f"{owners} each have such an aspect.", "Put WHO before it.")
    if refusal and not readings:
        raise refusal
    return readings[0] if readings else None


def _scopes(typed: Typed, who: CharacterId, words: list[Word]) -> tuple[list[Word], list[Names[AspectId]]]:
    """An owner may come first, as in `invoke mara scene rain`."""
    table = typed.table
    scopes = [aspects_of(table, who), aspects_in_play(table, who)]
    if len(words) > 1 and not scopes[-1].longest(words)[0] and not dice.looks_like(words[0]):
        if words[0].means("scene"):
            return words[1:], [aspects_of(table, None)]
        if characters(table).found(words[:1]):
            owner, words = typed.who(words, leave=1)
            return words, [aspects_of(table, owner)]
    return words, scopes


def _one_aspect(typed: Typed, words: list[Word], scopes: list[Names[AspectId]]) -> tuple[AspectId, dice.Thrown]:
    aspects, thrown = scan(words, *scopes)
    if len(aspects) > 1:
        raise Invalid("That names more than one aspect.", "Name one; story words go after a colon.")
    return aspects[0] if aspects else typed.missing("The aspect is"), thrown


def _dice(thrown: dice.Thrown, kept: Dice | None) -> Dice:
    if isinstance(thrown.dice, Dice):
        return thrown.dice
    return kept if thrown.dice is None and kept else Unthrown(asked=thrown.dice is not None)


def _holder(typed: Typed, words: list[Word], *, leave: int = 0) -> tuple[rolls.Holder | None, list[Word]]:
    """None is the scene."""
    table, cast = typed.table, characters(typed.table)
    first = words[0].lower() if words else typed.missing("A holder is")
    if first in ("pool", "gm") and cast.longest(words, whole=True)[0] < 2:
        return "pool" if first == "pool" else "gm", words[1:]
    if first == "scene" and not cast.matches(words[:1]):
        return None, words[1:]
    try:
        return typed.who(words, leave=leave)
    except Unknown as refusal:
        holders = {each.holder for each in table.notebook}
        gone = named((each for each in table.notebook if each.id in holders), "character")
        if gone.longest(words)[0]:
            return gone.take(words, leave=leave)
        refusal.hint += " Points also move to and from `pool` and `gm`."
        raise
