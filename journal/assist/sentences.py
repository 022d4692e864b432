"""Find the phrasing that a refused line fits, and the line that it means."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from journal.assist import phrasings
from journal.assist.english import ASIDES, bases
from journal.assist.phrasings import Advice, Phrasing
from journal.assist.shapes import OPEN_ENDED
from journal.assist.slots import Slots
from journal.assist.trial import Trial
from journal.syntax.command import Catalog, find

_TOKEN = re.compile(r""""[^"]*"|\([^()]*\)|--?>|=>|['’]s\b|[-+−$]?\w+(?:(?:[-./,=+]|['’](?!s\b))\w+)*|\S""")
_SAME_AS = {"-->": "->", "=>": "->", "→": "->", "：": ":", "’s": "'s", "–": "-", "—": "-"}
_CLOSING = ASIDES | frozenset(".!?？…")
_MOST_TOKENS = 24
_LONGEST_SLOT = 8  # tokens


class _Token(NamedTuple):
    word: str
    start: int
    end: int


class Meant(NamedTuple):
    """What the line means. There are several lines where its words can be divided in several ways."""

    lines: Sequence[str] = ()
    advice: str = ""


# One part of a pattern: its choices, each of which is some words and slots.
_Part = list[list[str]]
# What stands in the slots so far, and the next token.
_Cover = tuple[dict[str, str], int]


def meant(trial: Trial, text: str) -> Meant | None:
    """Returns what the first phrasing that fits makes of the text. It is about a secret only if nothing public fits."""
    sentence, seat = _Sentence(text), trial.request.seat
    moves = [*phrasings.FATE, *phrasings.MOVES] if trial.table.rule_set.is_fate else phrasings.MOVES
    rows = phrasings.QUESTIONS if sentence.is_question else [*moves, *phrasings.QUESTIONS]
    if found := _meant(sentence, rows, Slots(trial.table, seat, trial.catalog), trial.catalog):
        return found
    if trial.unveiled and (found := _meant(sentence, rows, Slots(trial.unveiled, seat, trial.catalog), trial.catalog)):
        # Where the table may be looking, the line must neither be offered nor become narration.
        return found if trial.sees_secrets else Meant()
    return None


def _meant(sentence: "_Sentence", rows: Sequence[Phrasing], slots: Slots, catalog: Catalog) -> Meant | None:
    for pattern, line in rows:
        lines = []
        for typed, story in sentence.fits(pattern, slots):
            if (filled := slots.filled(typed, sentence.text)) is None:
                continue
            if isinstance(line, Advice):
                return Meant(advice=line.text.format_map(filled))
            written = line.format_map(filled).strip().removesuffix(":").strip()
            command = find(written.partition(" ")[0].removesuffix(":"), catalog)
            # Words after the colon are never dropped.
            if not story or "{LINE}" in line:
                lines.append(written)
            elif command and command.style == "words":
                lines.append(f"{written}: {story}")
        if lines:
            return Meant(list(dict.fromkeys(lines)))
    return None


class _Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = list(_tokens(text))
        self._words = {base for each in self._tokens for base in bases(each.word)}
        self._colon = next((at for at, each in enumerate(self._tokens) if each.word == ":"), len(self._tokens))
        self.is_question = any(each.word in "?？" for each in self._tokens[: self._colon])

    def fits(self, pattern: str, slots: Slots) -> Iterator[tuple[dict[str, str], str]]:
        """Yields each way in which the pattern covers the line: what stands in its slots, and any words left over."""
        parts = [[choice for choice in part if self._has_words_of(choice)] for part in _parts(pattern)]
        if not all(parts):
            return
        for typed, at in self._covers(parts, 0, slots):
            end = self._past(at, _CLOSING)
            if end == len(self._tokens):
                yield typed, ""
            elif end == self._colon:
                yield typed, self.text[self._tokens[end].end :].strip()

    def _has_words_of(self, choice: Sequence[str]) -> bool:
        return all(word.isupper() or word in self._words for word in choice)

    def _covers(self, parts: Sequence[_Part], at: int, slots: Slots) -> Iterator[_Cover]:
        if not parts:
            yield {}, at
            return
        for choice in parts[0]:
            # Asides are passed over all together or not at all, or a line full of them would take minutes.
            for start in dict.fromkeys((at, self._past(at, ASIDES))) if choice else [at]:
                for typed, after in self._choice(choice, start, slots):
                    yield from ((typed | more, end) for more, end in self._covers(parts[1:], after, slots))

    def _choice(self, choice: Sequence[str], at: int, slots: Slots) -> Iterator[_Cover]:
        if not choice:
            yield {}, at
        elif at < len(self._tokens):
            for typed, after in self._word(choice[0], at, slots):
                yield from ((typed | more, end) for more, end in self._choice(choice[1:], after, slots))

    def _word(self, word: str, at: int, slots: Slots) -> Iterator[_Cover]:
        tokens = self._tokens
        if not word.isupper():
            yield from [({}, at + 1)] if word in bases(tokens[at].word) else []
            return
        last = len(tokens) if at > self._colon else min(at + _LONGEST_SLOT, self._colon)
        for end in [len(tokens)] if word in OPEN_ENDED else range(at + 1, last + 1):
            if slots.may_fit(word, typed := self.text[tokens[at].start : tokens[end - 1].end]):
                yield {word: typed}, end

    def _past(self, at: int, words: frozenset[str]) -> int:
        while at < self._colon and self._tokens[at].word in words:
            at += 1
        return at


def _tokens(text: str) -> Iterator[_Token]:
    """Yields the words and signs up to a colon, and then all the rest as one."""
    for count, found in enumerate(_TOKEN.finditer(text), 1):
        word = found[0].lower()
        yield _Token(word := _SAME_AS.get(word, word), *found.span())
        if word == ":" or count == _MOST_TOKENS:
            if rest := text[found.end() :].lstrip():
                yield _Token("rest", len(text) - len(rest), len(text))
            return


@cache
def _parts(pattern: str) -> list[_Part]:
    found = re.findall(r"\(([^)]*)\)|\[([^]]*)\]|(\S+)", pattern)
    return [
        [each.split() for each in (choices or optional or word).split("|")] + ([[]] if optional else [])
        for choices, optional, word in found
    ]
