"""`make bench`: prints the table in docs/performance.md."""

import argparse
import itertools
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks import campaign, peers, web
from benchmarks.timing import FATELOG, FLOOR, at_prompt, fatelog, in_pipe, paired, row

SMALL, MEDIUM, LARGE = 50, 10_000, 100_000
RUNS, FEW_RUNS, LONG_RUNS = 31, 11, 3


def playable(folder, size):
    """A copy to add moves to."""
    return shutil.copy(folder / f"{size}.db", folder / f"play-{size}.db")


def with_tallies(folder, path):
    path = shutil.copy(path, folder / "tallied.db")
    lines = [f"clock Clock{number}x 6" for number in range(50)]
    lines += [f"count {who} tally{number}x 0/9" for who in ("bench", "party") for number in range(100)]
    subprocess.run(fatelog(path, "run", "-"), input="\n".join(lines), text=True, check=True, capture_output=True)
    return path


def fixes(path):
    lines = [
        "bench dies",
        "rlol bench staedy vs 2",
        "bench gets 3 crowns",
        "give bench lantern",
        "what does bench have",
    ]
    lines += ["the fog lifts", "bench gives the ferryman a hard look, and then takes the long way round to the mill"]
    return at_prompt(fatelog(path, "live"), [(line, "Enter ") for line in lines] * 15)


def quick_commands(folder, programs):
    small, medium, large = (playable(folder, size) for size in (SMALL, MEDIUM, LARGE))
    roll = ["roll", "bench", "steady", "vs", "2:", "She tries the lock."]
    commands = {"floor": FLOOR, "small": fatelog(small, *roll), "medium": fatelog(medium, *roll)}
    commands |= {"large": fatelog(large, *roll), "help": [FATELOG, "--help"]}
    commands |= {"tallied": fatelog(with_tallies(folder, large), *roll)}
    jrnl, long_jrnl = (peers.jrnl(programs, folder, size) for size in (SMALL, MEDIUM))
    commands |= {"jrnl": [*jrnl, roll[-1]], "long jrnl": [*long_jrnl, roll[-1]]}
    commands |= {"search": fatelog(medium, "search", "zephyr"), "jrnl's search": [*long_jrnl, "-contains", "zephyr"]}
    took = {name: cost.seconds for name, cost in paired(commands, RUNS, terminal=True).items()}
    row("`roll` at 100,000 moves / FLOOR", took["large"], took["floor"])
    row("`roll` at 100,000 moves / at 50", took["large"], took["small"])
    row("`roll` with 50 clocks and 200 counters / without", took["tallied"], took["large"])
    row("`roll` / jrnl, both at 50", took["small"], took["jrnl"])
    row("`roll` / jrnl, both at 10,000", took["medium"], took["long jrnl"])
    row("`search` / jrnl's, both at 10,000", took["search"], took["jrnl's search"])
    piped = paired({"floor": FLOOR, "roll": fatelog(small, *roll)}, RUNS)
    row("`roll` at 50, through a pipe / FLOOR", piped["roll"].seconds, piped["floor"].seconds)
    row("`--help` / FLOOR", took["help"], took["floor"])
    lines = [("roll bench steady vs 2: She tries the lock.", " rolls ")] * 2 + [("undo", "redo")]
    prompt, pipe = at_prompt(fatelog(large, "live"), lines * 70), in_pipe(fatelog(large, "--json", "live"), lines * 70)
    row("Move or undo at the prompt, p95 at 100,000 / FLOOR", prompt, took["floor"])
    row("The same through piped `live` / FLOOR", pipe, took["floor"])
    # In a fresh copy, since the open roll that those lines leave would rule some of the fixes out.
    fixed = fixes(playable(folder, LARGE))
    row("A refused line and its fix at the prompt, p95 at 100,000 / FLOOR", fixed, took["floor"])
    recaps = paired(
        {size: fatelog(folder / f"{size}.db", "recap", "--session", "last") for size in (SMALL, LARGE)}, RUNS
    )
    row("`recap --session last` at 100,000 / at 50", recaps[LARGE].seconds, recaps[SMALL].seconds)


def looking_back(folder):
    path = shutil.copy(folder / f"{LARGE}.db", folder / "memory.db")
    rare = "npc Quillon Vesper\nquillon: The zephyr turns.\nretire quillon"
    subprocess.run(fatelog(path, "run", "-"), input=rare, text=True, check=True, capture_output=True)
    views = {"`search` for a rare word": "search zephyr", "`who`": "who", "`who` of a rare NPC": "who quillon"}
    views |= {"`search` for common words": "search salt bell", "`previously`": "previously"}
    took = paired({"floor": FLOOR} | {name: fatelog(path, *view.split()) for name, view in views.items()}, FEW_RUNS)
    for name in views:
        row(f"{name} at 100,000 / FLOOR", took[name].seconds, took["floor"].seconds)


def corrections(folder):
    """Of the first session, with the views compared against a copy that was left alone."""
    path = playable(folder, LARGE)
    untouched = shutil.copy(path, folder / "untouched.db")
    first = json.loads(subprocess.check_output(fatelog(path, "--json", "log", "--session", "1")))["moves"]
    told = [each["move"] for each in first if re.match(r"(Wren Alder|Osric Pell|Mira Voss|Bench): [A-Z]", each["text"])]
    commands = {
        "New words": fatelog(path, "amend", f"{told.pop()}:", "Other words."),
        "`insert` of a `give`": fatelog(path, "insert", told.pop(), "give", "gm", "pool"),
        "`strike` of a line": lambda: fatelog(path, "strike", told.pop()),
    }
    roll = fatelog(shutil.copy(path, folder / "rolled.db"), "roll", "bench", "vs", "2")
    took = paired(commands | {"roll": roll}, FEW_RUNS)
    for name in commands:
        row(f"{name} in session 1, at 100,000 / `roll`", took[name].seconds, took["roll"].seconds)
    for view in ("log", "recap --session last"):
        took = paired({each: fatelog(each, *view.split()) for each in (path, untouched)}, FEW_RUNS)
        row(f"`{view}` after those / before", took[path].seconds, took[untouched].seconds)

    # The first PC has a new player for the rest of the campaign.
    def lasting():
        return fatelog(shutil.copy(untouched, folder / "lasting.db"), "insert", 2, "player", "wren", "Jo")

    took = paired({"lasting": lasting, "verify": fatelog(untouched, "verify")}, LONG_RUNS)
    row("A correction that lasts, in session 1 / `verify`", took["lasting"].seconds, took["verify"].seconds, "s")


def recap_formats(folder):
    path, vaults = folder / f"{LARGE}.db", (folder / f"vault-{number}" for number in itertools.count())
    commands = {form: fatelog(path, "recap", "--format", form) for form in ("markdown", "html", "discord")}
    commands["obsidian"] = lambda: fatelog(path, "recap", "--format", "obsidian", "--output", next(vaults))
    took = paired(commands, LONG_RUNS)
    for form in list(commands)[1:]:
        row(f"`recap` as {form} / as Markdown, at 100,000", took[form].seconds, took["markdown"].seconds, "s")


def old_notes(folder):
    night = (
        "# Session {0}\n\n"
        + "## A scene\n\nThey cross *the river*, night {0}.\n\n- rope\n- **salt**\n\nBench: Go.\n\n" * 20
    )
    for size in (30, 300):
        (folder / f"notes-{size}").mkdir()
        for number in range(size):
            (folder / f"notes-{size}/{number}.md").write_text(night.format(number))
    path = playable(folder, SMALL)
    took = paired(
        {size: fatelog(path, "run", "--notes", folder / f"notes-{size}", "--check") for size in (30, 300)}, LONG_RUNS
    )
    row("`run --notes`, 300 files / 30", took[300].seconds, took[30].seconds, "s")


def pictures(folder):
    bare, lines = playable(folder, MEDIUM), []
    for number in range(500):
        Image.effect_noise((800, 600), 40).save(folder / f"{number}.jpg", quality=95)
        lines.append(f"picture {number}.jpg\n")
    (folder / "pictures.txt").write_text("".join(lines))
    full = shutil.copy(bare, folder / "pictures.db")
    subprocess.run(fatelog(full, "run", folder / "pictures.txt"), check=True, stdout=subprocess.DEVNULL)
    for command in ("tell So.", "table", "search zephyr"):
        took = paired({each: fatelog(each, *command.split()) for each in (full, bare)}, FEW_RUNS)
        row(f"`{command.split()[0]}` with 500 pictures / with none", took[full].seconds, took[bare].seconds)


def web_table(folder):
    floor, served = paired({"floor": FLOOR}, FEW_RUNS)["floor"], web.figures(playable(folder, LARGE))
    row("A line to the last of eight seats, p95 at 100,000 / FLOOR", served.seconds, floor.seconds)
    row("The same while a seat uploads 12-megapixel photos / FLOOR", served.uploading, floor.seconds)
    print(f"| An idle server with eight seats | {served.idle:.2%} of a core | |")
    print(f"| A first page load | {served.page_bytes / 1000:.0f} KB | |", flush=True)


def long_commands(folder, programs):
    fresh = (folder / f"fresh-{number}.db" for number in itertools.count())
    commands = {
        "recap": lambda path: fatelog(path, "recap"),
        "search --all": lambda path: fatelog(path, "search", "salt bell", "--all"),
        "export": lambda path: fatelog(path, "export", "--force", "--output", path.with_suffix(".jsonl")),
        "import": lambda path: lambda: fatelog(next(fresh), "import", path.with_suffix(".jsonl")),
        "run": lambda path: lambda: fatelog(next(fresh), "run", path.with_suffix(".txt")),
        "verify": lambda path: fatelog(path, "verify"),
    }
    for name, command in commands.items():
        took = paired({size: command(folder / f"{size}.db") for size in (MEDIUM, LARGE)}, LONG_RUNS)
        row(f"`{name}` time, 100,000 / 10,000", took[LARGE].seconds, took[MEDIUM].seconds, "s")
        row(f"`{name}` peak memory", took[LARGE].megabytes, took[MEDIUM].megabytes, "MB")
    verify = fatelog(folder / f"{LARGE}.db", "--json", "verify")
    events = json.loads(subprocess.check_output(verify))["events"]
    start_up = fatelog(folder / f"{SMALL}.db", "--json", "verify")
    took = paired({"ours": verify, "start-up": start_up, "theirs": peers.eventsourcing(programs, folder, events)}, 5)
    ours, theirs = took["ours"].seconds - took["start-up"].seconds, took["theirs"].seconds
    row("`verify` less its start-up / eventsourcing's replay, per event", ours / events, theirs / events, "µs")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, help="keep the peers' environment here between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = peers.install(options.peers or folder / "peers")
        for size in (SMALL, MEDIUM, LARGE):
            (folder / f"{size}.txt").write_text(campaign.script(size))
            subprocess.run(
                fatelog(folder / f"{size}.db", "run", folder / f"{size}.txt"), check=True, capture_output=True
            )
        print("| Measure | Medians | Ratio |\n|---|---|---|")
        quick_commands(folder, programs)
        # A child's peak memory is never less than this process's, so the bot's libraries and the pictures come later.
        long_commands(folder, programs)
        from benchmarks.growth import growth

        for part in (growth, looking_back, corrections, web_table, recap_formats, old_notes, pictures):
            part(folder)


if __name__ == "__main__":
    main()
