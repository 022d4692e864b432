"""Find text in the standing moves. A scan, since an index would know nothing of undo or secrets."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from events.text import fold
from projections.history.accounts import Account, account
from projections.phrases import Phrase, Span, plain, text_of
from projections.sessions import Stretch


def search(stretch: Stretch, text: str) -> Iterator[Account]:
    pattern = re.compile(r"\s+".join(map(re.escape, fold(text).split())))
    for found in map(account, stretch.frames()):
        if pattern.search(fold(plain(found.phrase))):
            yield replace(found, phrase=_highlighted(found.phrase, pattern))


def _highlighted(phrase: Phrase, pattern: re.Pattern[str]) -> Phrase:
    text = plain(phrase)
    # Folding can lengthen or drop a character, so note where each folded one came from.
    origin = [place for place, character in enumerate(text) for _ in fold(character)] + [len(text)]
    matched: set[int] = set()
    for match in pattern.finditer(fold(text)):
        matched.update(range(origin[match.start()], max(origin[match.end()], origin[match.end() - 1] + 1)))
    result: list[Span | str] = []
    start = 0
    for part in phrase:
        places = range(start, start + len(text_of(part)))
        start = places.stop
        if matched.isdisjoint(places):
            result.append(part)
            continue
        for is_match, run in groupby(places, matched.__contains__):
            piece = "".join(text[place] for place in run)
            result.append(Span("match", piece) if is_match else piece)
    return result
