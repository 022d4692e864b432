"""The recap as one page: the same blocks as the Markdown, and a replay that each passage leads into."""

from collections.abc import Iterable, Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from events.text import clean
from projections.phrases import plain
from projections.recap.formats.markdown import anchors
from projections.recap.formats.markup import is_right_to_left, markup
from projections.recap.model import Block, Passage, Story, whole

_BLOCKS_TO_A_CHUNK = 500


def html(story: Story, steps: Sequence[str]) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("projections.recap.formats"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    blocks = whole(story)
    targets = anchors(blocks)
    return environment.get_template("recap.html").generate(
        title=clean(story.title),
        has_secrets=story.has_secrets,
        chunks=(
            "\n".join([_block(block, targets) for block in blocks[start : start + _BLOCKS_TO_A_CHUNK]])
            for start in range(0, len(blocks), _BLOCKS_TO_A_CHUNK)
        ),
        steps=steps,
    )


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
            return f'<div class="aside" role="note">{_each("p", map(_passage, passages))}</div>'
        case "list":
            return f"<ul>{_each('li', map(_passage, passages))}</ul>"
        case "contents":
            links = (f'<a href="#{targets[plain(each.phrase)]}">{markup(each.phrase)}</a>' for each in passages)
            return f"<ul>{_each('li', links)}</ul>"
        case "title":
            return f"<h1>{markup(first.phrase)}</h1>"
        case "warning":
            return f'<p class="warning">{markup(first.phrase)}</p>'
        case "part":
            return f'<h2 id="{targets[plain(first.phrase)]}">{_passage(first)}</h2>'
        case "scene":
            return f"<h3>{_passage(first)}</h3>"


def _each(tag: str, bodies: Iterable[str]) -> str:
    return "\n".join(f"<{tag}>{body}</{tag}>" for body in bodies)


def _passage(passage: Passage) -> str:
    text, move = markup(passage.phrase), passage.move
    if not move:
        return text
    return f'<span data-move="{move}">{text}<a href="#move-{move}" aria-label="Replay move {move}"></a></span>'
