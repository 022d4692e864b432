"""Replies, and the screen that prints them. All output goes through here, so users' text is never read as markup."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

from events.text import json_line, printable
from projections.text.blocks import Block
from projections.text.phrases import Row, plain, with_commands

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

_ASCII = dict(zip("♥♦♠♣−–—“”’·●○…→█│", 'HDSC---""\'|#..>#|', strict=True))


class Reply(NamedTuple):
    """A command's result, as JSON and as drawn. Both forms are lazy, since only one is ever needed."""

    data: Callable[[], dict[str, Any]]
    draw: Callable[["Screen"], None]
    # A document owns standard output, so anything said about it goes to standard error.
    is_document: bool = False
    # The same JSON as `data`, in pieces, where it could be too large to hold.
    chunks: Callable[[], Iterable[str]] | None = None
    # For a page, where `draw` gives more than rows.
    blocks: Callable[[], Iterable[Block]] | None = None


class Launch(NamedTuple):
    """A command's request to start a program that takes over the caller's terminal, such as `live`."""

    program: str
    options: dict[str, Any]


def said(text: str, **data: object) -> Reply:
    return Reply(lambda: data | {"text": text}, lambda screen: screen.say(text))


class Screen:
    def __init__(self, stream: TextIO | None = None) -> None:
        self._stream = stream or sys.stdout
        self.is_terminal = self._stream.isatty()
        self._is_styled = self.is_terminal or bool(os.environ.get("FORCE_COLOR"))

    @cached_property
    def console(self) -> "Console":
        from journal.replies.styles import console

        return console(self._stream)

    def rows(self, rows: Iterable[Row]) -> None:
        """Prints rows: wrapped and styled in a terminal, and plain and unwrapped in a pipe, for `grep`."""
        if self._is_styled:
            from journal.replies.styles import Hanging

            self.render(Hanging(rows))
            return
        for phrase, gutter in rows:
            self._stream.write(gutter + printable(plain(phrase)).replace("\n", "\n" + " " * len(gutter)) + "\n")
        self._stream.flush()

    def render(self, renderable: "RenderableType") -> None:
        self.console.print(renderable)

    def say(self, text: str, gutter: str = "") -> None:
        """Prints one message, in which `backticks` mark what to type."""
        self.rows([Row(with_commands(text) if self._is_styled else [text], gutter)])

    def notice(self, text: str) -> None:
        self.say(text, "  !  ")

    def write(self, chunks: Iterable[str]) -> None:
        """Writes a document as UTF-8 and unwrapped, whatever the console."""
        self.write_bytes(chunk.encode(errors="replace") for chunk in chunks)

    def write_bytes(self, chunks: Iterable[bytes]) -> None:
        self._stream.flush()
        for chunk in chunks:
            self._stream.buffer.write(chunk)
        self._stream.buffer.flush()

    def json(self, data: object) -> None:
        self.write([json_line(data), "\n"])


def set_encodings() -> None:
    """Gives a pipe or a file UTF-8 and plain newlines. A console that lacks a sign gets ASCII: 5H for 5♥."""

    def nearest(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(_ASCII.get(each, "?") for each in error.object[error.start : error.end]), error.end

    codecs.register_error("fatelog", nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(
                encoding=None if chosen else "utf-8", errors="fatelog", newline=None if stream.isatty() else "\n"
            )
