"""Tab at the prompt."""

from collections.abc import Callable, Iterator

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from events.text import printable
from journal.cli.command import Command
from journal.cli.dispatch import COMMANDS
from journal.language.completion import Choice, choices
from projections.table.state import Table


class MoveCompleter(Completer):
    def __init__(self, table: Callable[[], Table]) -> None:
        self._table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.current_line_before_cursor
        *before, start = (line + "|").split()
        start = start[:-1]
        for word, about in self._choices(before, start):
            yield Completion(f"{word} ", -len(start), printable(word), printable(about))

    def _choices(self, before: list[str], start: str) -> list[Choice]:
        if before[:1] == ["amend"] and len(before) >= 2 and before[1].isdigit():
            before = before[2:]
        if not before or before == ["help"]:
            return self._commands(start.lower())
        command = COMMANDS.get(before[0].lower())
        if command is None or command.style == "prose" or any(word.endswith(":") for word in before):
            return []
        options = {each.opts[0]: each for each in command.params if isinstance(each, click.Option) and not each.hidden}
        if start.startswith("-"):
            return [Choice(name, each.help or "") for name, each in options.items() if name.startswith(start)]
        if (option := options.get(before[-1])) and not option.is_flag:
            if option.name == "player" and command.name == "dilemma":
                return choices(self._table(), "--player", [], start)
            values = getattr(option.type, "choices", ["last", "all"] if option.name == "session" else [])
            return [Choice(value) for value in values if value.startswith(start)]
        return choices(self._table(), command.name or "", [word for word in before[1:] if word not in options], start)

    def _commands(self, start: str) -> list[Choice]:
        begun = [each for name, each in COMMANDS.items() if name.startswith(start) and "prompt" in each.places]
        # In play a letter or two means the move that the table is waiting for.
        likely = [each for each in begun if start and each.name in self._expected()]
        found = [_choice(each) for each in (likely if len(likely) == 1 else begun)]
        return [*found, Choice("quit", "Leave the prompt.")] if "quit".startswith(start) else found

    def _expected(self) -> set[str]:
        table = self._table()
        expected = {"roll", "invoke", "outcome", "compel"} if table.open_rolls else {"roll"}
        if game := table.in_play:
            expected |= {"complicate"} if game.turn == "gm" else {"play", "accept", "flip"}
        return expected


def _choice(command: Command) -> Choice:
    return Choice(command.name or "", command.get_short_help_str(60))
