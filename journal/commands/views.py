"""The views: `table`, `log`, `replay`, `ledger` and `stats`."""

import click

from events.types.base import EntryId
from journal.commands import listings
from journal.commands.options import gm_option, session_option
from journal.commands.stats import stats_blocks, stats_view
from journal.engine.call import Call
from journal.engine.tools import Section
from journal.replies.replay import in_full
from journal.replies.screen import Launch, Reply
from journal.replies.table import table_reply
from journal.syntax.activities import Activity
from journal.syntax.lookups import move_meant
from journal.syntax.values import MoveOrLast, move_or_last
from projections.memory.stats import stats as count_up
from projections.reports.ledger import ledger as transfers
from projections.reports.log import standing, with_undone
from projections.reports.recent import recent_entries
from projections.table.audience import visible
from projections.table.permissions import ANYONE
from projections.timeline.sessions import Which
from projections.timeline.timeline import Timeline

section = Section(Activity.LOOKING_BACK)


def _seconds(text: str) -> float:
    if not 0 <= float(text) <= 3600:
        raise ValueError("it must be from 0 to 3,600 seconds.")
    return float(text)


@section.command("table [--at M]", "table --at 4", ANYONE)
@click.option("--at", type=move_or_last, metavar="M", help="As it was just after move M.")
@gm_option
def table(call: Call, at: MoveOrLast | None, gm: bool) -> Reply:
    """Show the cast, the scene, clocks, open rolls and the card game.

    Of the NPCs, it shows those who were in a move since the last session ended.
    """
    timeline = call.timeline()
    if at is None:
        return table_reply(visible(timeline.table(), call.viewer(gm)), _recent(call, timeline, gm))
    at = move_meant(at, timeline, call.seat)
    then, is_as_it_was = call.request.past(timeline, gm).table_at(at)
    if not is_as_it_was:
        call.notices.append(f"This leaves out what was taken back or corrected after move {at}. The GM can see that.")
    return table_reply(then, _recent(call, timeline.at(at), gm) if is_as_it_was else None)


def _recent(call: Call, timeline: Timeline, gm: bool) -> set[EntryId] | None:
    """Returns the entries that the table's text shows. JSON has everyone, so for that the log is not read."""
    return None if call.request.json else recent_entries(timeline, call.viewer(gm))


@section.command("log [--undone]", "log --session all", ANYONE)
@click.option("--undone", is_flag=True, help="Add the undone and struck moves, marked.")
@session_option("last")
@gm_option
def log(call: Call, undone: bool, session: Which, gm: bool) -> Reply:
    """List the moves with their numbers, in the story's order."""
    stretch = call.stretch(session, gm)
    return listings.log(with_undone(stretch, call.request.past(stretch.timeline, gm)) if undone else standing(stretch))


@section.command("replay [--delay S]", "replay --session all", ANYONE)
@click.option("--delay", type=_seconds, default=1.5, metavar="S", help="Seconds a move when playing. Default: 1.5.")
@session_option("last")
@gm_option
def replay(call: Call, delay: float, session: Which, gm: bool) -> Reply | Launch:
    """Step through the moves, with the table beside each.

    Right and Left step, Down and Up jump by scene, Home and End go to either end, space plays, q leaves.
    """
    stretch = call.stretch(session, gm)
    if call.request.interactive:
        return Launch("replay", {"which": session, "viewer": stretch.viewer, "delay": delay})
    return in_full(call.streamed(stretch.frames()))


@section.command("ledger", "ledger --session all", ANYONE)
@session_option("last")
@gm_option
def ledger(call: Call, session: Which, gm: bool) -> Reply:
    """List every fate point: from, to and why."""
    stretch = call.stretch(session, gm)
    return listings.ledger(transfers(stretch), stretch.today)


@section.command("stats", "stats --session last", ANYONE)
@session_option("all")
@gm_option
def stats(call: Call, session: Which, gm: bool) -> Reply:
    """Chart the dice, the results, the spotlight and the aspects."""
    counted = count_up(call.stretch(session, gm))
    return Reply(
        lambda: counted, lambda screen: screen.render(stats_view(counted)), blocks=lambda: stats_blocks(counted)
    )
