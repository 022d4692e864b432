"""How things grow from 10 sessions of the standard campaign to 100. It can be run alone, with a seed."""

import itertools
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import campaign, channel, web
from benchmarks.timing import FLOOR, fatelog, paired, row
from projections.table.rule_sets import RULE_SETS

FEW, MANY = 10, 100  # sessions
VIEWS = ("who", "prep", "stats", "search salt bell", "previously", "table", "roll bench vs 2")


def _vault_commands(folder, whole, seed):
    """The vault written again: with nothing new, and with one more session than it was last written with."""
    before, script = folder / "a-session-before.db", folder / "a-session-before.txt"
    lines = campaign.script(MANY * campaign.SESSION, seed).splitlines(keepends=True)
    script.write_text("".join(lines[: -campaign.SESSION]))
    subprocess.run(fatelog(before, "run", script), check=True, stdout=subprocess.DEVNULL)
    after = shutil.copy(before, folder / "a-session-after.db")
    script.write_text("".join(lines[-campaign.SESSION :]))
    subprocess.run(fatelog(after, "run", script), check=True, stdout=subprocess.DEVNULL)

    def vault(path, name):
        return fatelog(path, "recap", "--format", "obsidian", "--output", folder / name)

    def one_behind():
        subprocess.run(vault(before, "vault-behind"), check=True, stdout=subprocess.DEVNULL)
        return [*vault(after, "vault-behind"), "--session", "last"]

    subprocess.run(vault(whole, "vault"), check=True, stdout=subprocess.DEVNULL)
    return {
        "The vault with `--session last`, written before,": [*vault(whole, "vault"), "--session", "last"],
        "The same, a session after it was written,": one_behind,
    }


def _sheet_commands(folder):
    """A roll by someone with a full sheet, and one with none."""
    path, skills = folder / "sheets.db", RULE_SETS["condensed"].skills
    lines = ["new Sheets --gm Ada --rules condensed", "pc Full", "pc Bare"]
    lines += [f"sheet full {skill} 2" for skill in skills] + [f"stunt full Knack{each} +2" for each in "ABCDE"]
    subprocess.run(fatelog(path, "run", "-"), input="\n".join(lines).encode(), check=True, stdout=subprocess.DEVNULL)
    return {
        "A roll with 19 skills and 5 stunts,": fatelog(path, "roll", "full", "fight", "knacka", "vs", "2"),
        "A roll with no sheet,": fatelog(path, "roll", "bare", "vs", "2"),
    }


def growth(folder, seed=0):
    fresh = (folder / f"grown-{number}.db" for number in itertools.count())
    paths, scripts = {}, {}
    for size in (FEW, MANY):
        paths[size], scripts[size] = folder / f"sessions-{size}.db", folder / f"sessions-{size}.txt"
        scripts[size].write_text(campaign.script(size * campaign.SESSION, seed))
        subprocess.run(fatelog(paths[size], "run", scripts[size]), check=True, stdout=subprocess.DEVNULL)
    row("The journal's size, 100 sessions / 10", *(paths[size].stat().st_size / 1e6 for size in (MANY, FEW)), "MB")
    took = paired({size: lambda size=size: fatelog(next(fresh), "run", scripts[size]) for size in (FEW, MANY)}, 3)
    row("`run` of the whole script, 100 sessions / 10", took[MANY].seconds, took[FEW].seconds, "s")

    commands = {f"`{view}`": fatelog(shutil.copy(paths[MANY], next(fresh)), *view.split()) for view in VIEWS}
    commands |= _vault_commands(folder, paths[MANY], seed)
    commands |= _sheet_commands(folder)
    took = paired({"floor": FLOOR} | commands, 7)
    for name in commands:
        row(f"{name} / FLOOR", took[name].seconds, took["floor"].seconds)

    served = {size: web.move_and_view(paths[size]) for size in (FEW, MANY)}
    row("A move and a seat's view through `serve`, at 100 sessions / FLOOR", served[MANY], took["floor"].seconds)
    row("The same, 100 sessions / 10", served[MANY], served[FEW])
    seats = web.figures(paths[MANY], rounds=100)
    row("A move reaching the last of eight seats, p95 / FLOOR", seats.seconds, took["floor"].seconds)
    row("The same while one uploads", seats.uploading, took["floor"].seconds)
    bot = channel.figures(paths[MANY])
    row("A `!` line to its post, with eight members, p95 / FLOOR", bot.posted, took["floor"].seconds)
    row("A move at the prompt to its post", bot.noticed, took["floor"].seconds)
    row("Catching up, 1,000 posts / 100", bot.catching_up[1000], bot.catching_up[100], "s")
    row("A page's first load / its limit", seats.page_bytes / 1e6, 0.2, "MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        growth(Path(name), *map(int, sys.argv[1:]))
