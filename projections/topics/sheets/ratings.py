"""Skills, stunts and refresh."""

from typing import NamedTuple

from events.text import spelling
from events.types import sheets
from events.types.base import MoveId
from projections.table.folding import folds
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.table.traits import Trait
from projections.table.wording import ended, named, sentence
from projections.text.phrases import Phrase, Span, joined, listed, quiet, signed

Skills = dict[str, int]


class Stunt(NamedTuple):
    id: MoveId  # that first gave it
    name: str
    bonus: int
    words: str


def _skills_in_words(skills: Skills) -> list[Phrase]:
    return [[Span("name", name), f" {signed(rating)}"] for name, rating in skills.items()]


def _stunts_in_words(stunts: tuple[Stunt, ...]) -> list[Phrase]:
    return [
        [*with_bonus(each.name, each.bonus), *([quiet(f" ({each.words})")] if each.words else [])] for each in stunts
    ]


def with_bonus(name: str, bonus: int | None) -> Phrase:
    return [Span("name", name), *([f" {signed(bonus)}"] if bonus else [])]


class _Refresh(Trait[int | None]):
    def items(self, entry: Entry, table: Table) -> list[Phrase]:
        return [] if self.of(entry) is None else [[str(self.of(entry))]]

    def data(self, entry: Entry, table: Table) -> object:
        return self.of(entry) if entry.npc else refresh_of(entry, table.allowance)


# The highest comes first.
SKILLS: Trait[Skills] = Trait("skills", Skills, {}, label="Skills", shown=_skills_in_words, is_on_sheet=True)
STUNTS: Trait[tuple[Stunt, ...]] = Trait(
    "stunts",
    tuple[Stunt, ...],
    (),
    label="Stunts",
    shown=_stunts_in_words,
    data=lambda stunts: [{"name": each.name, "bonus": each.bonus, "words": each.words} for each in stunts],
    is_on_sheet=True,
)
REFRESH = _Refresh("refresh", int | None, None, label="Refresh", is_on_sheet=True)


def refresh_of(pc: Entry, allowance: int) -> int:
    own = REFRESH.of(pc)
    return allowance if own is None else own


def rating_in(skill: str, character: Entry) -> int:
    wanted = spelling(skill)
    return next((rating for name, rating in SKILLS.of(character).items() if spelling(name) == wanted), 0)


def stunt_named(name: str, character: Entry) -> Stunt | None:
    return next((each for each in STUNTS.of(character) if spelling(each.name) == spelling(name)), None)


def known_skills(table: Table) -> dict[str, str]:
    """Returns the rules' own skills and those on the sheet of anyone present, by their spellings."""
    rated = {name for character in table.characters.values() if character.traits for name in SKILLS.of(character)}
    return {spelling(name): name for name in (*sorted(rated), *table.rule_set.skills)}


@folds
def _(event: sheets.SheetChanged, table: Table) -> None:
    character, named_now = table.characters[event.who], {spelling(each.skill) for each in event.ratings}
    skills = {name: rating for name, rating in SKILLS.of(character).items() if spelling(name) not in named_now}
    if not event.drop:
        skills |= {each.skill: each.rating for each in event.ratings}
    character = SKILLS.given(character, dict(sorted(skills.items(), key=lambda skill: -skill[1])))
    table.put(character if event.refresh is None else REFRESH.given(character, event.refresh))


@sentence.register
def _(event: sheets.SheetChanged, table: Table) -> Phrase:
    return ended(["On the sheet of ", named(table.entry(event.who)), ": ", *changes(event)])


def changes(event: sheets.SheetChanged) -> Phrase:
    if event.drop:
        return ["no more ", *listed([[Span("name", each.skill)] for each in event.ratings])]
    numbers = {
        "refresh {}": event.refresh,
        "stress boxes {}": event.stress,
        "mental stress boxes {}": event.mental,
        "consequence slots {}": event.consequences,
    }
    others = [[text.format(number)] for text, number in numbers.items() if number is not None]
    return joined(", ", [*_skills_in_words({each.skill: each.rating for each in event.ratings}), *others])


@folds
def _(event: sheets.StuntChanged, table: Table) -> None:
    character = table.characters[event.who]
    stunts, was = STUNTS.of(character), stunt_named(event.name, character)
    if event.drop:
        stunts = tuple(each for each in stunts if each is not was)
    elif was:
        now = Stunt(was.id, event.name, was.bonus if event.bonus is None else event.bonus, event.words or was.words)
        stunts = tuple(now if each is was else each for each in stunts)
    else:
        stunts = (*stunts, Stunt(event.stunt, event.name, event.bonus or 0, event.words))
    table.put(STUNTS.given(character, stunts))


@sentence.register
def _(event: sheets.StuntChanged, table: Table) -> Phrase:
    lead = "No longer a stunt of " if event.drop else "A stunt for "
    return ended([lead, named(table.entry(event.who)), ": ", *with_bonus(event.name, event.bonus)])
