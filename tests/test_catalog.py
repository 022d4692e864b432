"""A new event type cannot be forgotten by one of the layers."""

from typing import get_args

from events.base import Ask, Event
from events.catalog import GameEvent
from events.codec import Move
from events.story import StoryTold
from journal.cli.dispatch import COMMANDS
from journal.rules import cast, dilemma, rolls, story
from projections.audience import Frame
from projections.table.fold import FOLDS
from projections.table.state import Table

TYPES = get_args(get_args(GameEvent)[0])


def test_every_ask_has_a_rule_and_a_command():
    asks = {each for each in TYPES if issubclass(each, Ask)}
    assert asks == {*cast.RULES, *dilemma.RULES, *rolls.RULES, *story.RULES}
    assert {getattr(each, "command", "pc") for each in asks} <= COMMANDS.keys()


def test_only_these_events_leave_the_table_as_it_is():
    unfolded = {each.model_fields["type"].default for each in TYPES if each not in FOLDS}
    assert unfolded == {"story_told", "line_spoken", "note_made", "points_given", "dilemma_conceded"}


def test_an_event_that_the_filter_does_not_know_is_withheld():
    class Whispered(Event):
        pass

    told = StoryTold(words="So.")
    assert Frame(Move(1, [told, Whispered()]), Table(), gm=True).move.events == [told]
