"""The web table's figures, from a real `serve` process with eight seats waiting."""

import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from journal.web.site import PAGES
from tests.support.server import Server, received

LINES = ("roll bench vs 2: She tries the lock.", "outcome: It opens.", "say bench: After you.", "undo")
IDLE_SECONDS = 30  # longer than a poll, so that renewing them counts


class Figures(NamedTuple):
    seconds: float  # p95 from sending a line to the last seat's answer
    idle: float  # the share of one core
    page_bytes: int  # every file of the pages, and the GM's first two answers


def figures(path, rounds=200):
    """`path` is a journal to add moves to, with an open session and a PC called Bench."""
    with Server(Path(path), "--new-links") as server, ThreadPoolExecutor(8) as pool:
        keys = [server.gm, server.screen, *(server.seat(f"Seat {number}") for number in range(6))]
        routes = ["/", "/api/seat", "/api/changes", *(f"/{each.name}" for each in PAGES.iterdir())]
        page_bytes = sum(len(each.raw) for route in routes if (each := server.call(server.gm, route)).status == 200)
        seq, times = server.changes(server.gm)["seq"], []
        for number in range(rounds):
            polls = [server.send(key, f"/api/changes?after={seq}") for key in keys]
            time.sleep(0.1)
            start = time.perf_counter()
            sent = server.send(server.gm, "/api/line", {"line": LINES[number % len(LINES)], "id": f"{seq}"})
            answers = [received(each) for each in polls]
            times.append(time.perf_counter() - start)
            seq += 1
            assert "error" not in received(sent).data and {each.data["seq"] for each in answers} == {seq}

        def wait(key):
            while server.call(key, f"/api/changes?after={seq}").data["seq"] == seq:
                pass

        waiting, before = [pool.submit(wait, key) for key in keys], _cpu_seconds(server.process.pid)
        time.sleep(IDLE_SECONDS)
        idle = (_cpu_seconds(server.process.pid) - before) / IDLE_SECONDS
        server.line(server.gm, "ooc That is all.")
        for each in waiting:
            each.result()
    return Figures(statistics.quantiles(times, n=20)[-1], idle, page_bytes)


def _cpu_seconds(pid):
    if sys.platform == "linux":
        # Its `ps` counts only whole seconds.
        user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / 100
    minutes, seconds = subprocess.check_output(["ps", "-o", "time=", "-p", str(pid)], text=True).split(":")
    return 60 * int(minutes) + float(seconds)
