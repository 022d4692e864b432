"""An amount at the end of a line, as in `+2`, `3` or `3/5`."""

import re
import unicodedata
from collections.abc import Sequence

from journal.syntax import writing
from journal.syntax.lexer import Word

_SIGNS = str.maketrans("−–", "--")
_AMOUNT = r"(?P<sign>[-+])? ?(?P<number>[0-9]{1,18})(?:(?: ?/ ?| of )(?P<of>[0-9]{1,18}))?"


def read_amount(words: Sequence[Word]) -> re.Match[str] | None:
    text = "" if any(word.quoted for word in words) else unicodedata.normalize("NFKC", " ".join(words))
    return re.fullmatch(_AMOUNT, re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text).translate(_SIGNS))


def with_amount(words: list[Word]) -> tuple[list[Word], re.Match[str] | None]:
    """Returns the words before an amount at their end, and that amount if there is one. It may hold spaces."""
    for size in (3, 2, 1):
        if len(words) >= size and (amount := read_amount(words[-size:])):
            return words[:-size], amount
    return words, None


def before_amount(name: str) -> str:
    """Returns a new name, written so that no part of it is taken for the amount."""
    return writing.new_name(name) if name[-1].isalpha() else writing.braced(name)
