"""Play a line for a person: as the engine does, with a fix for any refusal."""

from events.errors import Hint, Refusal
from journal.engine.call import Request
from journal.engine.path import Failure, Outcome, as_refusals, play
from journal.syntax.line import Line


def answer(request: Request, line: Line) -> Outcome:
    outcome = play(request, line)
    if isinstance(refusal := outcome.result, Refusal):
        # A move that is taken does not pay for importing this.
        from journal.assist.fixes import add_fix

        try:
            with as_refusals():
                add_fix(request, line, refusal)
        except Failure as failure:
            refusal.hints.append(Hint(failure.problem))
    return outcome
