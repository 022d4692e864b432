"""Seeded campaigns of every move, and what must hold in all of them."""

import re
from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from journal.terminal.shell_completion import choices
from tests.support.harness import CAST, COMMANDS, scratch
from tests.support.player import any_move

SEEDS = st.integers(0, 10**6)
# A smaller seed is no simpler a campaign, so nothing is shrunk.
FEW = settings(max_examples=6, phases=[Phase.generate])
VIEWS = ["table", "log --undone --session all", "replay --session all", "ledger --session all", "stats", "who"]
VIEWS += ["previously", "recap --detail full", "recap --format html", "recap --format discord", "odds cards"]
PROBES = ["say {}: Hi", "{}: Hi", "roll wren 0000 vs {} 0000", "roll {}x 0000 vs 1", "about {}: So.", "retire {}"]
PROBES += ["who {}", "search {}", "pc {}", "place {}", "resolve {}", "invoke {}", "give scene wren {}", "return {}"]
NUMBERED = ["star {}", "strike {}", "amend {}: So.", "table --at {}", "insert {} tell So.", "undo --move {}"]


def slipped(line, random):
    """The line with one of the slips of someone in a hurry."""
    words = line.replace('"', "").split()
    at = random.randrange(min(len(words), 4))
    word, cut = words[at], random.randrange(len(words[at]))
    slips = [[], [word.rstrip(":")], [word[:cut] + word[cut + 1 :]], [word[:cut] + "x" + word[cut:]], [word.title()]]
    # What is left must not be blank, or a comment.
    return " ".join([*words[:at], *random.choice(slips), *words[at + 1 :]]).lstrip("#") or "x"


@FEW
@given(SEEDS)
def test_to_the_table_a_secret_is_exactly_a_note(seed):
    random = Random(seed)
    with scratch(seed) as real:
        noted = real.beside("noted.db", seed)
        names, numbers = ["Nobody"], [1]

        def same(line, seat):
            answer = real.type(line, seat)
            assert answer == noted.type(line, seat), (line, seat)
            return answer

        for journal in (real, noted):
            journal.given(CAST)
        for number in range(7, 70):
            table = real.whole_table
            line = any_move(table, random, number)
            if "--secret" in line:
                # A secret throw would put the two journals' seeded dice out of step.
                line = "note Dice" if line.startswith("dice") else line
                if "error" not in (answer := real.type(line, "gm")):
                    assert noted.type("note Hush", "gm")["move"] == answer["move"]
                    names, numbers = [*names, f"Name{number}x"], [*numbers, answer["move"]]
            elif not line.startswith("reveal"):
                same(line, None)
            probe = random.choice([*(each.format(random.choice(names)) for each in PROBES), *NUMBERED])
            if "next" in same(probe.format(random.choice(numbers)), random.choice(["Jo", "Jo", "screen"])):
                same("undo", "Jo")
        for view in VIEWS:
            assert "error" not in same(view, random.choice(["Jo", "screen", None]))
        for before in (["say"], ["about"], ["reveal"], ["about", "--secret"], ["tell"], ["invoke", "wren"]):
            offered = [[each.value for each in choices(["--file", str(j.path), *before], "n")] for j in (real, noted)]
            assert offered[0] == offered[1]
        assert real.json("log", "--gm", "--session", "all") != noted.json("log", "--gm", "--session", "all")


@FEW
@given(SEEDS)
def test_every_whole_line_that_a_fix_or_a_hint_offers_is_accepted(seed):
    random, offers = Random(seed), 0
    with scratch(seed) as journal:
        journal.given(CAST)
        for number in range(7, 50):
            line = any_move(journal.whole_table, random, number)
            others = [each.example for each in COMMANDS.values() if "script" in each.channels]
            for typed in (slipped(line, random), slipped(line, random), random.choice(others)):
                seat, head = random.choice([None, "gm", "Jo"]), journal.table["move"]
                error = journal.type(typed, seat).get("error", {"hint": ""})
                # A command's name alone is a mention, and capitals are blanks to fill in.
                hinted = [
                    each
                    for each in error["hint"].split("`")[1::2]
                    if re.fullmatch(r"[a-z]+( [a-z0-9-]+| [A2-8][HDSC])+", each)
                ]
                for offer in [*hinted, *filter(None, [error.get("fix")])]:
                    assert "error" not in journal.type(offer, seat), (typed, error, seat)
                    journal.say(f"restore {head}")
                    offers += 1
                journal.say(f"restore {head}")
            journal.type(line)
    assert offers
