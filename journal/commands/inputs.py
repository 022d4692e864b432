"""The lines of a script, an export or a pipe, within the limits."""

import io
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from events import limits
from events.errors import FREE_TEMPORARY, Invalid, StorageError
from journal.engine.call import Call

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_UNDECODED = "".join(map(chr, range(0xDC80, 0xDD00)))
# In any encoding, this many bytes without a line break are more than a line.
_CHUNK = 4 * limits.LINE_BYTES + 8


def encoding_advice(command: str) -> str:
    """`command` is the line before its file, with {} for the encoding."""
    wide, western = (f"`{command.format(encoding)} FILE`" for encoding in ("utf-16", "cp1252"))
    return f"Save it as UTF-8, or name its encoding, as in {wide} or {western}."


class Source:
    def __init__(self, text: io.TextIOWrapper, size: int = 0, advice: str = "", most: int = limits.LINE_BYTES) -> None:
        """Wraps open text. `advice` is for a file in another encoding. A pipe has none."""
        self._advice = advice
        self.size, self._most = size, most
        self._text = text

    def __iter__(self) -> Iterator[tuple[int, str]]:
        """Yields each line with its number, and refuses one that is too long or cannot be decoded."""
        number = 0
        while True:
            number += 1
            try:
                line = self.line()
            except Invalid as refusal:
                raise refusal.within(f"Line {number}") from None
            if line is None:
                return
            yield number, line

    def line(self) -> str | None:
        """Returns the next line, or None at the end. After a refusal, the next call reads the line after it."""
        try:
            line = self._text.readline(self._most + 1)
        except UnicodeError:
            raise self._wrong_encoding() from None
        if len(line.removesuffix("\n").encode(errors="replace")) > self._most:
            self._skip_rest_of(line)
            raise Invalid(f"A line is at most {self._most >> 20} MB.", "Split it.")
        if not line.endswith("\n") and line.startswith('{"'):
            # The last line of an export that was cut short may end in half a character.
            line = line.rstrip(_UNDECODED)
        if _NOT_TEXT.search(line):
            raise self._wrong_encoding()
        # Joined files carry a byte-order mark each.
        return line.removesuffix("\n").lstrip("\ufeff") if line else None

    def _wrong_encoding(self) -> Invalid:
        return Invalid(f"It is not {self._text.encoding.upper()} text.", self._advice or "Save it as UTF-8.")

    def _skip_rest_of(self, line: str) -> None:
        skipped = 0
        # Only a pipe that is played line by line goes on after a refusal.
        while line and not line.endswith("\n") and not self._advice:
            skipped += len(line)
            if skipped > limits.FILE_BYTES:
                raise StorageError("A line is at most 1 MB, and this one has no end.")
            line = self._text.readline(limits.LINE_BYTES)


@contextmanager
def piped() -> Iterator[Source]:
    """Yields standard input as a source that gives each line as it arrives."""
    text = io.TextIOWrapper(sys.stdin.buffer, "utf-8", "surrogateescape")
    try:
        yield Source(text)
    finally:
        text.detach()


def piped_text(most: int) -> str:
    """Returns all of standard input, or stops at the first line that takes it over `most` characters."""
    with piped() as source:
        text = ""
        for _, line in source:
            if len(text := f"{text}{line}\n") > most:
                break
        return text


@contextmanager
def _opened(name: str, encoding: str, advice: str, *, streamed: bool) -> Iterator[Source]:
    """Yields a file, or `-`. Unless it is `streamed` it is a copy, so that no lock is held while a slow pipe fills."""
    with ExitStack() as stack:
        with _blaming(f"Could not read {name}", "Check the path."):
            source = sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
        size = 0 if name == "-" else Path(name).stat().st_size
        if not streamed:
            with _blaming(f"Could not write a copy of {name} in the temporary folder", FREE_TEMPORARY):
                # Unbuffered, so that closing it has nothing left to fail at.
                raw = stack.enter_context(tempfile.TemporaryFile(buffering=0))
                size = _copy(name, source, raw)
            source = io.BufferedReader(raw)
        try:
            text = io.TextIOWrapper(source, encoding, "surrogateescape")
        except (LookupError, ValueError):
            raise Invalid("--encoding names no text encoding.", "Try utf-8, utf-16 or cp1252.") from None
        stack.callback(text.detach)
        yield Source(text, size, advice, limits.EXPORT_LINE_BYTES if streamed else limits.LINE_BYTES)


@contextmanager
def _blaming(problem: str, hint: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{problem}: {error.strerror}.", hint) from None


def _copy(name: str, source: IO[bytes], copy: io.FileIO) -> int:
    size = 0
    while True:
        with _blaming(f"Could not read {name}", "Check the path."):
            chunk = source.read(_CHUNK)
        size += len(chunk)
        if size > limits.FILE_BYTES:
            raise Invalid("A script is at most 256 MB.", "Split it into several.")
        written = 0
        while written < len(chunk):
            written += copy.write(chunk[written:])
        # With no line break in a whole chunk, reading will stop at that line.
        if not chunk or (len(chunk) == _CHUNK and b"\n" not in chunk and b"\r" not in chunk):
            copy.seek(0)
            return size


@contextmanager
def numbered_lines(
    call: Call, name: str, encoding: str, advice: str, *, streamed: bool = False
) -> Iterator[Iterable[tuple[int, str]]]:
    """Opens a file that a command names, or `-`, and shows progress as its lines are read."""
    if name == "-" and call.request.channel != "shell":
        raise Invalid("Standard input is already being read.", "Name a file.")
    with _opened(name, encoding, advice, streamed=streamed) as source:
        yield call.request.track(source, source.size, lambda numbered: len(numbered[1]) + 1)
