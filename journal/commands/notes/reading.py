"""A file of ordinary notes, in Markdown or plain text, as one session or several."""

import datetime
import re
from bisect import insort_left
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from operator import gt
from pathlib import Path

from events.errors import Invalid
from events.store.record import checksum
from events.text import clean, printable
from journal.commands.notes import properties
from journal.commands.notes.blocks import Block, blocks_of, pictures_taken
from journal.commands.notes.hiding import Hider
from journal.commands.notes.inline import Inline, Line
from journal.commands.notes.parting import Hiding, Parted, Secret, parted, with_labels_bared
from journal.commands.notes.passages import shortened
from journal.commands.notes.properties import Properties
from journal.commands.notes.speech import with_bylines
from journal.commands.notes.titles import Title, date_of_line, played_on
from journal.syntax.formatting import Styled
from projections.table.state import Table
from projections.text.secrecy.labels import tagging_label
from projections.text.secrecy.markup import secret_spans

_OPENING_BLOCKS = 4  # in which a session's date may stand


@dataclass
class Session:
    file: str
    blocks: list[Block]
    secrets: list[Secret]
    fingerprint: str = ""  # of what it holds, wherever it is kept
    title: str = ""
    number: int | None = None
    date: datetime.date | None = None
    is_whole_file: bool = True

    def take(self, title: Title) -> None:
        """Fills in what it still lacks."""
        self.title, self.date = self.title or shortened(title.words), self.date or title.date
        self.number = title.number if self.number is None else self.number


def read(
    name: str, text: str, inline: Inline, table: Table, notices: list[str], by_name: Hiding | None = None
) -> list[Session]:
    """`by_name` hides the whole file, since its name or its folder's is a label."""
    text = with_labels_bared(clean(text).replace("\xa0", " "))
    head, (lines, numbers, secrets) = _without_secrets(name, text, notices)
    given = properties.read(head)
    blocks = Hider(table, numbers).hidden(with_bylines(blocks_of("\n".join(lines), inline)), secrets)
    if whole := properties.hiding_of(given) or _hiding_as_written(text) or by_name or _tagged_whole(blocks):
        blocks = [each._replace(hiding=whole) for each in blocks]
    secrets[:0] = properties.hidden_in(given)
    for secret in (each for each in secrets if re.search(r"!\[|<img", each.words, re.IGNORECASE)):
        inline.lines(secret.words)
        for picture in pictures_taken(inline, secret.line):
            insort_left(blocks, picture._replace(hiding=secret.hiding), key=lambda each: each.line)
    notices += (f"{name}: the picture {target} is left out. {why}" for target, why in inline.embeds.missed.items())
    sessions = list(_split(name, blocks, secrets))
    for session in sessions:
        content = (
            [(each.level, each.text, each.picture) for each in session.blocks],
            [each.words for each in session.secrets],
        )
        # Empty files are all alike, so their paths count too.
        place = None if session.blocks or session.secrets else Path(name).resolve().as_posix()
        session.fingerprint = checksum(ascii((properties.unfenced(head).split(), content, place)))
    if len(sessions) > 1:
        for session in sessions:
            _take_headings(session)
        order = [each.number or 0 for each in sessions]
        # A log may have its latest session on top.
        sessions = sessions[::-1] if all(map(gt, order, order[1:])) else sessions
    else:
        stem = " ".join(printable(clean(Path(name).stem)).split()) if name != "-" else ""
        _take_all(sessions[0], given, stem, whole)
    if not blocks and not secrets:
        notices.append(f"{name} holds no words, so its session is empty.")
    return sessions


def _split(name: str, blocks: Sequence[Block], secrets: Sequence[Secret]) -> Iterator[Session]:
    """Yields a session for each of the topmost headings that give a session's number."""
    numbered = [at for at, each in enumerate(blocks) if _is_heading(each) and Title.of(each.text).number is not None]
    top = min((blocks[at].level for at in numbered), default=0)
    starts = [0, *[at for at in numbered if blocks[at].level == top][1:]]
    waiting = list(reversed(secrets))
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        own = []
        while waiting and (end is None or waiting[-1].line <= blocks[end].line):
            own.append(waiting.pop())
        # The title of a whole log is no part of its first session.
        if not start and end and _is_heading(blocks[0]) and blocks[0].level < top:
            start = 1
        yield Session(name, list(blocks[start:end]), own, is_whole_file=len(starts) <= 1)


def _take_all(session: Session, given: Properties, stem: str, whole: Hiding | None) -> None:
    """Gives a file's only session its title, number and date: from the front matter, its text, and its name."""
    date, number, title = (" ".join(" ".join(given.get(key, ())).split()) for key in ("date", "session", "title"))
    session.date = played_on(date)
    session.number = int(number) if re.fullmatch("[0-9]{1,6}", number) else None
    # An ambiguous date in the name is refused only if the text has none.
    with suppress(Invalid):
        session.date = session.date or played_on(stem)
    session.take(Title.of(title))
    _take_headings(session)
    session.date = session.date or played_on(stem)
    if session.number is None or not session.title:
        named = Title.of(stem)
        session.take(named if session.number is None or named.number is not None else Title())
    hidings = [block.hiding or line.hiding for block in session.blocks for line in block.lines]
    hiding = whole or next(filter(None, (*hidings, *(each.hiding for each in session.secrets))), None)
    if hiding and all(hidings):
        # With nothing for the table in it, its title may be the secret. Only the GM needs to know it.
        session.secrets[:0] = [Secret(0, session.title, hiding)] if session.title not in ("", stem) else []
        session.title = "" if re.search(r"[^\W\d_]", session.title) else session.title
    else:
        hiding = None
    if date and not played_on(date) and not re.search(r"\{\{|<%", date):
        # It is a date in the story.
        session.blocks.insert(0, Block([Line(Styled.of(date), False)], 0, is_verbatim=True, hiding=hiding))


def _take_headings(session: Session) -> None:
    """Takes out the headings that name the session, and the line that dates it."""
    blocks = session.blocks
    headings = [each for each in blocks if _is_heading(each)]
    numbered = [each for each in headings if Title.of(each.text).number is not None]
    if own := min(numbered, key=lambda each: each.level, default=None):
        _take_heading(session, own)
    if headings and headings[0] is not own and _is_title(headings[0], headings, blocks):
        _take_heading(session, headings[0])
    for block in (each for each in blocks[:_OPENING_BLOCKS] if not (each.hiding or each.picture)):
        for at, line in reversed(list(enumerate(block.lines[:_OPENING_BLOCKS]))):
            with suppress(Invalid) if session.date else nullcontext():
                _take_date(session, block, at, line)
    session.blocks = [each for each in blocks if each.lines]


def _take_date(session: Session, block: Block, at: int, line: Line) -> None:
    if line.is_byline:
        with suppress(Invalid):
            session.date = session.date or played_on(line.words.text)
    elif not line.hiding and (dated := date_of_line(line.words.text)) and session.date in (None, dated[0]):
        session.date, part = dated
        rest = Styled.joined([line.words[: part.start], line.words[part.stop :]]).strip()
        rest = rest[: len(rest.text.rstrip("|·•; "))]
        block.lines[at : at + 1] = [line._replace(words=rest)] if rest.text else []


def _take_heading(session: Session, heading: Block) -> None:
    title = Title.of(heading.text)
    session.take(title)
    at = session.blocks.index(heading)
    if not title.words or title.words.casefold() == session.title.casefold():
        del session.blocks[at]
    elif session.title == shortened(title.words):
        session.blocks[at] = heading._replace(level=0)


def _is_heading(block: Block) -> bool:
    return bool(block.level) and not block.hiding


def _is_title(first: Block, headings: Sequence[Block], blocks: Sequence[Block]) -> bool:
    """True if the first heading is over the whole text, and not the first of several scenes."""
    opens, is_alone = first is blocks[0], all(each.level > first.level for each in headings[1:])
    return (opens or is_alone) if first.level == 1 else opens and is_alone


def _without_secrets(name: str, text: str, notices: list[str]) -> tuple[str, Parted]:
    """Returns the public text of the front matter, and the body with the secrets of both."""
    spans = secret_spans(text)
    if spans and spans[-1].unclosed:
        line = text.count("\n", 0, spans[-1].start) + 1
        notices.append(f"{name} has a secret that is never closed, so the rest is hidden, from line {line}.")
    # Measured with the secrets in, since one may hide its closing rule, which would make narration of it.
    size = properties.size_of(text)
    head, body = parted(text, spans, 0, size), parted(text, spans, size, len(text))
    body.secrets[:0] = (secret._replace(line=0) for secret in head.secrets)
    public = "\n".join(body.lines)
    if not size and (size := properties.size_of(public)):
        # A comment stood before or among the properties. Blank lines keep the secrets' places right.
        body.lines[:] = ("\n" * public.count("\n", 0, size) + public[size:]).split("\n")
        return public[:size], body
    return "\n".join(head.lines), body


def _hiding_as_written(text: str) -> Hiding | None:
    """Reads the front matter with its asides still in, since `tags: [gm: yes]` looks like one."""
    with suppress(Invalid):
        return properties.hiding_of(properties.read(text[: properties.size_of(text)]))
    return None


def _tagged_whole(blocks: Sequence[Block]) -> Hiding | None:
    """Returns the hiding of a line of tags that opens or closes the file, as Obsidian's users tag a note."""
    ends = [*blocks[0].lines, blocks[-1].lines[0]] if blocks else []
    return next((line.hiding for line in ends if line.hiding and tagging_label(line.words.text)), None)
