"""What is said after a move or a step through history."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from events.types import cast, dilemma, rolls, story
from events.types.base import Ask
from events.types.secrets import unwrapped
from journal.moves.catalog import Offers, offered
from journal.replies import cues
from journal.replies.screen import Reply
from projections.game.seats import Seat
from projections.game.state import Table
from projections.phrases import Phrase, Row, command, joined, plain, quiet
from projections.reports.accounts import Account, account
from projections.timeline.audience import Frame

GUTTER = " " * 5
Cues = tuple[list[Phrase], list[str]]  # phrases to read, and moves to type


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


def after_move(frame: Frame, seat: Seat) -> Answer:
    phrases, moves = _cues(frame, seat)
    own = account(frame)
    own.author = None  # whoever typed it knows
    made = unwrapped(frame.event) if isinstance(frame.event, Ask) else None
    more = {"total": made.total} if isinstance(made, rolls.DiceThrown) else {}
    return Answer(frame.number, [numbered(own), *indented([*_balances(frame), *phrases])], moves, more)


def state_cues(table: Table, seat: Seat) -> Cues:
    """Returns the cues for what the table is waiting for, whatever was done last."""
    if not table.session.open:
        return [], offered(table, seat, "session")
    if table.open_rolls:
        return cues.after_roll(table, table.open_rolls[-1], seat)
    if table.in_play:
        return cues.in_game(table, seat)
    return [], []


def _cues(frame: Frame, seat: Seat) -> Cues:
    table = frame.table
    match event := frame.event:
        case rolls.GroupRolled():
            return [], [line for line in offered(table, seat, "outcome") if "everyone" in line or not event.sides[1:]]
        case rolls.RollMade() | rolls.AspectInvoked() | rolls.AspectCompelled() | rolls.RollAssisted() if event.roll:
            return cues.after_roll(table, table.rolls[event.roll], seat)
        case rolls.OutcomeTold():
            phrases: list[Phrase] = []
            if not event.words:
                who = cues.narration(table, table.rolls[event.roll])
                phrases.append([f"{who[0].upper()}{who[1:]}."])
            if waiting := [table.name(roll.sides[0].who) for roll in table.open_rolls]:
                phrases.append([f"Still open: {', '.join(waiting)}."])
            return phrases, [
                each.line for each in Offers(table, "outcome").to(seat) if each.roll == event.roll
            ] if event.who else []
        case dilemma.DilemmaPosed() | dilemma.CardMove():
            phrases, moves = cues.in_game(table, seat)
            return cues.intensity(event) + phrases, moves
        case story.CampaignBegun():
            return [], ["pc NAME / ASPECT / ASPECT", "scene TITLE", "dilemma GOAL"]
        case story.SessionStarted():
            return state_cues(table, seat)
        case story.SessionEnded():
            return [], ["recap", "session [TITLE]"]
        case cast.CharacterJoined(aspects=()) if not {*"/,:"}.isdisjoint(event.name):
            return [["All of that is the name. An aspect follows a slash with a space on each side."]], ["undo"]
        case cast.AspectAdded() if event.name.startswith("drop "):
            return [["That added an aspect. To drop one, use --drop."]], ["undo"]
        case cast.CharacterJoined(npc=False) if table.allowance and not table.session.open:
            return [["Their fate points come with the next session."]], []
    return [], []


def _balances(frame: Frame) -> list[Phrase]:
    table = frame.table
    if isinstance(frame.event, story.SessionStarted):
        return []
    holders = dict.fromkeys(
        holder for event in frame.move.all(rolls.PointsTransferred) for holder in (event.source, event.target)
    )
    held = [f"{table.name(who)} {table.characters[int(who)].points}" for who in holders if who in table.characters]
    if "pool" in holders:
        held.append(f"the pool {table.pool}")
    return [[f"Fate points: {', '.join(held)}."]] if held else []
