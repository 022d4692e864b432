"""Which typed lines hold a secret, refused or not. They must leave a shared screen, and never be mended into story."""

import re
from contextlib import closing, suppress
from difflib import get_close_matches
from pathlib import Path

from events.errors import Refusal
from events.store.store import Store
from events.types.base import Ask
from journal.commands.catalog import CATALOG
from journal.moves import MOVES
from journal.syntax import wishes
from journal.syntax.command import Command
from journal.syntax.lexer import Line, Word
from journal.syntax.parser import find, nearest, parse, slip_for
from projections.timeline.timeline import Timeline

SECRETLY = ("secret", "secretly")  # the option, typed before its command
_HIDDEN_MOVES = tuple(name for name, command in MOVES.items() if command.is_hidden)
_SECRET_OPTIONS = {name[2:] for command in MOVES.values() for name in command.secret_options}
_OPTION = re.compile(r"(?<!\S)[-–—]{1,2}([a-z][a-z-]{2,20})", re.IGNORECASE)


def masked(line: str, path: Path) -> str | None:
    """What to show in place of the line, if it is secret or is a slip for one that would be."""
    try:
        name, _ = (words := Line(line)).command()
    except Refusal:
        return "(hidden)"
    command = None if wishes.opens_with_wish(line.strip()) else _meant(name)
    if command and command.holds_move:
        number, held = _corrected(line, words.rest())
        replaces_secret = number and command.name != "insert" and _is_hidden(number, path)
        is_secret = bool(replaces_secret) or held or _has_secret_option(line) or shows_wish(line)
        return f"{command.name} {number or ''} (hidden)" if is_secret else None
    return f"{command.name if command else ''} (hidden)".lstrip() if _reads_as_secret(line) else None


def _meant(name: str) -> Command | None:
    """A word that could as well begin a sentence counts as a slip only in lower case: `not`, but not `Not` or `no`."""
    if command := find(name, CATALOG):
        return command
    begun = next((each for each in _HIDDEN_MOVES if name.lower().startswith(each)), None)
    near = begun or slip_for(name, CATALOG) or (nearest(name, CATALOG) if name.islower() and len(name) > 2 else None)
    return find(near or "", CATALOG)


def shows_wish(line: str) -> bool:
    """True if the line asks for secrecy anywhere, rightly spelled or not."""
    line = re.sub(r"^\s*(?:fatelog\s+)?(?:(?:amend|insert)\s+#?\d+:?\s*)?", "", line, flags=re.IGNORECASE)
    name, _ = (words := Line(line)).command()
    rest, command = words.rest(), _meant(name)
    head, _, story = rest.partition(": ")
    options = command.options if command else ()
    if wishes.has_mark([word for word in line.split() if word == "--secret" or word not in options]):
        return True
    if any(wishes.without_wish(each) is not None for each in (line, rest, story) if "--gm" not in options):
        return True
    if name.lower() in SECRETLY:
        following = find(words.command()[0], CATALOG)
        return following is not None and following.is_move
    # Before a colon, or where the option could stand, the bare word is the option too.
    takes_it = bool(story) or bool(command and "--secret" in command.options)
    words_before = [*[name] * (not command), *(head + ":" * bool(story)).split()]
    return takes_it and wishes.bare_secret([Word(word) for word in words_before]) is not None


def _reads_as_secret(line: str) -> bool:
    command = _meant(Line(line).command()[0])
    is_prose = bool(command and command.style == "prose")
    return bool(command and command.is_hidden) or shows_wish(line) or (not is_prose and _has_secret_option(line))


def _has_secret_option(line: str) -> bool:
    return any(get_close_matches(each.lower(), _SECRET_OPTIONS, cutoff=0.8) for each in set(_OPTION.findall(line)[:20]))


def _corrected(line: str, rest: str) -> tuple[int | None, bool]:
    """The move that a correction names, and whether the move that it holds is secret."""
    with suppress(Refusal):
        options = parse(Line(line), CATALOG).options
        if "move" in options and ("held" not in options or not options["held"].speaker):
            return options["move"], "held" in options and options["held"].command.is_hidden
    # It will be refused, so the number is a guess.
    found = re.search(r"\d{1,9}", rest)
    return found and int(found[0]), bool(found and _reads_as_secret(rest[found.end() :]))


def _is_hidden(number: int, path: Path) -> bool:
    """As it stands or, if it does not, as it was made."""
    try:
        with closing(Store.open(path)) as store:
            timeline = Timeline(store, store.last().head)
            if not 1 <= number <= store.last_move():
                return False
            move = timeline.move(number) or timeline.at(number).move(number)
            return move is not None and isinstance(ask := move.events[0], Ask) and ask.is_hidden
    except (Refusal, OSError):
        return True
