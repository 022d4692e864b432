"""A typed line or a shell's arguments, taken one word at a time."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from events import limits
from events.errors import Invalid

_COMMAND = re.compile(r"\s*(?:fatelog\s+)?(>|[^\s:]*)(:?)")
_WORD = re.compile(r'\s*(?:(--[\w-]+=)?["“”„]([^"“”]*)["“”](\S*)|(\S+))')
# English words that hold a sentence together. A line with one in the right spot is prose, not a move.
SMALL_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a ah an and are as at be but by for from had has have he her here him his i if in into is it its me my no nor "
        "not now of off on or our out over she so that the their them then there these they this to too up us was we "
        "were what when with you your",
    )
)
_SURROGATE = re.compile("[\ud800-\udfff]")


class Word(str):
    quoted = False
    colon = False  # it ends in a colon, outside quotes
    unclosed = False
    marked = ""  # with its quotation marks, where the line shows them

    @classmethod
    def of(cls, text: str, *, quoted: bool = False, colon: bool = False) -> "Word":
        word = cls(text)
        word.quoted, word.colon = quoted, colon
        return word

    def means(self, *keywords: str) -> bool:
        return not self.quoted and self.lower() in keywords

    def without_colon(self) -> "Word":
        if not self.colon:
            return self
        word = Word.of(self[:-1], quoted=self.quoted)
        word.marked = self.marked[:-1]
        return word


class Words(ABC):
    """Words are taken only when needed, since the story's words may hold any quotes."""

    @abstractmethod
    def command(self) -> tuple[str, bool]:
        """The next word as a command, in the case that it was typed in, and whether a colon follows it."""

    @abstractmethod
    def peek(self) -> Word | None: ...

    @abstractmethod
    def skip(self) -> None: ...

    @abstractmethod
    def rest(self) -> str:
        """All that is left, verbatim."""

    def take(self) -> Word | None:
        word = self.peek()
        if word is not None and word.unclosed:
            raise Invalid("A double quote is never closed.", "Close it, or leave it out: names need no quotes.")
        self.skip()
        return word

    def ends_options(self) -> bool:
        """Whether a `--` says that no options follow."""
        return False


class Line(Words):
    def __init__(self, text: str) -> None:
        if len(text) > limits.TYPED:
            raise Invalid(
                f"A line is at most {limits.TYPED:,} characters, and a move's words at most {limits.WORDS:,}.",
                "Split it over several moves.",
            )
        require_unicode(text)
        self._text = text.rstrip()
        self._place = self._next = 0

    def command(self) -> tuple[str, bool]:
        found = _COMMAND.match(self._text, self._place)
        assert found  # every part of it is optional
        self._place = self._next = found.end()
        if found[1] == ">":
            self._place = self._next = found.end(1)
            return "tell", True
        return found[1], bool(found[2])

    def peek(self) -> Word | None:
        found = _WORD.match(self._text, self._place)
        if found is None:
            return None
        self._next = found.end()
        option, inside, after, bare = found.groups()
        if bare is None:
            word = Word.of((option or "") + inside + after, quoted=not option, colon=after.endswith(":"))
            word.marked = "" if option else found[0].strip()
            return word
        word = Word.of(bare, colon=bare.endswith(":"))
        word.unclosed = bare[0] in '"“”„'
        return word

    def skip(self) -> None:
        self._place = self._next

    def rest(self) -> str:
        return self._text[self._place :].strip()


class Arguments(Words):
    def __init__(self, arguments: Sequence[str]) -> None:
        self._left = list(arguments)[::-1]

    def command(self) -> tuple[str, bool]:
        name = self._left.pop() if self._left else ""
        require_unicode(name)
        return ("tell", True) if name == ">" else (name.removesuffix(":"), name.endswith(":"))

    def peek(self) -> Word | None:
        if not self._left:
            return None
        text = self._left[-1]
        # The shell hides quotes, so only a space inside shows that there were any.
        quoted = len(text.split()) > 1 and not re.match(r"--[\w-]+=", text)
        return Word.of(text, quoted=quoted, colon=text.endswith(":"))

    def skip(self) -> None:
        del self._left[-1:]

    def rest(self) -> str:
        return " ".join(reversed(self._left)).strip()

    def ends_options(self) -> bool:
        if ends := self._left[-1:] == ["--"]:
            self.skip()
        return ends


def require_unicode(text: str) -> None:
    if _SURROGATE.search(text):
        raise Invalid("That is not valid Unicode text.", "Check that the terminal or the file uses UTF-8.")


def is_blank(line: str) -> bool:
    """Nothing, or a comment."""
    return line.lstrip()[:1] in ("", "#")


def shown(text: str) -> str:
    """Typed text, quoted for a message."""
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def is_quit(line: str) -> bool:
    return line.strip().lower() in ("quit", "exit")


def as_typed(words: Sequence[Word]) -> str:
    """Quotes round the whole only group it. Any others are part of it."""
    if len(words) == 1 and len(words[0].marked) == len(words[0]) + 2 and words[0].marked.rstrip(":")[-1] in '"“”':
        return words[0]
    return " ".join(word.marked or word for word in words)
