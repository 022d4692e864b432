"""A new event type cannot be forgotten by one of the layers."""

from events.types.base import Ask
from events.types.catalog import EVENT_TYPES
from journal.commands.catalog import CATALOG, MODULES
from journal.moves.rules import RULES
from tests.support.harness import COMMANDS, ROOT

TYPES = EVENT_TYPES


def named(types):
    return {each.model_fields["type"].default for each in types}


def test_every_ask_has_a_rule():
    assert {each for each in TYPES if issubclass(each, Ask)} == RULES.keys()


def test_only_these_events_are_not_public():
    cards = {"dilemma_posed", "deck_shuffled", "layer_laid", "cards_drawn", "cards_discarded", "discards_reshuffled"}
    assert named(each for each in TYPES if not each.public) == cards | {
        "note_made",
        "whispered",
        "secret_prepared",
        "secret_resolved",
    }


def test_the_catalog_names_every_declared_command_in_order():
    declared = {each.stem for each in (ROOT / "journal" / "commands").glob("*.py") if "Section(" in each.read_text()}
    assert (MODULES.keys(), CATALOG.names) == (declared, tuple(COMMANDS))
