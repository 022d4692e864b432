"""Headings, paragraphs, lists and pictures, as every format and every page draws them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from events.types.base import EntryId
from events.types.formatting import Bullet
from projections.text.phrases import Phrase, label

Kind = Literal[
    "title", "warning", "contents", "part", "scene", "paragraph", "list", "aside", "accounts", "picture", "portrait"
]
PICTURES = ("picture", "portrait")


class Passage(NamedTuple):
    """What is told of one move. Move 0 is for what belongs to none, such as an entry in the cast list."""

    phrase: Phrase
    move: int = 0
    bullet: Bullet | None = None  # in a list that the table wrote
    picture: str | None = None  # that the phrase is the caption of
    of: EntryId = 0  # whose portrait that is


class Block(NamedTuple):
    """A heading, a paragraph, its aside, or a list. The passages of a paragraph or an aside run on in one line."""

    kind: Kind
    passages: Sequence[Passage]
    secret: bool = False


def bullets(items: Iterable[Passage]) -> Iterator[tuple[int, str]]:
    """Yields the depth and the sign of each item of a list. None is more than one level below the item before it."""
    depths: list[int] = []
    for bullet in (each.bullet for each in items):
        written = bullet.depth if bullet else 0
        depths = [*(each for each in depths if each < written), written]
        yield len(depths) - 1, bullet.sign if bullet else "-"


def captioned(block: Block) -> Phrase:
    """Returns a picture's block for a format that has no pictures. A portrait with only a name is left out."""
    phrase = block.passages[0].phrase
    if block.kind == "portrait" and len(phrase) <= 1:
        return []
    return [label("Picture:"), " ", *phrase] if phrase else [label("A picture.")]


def in_words(blocks: Iterable[Block]) -> list[Block]:
    """Returns the blocks with each picture as a paragraph that holds its caption."""
    worded = (block("paragraph", captioned(each)) if each.kind in PICTURES else each for each in blocks)
    return [each for each in worded if each.passages[0].phrase]


def pictures_of(blocks: Iterable[Block]) -> set[str]:
    return {id for each in blocks if each.kind in PICTURES and (id := each.passages[0].picture)}


def block(kind: Kind, *lines: Phrase) -> Block:
    return Block(kind, [Passage(line) for line in lines])


def blocks_of(kind: Kind, heading: str, lines: Iterable[Phrase]) -> list[Block]:
    """Returns the blocks of a list under its heading, or none if the list is empty."""
    listed = block("list", *lines)
    return [block(kind, [heading]), listed] if listed.passages else []
