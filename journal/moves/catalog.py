"""Every move, and what follows from their declarations: judging an ask, writing it as a line, and the offers."""

from collections.abc import Iterable

from events.errors import Refusal
from events.types.base import Ask, Event
from events.types.secrets import SecretPrepared, unwrapped
from journal.moves import cast, dilemma, entries, gifts, pictures, rolls, secrets, story, tallies
from journal.moves.chance import Chance
from journal.moves.declaration import MoveCommand, Section
from journal.moves.ids import identified
from journal.syntax.arguments import Offer
from journal.syntax.writing import Writer
from projections.game.seats import Seat
from projections.game.secrets import unveiled
from projections.game.state import Table

SECTIONS: list[Section] = [
    each.section for each in (story, cast, rolls, gifts, dilemma, entries, tallies, pictures, secrets)
]
MOVES = {name: command for section in SECTIONS for name, command in section.commands.items()}
RULES = {kind: rule for section in SECTIONS for kind, rule in section.rules.items()}
_NO_CHANCE = Chance()


def decide(table: Table, ask: Ask, number: int, chance: Chance) -> list[Event]:
    """Returns the ask, completed with its ids, dice and cards, and then its consequences. The table is not changed."""
    return list(_judged(table, ask, number, chance))


def command_of(ask: Ask) -> MoveCommand:
    return next(each for each in MOVES.values() if each.makes(unwrapped(ask)))


def written(ask: Ask, table: Table) -> str:
    """Returns the move as a line for exact mode. `table` is as it stood just before the move."""
    command, is_secret = command_of(ask), isinstance(ask, SecretPrepared)
    known = unveiled(table).table if is_secret or command.is_hidden else table
    return command.write(unwrapped(ask), Writer(known), secret=is_secret)


class Offers:
    """What the rules accept at a table, as a seat sees it. Replies, completion and the pages' buttons all ask here."""

    def __init__(self, table: Table, *commands: str) -> None:
        """Without `commands`, every move is tried."""
        self._table = table
        self._accepted: dict[Offer, Ask] = {}
        for command in map(MOVES.__getitem__, commands or MOVES):
            for offer, ask in command.samples(table):
                if offer not in self._accepted and _is_accepted(table, ask):
                    self._accepted[offer] = ask

    def to(self, seat: Seat) -> list[Offer]:
        offers = self._accepted.items()
        return [offer for offer, ask in offers if MOVES[offer.command].seats.permit(seat, self._table, ask)]


def offered(table: Table, seat: Seat, *commands: str) -> list[str]:
    """Returns the lines of the seat's offers."""
    return [offer.line for offer in Offers(table, *commands).to(seat)]


def _judged(table: Table, ask: Ask, number: int, chance: Chance) -> Iterable[Event]:
    if ask.is_play:
        story.require_session(table)
    return RULES[type(ask)](table, identified(ask, number, chance.recorded), chance)


def _is_accepted(table: Table, ask: Ask) -> bool:
    """True if the rule gives a first event. The rest may need cards that this table does not show."""
    try:
        next(iter(_judged(table, ask, table.move + 1, _NO_CHANCE)))
    except Refusal:
        return False
    return True
