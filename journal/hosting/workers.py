"""The core runs on threads, since a write can wait ten seconds for the lock and a recap can take as long."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")
# One for each seat and a few over, so that nobody waits for a thread. asyncio would wait for its own pool on Ctrl-C.
_POOL = ThreadPoolExecutor(64)


async def in_thread(work: Callable[[], Result]) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_POOL, work)
