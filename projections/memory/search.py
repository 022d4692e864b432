"""Finds text in the accounts of the standing moves."""

import re
from dataclasses import replace
from itertools import groupby

from events.text import simplified
from projections.memory.columns import ACCOUNTS, NUMBERS, TEXT, account_from
from projections.memory.index import Index, Place
from projections.memory.who import Memory
from projections.prose.mentions import forms, whole
from projections.table.accounts import Account
from projections.table.notebook import Entry
from projections.table.secrets import unveiled
from projections.text.phrases import Phrase, Span, plain, text_of
from projections.timeline.sessions import Stretch

_MOST_WORDS_TRIED = 6


def hits_for(stretch: Stretch, text: str, most: int | None = None) -> list[Account]:
    """Returns the hits in the story's order: all, or the latest `most`.

    If some move holds the text as typed, those that only hold all its words are no hits. A former name also finds the
    moves that its entry appears in.
    """
    wanted, index = simplified(text), Index(stretch, TEXT, ACCOUNTS)
    typed = re.compile(r"\s+".join(map(re.escape, wanted.split())))
    words = {word for part in re.split(r"[\s\-\u2010-\u2015]", wanted) if (word := part.strip(",.;:!?\"'()"))}
    theirs = _under_another_name(stretch, text)
    letters = sorted(set(re.findall(r"[^\W_]+", wanted)), key=len, reverse=True)[:_MOST_WORDS_TRIED]
    exact: list[Place] = []
    loose: list[Place] = []
    is_typed_somewhere = False
    for block in reversed(index.blocks if theirs else index.holding(TEXT, letters)):
        texts, numbers = index.rows(block, TEXT), index.rows(block, NUMBERS)
        holding = set(range(len(texts)))
        for word in words:
            holding = {at for at in holding if word in texts[at]}
        for at in sorted(holding | {at for at, number in enumerate(numbers if theirs else ()) if number in theirs})[
            ::-1
        ]:
            is_typed = at in holding and bool(typed.search(texts[at]))
            is_typed_somewhere |= is_typed
            loose.append((block, at))
            if is_typed or numbers[at] in theirs:
                exact.append((block, at))
        if most and is_typed_somewhere and len(exact) >= most:
            break
    any_word = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    hits, pattern = (exact, typed) if is_typed_somewhere or not words else (loose, any_word)
    return [_marked(account_from(index.rows(block, ACCOUNTS)[at]), pattern) for block, at in reversed(hits[:most])]


def _under_another_name(stretch: Stretch, text: str) -> set[int]:
    """Returns the moves of each entry that has the text as a nickname or a former name."""
    renamed = [entry for entry in unveiled(stretch.today).table.entries() if _was_called(entry, text)]
    campaign = replace(stretch, first=1, until=None)
    return {told.move for told in Memory(campaign).appearances(renamed)} if renamed else set()


def _was_called(entry: Entry, text: str) -> bool:
    return bool(entry.aliases or entry.formerly) and whole(text) in forms(entry, entry.names[1:])


def _marked(told: Account, pattern: re.Pattern[str]) -> Account:
    return replace(told, phrase=_highlighted(told.phrase, pattern))


def _highlighted(phrase: Phrase, pattern: re.Pattern[str]) -> Phrase:
    text = plain(phrase)
    # Simplifying can lengthen or drop a character, so note where each one came from.
    origin = [place for place, character in enumerate(text) for _ in simplified(character)] + [len(text)]
    matched: set[int] = set()
    for match in pattern.finditer(simplified(text)):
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
