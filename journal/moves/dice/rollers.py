"""Who rolls against what, as the argument of `roll`."""

from collections.abc import Iterable, Sequence

from events.errors import Invalid
from events.types import rolls
from events.types.base import UNDECIDED, CharacterId
from events.types.dice import Dice, Throw, Unthrown
from journal.moves.cast import NEW_NPC, NEWCOMER
from journal.moves.dice.helps import Helps, Named, written_helps
from journal.moves.dice.sides import Side, difficulty_in, read_sides, scan
from journal.moves.requirements import every_pc
from journal.syntax import dice, writing
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample
from journal.syntax.controls import Control, Values, character_control
from journal.syntax.lexer import Word
from journal.syntax.lookups import EVERYONE, characters, means, require_no_rival, several
from journal.syntax.reading import Reading
from journal.syntax.sampling import sampled
from journal.syntax.values import VERSUS
from journal.syntax.writing import Writer
from projections.table.state import Table

ANY_DICE = Dice(faces=None, total=0, typed=True)  # for a sample


class Sides(Argument):
    """All of a roll before its words."""

    usage = "WHO [SKILL] [STUNT|ASPECT]... [DICE] [+N] vs N|WHO ..."

    def read(self, reading: Reading) -> Fields:
        table, words = reading.table, reading.take_all()
        if words and means(table, words[0], *EVERYONE):
            return _everyone(reading, *_for_all(reading, words[1:]))
        if len(words) > 1 and words[0].means(*EVERYONE) and words[1].means(*VERSUS):
            require_no_rival(table, words[0], "every PC")
        try:
            return self._fields(reading, *read_sides(reading, words))
        except Invalid:
            rollers, rest = several(table, words)
            if len(rollers) < 2:
                raise
        return _group(reading, rollers, *_for_all(reading, rest), everyone=False)

    def controls(self) -> Sequence[Control]:
        alone, opposed = ("who", ["everyone"]), ("opponent", [None])
        return [
            character_control("who", "Who rolls", offered=True, choices=[("everyone", "Each PC")], for_gm=["everyone"]),
            Control("skill", "name", "Skill", is_fate=True),
            Control("stunts", "names", "Stunts", hint="One to a line.", unless=alone, is_fate=True),
            Control("aspects", "aspects", "Aspects that help", of="who", unless=alone),
            dice_control("dice")._replace(unless=alone),
            Control("bonus", "number", "Bonus", unless=alone),
            character_control("opponent", "Opponent", required=False, choices=[NEW_NPC], for_gm=["new"], unless=alone),
            Control("difficulty", "number", "Difficulty", True, "1 is easy, and 5 is hard.", when=opposed),
            NEWCOMER._replace(when=("opponent", ["new"])),
            Control("opponent_skill", "name", "The opponent's skill", unless=opposed, is_fate=True),
            Control("opponent_stunts", "names", "The opponent's stunts", unless=opposed, is_fate=True),
            Control("opponent_aspects", "aspects", "The opponent's aspects", of="opponent", unless=opposed),
            dice_control("opponent_dice")._replace(label="The opponent's dice", unless=opposed),
            Control("opponent_bonus", "number", "The opponent's bonus", unless=opposed),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        def side(who: CharacterId, whose: str) -> Side:
            thrown = dice.combined(given[f"{whose}dice"] or dice.Thrown(), dice.Thrown(bonus=given[f"{whose}bonus"]))
            named = _named(reading.table, who, [given[f"{whose}skill"], *(given[f"{whose}stunts"] or ())])
            named = named._replace(aspects=given[f"{whose}aspects"] or ())
            return Side(who, named, thrown, given["newcomer"] if whose else None)

        if given["who"] == "everyone":
            # A form has no way to name several rollers, so a correction keeps them.
            earlier, skill = reading.was(rolls.GroupRolled), _named(reading.table, None, [given["skill"]]).skill
            if earlier and not earlier.everyone:
                return _group(reading, [side.who for side in earlier.sides], skill, given["difficulty"], everyone=False)
            return _everyone(reading, skill, given["difficulty"])
        opponent = [side(UNDECIDED if who == "new" else who, "opponent_")] if (who := given["opponent"]) else []
        return self._fields(reading, [side(given["who"], ""), *opponent], given["difficulty"])

    def values(self, ask: rolls.RollMade | rolls.GroupRolled) -> Values:
        if isinstance(ask, rolls.GroupRolled):
            return {"who": "everyone", "skill": ask.sides[0].skill, "difficulty": ask.difficulty}
        form: Values = {"who": ask.sides[0].who, "difficulty": ask.difficulty, "newcomer": ask.newcomer}
        for whose, side in zip(("", "opponent_"), ask.sides, strict=False):
            parts = {"aspects": list(side.aspects), "dice": dice.as_typed(side.dice), "bonus": side.bonus or None}
            parts |= {"skill": side.skill, "stunts": [stunt.name for stunt in side.stunts] or None}
            form |= {f"{whose}{name}": value for name, value in parts.items()}
        return form | ({"opponent": "new" if ask.newcomer else ask.sides[1].who} if len(ask.sides) > 1 else {})

    def _fields(self, reading: Reading, sides: list[Side], difficulty: int | None) -> Fields:
        earlier = reading.was(rolls.RollMade)
        # Kept dice follow their character; a character who is new to the roll takes over the dice left free.
        kept = {side.who: side.dice for side in earlier.sides} if earlier else {}
        free = [thrown for who, thrown in kept.items() if who not in {side.who for side in sides}]
        rollers = tuple(
            side.roller(dice_or_kept(side.thrown, kept.get(side.who) or (free.pop(0) if free else None)))
            for side in sides
        )
        return {"sides": rollers, "difficulty": difficulty, "newcomer": sides[-1].newcomer}

    def write(self, ask: rolls.RollMade | rolls.GroupRolled, writer: Writer) -> Parts:
        if isinstance(ask, rolls.GroupRolled):
            rollers = writer.keyword("everyone") if ask.everyone else writer.several(side.who for side in ask.sides)
            return [rollers, (skill := ask.sides[0].skill) and writing.quoted(skill), "vs", str(ask.difficulty)]

        def side(name: str, roller: rolls.Roller) -> Parts:
            return [
                name,
                *written_helps(roller, writer),
                writer.dice(roller.dice),
                f"{roller.bonus:+}" if roller.bonus else None,
            ]

        first, last = ask.sides[0], ask.sides[-1]
        opponent = writer.newcomer(ask.newcomer) if ask.newcomer else writer.entry(last.who)
        against = side(opponent, last) if ask.difficulty is None else [str(ask.difficulty)]
        return [*side(writer.entry(first.who), first), "vs", *against]

    def choices(self, cursor: Cursor) -> list[Choice]:
        against = next((at + 1 for at, word in enumerate(cursor.words) if word.means(*VERSUS)), 0)
        side, cast = cursor.words[against:], characters(cursor.table)
        if not side:
            is_offered = not against and cursor.start and any(offer.who is None for offer in cursor.offers())
            return cursor.names(cast) or cursor.keywords(*(["everyone"] if is_offered else []))
        size, who = cast.longest(side)
        is_for_all = not against and means(cursor.table, side[0], *EVERYONE)
        if len(who) != 1 and not is_for_all:
            return []
        helps, rest = (
            (Helps(cursor.table, None), side[1:]) if is_for_all else (Helps(cursor.table, who[0]), side[size:])
        )
        left = helps.left_after(
            {hit for word in rest if not dice.looks_like(word) for hit in helps.matches([word])[:1]}
        )
        # Their own come first, and the other skills once a letter is typed.
        own = cursor.names(helps, left & helps.own.names.keys(), longest=True)
        others = cursor.names(helps, left, longest=True) if cursor.start or is_for_all or not helps.own.names else []
        return (own or others) + cursor.keywords(*(["vs"] if not against else []))

    def samples(self, table: Table) -> Iterable[Sample]:
        cast = characters(table)
        for who in sampled(table):
            fields = {"sides": (rolls.Roller(who=who, dice=ANY_DICE),), "difficulty": 0}
            yield Sample(
                f"{cast.handle(who)} [{'SKILL' if table.rule_set.is_fate else 'ASPECT'}] vs N|WHO", fields, {"who": who}
            )
        if sides := tuple(rolls.Roller(who=pc.id, dice=Unthrown()) for pc in table.pcs):
            yield Sample("everyone vs N", {"type": rolls.GroupRolled, "sides": sides, "difficulty": 0})


def _named(table: Table, who: CharacterId | None, texts: Sequence[str | None]) -> Named:
    """Returns the skill and the stunts that a form gives by name."""
    if not any(texts):
        return Named()
    helps = Helps(table, who)
    words = (Word.of(text, braced=text in helps.names.values()) for text in texts if text)
    return helps.sorted_out([helps.one([word]) for word in words])


def _for_all(reading: Reading, words: list[Word]) -> tuple[str | None, int]:
    """Returns the skill and the difficulty of a roll for several, given the words after their names."""
    at = next((at for at, word in enumerate(words[:-1]) if word.means(*VERSUS)), None)
    skills, difficulty = Helps(reading.table, None), None if at is None else difficulty_in(reading, words[at + 1 :])
    if difficulty is None or (at and (not skills.names or any(map(dice.looks_like, words[:at])))):
        raise Invalid(
            "Several roll against a difficulty, with no aspects or dice.",
            "Type `roll everyone [SKILL] vs N`, `roll WHO WHO [SKILL] vs N`, or a roll for each.",
        )
    return skills.sorted_out(scan(words[:at], skills)[0]).skill, difficulty


def _everyone(reading: Reading, skill: str | None, difficulty: int) -> Fields:
    return _group(reading, [pc.id for pc in every_pc(reading.table)], skill, difficulty, everyone=True)


def _group(
    reading: Reading, rollers: Sequence[CharacterId], skill: str | None, difficulty: int, *, everyone: bool
) -> Fields:
    sides = tuple(rolls.Roller(who=who, dice=Unthrown(), skill=skill) for who in rollers)
    if earlier := reading.was(rolls.GroupRolled):
        sides = group_sides(sides, earlier, everyone=everyone)
    return {"type": rolls.GroupRolled, "sides": sides, "everyone": everyone, "difficulty": difficulty}


def group_sides(
    sides: Sequence[rolls.Roller], earlier: rolls.GroupRolled, *, everyone: bool
) -> tuple[rolls.Roller, ...]:
    """Returns the sides of a retyped roll for several. Each keeps their dice, and `everyone` keeps its PCs."""
    dice_of = {side.who: side.dice for side in (*sides, *earlier.sides)}
    rollers = earlier.sides if everyone and earlier.everyone else sides
    return tuple(rolls.Roller(who=side.who, dice=dice_of[side.who], skill=sides[0].skill) for side in rollers)


def dice_or_kept(thrown: dice.Thrown, kept: Throw | None) -> Throw:
    """Returns the dice that were typed, else those of the move being retyped, else dice for the rules to throw."""
    if isinstance(thrown.dice, Throw):
        # A form sends back the dice that it was given, and that does not make them typed ones.
        return kept if kept and dice.as_typed(kept) == dice.as_typed(thrown.dice) else thrown.dice
    return kept if thrown.dice is None and kept else Unthrown(asked=thrown.dice is not None)


def dice_control(name: str) -> Control:
    return Control(name, "dice", "Dice", hint="Four faces such as +0-+, or 4dF to have them rolled.")
