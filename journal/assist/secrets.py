"""Fixes for lines that ask for secrecy in a way that does not give it."""

import re
from collections.abc import Iterator

from events.store.codec import ask_in
from events.types.story import StoryTold
from journal.assist.draft import Draft, slip_for
from journal.assist.masking import SECRETLY, corrected
from journal.assist.sentences import meant
from journal.assist.trial import Trial
from journal.moves.catalog import command_of, written
from journal.syntax import wishes
from journal.syntax.command import SECRET, find
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from journal.syntax.lookups import characters


def guesses(trial: Trial, line: Line) -> Iterator[str]:
    """Yields the line as a note, or with --secret where it belongs."""
    number, rest = corrected(line)
    if not (line.command and line.command.holds_move and number):
        yield from _of_move(trial, line)
    elif line.held and wishes.without_mark(rest) != "":
        yield from (f"{line.command.name} {number} {each}" for each in _of_move(trial, trial.line(rest)))
    elif line.command.name == "amend":
        yield from (f"amend {number} {each}" for each in _of_standing(trial, number, line))


def as_secret(draft: Draft) -> Iterator[str]:
    """Yields the line with --secret, if its move can be secret."""
    if draft.command and SECRET.name in draft.command.options:
        yield from _with_option(draft)


def _of_move(trial: Trial, line: Line) -> Iterator[str]:
    draft, after_head = Draft.of(line), line.text[line.head.end :].strip()
    if line.head.lower() in SECRETLY and (then := (move := trial.line(after_head)).command) and then.is_move:
        if "--secret" in then.options and move.head == then.name:
            yield from _with_option(Draft.of(move))
        if not (line.head.colon or move.is_speech):
            return
    command = draft.command or (line.head.islower() and find(slip_for(line.head, line.catalog) or "", line.catalog))
    if wishes.opens_with_wish(draft.typed):
        yield from _note(draft.typed)
    elif draft.command and draft.command.name == "tell":
        yield from _note(after_head) if not line.has("--words") else ()
    elif command and "--secret" in command.options:
        yield from _with_option(draft)
    elif not command and not (draft.colon and characters(trial.table).called(draft.head)):
        if sentence := meant(trial, wishes.without_mark(draft.typed) or draft.typed):
            yield from (each for text in sentence.lines for each in as_secret(Draft.of(trial.line(text))))
        yield from _note(draft.typed)
        yield from [f"note {draft.typed}"] if wishes.keeps_from_players(draft.typed) else []


def _of_standing(trial: Trial, number: int, line: Line) -> Iterator[str]:
    """Yields a standing move retyped as a secret, with the line's words if it has any."""
    move, words = trial.timeline.move(number), "" if line.held else line.rest
    kept = words if line.has("--secret") else wishes.without_wish(words)
    if isinstance(ask := ask_in(move.events if move else None), StoryTold):
        yield from [f"note {kept}"] if kept else []
    elif ask and not ask.is_hidden and SECRET.name in command_of(ask).options:
        bare = ask.model_copy(update={"words": ""}) if ask.text_field else ask
        text = written(bare, trial.timeline.split(number)[0])
        # Outside exact mode, braces would become part of a name.
        if line.exact or "{" not in text:
            yield f"{text} --secret" + (f": {kept}" if kept else "")


def _note(words: str) -> Iterator[str]:
    grouped = re.fullmatch('"([^"]*)"', words)
    if kept := wishes.without_wish(grouped[1] if grouped else words):
        yield f"note {kept}"


def _with_option(draft: Draft) -> Iterator[str]:
    """Yields the line with its sign of secrecy replaced by --secret."""
    head, is_title = (
        [kept for word in draft.head if (kept := _unmarked(word))],
        draft.command and draft.command.style == "title",
    )
    typed = [Word(word) for word in (*head[1:-1], head[-1] + ":" * draft.colon)] if head[1:] else []
    if (at := wishes.bare_secret(typed)) is not None:
        del head[at + 1]
        if typed[at].endswith(":") and is_title:
            yield f"{' '.join(head)} {draft.rest} --secret"
            return
    while not head[-1].strip("/-–—"):
        head.pop()
    words = wishes.without_wish(draft.rest)
    words = wishes.SECRET_OPTION.sub("", draft.rest if words is None else words).strip()
    draft = draft._replace(rest=words, colon=draft.colon and bool(words))
    yield f"{draft.saying(*head)} --secret" if is_title else str(draft.saying(*head, "--secret"))


def _unmarked(word: str) -> str:
    quoted = word[0] in '"“' and word[-1] in '"”'
    kept = wishes.without_mark(word[1:-1] if quoted else word)
    return word if kept is None else f'"{kept}"' if quoted and kept else kept
