"""What each seat may do. Seats share a table; they do not guard the file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from events.types.base import Ask, CharacterId
from projections.table.seats import Seat
from projections.table.state import Table


class Player(NamedTuple):
    """A player's seat at the table where a move is made. A correction must also be theirs to make `today`."""

    seat: Seat
    table: Table
    today: Table

    @property
    def stands_in(self) -> bool:
        """True while no GM is named, when the players make the GM's moves. Once named, there always is a GM."""
        return not self.today.gm

    def owns(self, who: CharacterId | str | None) -> bool:
        players = self._players(who)
        return bool(players) and all(map(self.seat.is_called, players))

    def is_anothers(self, who: CharacterId | str | None) -> bool:
        return any(player and not self.seat.is_called(player) for player in self._players(who))

    def acts_for(self, who: CharacterId | str | None) -> bool:
        return self.owns(who) or (self.stands_in and not self.is_anothers(who))

    def _players(self, who: CharacterId | str | None) -> list[str | None]:
        return [each.entry(who).player for each in (self.table, self.today) if isinstance(who, int) and each.has(who)]


@dataclass(frozen=True)
class Seats:
    """Who may use a command. The owner always may."""

    who: str  # in words, for the help and the refusal
    kinds: tuple[str, ...] = ("gm", "player")
    # For a player: whether they may try it at all, asked before the line is read, and whether they may make this ask.
    admits: Callable[[Player], bool] = lambda player: True
    allows: Callable[[Player, Any], bool] = lambda player, ask: True

    def permit(
        self, seat: Seat, table: Table | None = None, ask: Ask | None = None, today: Table | None = None
    ) -> bool:
        """True if the seat may use the command: at all, at that table, or for that ask, as far as they are given.

        In a correction, `table` is as it stood then.
        """
        if seat.kind != "player" or seat.kind not in self.kinds or table is None:
            return seat.kind == "owner" or seat.kind in self.kinds
        player = Player(seat, table, today or table)
        return self.admits(player) and (ask is None or self.allows(player, ask))


ANYONE = Seats("any seat", ("gm", "player", "screen"))
PLAYERS = Seats("the GM and any player")
GM = Seats("the GM, or any player while no GM is named", admits=lambda player: player.stands_in)
GM_ONLY = Seats("the GM", ("gm",))
OWNER_ONLY = Seats("the file's owner", ())
OWN_PC = Seats("the GM, and a player for their own PC", allows=lambda player, ask: player.acts_for(ask.who))
OWN_MOVES = Seats("the GM, and a player for moves that they made")
