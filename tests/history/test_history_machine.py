"""Both games and all of history, against a plain model."""

import shutil
from contextlib import ExitStack, closing
from copy import copy
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from hypothesis import Phase, event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from events.errors import Illegal, Refusal
from events.store.codec import Move, decode
from events.store.store import Store
from events.types.corrections import Correction
from journal.commands.catalog import CATALOG, line_of
from journal.engine.asks import ask_of, reworded
from journal.engine.call import Call, Request
from projections.timeline.timeline import Timeline
from projections.topics.cards import dilemma_of
from tests.support import history_model
from tests.support.harness import scratch
from tests.support.history_model import SHUFFLES, Model, Part, cards, corrected, decided, folded, senses, with_numbers
from tests.support.player import any_move, card_move

KINDS = st.sampled_from(["strike", "reword", "amend", "insert"])


class Played:
    """A journal, and the model of it."""

    def __init__(self, journal, model, random, names, seat=None):
        self.journal, self.model, self.random, self.names = journal, model, random, names
        self.seat = seat

    def made_since(self, number):
        with closing(Store.open(self.journal.path)) as store:
            return [decode(record) for record in store.records() if (record.move or 0) >= number]

    def make(self, line):
        model = self.model
        if "error" not in self.journal.type(line, self.seat):
            (move,) = self.made_since(model.next_number)
            model.advance(move.number, [*model.standing[model.head], move])

    def line_after(self, moves):
        # A bare `star` looks back from today, wherever it is put.
        line = any_move(folded(moves), self.random, next(self.names))
        return f"star {moves[0].number}" if line == "star" else line

    def part(self, kind, among):
        moves = self.model.story
        at = moves.index(self.random.choice(among))
        line = self.line_after(moves[: at + (kind == "insert")])
        ask = moves[at].events[0]
        if kind == "amend" and self.random.random() < 0.7:
            line = {"session_started": "session --points 5", "dilemma_posed": "dilemma Go --extra 3"}.get(
                ask.type, line
            )
            line = f'roll "{folded(moves[:at]).name(ask.sides[0].who)}" ++++ vs 1' if ask.type == "roll_made" else line
        if kind == "amend" and ask.is_hidden:
            # test_secrecy_property retypes secrets as other moves.
            kind = "reword"
        return Part(kind, moves[at].number, f"Words {next(self.names)}" if kind == "reword" else line)

    def correct(self, parts, line, *, is_edit=False):
        """Whether it was made. A refusal is right only if the model cannot make it either."""
        model, first_new = self.model, self.model.next_number
        answer = self.journal.type(line)
        mark = None if "error" in answer else self.made_since(first_new)[0]
        thrown = {each.move: each.events for each in mark.events[0].revisions} if mark else {}
        shuffled = []

        def events_of(part, number, table, moves, was):
            if part.kind == "reword":
                return decided(reworded(was.events[0], part.line, None), number, table, moves, was.events)
            ask = self.read(part.line, table, moves, None if is_edit or not was else was.events[0])
            recorded = thrown.get(number, was.events if was else ())
            events = decided(ask, number, table, moves, recorded, may_lapse=False)
            shuffled.extend(each for each in events if isinstance(each, SHUFFLES) and each not in recorded)
            if mark and ask.type in ("roll_made", "group_rolled", "aspect_invoked", "dilemma_posed", "secret_prepared"):
                # Only the journal knows what dice it threw.
                assert (thrown[number][0].type, thrown[number][0].story) == (ask.type, ask.story)
                return decided(thrown[number][0], number, table, moves, recorded)
            return events

        try:
            standing = corrected(model.standing[model.head], parts, first_new, events_of)
        except Refusal as refusal:
            assert mark is None, (line, parts, refusal)
        else:
            turned = senses(standing).items() - senses(model.story).items() if not mark else ()
            is_reveal_changed = any(isinstance(sense, frozenset) for _, sense in turned)
            assert mark or shuffled or is_reveal_changed, (line, parts, answer)
        if mark:
            # An insertion has its record's number, and is listed only where it stands.
            model.advance(mark.number, standing + [mark] * (mark.events[0].type != "move_inserted"))
        event(f"{'edit' if is_edit else parts[0].kind} {'made' if mark else 'refused'}")
        return bool(mark)

    def correct_one(self, part):
        lines = {"strike": f"strike {part.target}", "reword": f"amend {part.target}: {part.line}"}
        return self.correct([part], lines.get(part.kind, f"{part.kind} {part.target} {part.line}"))

    def read(self, line, table, moves, earlier):
        timeline = SimpleNamespace(move=moves.get, require_made=lambda number: None)
        timeline.standing = partial(Timeline.standing, timeline)
        return ask_of(Call(Request(Path()), CATALOG), line_of(line), table, table, timeline, earlier)


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(patch("projections.timeline.snapshots.INTERVAL", 4))
        self.model, self.rows = Model(), []

    def teardown(self):
        self.stack.close()

    @initialize(seed=st.integers(0, 1000))
    def begin(self, seed):
        self.random = Random(seed)
        self.journal = self.stack.enter_context(scratch(seed))
        self.here = Played(self.journal, self.model, self.random, iter(range(1, 10**6)))
        self.here.make("new T --gm Ada")
        self.play(14)
        self.here.make("dilemma Cross --extra 3" if seed % 2 else "scene First")

    def recent(self):
        return self.model.story[1:][-10:]

    def beside(self, name):
        (journal := self.journal.beside(name)).path.unlink(missing_ok=True)
        return journal

    @rule(count=st.integers(1, 8))
    def play(self, count, played=None):
        played = played or self.here
        for _ in range(count):
            played.make(played.line_after(played.model.story))

    @rule(count=st.integers(2, 6))
    def play_cards(self, count):
        self.here.make("dilemma Cross --extra 3")
        for _ in range(count):
            if (game := dilemma_of(table := folded(self.model.story))) and game.turn and table.session.open:
                self.here.make(card_move(table, self.random))

    @rule(line=st.sampled_from(["session", "end"]))
    def change_session(self, line):
        self.here.make(line)

    @rule(steps=st.integers(1, 4))
    def undo(self, steps):
        model, path = self.model, [self.model.head]
        while len(path) <= steps and model.parents[path[-1]]:
            path.append(model.parents[path[-1]])
        assert ("error" in self.journal.type(f"undo {steps}")) == (len(path) <= steps)
        if len(path) > steps:
            model.head, model.redo_path = path[-1], model.redo_path + path[:-1]

    @rule(steps=st.integers(1, 3))
    def redo(self, steps):
        model = self.model
        assert ("error" in self.journal.type(f"redo {steps}")) == (len(model.redo_path) < steps)
        if len(model.redo_path) >= steps:
            model.head, model.redo_path = model.redo_path[-steps], model.redo_path[:-steps]

    @rule()
    def restore(self):
        self.model.head, self.model.redo_path = self.random.choice(list(self.model.standing)[1:][-20:]), []
        self.journal.say(f"restore {self.model.head}")

    @rule(kinds=st.lists(KINDS, min_size=1, max_size=4))
    def correct(self, kinds):
        for kind in kinds:
            if self.recent():
                self.here.correct_one(self.here.part(kind, self.recent()))

    @rule(kinds=st.lists(KINDS, min_size=1, max_size=3))
    def edit(self, kinds):
        lines = self.journal.text("edit", "--gm", "--session", "all", "--output", "-").splitlines()
        parts = {part.target: part for kind in kinds if self.recent() for part in [self.here.part(kind, self.recent())]}
        asks, edited = {move.number: move.events[0] for move in self.model.story}, []
        for line in lines:
            number, _, text = line.partition("| ")
            part = parts.get(int(number)) if number.isdigit() else None
            if part and part.kind == "reword" and asks[part.target].story:
                edited.append(line.removesuffix(asks[part.target].story) + part.line)
            elif part and part.kind == "amend" and part.line.split()[0] not in (text.split()[0], "session"):
                edited.append(f"{number}| {part.line}")
            elif part and part.kind in ("insert", "strike"):
                edited += [line, part.line] * (part.kind == "insert")
            else:
                edited.append(line)
                parts.pop(part and part.target, None)
        self.beside("edit.txt").path.write_text("\n".join(edited), "utf-8")
        command = f'edit --apply "{self.journal.path.with_name("edit.txt")}"'
        if parts:
            self.here.correct(list(parts.values()), command, is_edit=True)
        else:
            assert self.journal.type(command)["move"] == self.model.head

    @rule(kind=st.none() | KINDS, theirs=st.integers(0, 5), ours=st.integers(0, 3))
    def merge(self, kind, theirs, ours):
        """A copy corrects a move and plays on, and so does this journal."""
        twin = copy(self.model)
        twin.standing, twin.parents = dict(twin.standing), dict(twin.parents)
        # Under another author, since one move made in both within a second would be the same record.
        other = Played(self.beside("other.db"), twin, self.random, self.here.names, "gm")
        shutil.copy(self.journal.path, other.journal.path)
        parting, before = twin.next_number, {move.number: move.events for move in twin.story}
        part = other.part(kind, self.recent()) if kind and self.recent() else None
        part = part if part and other.correct_one(part) else None
        shared = {move.number: move.events for move in twin.story}
        if part and part.kind in ("amend", "reword") and shared[part.target][0] == before[part.target][0]:
            part = None
        self.play(theirs, other)
        # With no new scene or session here, their moves go on top. test_merge_meaning has the other places.
        for line in (self.here.line_after(self.model.story) for _ in range(ours)):
            if not line.startswith(("scene", "session", "end")):
                self.here.make(line)
        first_new = self.model.next_number
        answer = self.journal.type(f'merge "{other.journal.path}"')
        try:
            steps = list(self.merged(part, twin.story, shared, parting))
        except Refusal as refusal:
            event("merge refused")
            assert "error" in answer, (part, refusal, answer)
            return
        event("merge made")
        assert answer.get("merged") == len(steps), answer
        for move, standing in zip(self.here.made_since(first_new), steps, strict=True):
            self.model.advance(move.number, standing)
        assert self.journal.type(f'merge "{other.journal.path}"')["merged"] == 0

    def merged(self, part, their_story, shared, parting):
        """What stands after each move that the merge is to make."""
        standing, number = self.model.standing[self.model.head], self.model.next_number
        numbers = {each: each for each in range(parting)}
        if part:
            numbers |= {parting: number} if part.kind == "insert" else {}

            def events_of(part, number, table, moves, was):
                recorded = with_numbers(shared[was.number if was else parting], numbers)
                return decided(recorded[0], number, table, moves, recorded)

            mark = [] if part.kind == "insert" else [Move(number, [Correction(target=part.target)])]
            yield (standing := corrected(standing, [part], number, events_of) + mark)
            number += 1
        for move in their_story:
            if move.number not in shared:
                numbers[move.number] = number
                recorded = with_numbers(move.events, numbers)
                moves = {each.number: each for each in standing}
                events = decided(recorded[0], number, folded(standing), moves, recorded)
                if cards(events) != cards(recorded):
                    raise Illegal("Other cards.")
                yield (standing := [*standing, Move(number, events)])
                number += 1
        ours, theirs = senses(self.model.story), senses(their_story, numbers)
        if any(sense not in (ours.get(move), theirs.get(move)) for move, sense in senses(standing).items()):
            raise Illegal("Another meaning.")

    @rule()
    def forget_snapshots(self):
        self.journal.sql("DELETE FROM snapshots")

    @rule()
    def export_and_import(self):
        self.beside("imported.db").text("import", "-", stdin=self.journal.text("export"))
        self.journal.path.with_name("imported.db").replace(self.journal.path)

    @rule()
    def compare_with_a_journal_typed_right_the_first_time(self):
        history_model.play_afresh(self.model.story, (fresh := self.beside("fresh.db")).path)
        for view in ("table --gm", "ledger --session all"):
            assert without_numbers(self.journal.json(*view.split())) == without_numbers(fresh.json(*view.split()))
        for view in ("recap --session all", "recap --detail story --session last --gm"):
            assert self.journal.text(*view.split()) == fresh.text(*view.split())

    @rule()
    def read_it_all(self):
        listed = self.journal.json("log", "--undone", "--session", "all")["moves"]
        standing = [move.number for move in self.model.standing[self.model.head]]
        assert {each["move"] for each in listed} >= set(self.model.standing) - {0}
        assert sorted(each["move"] for each in listed if each["standing"]) == sorted(standing)
        assert [each["move"] for each in self.journal.json("log", "--session", "all")["moves"]] == standing
        assert self.journal.json("verify")["moves"] == len(self.model.standing) - 1
        for view in ("recap --detail full", "stats --session last", "log --gm"):
            assert self.journal.text(*view.split())

    @invariant()
    def the_table_is_a_fold_of_the_standing_moves(self):
        table = folded(self.model.story)
        table.move = self.model.head
        assert self.journal.whole_table == table

    @invariant()
    def no_earlier_record_changes(self):
        rows = self.journal.sql("SELECT * FROM records ORDER BY seq")
        assert rows[: len(self.rows)] == self.rows
        self.rows = rows


def without_numbers(data):
    if isinstance(data, dict):
        return {key: without_numbers(value) for key, value in data.items() if key not in ("move", "lapsed")}
    return list(map(without_numbers, data)) if isinstance(data, list) else data


TestHistory = History.TestCase
# The moves come from a seed, so shrinking would take minutes and gain nothing.
TestHistory.settings = settings(max_examples=25, stateful_step_count=30, phases=[Phase.generate])
