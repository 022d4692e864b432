"""The commands that fix mistakes: `undo`, `redo`, `restore`, `amend`, `strike` and `insert`."""

from collections.abc import Callable

import click

from events.errors import Illegal, Invalid
from events.types.base import Ask
from events.types.corrections import Correction
from events.types.secrets import SecretRevealed
from journal.commands import history_replies
from journal.commands.options import gm_option
from journal.engine import corrections
from journal.engine.asks import ask_of, require_no_wish, require_seat, reworded
from journal.engine.call import Call
from journal.engine.campaign import Campaign, Step
from journal.engine.judge import Change
from journal.engine.tools import Section
from journal.moves.catalog import command_of, may_guess
from journal.replies.answers import Answer
from journal.replies.screen import Reply
from journal.syntax.activities import Activity
from journal.syntax.command import ANYWHERE
from journal.syntax.formatting import carried
from journal.syntax.line import Line
from journal.syntax.lookups import move_meant
from journal.syntax.values import MoveOrLast, move_or_last, move_spans, story_words, whole_number
from projections.table.permissions import GM_ONLY, OWN_MOVES, Seats
from projections.table.seats import Seat
from projections.table.state import Table

section = Section(Activity.MENDING)
_steps = click.argument("steps", type=whole_number("A number of steps"), default=1, metavar="N")
_move = click.argument("move", type=move_or_last, metavar="M")


@section.command("undo [N] [--move M]", "undo 2", OWN_MOVES, channels=ANYWHERE, short="u")
@_steps
@click.option("--move", type=move_or_last, metavar="M", help="Only if M is still the latest move.")
@gm_option
def undo(call: Call, steps: int, move: MoveOrLast | None, gm: bool) -> Reply:
    """Take back the latest move, or N of them."""

    def undoing(campaign: Campaign) -> Step:
        if move is not None and (number := _meant(call, campaign, move)) != campaign.head:
            raise Illegal(
                f"The latest move is {campaign.head}, not {number}.", "To take out an earlier one, use `strike`."
            )
        return campaign.undoing(steps)

    return _step(call, undoing, gm)


@section.command("redo [N]", "redo", OWN_MOVES, channels=ANYWHERE)
@_steps
@gm_option
def redo(call: Call, steps: int, gm: bool) -> Reply:
    """Bring back what was undone, with the same dice and cards."""
    return _step(call, lambda campaign: campaign.redoing(steps), gm)


@section.command("restore M", "restore 4", GM_ONLY, channels=ANYWHERE)
@_move
@gm_option
def restore(call: Call, move: MoveOrLast, gm: bool) -> Reply:
    """Return to just after move M, even on an abandoned branch."""
    return _step(call, lambda campaign: campaign.restoring(_meant(call, campaign, move)), gm)


@section.command(
    "amend M: WORDS  |  amend M MOVE",
    "amend 5 roll wren +0+0 vs 3",
    OWN_MOVES,
    channels=ANYWHERE,
    holds_move=True,
)
@_move
@click.option("--words", help="The new words or title, in place of a colon.")
def amend(call: Call, move: MoveOrLast, words: str | None, line: Line) -> Reply:
    """Give a standing move new words, or retype it in its place.

    A retyped move may have another command. It keeps its words, title, date, rules, player, dice and
    shuffles unless you type new ones, and a secret stays secret. Later moves are judged again, and one that depends
    on the change stops it.
    """
    words, held = words if line.story is None else line.story, line.held
    if (words is None) == (held is None):
        raise Invalid("`amend` takes new words or the move retyped.", "Type `amend M: WORDS` or `amend M MOVE`.")
    if held:
        require_seat(call.seat, held)

    def amending(campaign: Campaign) -> Change:
        number = _meant(call, campaign, move)
        earlier = corrections.own_move(call, campaign, number)

        if call.seat.kind == "player":
            _require_still_theirs(call.seat, earlier, campaign.timeline.split(number)[0], campaign.table)
        if held is None:
            require_no_wish(line, campaign.table)
            formatting = line.formatting or carried(earlier, story_words(words or ""))
            # A player's new words for a whisper are not shown by the GM's reveal of the old ones.
            ask = reworded(earlier, words or "", formatting)
            return corrections.rewording(number, ask, openly=call.seat.keeps_secrets)
        return corrections.retyping(
            campaign,
            number,
            held,
            lambda typed, table: ask_of(call, typed, table, campaign.table, campaign.timeline, earlier),
        )

    return _correct(call, lambda campaign: [amending(campaign)])


@section.command("strike M...", "strike 6", OWN_MOVES, channels=ANYWHERE)
@click.argument("moves", nargs=-1, required=True, metavar="M")
def strike(call: Call, moves: tuple[str, ...]) -> Reply:
    """Take standing moves out of the middle.

    Several, as in `8 10` or `8-10`, are one correction, and one `undo` brings them all back.
    """

    def striking(campaign: Campaign) -> list[Change]:
        spans = move_spans(" ".join(moves), lambda move: _meant(call, campaign, move))
        numbers = {number for span in spans for number in _representative(campaign, span)}
        asks = [corrections.own_move(call, campaign, each) for each in sorted(numbers)]
        if any(isinstance(ask, SecretRevealed) for ask in asks):
            call.notices.append(history_replies.SECRET_SEEN)
        return [Change("strike", each) for each in sorted(numbers, key=campaign.timeline.position)]

    return _correct(call, striking)


@section.command(
    "insert M MOVE",
    "insert 12 outcome: The chain gives.",
    Seats("any seat that could make the move both then and now"),
    channels=ANYWHERE,
    holds_move=True,
)
@_move
@click.option("--words")
def insert(call: Call, move: MoveOrLast, words: str | None, line: Line) -> Reply:
    """Put a forgotten move just after standing move M.

    It is read as the table stood then, and later moves are judged again, as for `amend`. It takes the
    next number, and the story and the log show it in its place.
    """
    if (held := line.held) is None or words is not None:
        raise Invalid("`insert` takes a whole move after its number.", "To narrate, type `insert M > WORDS`.")
    require_seat(call.seat, held)

    def inserting(campaign: Campaign) -> Change:
        number = _meant(call, campaign, move)
        after = campaign.timeline.standing(number)
        if isinstance(after.events[0], Correction):
            # A correction is no part of the story, so the move follows what stands before it.
            earlier = campaign.timeline.backwards()
            after = next(each for each in earlier if each.slot < number and not isinstance(each.events[0], Correction))
        return Change(
            "insert", after.number, lambda table, _: ask_of(call, held, table, campaign.table, campaign.timeline)
        )

    return _correct(call, lambda campaign: [inserting(campaign)])


def _meant(call: Call, campaign: Campaign, move: MoveOrLast) -> int:
    return move_meant(move, campaign.timeline, call.seat)


def _step(call: Call, plan: Callable[[Campaign], Step], gm: bool) -> Reply:
    with call.writing() as campaign:
        step, timeline = plan(campaign), campaign.timeline
        for record in step.passed:
            corrections.require_own(call.seat, record.author, f"{step.kind} move {record.move}")
        campaign.take(step, call.stamp)

    def answer() -> Answer:
        call.notices += history_replies.seen_in(timeline, campaign.table, step)
        return history_replies.after_step(campaign.timeline, campaign.table, step, call.seat, call.viewer(gm))

    return call.answer(answer)


def _correct(call: Call, plan: Callable[[Campaign], list[Change]]) -> Reply:
    with call.writing() as campaign:
        before, changes = campaign.head, plan(campaign)
        found = corrections.correct(call, campaign, changes)
    if len(changes) > 1:
        return call.answer(lambda: history_replies.after_edit(campaign, before, changes, found, call.viewer()))
    new, change = campaign.timeline, changes[0]
    return call.answer(
        lambda: history_replies.after_correction(
            new.at(before), new, campaign.table, change, found, call.seat, call.viewer()
        )
    )


def _representative(campaign: Campaign, span: range) -> list[int]:
    """Returns the moves of a span. Its ends must stand, but a correction or a gap between them is passed over."""
    between = filter(None, map(campaign.timeline.move, span[1:-1]))
    return [span[0], *(move.number for move in between if isinstance(move.events[0], Ask)), span[-1]]


def _require_still_theirs(seat: Seat, ask: Ask, table: Table, today: Table) -> None:
    """Refuses a player's amend of a move that they could not make now: a PC may have changed hands since."""
    command = command_of(ask)
    # A stored ask has what the rules chose for it, which would now look like their guess.
    if not may_guess(command.name) and not command.seats.permit(seat, table, ask, today):
        raise seat.refusal(f"amend that `{command.name}` now", command.seats.who)
