"""Seeded campaigns, about 320 moves to a session, with the slips of a real table."""

from contextlib import ExitStack, closing, contextmanager
from importlib import import_module
from pathlib import Path
from random import Random
from unittest.mock import patch

from journal.commands.catalog import CATALOG, line_of
from journal.engine.call import Call, Request
from journal.engine.path import perform
from projections.topics.cards import game_of
from tests.support.player import next_move, sentence

SESSION = 320


@contextmanager
def small_blocks(size=20):
    """So that a short campaign fills many blocks of the index."""
    with ExitStack() as stack:
        for module in ("events.store.index", "projections.memory.index", "journal.engine.campaign"):
            import_module(module)
            stack.enter_context(patch(f"{module}.BLOCK", size))
        yield


def _replayable(line, campaign):
    """A script cannot repeat a shuffle, so its card games are typed as physical ones."""
    if line.startswith("dilemma"):
        return line.replace("dilemma", "dilemma --physical", 1)
    if line.startswith("flip"):
        return f"{line[:7]} {game_of(campaign.table).complications[-1].card}{line[7:]}"
    return line


def write_campaign(path, moves, seed=0):
    """Write a journal of that many moves, and return its script."""
    call, random = Call(Request(Path(path)), CATALOG), Random(seed)
    script = ["new A Long Road --gm Ada --date 2026-01-01"]
    with closing(call), patch("journal.engine.call.Random", lambda: Random(seed)), call.script():
        perform(call, line_of(script[0]))
        with call.writing() as campaign:
            last_told = 0
            while (number := campaign.next_number) <= moves:
                table, luck = campaign.table, random.random()
                if number % SESSION == 0:
                    line = f"session --date 2026-01-01: Night {number // SESSION + 1}"
                elif luck < 0.02 and last_told == number - 1:
                    line, last_told = "undo", 0
                elif luck < 0.023 and last_told:
                    line = f"amend {last_told}: {sentence(random)}"
                else:
                    line = next_move(table, random, number)
                    last_told = number if line.startswith(("tell", "say")) else last_told
                perform(call, line_of(line))
                script.append(_replayable(line, campaign))
    return script
