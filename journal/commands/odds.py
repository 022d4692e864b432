"""`odds`, for either game."""

import click

from events.errors import Invalid
from events.types.dice import Throw, Unthrown
from journal.engine.call import Call
from journal.engine.tools import Section
from journal.moves.cards.odds import game_odds, odds_before_deal
from journal.moves.cards.rules import EXTRA, LAYERS, RISING
from journal.moves.dice.helps import rated
from journal.moves.dice.rollers import Sides
from journal.moves.dice.rules import require_opponent
from journal.moves.dice.sides import read_sides
from journal.replies.screen import Reply
from journal.syntax.activities import Activity
from journal.syntax.arguments import Choice, Cursor
from journal.syntax.lexer import Word
from journal.syntax.line import Line
from journal.syntax.reading import Reading
from projections.table.audience import visible
from projections.table.odds import Odds
from projections.table.permissions import ANYONE
from projections.table.seats import SCREEN
from projections.text.phrases import Row, percent
from projections.topics.cards import Dilemma, dilemma_of
from projections.topics.dice import STYLE, roll_odds, side_of

section = Section(Activity.ROLLING)


class _OddsOf(Sides):
    def choices(self, cursor: Cursor) -> list[Choice]:
        return super().choices(cursor) + cursor.keywords(*(["cards"] if not cursor.words else []))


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
        game = None if house_rules else dilemma_of(visible(call.timeline().table(), SCREEN))
        return _odds_of_game(game) if game else _odds_before_deal(layers or 3, extra or 0, rising=rising)
    if house_rules:
        raise Invalid("--layers, --extra and --rising belong to the card game.", "Type `odds cards`.")
    return _odds_of_roll(Reading(visible(call.timeline().table(), SCREEN), line))


def _odds_of_roll(reading: Reading) -> Reply:
    """Returns the chance of the roll in the line. Typed dice count as already thrown."""
    sides, difficulty = read_sides(reading, reading.left)
    if sides[-1].newcomer:
        raise Invalid("Only a move adds an NPC.", "For the odds, name someone who is on the table.")
    require_opponent(reading.table, [side.who for side in sides])
    table, margin, throws = reading.table, -(difficulty or 0), []
    for side, sign in zip(sides, (1, -1), strict=False):
        thrown = side.thrown.dice if isinstance(side.thrown.dice, Throw) else Unthrown()
        margin += sign * side_of(rated(table, side.roller(thrown)), table).total
        throws += [sign] if isinstance(thrown, Unthrown) else []
    found = roll_odds(margin, throws, can_tie=difficulty is None or table.rule_set.is_fate)
    if table.rule_set.is_fate:
        found = found._replace(style=roll_odds(margin - STYLE, throws, can_tie=False).chance)
    return _odds_reply(found, f"that {table.name(sides[0].who)} succeeds")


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
        style = f" With style: {percent(float(found.style), 2)}." if found.style else ""
        text = f"The chance {of} is exactly {percent(chance, 2)}{fraction}.{style}{tie}"
    data = {"chance": chance, "tie": float(found.tie), "exact": found.exact, "text": text}
    data |= {} if found.style is None else {"style": float(found.style)}
    return Reply(lambda: data, lambda screen: screen.rows([Row([text])]))
