"""Lines that do not begin with a command: a slip for one, a missing one, or plain prose."""

import re
from collections.abc import Iterator

from events.errors import Refusal
from journal.assist.draft import Draft, Guess, slip_for
from journal.assist.masking import masked
from journal.assist.trial import Trial
from journal.syntax.command import Command, command_named
from journal.syntax.lexer import SMALL_WORDS
from journal.syntax.names import Unknown
from journal.syntax.values import VERSUS, read_cards

_MECHANICS = re.compile(r"(?<!\S)(?:vs\.?|--[a-z-]{2,}|(?=0*[-+])[-+0]{4}|4df\S*)(?![^\s:])", re.IGNORECASE)


def guesses(trial: Trial, draft: Draft) -> Iterator[Guess]:
    first, *more = draft.head
    if _are_cards([word for word in draft.head if word.lower() not in ("on", "layer")]):
        yield from (Guess(draft.saying(command, *draft.head), False) for command in ("play", "complicate"))
    elif _are_cards([first]) and not first.istitle() and first not in SMALL_WORDS and not draft.colon:
        yield Guess(draft.saying("play", *draft.head))
    if re.match(r"[0-9]*d[0-9f]", first.lower()):
        yield Guess(draft.saying("dice", *draft.head))
    if len(first) == 1:
        # A phone capitalises the short form, but I also begins a sentence.
        yield Guess(draft.changed(0, first.lower()), False)
    if (meant := slip_for(first, trial.catalog)) and _is_safe_guess(command_named(meant, trial.catalog), draft):
        yield Guess(draft.changed(0, meant), first.islower())
    if draft.colon and first.lower() not in SMALL_WORDS - {"the"}:
        yield Guess(draft.saying("say", *draft.head), False)
        yield from _misspelt_speaker(trial, draft)
    if any(word.lower() in VERSUS for word in more):
        yield Guess(draft.saying("roll", *draft.head), False)


def is_prose(trial: Trial, draft: Draft) -> bool:
    if not draft.head or _MECHANICS.search(draft.typed) or masked(draft.line, trial.request.path):
        return False
    first, *more = draft.head
    if command := draft.command:
        sentence = first.istitle() or first == "i" or (bool(more) and more[0] in SMALL_WORDS)
        return sentence and len(more) > 1 and command.style != "prose"
    if _are_cards([first]) and not first.istitle() and first.lower() not in SMALL_WORDS:
        return False
    if first.islower() and slip_for(first, trial.catalog):
        return bool(more) and more[0] in SMALL_WORDS
    return bool(more) or draft.colon or not (first.isascii() and first.isalnum())


def _is_safe_guess(command: Command, draft: Draft) -> bool:
    if command.is_move and (command.style == "words" or draft.head[0].islower()):
        return True
    # A title or prose command accepts any sentence, and a view is not tried out, so those need more of a sign.
    bare = len(draft.head) == 1 and not draft.colon and not command.needs_arguments
    has_seats = bool(command.seats.kinds) and not command.is_move
    return has_seats and (bare or "script" in command.channels or (command.name == "search" and bool(draft.head[1:])))


def _misspelt_speaker(trial: Trial, draft: Draft) -> Iterator[Guess]:
    refusal = trial.refusal_of(trial.line(draft.saying("say", *draft.head)))
    if len(draft.head) == 1 and isinstance(refusal, Unknown) and refusal.meant:
        yield Guess(draft.saying("say", refusal.meant), False)


def _are_cards(words: list[str]) -> bool:
    try:
        return bool(read_cards(words))
    except Refusal:
        return False
