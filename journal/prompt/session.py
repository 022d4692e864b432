"""`live` in a terminal."""

import re
import time
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from events.errors import StorageError
from journal.cli.app import App
from journal.cli.dispatch import answer
from journal.language.splitter import is_blank, is_quit
from journal.prompt import secrets, welcome
from journal.prompt.completer import MoveCompleter
from journal.prompt.follower import Follower
from journal.prompt.status import status
from journal.views.screen import Line
from projections.phrases import count, quiet, strong
from projections.table.state import Table

_PROMPT = "fatelog> "
_LOOK_SECONDS = 0.5


class _History(InMemoryHistory):
    """In memory only, and holding only the lines that the prompt chooses to remember."""

    def append_string(self, string: str) -> None:
        """prompt_toolkit offers every line, secrets too."""

    def remember(self, line: str) -> None:
        super().append_string(line)


class Prompt:
    def __init__(self, app: App) -> None:
        self._app = app
        self._follower = Follower(app.path, gm=app.gm)
        self._looked = 0.0
        self._history = _History()
        keys = KeyBindings()
        keys.add(Keys.BracketedPaste)(_paste)
        keys.add("tab")(_complete)
        self._session: PromptSession[str] = PromptSession(
            _PROMPT,
            history=self._history,
            completer=MoveCompleter(self._table),
            complete_while_typing=False,
            bottom_toolbar=self._status,
            key_bindings=keys,
            refresh_interval=1,
            reserve_space_for_menu=4,
            # The line is printed again afterwards, masked if it is secret.
            erase_when_done=True,
        )

    def run(self) -> None:
        app = self._app
        app.place = "prompt"
        with suppress(EOFError):
            if app.path.exists():
                welcome.greet(app)
            else:
                self._play(welcome.set_up(app))
            while True:
                self._looked = 0.0
                with suppress(KeyboardInterrupt):
                    self._play(self._session.prompt() + self._typed_ahead())

    def _play(self, block: str) -> None:
        app = self._app
        lines = [line for line in re.split(r"\r\n?|\n", block) if not is_blank(line)]
        for place, line in enumerate(lines):
            mask = self._mask(line)
            app.screen.lines([Line([quiet(_PROMPT), strong(mask or line.strip())])])
            if is_quit(line):
                raise EOFError
            if not mask:
                self._history.remember(line)
            if not answer(app, line) and (rest := lines[place + 1 :]):
                self._history.remember("\n".join(each for each in (line, *rest) if not self._mask(each)))
                app.screen.say(
                    f"Stopped, with {count(len(rest), 'more line')} not played. Up brings back all but secrets."
                )
                return

    def _mask(self, line: str) -> str | None:
        return None if self._app.gm else secrets.masked(line, self._app.path)

    def _typed_ahead(self) -> str:
        """Whole lines that came with this one: a paste, from a terminal that does not mark pastes."""
        source = self._session.input
        keys = get_typeahead(source)
        while keys and (more := source.read_keys()):
            keys += more
        ends = [place for place, key in enumerate(keys) if key.data in ("\r", "\n")]
        pasted = keys[: ends[-1] + 1] if ends else []
        if not all(key.data.isprintable() or key.data in "\r\n" for key in pasted):
            pasted = []  # someone is typing fast, with Tab or Up
        store_typeahead(source, keys[len(pasted) :])
        return "\n" + "".join(key.data for key in pasted)

    def _table(self) -> Table:
        if time.monotonic() - self._looked > _LOOK_SECONDS:
            # The next move will say what is wrong with the file.
            with suppress(StorageError, OSError):
                self._follower.look()
            self._looked = time.monotonic()
        return self._follower.table

    def _status(self) -> str:
        return status(self._table(), self._session.default_buffer.text, self._session.output.get_size().columns)


def _complete(event: KeyPressEvent) -> None:
    """At once, where prompt_toolkit's own Tab waits for a pause and is lost on a fast typist."""
    buffer = event.current_buffer
    if buffer.complete_state:
        buffer.complete_next()
        return
    found = list(buffer.completer.get_completions(buffer.document, CompleteEvent(completion_requested=True)))
    if len(found) == 1:
        buffer.apply_completion(found[0])
    elif found:
        buffer.complete_state = CompletionState(buffer.document, found)


def _paste(event: KeyPressEvent) -> None:
    """A pasted block that ends with a line break is played at once, as if typed."""
    text = re.sub(r"\r\n?", "\n", event.data)
    event.current_buffer.insert_text(text.removesuffix("\n"))
    if text.endswith("\n"):
        event.current_buffer.validate_and_handle()
