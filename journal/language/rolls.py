from events import rolls
from events.base import Ask, AspectId, CharacterId, RollId
from events.dice import Dice
from events.errors import Illegal, Invalid
from events.text import fold
from journal.language import dice, values
from journal.language.names import Names
from journal.language.sides import read_sides, scan
from journal.language.splitter import Word
from journal.language.typed import Typed, aspects_of, characters
from journal.rules.decide import require_session
from journal.rules.rolls import INVOKE_BONUS, require_compellable, require_points_in_play
from projections.table.state import Table


def roll(typed: Typed) -> Ask:
    require_session(typed.table)
    sides, difficulty = read_sides(typed)
    earlier = typed.was(rolls.RollMade)
    # Kept dice follow their character; a character who is new to the roll takes over the dice left free.
    kept = {side.who: side.dice for side in earlier.sides} if earlier else {}
    free = [thrown for who, thrown in kept.items() if who not in {side.who for side in sides}]
    rollers = tuple(
        rolls.Roller(
            who=side.who,
            dice=_dice(typed, side.who, side.thrown, kept.get(side.who) or (free.pop(0) if free else None)),
            aspects=side.aspects,
            bonus=side.thrown.bonus or 0,
        )
        for side in sides
    )
    return rolls.RollMade(roll=typed.number, sides=rollers, difficulty=difficulty, words=typed.story())


def invoke(typed: Typed, reroll: bool) -> Ask:
    require_session(typed.table)
    require_points_in_play(typed.table)
    who, rest = typed.who(typed.arguments, leave=1)
    roll = _open_roll(typed.table, who, "An invoke changes a roll: `roll` first, or `undo` its outcome.")
    aspect, thrown = _aspect_in_play(typed, who, rest)
    rerolled = reroll or thrown.dice is not None
    if thrown.bonus is not None and (rerolled or thrown.bonus != INVOKE_BONUS):
        raise Invalid("An invoke adds 2 or rerolls, and takes no other bonus.", "Leave the bonus out.")
    earlier = typed.was(rolls.AspectInvoked)
    new_dice = _dice(typed, who, thrown, earlier.dice if earlier else None) if rerolled else None
    return rolls.AspectInvoked(roll=roll, who=who, aspect=aspect, dice=new_dice, words=typed.story())


def compel(typed: Typed, refused: bool, story: bool) -> Ask:
    require_session(typed.table)
    who, rest = typed.who(typed.arguments, leave=1)
    require_compellable(typed.table, who)
    roll = None if story else _open_roll(typed.table, who, "To compel the story instead, add --story.")
    aspect, thrown = _aspect_in_play(typed, who, rest)
    if thrown != dice.Thrown():
        raise Invalid("A compel takes no dice or bonus.", f"Type `{typed.form}`.")
    return rolls.AspectCompelled(roll=roll, who=who, aspect=aspect, accepted=not refused, words=typed.story())


def outcome(typed: Typed) -> Ask:
    table, hint = typed.table, "Narrate with `>`, or add words to an earlier move with `amend M: TEXT`."
    require_session(table)
    if typed.arguments:
        return rolls.OutcomeTold(roll=_open_roll(table, typed.only_who(), hint), words=typed.story())
    if not table.open_rolls:
        raise Illegal("No roll is open.", hint)
    return rolls.OutcomeTold(roll=table.open_rolls[-1].id, words=typed.story())


def give(typed: Typed) -> Ask:
    source, rest = _holder(typed, typed.arguments, leave=1)
    target, rest = _holder(typed, rest)
    typed.nothing_more(rest[1:])
    points = values.number(rest[0], "A number of points", lowest=1) if rest else 1
    return rolls.PointsGiven(source=source, target=target, points=points, words=typed.story())


def aspects_in_play(table: Table, who: CharacterId) -> Names[AspectId]:
    """One of each name: the character's own, else the opponent's, else the scene's."""
    roll = table.open_roll_of(who)
    nearest: dict[str, tuple[AspectId, str]] = {}
    for owner in (who, *(side.who for side in (roll.sides if roll else ())), None, *table.characters):
        for id, name in table.aspects_of(owner).items():
            nearest.setdefault(fold(name), (id, name))
    return Names(dict(nearest.values()), "aspect in play", "There are none yet; add one with `aspect`.")


def _aspect_in_play(typed: Typed, who: CharacterId, words: list[Word]) -> tuple[AspectId, dice.Thrown]:
    table = typed.table
    scopes = [aspects_of(table, who), aspects_in_play(table, who)]
    if len(words) > 1 and not scopes[-1].longest(words)[0] and not dice.looks_like(words[0]):
        # An owner may come first, as in `invoke mara scene rain`.
        if words[0].means("scene"):
            scopes, words = [aspects_of(table, None)], words[1:]
        elif characters(table).matches(words[:1]):
            owner, words = typed.who(words, leave=1)
            scopes = [aspects_of(table, owner)]
    aspects, thrown = scan(words, *scopes)
    if len(aspects) > 1:
        raise Invalid("That names more than one aspect.", "Name one; story words go after a colon.")
    return aspects[0] if aspects else typed.missing("The aspect is"), thrown


def _open_roll(table: Table, who: CharacterId, hint: str) -> RollId:
    roll = table.open_roll_of(who)
    if roll is None:
        raise Illegal(f"{table.name(who)} is not in an open roll.", hint)
    return roll.id


def _dice(typed: Typed, who: CharacterId, thrown: dice.Thrown, kept: Dice | None) -> Dice:
    if isinstance(thrown.dice, Dice):
        return thrown.dice
    if thrown.dice is None and kept:
        return kept
    if thrown.dice is None and typed.table.dice == "typed":
        raise Illegal(
            f"This table types its dice, and {typed.table.name(who)}'s are missing.",
            "Add them, such as +0-+, or add 4dF to have them rolled.",
        )
    return typed.chance.dice()


def _holder(typed: Typed, words: list[Word], *, leave: int = 0) -> tuple[rolls.Holder, list[Word]]:
    first = words[0].lower() if words else typed.missing("A holder of points is")
    if first in ("pool", "gm") and characters(typed.table).longest(words, whole=True)[0] < 2:
        return "pool" if first == "pool" else "gm", words[1:]
    try:
        return typed.who(words, leave=leave)
    except Invalid as refusal:
        raise Invalid(refusal.problem, f"{refusal.hint} Points also move to and from `pool` and `gm`.") from None
