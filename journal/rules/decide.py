"""The rules of both games: what follows from a move, or why it cannot be made."""

from events.errors import Illegal
from events.types.base import Ask, Event
from journal.moves.chance import Chance
from journal.moves.ids import identified
from journal.rules import cast, dilemma, entries, rolls, secrets, story
from projections.game.state import Table

RULES = cast.RULES | story.RULES | rolls.RULES | dilemma.RULES | entries.RULES | secrets.RULES


def decide(table: Table, ask: Ask, number: int, chance: Chance) -> list[Event]:
    """The ask, completed with its ids, dice and cards, and then its consequences. The table is not changed."""
    if ask.is_play:
        require_session(table)
    return RULES[type(ask)](table, identified(ask, number, chance.recorded), chance)


def require_session(table: Table) -> None:
    if not table.session.open:
        raise Illegal(
            f"Session {table.session.number} has ended.",
            "Type `session` to start the next, which resets the fate points. If it ended too soon, type `undo`.",
        )
