"""Lines that do not begin with a command: a slip for one, or a missing one."""

import re
from collections.abc import Iterator

from events.errors import Refusal
from journal.assist.draft import Draft, Guess, slip_for
from journal.assist.trial import Trial
from journal.syntax.command import Command, command_named
from journal.syntax.names import Unknown
from journal.syntax.values import VERSUS, read_cards
from projections.text.words import SMALL_WORDS


def guesses(trial: Trial, draft: Draft) -> Iterator[Guess]:
    first, *more = draft.head
    if are_cards([word for word in draft.head if word.lower() not in ("on", "layer")]):
        yield from (Guess(draft.saying(command, *draft.head), False) for command in ("play", "complicate"))
    elif are_cards([first]) and not first.istitle() and first not in SMALL_WORDS and not draft.colon:
        yield Guess(draft.saying("play", *draft.head))
    if re.match(r"[0-9]*d[0-9f]", first.lower()):
        yield Guess(draft.saying("dice", *draft.head))
    if len(first) == 1 and first.isupper():
        # A phone capitalises the short form, but I also begins a sentence.
        yield Guess(draft.changed(0, first.lower()), False)
    meant = None if trial.is_someone(first) else slip_for(first, trial.catalog)
    if meant and _is_safe_guess(command_named(meant, trial.catalog), draft):
        yield Guess(draft.changed(0, meant), first.islower())
    if draft.colon and first.lower() not in SMALL_WORDS - {"the"}:
        yield Guess(draft.saying("say", *draft.head), False)
        yield from _misspelt_speaker(trial, draft)
    if any(word.lower() in VERSUS for word in more):
        yield Guess(draft.saying("roll", *draft.head), False)


def _is_safe_guess(command: Command, draft: Draft) -> bool:
    if command.is_move and (command.style == "words" or draft.head[0].islower()):
        return True
    # A title or prose command accepts any sentence, and a view is not tried out, so those need more of a sign.
    bare = len(draft.head) == 1 and not draft.colon and not command.needs_arguments
    has_seats = bool(command.seats.kinds) and not command.is_move
    return has_seats and (bare or "script" in command.channels or (command.name == "search" and len(draft.head) > 1))


def _misspelt_speaker(trial: Trial, draft: Draft) -> Iterator[Guess]:
    refusal = trial.refusal_of(trial.line(draft.saying("say", *draft.head)))
    if len(draft.head) == 1 and isinstance(refusal, Unknown) and refusal.meant:
        yield Guess(draft.saying("say", refusal.meant), False)


def are_cards(words: list[str]) -> bool:
    try:
        return bool(read_cards(words))
    except Refusal:
        return False
