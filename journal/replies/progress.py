"""A progress bar that appears only once work has lasted a second, and only on a terminal."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
_PATIENCE = 1.0


class Progress:
    def __init__(self) -> None:
        self._since = time.monotonic()
        self._busy = False

    def track(self, items: Iterable[Item], total: int, weight: Callable[[Item], int] | None = None) -> Iterable[Item]:
        return self._tracked(items, total, weight) if sys.stderr.isatty() and not self._busy else items

    def _tracked(self, items: Iterable[Item], total: int, weight: Callable[[Item], int] | None) -> Iterator[Item]:
        self._busy = True
        remaining, done = iter(items), 0
        # A short stretch would only flash a bar.
        due = max(self._since + _PATIENCE, time.monotonic() + _PATIENCE / 4)
        try:
            for item in remaining:
                yield item
                done += weight(item) if weight else 1
                if done < total and time.monotonic() > due:
                    yield from _with_bar(remaining, done, total, weight)
        finally:
            self._busy = False


def _with_bar(items: Iterator[Item], done: int, total: int, weight: Callable[[Item], int] | None) -> Iterator[Item]:
    from rich import progress

    from journal.replies.styles import console

    with progress.Progress(console=console(sys.stderr), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Working", total=total, completed=done)
        shown = done
        for item in items:
            yield item
            done += weight(item) if weight else 1
            if done - shown > total / 500:
                bar.update(task, completed=(shown := done))
