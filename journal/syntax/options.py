"""The types of argument that are given by an option."""

import datetime
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from events.errors import Ambiguous, Invalid
from events.types.base import CharacterId
from events.types.cards import Card
from journal.syntax import values, writing
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Parts, Sample
from journal.syntax.command import Option
from journal.syntax.controls import Control, Kind, Values, character_control
from journal.syntax.dates import lacks_year, read_date
from journal.syntax.lexer import Word, shown
from journal.syntax.lookups import characters
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.state import Session, Table
from projections.text.phrases import names


class OptionArgument(Argument):
    """An option that takes a value. A subclass says how that value is read and written."""

    is_required = in_place = False

    def __init__(self, option: Option, *, is_rare: bool = False) -> None:
        """A rare option is left out of the usage line, though not of the help."""
        self.option, self.options, self.label = option, (option,), _label(option.name)
        self.usage = "" if is_rare else f"[{option.usage}]"

    @abstractmethod
    def value(self, reading: Reading, word: Word) -> object: ...

    def text(self, value: Any, writer: Writer) -> str | None:
        return str(value)

    def read(self, reading: Reading) -> Fields:
        word = reading.line.option(self.option.name)
        return {} if word is None else {self.field: self.value(reading, word)}

    def write(self, ask: Any, writer: Writer) -> Parts:
        value = getattr(ask, self.field)
        text = None if value == type(ask).model_fields[self.field].default else self.text(value, writer)
        return [text and f"{self.option.name} {text}"]

    def control(self, kind: Kind, **more: Any) -> list[Control]:
        return [Control(self.field, kind, self.label, hint=self.option.help, **more)]


def _label(option: str) -> str:
    return option.removeprefix("--").replace("-", " ").capitalize()


class Flag(Argument):
    """An option with no value, which sets its field to `sets`."""

    is_required = in_place = False

    def __init__(self, name: str, help: str, *, sets: object = True, is_rare: bool = False) -> None:
        self.options, self.usage, self._sets = (Option(name, help),), "" if is_rare else f"[{name}]", sets
        self.label = _label(name)

    def read(self, reading: Reading) -> Fields:
        return {self.field: self._sets} if reading.line.has(self.options[0].name) else {}

    def write(self, ask: Any, writer: Writer) -> Parts:
        return [self.options[0].name if getattr(ask, self.field) == self._sets else None]

    def controls(self) -> Sequence[Control]:
        return [Control(self.field, "flag", self.options[0].help)]

    def filled(self, given: Values, reading: Reading) -> Fields:
        return {self.field: self._sets} if given[self.field] else {}

    def values(self, ask: Any) -> Values:
        return {self.field: getattr(ask, self.field) == self._sets}


class OneFlagOf(Argument):
    """Flags that exclude each other. The field gets the name of the one that is given."""

    label, is_required, in_place = "Why", False, False

    def __init__(self, **helps: str) -> None:
        self._names = list(helps)
        self.options = tuple(Option(f"--{name}", help) for name, help in helps.items())
        self.usage = f"[{'|'.join(each.name for each in self.options)}]"

    def read(self, reading: Reading) -> Fields:
        given = [name for name in self._names if reading.line.has(f"--{name}")]
        if len(given) > 1:
            raise Invalid(f"It is either {' or '.join(given)}.", "Leave one of the two out.")
        return {self.field: given[0]} if given else {}

    def write(self, ask: Any, writer: Writer) -> Parts:
        return [f"--{name}" for name in self._names if getattr(ask, self.field) == name]

    def controls(self) -> Sequence[Control]:
        choices = [(name, each.help) for name, each in zip(self._names, self.options, strict=True)]
        return [Control(self.field, "choice", self.label, choices=choices)]

    def values(self, ask: Any) -> Values:
        return {self.field: given if (given := getattr(ask, self.field)) in self._names else None}


class NumberOption(OptionArgument):
    def __init__(self, name: str, help: str, lowest: int, highest: int, *, what: str = "") -> None:
        super().__init__(Option(name, help, "N"))
        self.range = {"lowest": lowest, "highest": highest}
        self.number = values.whole_number(what or name, lowest, highest)

    def value(self, reading: Reading, word: Word) -> int:
        return self.number(word)

    def controls(self) -> Sequence[Control]:
        return self.control("number", **self.range)


class ChoiceOption(OptionArgument):
    def __init__(self, name: str, help: str, values: Mapping[str, str], *, is_rare: bool = False) -> None:
        """`values` has the field's value for each word that may be typed."""
        super().__init__(Option(name, help, "|".join(values)), is_rare=is_rare)
        self._values = values

    def value(self, reading: Reading, word: Word) -> str:
        if word.lower() not in self._values:
            problem = f"{self.option.name} takes {names(self._values, 'or')}, and {shown(word)} is not one of those."
            raise reading.line.accepted().misuse(problem)
        return self._values[word.lower()]

    def text(self, value: Any, writer: Writer) -> str:
        return next(word for word, each in self._values.items() if each == value)

    def controls(self) -> Sequence[Control]:
        return self.control("choice", choices=[(value, word.capitalize()) for word, value in self._values.items()])


class NameOption(OptionArgument):
    """A person's name."""

    def __init__(self, name: str, help: str) -> None:
        super().__init__(Option(name, help, "NAME", "phrase"))

    def value(self, reading: Reading, word: Word) -> str:
        return values.name(word)

    def text(self, value: Any, writer: Writer) -> str:
        return writing.new_name(value)

    def controls(self) -> Sequence[Control]:
        return self.control("name")


class CharacterOption(OptionArgument):
    def __init__(self, name: str, help: str, metavar: str = "WHO", *, or_scene: bool = False) -> None:
        super().__init__(Option(name, help, metavar, "phrase"))
        self._or_scene = or_scene

    def value(self, reading: Reading, word: Word) -> CharacterId | None:
        return None if self._or_scene and word.lower() == "scene" else characters(reading.table).one([word])

    def text(self, value: Any, writer: Writer) -> str:
        return writer.entry(value)

    def choices(self, cursor: Cursor) -> list[Choice]:
        return cursor.names(characters(cursor.table))

    def controls(self) -> Sequence[Control]:
        return [character_control(self.field, self.option.help.rstrip("."), required=False)]


class DateOption(OptionArgument):
    """A session's date: by default today or, if the move is being retyped, the date that it had."""

    def __init__(self) -> None:
        super().__init__(Option("--date", "Such as 2026-03-14, 14 Mar or friday. Default: today.", "DATE", "phrase"))

    def value(self, reading: Reading, word: Word) -> datetime.date:
        date, before = read_date(word, datetime.date.today()), _session_before(reading)
        if before and date < before.date and lacks_year(word):
            raise Ambiguous(
                f"With no year, that would be {date}, which is before session {before.number} on {before.date}.",
                f"Give the year, as in --date {date.day} {date:%b} {max(date.year + 1, before.date.year)}.",
            )
        return date

    def read(self, reading: Reading) -> Fields:
        earlier = reading.earlier if isinstance(reading.earlier, reading.kinds) else None
        return super().read(reading) or {self.field: getattr(earlier, self.field, datetime.date.today())}

    def samples(self, table: Table) -> Iterable[Sample]:
        return [Sample(fields={self.field: datetime.date.min})]

    def controls(self) -> Sequence[Control]:
        return [Control(self.field, "date", self.label, hint="Today, if it is left empty.")]

    def filled(self, given: Values, reading: Reading) -> Fields:
        return {self.field: given[self.field] or datetime.date.today()}

    def values(self, ask: Any) -> Values:
        return {self.field: str(getattr(ask, self.field))}


def _session_before(reading: Reading) -> Session | None:
    """Returns the session that a new one would follow. An open one with no play yet is replaced, and not followed."""
    session, starts = reading.table.session, list(reading.table.sessions.values())
    if session.played or (starts and not session.open):
        return session
    return reading.timeline.split(starts[-1])[0].session if len(starts) > 1 and reading.timeline else None


class SecretCards(OptionArgument):
    """The top of a deck. No line that fatelog writes shows it, and no form asks for it."""

    def __init__(self, name: str, help: str) -> None:
        super().__init__(Option(name, help, "CARDS", "cards", is_secret=True), is_rare=True)

    def value(self, reading: Reading, word: Word) -> tuple[Card, ...]:
        return tuple(values.read_cards([word], secret=True))

    def text(self, value: Any, writer: Writer) -> None:
        return None

    def controls(self) -> Sequence[Control]:
        return []
