"""Carry out one parsed command. Every move takes the same path: read, may this seat?, decide, append."""

import datetime
import re
from collections.abc import Iterator

from events.errors import Invalid
from events.store.record import Record
from events.types import rolls, story
from events.types.base import Ask
from journal.engine.asks import ask_of, require_seat
from journal.engine.call import Call
from journal.replies import answers
from journal.replies.screen import Launch, Reply
from journal.syntax.lookups import named
from journal.syntax.parser import Misuse, Parsed
from projections.game.state import Table
from projections.timeline.audience import Frame, Viewer

_WHY_NOT = {
    "script": "A script holds only moves and history commands.",
    "prompt": "Type `quit` first, and run it from the shell.",
    "pipe": "Run it from the shell.",
}
_STALE = datetime.timedelta(hours=12)


def perform(call: Call, parsed: Parsed) -> Reply | Launch:
    command = parsed.command
    require_usable(call, parsed)
    if command.is_move:
        return _make(call, parsed)
    assert command.callback
    reply: Reply | Launch = command.callback(call, **parsed.own_options())
    return reply


def require_usable(call: Call, parsed: Parsed) -> None:
    channel = call.request.channel
    require_seat(call.seat, parsed)
    if channel not in parsed.command.channels:
        raise Invalid(f"`{parsed.command.name}` cannot be used here.", _WHY_NOT[channel])
    if channel != "shell" and parsed.options.get("file"):
        if call.seat.kind != "owner":
            raise call.seat.refusal("name a file", "the file's owner")
        raise Misuse("--file holds for a whole run, so it goes before `live` or `run`.")
    if channel != "shell" and parsed.options.get("json") and not call.request.json:
        raise Misuse("--json holds for a whole run, so it goes before `live` or `run`.")


def _make(call: Call, parsed: Parsed) -> Reply:
    with call.writing(create=parsed.command.name == "new") as campaign:
        table, last = campaign.table, campaign.last
        ask = ask_of(call, parsed, table, table, campaign.timeline)
        move = campaign.make(ask, call.stamp)
    call.notices += _doubts(call, ask, table, last)
    return call.answer(lambda: answers.after_move(Frame(move, table, call.viewer()), call.seat))


def _doubts(call: Call, ask: Ask, table: Table, before: Record) -> Iterator[str]:
    """What may not have been meant, although the move was made."""
    number = table.session.number
    if isinstance(ask, story.SessionStarted):
        titled = re.fullmatch(r"(?:session )?#?([0-9]{1,7})", (ask.title or "").lower())
        if titled and int(titled[1]) != number:
            yield f"This is session {number}, and “{ask.title}” is only its title. --number sets the number."
    elif ask.is_play and _age(before) > _STALE:
        yield f"The last move was over 12 hours ago, and this is still session {number}. `session` starts the next."
    if isinstance(ask, rolls.RollMade | story.LineSpoken) and ask.newcomer and call.viewer() is Viewer.GM:
        for secret in named(table.secrets.entries.values(), "").called(ask.newcomer.split())[:1]:
            yield f"That added a new NPC, and the secret {table.secrets.entries[secret].name} is not revealed."


def _age(record: Record) -> datetime.timedelta:
    try:
        return datetime.datetime.now(datetime.UTC) - datetime.datetime.fromisoformat(record.at)
    except (ValueError, TypeError):
        # An import takes any text for a time.
        return datetime.timedelta()
