"""The recap as one page: the same blocks as the Markdown, and a replay."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from events.text import clean
from projections import board, phrases
from projections.audience import Frame
from projections.history.accounts import account
from projections.recap.blocks import Block, anchor
from projections.sessions import Stretch


def html(stretch: Stretch, blocks: Iterable[Block]) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("projections.recap"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"anchor": anchor, "plain": phrases.plain, "clean": clean}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    macros: Any = environment.get_template("phrase.html").module
    page = environment.get_template("recap.html")
    return page.generate(title=stretch.today.title, blocks=blocks, frames=_changes(stretch.frames(), macros.phrase))


def _changes(frames: Iterable[Frame], draw: Callable[[phrases.Phrase], str]) -> Iterator[dict[str, object]]:
    """Each frame holds only the rows of the table that changed, so the page grows in step with the moves."""
    shown: dict[str, board.Row] = {}
    for frame in frames:
        rows = {row.key: row for row in board.rows(frame.table)}
        changed = {key: [draw(row.label), draw(row.phrase)] for key, row in rows.items() if shown.get(key) != row}
        gone = dict.fromkeys(sorted(shown.keys() - rows.keys()))
        shown = rows
        yield {"move": frame.number, "text": draw(account(frame).phrase), "rows": changed | gone}
