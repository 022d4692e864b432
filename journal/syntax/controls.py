"""The controls of a move's form, and the checks on what a page sends for each."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from events import limits
from events.errors import Illegal, Invalid
from journal.syntax import dice, values
from journal.syntax.dates import read_date
from projections.table.state import Table
from projections.topics.dice import rolls_of

Values = dict[str, Any]  # of a form, by its controls' names
Kind = Literal[
    "name",
    "names",
    "readers",
    "words",
    "number",
    "flag",
    "choice",
    "date",
    "entry",
    "aspect",
    "aspects",
    "dice",
    "card",
    "cards",
    "picture",
    "roll",
    "move",
]
CHARACTERS = ("pc", "npc")
_LISTS = ("names", "readers", "aspects", "cards")


class Control(NamedTuple):
    name: str
    kind: Kind  # a `roll` or a `move` is never shown: it says which one the page was looking at
    label: str
    required: bool = False
    hint: str = ""
    default: object = None
    choices: Sequence[tuple[str, str]] = ()  # values and their labels. An `entry` has these beside its entries
    for_gm: Sequence[str] = ()  # those of the choices that only the GM, or a player who stands in, is shown
    among: Sequence[str] = ()  # the kinds of entry, if not all
    present: bool | None = None  # whether the entry must be present, or must have left
    offered: bool = False  # of the characters, only those whom the seat is offered this move for
    of: str = ""  # the control that names the aspects' owner. Without one, any aspect in play
    lowest: int = -limits.NUMBER
    highest: int = limits.NUMBER
    when: tuple[str, Sequence[object]] | None = None  # it applies only while that control has one of those values
    unless: tuple[str, Sequence[object]] | None = None
    is_fate: bool = False  # a table that plays the light rules is not asked for it

    def data(self) -> dict[str, object]:
        defaults = self._field_defaults
        return {key: value for key, value in self._asdict().items() if key not in defaults or value != defaults[key]}

    def applies(self, given: Mapping[str, object]) -> bool:
        is_wanted = self.when is None or given[self.when[0]] in self.when[1]
        return is_wanted and not (self.unless and given[self.unless[0]] in self.unless[1])


MOVE = Control("move", "number", "The move's number", True, lowest=1, highest=10**9)
ROLL = Control("roll", "roll", "The roll")


def character_control(name: str, label: str, **more: Any) -> Control:
    """Returns a control for a character who is present."""
    return Control(name, "entry", label, True, among=CHARACTERS, present=True)._replace(**more)


def checked(controls: Sequence[Control], sent: Mapping[str, object], table: Table) -> Values:
    """Returns each control's value, which is None where it is empty. `table` is as the seat can see it."""
    given: Values = {}
    for control in controls:
        value = sent.get(control.name, control.default) if control.applies(given) else None
        value = None if value is None or value == "" else _value(control, value, table)
        if control.required and control.applies(given) and value in (None, "", ()):
            raise Invalid(f"“{control.label}” is empty.")
        given[control.name] = bool(value) if control.kind == "flag" else value
    return given


def _value(control: Control, value: object, table: Table) -> object:
    match control.kind, value:
        case "flag", bool():
            return value
        case (("number" | "move"), int() | str()):
            return values.number(str(value), f"“{control.label}”", control.lowest, control.highest)
        case (("choice" | "entry"), str()) if value in dict(control.choices):
            return value
        case "entry", int() if table.has(value) and table.entry(value).kind in (
            control.among or [table.entry(value).kind]
        ):
            return value
        case "entry", int():
            raise Illegal(f"What was chosen for “{control.label}” is not in the story now.")
        case "roll", int():
            if value not in rolls_of(table).untold.values():
                raise Illegal("That roll is over.")
            return value
        case "name", str():
            return values.name(value, f"“{control.label}”") if value.strip() else None
        case "words", str():
            return values.story_words(value)
        case "date", str():
            return read_date(value, datetime.date.today())
        case "dice", str():
            return dice.read([value])
        case "card", str():
            return next(iter(values.read_cards([value], secret=True)), None)
        case (("aspect" | "picture"), str()):
            return value
        case kind, list() if kind in _LISTS and len(value) <= 2 * limits.ASPECTS:
            each = control._replace(
                kind="name" if kind in ("names", "readers") else "card" if kind == "cards" else "aspect"
            )
            return tuple(filter(None, (_value(each, one, table) for one in value)))
    raise Invalid(f"“{control.label}” cannot have that value.")
