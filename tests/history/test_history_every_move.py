"""The history machine's steps, on one of each kind of move that the seeded player makes."""

from unittest.mock import patch

from events.types import cast, entries, rolls, secrets, sheets, story, tallies
from events.types.topics import events_in
from tests.history.test_history_machine import History
from tests.support.history_model import Part

WANTED = {
    *(entries.EntryMade, entries.FactNoted, entries.ItemGiven, entries.ThreadResolved, entries.EntryRenamed),
    *(entries.EntryRetired, entries.EntryReturned, cast.PlayerNamed, rolls.DiceThrown, story.TableTalked),
    *(story.MoveStarred, secrets.SecretPrepared, secrets.SecretRevealed, entries.EntryAliased),
    *(tallies.ClockTicked, tallies.Counted, rolls.RollAssisted, rolls.GroupRolled, rolls.OutcomesTold),
    *(cast.InvokesAdded, *events_in(sheets)),
}


def test_each_can_be_undone_amended_struck_exported_and_imported():
    machine, waiting = History(), set(WANTED)
    with machine.stack, patch("tests.history.test_history_machine.event"):
        machine.begin(seed=0)
        for _ in range(1500):
            machine.here.make(line := machine.here.line_after(machine.model.story))
            move = machine.model.story[-1]
            if type(move.events[0]) in waiting and move.number == machine.model.next_number - 1:
                waiting.remove(type(move.events[0]))
                for step in (machine.undo, machine.redo):
                    step(steps=1)
                    machine.the_table_is_a_fold_of_the_standing_moves()
                for part in (Part("amend", move.number, line), Part("strike", move.number)):
                    assert machine.here.correct_one(part)
                    machine.the_table_is_a_fold_of_the_standing_moves()
                machine.undo(steps=1)
                machine.export_and_import()
                machine.compare_with_a_journal_typed_right_the_first_time()
            if not waiting:
                break
    assert not waiting
