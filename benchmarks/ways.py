"""Times every command through each way in, on the saga at 1, 30 and 300 sessions.

Run it alone as `python -m benchmarks.ways [--all] [--seed N] [WAY...]`. It lists what grows more than it should.
"""

import argparse
import asyncio
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import pexpect

from benchmarks import saga
from benchmarks.timing import ENVIRONMENT, FLOOR, fatelog, once, paired

SIZES = (1, 30, 300)  # sessions
IN_PLAY, AT_ALL = 2, 12  # the most that a cost may grow from the second size to the third
# One lap of play. {n} makes its names new, and {old} is a passage of the first session.
PLAY = """session|previously|scene Lap {n}|tell The fog lifts.|say wren: Hold on.|note He lies.|ooc Tea.|star
npc Foe{n} / Cold|pc Hand{n} / Warm|player hand{n} Pat|sheet foe{n} Fight 2|stunt wren Knack{n} +2
aspect scene Mist{n}|turn wren|roll wren fight ++++ vs foe{n} fight ----|assist osric wren
invoke wren backs|compel osric backs|hit foe{n} --out|outcome: It falls.|concede bench|give wren gm
dice 2d6|oracle: Is it dark?|whisper wren: Psst.|gm --change Ada{n}|picture map-0.jpg
dilemma Cross{n} --physical --extra 3|complicate 3S|play AC|accept|flip AH 5S|concede
place Quay{n}: A landing.|item Rope{n} --with wren|thread Debt{n}|about wren: She rows.|resolve debt{n}
alias foe{n} Ice{n}|rename quay{n} --to Pier{n}|retire hand{n} --away|return hand{n}|retire hand{n}
clock Tide{n} 6|tick tide{n}|count wren gold +1|npc Spy{n} --secret|reveal spy{n}|tell A slip.
amend last: Mended.|undo|redo|insert last tell More.|strike last|restore last
amend {old}: Other words {n}.|table|log|ledger|odds wren fight vs 2|help|prep|who wren|who foe{n}
search fog lifts|search sword|who|recap --session last|end"""
# What is done away from the table.
CHORES = """stats|replay --session last|recap --output {n}.md|recap --output {n}.html|recap --output {n}.pdf
recap --format obsidian --output {n}|edit --output {n}.txt|export --output {n}.jsonl|verify|backup {n}.db|merge {n}.db
run script.txt|insert 2 player wren Joanna|--file {n}-again.db import {n}.jsonl"""
# Not timed: `new`, `demo`, `completion`, and the starting of `live`, `watch`, `serve` and `discord`.
# What a page asks for when something is opened.
LOOKUPS = (
    "forms notebook sessions prep?most=60 pictures entry?move=2 form?move={old} story?move={old} search?text=sword"
)


def lines_of(lap, number, old):
    return lap.replace("\n", "|").format(n=f"x{'abcdefghijklmnop'[number]}", old=old).split("|")


def laps(path, count, channel):
    """Yields each line that the GM's seat may use there, with the name under which it is timed."""
    log = json.loads(subprocess.check_output(fatelog(path, "--json", "log", "--session", "1")))["moves"]
    old = next(each["move"] for each in log if len(each["text"]) > 300)
    for number in range(count):
        for name, line in zip(PLAY.replace("\n", "|").split("|"), lines_of(PLAY, number, old), strict=True):
            if channel != "pipe" or not line.startswith("picture"):
                yield name.partition(":")[0].replace("{n}", ""), line, old


def in_shell(path):
    for name, line, _ in laps(path, 3, "shell"):
        yield name, *once(fatelog(path, *line.split()))
    Path("script.txt").write_text("session\ntell One.\n")
    for name, line in zip(CHORES.replace("\n", "|").split("|"), lines_of(CHORES, 0, 0), strict=True):
        yield f"chore: {name.replace('{n}', 'x')}", *once(fatelog(path, *line.split()))


def at_prompt(path):
    program, *arguments = fatelog(path, "live", "--gm")
    child = pexpect.spawn(program, arguments, env=ENVIRONMENT, dimensions=(50, 100))
    child.delaybeforesend = child.delayafterread = None
    child.maxread, listening = 100_000, b"\x1b[?2004h"
    child.expect_exact(listening)
    for name, line, _ in laps(path, 5, "prompt"):
        child.send(line)
        time.sleep(0.03)
        start = time.perf_counter()
        child.send("\r")
        child.expect_exact(listening, timeout=120)
        yield name, time.perf_counter() - start, 0
    child.close(force=True)


def on_pages(path):
    # Imported late here and below, since a child's peak memory is never less than this process's.
    from tests.support.server import Server, received

    with Server(path, "--new-links") as served:

        def timed(*requests):
            start = time.perf_counter()
            for request in requests:
                answer = received(served.send(served.gm, *request))
                assert answer.status == 200 and "error" not in answer.data, (request, answer.data)
            time.sleep(max(0, 0.1 - (seconds := time.perf_counter() - start)))  # a seat may send only so fast
            return seconds, 0

        for name, line, old in laps(path, 3, "pipe"):
            yield name, *timed(("/api/move", {"line": line}), ("/api/now",))
            for lookup in LOOKUPS.split() if name == "end" else ():
                yield f"opening {lookup.partition('?')[0]}", *timed((f"/api/{lookup.format(old=old)}",))


def in_channel(path):
    from tests.support.channel import server
    from tests.support.harness import Journal

    async def play():
        async with server(Journal(path)) as table:
            for name, line, _ in laps(path, 5, "pipe"):
                start = time.perf_counter()
                await table.f(table.ada, line)
                found.append((name, time.perf_counter() - start, 0))

    found = []
    asyncio.run(play())
    return found


WAYS = {"shell": in_shell, "prompt": at_prompt, "pages": on_pages, "bot": in_channel}


def report(way, costs, *, every):
    """`costs` has the seconds and megabytes of each run, by its name and then by size."""
    medians = {
        name: {size: list(map(statistics.median, zip(*runs, strict=True))) for size, runs in sizes.items()}
        for name, sizes in costs.items()
    }
    typical = [
        statistics.median(each[size][0] for name, each in medians.items() if "chore" not in name) for size in SIZES
    ]
    print(
        f"| {way}: the median of {len(medians)} | {' | '.join(f'{1000 * each:.0f} ms' for each in typical)} | "
        f"{typical[2] / typical[1]:.1f} | |"
    )
    for name, each in medians.items():
        (small, small_memory), (large, large_memory) = each[SIZES[1]], each[SIZES[2]]
        is_chore, growth = name.startswith("chore"), max(large / small, large_memory / (small_memory or 1))
        if every or is_chore or growth > IN_PLAY:
            times = " | ".join(f"{1000 * each[size][0]:.0f} ms" for size in SIZES)
            memory = f"{small_memory:.0f}, {large_memory:.0f} MB" if large_memory else ""
            missed = " missed" if growth > (AT_ALL if is_chore else IN_PLAY) else ""
            print(f"| {way}: `{name}` | {times} | {large / small:.1f}{missed} | {memory} |", flush=True)


def main(folder, ways, seed, *, every):
    os.chdir(folder)
    for size in (each for each in SIZES if not Path(f"saga-{each}.db").exists()):
        Path("saga.txt").write_text(saga.script(size, folder, seed) + "end\n")
        subprocess.run(fatelog(f"saga-{size}.db", "run", "saga.txt"), check=True, stdout=subprocess.DEVNULL)
    print(f"FLOOR: {1000 * paired({'floor': FLOOR}, 7)['floor'].seconds:.0f} ms")
    print("Journals:", ", ".join(f"{Path(f'saga-{size}.db').stat().st_size / 1e6:.1f} MB" for size in SIZES))
    for way in ways:
        costs = defaultdict(lambda: defaultdict(list))
        for size in SIZES:
            with tempfile.TemporaryDirectory(dir=folder) as own:
                os.chdir(own)
                shutil.copy(folder / "map-0.jpg", own)
                for name, *cost in WAYS[way](Path(shutil.copy(folder / f"saga-{size}.db", Path(own) / "saga.db"))):
                    costs[name][size].append(cost)
                os.chdir(folder)
        report(way, costs, every=every)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", default=list(WAYS))
    parser.add_argument("--all", action="store_true", help="list every command")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--folder", type=Path, help="keep the campaigns here between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(options.folder or Path(scratch), options.ways, options.seed, every=options.all)
