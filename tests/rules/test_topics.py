"""What each topic owes. A failure names the event, the part or the file that lacks it."""

import dataclasses
import re

import pytest

from events.types.base import Ask, Event
from events.types.topics import TOPIC_EVENTS
from journal.moves.catalog import MOVES
from projections.recap.tellings import TELLINGS
from projections.table.audience import censored, visible
from projections.table.folding import has_fold
from projections.table.seats import AUDIENCES, OWNER, Seat
from projections.table.state import PARTS, Part, Table
from projections.table.wording import sentence
from projections.topics import TOPIC_OF, TOPICS
from tests.support.harness import ROOT

each_event = pytest.mark.parametrize("kind", TOPIC_EVENTS, ids=lambda kind: kind.__name__)


def is_registered(hook, kind):
    return hook.dispatch(kind) is not hook.dispatch(Event)


@each_event
def test_it_has_a_fold_or_is_listed_as_unfolded(kind):
    assert has_fold(kind) != (kind in TOPIC_OF[kind].unfolded)


@each_event
def test_it_has_a_sentence_or_is_listed_as_unworded(kind):
    assert is_registered(sentence, kind) != (kind in TOPIC_OF[kind].unworded)


@each_event
def test_it_is_public_or_hidden_or_censored_or_listed_as_withheld(kind):
    is_hidden = issubclass(kind, Ask) and kind.is_hidden
    assert [kind.public, is_hidden or is_registered(censored, kind), kind in TOPIC_OF[kind].withheld].count(True) == 1


@each_event
def test_an_ask_has_a_move_that_makes_it(kind):
    assert issubclass(kind, Ask) == any(kind in command.kinds for command in MOVES.values())


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: type(topic).__name__)
def test_what_it_shows_in_one_medium_it_shows_in_all(topic):
    assert {"rows", "data", "page"} & vars(type(topic)).keys() in (set(), {"rows", "data", "page"})


def test_each_topics_folder_is_listed_and_has_its_telling():
    folders = {each.parent.name for each in (ROOT / "projections" / "topics").glob("*/__init__.py")}
    assert {type(topic).__module__.split(".")[2] for topic in TOPICS} == folders
    assert len(TELLINGS) == len(folders)


@pytest.mark.parametrize("name", sorted(PARTS))
def test_each_part_can_be_kept_in_a_snapshot(name):
    adapter, empty = PARTS[name].adapter, PARTS[name].empty()
    assert adapter.validate_json(adapter.dump_json(empty, context={}), context=None) == empty


@pytest.mark.parametrize("viewer", [*AUDIENCES, OWNER, Seat.named("Jo")])
def test_a_part_that_does_not_say_who_sees_it_is_seen_by_nobody(viewer, monkeypatch):
    monkeypatch.setitem(PARTS, "plots", None)
    plots, table = Part("plots", str, str), Table()
    plots.set(table, "The miller did it.")
    assert (plots.of(visible(table, viewer)), plots.of(table.copy())) == ("", "The miller did it.")


def test_only_the_parts_are_kept_back_from_the_tables_own_fields():
    assert [each.name for each in dataclasses.fields(Table) if not each.metadata.get("public")] == ["parts"]


def test_the_card_game_is_named_only_in_its_own_files_and_where_topics_are_listed():
    sources = (path for package in ("events", "projections", "journal") for path in (ROOT / package).rglob("*.py"))
    naming = {
        path.relative_to(ROOT).as_posix()
        for path in sources
        if path.parent.name != "cards" and re.search("(?i)dilemma", path.read_text("utf-8"))
    }
    own = {"events/types/dilemma.py", "journal/commands/odds.py"}
    assert naming == own | {"events/types/topics.py", "journal/moves/catalog.py"}
