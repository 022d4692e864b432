"""From typed words to a command and its options, the same way in the shell, a script, the prompt and the web table."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

import click

from events.errors import Invalid
from journal.moves import MOVES
from journal.syntax import wishes
from journal.syntax.command import Catalog, Command
from journal.syntax.lexer import SMALL_WORDS, Word, Words, require_unicode, shown

_LONGEST_SPEAKER = 20  # words
_RUN_OPTIONS = ("file", "json")  # they hold for the whole run, wherever they stand
# Words that begin sentences, and are a key away from a command.
_NOT_SLIPS = frozenset(
    re.findall(
        r"\w+",
        "bell cell fell hell sell well yell tall till toll none nose node vote scent pace peace plate palace plane "
        "threat tread stair stars start stay scar ice mice nice rice vice dire dive die live five gave revel items "
        "places threads says tells rolls ends plays flips gives returns notes scenes strikes tables runs slip lay",
    )
)


class Misuse(Invalid):
    """A misused command or option, which the shell tells apart by its exit status."""


class UnknownCommand(Misuse):
    def __init__(self, name: str, catalog: Catalog) -> None:
        self.meant = nearest(name.lower(), catalog)
        guess = f"Did you mean `{self.meant}`? " if self.meant else ""
        super().__init__(
            f"{shown(name)} is not a command.", f"{guess}To narrate, start with `>` or `tell`; `help` lists the rest."
        )


class Parsed(NamedTuple):
    command: Command
    options: dict[str, Any]  # by the names that its callback takes; a move's include `arguments` and `words`
    # For `NAME: words`, the first word as typed. It is no command, and is an error unless it names someone.
    speaker: str | None = None

    @property
    def is_secret(self) -> bool:
        """True for a note, and for a move with --secret."""
        return self.command.name == "note" or bool(self.options.get("secret"))

    def own_options(self) -> dict[str, Any]:
        """A copy, without those that hold for the whole run."""
        return {name: value for name, value in self.options.items() if name not in _RUN_OPTIONS}


def parse(words: Words, catalog: Catalog) -> Parsed:
    name, colon = _command(words, catalog)
    command = find(name, catalog)
    if command is None:
        if speech := _speech(name, colon, words):
            return speech
        raise UnknownCommand(name, catalog)
    try:
        return _holding_move(command, words, catalog) if command.holds_move else _parsed(command, words, colon)
    except _AsksHelp:
        return Parsed(named("help", catalog), {"name": command.name})


def find(typed: str, catalog: Catalog) -> Command | None:
    """A short form counts only in lower case, since `I` and `O` begin sentences."""
    if len(typed) != 1:
        return catalog.get(typed.lower())
    begun = (catalog.get(name) for name in catalog.names if name[0] == typed)
    return next((each for each in begun if each and each.short == typed), None)


def named(name: str, catalog: Catalog) -> Command:
    command = find(name, catalog)
    if command is None:
        raise UnknownCommand(name, catalog)
    return command


def nearest(name: str, catalog: Catalog) -> str | None:
    every = catalog.names
    begun = [each for each in every if name and each.startswith(name)]
    return next(iter(begun or get_close_matches(name[:40], every, n=1, cutoff=0.7)), None)


def slip_for(typed: str, catalog: Catalog) -> str | None:
    """The one command that the word is a key away from, or begins. Stricter than `nearest`, since it gets played."""
    word = typed.lower()
    if not 3 <= len(word) <= 12 or word in SMALL_WORDS or word in _NOT_SLIPS:
        return None
    every = catalog.names
    shorter = {word[:at] + word[at + 1 :] for at in range(len(word))}
    swapped = {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}
    tests: list[Callable[[str], bool]] = [
        lambda name: name in swapped or name in shorter,
        lambda name: name.startswith(word),
        lambda name: any(name[:at] + name[at + 1 :] == word for at in range(len(name))),
        lambda name: len(name) == len(word) > 3 and sum(a != b for a, b in zip(name, word, strict=True)) == 1,
    ]
    found = next((hits for test in tests if (hits := list(filter(test, every)))), [])
    # Of `rol` and the like, a move is likelier than a view.
    found = [name for name in found if name in MOVES] or found
    return found[0] if len(found) == 1 else None


def misuse(error: click.ClickException, command: Command | None = None) -> Misuse:
    """click's complaint, with the command's form as the hint."""
    hint = f"Type `{command.form}`, or see `help {command.name}`." if command else "`help` lists the commands."
    return Misuse(error.format_message()[:500], hint)


class _AsksHelp(Exception):
    pass


def _command(words: Words, catalog: Catalog) -> tuple[str, bool]:
    """Takes the command's word. One that opens a wish for secrecy, as in `gm only: …`, is no command."""
    is_wish = wishes.opens_with_wish(words.rest())
    name, colon = words.command()
    if is_wish and find(name, catalog):
        raise wishes.Wish
    return name, colon


def _parsed(command: Command, words: Words, colon: bool, before: list[str] | None = None) -> Parsed:
    """`before` is what has been arranged already: options, `--`, then arguments."""
    try:
        arranged = command.grammar.arrange(words, colon=colon)
        if before:
            ours, theirs = before.index("--"), arranged.index("--")
            arranged = [*before[:ours], *arranged[:theirs], *before[ours:], *arranged[theirs + 1 :]]
        return Parsed(command, _options(command, arranged))
    except click.ClickException as error:
        raise misuse(error, command) from None


def _options(command: Command, arranged: list[str]) -> dict[str, Any]:
    split = arranged.index("--")
    options = arranged[:split]
    if "--help" in options:
        raise _AsksHelp
    if not command.is_move or command.style == "title" or not all(each.startswith("--words=") for each in options):
        return command.make_context(command.name, arranged).params
    # Most moves have no option, and click would take a third of a script's time to find that out.
    words = {"words": options[-1].removeprefix("--words=")} if options else {}
    return _defaults(command) | {"arguments": tuple(arranged[split + 1 :]), **words}


@cache
def _defaults(command: Command) -> dict[str, Any]:
    return command.make_context(command.name, []).params


def _holding_move(command: Command, words: Words, catalog: Catalog) -> Parsed:
    """`amend M: TEXT` has words like any move. `amend M MOVE` holds a move, read by that move's own grammar."""
    try:
        leading = command.grammar.leading_options(words)
        number = words.take()
        before = [*leading, "--", *([] if number is None else [number.without_colon()])]
        following = words.peek()
        if number is None or number.colon or following is None or following == ":" or following.startswith("--"):
            return _parsed(command, words, bool(number and number.colon), before)
        options = _options(command, before)
    except click.ClickException as error:
        raise misuse(error, command) from None
    name, colon = _command(words, catalog)
    inner = find(name, catalog)
    held = _speech(name, colon, words) if inner is None else _parsed(inner, words, colon) if inner.is_move else None
    if held is None:
        raise Invalid(f"After its number, `{command.name}` takes a move or a colon.", f"Type `{command.form}`.")
    options |= {name: value for name in _RUN_OPTIONS if (value := held.options.pop(name, None))}
    return Parsed(command, options | {"held": held})


def _speech(name: str, colon: bool, words: Words) -> Parsed | None:
    speaker = [Word(part.strip('"“”')) for part in name.split()]
    while not colon and len(speaker) < _LONGEST_SPEAKER and (word := words.peek()) is not None and not word.unclosed:
        words.skip()
        colon = word.colon
        speaker += [word.without_colon()] if word != ":" else []
    if not colon or not name.strip():
        return None
    require_unicode(" ".join(speaker))
    speaker[-1] = speaker[-1] if speaker[-1].quoted or name[0] not in '"“' else Word(speaker[-1].rstrip('"”'))
    said = _parsed(MOVES["say"], words, colon=True)
    return said._replace(options=said.options | {"arguments": tuple(speaker)}, speaker=name)
