"""Every command. A section's module is imported only when one of its commands is wanted, so a move loads no view."""

from importlib import import_module

from journal.engine.path import read_line
from journal.engine.tools import Section
from journal.moves.catalog import MOVES
from journal.syntax.command import Catalog, Command
from journal.syntax.lexer import TextLexer
from journal.syntax.line import Line

# In the order of the help. A test holds these names to the declarations.
MODULES = {
    "history": ("undo", "redo", "restore", "amend", "strike", "insert"),
    "editing": ("edit", "merge"),
    "programs": ("live", "watch", "serve", "discord"),
    "prep": ("prep",),
    "memory": ("who", "previously", "search"),
    "recap": ("recap",),
    "views": ("table", "log", "replay", "ledger", "stats"),
    "odds": ("odds",),
    "scripts": ("run", "demo"),
    "files": ("export", "import", "backup", "verify"),
    "help": ("help", "completion"),
}
_MODULE_OF = {name: module for module, names in MODULES.items() for name in names}


class _Commands:
    names = (*MOVES, *_MODULE_OF)

    def get(self, name: str) -> Command | None:
        return _section(_MODULE_OF[name]).commands[name] if name in _MODULE_OF else MOVES.get(name)


def _section(module: str) -> Section:
    section: Section = import_module(f"journal.commands.{module}").section
    return section


CATALOG: Catalog = _Commands()


def line_of(text: str, *, exact: bool = False) -> Line:
    """Returns typed text as a parsed line."""
    return read_line(TextLexer(text, exact=exact), CATALOG)
