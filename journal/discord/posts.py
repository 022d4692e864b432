"""What a member's message holds: lines to play, narration, speech and table talk."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from events.text import clean
from events.types.base import CharacterId
from events.types.formatting import Stress
from journal.commands.catalog import line_of
from journal.commands.notes.speech import speech_in
from journal.syntax.formatting import BITS, Styled
from journal.syntax.lookups import characters
from projections.table.state import Table
from projections.text.addresses import parted

# `!!`, `!?` and `! Run` are exclamations. A `/f` that was pasted, or typed too fast, arrives as a message.
_LINE = r"\s*(?:!(?=[^\s!?])|/f +(?:line: *)?)"
_TALK = r"\(\((.*?)(?:\)\)(?!\))|\Z)"
_QUOTE_OR_HEADING = r"(?m)^ *(?:>>> |> |#{1,3} |-# )+"
_EMOJI = r"<a?(:\w+:)[0-9]+>"
_STRESSES: dict[str, Stress] = {"strong": "bold", "em": "italic", "s": "crossed"}
_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "strikethrough", "escape", "backticks"])


class Contents(NamedTuple):
    prose: str
    lines: list[str]  # without their `!`
    lines_first: int  # how many of them come before the prose


class Passage(NamedTuple):
    command: str  # tell, say or ooc
    words: Styled
    who: CharacterId | None = None


def contents_of(text: str) -> Contents:
    """Parts the `!` lines from the rest. Words that a line has begun run on to the next `!` line."""
    prose: list[str] = []
    lines: list[str] = []
    lines_first, runs_on = 0, False
    for each in text.split("\n"):
        if marked := re.match(_LINE, each):
            lines.append(each[marked.end() :])
            runs_on = line_of(lines[-1]).move.story is not None
        elif runs_on:
            lines[-1] += f"\n{each}"
        elif prose or each.strip():
            lines_first = lines_first if prose else len(lines)
            prose.append(each)
    return Contents("\n".join(prose).strip(), lines, lines_first if prose else len(lines))


def passages_in(prose: str, table: Table) -> list[Passage]:
    """Returns the story's passages, and then any table talk that stood among them."""
    prose = re.sub(_EMOJI, r"\1", prose)
    if prose.startswith("//"):
        story, talk = "", [prose.lstrip("/")]
    else:
        story, talk = re.sub(f"(?s) ?{_TALK}", "", prose), re.findall(f"(?s){_TALK}", prose)
    said = _styled(" ".join(each.strip() for each in talk)).strip()
    return [*_story(_styled(story), table), *([Passage("ooc", said)] if said.text else [])]


def _story(words: Styled, table: Table) -> Iterator[Passage]:
    """A line that begins with a character's name is their speech. What stands between such lines is one passage."""
    cast, start = characters(table), 0
    for line in re.finditer(r"\S.*", words.text):
        who, spoken = speech_in(words[line.start() : line.end()], cast)
        if who is not None:
            yield from _narration(words[start : line.start()])
            yield Passage("say", spoken.strip(), who)
            start = line.end()
    yield from _narration(words[start:])


def _narration(words: Styled) -> list[Passage]:
    return [Passage("tell", words.strip())] if words.text.strip() else []


def _styled(text: str) -> Styled:
    """Returns the words as Discord shows them."""
    text = re.sub(_QUOTE_OR_HEADING, "", clean(text))
    source = "".join(before + re.sub(r"[*_~\\]", r"\\\g<0>", address) for before, address in parted(text))
    opened: list[Stress] = []
    parts = []
    for token in _MARKDOWN.parseInline(source)[0].children or []:
        if token.nesting > 0:
            opened.append(_STRESSES[token.tag])
        elif token.nesting < 0:
            opened.pop()
        else:
            parts.append(Styled.of(token.content, sum(BITS[each] for each in set(opened))))
    return Styled.joined(parts)
