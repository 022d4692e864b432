"""Try a line without playing it."""

import re
from contextlib import closing
from dataclasses import replace
from functools import cached_property

from events.errors import Illegal, Refusal, StorageError
from journal.commands.catalog import CATALOG
from journal.engine.asks import ask_of
from journal.engine.call import Call, Request
from journal.engine.perform import perform, require_usable
from journal.moves.chance import Chance
from journal.rules.decide import decide
from journal.rules.dilemma import names_hidden_card
from journal.syntax.command import Command
from journal.syntax.lexer import Line
from journal.syntax.parser import Parsed, parse
from projections.game.state import Table
from projections.timeline.audience import Viewer, visible
from projections.timeline.timeline import Timeline


class Trial:
    """It opens the journal only if a line needs it."""

    def __init__(self, request: Request) -> None:
        self.request = replace(request, id=None, seen=None)
        self._call = Call(self.request, CATALOG)

    def close(self) -> None:
        self._call.close()

    @cached_property
    def table(self) -> Table:
        """As everyone sees it."""
        return visible(self._table, Viewer.TABLE)

    def refusal_of(self, line: str) -> Refusal | None:
        """A view counts as accepted once its options are, since running it could take long."""
        try:
            parsed = parse(Line(line), CATALOG)
            require_usable(self._call, parsed)
            if parsed.command.is_move:
                self._try_move(parsed)
            elif "script" in parsed.command.channels:
                self._try_correction(parsed)
        except StorageError:
            raise
        except Refusal as refusal:
            return refusal
        return None

    def accepts(self, line: object) -> bool:
        return self.refusal_of(str(line)) is None

    @cached_property
    def timeline(self) -> Timeline:
        return self._call.timeline()

    @cached_property
    def _table(self) -> Table:
        return self.timeline.table()

    def _try_correction(self, parsed: Parsed) -> None:
        held = parsed.options.get("held")
        if held and held.command.name == "complicate" and self.request.viewer is not Viewer.GM:
            raise Illegal("Trying it would tell which cards the GM held.")
        with closing(Call(self.request, CATALOG)) as call, call.script(keep=False):
            perform(call, parsed)

    def _try_move(self, parsed: Parsed) -> None:
        is_first = parsed.command.name == "new" and not self.request.path.exists()
        table = Table() if is_first else self._table
        ask = ask_of(self._call, parsed, table, table, None if is_first else self.timeline)
        # A trial leaves no trace, so it must not tell which cards the GM holds.
        known = visible(table, self.request.viewer) if names_hidden_card(table, ask) else table
        decide(known, ask, table.move + 1, Chance())


def needs_arguments(command: Command) -> bool:
    return re.sub(r"\[[^]]*\]", "", command.form).strip() != command.name
