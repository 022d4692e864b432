"""`make bench`: prints the table in docs/performance.md."""

import argparse
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench import peers
from tests.bench.timing import at_prompt, in_pipe, paired

FATELOG = str(Path(sys.executable).with_name("fatelog"))
FLOOR = [
    sys.executable,
    "-c",
    "import click, sqlite_utils, rich.console, pydantic\nclass Model(pydantic.BaseModel):\n    number: int",
]
SMALL, MEDIUM, LARGE = 50, 10_000, 100_000
RUNS, LONG_RUNS = 31, 3


def row(measure, ours, theirs, most, unit="ms"):
    scale = {"ms": 1e3, "µs": 1e6, "s": 1, "MB": 1}[unit]
    ratio = ours / theirs
    figures = " / ".join(f"{float(f'{each * scale:.3g}'):g}" for each in (ours, theirs)) + f" {unit}"
    print(f"| {measure} | {figures} | {ratio:.3g} | {most} | {'yes' if ratio <= most else '**no**'} |", flush=True)


def fatelog(path, *arguments):
    return [FATELOG, "--file", str(path), *map(str, arguments)]


def playable(folder, size):
    """A copy to add moves to, with a character to roll."""
    path = shutil.copy(folder / f"{size}.db", folder / f"play-{size}.db")
    subprocess.run(fatelog(path, "pc", "Bench", "/", "Steady"), check=True, capture_output=True)
    return path


def quick_commands(folder, programs):
    small, medium, large = (playable(folder, size) for size in (SMALL, MEDIUM, LARGE))
    roll = ["roll", "bench", "steady", "vs", "2:", "She tries the lock."]
    commands = {"floor": FLOOR, "small": fatelog(small, *roll), "medium": fatelog(medium, *roll)}
    commands |= {"large": fatelog(large, *roll), "help": [FATELOG, "--help"]}
    commands |= {"jrnl": peers.jrnl(programs, folder, SMALL), "long jrnl": peers.jrnl(programs, folder, MEDIUM)}
    took = {name: cost.seconds for name, cost in paired(commands, RUNS, terminal=True).items()}
    row("`roll` at 100,000 moves / FLOOR", took["large"], took["floor"], 1.0)
    row("`roll` at 100,000 moves / at 50", took["large"], took["small"], 1.15)
    row("`roll` / jrnl, both at 50", took["small"], took["jrnl"], 1.25)
    row("`roll` / jrnl, both at 10,000", took["medium"], took["long jrnl"], 0.35)
    row("`--help` / FLOOR", took["help"], took["floor"], 0.4)
    lines = [("roll bench steady vs 2: She tries the lock.", "outcome")] * 2 + [("undo", "redo")]
    prompt, pipe = at_prompt(fatelog(large, "live"), lines * 70), in_pipe(fatelog(large, "--json", "live"), lines * 70)
    row("Move or undo at the prompt, p95 at 100,000 / FLOOR", prompt, took["floor"], 0.03)
    row("The same through piped `live` / FLOOR", pipe, took["floor"], 0.03)
    recaps = paired(
        {size: fatelog(folder / f"{size}.db", "recap", "--session", "last") for size in (SMALL, LARGE)}, RUNS
    )
    row("`recap --session last` at 100,000 / at 50", recaps[LARGE].seconds, recaps[SMALL].seconds, 2)


def long_commands(folder, programs):
    fresh = (folder / f"fresh-{number}.db" for number in itertools.count())
    commands = {
        "recap": lambda path: fatelog(path, "recap"),
        "search": lambda path: fatelog(path, "search", "salt bell"),
        "export": lambda path: fatelog(path, "export", "--output", path.with_suffix(".jsonl")),
        "import": lambda path: lambda: fatelog(next(fresh), "import", path.with_suffix(".jsonl")),
        "run": lambda path: lambda: fatelog(next(fresh), "run", path.with_suffix(".txt")),
        "verify": lambda path: fatelog(path, "verify"),
    }
    for name, command in commands.items():
        took = paired({size: command(folder / f"{size}.db") for size in (MEDIUM, LARGE)}, LONG_RUNS)
        row(f"`{name}` time, 100,000 / 10,000", took[LARGE].seconds, took[MEDIUM].seconds, 12, "s")
        row(f"`{name}` peak memory", took[LARGE].megabytes, took[MEDIUM].megabytes, 12, "MB")
    verify = fatelog(folder / f"{LARGE}.db", "--json", "verify")
    events = json.loads(subprocess.check_output(verify))["events"]
    took = paired({"ours": verify, "theirs": peers.eventsourcing(programs, folder, events)}, 5)
    row("`verify` / eventsourcing's replay, per event", *(took[each].seconds / events for each in took), 0.333, "µs")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, help="keep the peers' environment here between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = peers.install(options.peers or folder / "peers")
        for size in (SMALL, MEDIUM, LARGE):
            # In its own process, since a child's peak memory starts at its parent's.
            subprocess.run([sys.executable, "-m", "tests.campaigns", folder / f"{size}.db", str(size)], check=True)
        print("| Measure | Medians | Ratio | Target | Met |\n|---|---|---|---|---|")
        quick_commands(folder, programs)
        long_commands(folder, programs)


main()
