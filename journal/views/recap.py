"""The recap, rendered for a terminal."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.text import Text

from journal.views.styles import Hanging
from projections.phrases import Line
from projections.recap.blocks import Block

_STYLES = {"title": "bold underline", "part": "bold magenta", "scene": "bold cyan", "aside": "dim"}
_GUTTERS = {"list": "- ", "contents": "- ", "aside": "  │ "}


def recap_view(blocks: Iterable[Block]) -> RenderableType:
    def parts() -> Iterator[RenderableType]:
        for kind, lines in blocks:
            yield Hanging([Line(line, _GUTTERS.get(kind, "")) for line in lines], _STYLES.get(kind, ""))
            yield Text()

    return Constrain(Group(*parts()), 100)
