"""A line of an edit file: the move language, with escapes that let it hold any name and any words.

Each escape and each name in braces goes through the usual reader as one made-up word, and is put back afterwards.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from pydantic import BaseModel

from events.errors import Invalid, Refusal
from events.types.base import Ask
from journal.engine.asks import ask_of
from journal.engine.call import Call
from journal.syntax import dice, values, wishes
from journal.syntax.lexer import Line
from journal.syntax.parser import Parsed, parse
from projections.game.notebook import Aspects, Entry
from projections.game.state import Table
from projections.timeline.timeline import Timeline

_ESCAPE = re.compile(r"\\([\\n{}#&\-–—])")
_MARKED = re.compile(_ESCAPE.pattern + r"|\{((?:[^{}\\]|\\.)++)\}")
_OPTION_START = re.compile(r"(?<!\S)(?=[-–—]-?[^\W\d])")
_NEW_NAMES = ("name", "title", "goal", "player", "gm", "newcomer")
_RARE_LETTERS = 0x20000


def escaped(text: str, *, options: bool = False) -> str:
    """With `options`, no word of it can be taken for one."""
    text = text.replace("\\", "\\\\").replace("\n", "\\n")
    if options and wishes.without_wish(text) is not None:
        # An escape that stands for nothing, so that public words are not read as a wish for secrecy.
        text = f"\\& {text} \\&"
    return _OPTION_START.sub(r"\\", text) if options else text


def braced(name: str) -> str:
    return "{" + re.sub(r"[\\{}]|^#", r"\\\g<0>", name) + "}"


def numbered(id: int | str) -> str:
    return f"{{#{id}}}"


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: {"n": "\n", "&": ""}.get(found[1], found[1]), text)


class EditLine:
    def __init__(self, call: Call, text: str) -> None:
        self._call = call
        used = set(text)
        self._letter = next(letter for letter in map(chr, count(_RARE_LETTERS)) if letter not in used)
        self._marked: dict[str, int] = {}
        masked = _MARKED.sub(lambda found: self._word_for(found[0]), text)
        self._originals = list(self._marked)
        with self._unmasking():
            parsed = parse(Line(masked), call.catalog)
        if not parsed.command.is_move or parsed.options.get("file") or parsed.options.get("json"):
            raise Invalid("An edit file holds only moves.", "Change, delete or add a line to correct the story.")
        words = parsed.options.get("words")
        self.words = words and self._restored(words, braces=True)
        self.parsed = parsed._replace(options=parsed.options | ({"words": self.words} if words else {}))

    def has(self, option: str) -> bool:
        return self.parsed.options.get(option) is not None

    @property
    def has_words(self) -> bool:
        """True if its command takes story words."""
        return "words" in self.parsed.options

    @property
    def throws(self) -> int:
        """How many sets of dice the line shows."""
        return sum(len(word) > 3 and dice.looks_like(word) for word in self.parsed.options["arguments"])

    def without_words(self) -> str:
        """Returns text that is the same for two lines which differ only in their story words."""
        options = {name: self._restored(repr(value), braces=True) for name, value in self.parsed.options.items()}
        return ascii((self.parsed.command.name, sorted((options | {"words": ""}).items())))

    def ask(self, table: Table, today: Table, timeline: Timeline, parsed: Parsed | None = None) -> Ask:
        """`parsed` stands in for the line's own, to keep a secret secret."""
        before = len(self._call.notices)
        with self._unmasking():
            ask = ask_of(self._call, parsed or self.parsed, self._renamed(table), today, timeline)
        self._call.notices[before:] = map(self._restored, self._call.notices[before:])
        restored: Ask = self._with_names(ask) if self._marked else ask
        return restored

    def _word_for(self, marked: str) -> str:
        return f"{self._letter}{self._marked.setdefault(marked, len(self._marked))}{self._letter}"

    def _restored(self, text: str, *, braces: bool = False) -> str:
        def original(found: re.Match[str]) -> str:
            marked = self._originals[int(found[1])]
            return _unescaped(marked if braces or marked[0] != "{" else marked[1:-1])

        return re.sub(f"{self._letter}([0-9]+){self._letter}", original, text)

    @contextmanager
    def _unmasking(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.problem, refusal.hint = self._restored(refusal.problem), self._restored(refusal.hint)
            raise

    def _with_names(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self._with_names, value))
        if not isinstance(value, BaseModel):
            return value
        fields = {
            field: values.name(self._restored(held))
            if field in _NEW_NAMES and isinstance(held, str)
            else self._with_names(held)
            for field, held in value
        }
        return value.model_copy(update=fields)

    def _renamed(self, table: Table) -> Table:
        """The table on which whatever stands in braces is called by its made-up word."""
        words = {marked: self._word_for(marked) for marked in self._originals if marked[0] == "{"}
        if not words:
            return table

        def name_of(id: int | str, name: str) -> str:
            return words.get(numbered(id)) or words.get(braced(name)) or name

        def aspects(old: Aspects) -> Aspects:
            return {id: name_of(id, name) for id, name in old.items()}

        def entry(old: Entry) -> Entry:
            return old._replace(name=name_of(old.id, old.name), aspects=aspects(old.aspects))

        renamed, secrets = table.copy(), table.secrets
        for old in table.entries():
            if (new := entry(old)) != old:
                renamed.put(new)
        renamed.set_aspects(None, aspects(table.aspects_of(None)))
        renamed.secrets = secrets._replace(
            entries={id: entry(old) for id, old in secrets.entries.items()},
            aspects={id: old._replace(name=name_of(id, old.name)) for id, old in secrets.aspects.items()},
        )
        return renamed
