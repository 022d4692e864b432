"""`live` in a terminal."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from events.errors import Refusal, StorageError
from events.store.record import Record
from journal.assist.masking import masked
from journal.assist.playing import answer
from journal.commands.catalog import line_of
from journal.engine.call import Request
from journal.engine.follower import Follower
from journal.engine.path import Outcome, as_refusals
from journal.replies.progress import Progress
from journal.replies.screen import Launch, said
from journal.syntax.lexer import is_blank, is_quit
from journal.syntax.line import Line
from journal.terminal import questions, screens, welcome
from journal.terminal.completer import MoveCompleter, complete_now
from journal.terminal.news import News
from journal.terminal.output import Output
from journal.terminal.status import status
from projections.table.state import Table
from projections.text.phrases import Row, command, count, quiet, strong

_PROMPT = "fatelog> "
_LOOK_SECONDS = 0.5
_NEWS_SECONDS = 0.25
_COACHED_ROLLS = 3  # in each session


class _History(InMemoryHistory):
    """In memory only, and holding only the lines that the prompt chooses to remember."""

    def append_string(self, string: str) -> None:
        """prompt_toolkit offers every line, secrets too."""

    def remember(self, line: str) -> None:
        super().append_string(line)


class Prompt:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._output = Output(json=False)
        self._screen = self._output.screen
        self._follower = Follower(request.path, request.viewer)
        self._news = News(request)
        self._looked = 0.0
        self._rolls = 0
        self._fix: str | None = None
        self._history = _History()
        keys = KeyBindings()
        keys.add(Keys.BracketedPaste)(_paste)
        keys.add("tab")(complete_now)
        self._session: PromptSession[str] = PromptSession(
            _PROMPT,
            history=self._history,
            completer=MoveCompleter(self._table, request.seat),
            complete_while_typing=False,
            bottom_toolbar=self._status,
            key_bindings=keys,
            refresh_interval=1,
            reserve_space_for_menu=4,
            # The line is printed again afterwards, masked if it is secret.
            erase_when_done=True,
        )

    def run(self) -> None:
        request = self._request
        with suppress(EOFError):
            if request.path.exists() or request.seat.kind != "owner":
                self._news.skip_to(welcome.greet(request, self._screen))
            else:
                self._play(welcome.set_up(request.path, self._screen, self._answer))
            while True:
                self._looked = 0.0
                fix, self._fix = self._fix, None
                with suppress(KeyboardInterrupt):
                    typed = self._session.prompt(pre_run=self._listen)
                    self._play((typed or fix or "") + self._typed_ahead())

    def _play(self, block: str) -> None:
        lines = [line_of(text) for text in re.split(r"\r\n?|\n", block) if not is_blank(text)]
        for at, line in enumerate(lines):
            mask = self._mask(line)
            self._screen.rows([Row([quiet(_PROMPT), strong(mask or line.text.strip())])])
            if is_quit(line.text):
                raise EOFError
            if not mask:
                self._history.remember(line.text)
            if not self._answer(line) and (rest := lines[at + 1 :]):
                self._history.remember("\n".join(each.text for each in (line, *rest) if not self._mask(each)))
                self._screen.say(
                    f"Stopped, with {count(len(rest), 'more line')} not played. Up brings back all but secrets."
                )
                return

    def _answer(self, typed: Line) -> bool:
        """Plays one line and prints what came of it. False if it was not played."""
        request = replace(self._request, track=Progress().track, coaches_rolls=self._rolls < _COACHED_ROLLS)
        line: Line | None = None
        try:
            with as_refusals():
                line = self._confirmed(typed)
                outcome = answer(request, line) if line else Outcome(said("Nothing was done."))
                if isinstance(outcome.result, Launch):
                    screens.show(request, outcome.result)
                    return True
        except Refusal as refusal:
            outcome = Outcome(refusal)
        if refused := self._output.show(outcome):
            self._offer(refused.fix, typed)
        elif line and outcome.saved and outcome.seen:
            self._after(line.accepted().name, outcome.seen)
        return line is not None and not refused

    def _confirmed(self, line: Line) -> Line | None:
        name = None if line.refusal else line.accepted().name
        if name == "outcome":
            self._looked = 0.0
            return questions.whose_outcome(self._request, line, self._table())
        if name == "prep" and not self._request.viewer.is_gm and self._request.seat.keeps_secrets:
            return line if questions.whether_to_show_secrets() else None
        if name == "undo":
            return questions.whether_to_undo(self._request, line, self._news, self._screen)
        return line

    def _after(self, command: str, last: Record) -> None:
        self._news.wrote(last)
        if command == "run":
            self._news.skip_to(last)
        if command == "roll":
            self._rolls += 1
        if command == "session":
            self._rolls = 0
            # The table's version even at the GM's prompt, since it is for reading aloud.
            previously = answer(Request(self._request.path), line_of("previously"))
            if previously.data().get("session") is not None:
                self._screen.say("")
                self._output.show(previously)

    def _offer(self, fix: str | None, line: Line) -> None:
        self._fix = fix
        if fix:
            shown = self._mask(line_of(fix)) or self._mask(line) or fix
            label = "Enter tells the table:  " if fix.startswith("> ") else "Enter plays:  "
            self._screen.rows([Row([command(shown)], label)])

    def _listen(self) -> None:
        async def listen() -> None:
            while True:
                await asyncio.sleep(_NEWS_SECONDS)
                if rows := self._news.rows():
                    self._looked = 0.0
                    await run_in_terminal(partial(self._screen.rows, rows))

        self._session.app.create_background_task(listen())

    def _mask(self, line: Line) -> str | None:
        return None if self._request.viewer.is_gm else masked(line, self._request.path)

    def _typed_ahead(self) -> str:
        """Whole lines that came with this one: a paste, from a terminal that does not mark pastes."""
        source = self._session.input
        keys = get_typeahead(source)
        while keys and (more := source.read_keys()):
            keys += more
        ends = [at for at, key in enumerate(keys) if key.data in ("\r", "\n")]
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


def _paste(event: KeyPressEvent) -> None:
    """A pasted block that ends with a line break is played at once, as if typed."""
    text = re.sub(r"\r\n?", "\n", event.data)
    event.current_buffer.insert_text(text.removesuffix("\n"))
    if text.endswith("\n"):
        event.current_buffer.validate_and_handle()
