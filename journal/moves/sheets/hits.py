"""A hit: how it is typed, how large it is, and the ways to absorb it."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from events.errors import Ambiguous, Hint, Illegal
from events.types import sheets
from events.types.base import UNDECIDED, CharacterId, roll_parts
from events.types.sheets import ABSORBS, Severity
from journal.moves.requirements import character, require_distinct
from journal.syntax import values, writing
from journal.syntax.arguments import Character, Fields, Parts, Sample
from journal.syntax.command import Option
from journal.syntax.controls import Control, Values
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import characters
from journal.syntax.reading import Reading
from journal.syntax.sampling import sampled
from journal.syntax.writing import Writer
from projections.table.notebook import Entry
from projections.table.seats import BLANK
from projections.table.state import Table
from projections.text.phrases import count, names
from projections.topics.dice import Roll, rolls_of
from projections.topics.sheets import CONSEQUENCES, free_slots, track_for, tracks_in_words, tracks_of

_ANY_OTHER = "For any other hit, give its shifts: `hit WHO N`."
_UNITS = ("shift", "shifts", "stress")
_MOST_IN_A_WAY = 4  # consequences
_LARGEST = 1_000


class Hit(Character):
    """Who is hit, by how many shifts, and the consequences that they take."""

    usage = "WHO [N|+N] [--mild ASPECT] [--moderate ASPECT] [--severe ASPECT]"
    options = tuple(
        Option(f"--{severity}", f"Take this consequence, which absorbs {shifts}.", "ASPECT", "phrase")
        for severity, shifts in ABSORBS.items()
    )

    def read(self, reading: Reading) -> Fields:
        words, cast = reading.take_all(), characters(reading.table)
        if len(words) > 2 and words[-1].means(*_UNITS):
            words = words[:-1]
        who, rest = reading.who(words)
        if not rest and len(words) > 1 and words[-1].isdecimal() and cast.whole(words[:-1]) not in ([], [who]):
            raise Ambiguous(
                f"{shown(words[-1])} could be the shifts, or part of the name {reading.table.name(who)}.",
                "Put the name in quotes.",
            )
        reading.nothing_more(rest[1:] if rest and values.as_number(rest[0]) is not None else rest)
        taken = [(name[2:], text) for name, text in reading.line.options if name[2:] in ABSORBS]
        for _, text in taken:
            reading.require_no_bare_secret([] if text.quoted else list(map(Word, text.split())))
        if rest and rest[0][0] in "+-−–":
            return self._fields(who, None, taken) | {"more": values.number(rest[0], "A number of shifts")}
        return self._fields(who, values.number(rest[0], "A hit", 1, _LARGEST) if rest else None, taken)

    def _fields(self, who: CharacterId, stated: int | None, taken: Sequence[tuple[str, str]]) -> Fields:
        ordered = ((severity, text) for severity in ABSORBS for each, text in taken if each == severity)
        consequences = tuple(
            sheets.Consequence(severity=severity, name=values.name(text, "A consequence")) for severity, text in ordered
        )
        return {"who": who, "stated": stated, "consequences": consequences}

    def write(self, ask: sheets.HitTaken, writer: Writer) -> Parts:
        name = writer.entry(ask.who)
        name = name if name.startswith("{") or not (ask.stated or name[-1].isdigit()) else writing.quoted(name)
        taken = (f"--{each.severity} {writing.quoted(each.name)}" for each in ask.consequences)
        return [name, _size(ask), *taken]

    def samples(self, table: Table) -> Iterable[Sample]:
        if not table.rule_set.is_fate:
            return
        cast = characters(table)
        for who in sampled(table):
            roll, line, fields = rolls_of(table).lost_by(who), cast.handle(who), {"who": who}
            about = {"who": who, "roll": roll and roll.id}
            if roll:
                mental = is_mental(roll, who) and len(tracks_of(table.entry(who), table)) > 1
                for way in ways_to_absorb(table, table.entry(who), abs(roll.margin), is_mental=mental):
                    taken = tuple(sheets.Consequence(severity=each, name=f"{BLANK}{at}") for at, each in enumerate(way))
                    text = f"{line}{' --mental' if mental else ''}{_options(way)}"
                    yield Sample(text, {**fields, "mental": mental, "consequences": taken}, about)
            yield Sample(f"{line} --out", {**fields, "out": True}, about)

    def controls(self) -> Sequence[Control]:
        hint = "If it is left empty, those by which they lost their latest roll."
        return [
            *super().controls(),
            Control("stated", "number", "Shifts", hint=hint, lowest=1, highest=_LARGEST),
            Control(
                "more",
                "number",
                "More shifts than the roll's",
                hint="For a weapon, or below 0 for armour.",
                when=("stated", [None]),
            ),
            Control("mild", "names", "Mild consequence, for 2"),
            *(
                Control(each, "name", f"{each.capitalize()} consequence, for {ABSORBS[each]}")
                for each in list(ABSORBS)[1:]
            ),
        ]

    def filled(self, given: Values, reading: Reading) -> Fields:
        taken = [("mild", name) for name in given["mild"] or ()]
        taken += [(severity, given[severity]) for severity in list(ABSORBS)[1:] if given[severity]]
        return self._fields(given["who"], given["stated"], taken) | {"more": given["more"] or 0}

    def values(self, ask: sheets.HitTaken) -> Values:
        mild = [each.name for each in ask.consequences if each.severity == "mild"]
        return {
            "who": ask.who,
            "stated": ask.stated,
            "more": ask.more or None,
            **{each.severity: each.name for each in ask.consequences},
            "mild": mild,
        }


def absorbing(table: Table, ask: sheets.HitTaken) -> sheets.HitTaken:
    """Returns the hit with its roll, its shifts and the boxes that it marks. It refuses one that does not fit."""
    target, roll = character(table, ask.who), _roll_of(table, ask)
    hit = ask.model_copy(
        update={"roll": roll and roll.id, "shifts": ask.stated or (max(0, abs(roll.margin) + ask.more) if roll else 0)}
    )
    require_distinct([*target.aspects.values(), *(each.name for each in ask.consequences)])
    free = free_slots(target, table, is_mental=ask.mental)
    for severity in (each.severity for each in ask.consequences):
        if severity == "extreme" and not table.rule_set.has_extreme:
            raise Illegal(f"{table.rule_set.title} has no extreme consequence.", *_lines_for(table, hit))
        if not (free or CONSEQUENCES.of(target).taken):
            raise Illegal(
                f"{target.name} has no slots for consequences.",
                "Give them some with `sheet WHO --consequences N`.",
                *_lines_for(table, hit),
            )
        if severity not in free:
            raise Illegal(f"{target.name} has no free slot for that {severity} consequence.", *_lines_for(table, hit))
        free.remove(severity)
    track = track_for(target, table, is_mental=ask.mental)
    if (boxes := () if ask.out else track.boxes_for(hit.stress)) is None:
        left = f", which leaves {hit.stress} after that" if ask.consequences else ""
        raise Illegal(
            f"The hit is {count(hit.shifts, 'shift')}{left}, and the stress of {target.name} cannot absorb it: "
            f"{tracks_in_words([track])[0]}.",
            *_lines_for(table, hit),
        )
    return hit.model_copy(update={"boxes": boxes})


def ways_to_absorb(table: Table, target: Entry, shifts: int, *, is_mental: bool) -> list[tuple[Severity, ...]]:
    """Returns each set of consequences that would do, and has none to spare. The lightest comes first."""
    track, free = track_for(target, table, is_mental=is_mental), free_slots(target, table, is_mental=is_mental)

    def fits(way: Sequence[Severity]) -> bool:
        return track.boxes_for(shifts - sum(map(ABSORBS.__getitem__, way))) is not None

    every = dict.fromkeys(
        way for size in range(_MOST_IN_A_WAY + 1) for way in combinations(free[-_MOST_IN_A_WAY - 2 :], size)
    )
    ways = [way for way in every if fits(way) and not (way and any(map(fits, combinations(way, len(way) - 1))))]
    return sorted(ways, key=lambda way: ("extreme" in way, sum(map(ABSORBS.__getitem__, way)), len(way)))


def _roll_of(table: Table, ask: sheets.HitTaken) -> Roll | None:
    """Returns the roll that gives the hit its shifts. To be taken out needs none."""
    if ask.stated or ask.roll is None:
        return None
    roll, name = rolls_of(table).lost_by(ask.who), table.name(ask.who)
    if ask.roll != UNDECIDED and (roll is None or roll.id != ask.roll):
        raise Illegal(
            f"It is the hit of the roll of move {roll_parts(ask.roll)[0]}, so {name} must have lost that, as "
            "their latest."
        )
    if roll is None and not ask.out:
        latest = rolls_of(table).kept.get(rolls_of(table).last.get(ask.who, 0))
        side = latest.side(ask.who) if latest else None
        if latest is None or side is None:
            raise Illegal(f"{name} has not rolled in this scene.", _ANY_OTHER)
        if latest.lead_of(side) >= 0:
            raise Illegal(f"{name} did not lose their latest roll.", _ANY_OTHER)
        raise Illegal(
            f"{name} has taken the hit of their latest roll.",
            "To take it another way, `undo` it or retype it with `amend`.",
            _ANY_OTHER,
        )
    return roll


def _lines_for(table: Table, hit: sheets.HitTaken) -> list[Hint]:
    start = " ".join(
        filter(None, ["hit", characters(table).handle(hit.who), _size(hit), "--mental" if hit.mental else ""])
    )
    ways = ways_to_absorb(table, table.entry(hit.who), hit.shifts, is_mental=hit.mental) if hit.shifts else []
    lines = names((f"`{start}{_options(way)}`" for way in ways), "or")
    return [
        Hint(f"To absorb it, type {lines}." if ways else "Nothing can absorb it."),
        Hint(f"`{start} --out` takes them out."),
    ]


def _size(hit: sheets.HitTaken) -> str:
    return f"{hit.more:+}" if hit.more else str(hit.stated or "")


def is_mental(roll: Roll, who: CharacterId) -> bool:
    """True if their opponent rolled the one skill whose attacks are mental."""
    return any(side.skill == "Provoke" for side in roll.sides if side.who != who)


def _options(way: Sequence[Severity]) -> str:
    return "".join(f" --{severity} ASPECT" for severity in way)
