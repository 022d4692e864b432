"""The front door: a line and a seat go in, and an outcome comes out. It prints nothing and remembers nothing."""

import errno
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from events.errors import Invalid, Refusal, StorageError
from events.store.record import Record
from journal.commands.catalog import CATALOG
from journal.engine.call import REPLACED, AlreadyPlayed, Call, Request
from journal.engine.perform import perform
from journal.replies import answers
from journal.replies.screen import Launch, Reply, said
from journal.syntax.lexer import Line
from journal.syntax.parser import Parsed, parse
from projections.reports.data import Json
from projections.timeline import audience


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
        """As `--json` gives it. A long view is read here, so call it on the thread that played the line."""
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


def play(request: Request, line: str) -> Outcome:
    try:
        with as_refusals():
            parsed = parse(Line(line), CATALOG)
    except Refusal as refusal:
        return refused(request, line, refusal)
    return answer(request, parsed, line)


def answer(request: Request, parsed: Parsed, line: str) -> Outcome:
    """For a caller that splits the words itself, as a shell does. `line` is what a fix is made from."""
    with closing(Call(request, CATALOG)) as call:
        try:
            with as_refusals(saved=lambda: call.saved):
                result = _once(call, parsed)
        except Refusal as refusal:
            notices = [each for each in call.notices if each == REPLACED]
            return refused(request, line, refusal)._replace(notices=notices, seen=call.seen)
    return Outcome(result, list(dict.fromkeys(call.notices)), call.warning, call.saved, call.seen)


def refused(request: Request, line: str, refusal: Refusal) -> Outcome:
    # A move that is taken does not pay for importing this.
    from journal.assist.fixes import complete_refusal

    try:
        with as_refusals():
            complete_refusal(request, line, refusal)
    except Failure as failure:
        refusal.hint = f"{refusal.hint} {failure.problem}".strip()
    return Outcome(refusal, seen=request.seen)


@contextmanager
def as_refusals(*, saved: bool | Callable[[], bool] = False) -> Iterator[None]:
    """Whatever goes wrong inside becomes a refusal, which says so if the move was `saved` all the same."""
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
    """Windows reports one as an invalid argument."""
    on_windows = (
        sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    )
    return on_windows or isinstance(error, BrokenPipeError)


def _once(call: Call, parsed: Parsed) -> Reply | Launch:
    try:
        return perform(call, parsed)
    except AlreadyPlayed as played:
        record = played.record
    call.notices.append("That line was played already.")
    then = (today := call.timeline()).at(record.head)
    if record.move and record.corrects is None and call.request.past(today).may_see(then):
        frame = next(audience.frames(then, record.head, call.viewer()))
        return answers.reply(answers.after_move(frame, call.seat))
    return said("That was done already.", move=record.head, next=[])


def _of_system(error: OSError) -> Refusal:
    what = f"Could not use {error.filename}" if error.filename else "Could not read or write"
    return StorageError(f"{what}: {error.strerror}.", "Check the path, its permissions and the free space.")
