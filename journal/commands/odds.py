"""The replies of `odds`: chances, in words."""

from events.errors import Invalid
from events.types.dice import Dice
from journal.moves.odds import Odds, game_odds, odds_before_deal, roll_odds
from journal.moves.rolls import require_opponent
from journal.moves.sides import read_sides
from journal.replies.screen import Reply
from journal.syntax.reading import Reading
from projections.game.rolls import ASPECT_BONUS
from projections.game.state import Dilemma
from projections.phrases import Row, percent


def of_roll(reading: Reading) -> Reply:
    """Returns the chance of the roll in the line. Typed dice count as already thrown."""
    sides, difficulty = read_sides(reading, reading.left)
    if sides[-1].newcomer:
        raise Invalid("Only a move adds an NPC.", "For the odds, name someone who is on the table.")
    require_opponent(reading.table, [side.who for side in sides])
    margin, throws = -(difficulty or 0), []
    for (_, aspects, (dice, bonus), _), sign in zip(sides, (1, -1), strict=False):
        margin += sign * (ASPECT_BONUS * len(aspects) + (bonus or 0) + (dice.total if isinstance(dice, Dice) else 0))
        throws += [] if isinstance(dice, Dice) else [sign]
    return _reply(
        roll_odds(margin, throws, opposed=difficulty is None), f"that {reading.table.name(sides[0].who)} succeeds"
    )


def of_game(game: Dilemma) -> Reply:
    unknown = "a real deck's cards are not typed" if game.physical else "with --accept-ends-turn, the GM's play matters"
    return _reply(
        game_odds(game), "of a win with best play" if game.turn else "of a win, now that the game is over,", unknown
    )


def before_deal(layers: int, extra: int, *, rising: bool) -> Reply:
    return _reply(odds_before_deal(layers, extra, rising=rising), "of a win with best play, before the deal,")


def _reply(found: Odds, of: str, unknown: str = "") -> Reply:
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
