"""The web table's figures, from a real `serve` process with eight seats waiting."""

import io
import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from journal.web.site import PAGES
from tests.support.server import Server, received

LINES = ("roll bench vs 2: She tries the lock.", "outcome: It opens.", "say bench: After you.", "undo")
IDLE_SECONDS = 30  # longer than a poll, so that renewing them counts


class Figures(NamedTuple):
    seconds: float  # p95 from sending a line to the last seat's answer
    uploading: float  # the same while one seat uploads photos without a pause
    idle: float  # the share of one core
    page_bytes: int  # every file of the pages as a browser gets it, and the GM's first answers, with their headers


def figures(path, rounds=200):
    """`path` is a journal to add moves to, with an open session and a PC called Bench."""
    with Server(Path(path), "--new-links") as server, ThreadPoolExecutor(8) as pool:
        keys = [server.gm, server.screen, *(server.seat(f"Seat {number}") for number in range(6))]
        routes = ["/gm", "/api/seat", "/api/forms", "/api/now", "/api/prep?most=60"]
        routes += [f"/pages/{each.relative_to(PAGES).as_posix()}" for each in PAGES.rglob("*.*")]
        answers = [received(server.send(server.gm, route, headers={"Accept-Encoding": "gzip"})) for route in routes]
        assert {each.status for each in answers} == {200}
        page_bytes = sum(len(each.raw) + len(str(each.headers)) for each in answers)
        seconds, done, photo = _p95(server, keys, rounds), threading.Event(), io.BytesIO()
        Image.effect_noise((4000, 3000), 12).convert("RGB").save(photo, "JPEG", quality=85)

        def upload():
            while not done.is_set():
                assert server.call(keys[-1], "/api/picture", photo.getvalue()).status == 200

        uploads = pool.submit(upload)
        try:
            uploading = _p95(server, keys, rounds)
        finally:
            done.set()
        uploads.result()
        seq = server.changes(server.gm)["seq"]

        def wait(key):
            while server.call(key, f"/api/changes?after={seq}").data["seq"] == seq:
                pass

        waiting, before = [pool.submit(wait, key) for key in keys], _cpu_seconds(server.process.pid)
        time.sleep(IDLE_SECONDS)
        idle = (_cpu_seconds(server.process.pid) - before) / IDLE_SECONDS
        server.line(server.gm, "ooc That is all.")
        for each in waiting:
            each.result()
    return Figures(seconds, uploading, idle, page_bytes)


def move_and_view(path, rounds=100):
    """The median time for the GM to make a move, and then get the page's view of the table."""
    with Server(Path(path), "--new-links") as server:
        times = []
        for number in range(rounds):
            start = time.perf_counter()
            made = received(server.send(server.gm, "/api/move", {"line": LINES[number % len(LINES)]}))
            view = received(server.send(server.gm, "/api/now"))
            times.append(time.perf_counter() - start)
            assert "error" not in made.data and view.status == 200
    return statistics.median(times)


def _p95(server, keys, rounds):
    seq, times = server.changes(server.gm)["seq"], []
    for number in range(rounds):
        polls = [server.send(key, f"/api/now?after={seq}") for key in keys]
        time.sleep(0.1)
        start = time.perf_counter()
        sent = server.send(server.gm, "/api/move", {"line": LINES[number % len(LINES)], "id": f"{seq}"})
        answers = [received(each) for each in polls]
        times.append(time.perf_counter() - start)
        seq += 1
        assert "error" not in received(sent).data and {each.data["seq"] for each in answers} == {seq}
    return statistics.quantiles(times, n=20)[-1]


def _cpu_seconds(pid):
    if sys.platform == "linux":
        # Its `ps` counts only whole seconds.
        user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / 100
    minutes, seconds = subprocess.check_output(["ps", "-o", "time=", "-p", str(pid)], text=True).split(":")
    return 60 * int(minutes) + float(seconds)
