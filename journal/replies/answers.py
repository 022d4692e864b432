"""What is said after a move or a step through history."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from events.types import rolls, story
from events.types.base import Ask
from events.types.cast import CharacterJoined
from events.types.oracle import OracleAsked
from events.types.secrets import unwrapped
from journal.moves.catalog import Offers, offered
from journal.moves.games import GAMES
from journal.moves.hooks import Cues, OffersOf, cues, oversights
from journal.replies.screen import Reply
from projections.table.accounts import Account, account
from projections.table.audience import Frame
from projections.table.seats import Seat
from projections.table.state import Table
from projections.text.phrases import Phrase, Row, command, joined, plain, quiet, with_commands
from projections.topics.dice import pool_in_words

GUTTER = " " * 5
_ROLLING = (rolls.RollMade, rolls.GroupRolled, rolls.AspectInvoked, rolls.RollAssisted)


class Answer(NamedTuple):
    move: int
    rows: list[Row]
    next: list[str]
    more: Mapping[str, object] = {}  # further keys of its JSON


def reply(answer: Answer) -> Reply:
    choices = joined(" · ", ([command(move)] for move in answer.next))
    rows = answer.rows + ([Row([quiet("Next: "), *choices], GUTTER)] if choices else [])

    def data() -> dict[str, object]:
        first, *rest = rows
        text = "\n".join([plain(first.phrase), *(gutter.lstrip() + plain(phrase) for phrase, gutter in rest)])
        return {"move": answer.move, "text": text, "next": answer.next, "notices": [], **answer.more}

    return Reply(data, lambda screen: screen.rows(rows))


def numbered(account: Account) -> Row:
    mark: Phrase = [] if account.status == "standing" else [quiet(f"({account.status}) ")]
    author: Phrase = [quiet(f"  [{account.author}]")] if account.author else []
    was: Phrase = [quiet(f"\n(before it was amended: {plain(account.was)})")] if account.was else []
    return Row([*mark, *account.phrase, *author, *was], f"{account.move:>3}  ")


def indented(phrases: Iterable[Phrase]) -> list[Row]:
    return [Row(phrase, GUTTER) for phrase in phrases]


def after_move(frame: Frame, seat: Seat, *, coaches_rolls: bool = True) -> Answer:
    phrases, moves = _cues(frame, seat) if coaches_rolls or not isinstance(frame.event, _ROLLING) else ([], [])
    phrases = [*map(with_commands, oversights(frame.event, frame.table)), *phrases]
    own = account(frame)
    own.author = None  # whoever typed it knows
    made = unwrapped(frame.event) if isinstance(frame.event, Ask) else None
    more: dict[str, object] = {"total": made.total} if isinstance(made, rolls.DiceThrown) else {}
    more |= {"answer": made.answer} if isinstance(made, OracleAsked) else {}
    return Answer(frame.number, [numbered(own), *indented([*_balances(frame), *phrases])], moves, more)


def state_cues(table: Table, seat: Seat) -> Cues:
    """Returns the cues for what the table is waiting for, whatever was done last."""
    if not table.session.open:
        return [], offered(table, seat, "session")
    return next(filter(None, (game.waiting(table, _offers_of(table, seat)) for game in GAMES)), ([], []))


def _cues(frame: Frame, seat: Seat) -> Cues:
    match frame.event:
        case story.CampaignBegun():
            sheet = ["sheet WHO SKILL N / SKILL N"] if frame.table.rule_set.is_fate else []
            return [], [
                "pc NAME / ASPECT / ASPECT",
                *sheet,
                "scene TITLE",
                *(line for game in GAMES for line in game.opening),
            ]
        case story.SessionStarted():
            return state_cues(frame.table, seat)
        case story.SessionEnded():
            return [], ["recap", "session [TITLE]"]
    return cues(frame.event, frame.table, _offers_of(frame.table, seat))


def _offers_of(table: Table, seat: Seat) -> OffersOf:
    return lambda *commands: Offers(table, *commands).to(seat)


def _balances(frame: Frame) -> list[Phrase]:
    table = frame.table
    if isinstance(frame.event, story.SessionStarted):
        return []
    holders = dict.fromkeys(
        holder for event in frame.move.all(rolls.PointsTransferred) for holder in (event.source, event.target)
    )
    held = [f"{table.name(who)} {table.characters[int(who)].points}" for who in holders if who in table.characters]
    is_refilled = frame.move.all(story.SceneSet) and table.gm_points
    if "pool" in holders or is_refilled or ("gm_pool" in holders and not isinstance(frame.event, CharacterJoined)):
        held.append(pool_in_words(table))
    return [[f"Fate points: {', '.join(held)}."]] if held else []
