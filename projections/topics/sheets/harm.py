"""Stress and consequences."""

from collections import Counter
from collections.abc import Sequence, Set
from typing import NamedTuple

from events.types import cast, sheets
from events.types.base import AspectId
from events.types.sheets import ABSORBS, Severity
from projections.table.folding import folds
from projections.table.notebook import Entry
from projections.table.state import Table
from projections.table.traits import Trait
from projections.table.wording import ended, sentence, subject
from projections.text.phrases import Phrase, count, emphasis, listed
from projections.topics.sheets.ratings import SKILLS, rating_in

_USUAL_SLOTS: tuple[Severity, ...] = ("mild", "moderate", "severe")
_SECOND_MILD = 5  # the rating in Physique or Will that gives one


class Stress(NamedTuple):
    """A null number of boxes is the rules' own."""

    physical: int | None = None
    mental: int | None = None
    marked: tuple[tuple[str, int], ...] = ()  # each a track's name, and a place on it


class Taken(NamedTuple):
    aspect: AspectId
    severity: Severity
    is_mental: bool


class Slots(NamedTuple):
    number: int | None = None
    taken: tuple[Taken, ...] = ()


class Track(NamedTuple):
    name: str
    values: Sequence[int]
    marked: Set[int]

    def boxes_for(self, shifts: int) -> tuple[int, ...] | None:
        """Returns the places of the boxes that would absorb that many shifts, or None if the free ones cannot."""
        free = [place for place in range(len(self.values)) if place not in self.marked]
        if shifts <= 0:
            return ()
        if set(self.values) == {1}:
            return tuple(free[:shifts]) if shifts <= len(free) else None
        return next(((place,) for place in free if self.values[place] >= shifts), None)


class _Stress(Trait[Stress]):
    def items(self, entry: Entry, table: Table) -> list[Phrase]:
        # An NPC who has no sheet and no scratch is not worth a line.
        is_plain = entry.npc and self.key not in entry.traits and not SKILLS.of(entry)
        return [] if is_plain else [[text] for text in tracks_in_words(tracks_of(entry, table))]

    def data(self, entry: Entry, table: Table) -> object:
        return [
            {
                "name": track.name,
                "boxes": [{"value": value, "marked": at in track.marked} for at, value in enumerate(track.values)],
            }
            for track in tracks_of(entry, table)
        ]


class _Consequences(Trait[Slots]):
    def items(self, entry: Entry, table: Table) -> list[Phrase]:
        return consequences_in_words(entry) if table.rule_set.is_fate else []

    def data(self, entry: Entry, table: Table) -> object:
        taken = self.of(entry).taken if table.rule_set.is_fate else ()
        return [{"severity": each.severity, "aspect": entry.aspects[each.aspect]} for each in taken]

    def page(self, entry: Entry, table: Table) -> object:
        """Returns every slot, with its aspect's id if it is taken. An extreme one shows only then."""
        if not table.rule_set.is_fate:
            return []
        physical, mental = (Counter(free_slots(entry, table, is_mental=each)) for each in (False, True))
        free = [(each, None) for each in (physical | mental).elements() if each != "extreme"]
        slots = [*((each.severity, each.aspect) for each in self.of(entry).taken), *free]
        return [
            {"severity": severity, "shifts": ABSORBS[severity], "aspect": aspect}
            for severity, aspect in sorted(slots, key=lambda slot: ABSORBS[slot[0]])
        ]


STRESS = _Stress("stress", Stress, Stress(), label="Stress", is_on_sheet=True)
CONSEQUENCES = _Consequences("consequences", Slots, Slots(), label="Consequences", is_on_sheet=True)


def is_minor(character: Entry) -> bool:
    return character.npc and STRESS.of(character).physical is not None


def tracks_of(character: Entry, table: Table) -> list[Track]:
    """Returns their stress tracks, physical first."""
    rules, stress = table.rule_set, STRESS.of(character)
    if not rules.is_fate:
        return []
    ratings = [rating_in(skill, character) for skill in rules.toughness] or [0]
    usual = [rules.boxes[0 if rating < 1 else 1 if rating < 3 else 2] for rating in ratings]
    sizes = {"physical": usual[0] if stress.physical is None else stress.physical}
    if stress.mental is not None:
        sizes["mental"] = stress.mental
    elif len(usual) > 1 and not is_minor(character):
        sizes["mental"] = usual[1]
    return [
        Track(
            name,
            [1] * size if rules.has_one_point_boxes else range(1, size + 1),
            {place for track, place in stress.marked if track == name},
        )
        for name, size in sizes.items()
    ]


def track_for(character: Entry, table: Table, *, is_mental: bool) -> Track:
    """Someone with one track takes every hit on it."""
    return tracks_of(character, table)[-1 if is_mental else 0]


def free_slots(character: Entry, table: Table, *, is_mental: bool) -> list[Severity]:
    """Returns the consequences that they could still take from such a hit, the mildest first."""
    harm, rules = CONSEQUENCES.of(character), table.rule_set
    number = harm.number if harm.number is not None else 0 if is_minor(character) else len(_USUAL_SLOTS)
    slots = Counter(_USUAL_SLOTS[:number])
    slots["mild"] += max(0, number - len(_USUAL_SLOTS))
    is_usual = harm.number is None and not is_minor(character)
    slots["extreme"] = int(rules.has_extreme and (is_usual or not character.npc))
    # A second mild slot is only for hits of its own kind, and those fill it first.
    second = {
        bool(at): int(is_usual and rating_in(skill, character) >= _SECOND_MILD)
        for at, skill in enumerate(rules.toughness)
    }
    for taken in harm.taken:
        if taken.severity == "mild" and second.get(taken.is_mental):
            second[taken.is_mental] = 0
        else:
            slots[taken.severity] -= 1
    slots["mild"] = max(0, slots["mild"]) + second.get(is_mental, 0)
    return [severity for severity in ABSORBS for _ in range(slots[severity])]


def tracks_in_words(tracks: Sequence[Track]) -> list[str]:
    texts = []
    for track in tracks:
        boxes = "".join("[x]" if at in track.marked else f"[{value}]" for at, value in enumerate(track.values))
        texts.append((f"{track.name} " if len(tracks) > 1 else "") + (boxes or "none"))
    return texts


def consequences_in_words(character: Entry) -> list[Phrase]:
    return [
        [emphasis(character.aspects[each.aspect]), f" ({each.severity})"] for each in CONSEQUENCES.of(character).taken
    ]


def rested(character: Entry) -> Entry:
    return STRESS.given(character, STRESS.of(character)._replace(marked=()))


@folds
def _(event: sheets.SheetChanged, table: Table) -> None:
    character = table.characters[event.who]
    if event.stress is not None:
        character = STRESS.given(character, STRESS.of(character)._replace(physical=event.stress))
    if event.mental is not None:
        character = STRESS.given(character, STRESS.of(character)._replace(mental=event.mental))
    if event.consequences is not None:
        character = CONSEQUENCES.given(character, CONSEQUENCES.of(character)._replace(number=event.consequences))
    table.put(character)


@folds
def _(event: sheets.HitTaken, table: Table) -> None:
    character = table.characters[event.who]
    stress, harm, track = (
        STRESS.of(character),
        CONSEQUENCES.of(character),
        track_for(character, table, is_mental=event.mental),
    )
    marked = (*stress.marked, *((track.name, place) for place in event.boxes))
    taken = (*harm.taken, *(Taken(each.id, each.severity, event.mental) for each in event.consequences))
    table.put(CONSEQUENCES.given(STRESS.given(character, stress._replace(marked=marked)), harm._replace(taken=taken)))


@sentence.register
def _(event: sheets.HitTaken, table: Table) -> Phrase:
    hit = f"hit of {count(event.shifts, 'shift')}" if event.shifts else "hit"
    return ended([*subject(table.entry(event.who), f"takes a {hit}", f"A {hit} on"), ": ", *absorbed(event)])


def absorbed(event: sheets.HitTaken) -> Phrase:
    """Returns how the hit was taken."""
    parts: list[Phrase] = [[f"{event.stress} {'mental ' if event.mental else ''}stress"]] if event.boxes else []
    parts += ([emphasis(each.name), f" ({each.severity})"] for each in event.consequences)
    return listed([*parts, *([["taken out"]] if event.out else [])]) or ["no harm"]


@folds
def _(event: cast.AspectDropped, table: Table) -> None:
    """To drop a consequence is to heal it."""
    if isinstance(event.who, int) and (harm := CONSEQUENCES.of(table.entry(event.who))).taken:
        left = tuple(each for each in harm.taken if each.aspect != event.aspect)
        table.put(CONSEQUENCES.given(table.entry(event.who), harm._replace(taken=left)))
