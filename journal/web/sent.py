"""What a page sends, as a line for the engine. Only what a person typed is ever parsed."""

from dataclasses import replace

from pydantic import BaseModel, Field, JsonValue

from events.errors import Invalid
from events.types.base import Ask
from events.types.secrets import unwrapped
from journal.commands.catalog import CATALOG, line_of
from journal.hosting.forms import filled_in
from journal.moves.catalog import command_of
from journal.moves.declaration import MoveCommand
from journal.syntax.command import SECRET
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from journal.web.staleness import ClientState


class Sent(BaseModel):
    """Either a `line` that was typed, or a `command` with its form's `values`. A tool's values are its options."""

    id: str | None = Field(None, min_length=1)
    page: str = ""  # tells one tab from another
    run: str | None = None  # of the server, as the page knew it when it sent this copy
    line: str | None = None
    command: str = ""
    values: dict[str, JsonValue] = {}
    move: int | None = Field(None, ge=1, le=10**9)  # that a tool is to work on, or that this move corrects
    is_inserted: bool = False  # after that move, instead of in its place
    is_secret: bool = False
    is_meant: bool = False  # the table may see it, although it reads as a wish for secrecy
    is_for_table: bool = False  # a view as the table would get it, to hand out
    saw: ClientState = ClientState()


def line_from(sent: Sent) -> Line:
    if sent.line is not None:
        return line_of(sent.line)
    command = CATALOG.get(sent.command)
    line, number = Line("", CATALOG, command=command), [Word(str(sent.move))] if sent.move else []
    options = [(SECRET.name, Word())] if sent.is_secret else []
    if command and not command.is_move:
        options = [(f"--{name}", Word(str(value))) for name, value in sent.values.items()]
    if command is None or any(name not in command.options for name, _ in options):
        return replace(line, refusal=Invalid("That is no command, or it has no such option.", "Reload the page."))
    if not isinstance(command, MoveCommand):
        return replace(line, arguments=number, options=options)
    line = filled_in(command, sent.values, is_secret=sent.is_secret, is_meant=sent.is_meant)
    if line.refusal:
        return line
    correction = CATALOG.get("insert" if sent.is_inserted else "amend")
    return Line("", CATALOG, command=correction, arguments=number, held=line) if number else line


def as_rewording(line: Line, earlier: Ask) -> Line:
    """Returns an amend that changes only a move's words as `amend M: WORDS`, which no rule can stand in the way of."""
    form, command = line.move.form or {}, command_of(earlier)
    was = command.values(unwrapped(earlier))
    was = {each.name: was.get(each.name, each.default) for each in command.controls()}
    changed = {name for name in was if _as_text(was[name]) != _as_text(form.get(name))}
    is_same_move = line.move.command is command and not line.move.has(SECRET.name)
    if not is_same_move or changed != {"words"}:
        return line
    return replace(line, held=None, story=str(form.get("words") or ""), is_wish=line.move.is_wish)


def _as_text(value: object) -> str:
    """A form gives numbers back as text, and has several ways to be empty."""
    return "" if value is None or value is False or value == [] else str(value)
