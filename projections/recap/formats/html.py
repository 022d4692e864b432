"""The recap as one page: the same blocks as the Markdown, and a replay that each passage leads into."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from jinja2 import Environment, PackageLoader, StrictUndefined

from events.text import clean
from projections.game.story import long_date
from projections.phrases import plain
from projections.recap.formats.markdown import anchors
from projections.recap.formats.markup import is_right_to_left, markup
from projections.recap.model import WARNING, Block, Passage, Story, blocks_of, bullets, whole

_BLOCKS_TO_A_CHUNK = 500
_HEADED = ("part", "scene")


def html(story: Story, steps: Sequence[str]) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("projections.recap.formats"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    targets = anchors(whole(story))
    written = _book(story, targets)
    first, last = (long_date(story.chapters[at].date) for at in (0, -1))
    return environment.get_template("recap.html").generate(
        title=clean(story.title),
        heading=markup([story.title]),
        warning=story.has_secrets and markup(WARNING.passages[0].phrase),
        dates=first if first == last else f"{first} to {last}",
        cast="".join(_blocks(blocks_of("part", "Cast", story.cast), targets)),
        contents=_contents(story, targets),
        chunks=iter(lambda: "\n".join(islice(written, _BLOCKS_TO_A_CHUNK)), ""),
        steps=steps,
    )


def _book(story: Story, targets: dict[str, str]) -> Iterator[str]:
    for chapter in story.chapters:
        yield '<section class="chapter">'
        yield from _blocks(chapter.blocks, targets)
        yield "</section>"


def _contents(story: Story, targets: dict[str, str]) -> Iterator[str]:
    """Yields a link to each session, and to each of its scenes."""
    for kind, (heading, *_), _ in (
        each for chapter in story.chapters for each in chapter.blocks if each.kind in _HEADED
    ):
        if heading.move:
            target = targets[plain(heading.phrase)] if kind == "part" else f"scene-at-{heading.move}"
            yield f'<li class="{kind}"><a href="#{target}">{markup(heading.phrase)}</a></li>'


def _blocks(blocks: Sequence[Block], targets: dict[str, str]) -> Iterator[str]:
    """Yields each block. A paragraph shares a box with its aside, so that the two can stand side by side."""
    is_open = False
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        opens = block.kind in ("paragraph", "list") and following is not None and following.kind == "aside"
        yield '<div class="beat">' * opens + _block(block, targets) + "</div>" * is_open
        is_open = opens


def _block(block: Block, targets: dict[str, str]) -> str:
    kind, passages, secret = block
    first = passages[0]
    match kind:
        case "paragraph":
            body = " ".join(map(_passage, passages))
            is_rtl = '"rtl"' in body and is_right_to_left(first.phrase)
            attributes = ' class="secret"' if secret else ' dir="rtl"' if is_rtl else ""
            return f"<p{attributes}>{body}</p>"
        case "aside":
            return f'<p class="aside" role="note">{" ".join(map(_passage, passages))}</p>'
        case "accounts":
            return f'<div class="aside" role="note">{_each("p", map(_passage, passages))}</div>'
        case "part":
            return f'<h2 id="{targets[plain(first.phrase)]}">{_passage(first)}</h2>'
        case "scene":
            return (
                f'<h3 id="scene-at-{first.move}">{_passage(first)}</h3>'
                if first.move
                else f"<h3>{_passage(first)}</h3>"
            )
    return "".join(_list(passages))


def _list(items: Sequence[Passage]) -> Iterator[str]:
    opened: list[str] = []
    for item, (depth, sign) in zip(items, bullets(items), strict=True):
        tag = "ul" if sign == "-" else "ol"
        while opened[depth:] not in ([], [tag]):
            yield f"</li></{opened.pop()}>"
        yield "</li>" if opened[depth:] else f"<{tag}>"
        opened[depth:] = [tag]
        yield ("<li>" if tag == "ul" else f'<li value="{sign[:-1]}">') + _passage(item)
    yield from (f"</li></{tag}>" for tag in reversed(opened))


def _each(tag: str, bodies: Iterable[str]) -> str:
    return "\n".join(f"<{tag}>{body}</{tag}>" for body in bodies)


def _passage(passage: Passage) -> str:
    text, move = markup(passage.phrase), passage.move
    return f'<span data-move="{move}">{text}</span>' if move else text
