"""Random campaigns in three copies. Each secret word is marked, and may show only where a standing reveal showed it."""

import re
from collections import Counter
from contextlib import closing
from itertools import count
from random import Random

import pytest

from events.store.store import Store
from events.types.dilemma import CardMove
from projections.table.secrets import secrets_of
from projections.timeline.timeline import Timeline
from projections.topics.cards import dilemma_of
from tests.history.test_merge import copy_of
from tests.support.player import any_move, card_move

MARK = re.compile(r"zq[0-9]+x", re.IGNORECASE)
WISHES = [
    *("secret: {}", "GM: {}", "whisper gm: {}", "tell {} --secret", "> --secret {}", "wren: {} —secret", "noet {}"),
    *("about wren: {} --secrt", "npc {} secret", "npc {} / Sly--secret", "dice d6: {} --secret", "scene {} --secret"),
    *("amend 6: {} --secret", "insert 6 say wren: {} --secret", "plcae {} --secret", "roll wren vs 2: {} -secret"),
]
NOTES = ["Rain. %%{}%% Fog.", "<!-- {}\n\n{} -->", "> [!secret]\n> {}", "Secret: {}", "# Night\n## GM notes\n{}"]
VIEWS = [
    *("log --session all --undone", "table", "recap --session all --detail full", "search zq", "ledger --session all"),
    *("who", "previously", "stats"),
]


class Evening:
    def __init__(self, journal, seed):
        self.random, self.numbers, self.done = Random(seed), count(), Counter()
        journal.given("pc Ann / Bold / Sly\npc Bo / Calm / Tall\n" + "dilemma Go --player wren --extra 3" * (seed % 2))
        self.copies = [journal, copy_of(journal), copy_of(journal, "third.db")]
        self.shown = {}  # by the words of each reveal, the marks that it showed when it was made

    def marked(self, form):
        return re.sub("{}", lambda _: f"Zq{next(self.numbers)}x", form)

    def plain(self, form):
        return re.sub("{}", lambda _: f"Open{next(self.numbers)}x", form)

    def story(self, copy):
        with closing(Store.open(copy.path)) as store:
            return [move for move in Timeline(store, store.last().head).moves() if hasattr(move.events[0], "story")]

    def line(self, copy):
        table = copy.whole_table
        if dilemma_of(table) and dilemma_of(table).turn and table.session.open and self.random.random() < 0.5:
            return card_move(table, self.random)
        line = any_move(table, self.random, next(self.numbers), lambda *_: "{}", lambda _: "{}")
        if line.startswith("reveal"):
            return f"{line.partition(':')[0]}: Tag{next(self.numbers)}x"
        return self.marked(line) if "--secret" in line or line.startswith("note:") else self.plain(line)

    def type(self, copy, line):
        """Play the line or, if it is refused, its fix."""
        answer = copy.type(line)
        if fix := answer.get("error", {}).get("fix"):
            self.done["fix"] += 1
            answer = copy.type(fix)
        if "error" not in answer and (tag := re.search("Tag[0-9]+x", line)) and tag[0] not in self.shown:
            reveals = (move for move in self.story(copy) if move.events[0].story == tag[0])
            self.shown[tag[0]] = {mark for move in reveals for mark in MARK.findall(str(move.events))}
        return "error" not in answer

    def play(self, copy):
        return self.type(copy, self.line(copy))

    def keep_a_secret(self, copy):
        forms = ["note {}", "npc {} / {} --secret", "about wren --secret: {}", "aspect wren {} --secret"]
        forms += ["place {} --secret: {}", "clock {} 6 --secret: {}", "dice d6 --secret: {}"]
        clocks = [each for each in secrets_of(copy.whole_table).entries.values() if each.size]
        forms += [f"tick {each.name} --secret: {{}}" for each in clocks[-1:]] * 3
        return self.type(copy, self.marked(self.random.choice(forms)))

    def reveal(self, copy):
        return self.type(copy, f"reveal {self.target(copy).number}: Tag{next(self.numbers)}x")

    def wish(self, copy):
        return self.type(copy, self.marked(self.random.choice(WISHES)))

    def target(self, copy):
        recent = self.story(copy)[1:][-12:]
        hidden = [move for move in recent if move.events[0].is_hidden]
        cards = [move for move in recent if isinstance(move.events[0], CardMove)]
        return self.random.choice(self.random.choice([hidden, hidden, cards, recent]) or recent)

    def correct(self, copy):
        move = self.target(copy)
        is_secret = move.events[0].is_hidden and move.number not in secrets_of(copy.whole_table).revealed
        words = self.marked if is_secret else self.plain
        retyped = [words("npc {} / {}"), words("place {}"), self.marked("npc {} / {} --secret"), self.marked("note {}")]
        lines = [f"amend M {line}" for line in (*retyped, self.plain("tell {}"), "tell", self.line(copy))]
        lines += [words("amend M: {}"), "strike M", "strike M", *[f"insert M {self.line(copy)}"] * 3]
        if isinstance(move.events[0], CardMove):
            lines = [self.plain("amend M: {}"), "strike M", f"amend M {self.line(copy)}"]
        elif "Tag" in move.events[0].story:
            lines = ["strike M"]
        made = self.type(copy, self.random.choice(lines).replace("M", str(move.number), 1))
        self.done["card corrected"] += made and isinstance(move.events[0], CardMove)
        return made

    def go_back(self, copy):
        earlier = self.random.choice(self.story(copy)[8:][-6:] or self.story(copy)[-1:]).number
        return len(self.story(copy)) > 11 and self.type(
            copy, self.random.choice(["undo", "undo 2", "redo", f"restore {earlier}"])
        )

    def edit(self, copy):
        lines = copy.text("edit", "--gm", "--session", "all", "--output", "-").splitlines()
        secret = [at for at, line in enumerate(lines) if re.match(r"[0-9]+\| (note|.* --secret)", line)]
        if not secret:
            return False
        at = self.random.choice(secret[-5:])
        changed = self.marked(MARK.sub("{}", lines[at]))
        lines[at] = self.random.choice([changed, changed, "", f"{lines[at]}\n{changed.partition('| ')[2]}"])
        return copy.shell("edit", "--apply", "-", stdin="\n".join(lines)).status == 0

    def bring_notes(self, copy):
        made = copy.shell("run", "--notes", "-", stdin=self.marked(self.random.choice(NOTES))).status == 0
        return made and self.type(copy, "session")

    def merge(self, copy):
        other, skips = self.random.choice([each for each in self.copies if each is not copy]), []
        cards = sum(isinstance(move.events[0], CardMove) for move in self.story(copy))
        for _ in range(4):
            answer = copy.type(" ".join([f'merge "{other.path}"', *skips]))
            if "error" not in answer:
                self.done["card merged"] += sum(isinstance(m.events[0], CardMove) for m in self.story(copy)) > cards
                return answer["merged"] > 0
            skips += re.findall("--skip [0-9]+", answer["error"]["hint"])
        return False

    def step(self):
        weights = {self.play: 6, self.keep_a_secret: 3, self.reveal: 3, self.wish: 2, self.correct: 6, self.merge: 5}
        weights |= {self.go_back: 1.5, self.edit: 1.5, self.bring_notes: 1}
        (act,), copy = self.random.choices(list(weights), list(weights.values())), self.random.choice(self.copies)
        self.done[act.__name__] += bool(act(copy))
        self.require_no_leak(copy, act.__name__)

    def require_no_leak(self, copy, after):
        standing = {move.events[0].story for move in self.story(copy)}
        allowed = {mark.lower() for tag in standing & self.shown.keys() for mark in self.shown[tag]}
        seat, past = self.random.choice(["Jo", "screen"]), self.random.randint(1, copy.table["move"])
        views = [(seat, "log --session all --undone"), (seat, self.random.choice(VIEWS)), (seat, f"table --at {past}")]
        for who, view in [*views, (None, "recap --session all --detail full")]:
            answer = copy.type(view, who)
            assert "error" not in answer or view.startswith("table --at"), answer
            seen = {mark.lower() for mark in MARK.findall(str(answer))}
            assert seen <= allowed, (after, who, view)
            self.done["mark seen"] += bool(seen)


@pytest.mark.parametrize("seeds", [range(0, 3), range(3, 6)])
def test_no_marked_word_shows_unless_a_standing_reveal_showed_it(journal, seeds):
    done = Counter()
    for seed in seeds:
        evening = Evening(copy_of(journal, "first.db"), seed)
        for _ in range(90):
            evening.step()
        for copy in evening.copies:
            copy.json("verify")
            copy.path.unlink()
        done += evening.done
    assert len(done) == 13, f"some kind of step never happened: {done}"
