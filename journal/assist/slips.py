"""Lines that begin with a command, and go wrong after it."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from events.errors import Refusal
from events.text import fold
from journal.assist.draft import Guess, Sketch, one_of
from journal.assist.trial import Trial
from journal.moves.sides import LADDER, VERSUS, NoVersus, UnknownOpponent
from journal.syntax import dice, values
from journal.syntax.grammar import StrayOption
from journal.syntax.lexer import SMALL_WORDS, Word
from journal.syntax.lookups import aspects_of, characters, named
from journal.syntax.names import FILLER, Unknown
from journal.syntax.newcomers import KnownWithAspect

# After `vs` these mean a difficulty, but not which. None of them is a new opponent.
_DEGREES = frozenset(
    {"easy", "hard", "difficult", "difficulty", "medium", "moderate", "normal", "tough", "trivial", "impossible"}
    | {"simple", "tricky", "challenging", "very", "high", "low", "dc", "one", "two", "three", "four", "five", "six"}
)
_LONGEST_NEW_NAME = 3  # words
# A word, and what was typed against it with no space: dice, a number after `vs`, or the words after a colon.
_GLUED = re.compile(r"([^\W\d_]{2,}+)([-+][-+0]{3}|[-+][1-9])|(vs?)(-?[0-9]+)|([^\s:]++:)([^\W\d].*)", re.IGNORECASE)


def guesses(trial: Trial, sketch: Sketch, refusal: Refusal) -> Iterator[Guess]:
    """The likeliest first."""
    assert sketch.command
    name = sketch.command.name
    if name == "compel":
        yield from _compel_of_the_story(trial, sketch, refusal)
    if refusal.kind == "illegal":
        return
    if isinstance(refusal, StrayOption):
        yield from _option_before_colon(sketch, refusal.option)
    if isinstance(refusal, KnownWithAspect):
        yield Guess(sketch.saying(*(word.removeprefix("@") for word in sketch.head)))
    if name == "about" and refusal.kind == "ambiguous":
        yield from _not_the_thread(trial, sketch)
    if refusal.kind != "invalid":
        return
    yield from _options(sketch)
    # A view is not tried out, so nothing more is guessed of one.
    if "script" not in sketch.command.channels:
        return
    yield from _spacing(sketch)
    if isinstance(refusal, Unknown):
        yield from _own_pc(trial, sketch, refusal)
    if name == "roll":
        yield from _roll(trial, sketch, refusal)
    if name == "give":
        yield from _give(trial, sketch)
    if sketch.colon and name != "say" and characters(trial.table).called(sketch.head):
        yield Guess(sketch.saying("say", *sketch.head), False)
    if isinstance(refusal, Unknown) and refusal.meant:
        yield from _replaced(sketch, refusal.typed, refusal.meant)
    if not sketch.colon and sketch.command.style == "words":
        yield from _colon(trial, sketch)
    if isinstance(refusal, Unknown) and refusal.meant is None:
        yield from _newcomer(sketch, refusal)


def _replaced(sketch: Sketch, typed: str, meant: str) -> Iterator[Guess]:
    words = typed.split()
    for at in range(1, len(sketch.head)):
        if [word.strip("[]()") for word in sketch.head[at : at + len(words)]] == words:
            yield Guess(sketch.saying(*sketch.head[:at], *meant.split(), *sketch.head[at + len(words) :]))
            return


def _spacing(sketch: Sketch) -> Iterator[Guess]:
    for at, word in enumerate(sketch.head[1:], 1):
        if glued := _GLUED.fullmatch(word):
            yield Guess(Sketch.of(str(sketch.changed(at, *filter(None, glued.groups())))))
            return


def _options(sketch: Sketch) -> Iterator[Guess]:
    """One that is misspelt or lacks its dashes."""
    assert sketch.command
    options = [name for name, option in sketch.command.options.items() if not option.hidden]
    for at, word in enumerate(sketch.head[1:], 1):
        rest_is_dice = all(map(dice.looks_like, sketch.head[at + 1 :]))
        if f"--{word}" in options and sketch.command.options[f"--{word}"].is_flag and rest_is_dice:
            yield Guess(sketch.changed(at, f"--{word}"))
        elif word.startswith("--") and word not in options:
            yield from (Guess(sketch.changed(at, near)) for near in get_close_matches(word[:40], options, 1, 0.8))


def _option_before_colon(sketch: Sketch, option: str) -> Iterator[Guess]:
    assert sketch.command
    if not sketch.colon or option not in sketch.command.options or option == "--words":
        return
    if sketch.command.options[option].is_flag and sketch.rest.startswith(f"{option} "):
        yield Guess(sketch._replace(head=(*sketch.head, option), rest=sketch.rest.removeprefix(option).strip()))
        return
    size = 1 if sketch.command.options[option].is_flag else 2
    story, *moved = f"_ {sketch.rest}".rsplit(maxsplit=size)
    yield Guess(sketch._replace(head=(*sketch.head, option, *moved[1:]), rest=story[2:]))


def _compel_of_the_story(trial: Trial, sketch: Sketch, refusal: Refusal) -> Iterator[Guess]:
    if "--story" in sketch.head:
        return
    story = sketch.saying(*sketch.head, "--story")
    if refusal.kind == "illegal":
        yield Guess(story, False)
    elif isinstance(refusal, Unknown):
        # No WHO, and no roll to tell whose aspect it is.
        cast, table = characters(trial.table), trial.table
        owners = [pc.id for pc in table.pcs if aspects_of(table, pc.id).matches(sketch.head[1:])]
        whose = [sketch.changed(0, sketch.head[0], cast.handle(who) or "") for who in owners]
        yield from one_of(whose)


def _own_pc(trial: Trial, sketch: Sketch, refusal: Unknown) -> Iterator[Guess]:
    """A player with one PC calls them `me`, or leaves the name out of a roll."""
    assert sketch.command
    own = [pc.id for pc in trial.table.pcs if trial.request.seat.is_called(pc.player)]
    if len(own) == 1 and (name := characters(trial.table).handle(own[0])):
        if refusal.typed.lower() == "me":
            yield from _replaced(sketch, refusal.typed, name)
        elif sketch.command.name == "roll" and not refusal.meant:
            yield Guess(sketch.changed(0, sketch.head[0], name), False)


def _not_the_thread(trial: Trial, sketch: Sketch) -> Iterator[Guess]:
    """Threads are often named after someone or something, which is then the likelier subject."""
    table = trial.table
    words, options = ([each for each in sketch.head[1:] if each.startswith("--") == option] for option in (False, True))
    others = named((each for each in table.entries() if each.is_present and each.kind != "thread"), "")
    yield from one_of([sketch.saying("about", table.name(id), *options) for id in others.called(words)])


def _roll(trial: Trial, sketch: Sketch, refusal: Refusal) -> Iterator[Guess]:
    head = sketch.head
    if isinstance(refusal, NoVersus):
        # A signed number is a bonus, and 0000 is dice.
        starts = [at for at in range(2, len(head)) if not re.fullmatch(r"[-+].*|0{4}", head[at])]
        tried = [sketch.changed(at, "vs", head[at]) for at in starts]
        numbers = [each for at, each in zip(starts, tried, strict=True) if re.fullmatch(r"[0-9]{1,2}", head[at])]
        yield from one_of([each for each in tried if trial.accepts(each)][:1] or numbers)
    versus = next((at for at, word in enumerate(head) if word.lower() in VERSUS), len(head))
    after = head[versus + 2 :]
    if after and values.as_number(head[versus + 1]) is not None and all(map(_is_dice, after)):
        yield Guess(sketch.saying(*head[:versus], *after, *head[versus : versus + 2]))
    for at, word in enumerate(head[:versus]):
        if re.fullmatch(r"[1-6]{4}", word):
            yield Guess(sketch.changed(at, f"d6={word}"))
    if isinstance(refusal, UnknownOpponent) and not refusal.meant:
        for rung in get_close_matches(refusal.typed.lower(), LADDER, 1, 0.8):
            yield from _replaced(sketch, refusal.typed, rung)


def _newcomer(sketch: Sketch, refusal: Unknown) -> Iterator[Guess]:
    assert sketch.command
    is_speaker = sketch.command.name == "say" and sketch.colon
    if not (is_speaker or isinstance(refusal, UnknownOpponent)) or refusal.typed not in sketch.head[1:]:
        return
    at = len(sketch.head) - 1 - sketch.head[::-1].index(refusal.typed)
    name = [word for word in sketch.head[at:] if not _is_dice(word)]
    if name and len(name) <= _LONGEST_NEW_NAME and name[0][0].isalpha() and _DEGREES.isdisjoint(map(str.lower, name)):
        yield Guess(sketch.changed(at, f"@{refusal.typed}"), False)


def _give(trial: Trial, sketch: Sketch) -> Iterator[Guess]:
    """`give WHO N` is the GM's gift, and `give WHO ITEM` comes from its holder."""
    table, (command, *words) = trial.table, sketch.head
    if "to" in words[1:-1]:
        what, whom = words[: words.index("to")], words[words.index("to") + 1 :]
        yield Guess(sketch.saying(command, *what, *whom), False)
        words = [*whom, *what]
    cast = characters(table)
    size = cast.longest([Word(word) for word in words])[0]
    # With two holders named already, something else is wrong.
    if not size or any(cast.found([word]) or word.lower() in ("gm", "pool") for word in words[size : size + 1]):
        return
    items = named((each for each in table.notebook if each.kind == "item" and each.is_present), "")
    holders = [table.entry(item).holder for item in items.matches(words[-1:])]
    sources = [cast.handle(who) if who and who in cast.names else "scene" for who in holders] or [
        "gm" if table.gm else "pool"
    ]
    yield from one_of([sketch.saying(command, source, *words) for source in sources if source])


def _colon(trial: Trial, sketch: Sketch) -> Iterator[Guess]:
    """After the shortest move that is accepted, and whatever follows it that is plainly more of the move."""
    assert sketch.command
    head, name = sketch.head, sketch.command.name
    # A sentence that merely begins with a command's word is prose, and must not end the evening.
    if (
        len(head) < 2
        or (head[0].istitle() and head[1].islower())
        or (name in ("end", "concede") and head[1][0].islower())
    ):
        return
    table = trial.table
    known = [*(each.name for each in table.entries()), *table.aspects_in_play().values()]
    vocabulary = {word for each in known for word in fold(each).split()} - SMALL_WORDS - FILLER
    best = None
    for size in range(1, len(head)):
        word = head[size - 1]
        # Straight after the command, a capital begins the story even if it is a name.
        belongs = _is_dice(word) or word.startswith("--") or (fold(word) in vocabulary and (size > 2 or word.islower()))
        belongs |= name == "give" and word.isdecimal()
        # With one roll waiting, an outcome needs no WHO, so a name is the story's first word.
        if best and (not belongs or (name == "outcome" and len(set(table.untold.values())) == 1)):
            break
        if trial.accepts(guess := sketch.with_colon_after(size)):
            best = guess
    # A number of points that cannot be given must not slip into the story.
    if best and not _is_dice(first := best.rest.split()[0]) and not (name == "give" and first.isdecimal()):
        yield Guess(best)


def _is_dice(word: str) -> bool:
    return dice.looks_like(word) and not word.isalpha() and (not word.isdecimal() or word == "0000")
