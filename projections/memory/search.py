"""Find text in the accounts of the standing moves."""

import ast
import calendar
import inspect
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby

from events.text import fold
from events.types import cast, entries
from events.types.base import EntryId
from projections import phrases
from projections.game import TOPICS, naming
from projections.game.notebook import Entry
from projections.game.secrets import unveiled
from projections.memory import sieve
from projections.memory.appearances import Calendar, appearing, clues, frames_near, opened
from projections.memory.mentions import Mentions, forms, whole
from projections.phrases import Phrase, Span, plain, text_of
from projections.reports import accounts
from projections.reports.accounts import Account, account
from projections.timeline.audience import Frame, frames, seen
from projections.timeline.sessions import Stretch

# So few slots that trying another word of the text would cost more than it could save.
_FEW = 200
_RECENT = 1_000  # moves that are read before the whole log is
_MOST_WORDS_TRIED = 6
_MOST_CLUES = 100


class Search:
    def __init__(self, stretch: Stretch, text: str) -> None:
        self._stretch = stretch
        self._text = fold(text)
        self._entries = list(unveiled(stretch.today).table.entries())
        self._renamed = [each for each in self._entries if _was_called(each, text)]

    def hits(self) -> list[Account]:
        return self.among(self._sifted())

    def latest(self, most: int) -> list[Account]:
        """Returns that many of the latest hits, or all if there are fewer. For a common word it reads only the end."""
        found, size = self._in_last(_RECENT), _RECENT
        # At the rate so far, read further back if that is still quicker than sifting the whole log.
        while 0 < len(found) < most and (size := size * (most + 20) // len(found)) <= 8 * _RECENT:
            found = self._in_last(size)
        return (found if len(found) >= most else self.hits())[-most:]

    def _in_last(self, size: int) -> list[Account]:
        """Returns the hits as typed in about that many of the latest moves. One rules out any hit by words alone."""
        stretch, timeline = self._stretch, self._stretch.timeline
        first, slot_of = timeline.head - size, timeline.ancestry.slot_of
        if stretch.until or first < 1 or (slot_of(first) or first) <= (slot_of(stretch.first) or 0):
            return []
        return self.among(frames(timeline, first, stretch.viewer), as_typed_only=True)

    def among(self, frames: Iterable[Frame], *, as_typed_only: bool = False) -> list[Account]:
        """Returns the moves that hold the text as typed or, if none does, all its words, and those of a former name."""
        typed = re.compile(r"\s+".join(map(re.escape, self._text.split())))
        words = {word for each in re.split(r"[\s\-\u2010-\u2015]", self._text) if (word := each.strip(",.;:!?\"'()"))}
        renamed = {each.id for each in self._renamed}
        mentions = Mentions(self._entries if renamed else ())
        found: list[tuple[Account, bool, bool]] = []
        for frame in frames:
            told = account(frame)
            text = fold(plain(told.phrase))
            has_words = all(word in text for word in words)
            as_typed = has_words and bool(typed.search(text))
            theirs = bool(renamed and renamed & appearing(frame, mentions))
            if as_typed or theirs or (words and has_words):
                found.append((told, as_typed, theirs))
        if any(as_typed for _, as_typed, _ in found) or not words:
            return [_marked(told, typed) for told, as_typed, theirs in found if as_typed or theirs]
        if as_typed_only:
            return []
        any_word = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
        return [_marked(told, any_word) for told, _, _ in found]

    def _sifted(self) -> Iterator[Frame]:
        """Returns at least the frames that could be hits. Each holds every word, so any one word will do to sift."""
        stretch = self._stretch
        words = [word for word in dict.fromkeys(re.findall(r"[^\W_]+", self._text)) if not could_be_ours(word)]
        if not words:
            return stretch.frames()
        log = sieve.Sieve(stretch.timeline)
        leads = []
        for word in sorted(words, key=len, reverse=True)[:_MOST_WORDS_TRIED]:
            if lead := self._showing(word, log):
                leads.append(lead)
                if len(lead[0]) <= _FEW:
                    break
        if not leads:
            return stretch.frames()
        slots, ids = min(leads, key=lambda lead: len(lead[0]))
        slots |= log.slots({clue for entry in self._renamed for clue in clues(entry)})
        return self._within(frames_near(stretch, slots, ids | {each.id for each in self._renamed}))

    def _showing(self, word: str, log: sieve.Sieve) -> tuple[set[int], set[EntryId]] | None:
        """Returns the slots that hold the word or use a name that does, and the entries so named. None if too many."""
        timeline = self._stretch.timeline
        slots = log.slots([sieve.letters(word)])
        naming = slots if len(slots) <= _FEW else slots & log.slots([sieve.letters('"name":')])
        ids, aspects = set(), set()
        for move in (seen(move, self._stretch.viewer) for slot in naming for move in timeline.in_slot(slot)):
            for event in opened(move):
                match event:
                    case cast.CharacterJoined() | entries.EntryMade() | entries.EntryRenamed():
                        ids |= {event.who} if word in fold(event.name) else set()
                    case cast.AspectRenamed() if word in fold(event.name):
                        aspects.add(event.aspect)
                aspects.update(each.id for each in getattr(event, "aspects", ()) if word in fold(each.name))
        if len(ids) + len(aspects) > _MOST_CLUES:
            return None
        return slots | log.slots([*map(sieve.entry_id, ids), *map(sieve.aspect_id, aspects)]), ids

    def _within(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        stretch = self._stretch
        if stretch.first == 1 and stretch.until is None:
            return frames
        calendar, numbers = Calendar(stretch), {start: number for number, start in stretch.today.sessions.items()}
        sessions = range(numbers[stretch.first], numbers.get(stretch.until or 0, stretch.today.session.number + 1))
        return (frame for frame in frames if calendar.session_of(frame.move) in sessions)


def _was_called(entry: Entry, text: str) -> bool:
    return bool(entry.names[1:]) and whole(text) in forms(entry, entry.names[1:])


def _marked(told: Account, pattern: re.Pattern[str]) -> Account:
    return replace(told, phrase=_highlighted(told.phrase, pattern))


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


def could_be_ours(letters: str) -> bool:
    """True if an account may hold these folded letters or digits although no move does."""
    return bool(re.fullmatch("[0-9df]+", letters)) or letters in _ours()


@cache
def _ours() -> str:
    """Returns every text in the code that words an account, so that no list of words has to be kept."""
    texts = list(calendar.month_name)
    for module in (*TOPICS, naming, accounts, phrases):
        nodes = list(ast.walk(ast.parse(inspect.getsource(module))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts += [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return " ".join(texts).lower()
