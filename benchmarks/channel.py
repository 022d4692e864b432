"""The bot's figures, on the simulator, so apart from the network. Run it alone with a journal to add moves to."""

import asyncio
import statistics
import sys
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.web import LINES
from journal.discord.running import watch
from tests.support.channel import server
from tests.support.harness import Journal


class Figures(NamedTuple):
    posted: float  # p95 from a member's `!` line to the bot's post of it
    noticed: float  # the same from the end of a move at the prompt
    catching_up: dict[int, float]  # by the number of posts that were waiting


def figures(path, rounds=200, backlogs=(100, 1000)):
    """`path` has an open session and a PC called Bench."""
    return asyncio.run(_figures(Journal(Path(path)), rounds, backlogs))


async def _figures(journal, rounds, backlogs):
    async with server(journal) as table:
        members = [table.ada, table.jo, table.sam, *(table.member(f"Seat {number}") for number in range(5))]
        for member in members[3:]:
            await table.seat(member)
        posts = asyncio.Queue()

        def note(event, message):
            if event == "MESSAGE_CREATE" and message["author"].get("bot") and "\n-# move" in message["content"]:
                posts.put_nowait(time.perf_counter())

        table.env.backend.subscribers.append(note)
        posted, noticed = [], []
        for number in range(rounds):
            line, start = LINES[number % 3], time.perf_counter()
            await table.post(table.ada, f"!{line}")
            posted.append(posts.get_nowait() - start)
            await table.post(members[number % 8], "The fog *thickens*, and nobody speaks.")
        watching = asyncio.create_task(watch(table.bot))
        for number in range(rounds // 2):
            await asyncio.sleep(0.05 + number % 7 * 0.003)
            journal.say(LINES[number % 3])
            start = time.perf_counter()
            noticed.append(await posts.get() - start)
        watching.cancel()
        assert posts.empty()
        catching_up = {}
        for size in backlogs:
            async with table.shut():
                for number in range(size):
                    await table.post(members[number % 8], f"Post {number}: the fog *thickens*, and nobody speaks.")
                start = time.perf_counter()
            catching_up[size] = time.perf_counter() - start
    return Figures(*(statistics.quantiles(each, n=20)[-1] for each in (posted, noticed)), catching_up)


if __name__ == "__main__":
    print(figures(sys.argv[1]))
