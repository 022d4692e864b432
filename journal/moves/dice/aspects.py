"""`[WHO] ASPECT`, as an invoke and a compel take it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from events.errors import Ambiguous, Invalid
from events.types import rolls
from events.types.base import UNDECIDED, AspectId, CharacterId, RollId
from journal.moves.dice.rollers import dice_control, dice_or_kept
from journal.moves.dice.sides import scan
from journal.syntax import dice
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample
from journal.syntax.command import Option
from journal.syntax.controls import ROLL, Control, Values, character_control
from journal.syntax.lexer import Word
from journal.syntax.lookups import aspects_in_play, aspects_of, characters, means_game
from journal.syntax.names import Names
from journal.syntax.reading import Reading
from journal.syntax.sampling import sampled, some_aspects
from journal.syntax.writing import Writer
from projections.table.state import Table
from projections.text.phrases import names
from projections.topics.cast import free_invokes
from projections.topics.dice import INVOKE_BONUS, rolls_of

_MOST_FREE = 6  # aspects whose free invokes are offered


class AspectInPlay(Argument):
    """A character in a roll and any aspect in play. A subclass reads it, with `_who_and_aspect`."""

    def controls(self) -> Sequence[Control]:
        return [character_control("who", "Who", offered=True), Control("aspect", "aspect", "Aspect", True), ROLL]

    def write(self, ask: Any, writer: Writer) -> Parts:
        return [writer.entry(ask.who), writer.aspect(ask.aspect, ask.who)]

    def choices(self, cursor: Cursor) -> list[Choice]:
        table, cast = cursor.table, characters(cursor.table)
        if not cursor.words:
            offers = cursor.offers()
            return cursor.names(cast, {each.who or 0 for each in [each for each in offers if each.roll] or offers})
        size, who = cast.longest(cursor.words)
        if len(who) != 1 or size != len(cursor.words):
            return []
        own, in_play = aspects_of(table, who[0]), aspects_in_play(table, who[0])
        found = cursor.names(own, longest=True)
        others = cursor.names(in_play, in_play.names.keys() - own.names.keys(), longest=True)
        return found if found and cursor.start else found + others

    def in_rolls(self, table: Table, reached: Mapping[CharacterId, RollId]) -> Iterable[Sample]:
        """Yields a sample for each character, given the roll that they would reach."""
        cast = characters(table)
        for aspect in some_aspects(table):
            for who, roll in reached.items():
                yield Sample(f"{cast.handle(who)} ASPECT", {"who": who, "aspect": aspect}, {"who": who, "roll": roll})


class Invocation(AspectInPlay):
    """A roller and an aspect, and the dice of a reroll."""

    usage = "[WHO] ASPECT [DICE] [--reroll] [--free]"
    options = (
        Option("--reroll", "Reroll instead. Typed dice imply it."),
        Option("--free", "Spend a free invoke, and no fate point."),
    )

    def read(self, reading: Reading) -> Fields:
        who, aspect, thrown = _who_and_aspect(reading, reading.take_all())
        rerolled = reading.line.has("--reroll") or thrown.dice is not None
        if thrown.bonus is not None and (rerolled or thrown.bonus != INVOKE_BONUS):
            raise Invalid("An invoke adds 2 or rerolls, and takes no other bonus.", "Leave the bonus out.")
        earlier = reading.was(rolls.AspectInvoked)
        new_dice = dice_or_kept(thrown, earlier.dice if earlier else None) if rerolled else None
        return {"who": who, "aspect": aspect, "dice": new_dice, "free": reading.line.has("--free")}

    def write(self, ask: rolls.AspectInvoked, writer: Writer) -> Parts:
        reroll = f"--reroll {writer.dice(ask.dice)}" if ask.dice else None
        return [*super().write(ask, writer), reroll, "--free" if ask.free else ""]

    def samples(self, table: Table) -> Iterable[Sample]:
        reached = {who: roll.id for who in sampled(table) if (roll := rolls_of(table).invoking_in(who))}
        for text, fields, about in self.in_rolls(table, reached):
            yield Sample(f"{text} [{'DICE' if table.dice == 'typed' else '--reroll'}]", fields, about)
            if not table.rule_set.is_fate:
                yield Sample(f"{text} --free", {**fields, "free": True}, {**about, "free": True})
        for roll in rolls_of(table).open[-1:] if table.rule_set.is_fate else ():
            others = {who: roll.id for who in sampled(table) if who not in reached}
            for text, fields, about in self.in_rolls(table, others):
                yield Sample(f"{text} --for ROLLER", {**fields, "helps": roll.sides[0].who}, {"who": about["who"]})
        for aspect in list(free_invokes(table))[-_MOST_FREE:]:
            for who, id in reached.items():
                line = f"{characters(table).handle(who)} {_handle(table, who, aspect)} --free"
                yield Sample(
                    line,
                    {"who": who, "aspect": aspect, "free": True},
                    {"who": who, "roll": id, "free": True, "on": aspect},
                )

    def controls(self) -> Sequence[Control]:
        return [
            *super().controls(),
            Control("reroll", "flag", "Reroll, instead of adding 2"),
            dice_control("dice")._replace(when=("reroll", [True])),
            Control("free", "flag", "Free: no fate point is paid"),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        earlier, thrown = reading.was(rolls.AspectInvoked), given.pop("dice") or dice.Thrown()
        new_dice = dice_or_kept(thrown, earlier.dice if earlier else None) if given.pop("reroll") else None
        return super().filled(given, reading) | {"dice": new_dice}

    def values(self, ask: rolls.AspectInvoked) -> Values:
        reroll = {"reroll": bool(ask.dice), "dice": ask.dice and dice.as_typed(ask.dice)}
        return {"who": ask.who, "aspect": ask.aspect, "roll": ask.roll, "free": ask.free, **reroll}


class Compelled(AspectInPlay):
    """A PC and an aspect, in their roll or apart from any."""

    usage = "[WHO] ASPECT [--story]"
    options = (Option("--story", "Compel the story, apart from any roll."),)

    def read(self, reading: Reading) -> Fields:
        who, aspect, thrown = _who_and_aspect(reading, reading.take_all())
        if thrown != dice.Thrown():
            raise Invalid("A compel takes no dice or bonus.", f"Type `{reading.form}`.")
        return {"who": who, "aspect": aspect, "roll": None if reading.line.has("--story") else UNDECIDED}

    def write(self, ask: rolls.AspectCompelled, writer: Writer) -> Parts:
        return [
            *super().write(ask, writer),
            "--story" if ask.roll is None and not writer.table.rule_set.is_fate else "",
        ]

    def samples(self, table: Table) -> Iterable[Sample]:
        if table.rule_set.is_fate:
            text, compelled = "WHO ASPECT", sampled(table)
        else:
            text, compelled = "WHO ASPECT --story", [pc.id for pc in table.pcs]
            yield from self.in_rolls(table, rolls_of(table).untold)
        for aspect in some_aspects(table)[:1]:
            for who in compelled:
                yield Sample(text, {"who": who, "aspect": aspect, "roll": None}, {"who": who})

    def controls(self) -> Sequence[Control]:
        return [*super().controls(), Control("story", "flag", self.options[0].help)]

    def filled(self, given: Values, reading: Reading) -> Fields:
        roll = None if given["story"] else given["roll"] or UNDECIDED
        return {"who": given["who"], "aspect": given["aspect"], "roll": roll}

    def values(self, ask: rolls.AspectCompelled) -> Values:
        return {"who": ask.who, "aspect": ask.aspect, "roll": ask.roll, "story": ask.roll is None}


def _handle(table: Table, who: CharacterId, aspect: AspectId) -> str:
    """Returns words that name the aspect in that character's invoke, without listing a large cast's."""
    owner = table.owner_of(aspect)
    word = aspects_of(table, owner).handle(aspect, longest=True) or ""
    if owner == who:
        return word
    return f"{characters(table).handle(owner) if isinstance(owner, int) else owner or 'scene'} {word}"


def _who_and_aspect(reading: Reading, words: list[Word]) -> tuple[CharacterId, AspectId, dice.Thrown]:
    try:
        who, rest = reading.who(words, leave=1)
        return who, *_one_aspect(reading, *_scopes(reading, who, rest))
    except (Invalid, Ambiguous):
        if found := _rollers_aspect(reading, words):
            return found
        raise


def _rollers_aspect(reading: Reading, typed: list[Word]) -> tuple[CharacterId, AspectId, dice.Thrown] | None:
    """Reads words with no WHO as an aspect of exactly one character in an open roll."""
    table, cast = reading.table, characters(reading.table)
    rolling = [side.who for roll in rolls_of(table).open for side in roll.sides]
    words = [word for word in typed if word.isalpha() or not dice.looks_like(word)]
    # A roller's name alone is an invoke with its aspect missing, whatever aspects mention them.
    if set(cast.found(words)) & set(rolling):
        return None
    readings, refusal = [], None
    for who in rolling:
        own = aspects_of(table, who)
        try:
            readings.append((who, *_one_aspect(reading, typed, [own])))
        except Invalid as error:
            # It began as this reading does, so this is what went wrong with it.
            refusal = error if own.matches(words[:1]) and not cast.found(words[:1]) else refusal
    if len(readings) > 1:
        owners = names((table.name(who) for who, *_ in readings), "and")
        raise Ambiguous(f"{owners} each have such an aspect.", "Put WHO before it.")
    if refusal and not readings:
        raise refusal
    return readings[0] if readings else None


def _scopes(reading: Reading, who: CharacterId, words: list[Word]) -> tuple[list[Word], list[Names[AspectId]]]:
    """Returns the aspect's words and where to look for it. Its owner may come first, as in `invoke mara scene rain`."""
    table, own = reading.table, aspects_of(reading.table, who)
    # The character's own win a tie, so if one takes all the words, a large cast's need not be listed.
    if words and own.longest(words)[0] == len(words):
        return words, [own]
    scopes = [own, aspects_in_play(table, who)]
    size, owners = scopes[-1].longest(words)[0], characters(table).found(words[:1])
    # An owner's name may also be a word of some aspect, which the next word then does not go on with.
    begins_with_owner = not size or (size == 1 and any(aspects_of(table, id).matches(words[1:2]) for id in owners))
    # With its capital, a name such as Bo is no throw of the dice.
    if len(words) > 1 and begins_with_owner and (not dice.looks_like(words[0]) or (owners and words[0].istitle())):
        if words[0].means("scene") or means_game(table, words[0]):
            return words[1:], [aspects_of(table, None if words[0].means("scene") else "game")]
        if owners:
            owner, words = reading.who(words, leave=1)
            return words, [aspects_of(table, owner)]
    return words, scopes


def _one_aspect(reading: Reading, words: list[Word], scopes: list[Names[AspectId]]) -> tuple[AspectId, dice.Thrown]:
    aspects, thrown = scan(words, *scopes)
    if len(aspects) > 1:
        raise Invalid("That names more than one aspect.", "Name one; story words go after a colon.")
    return aspects[0] if aspects else reading.missing("The aspect is"), thrown
