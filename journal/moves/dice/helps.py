"""What a side may name in a roll: a skill, stunts and, under the light rules, its own aspects."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from events.errors import Illegal, Invalid
from events.text import spelling
from events.types import rolls
from events.types.base import AspectId, CharacterId
from journal.moves.requirements import aspect_in
from journal.syntax import writing
from journal.syntax.lexer import is_braced
from journal.syntax.names import Names, could_mean
from journal.syntax.writing import Writer
from projections.table.state import Table
from projections.text.phrases import names
from projections.topics.sheets import SKILLS, STUNTS, known_skills, rating_in

_SKILL, _STUNT = "skill ", "stunt "  # these begin their keys, and an aspect's is its id


class Named(NamedTuple):
    skill: str | None = None
    stunts: tuple[rolls.StuntUsed, ...] = ()
    aspects: tuple[AspectId, ...] = ()


class Helps(Names[str]):
    """Without a character, as in a roll for several, there are only the skills."""

    def __init__(self, table: Table, who: CharacterId | None) -> None:
        self._rules, character = table.rule_set, table.characters.get(who or 0)
        rated = {spelling(name) for name in SKILLS.of(character)} if character else set()
        skills = {f"{_SKILL}{key}": name for key, name in known_skills(table).items()}
        stunts = {f"{_STUNT}{each.id}": each.name for each in STUNTS.of(character)} if character else {}
        self._aspects = character.aspects if character and not self._rules.is_fate else {}
        offered = {"aspect": not self._rules.is_fate, self._rules.skill_word: bool(skills), "stunt": bool(stunts)}
        kinds = [kind for kind, is_offered in offered.items() if is_offered]
        what = f"{names(kinds, 'or')} of {character.name}" if character else self._rules.skill_word
        if_none = "There are none yet; add one with `aspect`." if character else "Rate one with `sheet`."
        super().__init__(self._aspects | skills | stunts, what, if_none)
        own = {key: name for key, name in skills.items() if key.removeprefix(_SKILL) in rated}
        self.own = Names(self._aspects | own | stunts, what)

    def matches(self, words: Sequence[str]) -> list[str]:
        """An aspect wins over a skill that is not on the roller's sheet. In braces, a name is never an aspect's too."""
        hits = super().matches(words)
        if any(map(is_braced, words)):
            return [key for key in hits if key not in self._aspects] or hits
        own = self.own.matches(words) if self._aspects else []
        return own if any(key in self._aspects for key in own) else hits

    def sorted_out(self, keys: Sequence[str]) -> Named:
        skills = [self.names[key] for key in keys if key.startswith(_SKILL)]
        if len(skills) > 1:
            raise Invalid(
                f"A side rolls one {self._rules.skill_word}, and that names {names(skills)}.", "Leave one out."
            )
        stunts = (key for key in keys if key.startswith(_STUNT))
        return Named(
            skills[0] if skills else None,
            tuple(rolls.StuntUsed(stunt=int(key.removeprefix(_STUNT)), name=self.names[key]) for key in stunts),
            tuple(key for key in keys if key in self._aspects),
        )

    def left_after(self, keys: Collection[str]) -> set[str]:
        """Returns what could still be named after those."""
        has_skill = any(key.startswith(_SKILL) for key in keys)
        return {key for key in self.names if key not in keys and not (has_skill and key.startswith(_SKILL))}


def written_helps(roller: rolls.Roller, writer: Writer) -> list[str]:
    character = writer.table.characters.get(roller.who)
    on_sheet = [*SKILLS.of(character), *(stunt.name for stunt in STUNTS.of(character))] if character else []
    aspects = character.aspects.values() if character else ()
    named = [*filter(None, [roller.skill]), *(stunt.name for stunt in roller.stunts)]
    return [
        *(
            writing.braced(name) if any(could_mean(name, each) for each in aspects) else writing.quoted(name)
            for name in named
        ),
        *(writer.aspect(id, roller.who, on_sheet) for id in roller.aspects),
    ]


def rated(table: Table, roller: rolls.Roller) -> rolls.Roller:
    """Returns the side with the ratings that its sheet has now. It refuses whatever they could not name."""
    character = table.characters.get(roller.who)  # a newcomer has none
    if roller.aspects and table.rule_set.is_fate:
        raise only_when_invoked("An aspect")
    for aspect in roller.aspects:
        aspect_in(character.aspects if character else {}, aspect)
    update: dict[str, object] = {"aspects": tuple(dict.fromkeys(roller.aspects))}
    if roller.skill:
        if (skill := known_skills(table).get(spelling(roller.skill))) is None:
            raise Illegal(f"{roller.skill} is on nobody's sheet.")
        update |= {"skill": skill, "rating": rating_in(skill, character) if character else 0}
    had, stunts = STUNTS.of(character) if character else (), {}
    for used in roller.stunts:
        # A correction may have respelt it, or struck the move that first gave it.
        same = (each for each in had if each.id == used.stunt or spelling(each.name) == spelling(used.name))
        if (stunt := next(same, None)) is None:
            raise Illegal(f"The stunt {used.name} is not on the roller's sheet.")
        stunts[stunt.id] = rolls.StuntUsed(stunt=stunt.id, name=stunt.name, bonus=stunt.bonus)
    return roller.model_copy(update=update | {"stunts": tuple(stunts.values())})


def only_when_invoked(aspect: str) -> Illegal:
    return Illegal(
        f"{aspect} helps only when it is invoked, so it cannot be named in a roll.",
        "Roll without it, then `invoke` it. Story words go after a colon.",
    )
