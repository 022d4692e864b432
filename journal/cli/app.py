"""One run of fatelog: its journal, its audience, and how it answers.

Like every module in this package, it imports the libraries only when a command runs, which keeps `--help` quick.
"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from events.errors import Invalid, Refusal, StorageError
from journal.views.progress import Progress
from journal.views.screen import Reply, Screen

if TYPE_CHECKING:
    from journal.service import Campaign
    from projections.sessions import Stretch
    from projections.timeline import Timeline

DEFAULT_FILE = "fatelog.db"


class App:
    def __init__(self) -> None:
        self.path = Path(DEFAULT_FILE)
        self.json = False
        self.gm = False  # `live --gm`
        self.place = "shell"  # or "script", "prompt" or "pipe"
        self.random = Random()
        self.screen = Screen()
        self.progress = Progress()
        self._open = ExitStack()
        self._script: ExitStack | None = None
        self._keep = True
        self._campaign: Campaign | None = None
        self._saved = False
        self._warning = ""

    @contextmanager
    def command(self) -> Iterator[None]:
        """The life of one command. No connection outlasts it."""
        outer, self._open = self._open, ExitStack()
        self.progress, self._saved, self._warning = Progress(), False, ""
        try:
            with self._open:
                yield
        except BrokenPipeError:
            raise
        except (OSError, StorageError) as error:
            refusal = error if isinstance(error, Refusal) else _explain(error)
            raise (refusal.within("The move was saved, but its reply failed") if self._saved else refusal) from error
        finally:
            self._open, self._saved = outer, False

    def timeline(self, *, salvage: bool = False) -> "Timeline":
        from events.store import Store
        from projections.timeline import Timeline

        store = self._open.enter_context(closing(Store.open(self.path, salvage=salvage)))
        # A salvage reads the log from its start, and must not need its end.
        return Timeline(store, 0 if salvage else store.last().head, self.progress.track)

    def stretch(self, session: int | str, *, gm: bool) -> "Stretch":
        from projections.sessions import stretch

        return stretch(self.timeline(), session, gm=gm or self.gm)

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator["Campaign"]:
        """A transaction of its own or, in a script, the one that the script's first line began."""
        if self._script is None:
            with self._transaction(create=create) as campaign:
                yield campaign
            return
        if self._campaign is None:
            self._campaign = self._script.enter_context(self._transaction(create=create))
        yield self._campaign

    @contextmanager
    def script(self, *, keep: bool = True) -> Iterator[None]:
        """All the moves made inside, or none."""
        place, self.place, self._keep = self.place, "script", keep
        try:
            with ExitStack() as self._script:
                yield
        finally:
            self.place, self._keep, self._script, self._campaign = place, True, None, None

    @contextmanager
    def lines_of(self, name: str, encoding: str = "utf-8") -> Iterator[Iterable[tuple[int, str]]]:
        from journal.language import lines

        if name == "-" and self.place != "shell":
            raise Invalid("Standard input is already being read.", "Name a file.")
        with lines.opened(name, encoding) as source:
            yield self.progress.track(source, source.size, lambda numbered: len(numbered[1]) + 1)

    def show(self, reply: Reply | None) -> None:
        if reply is None:
            return
        if self.json:
            self.screen.json(reply.data() | ({"warning": self._warning} if self._warning else {}))
            return
        reply.draw(self.screen)
        if self._warning:
            Screen(sys.stderr).say(self._warning)

    def refuse(self, refusal: Refusal) -> None:
        # If standard output itself has failed, standard error may still get through.
        with suppress(OSError):
            if self.json:
                self.screen.json({"error": {"kind": refusal.kind, "message": str(refusal), "hint": refusal.hint}})
                return
        Screen(sys.stderr).say(f"{refusal.problem}\n{refusal.hint}".strip())

    @contextmanager
    def _transaction(self, *, create: bool) -> Iterator["Campaign"]:
        from events.store import Store
        from journal.rules.chance import Chance
        from journal.service import Campaign

        store = self._open.enter_context(closing(Store.draft(self.path) if create else Store.open(self.path)))
        with store.writing(keep=self._keep):
            campaign = Campaign(store, Chance(self.random), self.progress.track, fresh=create)
            yield campaign
            campaign.finish()
        if create and self._keep:
            store.copy_to(self.path)
        self._saved, self._warning = self._keep and campaign.has_appended, store.warning


def misuse(error: click.ClickException) -> Refusal:
    """click's complaint, with the command's form as the hint."""
    context = getattr(error, "ctx", None)
    form = context and getattr(context.command, "form", "")
    hint = f"Type `{form}`, or see `help {context.command.name}`." if context and form else "`help` lists the commands."
    return Invalid(error.format_message()[:500], hint)


def _explain(error: OSError) -> Refusal:
    what = f"Could not use {error.filename}" if error.filename else "Could not read or write"
    return StorageError(f"{what}: {error.strerror}.", "Check the path, its permissions and the free space.")
