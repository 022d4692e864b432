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
from journal.syntax.lookups import characters, move_meant
from projections.text.secrecy.option import SECRET_OPTION, without_option
from projections.text.secrecy.signs import may_be_the_gms


def guesses(trial: Trial, line: Line) -> Iterator[str]:
    """Yields the line as a note, or with --secret where it belongs."""
    number, rest = corrected(line)
    if not (line.command and line.command.holds_move and number):
        yield from _of_move(trial, line)
    elif line.held and without_option(rest) != "":
        yield from (f"{line.command.name} {number} {each}" for each in _of_move(trial, trial.line(rest)))
    elif line.command.name == "amend":
        yield from (
            f"amend {number} {each}"
            for each in _of_standing(trial, move_meant(number, trial.timeline, trial.request.seat), line)
        )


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
    if not draft.command and command and command.name == "whisper":
        yield f"whisper {after_head}"
    elif not draft.command and wishes.opens_with_wish(draft.typed):
        yield from _note(draft.typed)
    elif draft.command and draft.command.name == "tell":
        yield from (
            _note(line.text.strip() if line.text.lstrip().startswith(">!") else after_head)
            if not line.has("--words")
            else ()
        )
    elif command and "--secret" in command.options:
        yield from _with_option(draft)
    elif not command and not (draft.colon and characters(trial.table).called(draft.head)):
        if sentence := meant(trial, without_option(draft.typed) or draft.typed):
            yield from (each for text in sentence.lines for each in as_secret(Draft.of(trial.line(text))))
        yield from _note(draft.typed)
        yield from [f"note {draft.typed}"] if may_be_the_gms(draft.typed) and not wishes.in_words(draft.typed) else []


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
    command, *names = [kept for word in draft.head if (kept := _without_option(word))]
    is_title = draft.command and draft.command.style == "title"
    owner = 1 if command.lower() == "aspect" else 0
    if label := wishes.bare_label([Word(word) for word in names[owner:]], is_character=command.lower() == "npc"):
        is_lead_in = is_title and draft.colon and owner + label.stop == len(names)
        del names[owner + label.start : owner + label.stop]
        if is_lead_in:
            yield f"{' '.join([command, *names])} {draft.rest} --secret"
            return
    elif not (draft.command and draft.command.takes_path) and (bare := wishes.without_wish(" ".join(names))):
        names = bare.split()
    while names and not names[-1].strip("/-–—"):
        names.pop()
    words = wishes.without_wish(draft.rest)
    words = SECRET_OPTION.sub("", draft.rest if words is None else words).strip()
    draft = draft._replace(rest=words, colon=draft.colon and bool(words))
    yield f"{draft.saying(command, *names)} --secret" if is_title else str(draft.saying(command, *names, "--secret"))


def _without_option(word: str) -> str:
    quoted = word[0] in '"“' and word[-1] in '"”'
    kept = without_option(word[1:-1] if quoted else word)
    return word if kept is None else f'"{kept}"' if quoted and kept else kept
