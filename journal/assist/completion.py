"""What could come next in a line, from the table that its seat can see."""

from collections.abc import Callable

from events.text import simplified
from journal.engine.tools import Tool
from journal.moves.catalog import Offers
from journal.moves.declaration import MoveCommand
from journal.syntax.arguments import Choice, Cursor, Offer
from journal.syntax.command import Catalog, Channel
from journal.syntax.line import Line
from journal.syntax.names import FILLER
from projections.table.seats import Seat
from projections.table.secrets import secrets_of, unveiled
from projections.table.state import Table

# In play, a letter or two at the prompt means `roll`, or whichever of these the table is waiting for.
_IN_PLAY = ("invoke", "compel", "outcome", "complicate", "play", "flip", "accept")


def completions(
    table: Callable[[], Table], seat: Seat, channel: Channel, typed: str, parse: Callable[[str], Line]
) -> list[Choice]:
    """Returns the words that could take the place of the last one typed, each with any space that follows it."""
    start = "" if not typed or typed[-1].isspace() else typed.split()[-1]
    found = complete(table, seat, channel, parse(typed.removesuffix(start)), start)
    # In a sentence, a comma or an 's may follow.
    return [each if each.in_story else each._replace(word=f"{each.word} ") for each in found]


def complete(table: Callable[[], Table], seat: Seat, channel: Channel, line: Line, start: str) -> list[Choice]:
    """Returns the completions of `start`, the word being typed after the line."""
    line = (line.asked_about or line).move
    command, has_colon = line.command, any(word.colon for word in (line.head, *line.words))
    is_corrected = bool(command and command.holds_move and len(line.words) == len(line.arguments) == 1)
    awaits_command = not line.head or is_corrected or (line.head == "help" and not line.words)
    if awaits_command and not has_colon and start[:1] != ">":
        return _commands(table, seat, channel, line.catalog, start.lower())
    if awaits_command or has_colon or (command and command.style == "prose"):
        return _in_story(table(), start)
    if command is None:
        return []
    if start.startswith("-"):
        return [
            Choice(name, each.help) for name, each in command.options.items() if each.help and name.startswith(start)
        ]
    # Only a line that may look among secrets is offered them, and the table has none unless its viewer sees them.
    known = unveiled(table()).table if command.names_secrets or line.has("--secret") else table()
    cursor = Cursor(known, line.arguments, start, lambda: _offers(known, command.name, seat), secrets_of(table()))
    if line.awaited and "|" in (metavar := command.options[line.awaited].metavar):
        return cursor.keywords(*filter(str.islower, metavar.split("|")))
    if isinstance(command, MoveCommand):
        return command.choices(cursor, line.awaited)
    return (
        command.completes.choices(cursor)
        if isinstance(command, Tool) and command.completes and not line.awaited
        else []
    )


def _commands(table: Callable[[], Table], seat: Seat, channel: Channel, catalog: Catalog, start: str) -> list[Choice]:
    every = (catalog.get(name) for name in catalog.names if name.startswith(start))
    begun = [each for each in every if each and each.is_for(seat, channel)]
    if channel == "prompt" and start:
        expected = {
            "roll",
            *(offer.command for offer in Offers(table(), *_IN_PLAY).to(seat) if offer.roll or not offer.who),
        }
        likely = [each for each in begun if each.name in expected]
        begun = likely if len(likely) == 1 else begun
    found = [Choice(each.name, each.summary) for each in begun]
    return [*found, Choice("quit", "Leave the prompt.")] if channel == "prompt" and "quit".startswith(start) else found


def _in_story(table: Table, start: str) -> list[Choice]:
    """Returns each word of a name that begins so, as the name spells it, after any quote or bracket that was typed."""
    letters = start.lstrip(">\"“‘'([*_")
    found: dict[str, str] = {}
    for entry in table.entries() if letters else ():
        for word in entry.name.split():
            if (
                simplified(word).startswith(simplified(letters))
                and word.lower() not in FILLER
                and word[0].isalpha()
                and not word.islower()
            ):
                found.setdefault(word.rstrip(",:"), entry.name)
    return [Choice(start[: len(start) - len(letters)] + word, name, in_story=True) for word, name in found.items()]


def _offers(table: Table, command: str, seat: Seat) -> list[Offer]:
    offers = Offers(table, command)
    own = offers.to(seat)
    return own + [offer._replace(who=who) for offer in own for who in offers.whose(offer) if who != offer.who]
