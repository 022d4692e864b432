"""Draws the reply of `stats`."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from events.text import printable
from journal.replies.styles import Hanging, text
from projections.table.topic import Json
from projections.text.blocks import Block, block, blocks_of
from projections.text.phrases import Phrase, Row, count, emphasis, percent, plain, quiet, signed, strong
from projections.topics import TOPICS

_BAR = 28
_NARROWEST = 4  # for a name
_MOST_USED = 5
_MOST_LISTED = 20
_HEADINGS = {
    "success": "Won",
    "tie": "Tied",
    "failure": "Lost",
    "invokes": "Invokes",
    "compels": "Compels",
    "lines": "Lines",
}


def stats_view(stats: Json) -> RenderableType:
    parts = [*_dice(stats["dice"]), _Cast(stats["characters"]), Hanging(_lists(stats))]
    return Group(text([quiet(count(stats["moves"], "move"))]), *parts)


def stats_blocks(stats: Json) -> Iterator[Block]:
    dice = stats["dice"]
    mean = f", and {count(dice['throws'], 'throw')} with a mean of {dice['mean']:+.2f}" if dice["throws"] else ""
    yield block("paragraph", [f"{count(stats['moves'], 'move')}{mean}."])
    totals = dice["totals"] if dice["throws"] else []
    yield from blocks_of("part", "Dice", map(_how_often, totals))
    yield from blocks_of("part", "Cast", map(_in_words, stats["characters"]))
    for phrase, gutter in _lists(stats):
        uses = [quiet(f", {count(int(gutter), 'use')}")] if gutter.strip() else []
        yield block("list", [*phrase, *uses]) if gutter else block("part", [plain(phrase).strip()])


def _how_often(row: Json) -> Phrase:
    return [strong(signed(row["total"])), f" came up {count(row['seen'], 'time')}, of {row['expected']:.1f} due"]


def _in_words(character: Json) -> Phrase:
    figures = ", ".join(f"{heading.lower()} {character[key]}" for key, heading in _HEADINGS.items())
    return [strong(character["name"]), f": {figures}, spotlight {percent(character['spotlight'])}"]


def _dice(dice: Json) -> Iterator[RenderableType]:
    if not dice["throws"]:
        return
    yield text(
        [strong("\nDice"), f"  {count(dice['throws'], 'throw')}, mean {dice['mean']:+.2f}; │ marks the exact curve"]
    )
    scale = _BAR / max(max(row["seen"], row["expected"]) for row in dice["totals"])
    for row in dice["totals"]:
        bar, mark = ("█" * round(row["seen"] * scale)).ljust(_BAR + 1), round(row["expected"] * scale)
        figures = f" {row['seen']:>4} of {row['expected']:.1f} due"
        total = signed(row["total"]) if row["total"] else " 0"
        yield Text.assemble(f" {total} ", (bar[:mark], "cyan"), "│", (bar[mark + 1 :], "cyan"), figures)


class _Cast:
    """Each character's figures, in columns. rich's own table takes a third of a second over a thousand rows."""

    def __init__(self, characters: list[Json]) -> None:
        self._characters = characters

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if not self._characters:
            return
        names = ["Cast", *(printable(character["name"]) for character in self._characters)]
        figures = [[*_HEADINGS.values(), "Spotlight"]]
        figures += [[*(str(each[key]) for key in _HEADINGS), percent(each["spotlight"])] for each in self._characters]
        widths = [max(map(len, column)) for column in zip(*figures, strict=True)]
        room = max(_NARROWEST, min(max(map(cell_len, names)), options.max_width - sum(widths) - len(widths)))
        yield Segment.line()
        for place, (name, row) in enumerate(zip(names, figures, strict=True)):
            first, *rest = [name] if cell_len(name) <= room else (line.plain for line in Text(name).wrap(console, room))
            cells = (set_cell_size(first, room), *(cell.rjust(width) for cell, width in zip(row, widths, strict=True)))
            yield Segment(" ".join(cells), None if place else Style(bold=True))
            yield Segment("".join(f"\n{line.rstrip()}" for line in rest) + "\n")


def _lists(stats: Json) -> Iterator[Row]:
    used, unused = stats["aspects"]["used"][:_MOST_USED], stats["aspects"]["never_used"]
    for heading, aspects in (("Most used aspects", used), ("Never used", unused)):
        if aspects:
            yield Row([strong(f"\n{heading}")])
        for each in aspects[:_MOST_LISTED]:
            yield Row([emphasis(each["aspect"]), f" ({each['owner']})"], f"{each['uses'] or '':>3}  ")
        if aspects[_MOST_LISTED:]:
            yield Row([quiet(f"and {len(aspects) - _MOST_LISTED:,} more")], " " * 5)
    for heading, lines in (item for topic in TOPICS for item in topic.stats_lists(stats).items()):
        if lines:
            yield Row([strong(f"\n{heading}")])
        yield from (Row(line, " " * 5) for line in lines)
