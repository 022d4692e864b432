"""The recap as one page: the same blocks as the Markdown, and a replay that each passage leads into."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined

from events.store.pictures import Pictures
from events.text import clean
from projections.recap.formats.markdown import anchors
from projections.recap.formats.markup import is_right_to_left, markup
from projections.recap.formats.sizes import size_of
from projections.recap.model import WARNING, Story, dates_of, whole
from projections.text.blocks import PICTURES, Block, Passage, bullets
from projections.text.phrases import plain

_CHUNK = 100_000  # characters
_HEADED = ("part", "scene")


class _Figures:
    """Each picture's bytes are in the page once. The page's script fills in any later showing."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._sizes: dict[str, tuple[int, int]] = {}

    def of(self, block: Block) -> str:
        passage = block.passages[0]
        assert passage.picture
        is_repeat, id = passage.picture in self._sizes, f"picture-{passage.picture}"
        source = f'data-repeats="{id}" hidden'
        if not is_repeat:
            picture = self._pictures.get(passage.picture)
            # With its size known, nothing moves when a picture arrives.
            self._sizes[picture.id] = size_of(picture)
            source = f'id="{id}" src="data:image/{picture.kind};base64,{b64encode(picture.data).decode()}"'
        width, height = self._sizes[passage.picture]
        alt = escape(clean(plain(passage.phrase))[:120]) or "A picture"
        stand_in = "<noscript>A picture that was shown before.</noscript>" if is_repeat else ""
        caption = f"<figcaption>{_passage(passage)}</figcaption>" if passage.phrase else stand_in
        kind = f"{block.kind} secret" if block.secret else block.kind
        return f'<figure class="{kind}"><img {source} width="{width}" height="{height}" alt="{alt}">{caption}</figure>'


def html(story: Story, steps: Sequence[str], pictures: Pictures) -> Iterator[str]:
    figures = _Figures(pictures)
    environment = Environment(
        loader=PackageLoader("projections.recap.formats"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    targets = anchors(whole(story))
    written = _book(story, targets, figures)
    return environment.get_template("recap.html").generate(
        title=clean(story.title),
        heading=markup([story.title]),
        warning=story.has_secrets and markup(WARNING.passages[0].phrase),
        dates=dates_of(story),
        cast="".join(_blocks(story.cast, targets, figures)),
        contents=_contents(story, targets),
        chunks=_chunks(written),
        steps=steps,
    )


def _chunks(parts: Iterable[str]) -> Iterator[str]:
    """Joins small parts, since each one that goes through the template costs time."""
    chunk, size = [], 0
    for part in parts:
        chunk.append(part)
        if (size := size + len(part)) > _CHUNK:
            yield "\n".join(chunk)
            chunk, size = [], 0
    yield "\n".join(chunk)


def _book(story: Story, targets: dict[str, str], figures: _Figures) -> Iterator[str]:
    for blocks in filter(None, [*(chapter.blocks for chapter in story.chapters), story.standing]):
        yield '<section class="chapter">'
        yield from _blocks(blocks, targets, figures)
        yield "</section>"


def _contents(story: Story, targets: dict[str, str]) -> Iterator[str]:
    """Yields a link to each session, and to each of its scenes."""
    for kind, (heading, *_), _ in (
        each for chapter in story.chapters for each in chapter.blocks if each.kind in _HEADED
    ):
        if heading.move:
            target = targets[plain(heading.phrase)] if kind == "part" else f"scene-at-{heading.move}"
            yield f'<li class="{kind}"><a href="#{target}">{markup(heading.phrase)}</a></li>'


def _blocks(blocks: Sequence[Block], targets: dict[str, str], figures: _Figures) -> Iterator[str]:
    """Yields each block. A paragraph shares a box with its aside, so that the two can stand side by side."""
    is_open = False
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        opens = block.kind in ("paragraph", "list") and following is not None and following.kind == "aside"
        text = figures.of(block) if block.kind in PICTURES else _block(block, targets)
        yield '<div class="beat">' * opens + text + ("</div>" if is_open else "")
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
