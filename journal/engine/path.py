"""The path of a line, from its text to its reply. Nothing here prints or remembers, so threads can share it."""

import errno
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from events.errors import Invalid, Refusal, StorageError
from events.store.record import Record
from journal.engine.asks import ask_of, doubts, named_file, require_seat
from journal.engine.call import REPLACED, AlreadyPlayed, Call, Request
from journal.engine.tools import Tool
from journal.moves.catalog import decide
from journal.replies.answers import after_move, reply
from journal.replies.screen import Launch, Reply, said
from journal.syntax.command import Catalog, Command, Misuse
from journal.syntax.lexer import Lexer
from journal.syntax.line import Line
from journal.syntax.parser import parse
from projections.table.audience import Frame
from projections.table.topic import Json
from projections.timeline.frames import frames

_WHY_NOT = {
    "script": "A script holds only moves and history commands.",
    "prompt": "Type `quit` first, and run it from the shell.",
    "pipe": "Run it from the shell.",
}


class Failure(Invalid):
    """A fault of fatelog's own, which must not end a game."""

    def __init__(self, error: Exception) -> None:
        # The error's own message could quote a secret.
        super().__init__(f"fatelog failed on that line ({type(error).__name__}).", "Try it another way.")


class Outcome(NamedTuple):
    result: Reply | Launch | Refusal
    notices: Sequence[str] = ()
    warning: str = ""  # the move was saved, but the disk reported an error
    saved: bool = False
    seen: Record | None = None  # the journal's last record, to pass back with the next request

    def data(self) -> Json:
        """Returns what `--json` prints. A long view is read here, so call it on the thread that played the line."""
        if isinstance(self.result, Reply):
            try:
                with as_refusals(saved=self.saved):
                    return self.with_notices(self.result.data())
            except Refusal as refusal:
                return self._replace(result=refusal).data()
        refused = self.result
        assert isinstance(refused, Refusal)
        fix = {"fix": refused.fix} if refused.fix else {}
        error = {"kind": refused.kind, "message": str(refused), "hint": refused.hint, **fix}
        return self.with_notices({"error": error})

    def with_notices(self, data: Json) -> Json:
        if self.notices and "next" in data:
            # A move's text is all that a person would have been told.
            data = data | {"text": "\n".join([data["text"], *self.notices])}
        notices = {"notices": list(self.notices)} if self.notices else {}
        return data | notices | ({"warning": self.warning} if self.warning else {})


def read_line(lexer: Lexer, catalog: Catalog) -> Line:
    """Returns the parsed line. A fault of the parser's own becomes its refusal."""
    try:
        with as_refusals():
            return parse(lexer, catalog)
    except Refusal as failure:
        return Line(lexer.text, catalog, refusal=failure)


def play(request: Request, line: Line) -> Outcome:
    """Carries out one line. Whatever goes wrong, the outcome is a refusal and not an error."""
    with closing(Call(request, line.catalog)) as call:
        try:
            with as_refusals(saved=lambda: call.saved):
                result = _perform_once(call, line)
        except Refusal as refusal:
            return Outcome(refusal, [each for each in call.notices if each == REPLACED], seen=call.seen)
    return Outcome(result, list(dict.fromkeys(call.notices)), call.warning, call.saved, call.seen)


def play_together(request: Request, lines: Sequence[Line]) -> None:
    """Saves all of the moves and corrections, or raises the refusal of one. A repeated request does nothing."""
    with closing(Call(request, lines[0].catalog)) as call, as_refusals(), suppress(AlreadyPlayed), call.script():
        for line in lines:
            perform(call, line)


def perform(call: Call, line: Line) -> Reply | Launch:
    """Takes a parsed line along the whole path: admit, resolve names, check the seat, decide, append, fold, reply."""
    command = admit(call.request, line)
    if spellings := named_file(require_seat(call.seat, line.move), line.move, call.seat):
        call.attachments.read(spellings)
    if isinstance(command, Tool):
        return command.run(call, line)
    if (creates := command.name == "new") and call.seat.kind != "owner":
        raise call.seat.refusal("use `new`", "the file's owner")
    with call.writing(create=creates) as campaign:
        table, before = campaign.table, campaign.last
        ask = ask_of(call, line, table, table, campaign.timeline)
        events = decide(table, ask, campaign.next_number, campaign.chance)
        move = campaign.add(events, call.stamp)
    call.notices += doubts(ask, table, before, call.request)
    coaches_rolls = call.request.coaches_rolls
    return call.answer(lambda: after_move(Frame(move, table, call.viewer()), call.seat, coaches_rolls=coaches_rolls))


def admit(request: Request, line: Line) -> Command:
    """Returns the line's command, or raises any refusal that needs no look at the journal."""
    command, channel = require_seat(request.seat, line), request.channel
    if channel not in command.channels:
        raise Invalid(f"`{command.name}` cannot be used here.", _WHY_NOT[channel])
    if channel != "shell" and line.has("--file") and request.seat.kind != "owner":
        raise request.seat.refusal("name a file", "the file's owner")
    if channel != "shell" and (line.has("--file") or (line.has("--json") and not request.json)):
        name = "--file" if line.has("--file") else "--json"
        raise Misuse(f"{name} holds for a whole run, so it goes before `live` or `run`.")
    return command


@contextmanager
def as_refusals(*, saved: bool | Callable[[], bool] = False) -> Iterator[None]:
    """Turns whatever goes wrong inside into a refusal, which says so if the move was `saved` all the same."""
    try:
        yield
    except Exception as error:
        if is_closed_pipe(error):
            raise BrokenPipeError from error
        refusal = (
            error if isinstance(error, Refusal) else _of_system(error) if isinstance(error, OSError) else Failure(error)
        )
        if saved() if callable(saved) else saved:
            raise refusal.within("The move was saved, but its reply failed") from error
        raise refusal from (None if refusal is error else error)


def is_closed_pipe(error: Exception) -> bool:
    """True if the reader of our output has gone. Windows reports that as an invalid argument."""
    on_windows = (
        sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    )
    return on_windows or isinstance(error, BrokenPipeError)


def _perform_once(call: Call, line: Line) -> Reply | Launch:
    """Performs the line or, if its request was answered before, repeats that answer."""
    try:
        return perform(call, line)
    except AlreadyPlayed as played:
        record = played.record
    call.notices.append("That line was played already.")
    then = (today := call.timeline()).at(record.head)
    if record.move and record.corrects is None and call.request.past(today).may_see(then):
        return reply(after_move(next(frames(then, record.head, call.viewer())), call.seat))
    return said("That was done already.", move=record.head, next=[])


def _of_system(error: OSError) -> Refusal:
    what = f"Could not use {error.filename}" if error.filename else "Could not read or write"
    return StorageError(f"{what}: {error.strerror}.", "Check the path, its permissions and the free space.")
