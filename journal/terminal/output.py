"""Prints the outcome of a line, as text or as JSON."""

import sys
from contextlib import suppress

from events.errors import Refusal
from journal.engine.path import Outcome, as_refusals
from journal.replies.screen import Reply, Screen


class Output:
    def __init__(self, *, json: bool) -> None:
        self.screen = Screen()
        self._json = json

    def show(self, outcome: Outcome) -> Refusal | None:
        """Prints the outcome. Returns its refusal, or one that arose while a long view was being written."""
        if isinstance(outcome.result, Reply):
            try:
                with as_refusals(saved=outcome.saved):
                    self._reply(outcome, outcome.result)
                return None
            except Refusal as refusal:
                outcome = outcome._replace(result=refusal)
        assert isinstance(outcome.result, Refusal)
        self._refuse(outcome, outcome.result)
        return outcome.result

    def _reply(self, outcome: Outcome, reply: Reply) -> None:
        if not self._json:
            reply.draw(self.screen)
            for notice in outcome.notices:
                (Screen(sys.stderr) if reply.is_document else self.screen).notice(notice)
            if outcome.warning:
                Screen(sys.stderr).say(outcome.warning)
        elif reply.chunks:
            self.screen.write(reply.chunks())
        else:
            self.screen.json(outcome.with_notices(reply.data()))

    def _refuse(self, outcome: Outcome, refusal: Refusal) -> None:
        # If standard output itself has failed, standard error may still get through.
        with suppress(OSError):
            if self._json:
                self.screen.json(outcome.data())
                return
        errors = Screen(sys.stderr)
        for notice in outcome.notices:
            errors.notice(notice)
        errors.say(f"{refusal.problem}\n{refusal.hint}".strip())
