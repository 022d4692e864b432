"""The views: `table`, `log`, `replay`, `ledger`, `stats` and `odds`."""

import click

from events.errors import Invalid
from events.types.base import EntryId
from events.types.dice import Dice
from journal.commands import listings
from journal.commands.options import gm_option, session_option
from journal.commands.stats import stats_blocks, stats_view
from journal.engine.call import Call
from journal.engine.tools import Section
from journal.moves.dilemma import EXTRA, LAYERS, RISING
from journal.moves.odds import Odds, game_odds, odds_before_deal, roll_odds
from journal.moves.rollers import Sides
from journal.moves.rolls import require_opponent
from journal.moves.sides import read_sides
from journal.replies.replay import in_full
from journal.replies.screen import Launch, Reply
from journal.replies.table import table_reply
from journal.syntax.arguments import Choice, Cursor
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from journal.syntax.lookups import move_meant
from journal.syntax.reading import Reading
from journal.syntax.values import MoveOrLast, move_or_last
from projections.game.rolls import ASPECT_BONUS
from projections.game.seats import ANYONE
from projections.game.state import Dilemma
from projections.phrases import Row, percent
from projections.reports.ledger import ledger as transfers
from projections.reports.log import standing, with_undone
from projections.reports.recent import recent_entries
from projections.reports.stats import stats as count_up
from projections.timeline.audience import Viewer, visible
from projections.timeline.sessions import Which
from projections.timeline.timeline import Timeline

section = Section("Views")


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


class _OddsOf(Sides):
    def choices(self, cursor: Cursor) -> list[Choice]:
        return super().choices(cursor) + cursor.keywords(*["cards"] * (not cursor.words))


@section.command("odds SIDE vs N|SIDE  |  odds cards", "odds wren river vs 3", ANYONE, completes=_OddsOf())
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.option("--layers", type=LAYERS.number, metavar="N", help=LAYERS.option.help)
@click.option("--extra", type=EXTRA.number, metavar="N", help=EXTRA.option.help)
@click.option("--rising", is_flag=True, help=RISING.options[0].help)
def odds(
    call: Call, arguments: tuple[Word, ...], layers: int | None, extra: int | None, rising: bool, line: Line
) -> Reply:
    """Work out the chance of a roll, or of winning the card game.

    `odds cards` assumes best play, and uses only what the table can see. With --layers, --extra or
    --rising, or before any game, it gives the chance before the deal.
    """
    house_rules = layers is not None or extra is not None or rising
    if len(arguments) == 1 and arguments[0].means("cards"):
        game = None if house_rules else visible(call.timeline().table(), Viewer.TABLE).dilemma
        return _odds_of_game(game) if game else _odds_before_deal(layers or 3, extra or 0, rising=rising)
    if house_rules:
        raise Invalid("--layers, --extra and --rising belong to the card game.", "Type `odds cards`.")
    return _odds_of_roll(Reading(visible(call.timeline().table(), Viewer.TABLE), line))


def _odds_of_roll(reading: Reading) -> Reply:
    """Returns the chance of the roll in the line. Typed dice count as already thrown."""
    sides, difficulty = read_sides(reading, reading.left)
    if sides[-1].newcomer:
        raise Invalid("Only a move adds an NPC.", "For the odds, name someone who is on the table.")
    require_opponent(reading.table, [side.who for side in sides])
    margin, throws = -(difficulty or 0), []
    for (_, aspects, (dice, bonus), _), sign in zip(sides, (1, -1), strict=False):
        margin += sign * (ASPECT_BONUS * len(aspects) + (bonus or 0) + (dice.total if isinstance(dice, Dice) else 0))
        throws += [] if isinstance(dice, Dice) else [sign]
    return _odds_reply(
        roll_odds(margin, throws, opposed=difficulty is None), f"that {reading.table.name(sides[0].who)} succeeds"
    )


def _odds_of_game(game: Dilemma) -> Reply:
    unknown = "a real deck's cards are not typed" if game.physical else "with --accept-ends-turn, the GM's play matters"
    return _odds_reply(
        game_odds(game), "of a win with best play" if game.turn else "of a win, now that the game is over,", unknown
    )


def _odds_before_deal(layers: int, extra: int, *, rising: bool) -> Reply:
    return _odds_reply(odds_before_deal(layers, extra, rising=rising), "of a win with best play, before the deal,")


def _odds_reply(found: Odds, of: str, unknown: str = "") -> Reply:
    chance = None if found.chance is None else float(found.chance)
    if chance is None:
        text = f"The chance {of} is unknown: {unknown}."
    elif not found.exact:
        text = f"The chance {of} is at least {percent(chance, 2)}. That is a lower bound: a reshuffle could matter."
    else:
        fraction = f" ({found.chance})" if 0 < chance < 1 else ""
        tie = f" A tie: {percent(float(found.tie), 2)}." if found.tie else ""
        text = f"The chance {of} is exactly {percent(chance, 2)}{fraction}.{tie}"
    data = {"chance": chance, "tie": float(found.tie), "exact": found.exact, "text": text}
    return Reply(lambda: data, lambda screen: screen.rows([Row([text])]))
