"""A plain model of history: for each move ever made, the whole list of moves that stood just after it.

It works a correction or a merge out for itself, by deciding every move again from the start.
"""

from contextlib import closing
from typing import NamedTuple

from events.errors import Illegal
from events.store.codec import Move
from events.store.store import Store
from events.types import dilemma, rolls
from events.types.base import Ask
from events.types.secrets import SecretRevealed, disclosures
from events.types.tallies import Counted
from journal.commands.merge.renumbering import Numbering
from journal.engine.attachments import Attachments
from journal.engine.campaign import Campaign, Stamp
from journal.moves.catalog import decide
from journal.moves.chance import Chance
from journal.moves.secrets import disclosing
from projections.table.folding import apply
from projections.table.state import Table
from projections.topics.cards import game_of
from projections.topics.dice import rolls_of
from projections.topics.tallies import counter_named

SHUFFLES = dilemma.DeckShuffled | dilemma.DiscardsReshuffled


class Part(NamedTuple):
    """One part of a correction: a `kind` of amend, reword, strike or insert."""

    kind: str
    target: int
    line: str = ""


class Model:
    def __init__(self):
        self.standing, self.parents = {0: []}, {}
        self.head, self.redo_path = 0, []

    @property
    def story(self):
        return [move for move in self.standing[self.head] if isinstance(move.events[0], Ask)]

    @property
    def next_number(self):
        return max(self.standing) + 1

    def advance(self, number, standing):
        self.standing[number], self.parents[number] = standing, self.head
        self.head, self.redo_path = number, []


def folded(moves):
    table = Table()
    for move in moves:
        apply(table, move)
    return table


def corrected(moves, parts, first_new, events_of):
    """The moves after a correction, or a refusal. `events_of(part, number, table, story, was)` makes a changed one."""
    table, story = Table(), {}

    def add(number, events):
        story[number] = Move(number, events)
        if isinstance(events[0], Ask):
            apply(table, story[number])

    for move in moves:
        here = [part for part in parts if part.target == move.number]
        change = next((part for part in here if part.kind != "insert"), None)
        if change is None:
            add(move.number, _again(move, table, story))
        elif change.kind != "strike":
            add(move.number, events_of(change, move.number, table, story, move))
        for part in here:
            if part.kind == "insert":
                add(first_new, events_of(part, first_new, table, story, None))
                first_new += 1
    return list(story.values())


def decided(ask, number, table, story, recorded, *, may_lapse=True):
    if ask.is_hidden and may_lapse:
        return [ask]
    if isinstance(ask, SecretRevealed):
        ask = disclosing(ask, story[ask.secret].events[0] if ask.secret in story else None)
    return decide(table, ask, number, Chance().repeating(recorded))


def _again(move, table, story):
    if not isinstance(move.events[0], Ask):
        return move.events
    events = decided(move.events[0], move.number, table, story, move.events)
    if _points(events) != _points(move.events) or cards(events) != cards(move.events):
        raise Illegal("Other points or cards.")
    if _discarded(events) != _discarded(move.events):
        raise Illegal("Another number of discards.")
    return events


def _points(events):
    moved = [each for each in events if isinstance(each, rolls.PointsTransferred)]
    return [each for each in moved if "session" not in (each.source, each.target)]


def cards(events):
    return [each for each in events if isinstance(each, SHUFFLES | dilemma.CardsDrawn)]


def _discarded(events):
    return [len(each.cards) for each in events if isinstance(each, dilemma.CardsDiscarded)]


def senses(moves, numbers=None):
    """What each worded outcome, reveal and card move means where it stands, under other numbers if they are given."""
    table, found = Table(), {}
    for move in moves:
        ask, number = move.events[0], numbers.get(move.number) if numbers else move.number
        if isinstance(ask, rolls.OutcomeTold) and ask.words:
            found[number] = ask.words, rolls_of(table)[ask.roll].result
        elif isinstance(ask, rolls.OutcomesTold) and ask.words:
            found[number] = ask.words, *(rolls_of(table)[id].result for id in ask.rolls)
        elif isinstance(ask, Counted) and ask.how == "set":
            were = [counter_named(table, owner.who, ask.name) for owner in ask.owners]
            found[number] = tuple(was.value if was and was.value != ask.amount else None for was in were)
        elif isinstance(ask, SecretRevealed):
            found[number] = disclosures(map(Numbering(numbers).of, move.events[1:]) if numbers else move.events[1:])
        elif isinstance(ask, dilemma.CardMove):
            found[number] = (
                game_of(table).goal,
                len(game_of(table).layers),
                *map(type, move.events),
                *cards(move.events),
            )
        if isinstance(ask, Ask):
            apply(table, move)
    return found


def with_numbers(events, numbers):
    """A move's ask under other numbers, and the events that hold its shuffles."""
    return [Numbering(numbers).of(events[0]), *events[1:]]


def play_afresh(story, path):
    """Write a journal in which these moves were made right the first time."""
    numbers = {move.number: number for number, move in enumerate(story, 1)}
    with closing(Store.draft(path)) as store:
        with store.writing():
            campaign = Campaign(store, Chance(), Attachments(), fresh=True)
            for move in story:
                ask, *_ = recorded = with_numbers(move.events, numbers)
                if ask.is_hidden:
                    campaign.add([ask], Stamp())
                else:
                    campaign.make(ask, Stamp(), recorded)
        store.copy_to(path)
