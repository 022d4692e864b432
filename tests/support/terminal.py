"""A real terminal, and what is on its screen."""

import os
import time

import pyte
import pytest

from tests.support.harness import PROGRAM

pexpect = pytest.importorskip("pexpect", reason="POSIX: pseudo-terminals")
UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{key}" for key in "ABCDHF")
# Only a hung program takes this long; nothing here measures speed.
_PATIENCE = 30


class Terminal:
    def __init__(self, *arguments, columns=80, program=PROGRAM):
        self.screen = pyte.Screen(columns, 24)
        self.raw = ""
        self._stream = pyte.Stream(self.screen)
        environment = {name: value for name, value in os.environ.items() if name != "COLUMNS"} | {"TERM": "xterm"}
        self.child = pexpect.spawn(
            program[0], [*program[1:], *arguments], env=environment, dimensions=(24, columns), encoding="utf-8"
        )
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        rows = (self.screen.buffer[row] for row in range(self.screen.lines))
        return "\n".join("".join(row[at].data for at in range(self.screen.columns)).rstrip() for row in rows)

    @property
    def typed(self):
        """The line that the cursor is on."""
        return self.text.split("\n")[self.screen.cursor.y]

    def until(self, condition):
        deadline = time.monotonic() + _PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            try:
                output = self.child.read_nonblocking(65536, 0.05)
            except pexpect.TIMEOUT:
                continue
            self.raw += output
            self._stream.feed(output)
        return self

    def shows(self, *texts):
        return self.until(lambda: all(text in self.text for text in texts))

    def prompts(self, line=""):
        return self.until(lambda: self.typed == f"fatelog> {line}".rstrip())

    def send(self, keys):
        self.child.send(keys)
        return self

    def enter(self, keys, *reply):
        return self.send(keys + "\r").shows(*reply).prompts()

    def resize(self, columns):
        self.screen.resize(24, columns)
        self.child.setwinsize(24, columns)
        return self

    def ends(self):
        """The exit status."""
        self.child.expect(pexpect.EOF, timeout=_PATIENCE)
        self.raw += self.child.before
        self.child.close()
        return self.child.exitstatus
