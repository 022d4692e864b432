"""What the parser and the help know of any command, and how a typed word finds one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from events.errors import Hint, Invalid
from journal.syntax.activities import Activity
from journal.syntax.lexer import shown
from projections.table.permissions import Seats
from projections.table.seats import Seat
from projections.text.typos import close_to

# words: ends with the story's words after a colon. prose: is all words. title: keeps its colons. plain: a view.
Style = Literal["words", "prose", "title", "plain"]
Channel = Literal["shell", "prompt", "pipe", "script"]
ANYWHERE: tuple[Channel, ...] = ("shell", "prompt", "pipe", "script")
OUTSIDE_SCRIPTS: tuple[Channel, ...] = ("shell", "prompt", "pipe")


class Misuse(Invalid):
    """A misused command or option, which the shell tells apart by its exit status."""


class UnknownCommand(Misuse):
    def __init__(self, name: str, catalog: "Catalog") -> None:
        self.meant = meant = find(nearest(name.lower(), catalog) or "", catalog)
        self.guess = meant and Hint(f"Did you mean `{meant.name}`?", None if meant.needs_arguments else meant.name)
        super().__init__(
            f"{shown(name)} is not a command.",
            self.guess or "",
            "To narrate, start with `>` or `tell`; `help` lists the rest.",
        )


class Option(NamedTuple):
    name: str
    help: str = ""  # without any, the help and completion leave the option out
    metavar: str = ""  # stands for its value; a flag has none
    # How far the value runs: one word, a phrase up to a colon, a title with its colons, or while there are cards.
    runs: Literal["word", "phrase", "title", "cards", "verbatim"] = "word"
    is_secret: bool = False  # a line that has it is the GM's, and leaves a shared screen
    is_path: bool = False

    @property
    def usage(self) -> str:
        return f"{self.name} {self.metavar}".strip()


WORDS = Option("--words", "The story's words, in place of a colon.", "TEXT", "verbatim")
SECRET = Option("--secret", "Keep it from the table. For the GM.", is_secret=True)
# Every command takes these. In the shell, the first two hold for the whole run wherever they stand.
GENERAL = (Option("--file", "", "PATH", "verbatim", is_path=True), Option("--json"), Option("--help"))


@dataclass(kw_only=True, eq=False)
class Command:
    name: str
    activity: Activity
    form: str
    help: str  # its first line is the summary
    example: str
    seats: Seats
    style: Style
    options: dict[str, Option]
    channels: tuple[Channel, ...] = OUTSIDE_SCRIPTS
    short: str | None = None  # one letter that stands for it
    is_move: bool = False
    is_hidden: bool = False  # it reads or holds secrets, so its line leaves a shared screen
    names_secrets: bool = False  # it is read against the GM's table, even without --secret
    is_public: bool = False  # its names and words go into the story, unless it has --secret
    holds_move: bool = False  # after a move's number comes a whole move
    may_begin_name: bool = False  # `Hit Man: words` is speech if that is someone, and not this command
    takes_path: bool = False  # as an argument

    def __post_init__(self) -> None:
        self.options |= {each.name: each for each in GENERAL}

    @property
    def summary(self) -> str:
        return self.help.partition("\n")[0]

    @property
    def needs_arguments(self) -> bool:
        return re.sub(r"\[[^]]*\]", "", self.form).strip() != self.name

    def misuse(self, problem: str) -> Misuse:
        return Misuse(problem, f"Type `{self.form}`, or see `help {self.name}`.")

    def is_for(self, seat: Seat, channel: Channel) -> bool:
        return channel in self.channels and self.seats.permit(seat)


class Catalog(Protocol):
    """Every command, for the code that reads or lists the others."""

    @property
    def names(self) -> Sequence[str]: ...

    def get(self, name: str) -> Command | None: ...


def commands_for(activity: Activity, catalog: Catalog) -> list[Command]:
    return [command for name in catalog.names if (command := catalog.get(name)) and command.activity == activity]


def find(typed: str, catalog: Catalog) -> Command | None:
    """Returns the command with that name. A short form counts only in lower case, since `I` and `O` begin sentences."""
    if len(typed) != 1:
        return catalog.get(typed.lower())
    begun = (catalog.get(name) for name in catalog.names if name[0] == typed)
    return next((each for each in begun if each and each.short == typed), None)


def command_named(name: str, catalog: Catalog) -> Command:
    if (command := find(name, catalog)) is None:
        raise UnknownCommand(name, catalog)
    return command


def nearest(name: str, catalog: Catalog) -> str | None:
    every = catalog.names
    begun = [each for each in every if len(name) > 2 and each.startswith(name)]
    return next(iter(begun or close_to(name[:40], every)), None)
