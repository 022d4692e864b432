"""All that fatelog prints goes through here, so users' text stays text."""

import codecs
import io
import os
import re
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

from events.text import json_line, printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from projections.phrases import Phrase

_ASCII = dict(zip("♥♦♠♣−–—“”’·●○…→█│", 'HDSC---""\'|#..>#|', strict=True))


class Line(NamedTuple):
    """A phrase that hangs from a short gutter, such as a move's number."""

    phrase: "Phrase"
    gutter: str = ""


class Reply(NamedTuple):
    """Both forms are lazy: only one is ever needed, and in a script neither is."""

    data: Callable[[], dict[str, Any]]
    draw: Callable[["Screen"], None]


def said(text: str, **data: object) -> Reply:
    return Reply(lambda: data | {"text": text}, lambda screen: screen.say(text))


class Screen:
    def __init__(self, stream: TextIO | None = None) -> None:
        self._stream = stream or sys.stdout
        self.is_terminal = self._stream.isatty() or bool(os.environ.get("FORCE_COLOR"))

    @cached_property
    def console(self) -> "Console":
        from journal.views.styles import console

        return console(self._stream)

    def lines(self, lines: Iterable[Line]) -> None:
        """Wrapped and styled in a terminal; in a pipe, plain and whole, for `grep`."""
        if self.is_terminal:
            from journal.views.styles import Hanging

            self.render(Hanging(lines))
            return
        from projections.phrases import plain

        for phrase, gutter in lines:
            self._stream.write(gutter + printable(plain(phrase)).replace("\n", "\n" + " " * len(gutter)) + "\n")
        self._stream.flush()

    def render(self, renderable: "RenderableType") -> None:
        self.console.print(renderable)

    def say(self, text: str) -> None:
        """One message, in which `backticks` mark what to type."""
        from projections.phrases import command

        parts = re.split(r"`([^`]+)`", text) if self.is_terminal else [text]
        self.lines([Line([command(part) if place % 2 else part for place, part in enumerate(parts)])])

    def write(self, chunks: Iterable[str]) -> None:
        """A document: UTF-8 and unwrapped, whatever the console."""
        self._stream.flush()
        for chunk in chunks:
            self._stream.buffer.write(chunk.encode(errors="replace"))
        self._stream.buffer.flush()

    def json(self, data: object) -> None:
        self.write([json_line(data), "\n"])


def spell_out_unencodable() -> None:
    """On a console without them, 5♥ becomes 5H and − becomes -, instead of an error."""

    def nearest(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(_ASCII.get(each, "?") for each in error.object[error.start : error.end]), error.end

    codecs.register_error("fatelog", nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="fatelog")
