"""Every command, in the order of the help."""

from collections.abc import Iterator

from journal import moves
from journal.command import Section


def sections() -> Iterator[Section]:
    """Each is imported when the search for a command reaches it, so a move loads no view."""
    yield from moves.SECTIONS

    from journal.commands import history

    yield history.section

    from journal.commands import memory, programs

    yield from (programs.section, memory.section)

    from journal.commands import recap

    yield recap.section

    from journal.commands import views

    yield views.section

    from journal.commands import files, help, mending, scripts

    yield from (mending.section, scripts.section, files.section, help.section)
