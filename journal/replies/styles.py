"""Phrases as rich text. Rich reads markup in plain strings, so it is only ever given `Text`."""

from collections.abc import Iterable
from typing import IO

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from events.text import printable
from projections.text.phrases import Phrase, Row, Span, text_of

_STYLES = {
    "strong": "bold",
    "emphasis": "italic yellow",
    "red": "bold red on bright_white",
    "black": "bold black on bright_white",
    "command": "cyan",
    "match": "bold reverse",
    "quiet": "dim",
    "dice": "bold",
    "words": "",
    "name": "",
    "label": "italic",
}
_STRESSES = {"bold": "bold", "italic": "italic", "crossed": "strike"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console(stream: IO[str], width: int | None = None, *, terminal: bool | None = None) -> Console:
    return _Console(file=stream, width=width, force_terminal=terminal, markup=False, emoji=False, highlight=False)


def text(phrase: Phrase, style: str = "") -> Text:
    result = Text(style=style)
    for part in phrase:
        if isinstance(part, Span) and part.kind == "dice":
            for character in text_of(part):
                result.append(character, {"+": "bold green", "-": "bold red"}.get(character, "bold"))
        elif isinstance(part, Span):
            result.append(
                printable(part.text), " ".join([_STYLES[part.kind], *map(_STRESSES.__getitem__, part.stresses)]).strip()
            )
        else:
            result.append(printable(part))
    return result


class Hanging:
    """Rows that wrap clear of their gutters."""

    def __init__(self, rows: Iterable[Row], style: str = "") -> None:
        self._rows = rows
        self._style = style

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for phrase, gutter in self._rows:
            whole, width = text(phrase), max(10, options.max_width - len(gutter))
            # Wrapping is most of a reply's drawing time, and most rows need none.
            fits = whole.cell_len <= width and whole.plain.isprintable()
            for place, row in enumerate([whole] if fits else whole.wrap(console, width)):
                row.rstrip()
                yield Segment(" " * len(gutter)) if place or not gutter.strip() else Segment(gutter, Style(dim=True))
                yield from Segment.apply_style(row.render(console), console.get_style(self._style or "none"))
                yield Segment.line()
