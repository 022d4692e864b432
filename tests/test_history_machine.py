"""Both games and all of history, against a plain model."""

from contextlib import ExitStack, closing
from random import Random
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from events.codec import Move, decode
from events.corrections import Correction
from events.store import Store
from journal.rules.chance import Chance
from journal.rules.decide import decide
from projections.table.fold import apply
from projections.table.state import Table
from tests.harness import scratch
from tests.player import next_move


class History(RuleBasedStateMachine):
    """The model keeps, for each move ever made, the whole list of moves that stood just after it.

    It works a correction out for itself, by deciding every move again from the start.
    """

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(patch("projections.snapshots.INTERVAL", 4))
        self.standing, self.parents = {0: []}, {}
        self.head, self.redo_path, self.rows = 0, [], []

    def teardown(self):
        self.stack.close()

    @initialize(seed=st.integers(0, 1000))
    def begin(self, seed):
        self.random = Random(seed)
        self.journal = self.stack.enter_context(scratch(seed))
        self.make("new T --gm Ada")
        self.play(8)
        self.make("dilemma Cross --extra 3")

    def latest(self):
        with closing(Store.open(self.journal.path)) as store:
            return decode(store.last())

    def advance(self, standing):
        number = len(self.standing)
        self.standing[number], self.parents[number] = standing, self.head
        self.head, self.redo_path = number, []

    def make(self, line):
        self.journal.say(line)
        self.advance([*self.standing[self.head], self.latest()])

    def folded(self):
        table = Table()
        for move in self.standing[self.head]:
            apply(table, move)
        return table

    def correct(self, line, target):
        if "error" in self.journal.type(line):
            return
        correction = self.latest()
        (event,) = correction.all(Correction)
        retyped = {each.move: each.events for each in event.revisions}.get(target)
        table, standing = Table(), []
        for number, events, *_ in self.standing[self.head]:
            events = retyped if number == target else events
            if events:
                if not isinstance(events[0], Correction):
                    events = decide(table, events[0], number, Chance().repeating(events))
                standing.append(Move(number, events))
                apply(table, standing[-1])
        self.advance([*standing, correction])

    def pick(self):
        return self.random.choice(self.standing[self.head][-12:])

    @rule(count=st.integers(1, 6))
    def play(self, count):
        for _ in range(count):
            self.make(next_move(self.folded(), self.random, len(self.standing)))

    @rule(line=st.sampled_from(["session", "end"]))
    def change_session(self, line):
        if self.folded().session.open:
            self.make(line)

    @rule(steps=st.integers(1, 4))
    def undo(self, steps):
        path = [self.head]
        while len(path) <= steps and self.parents[path[-1]]:
            path.append(self.parents[path[-1]])
        assert ("error" in self.journal.type(f"undo {steps}")) == (len(path) <= steps)
        if len(path) > steps:
            self.head, self.redo_path = path[-1], self.redo_path + path[:-1]

    @rule(steps=st.integers(1, 3))
    def redo(self, steps):
        assert ("error" in self.journal.type(f"redo {steps}")) == (len(self.redo_path) < steps)
        if len(self.redo_path) >= steps:
            self.head, self.redo_path = self.redo_path[-steps], self.redo_path[:-steps]

    @rule()
    def restore(self):
        self.head, self.redo_path = self.random.randrange(1, len(self.standing)), []
        self.journal.say(f"restore {self.head}")

    @rule()
    def strike(self):
        target = self.pick().number
        self.correct(f"strike {target}", target)

    @rule()
    def reword(self):
        target = self.pick().number
        self.correct(f"amend {target}: Other words", target)

    @rule()
    def retype(self):
        target, (ask, *_), *_ = self.pick()
        who = f"Name{ask.sides[0].who}x" if ask.type == "roll_made" else ""
        lines = {"roll_made": f"roll {who} ++++ vs 1", "session_started": "session --points 5"}
        self.correct(f"amend {target} {lines.get(ask.type, 'dilemma --extra 3 --rising')}", target)

    @rule()
    def forget_snapshots(self):
        self.journal.sql("DELETE FROM snapshots")

    @rule()
    def read_it_all(self):
        listed = self.journal.json("log", "--undone", "--session", "all")["moves"]
        assert [each["move"] for each in listed] == list(self.standing)[1:]
        assert [each["move"] for each in listed if each["standing"]] == [m.number for m in self.standing[self.head]]
        assert self.journal.json("verify")["moves"] == len(listed)
        balances = {each["name"]: each["fate_points"] or 0 for each in self.journal.table["characters"]}
        for each in self.journal.json("ledger", "--session", "all")["transfers"]:
            balances[each["from"]] = balances.get(each["from"], 0) + each["points"]
            balances[each["to"]] = balances.get(each["to"], 0) - each["points"]
        assert balances.pop("pool", 0) == -self.journal.table["pool"]
        assert not any(left for name, left in balances.items() if name not in ("gm", "session"))
        for view in ("recap --detail full", "recap --detail story --session last", "stats --session last"):
            assert self.journal.text(*view.split())

    @invariant()
    def the_table_is_a_fold_of_the_standing_moves(self):
        assert self.journal.whole_table == self.folded()

    @invariant()
    def no_earlier_record_changes(self):
        rows = self.journal.sql("SELECT * FROM records ORDER BY seq")
        assert rows[: len(self.rows)] == self.rows
        self.rows = rows


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=25, stateful_step_count=30)
