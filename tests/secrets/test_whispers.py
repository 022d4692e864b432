"""Whispers: who reads them, and that nothing tells anyone else."""

import re
from collections import Counter
from itertools import count
from random import Random

import pytest

from tests.support.campaigns import small_blocks
from tests.support.harness import masked

PLAYERS = ["Jo", "Sam", "Lee"]


@pytest.fixture
def table(journal):
    """Moves 7 and 8 give Jo's Wren two neighbours."""
    return journal.given("player osric Sam\npc Kit --player Lee")


def last(journal, seat, *options):
    return journal.type(" ".join(["log", *options]), seat)["moves"][-1]


def test_its_author_those_named_and_the_gm_read_it(table):
    table.say("whisper osric: I took the key.", "Jo")
    for seat in ("Jo", "sam", "gm"):
        assert (last(table, seat)["author"], "I took the key." in last(table, seat)["text"]) == ("Jo", True)
        assert len(table.type("search key", seat)["moves"]) == 1
    table.say("note Hm.", "gm")
    for seat in ("Lee", "screen", None):
        whisper, note = table.type("log", seat)["moves"][-2:]
        assert whisper | {"move": 10} == note and note["author"] is None
        assert table.type("search key", seat)["moves"] == []


@pytest.mark.parametrize("typed", ["osric / lee", "sam and kit", "Osric Pell, Kit", "osric kit gm"])
def test_it_names_pcs_and_players(table, typed):
    table.say(f"whisper {typed}: Psst.", "gm")
    assert ["Psst." in last(table, seat)["text"] for seat in PLAYERS] == [False, True, True]


@pytest.mark.parametrize(
    ("line", "kind", "reason"),
    [
        ("whisper tam: Psst.", "illegal", "Tam has no player"),
        ("whisper heron: Psst.", "illegal", "an NPC"),
        ("whisper eel: Psst.", "invalid", "no PC or player"),
        ("whisper psst the door is trapped", "invalid", "no PC or player"),
        ("whisper s: Psst.", "ambiguous", "could be"),
        ("whisper: Psst.", "invalid", "Whom it is for"),
        ("whisper wren", "invalid", "words are missing"),
    ],
)
def test_a_refusal_names_the_cause_and_repeats_nothing(table, line, kind, reason):
    table.given("pc Tam\npc Sol --player Pat\nnpc Eel --secret")
    assert not re.search("(?i)psst|eel", table.refuses(line, kind, reason, seat="Jo"))
    assert table.type(line, "Jo")["error"].get("fix", "whisper").startswith("whisper")


def test_someone_called_whisper_still_speaks_unless_that_could_be_a_whisper(table):
    assert table.given("npc Whisper\nnpc Whisper Kit").say("Whisper: Hello.") == "Whisper: Hello."
    assert table.say("whisper kit: Hello.") == "The GM makes a note."


def test_it_does_not_follow_a_pc_that_changes_hands(table):
    table.given("whisper osric: Psst.\nplayer osric Lee")
    table.refuses("insert 9 whisper osric: More.", "ambiguous", "changed hands")
    table.given("amend 7 player osric Lee")
    assert [bool(table.type("search psst", seat)["moves"]) for seat in PLAYERS] == [False, True, False]
    table.refuses("amend 9 whisper osric: Psst!", "illegal", "new reader")


def test_no_correction_adds_a_reader_or_makes_it_public(table):
    table.say("whisper osric: Psst.", "Jo")
    table.say("note Hm.")
    table.refuses("amend 9 whisper osric / kit", "illegal", "new reader", seat="Jo")
    table.refuses("amend 10 whisper kit", "illegal", "new reader")
    for line in ("amend 9 tell Psst.", "amend 9 note Psst.", "amend 9 about wren --secret: Psst."):
        table.refuses(line, "illegal", "stays one")
    text = table.text("edit", "--gm", "--output", "-")
    assert "stays one" in table.shell("edit", "--apply", "-", stdin=re.sub(r"whisper.*:", "tell", text)).err
    table.refuses("strike 9", "forbidden", "may not", seat="Sam")


def test_one_that_was_taken_back_is_a_note_to_its_reader(table):
    table.say("whisper osric: Meant for Kit.", "Jo")
    table.say("undo", "Jo")
    assert last(table, "Sam", "--undone")["text"] == "The GM makes a note."
    assert "Meant for Kit." in last(table, "Jo", "--undone")["text"]


def test_only_the_gms_recap_has_it_until_it_is_revealed(table):
    table.say("whisper osric: Psst.", "Jo")
    views = ["recap --detail full", "recap --format html", "recap --format discord", "previously"]
    assert not any("Psst" in str(table.type(view, "Jo")) for view in views) and "Psst" in table.text("recap", "--gm")
    table.refuses("reveal 9", "forbidden", "may not", seat="Jo")
    assert "*A whisper from Jo to Osric Pell:* Psst." in table.given("reveal 9").text("recap")
    table.refuses("amend 9: Worse.", "illegal", "the table would see", seat="Jo")


@pytest.mark.parametrize("line", ["whisper wren: Psst.", "wisper wren: Psst.", "resolve 3: Psst.", "amend 9: Psst."])
def test_a_shared_prompt_erases_it(table, line):
    assert "Psst" not in masked(line, table.given("whisper gm: Mine.").path)


class Evening:
    """Each whisper's words are marked, and a mark is for those whom its first line named, as the table then stood."""

    def __init__(self, journal, seed):
        self.random, self.numbers, self.done = Random(seed), count(), Counter()
        self.copies, self.readers, self.revealed = [journal, journal.beside("other.db")], {}, set()
        journal.text("backup", "other.db")

    def whisper(self, copy, seat):
        pcs = {pc["name"]: pc["player"] for pc in copy.table["characters"] if not pc["npc"]}
        named, mark = self.random.sample([*pcs, *PLAYERS, "gm"], self.random.randint(1, 2)), f"Zq{next(self.numbers)}x"
        self.readers[mark] = {seat, *(pcs.get(name, name) for name in named)}
        return f"whisper {' / '.join(named)}: {mark}"

    def line(self, copy, seat):
        moves = copy.type("log --session all", "gm")["moves"]
        whispers = [each for each in moves if each["text"].startswith("A whisper")]
        target = self.random.choice([*whispers[-4:], moves[-1]])
        move, other = target["move"], self.random.choice(["wren", "osric", "kit", *PLAYERS])
        lines = {
            "whisper": (self.whisper(copy, seat), 6),
            "player": (f"player {self.random.choice(['wren', 'osric', 'kit'])} {self.random.choice(PLAYERS)}", 3),
            "tell": ("tell Rain.", 1),
            "reword": (f"amend {move}: {' '.join(re.findall('Zq[0-9]+x', target['text']))} again", 2),
            "retype": (f"amend {move} {self.random.choice([f'whisper {other}', 'whisper gm', 'tell'])}", 4),
            "hands": (f"amend 7 player osric {self.random.choice(PLAYERS)}", 1),
            "insert": (f"insert {move} {self.whisper(copy, seat)}", 2),
            "strike": (f"strike {move}", 1),
            "step": (self.random.choice(["undo", "undo", "redo", f"restore {move}"]), 3),
            "reveal": (f"reveal {move}", 0.7),
        }
        (kind,) = self.random.choices(list(lines), [weight for _, weight in lines.values()])
        return kind, lines[kind][0], target

    def step(self):
        copy, other = self.random.sample(self.copies, 2)
        seat, luck = self.random.choice([*PLAYERS, "gm", "gm"]), self.random.random()
        if luck < 0.08:
            self.done["merge"] += "error" not in copy.type(f'merge "{other.path}"')
        elif luck < 0.14:
            text = copy.text("edit", "--gm", "--session", "all", "--output", "-")
            changed = re.sub(
                r"whisper \{[^:]*:", self.random.choice(["whisper gm:", "whisper Lee:", "tell"]), text, count=1
            )
            self.done["edit"] += copy.shell("edit", "--apply", "-", stdin=changed).status == 0
        else:
            kind, line, target = self.line(copy, seat)
            if "error" not in copy.type(line, seat):
                self.done[kind] += 1
                self.revealed.update(re.findall("Zq[0-9]+x", target["text"]) if kind == "reveal" else ())
        self.require_no_leak(copy)

    def require_no_leak(self, copy):
        seat = self.random.choice([*PLAYERS, "screen"])
        log = copy.type("log --session all --undone", seat)
        for answer in (log, copy.type("search zq", seat), copy.type("replay", seat)):
            seen = set(re.findall("Zq[0-9]+x", str(answer))) - self.revealed
            assert all(seat in self.readers[mark] for mark in seen), (seat, seen)
            self.done["read"] += bool(seen)
        assert set(re.findall("Zq[0-9]+x", str(copy.type("recap --detail full", seat)))) <= self.revealed
        notes = {each["move"] for each in log["moves"] if each["text"] == "The GM makes a note."}
        for each in log["moves"]:
            corrected = re.match(r"Move (\d+) is (amended|struck)", each["text"])
            if each["move"] in notes or (corrected and int(corrected[1]) in notes):
                assert each["author"] is None, each


@pytest.mark.parametrize("seed", range(3))
def test_a_whisper_reaches_only_those_whom_it_was_sent_to(table, seed):
    with small_blocks(5):
        evening = Evening(table, seed)
        for _ in range(170):
            evening.step()
        for copy in evening.copies:
            copy.json("verify")
    assert len(+evening.done) >= 12, evening.done
