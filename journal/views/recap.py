"""The recap, rendered for a terminal."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.constrain import Constrain
from rich.text import Text

from journal.views.styles import Hanging
from projections.phrases import Line, joined
from projections.recap.model import Block

_STYLES = {"title": "bold underline", "part": "bold magenta", "scene": "bold cyan", "aside": "dim", "warning": "red"}
_GUTTERS = {"list": "- ", "contents": "- ", "aside": "  │ "}


def recap_view(blocks: Iterable[Block]) -> RenderableType:
    def parts() -> Iterator[RenderableType]:
        for kind, passages, _ in blocks:
            phrases = [each.phrase for each in passages]
            lines = (
                [Line(each, _GUTTERS[kind]) for each in phrases] if kind in _GUTTERS else [Line(joined(" ", phrases))]
            )
            yield Hanging(lines, _STYLES.get(kind, ""))
            yield Text()

    return Constrain(Group(*parts()), 100)
