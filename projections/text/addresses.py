"""Web and mail addresses, which must reach the reader exactly as they were typed."""

import re
from collections.abc import Iterator

_INSIDE = r"[^\s<>`\"“”«»。，、「」]"
_HOST = r"[a-z0-9-]{1,63}+(?:\.[a-z0-9-]{1,63}+){1,9}+"
_ADDRESS = re.compile(
    rf"(?<![a-z0-9.+@-])(?:(?:(?:https?|ftp)://|www\.)\w{_INSIDE}*"
    rf"|[a-z0-9][\w.+-]{{0,63}}+@{_HOST}"
    rf"|{_HOST}(?:(?<=[a-z]{{2}})/{_INSIDE}*|(?<=\.com)|(?<=\.org)|(?<=\.net)|(?<=\.io)))",
    re.IGNORECASE,
)
_INNER_DOT = re.compile(r"\.\w")
_OPENING = {")": "(", "]": "[", "}": "{"}


def addresses(text: str) -> Iterator[tuple[int, int]]:
    """Yields where each address starts and ends. Marks that close the sentence around it are no part of it."""
    for found in _ADDRESS.finditer(text):
        address = found[0].rstrip(".,;:!?…'’*")
        if (last := address[-1]) in _OPENING and address.count(last) > address.count(_OPENING[last]):
            address = address[:-1].rstrip(".,;:!?…'’*")
        yield found.start(), found.start() + len(address)


def may_hold_one(text: str) -> bool:
    return "://" in text or _INNER_DOT.search(text) is not None


def parted(text: str) -> Iterator[tuple[str, str]]:
    """Yields each stretch of other text with the address after it. The last has none."""
    done = 0
    for start, end in addresses(text):
        yield text[done:start], text[start:end]
        done = end
    yield text[done:], ""


def masked(text: str) -> str:
    """Returns the text with signs in place of each address, so that a search for words or stops finds none there."""
    return "".join(before + "§" * len(address) for before, address in parted(text)) if may_hold_one(text) else text
