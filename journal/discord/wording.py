"""Replies as Discord's messages. All of it goes through the recap's writer, so users' text is never markup."""

import json
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from events.errors import Refusal
from events.store.pictures import Picture
from events.store.record import checksum
from journal.engine.path import Outcome, as_refusals
from journal.hosting.rows import rows_of
from journal.replies.screen import Reply
from projections.recap.formats.discord import messages, messages_of_lines
from projections.text.blocks import in_words
from projections.text.phrases import Phrase, Row, with_commands

_MOST_MESSAGES = 5  # of one reply


class Button(NamedTuple):
    label: str
    id: str


class Message(NamedTuple):
    text: str
    buttons: Sequence[Button] = ()
    picture: Picture | None = None
    pings: int | None = None  # an account that its text mentions

    @property
    def digest(self) -> str:
        """Its first half is of the text alone, by which a message can be recognised in the channel."""
        return digest_of(self.text) + checksum(ascii((list(self.buttons), self.picture and self.picture.id)))

    def to_hold(self) -> str:
        return json.dumps([self.text, self.buttons])

    @classmethod
    def from_held(cls, held: str) -> "Message":
        text, buttons = json.loads(held)
        return cls(text, [Button(*each) for each in buttons])


def digest_of(text: str) -> str:
    # Discord trims some spaces.
    return checksum(ascii("".join(text.split())))


def saying(*lines: Phrase | str) -> list[Message]:
    """A plain string is one of fatelog's own messages, in which `backticks` mark what to type."""
    phrases = [with_commands(line) if isinstance(line, str) else line for line in lines]
    return [Message(text) for text in messages_of_lines(phrases)]


def refusing(refusal: Refusal, journal: Path) -> list[Message]:
    text = str(refusal).replace(str(journal), journal.name)
    return saying(text, *([f"This would play: `{refusal.fix}`"] if refusal.fix else []))


def answering(outcome: Outcome, journal: Path) -> list[Message]:
    """Call it on the thread that played the line, since a view is read as it is worded."""
    if isinstance(outcome.result, Refusal):
        return refusing(outcome.result, journal)
    assert isinstance(outcome.result, Reply)
    notices = [*outcome.notices, *filter(None, [outcome.warning])]
    try:
        with as_refusals(saved=outcome.saved):
            return _in_brief(_texts(outcome.result, notices))
    except Refusal as refusal:
        return refusing(refusal, journal)


def _texts(reply: Reply, notices: list[str]) -> Iterable[str]:
    after = [with_commands(each) for each in notices]
    if reply.blocks is None:
        yield from messages_of_lines([*map(_line, rows_of(reply)), *after])
    else:
        yield from messages(in_words(reply.blocks()))
        yield from messages_of_lines(after)


def _line(row: Row) -> Phrase:
    return [f"{row.gutter.strip()}  ", *row.phrase] if row.gutter.strip() else row.phrase


def _in_brief(texts: Iterable[str]) -> list[Message]:
    kept = [Message(text) for text in islice(filter(str.strip, texts), _MOST_MESSAGES + 1)]
    if len(kept) > _MOST_MESSAGES:
        kept[_MOST_MESSAGES:] = saying("The rest is too long to send. Ask for less, as with `--session N`.")
    return kept or saying("There is nothing to show.")
