"""Which lines hold a secret, refused or not. They must leave a shared screen, and never be fixed into story."""

import re
from contextlib import closing
from functools import partial
from pathlib import Path

from events.errors import Refusal
from events.store.store import Store
from events.types.base import Ask
from journal.assist.draft import slip_for
from journal.moves.catalog import MOVES
from journal.syntax import wishes
from journal.syntax.command import find, nearest
from journal.syntax.line import Line
from journal.syntax.lookups import is_someone_at, move_meant
from journal.syntax.parser import reparse
from journal.syntax.values import MoveOrLast
from projections.table.seats import OWNER
from projections.text.secrecy.option import has_option
from projections.text.secrecy.signs import IsSomeone, may_be_the_gms
from projections.text.typos import likest
from projections.timeline.timeline import Timeline

SECRETLY = ("secret", "secretly")  # the option, typed before its command
_HIDDEN_MOVES = tuple(name for name, command in MOVES.items() if command.is_hidden)
_SECRET_OPTIONS = {name[2:] for each in MOVES.values() for name, option in each.options.items() if option.is_secret}
_OPTION = re.compile(r"(?<!\S)[-–—]{1,2}([a-z][a-z-]{2,20})", re.IGNORECASE)


def masked(line: Line, path: Path) -> str | None:
    """Returns what to show in place of the line, if it is secret or is a slip for one that would be."""
    if line.refusal and not (line.head or line.words or line.rest):
        return "(hidden)"  # it was too long to be read
    line, is_someone = _as_meant(line.asked_about or line), partial(_is_someone, path)
    command = None if line.is_speech else line.command
    if command and command.holds_move:
        number, rest = corrected(line)
        replaces_secret = bool(number and command.name != "insert" and _is_hidden(number, path))
        holds_secret = _reads_as_secret(line, is_someone) or (
            _is_malformed(line) and _reads_as_secret(_as_meant(reparse(line, rest)), is_someone)
        )
        return f"{command.name} {number or ''} (hidden)" if replaces_secret or holds_secret else None
    return f"{command.name if command else ''} (hidden)".lstrip() if _reads_as_secret(line, is_someone) else None


def shows_wish(line: Line, is_someone: IsSomeone) -> bool:
    """True if the line asks for secrecy anywhere, rightly spelled or not."""
    line = _as_meant(line)
    if isinstance(line.refusal, wishes.Wish) or (line.held and shows_wish(line.held, is_someone)):
        return True
    if line.command and line.command.holds_move and _is_malformed(line) and wishes.opens_with_wish(corrected(line)[1]):
        return True
    options = line.command.options if line.command and not line.is_speech else {}
    if has_option([word for word in (line.head, *line.words) if word == "--secret" or word not in options]):
        return True
    is_unread = line.command is None or line.is_speech or line.refusal
    texts = (line.text[line.head.start :], line.text[line.head.end :], line.rest) if is_unread else (line.rest,)
    if ("--gm" not in options and any(wishes.in_words(each, is_someone) for each in texts)) or line.is_wish(is_someone):
        return True
    if line.command is None and may_be_the_gms(line.text.strip()):
        return True
    if line.head.lower() in SECRETLY:
        following = find(line.words[0].without_colon(), line.catalog) if line.words else None
        return following is not None and following.is_move
    # Before a colon, or where the option could stand, the bare word is the option too.
    takes_it = (line.colon and bool(line.rest)) or "--secret" in options
    names = [word for word in line.words if word not in options] if options else [line.head, *line.words]
    # In `give wren gm: …` the word is a holder.
    names = names if "--secret" in options else [word for word in names if word.lower() != "gm:"]
    is_character = bool(line.command and line.command.name == "npc")
    after_owner = names[1:] if line.command and line.command.name == "aspect" else names
    return takes_it and bool(wishes.bare_label(after_owner, is_character=is_character))


def corrected(line: Line) -> tuple[MoveOrLast | None, str]:
    """Returns the move that a correction's line names, and the text after it. A malformed line's first digits count."""
    start = line.head.end if _is_malformed(line) else line.arguments[0].start
    if found := re.compile(r"(?i)([0-9]{1,9}|\blast\b)[:,.;]?").search(line.text, start):
        return int(found[1]) if found[1].isdecimal() else "last", line.text[found.end() :].strip()
    return None, line.text[line.head.end :].strip()


def _is_malformed(correction: Line) -> bool:
    """True if the line is not a number followed by words or a move, as its command needs."""
    has_number = len(correction.arguments) == 1 and re.fullmatch(r"(?i)#*\d+|last", correction.arguments[0])
    return bool(correction.refusal) or not has_number or (correction.head.lower() == "insert" and not correction.held)


def _as_meant(line: Line) -> Line:
    """Returns the line as it would be without a slip in its command.

    A word that could as well begin a sentence is a slip only in lower case: `not`, but not `Not` or `no`.
    """
    name = line.head
    if (
        (line.command and not line.is_speech)
        or name.lower() in SECRETLY
        or wishes.opens_with_wish(line.text[name.start :])
    ):
        return line
    begun = next((each for each in _HIDDEN_MOVES if name.lower().startswith(each)), None)
    is_lower = name.islower() and len(name) > 2
    meant = begun or slip_for(name, line.catalog) or (_nearest(name, line) if is_lower else None)
    return reparse(line, meant + (":" if name.colon else "") + line.text[name.end :]) if meant else line


def _nearest(name: str, line: Line) -> str | None:
    """Returns a command that is at all like the word. Hiding a line by mistake does no harm."""
    return nearest(name, line.catalog) or likest(name[:40], line.catalog.names, 0.7)


def _reads_as_secret(line: Line, is_someone: IsSomeone) -> bool:
    command = line.command
    if (command and command.is_hidden) or shows_wish(line, is_someone):
        return True
    if command and command.name == "resolve" and re.fullmatch(r"#?[0-9]+", "".join(line.arguments[:1])):
        return True
    if line.held and _reads_as_secret(_as_meant(line.held), is_someone):
        return True
    typed = set(_OPTION.findall(line.text)[:20]) if not command or command.style != "prose" else ()
    return any(likest(each.lower(), _SECRET_OPTIONS, 0.8) for each in typed)


def _is_someone(path: Path, word: str) -> bool:
    """True too if that cannot be told."""
    try:
        with closing(Store.open(path)) as store:
            return is_someone_at(Timeline(store, store.last().head).table())(word)
    except (Refusal, OSError):
        return True


def _is_hidden(named: MoveOrLast, path: Path) -> bool:
    """True if that move is a note or a secret, as it stands or as it was made, or if that cannot be told."""
    try:
        with closing(Store.open(path)) as store:
            timeline = Timeline(store, store.last().head)
            number = move_meant(named, timeline, OWNER)
            if not 1 <= number <= store.last_move():
                return False
            move = timeline.move(number) or timeline.at(number).move(number)
            return move is not None and isinstance(ask := move.events[0], Ask) and ask.is_hidden
    except (Refusal, OSError):
        return True
