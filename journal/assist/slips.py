"""Lines that begin with a command, and go wrong after it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from events.errors import Refusal
from events.text import simplified
from journal.assist.draft import Draft, Guess, one_of
from journal.assist.english import DETERMINERS
from journal.assist.trial import Trial
from journal.moves.cast import PLAYED_BY, NamesPlayer
from journal.moves.dice.sides import NoVersus, UnknownOpponent
from journal.syntax import dice, values
from journal.syntax.lookups import KnownWithAspect, aspects_of, characters, items
from journal.syntax.names import FILLER, Unknown, WholeWord
from journal.syntax.parser import StrayOption
from journal.syntax.reading import BareOption
from journal.syntax.values import LADDER, VERSUS
from projections.text.grammar import PRONOUNS, joint
from projections.text.typos import close_to
from projections.text.words import SMALL_WORDS
from projections.topics.dice import rolls_of
from projections.topics.sheets import SKILLS, STUNTS

# After `vs` these mean a difficulty, but not which. None of them is a new opponent.
_DEGREES = frozenset(
    {"easy", "hard", "difficult", "difficulty", "medium", "moderate", "normal", "tough", "trivial", "impossible"}
    | {"simple", "tricky", "challenging", "very", "high", "low", "dc", "one", "two", "three", "four", "five", "six"}
)
_MOSTLY_WORDS = ("say", "outcome", "about", "amend", "end", "concede", "accept", "oracle")
_COUNTING = ("give", "tick", "count", "clock")
_OTHER_NAMES = {
    "--out": ("--taken-out", "--takenout", "--ko"),
    "--with": ("--holder", "--owner", "--held"),
    "--invokes": ("--free", "--free-invokes"),
    "--refused": ("--reject", "--rejected", "--decline", "--declined"),
    "--mild": ("--minor",),
}
_LONGEST_NEW_NAME = 3  # words
# A word, and what was typed against it with no space: dice, a number after `vs`, or the words after a colon.
_GLUED = re.compile(r"([^\W\d_]{2,}+)([-+][-+0]{3}|[-+][1-9])|(vs?)(-?[0-9]+)|([^\s:]++:)([^\W\d].*)", re.IGNORECASE)


def guesses(trial: Trial, draft: Draft, refusal: Refusal) -> Iterator[Guess]:
    """Yields the lines that may have been meant, the likeliest first."""
    assert draft.command
    name = draft.command.name
    if name == "compel":
        yield from _compel_of_the_story(trial, draft, refusal)
    if refusal.kind == "illegal":
        return
    if name == "amend" and draft.colon and len(draft.head) <= 1 and trial.table.move:
        yield Guess(draft.saying(name, str(trial.table.move)), False)
    if isinstance(refusal, StrayOption):
        yield from _option_before_colon(draft, refusal.option)
    if isinstance(refusal, KnownWithAspect):
        yield Guess(draft.saying(*(word.removeprefix("@") for word in draft.head)))
    if isinstance(refusal, NamesPlayer):
        yield Guess(_with_player_option(draft))
    if isinstance(refusal, values.NoSlashes):
        yield Guess(_with_slashes(draft), False)
    if isinstance(refusal, BareOption):
        yield from _dashes(draft, refusal.option)
    if isinstance(refusal, WholeWord):
        yield from _replaced(draft, refusal.typed, refusal.meant)
    if refusal.kind != "invalid":
        return
    yield from _options(draft)
    # A view is not tried out, so nothing more is guessed of one.
    if "script" not in draft.command.channels:
        return
    yield from _spacing(draft)
    if isinstance(refusal, Unknown):
        yield from _own_pc(trial, draft, refusal)
    if name == "roll":
        yield from _roll(trial, draft, refusal)
    if draft.colon and name != "say" and characters(trial.table).called(draft.head):
        yield Guess(draft.saying("say", *draft.head), False)
    if isinstance(refusal, Unknown) and refusal.meant:
        yield from _replaced(draft, refusal.typed, refusal.meant)
    if not draft.colon and draft.command.style == "words":
        yield from _semicolon(draft)
        yield from _colon(trial, draft)
    if isinstance(refusal, Unknown) and refusal.meant is None:
        yield from _newcomer(trial, draft, refusal)
        has_no_owner = draft.head[1:2] == (refusal.typed,) and refusal.typed[0].isupper()
        if name == "aspect" and has_no_owner and "--invokes" in draft.head:
            yield Guess(draft.changed(0, name, "scene"), False)


def _replaced(draft: Draft, typed: str, meant: str) -> Iterator[Guess]:
    words = typed.split()
    for at in range(1, len(draft.head)):
        if [word.strip("[]()") for word in draft.head[at : at + len(words)]] == words:
            yield Guess(draft.saying(*draft.head[:at], *meant.split(), *draft.head[at + len(words) :]))
            return


def _spacing(draft: Draft) -> Iterator[Guess]:
    for at, word in enumerate(draft.head[1:], 1):
        if glued := _GLUED.fullmatch(word):
            yield Guess(draft.changed(at, *filter(None, glued.groups())))
            return


def _options(draft: Draft) -> Iterator[Guess]:
    """Yields the line with an option respelt, or given its dashes."""
    assert draft.command
    options = [name for name, option in draft.command.options.items() if option.help]
    for at, word in enumerate(draft.head[1:], 1):
        rest_is_dice = all(map(dice.looks_like, takewhile(lambda each: each not in options, draft.head[at + 1 :])))
        if f"--{word}" in options and not draft.command.options[f"--{word}"].metavar and rest_is_dice:
            yield Guess(draft.changed(at, f"--{word}"))
        elif word.startswith("--") and word not in options:
            yield from (Guess(draft.changed(at, each)) for each in _options_meant(word, options)[:1])


def _options_meant(word: str, options: list[str]) -> list[str]:
    """Returns those that the word is another name for, or else the one that it begins, or else those it is near."""
    if same := [each for each in options if word in _OTHER_NAMES.get(each, ())]:
        return same
    begun = [each for each in options if each.startswith(word) and len(word) > 4]
    if len(begun) == 1:
        return begun
    return [f"--{each}" for each in close_to(word[2:40], [each[2:] for each in options])]


def _dashes(draft: Draft, option: str) -> Iterator[Guess]:
    """Yields the line with the dashes of an option that takes a value."""
    places = [at for at, word in enumerate(draft.head) if word.lower() == option[2:]]
    yield from (Guess(draft.changed(at, option)) for at in places[-1:])


def _with_player_option(draft: Draft) -> Draft:
    """Returns `pc Kes, thief, played by Jo` as `pc Kes / thief --player Jo`."""
    found = re.search(PLAYED_BY, draft.typed)
    assert found
    rest = draft.typed[: found.start()] + draft.typed[found.end() :]
    rest = re.sub(r"\s*[,;]\s*", " / ", rest) if "/" not in rest else rest
    return Draft(draft.line, (f"{rest.rstrip('/ ')} --player {found[1].strip()}",), "", False)


def _with_slashes(draft: Draft) -> Draft:
    line = draft.line
    start, end = line.arguments[0].start, line.arguments[-1].end
    names = re.sub(r"\s*/\s*" if "/" in line.text[start:end] else r"\s*[,;|]\s*", " / ", line.text[start:end])
    return Draft(line, (line.text[line.head.start : start] + names.rstrip("/ ") + line.text[end:],), "", False)


def _option_before_colon(draft: Draft, option: str) -> Iterator[Guess]:
    """Yields the line with an option moved from either end of its words to before the colon."""
    assert draft.line.move.command
    known = draft.line.move.command.options[option]
    if not draft.colon or not known.help or option == "--words":
        return
    if not known.metavar and draft.rest.startswith(f"{option} "):
        yield Guess(draft._replace(head=(*draft.head, option), rest=draft.rest.removeprefix(option).strip()))
        return
    story, _, *value = f"_ {draft.rest}".rsplit(maxsplit=2 if known.metavar else 1)
    yield Guess(draft._replace(head=(*draft.head, option, *value), rest=story[2:]))


def _compel_of_the_story(trial: Trial, draft: Draft, refusal: Refusal) -> Iterator[Guess]:
    if "--story" in draft.head:
        return
    story = draft.saying(*draft.head, "--story")
    if refusal.kind == "illegal":
        yield Guess(story, False)
    elif isinstance(refusal, Unknown):
        # No WHO, and no roll to tell whose aspect it is.
        cast, table = characters(trial.table), trial.table
        owners = [pc.id for pc in table.pcs if aspects_of(table, pc.id).matches(draft.head[1:])]
        whose = [draft.changed(0, draft.head[0], cast.handle(who) or "") for who in owners]
        yield from one_of(whose)


def _own_pc(trial: Trial, draft: Draft, refusal: Unknown) -> Iterator[Guess]:
    """Yields the line with a player's only PC in place of `me`, or in a roll that names nobody."""
    assert draft.command
    own = [pc.id for pc in trial.table.pcs if trial.request.seat.is_called(pc.player)]
    if len(own) == 1 and (name := characters(trial.table).handle(own[0])):
        if refusal.typed.lower() == "me":
            yield from _replaced(draft, refusal.typed, name)
        elif draft.command.name == "roll" and not refusal.meant:
            yield Guess(draft.changed(0, draft.head[0], name), False)


def _roll(trial: Trial, draft: Draft, refusal: Refusal) -> Iterator[Guess]:
    head = draft.head
    if isinstance(refusal, NoVersus):
        # A signed number is a bonus, and 0000 is dice.
        starts = [at for at in range(2, len(head)) if not re.fullmatch(r"[-+].*|0{4}", head[at])]
        tried = [draft.changed(at, "vs", head[at]) for at in starts]
        numbers = [each for at, each in zip(starts, tried, strict=True) if re.fullmatch(r"[0-9]{1,2}", head[at])]
        yield from one_of([each for each in tried if trial.accepts(each)][:1] or numbers)
    versus = next((at for at, word in enumerate(head) if word.lower() in VERSUS), len(head))
    after = head[versus + 2 :]
    after = after[1:] if len(after) > 1 and after[0].lower() in ("dice", "rolled", "rolls", "with", "got") else after
    if after and values.as_number(head[versus + 1]) is not None and all(map(_is_dice, after)):
        yield Guess(draft.saying(*head[:versus], *after, *head[versus : versus + 2]))
    for at, word in enumerate(head[:versus]):
        if re.fullmatch(r"[1-6]{4}", word):
            yield Guess(draft.changed(at, f"d6={word}"))
    if isinstance(refusal, UnknownOpponent) and not refusal.meant:
        for rung in close_to(refusal.typed.lower(), LADDER)[:1]:
            yield from _replaced(draft, refusal.typed, rung)


def _newcomer(trial: Trial, draft: Draft, refusal: Unknown) -> Iterator[Guess]:
    assert draft.command
    is_speaker = draft.command.name == "say" and draft.colon
    if not (is_speaker or isinstance(refusal, UnknownOpponent)) or refusal.typed not in draft.head[1:]:
        return
    at = len(draft.head) - 1 - draft.head[::-1].index(refusal.typed)
    name = [word for word in draft.head[at:] if not _is_dice(word)]
    # A secret NPC must not get a public twin.
    if trial.unveiled and characters(trial.unveiled).called(name[:1]):
        return
    if name and len(name) <= _LONGEST_NEW_NAME and name[0][0].isalpha() and _DEGREES.isdisjoint(map(str.lower, name)):
        yield Guess(draft.changed(at, f"@{refusal.typed}"), False)


def _semicolon(draft: Draft) -> Iterator[Guess]:
    """Yields the line with a colon in place of its first semicolon, which is on the same key."""
    for at, word in enumerate(draft.head[:-1]):
        if word.endswith(";"):
            yield Guess(draft.with_colon_after(at + 1).changed(at, *filter(None, [word[:-1]])), False)
            return


def _colon(trial: Trial, draft: Draft) -> Iterator[Guess]:
    """Yields the line with a colon after the shortest accepted move, and any words that plainly belong to it."""
    assert draft.command
    head, name = draft.head, draft.command.name
    # A retyped move that is refused must not replace the story's words.
    if (held := draft.line.held) and held.command and held.command.is_move and held.head.islower():
        return
    # A sentence that merely begins with a command's word is prose, and must not end the evening.
    if (
        len(head) < 2
        or (head[0].istitle() and head[1].islower())
        or (name in ("end", "concede") and head[1][0].islower())
    ):
        return
    table = trial.table
    known = [*(each.name for each in table.entries()), *table.aspects_in_play().values()]
    if name == "roll":
        known += (each.name for who in table.characters.values() for each in STUNTS.of(who))
        known += {*table.rule_set.skills, *(skill for who in table.characters.values() for skill in SKILLS.of(who))}
    vocabulary = {word for each in known for word in simplified(each).split()} - SMALL_WORDS - FILLER
    best = None
    for size in range(1, len(head)):
        word = head[size - 1]
        # Straight after the command, a capital begins the story even if it is a name.
        belongs = (
            _is_dice(word) or word.startswith("--") or (simplified(word) in vocabulary and (size > 2 or word.islower()))
        )
        belongs |= name == "give" and word.isdecimal()
        # With one roll waiting, an outcome needs no WHO, so a name is the story's first word.
        is_subject = (
            name == "outcome" and len(set(rolls_of(table).untold.values())) == 1 and head[size].lower() not in PRONOUNS
        )
        if best and (not belongs or is_subject):
            break
        if trial.accepts(guess := draft.with_colon_after(size)):
            best = guess
    if best and _begins_story(trial, best):
        yield Guess(best)


def _begins_story(trial: Trial, draft: Draft) -> bool:
    """True unless what follows the new colon is likelier an argument: dice, a number, or a name that is unknown."""
    assert draft.command
    first, *more = draft.rest.split()
    name = draft.command.name
    if _is_dice(first.rstrip(";,.")) or (name in _COUNTING and first.lstrip("-+")[:1].isdigit()):
        return False
    # In "whisper mara is the traitor", Mara is the last who should read it.
    if name == "whisper" and joint(draft.rest.lower()):
        return False
    if name in _MOSTLY_WORDS:
        return True
    is_clause = first.lower() in SMALL_WORDS - {"and", "or", "of"} or bool(characters(trial.table).called([first]))
    if name == "give":
        # With no number, its words would turn a gift of something unknown into a fate point.
        has_gift = draft.head[-1].isdecimal() or items(trial.table).found(draft.head[-1:])
        return bool(has_gift and more) and is_clause and first.lower() not in DETERMINERS
    return (is_clause and bool(more)) or len(more) > 1 or draft.rest[-1] in ".!"


def _is_dice(word: str) -> bool:
    return dice.looks_like(word) and not word.isalpha() and (not word.isdecimal() or word == "0000")
