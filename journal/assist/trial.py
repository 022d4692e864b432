"""Try a line without playing it."""

from contextlib import closing
from dataclasses import replace
from functools import cached_property

from events.errors import Illegal, Refusal, StorageError
from journal.engine.asks import ask_of
from journal.engine.call import Call, Request
from journal.engine.path import admit, perform
from journal.engine.tools import Tool
from journal.moves.catalog import decide, may_guess
from journal.moves.chance import Chance
from journal.moves.hooks import guesses_hidden
from journal.syntax.line import Line
from journal.syntax.lookups import named
from journal.syntax.parser import reparse
from projections.table.audience import visible
from projections.table.seats import GM_SEAT, SCREEN
from projections.table.secrets import secrets_of, unveiled
from projections.table.state import Table
from projections.timeline.timeline import Timeline


class Trial:
    """Tries lines for one seat, read as the refused one was. It opens the journal only if a line needs it."""

    def __init__(self, request: Request, refused: Line) -> None:
        self.request = replace(request, id=None, seen=None)
        self.catalog = refused.catalog
        self._refused = refused
        self._call = Call(self.request, self.catalog)

    def close(self) -> None:
        self._call.close()

    @cached_property
    def table(self) -> Table:
        """The table as everyone sees it."""
        return visible(self._table, SCREEN)

    @cached_property
    def unveiled(self) -> Table | None:
        """The table with its secret entries and aspects, if it has any and the seat may name them."""
        secrets = secrets_of(self._table)
        if not self.request.seat.keeps_secrets or not secrets.changing:
            return None
        return unveiled(visible(self._table, GM_SEAT)).table

    @property
    def sees_secrets(self) -> bool:
        return self.request.viewer.is_gm

    @cached_property
    def timeline(self) -> Timeline:
        return self._call.timeline()

    def is_someone(self, word: str) -> bool:
        """True if it is a whole word of a character's name, even a dead one's. Nell is then no slip for `tell`."""
        return bool(named((each for each in self.table.entries() if each.is_character), "").called([word]))

    def line(self, text: object) -> Line:
        return reparse(self._refused, str(text))

    def refusal_of(self, line: Line) -> Refusal | None:
        """Returns why the line would be refused. A view is not run, since that could take long."""
        try:
            command = admit(self.request, line)
            if not isinstance(command, Tool):
                self._try_move(line)
            elif "script" in command.channels:
                self._try_correction(line)
            else:
                command.values(line)
        except StorageError:
            raise
        except Refusal as refusal:
            return refusal
        return None

    def accepts(self, text: object) -> bool:
        return self.refusal_of(self.line(text)) is None

    @cached_property
    def _table(self) -> Table:
        return self.timeline.table() if self.request.path.exists() else Table()

    def _try_correction(self, line: Line) -> None:
        if line.held and may_guess(line.held.accepted().name) and not self.sees_secrets:
            raise Illegal("Trying it would tell which cards the GM held.")
        with closing(Call(self.request, self.catalog)) as call, call.script(keep=False):
            perform(call, line)

    def _try_move(self, line: Line) -> None:
        is_first = line.accepted().name == "new" and not self.request.path.exists()
        table = self._table
        ask = ask_of(self._call, line, table, table, None if is_first else self.timeline)
        # A trial leaves no trace, so it must not tell which cards the GM holds.
        known = visible(table, self.request.viewer) if guesses_hidden(ask, table) else table
        decide(known, ask, table.move + 1, Chance())
