"""A move whose values were chosen or filled in. None of it is parsed."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from events import limits
from journal.commands.catalog import CATALOG
from journal.moves.declaration import MoveCommand
from journal.syntax import wishes
from journal.syntax.command import SECRET
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from projections.text.secrecy.signs import IsSomeone, nobody


def filled_in(
    command: MoveCommand, values: Mapping[str, object], *, is_secret: bool = False, is_meant: bool = False
) -> Line:
    """`is_meant` says that the table may see it, even if it reads as a wish for secrecy."""
    line = Line("", CATALOG, command=command, form=values, options=[(SECRET.name, Word())] if is_secret else [])
    if command.is_public and not (is_secret or is_meant):
        line.is_wish = partial(_has_wish, command, values)
        if line.is_wish(nobody):
            return replace(line, refusal=wishes.Wish())
    return line


def _has_wish(command: MoveCommand, values: Mapping[str, object], is_someone: IsSomeone) -> bool:
    is_heading = command.name in ("scene", "session")
    for control in command.controls():
        value = values.get(control.name)
        given = value if isinstance(value, list) else [value]
        for text in (each[: limits.TYPED] for each in given if isinstance(each, str)):
            if control.kind == "words" and wishes.in_words(text, is_someone):
                return True
            name = list(map(Word, text.split())) if control.kind in ("name", "names") else []
            is_npc = command.name == "npc" and control.kind == "name"
            is_bare = wishes.bare_label(name, is_title=is_heading, is_character=is_npc)
            if wishes.in_names(name, is_someone) or (is_bare and (is_heading or SECRET.name in command.options)):
                return True
    return False
