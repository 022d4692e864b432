"""Whole processes, timed."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pexpect

# Installed programs have their bytecode cached and their output buffered.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
} | {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1"}


FATELOG = str(Path(sys.executable).with_name("fatelog"))
FLOOR = [
    sys.executable,
    "-c",
    "import click, sqlite_utils, rich.console, pydantic\nclass Model(pydantic.BaseModel):\n    number: int",
]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def once(command, *, terminal=False):
    """With `terminal`, output goes to one, so that rich draws it."""
    reader, writer = os.openpty() if terminal else (None, os.open(os.devnull, os.O_WRONLY))
    arguments = command() if callable(command) else command
    start = time.perf_counter()
    process = subprocess.Popen(arguments, stdout=writer, stderr=writer, env=ENVIRONMENT)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    for each in filter(None, (reader, writer)):
        os.close(each)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(seconds, usage.ru_maxrss / 1024)


def paired(commands, runs, *, terminal=False):
    """Medians. The commands take turns, so that a slow moment of the machine falls on all of them."""
    if runs > 3:
        for command in commands.values():
            once(command, terminal=terminal)
    costs = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            costs[name].append(once(command, terminal=terminal))
    return {name: Cost(*map(statistics.median, zip(*each, strict=True))) for name, each in costs.items()}


def at_prompt(command, lines):
    """The 95th percentile from Enter to some words of the reply, in a real terminal."""
    child = pexpect.spawn(command[0], command[1:], env=ENVIRONMENT, dimensions=(24, 80), encoding="utf-8")
    child.delaybeforesend = child.delayafterread = None
    times = []
    for line, ending in lines:
        child.expect_exact("\x1b[?2004h")  # the prompt is listening
        child.send(line)
        time.sleep(0.08)
        start = time.perf_counter()
        child.send("\r")
        child.expect_exact(ending)
        times.append(time.perf_counter() - start)
    child.close(force=True)
    return statistics.quantiles(times, n=20)[-1]


def in_pipe(command, lines):
    """The 95th percentile from a line to its answer, for a program that drives `live`."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT, text=True) as child:
        times = []
        for line in ["table", *(line for line, _ in lines)]:
            start = time.perf_counter()
            print(line, file=child.stdin, flush=True)
            answer = child.stdout.readline()
            times.append(time.perf_counter() - start)
            assert not answer.startswith('{"error"'), answer
    return statistics.quantiles(times[1:], n=20)[-1]


def row(measure, ours, theirs, unit="ms"):
    scale = {"ms": 1e3, "µs": 1e6, "s": 1, "MB": 1}[unit]
    ratio = ours / theirs
    figures = " / ".join(f"{float(f'{each * scale:.3g}'):g}" for each in (ours, theirs)) + f" {unit}"
    print(f"| {measure} | {figures} | {ratio:.3g} |", flush=True)


def fatelog(path, *arguments):
    return [FATELOG, "--file", str(path), *map(str, arguments)]
