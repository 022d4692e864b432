"""Blocks as the data that `book.typ` draws."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from events.text import clean
from projections.text.blocks import Block, Passage, bullets
from projections.text.phrases import Phrase, Span, plain, text_of

Data = dict[str, Any]
# Given a picture's id, returns its `file` and its `shape`, which is its width over its height.
PictureFile = Callable[[str], Data]

_LOOKS = {"strong": "b", "emphasis": "i", "label": "i", "red": "r"}
_STRESSES = {"bold": "b", "italic": "i", "crossed": "x"}
_UNBROKEN = re.compile(r"\S{30}(?=\S)")
_BESIDE_A_FACE = 420  # characters that are about as tall as a portrait
_SHORT = 300  # characters
_MOST_BESIDE = 2  # portraits. More than that stand in a row


def spans_of(phrase: Phrase) -> list[Any]:
    """Returns plain text as strings, and the rest with its look. Fewer pieces are quicker to set."""
    spans: list[Any] = []
    for part in phrase:
        # A word with no place to break would run off the page.
        text = _UNBROKEN.sub("\\g<0>\u200b", clean(text_of(part)))
        look = (
            ""
            if isinstance(part, str)
            else _LOOKS.get(part.kind, "") + "".join(map(_STRESSES.__getitem__, part.stresses))
        )
        if look:
            spans.append({"text": text, "look": look})
        elif spans and isinstance(spans[-1], str):
            spans[-1] += text
        elif text:
            spans.append(text)
    return spans


def blocks_data(blocks: Sequence[Block], picture_file: PictureFile) -> list[Data]:
    """Each portrait takes along enough of what follows it to fill the space at its side."""
    drawn: list[Data] = []
    faces: list[Data] = []
    room = 0  # in characters, beside the latest portrait
    for block, following in zip_longest(blocks, blocks[1:]):
        if block.kind == "portrait":
            faces.append(face_data(block.passages[0], picture_file))
            continue
        is_text = block.kind in ("paragraph", "aside", "list", "accounts")
        if faces and is_text and len(faces) <= _MOST_BESIDE:
            drawn.append({"kind": "beside", "faces": faces, "blocks": []})
            room = _BESIDE_A_FACE * len(faces)
        elif faces:
            drawn.append({"kind": "faces", "faces": faces})
            room = 0
        faces, room = [], room if is_text else 0
        (drawn[-1]["blocks"] if room > 0 else drawn).extend(_block_data(block, following, picture_file))
        # The gap after a block is worth most of a line.
        room -= sum(len(plain(each.phrase)) for each in block.passages) + 45 if room > 0 else 0
    return [*drawn, {"kind": "faces", "faces": faces}] if faces else drawn


def face_data(portrait: Passage, picture_file: PictureFile) -> Data:
    assert portrait.picture
    return picture_file(portrait.picture) | {"caption": _marked(portrait)}


def _block_data(block: Block, following: Block | None, picture_file: PictureFile) -> Iterator[Data]:
    kind, passages, secret = block
    if kind == "picture":
        yield {"kind": kind, "secret": secret, **face_data(passages[0], picture_file)}
    elif kind == "list":
        signs = zip(passages, bullets(passages), strict=True)
        items = [
            {"depth": depth, "sign": sign.replace("-", "•"), "spans": _marked(each)} for each, (depth, sign) in signs
        ]
        yield {"kind": kind, "items": items}
    elif kind == "accounts":
        yield {"kind": "aside", "spans": [span for each in passages for span in (*_marked(each), "\n")][:-1]}
    else:
        spans = [span for each in passages for span in (*_marked(each), " ")][:-1]
        # A short paragraph goes to the next page rather than leave its aside alone there.
        sticks = (
            bool(following and following.kind == "aside") and sum(len(plain(each.phrase)) for each in passages) < _SHORT
        )
        for paragraph in _paragraphs(spans) if kind == "paragraph" else [spans]:
            yield {"kind": kind, "secret": secret, "sticks": sticks, "spans": paragraph}


def _marked(passage: Passage) -> list[Any]:
    """Returns its spans, after a mark by which the page of each entry that it names is found."""
    entries = sorted({part.entry for part in passage.phrase if isinstance(part, Span) and part.entry > 0})
    return [*([{"entries": entries}] if entries and passage.move else []), *spans_of(passage.phrase)]


def _paragraphs(spans: list[Any]) -> list[list[Any]]:
    """An empty line in a passage parts two paragraphs."""
    paragraphs: list[list[Any]] = [[]]
    for span in spans:
        first, *more = re.split(r"\n\s*\n", span) if isinstance(span, str) else [span]
        paragraphs[-1].append(first)
        paragraphs += ([each] for each in more)
    return paragraphs
