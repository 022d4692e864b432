"""The rules of both games: what follows from a move, or why it cannot be made."""

from events.base import Ask, Event
from events.errors import Illegal
from journal.rules import cast, dilemma, rolls, story
from journal.rules.chance import Chance
from projections.table.state import Table

_RULES = cast.RULES | story.RULES | rolls.RULES | dilemma.RULES


def decide(table: Table, ask: Ask, chance: Chance) -> list[Event]:
    """The ask, completed, and then its consequences. The table is not changed."""
    if ask.is_play:
        require_session(table)
    return _RULES[type(ask)](table, ask, chance)


def require_session(table: Table) -> None:
    if not table.session.open:
        raise Illegal(
            f"Session {table.session.number} has ended.",
            "Type `session` to start the next, which resets the fate points, or `undo` to reopen it.",
        )
