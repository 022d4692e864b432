"""The samples, typed at the real prompt by a player who presses Tab as soon as it gives the wanted word."""

import statistics
from collections import defaultdict
from contextlib import chdir

from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from docs.generate import SAMPLES
from journal.terminal.completer import MoveCompleter
from projections.table.audience import visible
from projections.table.seats import SCREEN
from tests.support.harness import scratch
from tests.support.terminal import Terminal

COUNTED = ("roll", "invoke", "play")


def keys_for(move, table):
    completer, line, keys = MoveCompleter(lambda: table), "", ""
    for word in move.split():
        typed, result = f"{word} ", f"{word} "
        for size in range(len(word) - 1):
            found = list(completer.get_completions(Document(line + word[:size]), CompleteEvent()))
            if len(found) == 1 and word.lower() in f"{found[0].text} {found[0].display_meta_text}".lower():
                typed, result = f"{word[:size]}\t", found[0].text
                break
        line, keys = line + result, keys + typed
    return keys.rstrip(" ")


def medians():
    """Enter counts; the story's words and their colon do not."""
    counts = defaultdict(list)
    for sample in SAMPLES:
        first, *lines = [line for line in sample.read_text("utf-8").splitlines() if line[:1] not in ("", "#")]
        with scratch() as journal, chdir(journal.given(first).path.parent), Terminal("live") as terminal:
            for number, line in enumerate(lines, 2):
                move, colon, words = line.partition(":")
                # The prompt asks whose roll a bare outcome closes, and the script means the latest.
                if move in ("o", "outcome") and len(rolls := journal.table["open_rolls"]) > 1:
                    move += f' "{rolls[-1]["sides"][0]["name"]}"'
                if (command := move.split()[0]) in COUNTED:
                    move = keys_for(move, visible(journal.whole_table, SCREEN))
                    counts[command].append(len(move) + 1)
                terminal.prompts().enter(move + colon + words, f"\n{number:>3}  ")
            assert journal.text("recap") == sample.with_suffix(".md").read_text("utf-8")
    return {command: (statistics.median(each), len(each)) for command, each in counts.items()}


if __name__ == "__main__":
    for command, (median, moves) in medians().items():
        print(f"{command}: a median of {median:g} keystrokes, over {moves} moves")
