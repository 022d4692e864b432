"""Which names a newcomer may take."""

from events.errors import Illegal, Invalid
from journal.hosting.keys import Keys
from journal.syntax import values
from projections.table.seats import Seat

MOST_PLAYERS = 50


def players_name(typed: str) -> str:
    """Returns the name, tidied. It refuses one that is no name, or that means another kind of seat."""
    try:
        name = values.name(typed)
    except Invalid as refusal:
        raise Invalid(refusal.problem, "Type the name that the table calls you.") from None
    if Seat.named(name).kind != "player":
        raise Invalid(f"“{name}” is not a player's name.", "Choose another.")
    return name


def require_room(keys: Keys) -> None:
    if len(keys.kept.players) >= MOST_PLAYERS:
        raise Illegal(f"The table seats {MOST_PLAYERS} players.", "Ask the GM to free a seat.")
