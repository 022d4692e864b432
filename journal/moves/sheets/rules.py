"""`sheet` and `stunt`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from events import limits
from events.errors import Ambiguous, Illegal, Invalid
from events.text import spelling
from events.types import sheets
from events.types.base import CharacterId, Event
from journal.moves import points
from journal.moves.chance import Chance
from journal.moves.declaration import Section
from journal.moves.hooks import Cues, OffersOf, cues
from journal.moves.requirements import character
from journal.moves.sheets.ratings import read_ratings, read_skills, written_skill
from journal.syntax import values, writing
from journal.syntax.activities import Activity
from journal.syntax.arguments import Character, Choice, Cursor, Fields, Parts, Sample, Words
from journal.syntax.command import Option
from journal.syntax.controls import Control, Values
from journal.syntax.lexer import TextLexer, Word, shown
from journal.syntax.lookups import characters
from journal.syntax.names import Names
from journal.syntax.options import NumberOption
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.notebook import Entry
from projections.table.permissions import OWN_PC
from projections.table.seats import BLANK
from projections.table.state import Table
from projections.text.phrases import Phrase, names
from projections.topics.sheets import SKILLS, STUNTS, known_skills, stunt_named, tracks_in_words, tracks_of

section = Section(Activity.FATE)
_IN_WORDS = r"\+[1-9]\b"
_BONUS = r"\(?[-+−–][0-9]+\)?"


def _whose(reading: Reading) -> tuple[CharacterId, list[Word]]:
    """Returns the character whose sheet it is, and the new words after their name."""
    words, cast = reading.take_all() or reading.missing("A character is"), characters(reading.table)
    if len(words) == 1 or len(cast.called(words)) == 1:
        return cast.one(words), []
    return reading.before_new_name(words, cast)


class Ratings(Character):
    """A character, and skills to rate or to drop."""

    usage = "WHO [SKILL N [/ SKILL N]...] [--drop]"
    options = (Option("--drop", "Take the skills that are named off the sheet."),)

    def read(self, reading: Reading) -> Fields:
        who, words = _whose(reading)
        return self._fields(reading, who, words, drop=reading.line.has("--drop"))

    def _fields(self, reading: Reading, who: CharacterId, words: list[Word], *, drop: bool) -> Fields:
        table, rules = reading.table, reading.table.rule_set
        if drop:
            rated = {name: name for name in SKILLS.of(character(table, who))}
            ratings = read_skills(words, Names(rated, f"{rules.skill_word} of {table.name(who)}", "There is none."))
            return {"who": who, "ratings": tuple(ratings), "drop": True}
        known = known_skills(table)
        ratings = read_ratings(words, known)
        new = [each.skill for each in ratings if spelling(each.skill) not in known]
        # The table may be reading the reply to a secret line.
        if new and rules.skills and not reading.secret and not table.entry(who).npc:
            reading.notices.append(f"New to this table, and not in {rules.title}: {names(new)}.")
        return {"who": who, "ratings": tuple(ratings)}

    def write(self, ask: sheets.SheetChanged, writer: Writer) -> Parts:
        known = known_skills(writer.table)
        rated = (
            f"/ {written_skill(each.skill, known)}" + ("" if ask.drop else f" {each.rating:+}") for each in ask.ratings
        )
        return [writer.entry(ask.who), *rated, "--drop" if ask.drop else ""]

    def choices(self, cursor: Cursor) -> list[Choice]:
        if not cursor.words:
            return super().choices(cursor)
        known = known_skills(cursor.table)
        return [Choice(word.lower()) for word, *_ in cursor.keywords(*known.values()) if " " not in word]

    def samples(self, table: Table) -> Iterable[Sample]:
        ratings = (sheets.Rating(skill=BLANK),)
        return (
            Sample(f"{text} SKILL N", {**fields, "ratings": ratings}, about)
            for text, fields, about in super().samples(table)
        )

    def controls(self) -> Sequence[Control]:
        return [
            *super().controls(),
            Control("ratings", "names", "Skills", hint="One to a line, with its rating: Fight +3."),
            Control("drop", "flag", self.options[0].help),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        lines = ([Word("/"), *_words_of(text)] for text in given["ratings"] or ())
        return self._fields(reading, given["who"], [word for line in lines for word in line], drop=given["drop"])

    def values(self, ask: sheets.SheetChanged) -> Values:
        lines = [f'"{each.skill}"' + ("" if ask.drop else f" {each.rating:+}") for each in ask.ratings]
        return {"who": ask.who, "ratings": lines, "drop": ask.drop}


def _words_of(text: str) -> list[Word]:
    """A line of the form. One that begins and ends its skill with quotes may have others between them."""
    if whole := re.fullmatch(r'"((?:(?!" *[,/]).)+)"( [-+−][0-9]+)?', text):
        return [Word.of(whole[1], braced=True), *map(Word, (whole[2] or "").split())]
    return list(iter(TextLexer(text).take, None))


@section.move(
    "sheet",
    sheets.SheetChanged,
    who=Ratings(),
    refresh=NumberOption("--refresh", "The fate points that a session tops them up to.", 0, limits.NUMBER).for_fate(),
    stress=NumberOption("--stress", "Physical stress boxes. An NPC is then a minor one.", 0, limits.BOXES).for_fate(),
    mental=NumberOption("--mental", "Mental stress boxes.", 0, limits.BOXES).for_fate(),
    consequences=NumberOption(
        "--consequences", "Slots: mild, moderate, severe, then more mild.", 0, limits.BOXES
    ).for_fate(),
    can_be_secret=True,
    may_begin_name=True,
    label="Change a sheet",
    seats=OWN_PC,
    example="sheet wren Athletics 3 / Notice 2",
)
def change_sheet(table: Table, ask: sheets.SheetChanged, chance: Chance) -> list[Event]:
    """Rate skills or approaches, or set refresh and stress.

    It also takes them as sheets print them: `Great (+4) Fight / +3 Athletics, Notice`. A minor NPC has one
    stress track and no consequences, unless it is given more.
    """
    owner, named = character(table, ask.who), [spelling(each.skill) for each in ask.ratings]
    has_numbers = any(number is not None for number in (ask.refresh, ask.stress, ask.mental, ask.consequences))
    if ask.drop and has_numbers:
        raise Invalid("--drop takes off skills, and nothing else.", "To change a number, give it again.")
    if not named and not has_numbers:
        raise Invalid(
            "That changes nothing on the sheet.", "Type `sheet WHO SKILL N`. To see a sheet, type `who NAME`."
        )
    had = set(map(spelling, SKILLS.of(owner)))
    for at, rating in enumerate(ask.ratings):
        if named[at] in named[:at]:
            raise Invalid(f"{rating.skill} is named twice.", "Once is enough.")
        if ask.drop and named[at] not in had:
            raise Illegal(f"{rating.skill} is not on the sheet of {owner.name}.")
        if not ask.drop and stunt_named(rating.skill, owner):
            raise Illegal(f"{owner.name} has a stunt called {rating.skill}, and a roll could not tell the two apart.")
    if len(had.union(named)) > limits.ON_A_SHEET:
        raise Invalid(f"A sheet has at most {limits.ON_A_SHEET} skills.")
    return [ask] if ask.refresh is None else [ask, *points.for_new_refresh(table, owner, ask.refresh)]


def _parted(words: list[Word]) -> tuple[list[Word], str]:
    """Parts a stunt as a sheet prints it, such as `Surgeon (+2 to heal)`, into its name and what it does."""
    has_bonus = any(re.search(_IN_WORDS, word) and not word.quoted for word in words)
    for at, word in enumerate(words[1:], 1):
        before = words[at - 1]
        # A short word with a stop, such as St., does not end a name.
        is_after_stop = not before.quoted and (before.endswith((",", ".")) if has_bonus else before[4:].endswith("."))
        if not word.quoted and (
            is_after_stop or re.match(_IN_WORDS, word.lstrip("(")) or (has_bonus and word[0] in "(-–—")
        ):
            name = [*words[: at - 1], before if before.quoted else before.saying(before.rstrip(",."))]
            effect = " ".join(each.marked or each for each in words[at:]).lstrip("-–— ")
            return name, effect[1:-1] if re.fullmatch(r"\([^()]*\)", effect) else effect
    return words, ""


class NamedStunt(Character):
    """A character, and a stunt with its bonus or one to drop."""

    usage = "WHO NAME [+N] [--drop]"
    options = (Option("--drop", "Take the stunt off the sheet."),)

    def read(self, reading: Reading) -> Fields:
        (who, words), bonus = _whose(reading), None
        if words and not words[-1].quoted and re.fullmatch(_BONUS, words[-1]):
            words, bonus = words[:-1], values.number(words[-1].strip("()"), "A bonus")
        elif words and not words[0].quoted and re.fullmatch(_BONUS, words[0]):
            words, bonus = words[1:], values.number(words[0].strip("()"), "A bonus")
        words, effect = _parted(words)
        if effect:
            reading.line = replace(reading.line, story=": ".join(filter(None, [effect, reading.line.story])))
            bonus = int(found[0]) if bonus is None and (found := re.search(_IN_WORDS, effect)) else bonus
        name = values.title(words, "A stunt's name") or reading.missing("The stunt's name is")
        had = Names(
            {each.name: each.name for each in STUNTS.of(reading.table.entry(who))},
            f"stunt of {reading.table.name(who)}",
            "There is none.",
        )
        if reading.line.has("--drop"):
            return {"who": who, "name": had.one(words), "drop": True}
        if not words[-1].quoted and bonus is None and re.fullmatch(r"[1-9]", words[-1]) and not had.whole(words):
            raise Ambiguous(
                f"{shown(words[-1])} could be a bonus, or part of the name.",
                f"Type +{words[-1]}, or put the name in quotes.",
            )
        reading.require_plain_name(words)
        # As everywhere, part of a known name will do. With a capital, it is a new one.
        if name.islower() and not words[0].quoted and had.matches(words):
            name = had.one(words)
        return {"who": who, "name": name, "bonus": bonus}

    def write(self, ask: sheets.StuntChanged, writer: Writer) -> Parts:
        bonus = None if ask.bonus is None else f"{ask.bonus:+}"
        return [writer.entry(ask.who), "/", writing.quoted(ask.name), bonus, "--drop" if ask.drop else ""]

    def choices(self, cursor: Cursor) -> list[Choice]:
        size, who = characters(cursor.table).longest(cursor.words)
        if len(who) != 1 or size != len(cursor.words):
            return super().choices(cursor)
        return cursor.names(
            Names({each.id: each.name for each in STUNTS.of(cursor.table.entry(who[0]))}, ""), longest=True
        )

    def samples(self, table: Table) -> Iterable[Sample]:
        return (
            Sample(f"{text} NAME", {**fields, "name": BLANK}, about) for text, fields, about in super().samples(table)
        )

    def controls(self) -> Sequence[Control]:
        return [
            *super().controls(),
            Control("name", "name", "Stunt", True),
            Control("bonus", "number", "Bonus", hint="What it adds when it is named in a roll."),
            Control("drop", "flag", self.options[0].help),
        ]


@section.move(
    "stunt",
    sheets.StuntChanged,
    who=NamedStunt(),
    words=Words().labelled("What it does"),
    can_be_secret=True,
    may_begin_name=True,
    label="Stunt",
    seats=OWN_PC,
    example="stunt wren River Born +2: When she is on the water.",
)
def change_stunt(table: Table, ask: sheets.StuntChanged, chance: Chance) -> list[Event]:
    """Give a character a stunt, or change or drop one. Named in a roll, it adds its bonus."""
    owner = character(table, ask.who)
    is_new = stunt_named(ask.name, owner) is None
    if ask.drop and is_new:
        raise Illegal(f"{owner.name} has no stunt called {ask.name}.")
    if is_new and len(STUNTS.of(owner)) >= limits.ON_A_SHEET:
        raise Invalid(f"A sheet has at most {limits.ON_A_SHEET} stunts.")
    if is_new and spelling(ask.name) in map(spelling, (*SKILLS.of(owner), *table.rule_set.skills)):
        raise Illegal(
            f"{ask.name} is a {table.rule_set.skill_word} too, and a roll could not tell the two apart.",
            "Choose another name.",
        )
    if len(ask.words) > limits.STUNT_WORDS:
        raise Invalid(f"A stunt's words are at most {limits.STUNT_WORDS:,} characters.", "Keep the rest with `about`.")
    return [ask]


@cues.register
def _(event: sheets.SheetChanged, table: Table, offers: OffersOf) -> Cues:
    owner = table.entry(event.who)
    changes_tracks = any(each.skill in table.rule_set.toughness for each in event.ratings)
    sets_boxes = any(number is not None for number in (event.stress, event.mental))
    if not table.rule_set.is_fate and (sets_boxes or event.refresh is not None or event.consequences is not None):
        said = "Refresh, stress and consequences count only under Fate's rules, and this table plays the light ones."
        return [[said]], ["session --rules accelerated|condensed|core"]
    return [stress_of(owner, table)] if changes_tracks or sets_boxes else [], []


@cues.register
def _(event: sheets.StuntChanged, table: Table, offers: OffersOf) -> Cues:
    stunt, found = stunt_named(event.name, table.entry(event.who)), re.search(_IN_WORDS, event.words)
    if not stunt or stunt.bonus or not found:
        return [], []
    line = f"stunt {characters(table).handle(event.who)} {writing.quoted(stunt.name)} {found[0]}"
    return [[f"It adds nothing to a roll, since {found[0]} is only in its words."]], [line]


def stress_of(character: Entry, table: Table) -> Phrase:
    return [f"Stress: {', '.join(tracks_in_words(tracks_of(character, table)))}."]
