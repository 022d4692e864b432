"""A refusal's fix: the line that was most likely meant, tried out before it is offered."""

from contextlib import closing, suppress

from events import limits
from events.errors import Forbidden, Refusal, StorageError
from journal.assist import secrets, slips, starts
from journal.assist.draft import Draft
from journal.assist.masking import SECRETLY, shows_wish
from journal.assist.trial import Trial
from journal.engine.asks import StillSecret
from journal.engine.call import Request
from journal.syntax.command import UnknownCommand
from journal.syntax.line import Line

_MOST_SLIPS = 3  # in one line
_BARE_WISHES = (*SECRETLY, "whisper")


def add_fix(request: Request, line: Line, refusal: Refusal) -> None:
    """Gives the refusal its fix, if one is clear, and drops each hint whose line would be refused in turn."""
    with closing(Trial(request, line)) as trial, suppress(StorageError, OSError):
        refusal.hints = [each for each in refusal.hints if each.line is None or trial.accepts(each.line)]
        if len(line.text) <= limits.WORDS + 10 * limits.NAME and (fix := _fix(trial, line, refusal)):
            refusal.fix = fix.text
            if isinstance(refusal, UnknownCommand) and fix.command is not refusal.meant:
                refusal.hints = [each for each in refusal.hints if each != refusal.guess]


def _fix(trial: Trial, line: Line, refusal: Refusal) -> Line | None:
    """Returns the likeliest line that would play, unless it would tell the table a secret."""
    is_wish = shows_wish(line)
    if is_wish and not isinstance(refusal, Forbidden):
        fix = next(filter(None, (_played(trial, each, _MOST_SLIPS - 1) for each in secrets.guesses(trial, line))), None)
    else:
        fix = _mended(trial, line, refusal, _MOST_SLIPS) or _as_prose(trial, line, refusal)
    if fix is None or fix.move.accepted().name == "reveal":
        return None
    # A bare `secret` that a fix would turn into story words was more likely the option.
    is_wish |= (fix.move.story or "").partition(" ")[0] in _BARE_WISHES
    return None if is_wish and not fix.move.is_secret else fix


def _played(trial: Trial, text: object, slips_left: int) -> Line | None:
    """Returns the line if it would play, or else the likeliest that would with that many more slips mended."""
    refusal = trial.refusal_of(line := trial.line(text))
    return line if refusal is None else _mended(trial, line, refusal, slips_left)


def _mended(trial: Trial, line: Line, refusal: Refusal, slips_left: int) -> Line | None:
    if not slips_left or not line.head or isinstance(refusal, Forbidden | StorageError | StillSecret):
        return None
    draft = Draft.of(line)
    guesses = starts.guesses(trial, draft) if draft.command is None else slips.guesses(trial, draft, refusal)
    fixes = (_played(trial, guess, slips_left - 1 if may_have_more else 0) for guess, may_have_more in guesses)
    return next(filter(None, fixes), None)


def _as_prose(trial: Trial, line: Line, refusal: Refusal) -> Line | None:
    draft = Draft.of(line)
    if refusal.kind != "invalid" or isinstance(refusal, StillSecret) or not starts.is_prose(trial, draft):
        return None
    # In a shell, `>` would write a file.
    return _played(trial, f"{'tell' if trial.request.channel == 'shell' else '>'} {draft.typed}", 0)
