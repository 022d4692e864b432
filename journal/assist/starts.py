"""Lines that do not begin with a command: a slip for one, a missing one, or plain prose."""

import re
from collections.abc import Iterator

from events.errors import Refusal
from journal.assist import masking
from journal.assist.draft import Guess, Sketch
from journal.assist.trial import Trial, needs_arguments
from journal.commands.catalog import CATALOG
from journal.moves.sides import VERSUS
from journal.syntax.command import Command
from journal.syntax.lexer import SMALL_WORDS
from journal.syntax.names import Unknown
from journal.syntax.parser import named, slip_for
from journal.syntax.values import read_cards

_MECHANICS = re.compile(r"(?<!\S)(?:vs\.?|--[a-z-]{2,}|(?=0*[-+])[-+0]{4}|4df\S*)(?![^\s:])", re.IGNORECASE)


def guesses(trial: Trial, sketch: Sketch) -> Iterator[Guess]:
    first, *more = sketch.head
    if _are_cards([word for word in sketch.head if word.lower() not in ("on", "layer")]):
        yield from (Guess(sketch.saying(command, *sketch.head), False) for command in ("play", "complicate"))
    elif _are_cards([first]) and not first.istitle() and first not in SMALL_WORDS and not sketch.colon:
        yield Guess(sketch.saying("play", *sketch.head))
    if re.match(r"[0-9]*d[0-9f]", first.lower()):
        yield Guess(sketch.saying("dice", *sketch.head))
    if len(first) == 1:
        # A phone capitalises the short form, but I also begins a sentence.
        yield Guess(sketch.changed(0, first.lower()), False)
    if (meant := slip_for(first, CATALOG)) and _is_safe_guess(named(meant, CATALOG), sketch):
        yield Guess(sketch.changed(0, meant), first.islower())
    if sketch.colon and first.lower() not in SMALL_WORDS - {"the"}:
        yield Guess(sketch.saying("say", *sketch.head), False)
        yield from _misspelt_speaker(trial, sketch)
    if any(word.lower() in VERSUS for word in more):
        yield Guess(sketch.saying("roll", *sketch.head), False)


def is_prose(trial: Trial, sketch: Sketch) -> bool:
    if not sketch.head or _MECHANICS.search(sketch.typed) or masking.masked(sketch.typed, trial.request.path):
        return False
    first, *more = sketch.head
    if command := sketch.command:
        sentence = first.istitle() or first == "i" or (bool(more) and more[0] in SMALL_WORDS)
        return sentence and len(more) > 1 and command.style != "prose"
    if _are_cards([first]) and not first.istitle() and first.lower() not in SMALL_WORDS:
        return False
    if first.islower() and slip_for(first, CATALOG):
        return bool(more) and more[0] in SMALL_WORDS
    return bool(more) or sketch.colon or not (first.isascii() and first.isalnum())


def _is_safe_guess(command: Command, sketch: Sketch) -> bool:
    if command.is_move and (command.style == "words" or sketch.head[0].islower()):
        return True
    # A title or prose command accepts any sentence, and a view is not tried out, so those need more of a sign.
    bare = len(sketch.head) == 1 and not sketch.colon and not needs_arguments(command)
    has_seats = bool(command.seats.kinds) and not command.is_move
    return has_seats and (bare or "script" in command.channels or (command.name == "search" and bool(sketch.head[1:])))


def _misspelt_speaker(trial: Trial, sketch: Sketch) -> Iterator[Guess]:
    refusal = trial.refusal_of(str(sketch.saying("say", *sketch.head)))
    if len(sketch.head) == 1 and isinstance(refusal, Unknown) and refusal.meant:
        yield Guess(sketch.saying("say", refusal.meant), False)


def _are_cards(words: list[str]) -> bool:
    try:
        return bool(read_cards(words))
    except Refusal:
        return False
