"""Limits how many requests one key may make."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from events.errors import Illegal
from journal.web.replies import Rejected

BURST = 400
PER_SECOND = 20
AT_ONCE = 100


class Allowance:
    def __init__(self) -> None:
        self._left = float(BURST)
        self._counted = time.monotonic()
        self._open = 0

    @contextmanager
    def spending(self) -> Iterator[None]:
        now = time.monotonic()
        self._left, self._counted = min(BURST, self._left + (now - self._counted) * PER_SECOND), now
        if self._left < 1 or self._open >= AT_ONCE:
            raise Rejected(429, Illegal("That is too many requests from one seat.", "Wait a moment."))
        self._left -= 1
        self._open += 1
        try:
            yield
        finally:
            self._open -= 1

    def refund(self) -> None:
        self._left += 1
