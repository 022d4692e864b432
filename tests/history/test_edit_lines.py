"""Every move survives being written as a line and read back."""

from contextlib import closing, suppress
from random import Random
from unittest.mock import patch

import pytest

from events.errors import Refusal
from events.types.base import Ask
from events.types.catalog import EVENT_TYPES
from events.types.secrets import SecretPrepared, unwrapped
from journal.commands.catalog import CATALOG, line_of
from journal.commands.edit import sheet
from journal.engine.asks import ask_of
from journal.engine.call import Call, Request
from journal.engine.path import perform
from journal.moves.catalog import decide
from journal.moves.chance import Chance
from journal.moves.hooks import with_chance_of
from tests.support.harness import scratch
from tests.support.pictures import drawn
from tests.support.player import any_move, sentence

ASKS = {kind for kind in EVENT_TYPES if issubclass(kind, Ask)}
NAMES = [
    *("Ann", "Anna", "Ann Lee", "Bà", "Ba", "bob", "3", "12", "Fair", "on", "layer", "Pool Boy", "Scene Two", "Zoë"),
    *('"++++"', '"+0-0"', '"4dF"', '"--secret"', '"-x"', '"a / b"', '"Act 1: Go"', '"End:"', '"x vs y"', '"@home"'),
    *('Rose "Thorn" Vale', "O'Neil", "{#2}", "{a}", "back\\nslash\\", "#4", "!!!", "李", '"/"', '"Ann --to Bo"', "5|6"),
]
WORDS = [
    *("two\nlines", "a\n\n# b\n7| c", "back\\n\\", '"open', "“x” y", ": z", "-h", "-", "--words", "{#2} {a", "a\tb"),
    *(
        "ends in --json",
        "so --file x",
        "a --secret b",
        "–secret",
        "x --drop",
        "\\- \\{",
        "(hidden)",
        "gm: so",
        "\U000200000",
    ),
]


def awkward_campaign(journal, seed, moves):
    random, call = Random(seed), Call(Request(journal.path), CATALOG)
    with closing(call), patch("journal.engine.call.Random", lambda: Random(seed)), call.script():
        perform(call, line_of('new "A: B" --gm "Ada --x"'))
        perform(call, line_of(f"picture {drawn('a.png')} --secret: A map"))
        with call.writing() as campaign:
            while (number := campaign.next_number) <= moves:
                line = any_move(campaign.table, random, number, lambda random, _: random.choice(NAMES), sentence)
                if random.random() < 0.03:
                    line = random.choice(
                        ["gm Bo --change", "concede", "session --points 2", "end", "dilemma Go", "whisper gm: So."]
                    )
                with suppress(Refusal):
                    parsed = line_of(line)
                    if parsed.story and random.random() < 0.5:
                        parsed.story = random.choice(WORDS)
                    perform(call, parsed)


def read_back(journal):
    """Check each line of the edit file, and return the kinds of move that there were."""
    text = journal.text("edit", "--gm", "--session", "all", "--output", "-")
    header, rows = sheet.read(enumerate(text.split("\n"), 1))
    kinds = set()
    with closing(Call(Request(journal.path), CATALOG)) as call:
        timeline = call.timeline()
        for row, (move, table) in zip(rows, sheet.moves_of(timeline, header.sessions), strict=True):
            ask = with_chance_of(ask_of(call, line_of(row.text, exact=True), table, table, timeline), move.events[0])
            assert decide(table, ask, move.number, Chance().repeating(move.events)) == list(move.events), row
            kinds |= {type(ask), type(unwrapped(ask))}
    return kinds


def test_every_kind_of_move_reads_back_from_its_line():
    kinds = set()
    for seed in range(8):
        with scratch() as journal:
            awkward_campaign(journal, seed, 300)
            kinds |= read_back(journal)
    assert kinds == ASKS | {SecretPrepared}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("view", [[], ["--gm"]])
def test_an_unchanged_file_makes_no_move(blank, seed, view):
    awkward_campaign(blank, seed, 150)
    before = blank.path.read_bytes()
    text = blank.text("edit", "--session", "all", "--output", "-", *view)
    assert "Nothing was changed" in blank.text("edit", "--apply", "-", stdin=text)
    assert blank.path.read_bytes() == before
