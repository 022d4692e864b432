"""A line as the parser understood it. Playing, completion, masking, fixes and `edit` all read this value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from events.errors import Refusal
from events.types.formatting import Formatting
from journal.syntax.command import Catalog, Command
from journal.syntax.lexer import Word
from projections.text.secrecy.signs import IsSomeone


@dataclass
class Line:
    """A parsed line. If it was refused, it still holds all that could be made out."""

    text: str
    catalog: Catalog
    exact: bool = False
    head: Word = field(default_factory=Word)  # where the command stands
    command: Command | None = None
    is_speech: bool = False  # it is `NAME: words`, which is an error unless that names someone
    words: list[Word] = field(default_factory=list)  # all between the head and the story's words, options too
    arguments: list[Word] = field(default_factory=list)
    options: list[tuple[str, Word]] = field(default_factory=list)  # a flag's value is empty
    awaited: str | None = None  # an option at the end that still lacks its value
    colon: bool = False  # one begins the story's words
    rest: str = ""  # all after `words`, as typed
    story: str | None = None  # the story's words, if any were given
    formatting: Formatting | None = None  # of those words, which only exact mode can give
    held: "Line | None" = None  # the move in `amend M MOVE` or `insert M MOVE`
    form: Mapping[str, object] | None = None  # what a page sent in place of arguments and options
    asked_about: "Line | None" = None  # for a line with --help, which stands for `help COMMAND`, the line as typed
    refusal: Refusal | None = None
    # Whether it asks for secrecy, given who is at the table. The parser has refused one that does whoever is.
    is_wish: Callable[[IsSomeone], bool] = lambda is_someone: False

    def option(self, name: str) -> Word | None:
        """Returns the option's last value, or None if it was not given."""
        return next((value for each, value in reversed(self.options) if each == name), None)

    def has(self, name: str) -> bool:
        return self.option(name) is not None

    def accepted(self) -> Command:
        """Returns its command, or raises the parser's refusal."""
        if self.refusal:
            raise self.refusal
        assert self.command
        return self.command

    @property
    def is_secret(self) -> bool:
        """True for a note, a whisper, and a move with --secret."""
        return self.has("--secret") or (
            self.command is not None and self.command.is_move and not self.command.is_public
        )

    @property
    def move(self) -> "Line":
        """The line itself or, in a correction, the move that it holds."""
        return self.held or self

    def typed(self, word: Word) -> str:
        """Returns the word as it stands in the line, with any quotes."""
        return self.text[word.start : word.end]
