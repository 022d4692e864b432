"""Lines that ask for secrecy in a way that does not give it."""

import re
from collections.abc import Iterator

from events.store.codec import ask_in
from events.types.story import StoryTold
from journal.assist.draft import Sketch
from journal.assist.masking import SECRETLY
from journal.assist.trial import Trial
from journal.commands.catalog import CATALOG
from journal.commands.edit import wording
from journal.syntax import wishes
from journal.syntax.grammar import SECRET_OPTION
from journal.syntax.lexer import Word
from journal.syntax.lookups import characters
from journal.syntax.parser import find, slip_for

_CORRECTION = re.compile(r"(amend|insert)\s+#?([0-9]{1,9})(?![0-9])\s*", re.IGNORECASE)


def guesses(trial: Trial, line: str) -> Iterator[str]:
    """Yields the line as a note, or with --secret where it belongs."""
    line = line.strip().removeprefix("fatelog ")
    if not (found := _CORRECTION.match(line)):
        yield from _of_move(trial, line)
    elif (held := line[found.end() :]).startswith(":") or wishes.without_mark(held) == "":
        yield from (f"amend {found[2]} {each}" for each in _of_standing(trial, int(found[2]), held.lstrip(": ")))
    else:
        yield from (f"{found[0]}{each}" for each in _of_move(trial, held))


def _of_move(trial: Trial, line: str) -> Iterator[str]:
    first, _, rest = line.partition(" ")
    if first.lower().rstrip(":") in SECRETLY and (then := find(rest.partition(" ")[0], CATALOG)) and then.is_move:
        if "--secret" in then.options and rest.startswith(then.name):
            yield from _with_option(rest)
        if not first.endswith(":"):
            return
    if wishes.opens_with_wish(line):
        yield from _note(line)
        return
    if found := re.match(r">|tell\b:?", line, re.IGNORECASE):
        yield from _note(line[found.end() :])
        return
    sketch = Sketch.of(line)
    command = sketch.command or (find(slip_for(first, CATALOG) or "", CATALOG) if first.islower() else None)
    if command and "--secret" in command.options:
        yield from _with_option(line)
    elif command is None and not (sketch.colon and characters(trial.table).called(sketch.head)):
        yield from _note(line)


def _of_standing(trial: Trial, number: int, words: str) -> Iterator[str]:
    """Yields a standing move retyped as a secret, with any new words."""
    move = trial.timeline.move(number)
    if ask := ask_in(move.events if move else None):
        kept = wishes.without_wish(words) or ""
        if isinstance(ask, StoryTold):
            yield from _note(words)
        elif not ask.is_hidden and ask.text_field in ("words", None):
            bare = ask.model_copy(update={"words": ""}) if ask.text_field else ask
            line = wording.line(bare, trial.timeline.split(number)[0], "plain")
            yield f"{line} --secret" + (f": {kept}" if kept else "")


def _note(words: str) -> Iterator[str]:
    if kept := wishes.without_wish(words):
        yield f"note {kept}"


def _with_option(line: str) -> Iterator[str]:
    sketch = Sketch.of(line)
    head = [kept for word in sketch.head if (kept := _unmarked(word))]
    typed = [Word(word) for word in (*head[1:-1], head[-1] + ":" * sketch.colon)] if head[1:] else []
    if (at := wishes.bare_secret(typed)) is not None:
        del head[at + 1]
        if typed[at].endswith(":") and sketch.command and sketch.command.style == "title":
            yield f"{' '.join(head)} {sketch.rest} --secret"
            return
    while not head[-1].strip("/-–—"):
        head.pop()
    words = wishes.without_wish(sketch.rest)
    words = re.sub(f" ?{SECRET_OPTION.pattern}", "", sketch.rest if words is None else words, flags=re.I).strip()
    if sketch.command and sketch.command.style == "title":
        yield f"{sketch._replace(head=tuple(head), rest=words, colon=sketch.colon and bool(words))} --secret"
    else:
        yield str(sketch._replace(head=(*head, "--secret"), rest=words, colon=sketch.colon and bool(words)))


def _unmarked(word: str) -> str:
    quoted = word[0] in '"“' and word[-1] in '"”'
    kept = wishes.without_mark(word[1:-1] if quoted else word)
    return word if kept is None else f'"{kept}"' if quoted and kept else kept
