"""A refusal's fix: the line that was most likely meant, tried out before it is offered."""

import re
from contextlib import closing, suppress

from events import limits
from events.errors import Forbidden, Refusal, StorageError
from journal.assist import secrets, slips, starts
from journal.assist.draft import Sketch
from journal.assist.masking import shows_wish
from journal.assist.trial import Trial, needs_arguments
from journal.commands.catalog import CATALOG
from journal.engine.asks import StillSecret
from journal.engine.call import Request
from journal.syntax.lexer import Line
from journal.syntax.parser import UnknownCommand, find, parse

_MOST_SLIPS = 3  # in one line
_PLACEHOLDER = re.compile(r"[…\[|]|\b(?![A2-8][HDSC]\b)[A-Z]+\b")


def complete_refusal(request: Request, line: str, refusal: Refusal) -> None:
    """Give it its fix, if one is clear, and take out of its hint any line that would be refused in turn."""
    with closing(Trial(request)) as trial, suppress(StorageError, OSError):
        sentences = re.split(r"(?<=[.?]) (?=[A-Z`])", refusal.hint) if "`" in refusal.hint else [refusal.hint]
        refusal.hint = " ".join(each for each in sentences if not any(map(trial.refusal_of, _lines_in(each))))
        if len(line) <= limits.WORDS + 10 * limits.NAME:
            refusal.fix = _fix(trial, line, refusal)
    if isinstance(refusal, UnknownCommand) and refusal.fix and refusal.fix.split()[0].rstrip(":") != refusal.meant:
        refusal.hint = refusal.hint.removeprefix(f"Did you mean `{refusal.meant}`? ")


def _fix(trial: Trial, line: str, refusal: Refusal) -> str | None:
    """Returns the likeliest line that would play, unless it would tell the table a secret."""
    is_wish, sketch = shows_wish(line), Sketch.of(line)
    if is_wish and not isinstance(refusal, Forbidden):
        fixes = (_accepted(trial, guess) for guess in secrets.guesses(trial, line))
        fix = next(filter(None, fixes), None)
    else:
        fix = _mended(trial, sketch, refusal, _MOST_SLIPS) or _as_prose(trial, sketch, refusal)
    if fix is None:
        return None
    parsed = parse(Line(fix), CATALOG)
    move = parsed.options.get("held", parsed)
    # A bare `secret` that a fix would turn into story words was more likely the option.
    is_wish |= (move.options.get("words") or "").partition(" ")[0] in ("secret", "secretly", "whisper")
    return None if move.command.name == "reveal" or (is_wish and not move.is_secret) else fix


def _accepted(trial: Trial, line: str) -> str | None:
    refusal = trial.refusal_of(line)
    return line if refusal is None else _mended(trial, Sketch.of(line), refusal, _MOST_SLIPS - 1)


def _mended(trial: Trial, sketch: Sketch, refusal: Refusal, slips_left: int) -> str | None:
    if not slips_left or not sketch.head or isinstance(refusal, Forbidden | StorageError | StillSecret):
        return None
    guesses = starts.guesses(trial, sketch) if sketch.command is None else slips.guesses(trial, sketch, refusal)
    for guess, may_have_more in guesses:
        again = trial.refusal_of(str(guess))
        if again is None:
            return str(guess)
        if may_have_more and (fix := _mended(trial, guess, again, slips_left - 1)):
            return fix
    return None


def _as_prose(trial: Trial, sketch: Sketch, refusal: Refusal) -> str | None:
    if refusal.kind != "invalid" or isinstance(refusal, StillSecret) or not starts.is_prose(trial, sketch):
        return None
    # In a shell, `>` would write a file.
    line = f"{'tell' if trial.request.channel == 'shell' else '>'} {sketch.typed}"
    return None if trial.refusal_of(line) else line


def _lines_in(sentence: str) -> list[str]:
    """What it offers in backticks, leaving out forms to fill in and the bare names of commands."""
    return [
        span
        for span in sentence.split("`")[1::2]
        if not _PLACEHOLDER.search(span)
        and (command := find(span.partition(" ")[0], CATALOG))
        and (" " in span or not needs_arguments(command))
    ]
