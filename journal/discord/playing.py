"""A typed line, from `!` or /f, played for a member."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from events.errors import Illegal, Refusal
from journal.assist.masking import masked
from journal.assist.playing import answer
from journal.commands.catalog import line_of
from journal.discord.journal import Journal
from journal.discord.recording import Image
from journal.discord.register import Told
from journal.discord.wording import Message, answering
from journal.engine.call import Request
from journal.engine.campaign import Campaign
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from projections.table.seats import SCREEN


class Answer(NamedTuple):
    messages: list[Message]
    refusal: Refusal | None
    # The channel is told all of it, so whoever typed it there needs no word of their own.
    is_public: bool


def typed(text: str, images: Sequence[Image] = ()) -> Line:
    """Returns the line. If it is a `picture`, the attached image stands for its file."""
    line = line_of(text)
    if images and line.command and line.command.name == "picture" and not line.arguments:
        return replace(line, arguments=[Word.of(f"#{images[0].picture.id}", quoted=True, braced=True)])
    return line


def takes_image(text: str) -> bool:
    command = line_of(text).command
    return command is not None and command.name == "picture"


def writes(line: Line) -> bool:
    """False for a view, and for a line with no command."""
    return line.command is not None and "script" in line.command.channels


def is_secret_move(text: str) -> bool:
    """True if the line is rightly typed as one, or is meant to correct one."""
    line = line_of(text)
    return not line.refusal and (line.is_secret or line.accepted().holds_move or line.accepted().names_secrets)


def tells_secret(text: str, journal: Journal) -> bool:
    """True if the table should not be left to read the line. To ask for `prep` or `table --gm` gives nothing away."""
    line = line_of(text)
    is_view = line.command is not None and not writes(line)
    return not is_view and masked(line, journal.path) is not None


def require_shown(line: Line, told: Told, campaign: Campaign) -> None:
    """Refuses an `!undo` that waited, and would now take back a move from the prompt that its author never saw."""
    is_unseen = campaign.last.seq > told.seq and campaign.last.token is None
    if is_unseen and line.accepted().name in ("undo", "redo"):
        raise Illegal(
            "Someone has played since you posted that.", "`/f log` shows the moves, and `strike M` takes one out."
        )


def played(request: Request, line: Line) -> Answer:
    if line.command and line.command.name == "recap" and not line.has("--gm"):
        # A recap gets passed round.
        request = replace(request, seat=SCREEN)
    outcome = answer(request, line)
    refusal = outcome.result if isinstance(outcome.result, Refusal) else None
    is_open_move = not refusal and line.accepted().is_move and not line.is_secret
    # A line that was played just before a crash is answered with a notice, which is no news.
    has_news = outcome.saved and bool(outcome.notices or outcome.warning)
    return Answer(answering(outcome, request.path), refusal, is_open_move and not has_news)
