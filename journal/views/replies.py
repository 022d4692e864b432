"""What is said after a move or a step through history."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from events import cast, dilemma, rolls, story
from journal.views import card_cues, roll_cues
from journal.views.screen import Line, Reply
from projections.audience import Frame
from projections.history.entries import Entry, entry
from projections.phrases import Phrase, command, joined, plain, quiet
from projections.table.state import Table

GUTTER = " " * 5


class Answer(NamedTuple):
    move: int
    lines: list[Line]
    next: list[str]


def reply(build: Callable[[], Answer], **more: Callable[[], object]) -> Reply:
    answer = cache(build)

    def lines() -> list[Line]:
        choices = joined(" · ", ([command(move)] for move in answer().next))
        return answer().lines + ([Line([quiet("Next: "), *choices], GUTTER)] if choices else [])

    def data() -> dict[str, object]:
        first, *rest = lines()
        text = "\n".join([plain(first.phrase), *(gutter.lstrip() + plain(phrase) for phrase, gutter in rest)])
        return {"move": answer().move, "text": text, "next": answer().next} | {key: get() for key, get in more.items()}

    return Reply(data, lambda screen: screen.lines(lines()))


def numbered(entry: Entry) -> Line:
    mark: Phrase = [] if entry.status == "standing" else [quiet(f"({entry.status}) ")]
    was: Phrase = [quiet(f"\n(before it was amended: {plain(entry.was)})")] if entry.was else []
    return Line([*mark, *entry.phrase, *was], f"{entry.move:>3}  ")


def indented(phrases: Iterable[Phrase]) -> list[Line]:
    return [Line(phrase, GUTTER) for phrase in phrases]


def after_move(frame: Frame) -> Answer:
    lines, moves = _cues(frame)
    return Answer(frame.number, [numbered(entry(frame)), *indented([*_balances(frame), *lines])], moves)


def state_cues(table: Table) -> tuple[list[Phrase], list[str]]:
    """What the table is waiting for, whatever was done last."""
    if not table.session.open:
        return [], ["session [TITLE]"]
    if table.open_rolls:
        return roll_cues.cues(table, table.open_rolls[-1])
    if table.in_play:
        return card_cues.cues(table)
    return [], []


def _cues(frame: Frame) -> tuple[list[Phrase], list[str]]:
    table = frame.table
    match event := frame.event:
        case rolls.RollMade() | rolls.AspectInvoked() | rolls.AspectCompelled() if event.roll:
            return roll_cues.cues(table, table.rolls[event.roll])
        case rolls.OutcomeTold():
            lines: list[Phrase] = []
            if not event.words:
                who = roll_cues.narration(table, table.rolls[event.roll])
                lines.append([f"{who[0].upper()}{who[1:]}."])
            if waiting := [table.name(roll.sides[0].who) for roll in table.open_rolls]:
                lines.append([f"Still open: {', '.join(waiting)}."])
            return lines, []
        case dilemma.DilemmaPosed() | dilemma.CardMove():
            lines, moves = card_cues.cues(table)
            return card_cues.intensity(event) + lines, moves
        case story.CampaignBegun():
            return [], ["pc NAME / ASPECT / ASPECT", "scene TITLE", "dilemma GOAL"]
        case story.SessionStarted():
            return state_cues(table)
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
