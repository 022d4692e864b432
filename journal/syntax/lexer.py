"""Cut a typed line, or a shell's arguments, into words that know their place in the line."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from events.errors import Invalid

_HEAD = re.compile(r"\s*(?:fatelog\s+)?(>|[^\s:：]*)([:：]?)")
_BARE = re.compile(r"\S+")
# A full-width colon has no space after it.
_TO_WIDE_COLON = re.compile(r"(?!--[\w-]+=)(?:[\"“”„][^\"“”]*[\"“”]|[^\s：\"“”„{]*)：")
_QUOTED = re.compile(r'(--[\w-]+=)?["“”„]([^"“”]*)["“”](\S*)')
_BRACED = r"(--[\w-]+=|@)?\{((?:[^{}\\]|\\.)++)\}(\S*)"
_ID = r"#([0-9]{1,10})(\.[0-9]{1,10})?"
_ESCAPE = r"\\([\\n{}#&\-–—])"
_SURROGATE = re.compile("[\ud800-\udfff]")


class Word(str):
    """A word without its quotes, braces and escapes."""

    start = end = 0  # its span in the line
    quoted = False
    colon = False  # it ends in a colon, outside quotes
    unclosed = False
    marked = ""  # with its quotation marks, where the line shows them

    # These are set only in exact mode.
    braced = False  # it is one whole name, letter for letter
    id: int | str | None = None  # of the entry or aspect that it names
    is_newcomer = False  # its @ stood before the braces
    escaped = False  # it begins with an escape, so it is no option
    is_meant = False  # it holds \&, so it is no wish for secrecy

    @classmethod
    def of(cls, text: str, **marks: object) -> "Word":
        word = cls(text)
        vars(word).update(marks)
        return word

    @classmethod
    def naming(cls, id: int) -> "Word":
        """Returns the word that names that entry, whatever it is called."""
        return cls.of(f"#{id}", quoted=True, braced=True, id=id)

    def means(self, *keywords: str) -> bool:
        return not self.quoted and self.lower() in keywords

    def saying(self, text: str, **marks: object) -> "Word":
        """Returns a word with the same marks and span, and other text."""
        return Word.of(text, **vars(self) | marks)

    def without_colon(self) -> "Word":
        return self.saying(self[:-1], colon=False, marked=self.marked[:-1]) if self.colon else self


class Lexer(ABC):
    """Cuts words only when they are asked for, since the story's words may hold any quotes."""

    text: str
    exact = False
    wide_colon = False  # whether a full-width colon ends a word, as it does where story words may follow

    @abstractmethod
    def head(self) -> Word:
        """Takes the word that stands where a command would. Its colon is left off, and only marked."""

    @abstractmethod
    def peek(self) -> Word | None: ...

    @abstractmethod
    def take(self) -> Word | None: ...

    @abstractmethod
    def rest(self) -> str:
        """Returns all that is left, as it was typed."""

    def ends_options(self) -> bool:
        """Takes a `--` that says that no options follow. True if there was one."""
        return False


class TextLexer(Lexer):
    """Cuts typed text. Braces and backslashes are syntax only in exact mode, as in an edit file."""

    def __init__(self, text: str, *, exact: bool = False) -> None:
        self.text, self.exact = text.rstrip(), exact
        self._place = 0
        self._next: Word | None = None
        # No quote after this one can close, and looking again for each would take quadratic time.
        self._last_quote = max(map(self.text.rfind, '"“”'))

    def head(self) -> Word:
        found = _HEAD.match(self.text, self._place)
        assert found  # every part of it is optional
        if self.exact and (braced := self._braced(found.start(1))):
            head = braced.saying(braced.without_colon())
        elif found[1] == ">":
            head = Word.of("tell", colon=True, start=found.start(1), end=found.end(1))
        else:
            head = Word.of(found[1], colon=bool(found[2]), start=found.start(1), end=found.end())
        self._place, self._next = head.end, None
        return head

    def peek(self) -> Word | None:
        if self._next is None and (bare := _BARE.search(self.text, self._place)):
            self._next = (self.exact and self._braced(bare.start())) or self._plain(bare)
        word = self._next
        return word and _to_wide_colon(self.text, word) if self.wide_colon else word

    def take(self) -> Word | None:
        if (word := self.peek()) is not None:
            self._place, self._next = word.end, None
        return word

    def rest(self) -> str:
        return self.text[self._place :].strip()

    def _plain(self, bare: re.Match[str]) -> Word:
        found = bare.start() < self._last_quote and _QUOTED.match(self.text, bare.start())
        if found:
            option, inside, after = found.groups("")
            word = Word.of(option + inside + after, quoted=not option, colon=after.endswith(":"))
            word.marked = "" if option else found[0]
        else:
            word = Word.of(bare[0], colon=bare[0].endswith(":"), unclosed=bare[0][0] in '"“”„')
        word.start, word.end = (found or bare).span()
        if self.exact and "\\" in word:
            marks = {"escaped": word[0] == "\\", "is_meant": is_meant(word), "marked": unescaped(word.marked)}
            return word.saying(unescaped(word), **marks)
        return word

    def _braced(self, start: int) -> Word | None:
        if not (found := re.compile(_BRACED).match(self.text, start)):
            return None
        before, inside, after = found.groups("")
        word = Word.of(before + unescaped(inside) + after, braced=True, start=start, end=found.end())
        word.quoted, word.colon = not before.startswith("--"), after.endswith(":")
        word.is_newcomer, word.is_meant = before == "@", is_meant(inside)
        if id := re.fullmatch(_ID, inside):
            word.id = inside[1:] if id[2] else int(id[1])
        return word


class ArgumentLexer(Lexer):
    """Gives the words that a shell has cut already, and puts their line together again for a fix to be made from."""

    def __init__(self, arguments: Sequence[str]) -> None:
        words, text, is_story = [], "", False
        for at, argument in enumerate(arguments):
            # The shell hides quotes, so only a space inside shows that there were any.
            quoted = len(argument.split()) > 1 and not re.match(r"--[\w-]+=", argument)
            word = Word.of(argument, quoted=quoted, colon=argument.endswith(":"), start=len(text), end=len(text))
            # The options of the whole run are no part of a line.
            if argument != "--json" and "--file" not in (argument[:6], at and arguments[at - 1]):
                text += f'"{argument}" ' if " " in argument and at and not is_story else f"{argument} "
                word.end = len(text) - 1
            words.append(word)
            is_story |= word.colon
        self.text, self._left = text.rstrip(), words[::-1]

    def head(self) -> Word:
        self.wide_colon = True
        word = self.take() or Word()
        return word.saying("tell", colon=True) if word == ">" else word.saying(word.removesuffix(":"))

    def peek(self) -> Word | None:
        word = self._left[-1] if self._left else None
        return _to_wide_colon(self.text, word) if word and self.wide_colon and not word.quoted else word

    def take(self) -> Word | None:
        if (word := self.peek()) is not None and (whole := self._left.pop()).end > word.end:
            self._left.append(whole.saying(self.text[word.end : whole.end], start=word.end))
        return word

    def rest(self) -> str:
        return " ".join(reversed(self._left)).strip()

    def ends_options(self) -> bool:
        return self._left[-1:] == ["--"] and self.take() is not None


def _to_wide_colon(text: str, word: Word) -> Word:
    """Returns the word up to any full-width colon in it, which it gives as a plain one."""
    if "：" not in word or not (found := _TO_WIDE_COLON.match(text, word.start, word.end)):
        return word
    inside = found[0][1:-2] if word.quoted else found[0][:-1]
    return word.saying(f"{inside}:", colon=True, end=found.end(), marked=word.marked and f"{found[0][:-1]}:")


def escaped(text: str) -> str:
    """Returns the text as exact mode needs it written."""
    return text.replace("\\", "\\\\").replace("\n", "\\n")


def unescaped(text: str) -> str:
    return re.sub(_ESCAPE, lambda found: {"n": "\n", "&": ""}.get(found[1], found[1]), text)


def is_meant(text: str) -> bool:
    """True if the escaped text says that it is public, however it reads."""
    return "\\&" in text and "&" in re.findall(_ESCAPE, text)


def is_braced(word: str) -> bool:
    return isinstance(word, Word) and word.braced


def require_unicode(text: str) -> None:
    if _SURROGATE.search(text):
        raise Invalid("That is not valid Unicode text.", "Check that the terminal or the file uses UTF-8.")


def is_blank(text: str) -> bool:
    """True for an empty line or a comment."""
    return text.lstrip()[:1] in ("", "#")


def is_quit(text: str) -> bool:
    return text.strip().lower() in ("quit", "exit")


def shown(text: str) -> str:
    """Returns typed text in quotes for a message, cut short if it is long."""
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def as_typed(words: Sequence[Word]) -> str:
    """Joins the words into one name. Quotes round the whole only group it, and any others are part of it."""
    if len(words) == 1 and len(words[0].marked) == len(words[0]) + 2 and words[0].marked.rstrip(":")[-1] in '"“”':
        return str(words[0])
    return " ".join(word.marked or word for word in words)
