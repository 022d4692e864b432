"""A reply for someone who has no terminal."""

import io
from collections.abc import Iterable

from journal.replies.screen import Reply, Screen
from projections.text.phrases import Row, with_commands


class _Collector(Screen):
    def __init__(self) -> None:
        super().__init__(io.StringIO())
        self.collected: list[Row] = []

    def rows(self, rows: Iterable[Row]) -> None:
        self.collected += rows

    def say(self, text: str, gutter: str = "") -> None:
        self.rows([Row(with_commands(text), gutter)])

    def write(self, chunks: Iterable[str]) -> None:
        self.rows([Row(["".join(chunks)])])


def rows_of(reply: Reply) -> list[Row]:
    """Returns what a terminal would have been shown. A reply that draws more than rows has `blocks` for this."""
    reply.draw(collector := _Collector())
    return collector.collected
