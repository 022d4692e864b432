"""Every move, and what follows from their declarations: judging an ask, writing it as a line, and the offers."""

from collections.abc import Iterable, Iterator

from events.errors import Refusal
from events.types.base import Ask, CharacterId, Event
from events.types.secrets import SecretPrepared, unwrapped
from journal.moves import (
    aspects,
    cast,
    counters,
    entries,
    gifts,
    passages,
    pictures,
    renaming,
    secrets,
    story,
    whispers,
)
from journal.moves import games as games
from journal.moves.cards import rules as dilemma
from journal.moves.chance import Chance
from journal.moves.declaration import MoveCommand
from journal.moves.dice import rules as rolls
from journal.moves.dice import throws
from journal.moves.hooks import guesses_hidden
from journal.moves.ids import identified
from journal.moves.oracle import rules as oracle
from journal.moves.rules import RULES
from journal.moves.sheets import conflicts
from journal.moves.sheets import rules as sheets
from journal.syntax.arguments import Offer
from journal.syntax.sampling import represented_by
from journal.syntax.writing import Writer
from projections.table.notebook import Entry
from projections.table.seats import Seat
from projections.table.secrets import unveiled
from projections.table.state import Table

MOVES: dict[str, MoveCommand] = {
    name: command
    for each in (
        story,
        passages,
        cast,
        rolls,
        aspects,
        gifts,
        sheets,
        conflicts,
        throws,
        oracle,
        dilemma,
        entries,
        renaming,
        counters,
        pictures,
        secrets,
        whispers,
    )
    for name, command in each.section.commands.items()
}
_NO_CHANCE = Chance()


def decide(table: Table, ask: Ask, number: int, chance: Chance) -> list[Event]:
    """Returns the ask, completed with its ids, dice and cards, and then its consequences. The table is not changed."""
    return list(_judged(table, ask, number, chance))


def command_of(ask: Ask) -> MoveCommand:
    return next(each for each in MOVES.values() if each.makes(unwrapped(ask)))


def may_guess(command: str) -> bool:
    """True if some line of that command would be a guess at something hidden."""
    kinds = MOVES[command].kinds if command in MOVES else ()
    return any(guesses_hidden.dispatch(kind) is not guesses_hidden.dispatch(Ask) for kind in kinds)


def written(ask: Ask, table: Table) -> str:
    """Returns the move as a line for exact mode. `table` is as it stood just before the move."""
    command, is_secret = command_of(ask), isinstance(ask, SecretPrepared)
    known = unveiled(table).table if is_secret or command.names_secrets else table
    return command.write(unwrapped(ask), Writer(known), secret=is_secret)


class Offers:
    """What the rules accept at a table, as a seat sees it. Replies, completion and the pages' buttons all ask here."""

    def __init__(self, table: Table, *commands: str) -> None:
        """Without `commands`, every move is tried."""
        self._table = table
        # Each sample's ask, and why the rules refuse it, if they do.
        self._tried: dict[Offer, tuple[Ask, str]] = {}
        for command in map(MOVES.__getitem__, commands or MOVES):
            for offer, ask in command.samples(table):
                if offer not in self._tried or self._tried[offer][1]:
                    self._tried.pop(offer, None)
                    self._tried[offer] = ask, objection_to(table, ask)

    def knowing(self, table: Table) -> "Offers":
        """Returns the offers at the same table with what was hidden from these. Few moves depend on that."""
        commands = [name for name, command in MOVES.items() if command.names_secrets or may_guess(name)]
        offers = Offers(table, *commands)
        offers._tried |= {offer: tried for offer, tried in self._tried.items() if offer.command not in commands}
        return offers

    def to(self, seat: Seat) -> list[Offer]:
        return [offer for offer, objection in self.tried_by(seat) if not objection]

    def ask_of(self, offer: Offer) -> Ask:
        """Returns what the rules were asked. Whatever the offer's line leaves to be filled in is only a sample."""
        return self._tried[offer][0]

    def whose(self, offer: Offer, among: Iterable[Entry] | None = None) -> list[CharacterId]:
        """Returns the characters whom the offer is for. `among` saves listing all the idle NPCs of a large cast."""
        return represented_by(self._table, offer.who, among or self._table.characters.values()) if offer.who else []

    def tried_by(self, seat: Seat) -> Iterator[tuple[Offer, str]]:
        """Yields each move that the seat may try, with why the rules would refuse it, or "" if they would not."""
        for offer, (ask, objection) in self._tried.items():
            if MOVES[offer.command].seats.permit(seat, self._table, ask):
                yield offer, objection


def offered(table: Table, seat: Seat, *commands: str) -> list[str]:
    """Returns the lines of the seat's offers."""
    return [offer.line for offer in Offers(table, *commands).to(seat)]


def _judged(table: Table, ask: Ask, number: int, chance: Chance) -> Iterable[Event]:
    if ask.is_play:
        story.require_session(table)
    return RULES[type(ask)](table, identified(ask, number, chance.recorded), chance)


def objection_to(table: Table, ask: Ask) -> str:
    """Returns "" if the rule gives a first event. The rest may need cards that this table does not show."""
    try:
        next(iter(_judged(table, ask, table.move + 1, _NO_CHANCE)))
    except Refusal as refusal:
        return refusal.problem
    return ""
