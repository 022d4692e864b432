"""A refusal's fix: the line that was most likely meant, tried out before it is offered."""

from collections.abc import Iterable
from contextlib import closing, suppress

from events import limits
from events.errors import Forbidden, Hint, Refusal, StorageError
from journal.assist import prose, secrets, slips, starts
from journal.assist.draft import Draft
from journal.assist.masking import SECRETLY, shows_wish
from journal.assist.sentences import Meant, meant
from journal.assist.trial import Trial
from journal.engine.asks import StillSecret
from journal.engine.call import Request
from journal.syntax.command import UnknownCommand
from journal.syntax.line import Line
from journal.syntax.lookups import is_someone_at
from journal.syntax.wishes import Wish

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
            if fix.accepted().name == "tell" and line.command is not fix.command:
                refusal.hints.append(Hint("The table sees narration."))


def _fix(trial: Trial, line: Line, refusal: Refusal) -> Line | None:
    """Returns the likeliest line that would play, unless it would tell the table a secret."""
    is_wish = isinstance(refusal, Wish) or shows_wish(line, lambda word: is_someone_at(trial.table)(word))
    if is_wish and not isinstance(refusal, Forbidden):
        fix = _first_played(trial, secrets.guesses(trial, line), _MOST_SLIPS - 1)
    else:
        fix = _mended(trial, line, refusal, _MOST_SLIPS) or _as_prose(trial, line, refusal)
    if fix is None or fix.move.accepted().name == "reveal":
        return None
    # A bare `secret` that a fix would turn into story words was more likely the option.
    is_wish |= line.move.is_secret or (fix.move.story or "").partition(" ")[0] in _BARE_WISHES
    return None if is_wish and not fix.move.is_secret else fix


def _played(trial: Trial, text: object, slips_left: int) -> Line | None:
    """Returns the line if it would play, or else the likeliest that would with that many more slips mended."""
    refusal = trial.refusal_of(line := trial.line(text))
    return line if refusal is None else _mended(trial, line, refusal, slips_left)


def _first_played(trial: Trial, texts: Iterable[object], slips_left: int) -> Line | None:
    return next(filter(None, (_played(trial, each, slips_left) for each in texts)), None)


def _mended(trial: Trial, line: Line, refusal: Refusal, slips_left: int) -> Line | None:
    # `new scene …` is refused because the journal's file exists.
    is_final = isinstance(refusal, Forbidden | StorageError) and line.head.lower() != "new"
    if not slips_left or not line.head or is_final:
        return None
    draft = Draft.of(line)
    if isinstance(refusal, StillSecret):
        return _first_played(trial, secrets.as_secret(draft), 0)
    if sentence := meant(trial, draft.typed):
        return _first_played(trial, sentence.lines, slips_left - 1)
    guesses = starts.guesses(trial, draft) if draft.command is None else slips.guesses(trial, draft, refusal)
    fixes = (_played(trial, guess, slips_left - 1 if may_have_more else 0) for guess, may_have_more in guesses)
    return next((each for each in fixes if each and _is_story(each.move.story or "", draft)), None)


def _is_story(words: str, draft: Draft) -> bool:
    """False if a respelt word, or one that was typed as an option, has ended up among the story's."""
    options = {word for word in draft.head if word.startswith("--") and word[2:3].isalpha()}
    return words in draft.line.text and options.isdisjoint(words.split())


def _as_prose(trial: Trial, line: Line, refusal: Refusal) -> Line | None:
    """Returns the line as narration if it reads as story. If it reads as something else, the refusal says what."""
    draft = Draft.of(line)
    if not draft.head or isinstance(refusal, Forbidden | StorageError | StillSecret):
        return None
    if sentence := meant(trial, draft.typed):
        _name_cause(trial, refusal, sentence)
    elif refusal.kind == "invalid" and prose.reads_as_story(trial, draft):
        # In a shell, `>` would write a file.
        return _played(trial, f"{'tell' if trial.request.channel == 'shell' else '>'} {draft.typed}", 0)
    elif isinstance(refusal, UnknownCommand) and (advice := prose.advice(trial, draft)):
        refusal.hints = [Hint(advice), *refusal.hints[-1:]]
    return None


def _name_cause(trial: Trial, refusal: Refusal, sentence: Meant) -> None:
    """Says why a sentence that reads as a move has no fix."""
    to_narrate = refusal.hints[-1:] if isinstance(refusal, UnknownCommand) else []
    if sentence.advice:
        refusal.hints = [Hint(sentence.advice), *to_narrate]
    elif sentence.lines and (cause := trial.refusal_of(trial.line(sentence.lines[0]))):
        hints = [each for each in cause.hints if each.line is None or trial.accepts(each.line)]
        refusal.problem = f"That reads as `{sentence.lines[0].partition(':')[0]}`. {cause.problem}"
        refusal.hints = hints + to_narrate
