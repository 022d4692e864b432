"""What a member's message holds: lines to play, narration, speech and table talk."""

import re
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt

from events.text import clean
from events.types.base import CharacterId
from events.types.formatting import Stress
from journal.commands.catalog import line_of
from journal.commands.notes.speech import speech_in
from journal.syntax.formatting import BITS, Styled
from journal.syntax.lookups import characters, is_someone_at
from projections.table.state import Table
from projections.text.addresses import parted
from projections.text.secrecy.signs import Sign, sign_in

# `!!`, `!?` and `! Run` are exclamations. A `/f` that was pasted, or typed too fast, arrives as a message.
_LINE = r"\s*(?:!(?=[^\s!?])|/f +(?:line: *)?)"
# Brackets that are never closed count only at the start, since `:((` is a face.
_TALK = r"(?s) ?(?<!:)\(\((.*?)\)\)(?!\))"
_ALL_TALK = r"(?s)//+|\(\((?!.*\)\))"
_QUOTE = r"(?m)^ *>(?:>>)? (.*)\n?"
_QUOTE_OR_HEADING = r"(?m)^ *(?:>>> |> |#{1,3} |-# )+"
_HUSHED = r"(?i)secret|\bonly\b|privat|hid(?:e|den)|whisper|spoiler|\bps+t|\bnote|don.?t (?:tell|read|show)|\bpm\b|eyes"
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


def passages_in(prose: str, table: Table, was_said: Callable[[str], bool] = lambda words: False) -> list[Passage]:
    """Returns the story's passages, and then any table talk that stood among them.

    A quotation of what `was_said` by another is left out, since the story has it.
    """
    prose = re.sub(_EMOJI, r"\1", prose)
    if marked := re.match(_ALL_TALK, prose):
        story, talk = "", [prose[marked.end() :]]
    else:
        story, talk = re.sub(_TALK, "", prose), re.findall(_TALK, prose)
    story = re.sub(_QUOTE, lambda quote: "" if was_said(_spoken(quote[1], table)) else quote[0], story)
    quoted = {_styled(each).strip().text for each in re.findall(_QUOTE, story)}
    said = _styled(" ".join(each.strip() for each in talk)).strip()
    return [*_story(_styled(story), table, quoted), *([Passage("ooc", said)] if said.text else [])]


def looks_secret(prose: str, table: Table, *, is_gms: bool) -> bool:
    """True if it has a sign of secrecy. A post that has one is deleted, so doubt counts only where a secret is likely.

    That is not in what a character says, nor in a plain `GM:` with which a player or the table's talk asks a question.
    """
    is_someone = is_someone_at(table)
    if sign_in(clean(prose), is_someone) is Sign.SURE:
        return True
    for command, words, _ in passages_in(prose, table):
        may_be_meant = (is_gms and command == "tell") or (command != "say" and re.search(_HUSHED, words.text))
        if may_be_meant and sign_in(words.text, is_someone):
            return True
    return False


def _spoken(line: str, table: Table) -> str:
    return speech_in(_styled(line).strip(), characters(table))[1].text


def _story(words: Styled, table: Table, quoted: Container[str]) -> Iterator[Passage]:
    """A line that begins with a character's name is their speech. What stands between such lines is one passage."""
    cast, start = characters(table), 0
    for line in re.finditer(r"\S.*", words.text):
        who, spoken = speech_in(words[line.start() : line.end()], cast)
        if who is not None and line[0].strip() not in quoted:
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
