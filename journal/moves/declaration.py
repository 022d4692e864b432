"""How a move is declared: typed arguments above its rule. All else about its line follows from them."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, product
from typing import TypeVar

from events.types.base import Ask
from journal.moves.rules import RULES, Rule
from journal.syntax.activities import Activity
from journal.syntax.arguments import Argument, Choice, Cursor, Fields, Offer, Prose, Words
from journal.syntax.command import ANYWHERE, SECRET, WORDS, Command
from journal.syntax.controls import Control, Values, checked
from journal.syntax.reading import Reading
from journal.syntax.writing import Writer
from projections.table.permissions import Seats
from projections.table.state import Table

Declared = TypeVar("Declared", bound=Rule)


@dataclass(kw_only=True, eq=False)
class MoveCommand(Command):
    label: str  # on a page's button
    kinds: tuple[type[Ask], ...]
    fixed: Fields  # the fields that tell it from another move with the same kind of ask
    arguments: Sequence[Argument]

    def makes(self, ask: Ask) -> bool:
        return type(ask) in self.kinds and all(getattr(ask, name) == value for name, value in self.fixed.items())

    def read(self, reading: Reading) -> Ask:
        fields = dict(self.fixed)
        for argument in self.arguments:
            if not argument.in_place:
                reading.nothing_more(reading.left)
            if (form := reading.line.form) is None:
                fields |= argument.read(reading)
            else:
                fields |= argument.filled(checked(argument.controls(), form, reading.table), reading)
        reading.nothing_more(reading.left)
        kind: type[Ask] = fields.pop("type", self.kinds[0])
        return kind(**fields)

    def write(self, ask: Ask, writer: Writer, *, secret: bool) -> str:
        """Returns the line that exact mode reads as that ask."""
        parts = [[each for each in argument.write(ask, writer) if each] for argument in self.arguments]
        words = parts.pop() if isinstance(self.arguments[-1], Words) else []
        return _joined([self.name, *chain(*parts), SECRET.name if secret else "", *words])

    def choices(self, cursor: Cursor, option: str | None) -> list[Choice]:
        """Returns the completions of that option's value or, without one, of the argument at the cursor."""
        if option:
            given = (each for each in self.arguments if not each.in_place and self.options[option] in each.options)
            return [choice for each in given for choice in each.choices(cursor._replace(words=[]))]
        in_place = [each for each in self.arguments if each.in_place]
        at = min(len(cursor.words), len(in_place) - 1)
        return in_place[at].choices(cursor._replace(words=cursor.words[at:])) if in_place else []

    def samples(self, table: Table) -> Iterator[tuple[Offer, Ask]]:
        """Yields each offer that might be made, with an ask for the rules to judge."""
        for samples in product(*(argument.samples(table) for argument in self.arguments)):
            fields = self.fixed | {name: value for each in samples for name, value in each.fields.items()}
            about = {name: value for each in samples for name, value in each.about.items()}
            offer = Offer(self.name, _joined([self.name, *(each.text for each in samples)]), **about)
            yield offer, fields.pop("type", self.kinds[0]).model_construct(**fields)

    def controls(self) -> list[Control]:
        return [
            control._replace(is_fate=control.is_fate or argument.is_fate)
            for argument in self.arguments
            for control in argument.controls()
        ]

    def values(self, ask: Ask) -> Values:
        """Returns the form that would make that ask."""
        return {name: value for each in self.arguments for name, value in each.values(ask).items()}


class Section:
    """Moves for one activity, with their rules."""

    def __init__(self, activity: Activity) -> None:
        self.activity = activity
        self.commands: dict[str, MoveCommand] = {}

    def move(
        self,
        name: str,
        /,
        *kinds: type[Ask],
        seats: Seats,
        example: str,
        label: str = "",
        help: str = "",
        short: str | None = None,
        can_be_secret: bool = False,
        names_secrets: bool = False,
        may_begin_name: bool = False,
        **fields: Argument | str | bool,
    ) -> Callable[[Declared], Declared]:
        """Declares a move, and makes the function below the rule of its first kind of ask.

        Each other keyword is a field of the ask: an argument, in the order of the line, or a fixed value.
        The function's docstring is the help, unless `help` is given.
        """
        arguments = _arguments(fields)
        words = [each for each in arguments if isinstance(each, Words)]
        options = [option for each in arguments for option in each.options] + ([SECRET] if can_be_secret else [])
        usages = [each.usage for each in arguments if each not in words] + [f"[{SECRET.name}]" if can_be_secret else ""]
        command = self.commands[name] = MoveCommand(
            name=name,
            label=label or name.capitalize(),
            activity=self.activity,
            form=_joined([name, *usages, *(each.usage for each in words)]),
            help=help,
            example=example,
            seats=seats,
            style="title" if not words else "prose" if isinstance(words[0], Prose) else "words",
            options={each.name: each for each in sorted(options, key=lambda each: each is WORDS)},
            channels=ANYWHERE,
            short=short,
            is_move=True,
            may_begin_name=may_begin_name,
            is_hidden=kinds[0].is_hidden or names_secrets,
            names_secrets=names_secrets,
            is_public=not kinds[0].is_hidden,
            takes_path=any(control.kind == "picture" for each in arguments for control in each.controls()),
            kinds=kinds,
            fixed={field: value for field, value in fields.items() if not isinstance(value, Argument)},
            arguments=arguments,
        )

        def declare(rule: Declared) -> Declared:
            command.help = help or rule.__doc__ or ""
            return self.rule(kinds[0])(rule)

        return declare

    def rule(self, kind: type[Ask]) -> Callable[[Declared], Declared]:
        """Makes the function below the rule of a move's further kind of ask."""

        def declare(rule: Declared) -> Declared:
            RULES[kind] = rule
            return rule

        return declare


def _arguments(fields: Mapping[str, object]) -> list[Argument]:
    """Returns copies that know their fields, so that one argument can serve several moves."""
    arguments = []
    for field, value in fields.items():
        if isinstance(value, Argument):
            arguments.append(argument := copy.copy(value))
            argument.field = field
    for argument in [each for each in arguments if each.in_place][:-1]:
        argument.is_last = False
    return arguments


def _joined(parts: Iterable[str]) -> str:
    """Joins the parts of a line, with no space before the colon of the story's words."""
    return "".join(each if each.startswith((": ", "[: ")) else f" {each}" for each in parts if each).lstrip()
