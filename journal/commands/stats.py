"""Draws the reply of `stats`."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from journal.replies.styles import Hanging, text
from projections.table.topic import Json
from projections.text.blocks import Block, block, blocks_of
from projections.text.phrases import Phrase, Row, count, emphasis, percent, plain, quiet, signed, strong
from projections.topics import TOPICS

_BAR = 28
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
    parts = [*_dice(stats["dice"]), *_characters(stats["characters"]), Hanging(_lists(stats))]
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


def _characters(characters: list[Json]) -> Iterator[RenderableType]:
    if not characters:
        return
    grid = Grid(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    grid.add_column("Cast", overflow="fold")
    for heading in (*_HEADINGS.values(), "Spotlight"):
        grid.add_column(heading, justify="right")
    for each in characters:
        grid.add_row(text([each["name"]]), *(str(each[key]) for key in _HEADINGS), percent(each["spotlight"]))
    yield from (Text(), grid)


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
