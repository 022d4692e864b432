"""A file of ordinary notes, in Markdown or plain text, as one session or several."""

import datetime
import re
from bisect import insort_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from operator import gt
from pathlib import Path

from events.errors import Invalid
from events.store.record import checksum
from events.text import clean, printable
from journal.commands import front_matter
from journal.commands.notes.blocks import Block, blocks_of, pictures_taken
from journal.commands.notes.inline import Inline
from journal.commands.notes.labels import is_secret_heading
from journal.commands.notes.markers import Secret, parted, secret_spans
from journal.commands.notes.passages import shortened, with_hidden
from journal.commands.notes.titles import Title, date_in, date_of_line

_PROPERTY = re.compile(r"\s*[a-z][\w-]*:\s")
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


def read(name: str, text: str, inline: Inline, notices: list[str]) -> list[Session]:
    head, body, secrets = _without_secrets(name, clean(text).replace("\xa0", " "), notices)
    properties = _properties(head)
    blocks = list(with_hidden(blocks_of(body, inline)))
    for key, value in properties.items():
        if is_secret_heading(key.replace("_", " ")) and value.lower() in ("true", "yes"):
            blocks = [each._replace(is_hidden=True) for each in blocks]
        elif (
            key not in ("gm", "dm")
            and is_secret_heading(key.replace("_", " "))
            and value.lower() not in ("false", "no", "")
        ):
            secrets.insert(0, Secret(0, value))
    for secret in (each for each in secrets if re.search(r"!\[|<img", each.words, re.IGNORECASE)):
        inline.lines(secret.words)
        for picture in pictures_taken(inline, secret.line):
            insort_left(blocks, picture._replace(is_hidden=True), key=lambda each: each.line)
    notices += (f"{name}: the picture {target} is left out. {why}" for target, why in inline.embeds.missed.items())
    sessions = list(_split(name, blocks, secrets))
    for session in sessions:
        content = (
            [(each.level, each.text, each.picture) for each in session.blocks],
            [each.words for each in session.secrets],
        )
        # Empty files are all alike, so their paths count too.
        place = None if session.blocks or session.secrets else Path(name).resolve().as_posix()
        session.fingerprint = checksum(ascii((head.split(), content, place)))
    if sessions[1:]:
        for session in sessions:
            _take_headings(session)
        numbers = [each.number or 0 for each in sessions]
        # A log may have its latest session on top.
        sessions = sessions[::-1] if all(map(gt, numbers, numbers[1:])) else sessions
    else:
        _take_all(sessions[0], properties, " ".join(printable(clean(Path(name).stem)).split()) if name != "-" else "")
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
        yield Session(name, list(blocks[start:end]), own, is_whole_file=not starts[1:])


def _take_all(session: Session, properties: Mapping[str, str], stem: str) -> None:
    """Gives a file's only session its title, number and date: from the front matter, its text, and its name."""
    session.date = date_in(properties.get("date", ""))
    session.number = int(number) if re.fullmatch("[0-9]{1,6}", number := properties.get("session", "")) else None
    # An ambiguous date in the name is refused only if the text has none.
    with suppress(Invalid):
        session.date = session.date or date_in(stem)
    session.take(Title.of(" ".join(properties.get("title", "").split())))
    _take_headings(session)
    session.date = session.date or date_in(stem)
    if session.number is None or not session.title:
        named = Title.of(stem)
        session.take(named if session.number is None or named.number is not None else Title())


def _take_headings(session: Session) -> None:
    """Takes out the headings that name the session, and the line that dates it."""
    blocks = session.blocks
    headings = [each for each in blocks if _is_heading(each)]
    numbered = [each for each in headings if Title.of(each.text).number is not None]
    if own := min(numbered, key=lambda each: each.level, default=None):
        _take_heading(session, own)
    if headings and headings[0] is not own and _is_title(headings[0], headings, blocks):
        _take_heading(session, headings[0])
    for block in (each for each in blocks[:_OPENING_BLOCKS] if not (each.is_hidden or each.picture)):
        for line in block.lines[:_OPENING_BLOCKS]:
            with suppress(Invalid) if session.date else nullcontext():
                if (date := date_of_line(line.words.text)) and session.date in (None, date):
                    session.date = date
                    block.lines.remove(line)
    session.blocks = [each for each in blocks if each.lines]


def _take_heading(session: Session, heading: Block) -> None:
    title = Title.of(heading.text)
    session.take(title)
    at = session.blocks.index(heading)
    if not title.words or title.words.casefold() == session.title.casefold():
        del session.blocks[at]
    elif session.title == shortened(title.words):
        session.blocks[at] = heading._replace(level=0)


def _is_heading(block: Block) -> bool:
    return bool(block.level) and not block.is_hidden


def _is_title(first: Block, headings: Sequence[Block], blocks: Sequence[Block]) -> bool:
    """True if the first heading is over the whole text, and not the first of several scenes."""
    opens, is_alone = first is blocks[0], all(each.level > first.level for each in headings[1:])
    return (opens or is_alone) if first.level == 1 else opens and is_alone


def _without_secrets(name: str, text: str, notices: list[str]) -> tuple[str, str, list[Secret]]:
    """Returns the public text of the front matter, that of the body, and the secrets of both."""
    spans = secret_spans(text)
    if spans and spans[-1].unclosed:
        line = text.count("\n", 0, spans[-1].start) + 1
        notices.append(f"{name} has a secret that is never closed, so the rest is hidden, from line {line}.")
    # Measured with the secrets in, since one may hide its closing rule, which would make narration of it.
    size = _front_matter(text)
    head, first = parted(text, spans, 0, size)
    lines, later = parted(text, spans, size, len(text))
    body = "\n".join(lines)
    if not size and (size := _front_matter(body)):
        # A comment stood before or among the properties. Blank lines keep the secrets' places right.
        head, body = body[:size].split("\n"), "\n" * body.count("\n", 0, size) + body[size:]
    properties = "".join(f"{line}\n" for line in head if line.rstrip() not in ("---", "..."))
    return properties, body, [*(secret._replace(line=0) for secret in first), *later]


def _front_matter(text: str) -> int:
    """Returns how many characters the front matter takes. Prose between two rules is not front matter."""
    parts = front_matter.Parts.of(text)
    is_meant = bool(_PROPERTY.match(parts.properties))
    with suppress(Invalid):
        is_meant = is_meant or bool(front_matter.read(parts.properties))
    return len(text) - len(parts.body) if is_meant else 0


def _properties(head: str) -> dict[str, str]:
    try:
        values = {key.lower(): each.value for key, each in front_matter.read(head).items()}
        return {key: value if isinstance(value, str) else "\n".join(value) for key, value in values.items()}
    except Invalid as refusal:
        raise Invalid(refusal.problem, 'A value that holds a colon needs quotes: title: "Act 1: Dawn".') from None
